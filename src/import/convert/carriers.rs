//! Starting units that favor no terrain, and what the game lets carry them.

use indexmap::IndexMap;

use super::{Converter, whole};
use crate::import::gdl::{Kind, Object};
use crate::preset::rules::{Party, board};
use crate::preset::schema::{CountrySettings, HoldSettings, Percent, Settings, UnitSettings, Whole};
use crate::preset::write::toml_of;
use crate::{Preset, Result};

impl Converter<'_> {
    /// Gives carriers the game's capacities. Passengers that cannot all fit then start in the open, if they can.
    pub(super) fn carriers(&mut self) -> Result<()> {
        // Each round takes passengers away, so the rounds end.
        loop {
            self.match_passengers_and_carriers();
            let mut shortfalls = self.passengers_without_a_carrier();
            if shortfalls.is_empty() {
                shortfalls = self.passengers_without_room()?;
            }
            if shortfalls.is_empty() {
                return Ok(());
            }
            for ((unit, is_owned), aboard) in shortfalls {
                self.unload(unit, is_owned, aboard);
            }
        }
    }

    /// Sets `inside` for each passenger, and `hold` for each type that can carry one.
    fn match_passengers_and_carriers(&mut self) {
        let units = &self.settings.unit;
        let starting = (0..units.len()).filter(|&unit| count(&units[unit], true) + count(&units[unit], false) > 0);
        let (standing, passengers): (Vec<usize>, Vec<usize>) = starting.partition(|&unit| stands(&units[unit]));
        for unit in &mut self.settings.unit {
            unit.inside.clear();
        }
        for carrier in standing {
            let carried: Vec<usize> =
                passengers.iter().copied().filter(|&unit| self.can_carry(carrier, unit)).collect();
            self.settings.unit[carrier].hold = (!carried.is_empty()).then(|| self.hold(carrier, &carried));
            let name = self.name(Kind::Unit, carrier);
            for unit in carried {
                self.settings.unit[unit].inside.push(name.clone());
            }
        }
    }

    fn unit_type(&self, unit: usize) -> &Object {
        &self.game.types(Kind::Unit)[unit]
    }

    fn berths(&self, carrier: usize, passenger: usize) -> i32 {
        self.game.entry("unit-capacity-x", carrier, passenger, 0)
    }

    /// How much of the carrier's shared capacity the passenger takes, if it may take any.
    fn size_inside(&self, carrier: usize, passenger: usize) -> Option<i32> {
        let capacity = self.unit_type(carrier).number("capacity", 0);
        let size = self.game.entry("unit-size-as-occupant", passenger, carrier, 1);
        let is_barred = self.game.entry("occupant-max", carrier, passenger, -1) == 0;
        (capacity > 0 && size <= capacity && !is_barred).then_some(size)
    }

    /// The limit on the number of occupants that counts this passenger.
    fn total_with(&self, carrier: usize, passenger: usize) -> Option<i32> {
        let passenger = self.unit_type(passenger);
        let limits = [
            ("occupant-total-max", true),
            ("mobile-total-max", passenger.number("speed", 100) > 0),
            ("facility-total-max", passenger.number("facility", 0) != 0),
        ];
        let that_apply = limits.into_iter().filter(|&(_, applies)| applies);
        that_apply.map(|(limit, _)| self.unit_type(carrier).number(limit, -1)).filter(|&most| most >= 0).min()
    }

    fn can_carry(&self, carrier: usize, passenger: usize) -> bool {
        let has_place = self.berths(carrier, passenger) > 0 || self.size_inside(carrier, passenger).is_some();
        has_place && self.total_with(carrier, passenger) != Some(0)
    }

    /// What the game says of how `carrier` holds these `passengers`.
    fn hold(&self, carrier: usize, passengers: &[usize]) -> HoldSettings {
        let mut hold = HoldSettings::default();
        for &passenger in passengers {
            let name = self.name(Kind::Unit, passenger).0;
            if self.berths(carrier, passenger) > 0 {
                hold.berths.insert(name.clone(), whole(self.berths(carrier, passenger)));
            }
            if let Some(size) = self.size_inside(carrier, passenger) {
                hold.capacity = whole(self.unit_type(carrier).number("capacity", 0));
                hold.sizes.insert(name.clone(), whole(size));
                let max = self.game.entry("occupant-max", carrier, passenger, -1);
                if max >= 0 {
                    hold.max.insert(name, whole(max));
                }
            }
        }
        // A hold has one total where Xconq has three, and the least of them keeps all three.
        hold.total = passengers.iter().filter_map(|&passenger| self.total_with(carrier, passenger)).min().map(whole);
        hold
    }

    fn passengers_without_a_carrier(&self) -> Shortfalls {
        let units = &self.settings.unit;
        let mut shortfalls = Shortfalls::new();
        for (index, unit) in units.iter().enumerate().filter(|(_, unit)| !stands(unit)) {
            let carriers: Vec<_> = units.iter().filter(|carrier| unit.inside.contains(&carrier.name)).collect();
            let class_has_carrier =
                |class| carriers.iter().any(|carrier| count(carrier, true) > 0 && is_open_to(carrier, class));
            let every_side_has_one = if self.settings.class.is_empty() {
                carriers.iter().any(|carrier| count(carrier, true) > 0)
            } else {
                let classes = self.settings.class.iter().map(|class| &*class.name);
                classes.filter(|class| is_open_to(unit, class)).all(class_has_carrier)
            };
            if count(unit, true) > 0 && !every_side_has_one {
                shortfalls.insert((index, true), 0);
            }
            if count(unit, false) > 0 && carriers.iter().all(|carrier| count(carrier, false) == 0) {
                shortfalls.insert((index, false), 0);
            }
        }
        shortfalls
    }

    /// Boards each side's passengers as the countries stage will.
    fn passengers_without_room(&self) -> Result<Shortfalls> {
        let mut shortfalls = Shortfalls::new();
        let Some(asked) = &self.settings.countries else { return Ok(shortfalls) };
        // The other settings of countries may yet have to be relaxed.
        let countries = CountrySettings { sides: asked.sides, ..CountrySettings::default() };
        let preset = Preset::from_toml(&toml_of(&Settings { countries: Some(countries), ..self.settings.clone() }))?;
        let types = &preset.rules().unit_types;
        for side in preset.rules().countries.iter().flat_map(|countries| &countries.sides) {
            let mut carriers = Vec::new();
            let mut passengers = Vec::new();
            for (kind, unit_type) in types.iter() {
                let owned = Party { kind, is_owned: true, count: unit_type.start_count(side.class) };
                let unowned = Party { kind, is_owned: false, count: unit_type.independent_near_start };
                for party in [owned, unowned].into_iter().filter(|party| party.count > 0) {
                    if unit_type.hosts.is_some() {
                        passengers.push(party);
                    } else {
                        carriers.extend(std::iter::repeat_n((kind, party.is_owned), party.count as usize));
                    }
                }
            }
            for boarding in board(types, &carriers, passengers, |_| {}) {
                let aboard = boarding.carriers.len() as u32;
                if aboard < boarding.party.count {
                    let key = (boarding.party.kind.index(), boarding.party.is_owned);
                    let fewest = shortfalls.entry(key).or_insert(aboard);
                    *fewest = aboard.min(*fewest);
                }
            }
        }
        Ok(shortfalls)
    }

    /// Finds another start for a type of which only `aboard` fit in carriers.
    fn unload(&mut self, unit: usize, is_owned: bool, aboard: u32) {
        let name = self.name(Kind::Unit, unit).0;
        let mut ground: Vec<usize> = self.cells.iter().copied().filter(|&cell| self.can_stand(unit, cell)).collect();
        if ground.is_empty() {
            // Deadly terrain harms only a unit that enters it, so Xconq lets one start there.
            ground = self.cells.iter().copied().filter(|&cell| self.size_on(unit, cell).is_some()).collect();
        }
        if !ground.is_empty() {
            let weight = |terrain| if ground.contains(&terrain) { Percent::ALL } else { Percent::NONE };
            let favored = self.table(Kind::Terrain, weight);
            self.settings.unit[unit].size = self.size(unit, |terrain| ground.contains(&terrain));
            self.settings.unit[unit].favored = favored;
            self.notes.insert(format!("that `{name}` favors no terrain, since there is too little to carry it"));
            return;
        }
        let settings = &mut self.settings.unit[unit];
        let count = if is_owned { &mut settings.start_with } else { &mut settings.independent_near_start };
        self.notes.insert(format!(
            "that a country starts with {} of `{name}`, since only {aboard} can be carried and it fits on no terrain",
            count.0
        ));
        *count = Whole(aboard as i32);
    }
}

/// By unit type and whether they are owned: how many fit in carriers, where that is not all.
type Shortfalls = IndexMap<(usize, bool), u32>;

fn stands(unit: &UnitSettings) -> bool {
    unit.favored.values().any(|weight| weight.is_some())
}

/// How many a country starts with.
fn count(unit: &UnitSettings, is_owned: bool) -> i32 {
    if is_owned { unit.start_with.0 } else { unit.independent_near_start.0 }
}

fn is_open_to(unit: &UnitSettings, class: &str) -> bool {
    unit.classes.is_empty() || unit.classes.iter().any(|open| **open == *class)
}
