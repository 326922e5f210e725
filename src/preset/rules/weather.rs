//! The usual weather on each terrain.

use super::Catalogs;
use super::ids::PerTerrain;
use super::place::Place;
use crate::preset::schema::{ByName, Settings, Span, WeatherSettings, Whole, WindFrom};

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
    pub wind_from: WindFrom,
    pub mean: i32,
    pub variation: f64,
}

impl WeatherRules {
    /// Climate needs latitudes and winds, so a preset with climate has weather even without the table.
    #[inline(never)]
    pub(super) fn resolve(settings: &Settings, catalogs: &Catalogs<'_>, root: &Place<'_>) -> Option<Self> {
        if settings.altitude.rain.is_some() {
            root.at("altitude")
                .at("rain")
                .report_key("rain follows from altitude, so it cannot be part of it", "move it to [wetness]");
        }
        let has_belts = settings.altitude.belts.is_some() || settings.wetness.belts.is_some();
        let is_needed = has_belts
            || settings.wetness.rain.is_some()
            || catalogs.terrains.items().any(|(terrain, _)| terrain.temperature.is_some());
        let weather = match &settings.weather {
            Some(weather) => weather,
            None if is_needed => &WeatherSettings::default(),
            None => return None,
        };
        Some(Self::of(weather, catalogs, &root.at("weather")))
    }

    fn of(settings: &WeatherSettings, catalogs: &Catalogs<'_>, place: &Place<'_>) -> Self {
        Self {
            temperature: ranges(&settings.temperature, Span(8, 18), catalogs, &place.at("temperature")),
            clouds: ranges(&settings.clouds, Span(10, 70), catalogs, &place.at("clouds")),
            wind: ranges(&settings.wind, Span(1, 5), catalogs, &place.at("wind")),
            latitude: [settings.latitude.0.0, settings.latitude.1.0],
            latitude_cooling: settings.latitude_cooling.0,
            elevation_cooling: settings.elevation_cooling.0,
            scale: settings.scale.unsigned(),
            wind_from: settings.wind_from,
            mean: settings.mean_temperature.0,
            variation: settings.variation.0,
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
