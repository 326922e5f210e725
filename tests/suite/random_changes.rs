//! Seeded random edits, rerolls and settings. Set `HEXSYNTH_CASES` to try more than the usual number.

use std::collections::HashSet;

use hexsynth::{BuiltIn, Cell, Edit, Error, Generator, MapOptions, Preset, Recipe, Stage, Style, Unit, World};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::random_presets::{Author, case_count, try_cases};
use crate::support::{in_parallel, json_of};

/// An edit, and what it may affect.
struct Change {
    edit: Edit,
    cells: Vec<Cell>,
    renames: Option<String>,
    moves_a_side: bool,
}

struct Changer(Pcg64Mcg);

impl Changer {
    fn new(case: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(!case))
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> Option<T> {
        (!choices.is_empty()).then(|| choices[self.0.random_range(0..choices.len())].clone())
    }

    /// Edits matter most where there is something: a unit, or either end of a river.
    fn cell(&mut self, world: &World) -> Option<Cell> {
        let cells: Vec<Cell> = match self.0.random_range(0..4) {
            0 => world.units().iter().map(|unit| unit.at).collect(),
            1 => world.rivers().iter().flat_map(|river| river.path.last()).map(|point| point.cell).collect(),
            2 => world.rivers().iter().flat_map(|river| &river.path).map(|point| point.cell).collect(),
            _ => Vec::new(),
        };
        let inside = self.pick(&cells).filter(|&cell| world.map().is_interior(cell));
        inside.or_else(|| self.pick(&world.map().interior().collect::<Vec<_>>()))
    }

    fn change(&mut self, world: &World) -> Option<Change> {
        let at = self.cell(world)?;
        let sides: Vec<usize> = (0..world.sides().len()).collect();
        let name = format!("Name {}", self.0.random_range(0..20));
        let mut change = Change { edit: Edit::erase([at]), cells: vec![at], renames: None, moves_a_side: false };
        match self.0.random_range(0..8) {
            0..=2 => {
                let radius = self.0.random_range(0..4);
                change.edit = Edit::paint(&self.pick(world.preset().terrains())?.name, [at], radius);
                change.cells = world.map().disc(at, radius).collect();
            }
            3 | 4 => {
                change.edit = Edit::place(&self.pick(world.preset().unit_types())?.name, at);
                if self.0.random_range(0..2) == 0 {
                    change.edit = change.edit.named(&name);
                }
                if let Some(side) = self.pick(&sides).filter(|_| self.0.random_range(0..3) == 0) {
                    change.edit = change.edit.owned_by(side);
                }
            }
            5 => {
                change.edit = Edit::start(self.pick(&sides)?, at);
                change.moves_a_side = true;
            }
            6 => {
                let units = world.units().iter().filter_map(|unit| unit.name.clone());
                let features = world.features().iter().map(|feature| feature.name.clone());
                let names: Vec<String> =
                    world.sides().iter().map(|side| side.name.clone()).chain(units).chain(features).collect();
                let old = self.pick(&names)?;
                change = Change { edit: Edit::rename(&old, &name), cells: Vec::new(), renames: Some(old), ..change };
            }
            _ => {}
        }
        Some(change)
    }

