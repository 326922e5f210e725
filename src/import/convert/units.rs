//! Unit types and materials, and what an export must know of the game.

use super::{Converter, fine_percent, line, looks, percent, whole};
use crate::import::gdl::{Game, Kind};
use crate::preset::schema::{
    ByName, Count, Line, MaterialSettings, Percent, SpurSettings, UnitGrowthSettings, UnitSettings, Whole,
    XconqSettings,
};

impl Converter<'_> {
    pub(super) fn units(&mut self) {
        let count = |kind| self.game.types(kind).len();
        self.settings.material = (0..count(Kind::Material))
            .map(|material| MaterialSettings { name: self.name(Kind::Material, material), remove: false })
            .collect();
        self.settings.unit = (0..count(Kind::Unit)).map(|unit| self.one_unit(unit)).collect();
        let all = |kind| (0..self.game.types(kind).len()).map(|index| self.name(kind, index)).collect::<Vec<Line>>();
        let [terrains, units, materials] = [Kind::Terrain, Kind::Unit, Kind::Material].map(all);
        let mut symbols = ByName::default();
        for (kind, names) in [(Kind::Terrain, &terrains), (Kind::Unit, &units)] {
            for (name, object) in names.iter().zip(self.game.types(kind)) {
                if name.0 != *object.symbol {
                    symbols.insert(name.0.clone(), line(&object.symbol));
                }
            }
        }
        let base = self.base_game();
        base.terrains = terrains;
        base.units = units;
        base.materials = materials;
        base.symbols = symbols;
    }

    pub(super) fn base_game(&mut self) -> &mut XconqSettings {
        let Game { module, foundation, has_variants_on, .. } = self.game;
        let caveat = match foundation {
            Some(base) if base != module => {
                Some(format!("`{module}` cannot be built on, so the module has only the rules of `{base}`"))
            }
            _ => has_variants_on.then(|| {
                format!("Xconq applies no variants to `{module}` as a base, so the rules that they set are missing")
            }),
        };
        self.settings.xconq.get_or_insert_with(|| XconqSettings {
            game: line(foundation.as_deref().unwrap_or_default()),
            caveats: caveat.iter().map(|caveat| line(caveat)).collect(),
            ..XconqSettings::default()
        })
    }

    /// Whether a unit fits on a terrain, and comes to no harm by entering it.
    pub(super) fn can_stand(&self, unit: usize, terrain: usize) -> bool {
        let is_deadly = ["vanishes-on", "wrecks-on"].iter().any(|table| self.game.entry(table, unit, terrain, 0) != 0);
        !is_deadly && self.size_on(unit, terrain).is_some()
    }

    /// How much room a unit takes on a terrain, if it fits there.
    pub(super) fn size_on(&self, unit: usize, terrain: usize) -> Option<i32> {
        let entry = |table: &str, default| self.game.entry(table, unit, terrain, default);
        let size = entry("unit-size-in-terrain", 1).max(0);
        let capacity = self.terrain_type(terrain).number("capacity", 1).max(0);
        // A unit with a place of its own fits however large it is.
        (size <= capacity || entry("terrain-capacity-x", 0) > 0).then_some(size.min(capacity))
    }

    /// A game gives a unit a size on each terrain, and a preset has one for all. So that no cell is overfilled, it is
    /// the largest on terrain that `is_used`, unless that would keep the unit off some of it.
    pub(super) fn size(&self, unit: usize, is_used: impl Fn(usize) -> bool) -> Option<Count<10_000>> {
        let used: Vec<usize> = self.cells.iter().copied().filter(|&terrain| is_used(terrain)).collect();
        let largest = used.iter().filter_map(|&terrain| self.size_on(unit, terrain)).max()?;
        let least_capacity = used.iter().map(|&terrain| self.terrain_type(terrain).number("capacity", 1)).min()?;
        Some(whole(largest.min(least_capacity))).filter(|&size| size != Whole(1))
    }

    fn independent_chance(&self, unit: usize, terrain: usize) -> i32 {
        if self.can_stand(unit, terrain) { self.game.entry("independent-density", unit, terrain, 0) } else { 0 }
    }

    fn one_unit(&self, unit: usize) -> UnitSettings {
        let game = self.game;
        let object = &game.types(Kind::Unit)[unit];
        let if_run = |method: &str, number: i32| if self.runs(method) { number } else { 0 };
        let for_countries = |property: &str| if_run("make-countries", object.number(property, 0));
        let favor =
            |terrain| if self.can_stand(unit, terrain) { game.entry("favored-terrain", unit, terrain, 100) } else { 0 };
        let growth = UnitGrowthSettings {
            owned: fine_percent(for_countries("unit-growth-chance")),
            independent: fine_percent(for_countries("independent-growth-chance")),
            takeover: fine_percent(
                for_countries("unit-takeover-chance").max(for_countries("independent-takeover-chance")),
            ),
            max: Some(object.number("country-units-max", -1)).filter(|&max| max >= 0).map(whole),
        };
        let start_with = whole(for_countries("start-with"));
        let independent_near_start = whole(for_countries("independent-near-start"));
        let is_placed =
            start_with.0 + independent_near_start.0 > 0 || growth.owned.is_some() || growth.independent.is_some();
        let stock = |material| {
            let supply = game.entry("unit-initial-supply", unit, material, 0);
            let storage = game.entry("unit-storage-x", unit, material, 0);
            whole(supply.min(storage))
        };
        let road_chance = |chance: i32| if self.has_roads() { percent(chance) } else { Percent::NONE };
        let spur = SpurSettings {
            chance: road_chance(object.number("spur-chance", 0)),
            range: whole(object.number("spur-range", 1)),
        };
        UnitSettings {
            name: self.name(Kind::Unit, unit),
            start_with,
            independent_near_start,
            favored: self.table(Kind::Terrain, |terrain| percent(if is_placed { favor(terrain) } else { 0 })),
            independent: self.table(Kind::Terrain, |terrain| {
                fine_percent(if_run("make-independent-units", self.independent_chance(unit, terrain)))
            }),
            size: self.size(unit, |terrain| favor(terrain) > 0 || self.independent_chance(unit, terrain) > 0),
            growth,
            supply: self.table(Kind::Material, stock),
            road_to: self.table(Kind::Unit, |other| road_chance(game.entry("road-chance", unit, other, 0))),
            road_to_edge: road_chance(object.number("road-to-edge-chance", 0)),
            spur: spur.chance.is_some().then_some(spur),
            icon: looks::of_unit([object.word("image-name"), Some(&object.symbol)]),
            ..UnitSettings::default()
        }
    }
}
