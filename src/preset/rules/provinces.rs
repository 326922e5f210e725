//! The rules for provinces.

use super::Catalogs;
use super::grammar::{Grammar, NamerId};
use super::ids::PerUnitType;
use super::place::Place;
use super::units::UnitType;
use crate::preset::schema::ProvinceSettings;

#[derive(Debug)]
pub(crate) struct ProvinceRules {
    /// Whether each type can be a seat.
    pub seats: PerUnitType<bool>,
    pub separation: u32,
    pub namer: Option<NamerId>,
}

impl ProvinceRules {
    #[inline(never)]
    pub(super) fn resolve(
        settings: &ProvinceSettings,
        catalogs: &Catalogs<'_>,
        types: &PerUnitType<UnitType>,
        grammar: &Grammar,
        place: &Place<'_>,
    ) -> Self {
        let seats = if settings.seats.is_empty() {
            types.map(|kind| kind.population.is_some())
        } else {
            catalogs.units.set(&settings.seats, &place.at("seats"))
        };
        if settings.seats.is_empty() && !seats.values().any(|&is_seat| is_seat) {
            place.report_key(
                "provinces need seats, and no type of unit has a `population`",
                "list the types, as in: seats = [\"town\"]",
            );
        }
        Self {
            seats,
            separation: settings.separation.unsigned(),
            namer: grammar.find(&settings.namer, &place.at("namer")),
        }
    }
}