    /// A setting of any stage, a reroll or an edit. `None` if the preset does not take it.
    fn preset(&mut self, world: &World) -> Option<Preset> {
        let preset = world.preset();
        let terrain = serde_json::Value::from(self.pick(preset.terrains())?.name);
        let unit = self.pick(preset.unit_types())?.name.replace('"', "");
        let number = self.0.random_range(1..9);
        let settings = [
            format!("title=World {number}"),
            format!("wetness.smoothing={number}"),
            format!("terrain.{terrain}.capacity={number}"),
            format!("terrain.{terrain}.supply.*={number}"),
            format!("rivers.source.{terrain}={number}"),
            format!("rivers.min_flow={number}"),
            "rivers.course=centers".to_owned(),
            format!("countries.radius={number}"),
            format!("countries.growth.radius={number}"),
            format!("countries.names=['Side {number}']"),
            format!("unit.{unit}.start_with={number}"),
            format!("unit.{unit}.favored.{terrain}={number}"),
            format!("unit.{unit}.independent.{terrain}={number}"),
            format!("unit.{unit}.separation.*={number}"),
            format!("unit.{unit}.size={}", number % 2),
            format!("unit.{unit}.supply.*={number}"),
            format!("unit.{unit}.namer=person"),
            format!("unit.{unit}.road_to.*={number}"),
            format!("unit.{unit}.spur.range={number}"),
            format!("names.region_size={number}0"),
            "names.styles=fjord".to_owned(),
            format!("feature.water.min_size={number}"),
            format!("roads.bridge_cost={number}"),
            format!("roads.shun.{unit}={number}"),
            format!("route.path.range={number}"),
            format!("weather.clouds.*=[{number}, 90]"),
            format!("weather.mean_temperature={number}"),
            "edit=[]".to_owned(),
        ];
        match self.0.random_range(0..4) {
            0 => Some(preset.with_seed(self.pick(Stage::ALL)?, number)),
            1 => preset.with_edits(&[self.change(world)?.edit]).ok(),
            _ => preset.with(&[self.pick(&settings)?.parse().unwrap()]).ok(),
        }
    }
}

/// Makes a few edits, one after another, and checks the world after each.
fn edit_at_random(mut world: World, changer: &mut Changer) -> World {
    for _ in 0..6 {
        let Some(change) = changer.change(&world) else { continue };
        let edited = match world.edit(std::slice::from_ref(&change.edit)) {
            Ok(edited) => edited,
            Err(Error::Preset(report)) if report.to_string().contains("symmetric") => continue,
            Err(error) => panic!("{error}"),
        };
        let edits = edited.preset().to_toml().split_once("[[edit]]").map(|(_, edits)| edits.to_owned()).unwrap();
        assert!(edited.check().is_empty(), "{:?}\n[[edit]]{edits}", edited.check());
        assert_untouched_stays(&world, &edited, &change, &edits);
        world = edited;
    }
    world
}

fn assert_untouched_stays(before: &World, after: &World, change: &Change, edits: &str) {
    let toml = before.preset().to_toml();
    let twins = match toml.lines().find_map(|line| line.strip_prefix("symmetry = ")).map(|kind| kind.trim_matches('"'))
    {
        None | Some("none") => 0,
        Some("third_turn") => 2,
        Some("two_mirrors") => 3,
        Some("sixth_turn") => 5,
        Some("by_sides") => before.sides().len().saturating_sub(1),
        Some(_) => 1,
    };
    let essence = |unit: &Unit| (unit.kind, unit.at, unit.side, unit.name.clone());
    let still_there: HashSet<_> = after.units().iter().map(essence).collect();
    let is_touched = |unit: &Unit| {
        let may_go_along = change.moves_a_side && (unit.side.is_some() || unit.origin == hexsynth::Origin::NearStart);
        may_go_along || change.cells.contains(&unit.at) || unit.name.is_some() && unit.name == change.renames
    };
    let touched = before.units().iter().filter(|unit| is_touched(unit)).count();
    let disturbed =
        before.units().iter().filter(|unit| !is_touched(unit) && !still_there.contains(&essence(unit))).count();
    // In a symmetric world, each unit that is touched takes its twins along.
    assert!(disturbed <= twins * touched, "{disturbed} units did not stay\n[[edit]]{edits}");
    if !change.moves_a_side {
        assert!(before.sides().iter().map(|side| side.center).eq(after.sides().iter().map(|side| side.center)));
    }
}

fn remade_from_png(world: &World) -> World {
    let mut options = MapOptions::default();
    options.style = Style::Flat;
    options.cell_size = Some(1);
    let mut png = Vec::new();
    world.draw(&options).unwrap().write_png(&mut png).unwrap();
    Recipe::from_bytes(&png).unwrap().world().unwrap()
}

