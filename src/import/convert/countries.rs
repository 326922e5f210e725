//! Sides and their countries, and how the rules for countries are relaxed when they cannot be met.

use indexmap::IndexMap;

use super::{Converter, line, percent, whole};
use crate::import::gdl::{Kind, Value};
use crate::limits::SIDES;
use crate::preset::schema::{ByName, ClassSettings, CountrySettings, GrowthSettings, Line, Span, Whole};
use crate::{Error, Generator, Preset, Result, Stage};

/// Worlds that must come out before a preset is taken to work.
const TRIALS: u64 = 24;
/// The cells that those trials may have between them.
const TRIAL_CELLS: usize = 1_000_000;
const MOST_RELAXATIONS: usize = 40;

impl<'g> Converter<'g> {
    pub(super) fn countries(&mut self) {
        let declared = self.game.sides.keys().filter(|&&number| number > 0).count() as i32;
        let least = self.global("sides-min", 2).max(declared);
        let most = self.global("sides-max", 15).clamp(1, SIDES);
        let sides = self.global("sides-wanted", 2).max(least).clamp(1, most);
        self.base_game().sides = Some(Span(whole(least.min(most)), whole(most)));
        self.deal_classes(sides);
        if self.runs("make-countries") {
            self.settings.countries = Some(self.country_settings(sides));
        }
    }

    fn country_settings(&self, sides: i32) -> CountrySettings {
        let units: i32 = self.settings.unit.iter().map(|unit| unit.start_with.0 + unit.independent_near_start.0).sum();
        let radius = self.distance("country-radius-min").unwrap_or(units.isqrt() + 1);
        let diameter = radius.saturating_mul(2).saturating_add(1);
        let farthest = self.distance("country-separation-max").unwrap_or(i32::MAX);
        // Where a game does not care, countries are at least kept from overlapping.
        let nearest = self.distance("country-separation-min").unwrap_or(diameter.min(farthest));

        let least_of = |terrain| self.terrain_type(terrain).number("country-terrain-min", 0);
        let mut terrain_max = ByName::default();
        for &terrain in &self.cells {
            let most = self.terrain_type(terrain).number("country-terrain-max", -1);
            if most >= 0 {
                terrain_max.insert(self.name(Kind::Terrain, terrain).0, whole(most.max(least_of(terrain))));
            }
        }
        CountrySettings {
            sides: whole(sides),
            radius: whole(radius),
            separation: Some(Span(whole(nearest), whole(farthest.max(nearest)))),
            terrain_min: self.table(Kind::Terrain, |terrain| whole(least_of(terrain))),
            terrain_max,
            growth: self.growth(radius),
            ..CountrySettings::default()
        }
    }

    /// How countries grow beyond the `radius` that they start with.
    fn growth(&self, radius: i32) -> GrowthSettings {
        let world = &self.settings.world;
        let reach = match self.global("country-radius-max", 0) {
            // There is no limit.
            ..0 => world.width.0 + world.height.0,
            reach if reach > radius => reach,
            _ => return GrowthSettings::default(),
        };
        let mut chance = ByName::default();
        for &terrain in &self.cells {
            let number = self.terrain_type(terrain).number("country-growth-chance", 100);
            chance.insert(self.name(Kind::Terrain, terrain).0, percent(number));
        }
        let takeover = self
            .table(Kind::Terrain, |terrain| percent(self.terrain_type(terrain).number("country-takeover-chance", 0)));
        GrowthSettings { radius: whole(reach), chance, takeover, ..GrowthSettings::default() }
    }

    /// A global variable that is negative or unset where the game does not care.
    fn distance(&self, name: &str) -> Option<i32> {
        let distance = self.global(name, -1);
        (distance >= 0).then_some(distance)
    }

