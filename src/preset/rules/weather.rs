//! The usual weather on each terrain.

use super::Catalogs;
use super::ids::PerTerrain;
use super::place::Place;
use crate::preset::schema::{ByName, Span, WeatherSettings, Whole};

#[derive(Debug)]
pub(crate) struct WeatherRules {
    pub temperature: PerTerrain<Span<i32>>,
    pub clouds: PerTerrain<Span<i32>>,
    pub wind: PerTerrain<Span<i32>>,
    /// Of the top and bottom rows.
    pub latitude: [f64; 2],
    pub latitude_cooling: f64,
    pub elevation_cooling: f64,
    pub scale: u32,
}

impl WeatherRules {
    pub(super) fn resolve(settings: &WeatherSettings, catalogs: &Catalogs<'_>, place: &Place<'_>) -> Self {
        Self {
            temperature: ranges(&settings.temperature, Span(8, 18), catalogs, &place.at("temperature")),
            clouds: ranges(&settings.clouds, Span(10, 70), catalogs, &place.at("clouds")),
            wind: ranges(&settings.wind, Span(1, 5), catalogs, &place.at("wind")),
            latitude: [settings.latitude.0.0, settings.latitude.1.0],
            latitude_cooling: settings.latitude_cooling.0,
            elevation_cooling: settings.elevation_cooling.0,
            scale: settings.scale.unsigned(),
        }
    }
}

fn ranges<const MIN: i32, const MAX: i32>(
    table: &ByName<Span<Whole<MIN, MAX>>>,
    temperate: Span<i32>,
    catalogs: &Catalogs<'_>,
    place: &Place<'_>,
) -> PerTerrain<Span<i32>> {
    catalogs.terrains.lookup(table, place).map(|range| range.map_or(temperate, |Span(low, high)| Span(low.0, high.0)))
}