#[test]
fn every_built_in_takes_random_edits() {
    let seeds = case_count(600) / 100;
    let cases: Vec<_> =
        BuiltIn::all().iter().flat_map(|built_in| (0..seeds).map(|seed| (built_in.name(), seed))).collect();
    in_parallel(cases.into_iter().enumerate(), |(case, (name, seed))| {
        let world = hexsynth::generate(&Preset::load(name).unwrap(), seed).unwrap();
        let edited = edit_at_random(world, &mut Changer::new(case as u64));
        assert!(remade_from_png(&edited) == edited, "the PNG of {name} {seed} gives another world");
        assert!(World::from_json(json_of(&edited).as_bytes()).unwrap() == edited, "so does its scenario");
        let recovered = Preset::from_toml(&edited.preset().to_toml()).unwrap();
        assert_eq!(&recovered, edited.preset());
    });
}

fn random_world(case: u64) -> Option<World> {
    hexsynth::generate(&Preset::from_toml(&Author::preset(case)).ok()?, case).ok()
}

#[test]
fn any_world_takes_random_edits() {
    let cases = case_count(400);
    let worlds = try_cases(cases, |case| {
        let Some(world) = random_world(case) else { return false };
        let edited = edit_at_random(world, &mut Changer::new(case));
        assert!(World::from_json(json_of(&edited).as_bytes()).unwrap() == edited, "the scenario gives another world");
        true
    });
    assert!(worlds > cases / 3);
}

fn lines_beyond(text: &str, other: &str) -> Vec<String> {
    let known: HashSet<&str> = other.lines().collect();
    text.lines().filter(|line| !known.contains(line)).map(String::from).collect()
}

/// Returns how many stages were reused.
fn change_at_random(mut world: World, changer: &mut Changer) -> usize {
    let mut reused = 0;
    for _ in 0..8 {
        let Some(preset) = changer.preset(&world) else { continue };
        let mut fresh = Generator::new(&preset, world.seed());
        let mut rerun = Generator::from_earlier(&world, &preset);
        loop {
            reused += usize::from(fresh.has_work_for_next() && !rerun.has_work_for_next());
            let outcomes = [fresh.step(), rerun.step()].map(|outcome| outcome.map_err(|error| error.to_string()));
            assert_eq!(outcomes[0], outcomes[1]);
            match outcomes[0] {
                Ok(Some(stage)) => assert!(
                    fresh.world() == rerun.world(),
                    "the rerun differs after {stage}, with {:?}, in {:?}",
                    lines_beyond(&preset.to_toml(), &world.preset().to_toml()),
                    lines_beyond(&json_of(fresh.world()), &json_of(rerun.world()))
                ),
                Ok(None) => {
                    let finished = world.regenerate(&preset).unwrap();
                    assert!(finished == *fresh.world(), "finishing differs from stepping");
                    world = finished;
                    break;
                }
                Err(_) => break,
            }
        }
    }
    reused
}

#[test]
fn a_partial_rerun_equals_a_fresh_run() {
    let cases = case_count(400);
    let with_reuse = try_cases(cases, |case| {
        random_world(case).is_some_and(|world| change_at_random(world, &mut Changer::new(case)) > 0)
    });
    assert!(with_reuse > cases / 3);
    in_parallel(BuiltIn::all().iter().enumerate(), |(case, built_in)| {
        let world = hexsynth::generate(&Preset::load(built_in.name()).unwrap(), 1).unwrap();
        assert!(change_at_random(world, &mut Changer::new(case as u64)) > 0);
    });
}

/// Only in a large world do stages run side by side.
#[test]
fn stepping_equals_finishing_in_a_large_world() {
    let preset =
        Preset::load_with("quest", &["world.width=300".parse().unwrap(), "world.height=150".parse().unwrap()]).unwrap();
    let mut generator = Generator::new(&preset, 1);
    let stepped: Vec<Stage> = std::iter::from_fn(|| generator.step().unwrap()).collect();
    let mut told = Vec::new();
    let finished = Generator::new(&preset, 1).finish_with(|stage| told.push(stage)).unwrap();
    assert!(stepped == Stage::ALL && told == Stage::ALL);
    assert!(*generator.world() == finished);
    assert!(change_at_random(finished, &mut Changer::new(0)) > 0);
}