    /// Empty if the side has none.
    fn class_of(&self, side: i32) -> &'g str {
        let object = self.game.sides.get(&side).unwrap_or(&self.game.side_defaults);
        object.word("class").unwrap_or_default()
    }

    fn may_have(&self, class: &str, unit: usize) -> bool {
        self.game.types(Kind::Unit)[unit].get("possible-sides").is_none_or(|test| fits(test, class))
    }

    fn units_barred_to(&self, class: &str) -> Vec<Line> {
        let barred = (0..self.settings.unit.len()).filter(|&unit| !self.may_have(class, unit));
        barred.map(|unit| self.name(Kind::Unit, unit)).collect()
    }

    /// Gives each side a class, if `possible-sides` sets them apart.
    fn deal_classes(&mut self, sides: i32) {
        let side_classes: Vec<&str> = (1..=sides).map(|side| self.class_of(side)).collect();
        let barred: Vec<_> = side_classes.iter().map(|class| self.units_barred_to(class)).collect();
        if barred.iter().all(Vec::is_empty) {
            return;
        }
        self.base_game().barred = barred;
        if side_classes.contains(&"") {
            self.notes.insert("`possible-sides`, since some sides get their class only when a game starts".into());
            return;
        }
        let mut classes: IndexMap<&str, i32> = IndexMap::new();
        for class in side_classes {
            *classes.entry(class).or_default() += 1;
        }
        self.settings.class = classes
            .iter()
            .map(|(class, &count)| ClassSettings {
                name: line(class),
                max_sides: Some(whole(count)),
                ..ClassSettings::default()
            })
            .collect();
        for index in 0..self.settings.unit.len() {
            let open: Vec<_> = classes.keys().copied().filter(|class| self.may_have(class, index)).map(line).collect();
            let unit = &mut self.settings.unit[index];
            match open.len() {
                0 => unit.start_with = Whole(0),
                count if count < classes.len() => unit.classes = open,
                _ => {}
            }
        }
    }

    /// Xconq bends its rules for countries when it must, and a preset never does.
    /// So the preset is relaxed until it works.
    pub(super) fn workable_preset(&mut self) -> Result<Preset> {
        let Some(asked) = self.settings.countries.clone() else { return self.preset() };
        let mut relaxed = asked.clone();
        for _ in 0..MOST_RELAXATIONS {
            let problem = match self.preset().and_then(try_out) {
                Err(Error::Impossible(problem)) => problem,
                Err(Error::Preset(report))
                    if report.mistakes().all(|mistake| mistake.message.contains("terrain_min")) =>
                {
                    report.to_string()
                }
                outcome => {
                    self.note_relaxations(&asked, &relaxed);
                    return outcome;
                }
            };
            relax(&mut relaxed, &problem);
            self.settings.countries = Some(relaxed.clone());
        }
        self.preset().and_then(try_out)
    }

    fn note_relaxations(&mut self, asked: &CountrySettings, relaxed: &CountrySettings) {
        if self.distance("country-separation-min").is_some() && asked.separation != relaxed.separation {
            self.notes.insert("the least separation of countries, which is too great for its world".into());
        }
        if asked.radius != relaxed.radius {
            self.notes.insert("the radius of a country, which is too small for what it must hold".into());
        }
        if asked.terrain_max != relaxed.terrain_max || asked.terrain_min != relaxed.terrain_min {
            self.notes.insert("the amounts of terrain in a country, which cannot always be met".into());
        }
    }
}

/// Relaxes by one step the rule that the message `problem` blames.
fn relax(countries: &mut CountrySettings, problem: &str) {
    if problem.contains("sides do not fit")
        && let Some(Span(nearest, _)) = &mut countries.separation
    {
        // About a tenth nearer.
        nearest.0 -= (1 + nearest.0 / 10).min(nearest.0);
    } else if problem.contains("right amount") {
        if countries.terrain_max.is_empty() {
            countries.terrain_min.clear();
        } else {
            countries.terrain_max.clear();
        }
    } else {
        // About a fifth wider.
        countries.radius = whole(countries.radius.0 + 1 + countries.radius.0 / 5);
    }
}

/// Gives `preset` back if its countries can be placed with each of a few seeds.
fn try_out(preset: Preset) -> Result<Preset> {
    for seed in (1..=TRIALS).take(TRIAL_CELLS / preset.map().cell_count()) {
        let mut generator = Generator::new(&preset, seed);
        while generator.step()?.is_some_and(|stage| stage != Stage::Countries) {}
    }
    Ok(preset)
}

/// Whether a side of `class` passes a test such as `(not "monster")`.
fn fits(test: &Value, class: &str) -> bool {
    match test.as_form() {
        Some(("not", tests)) => !tests.iter().any(|test| fits(test, class)),
        Some(("and", tests)) => tests.iter().all(|test| fits(test, class)),
        Some(("or", tests)) => tests.iter().any(|test| fits(test, class)),
        _ => match test.as_list() {
            Some(tests) => tests.is_empty() || tests.iter().any(|test| fits(test, class)),
            None => test.as_word().is_none_or(|wanted| wanted.is_empty() || wanted == class),
        },
    }
}
