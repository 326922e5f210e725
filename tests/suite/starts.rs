//! Fair starts, the rules for where sides start, and teams.

use hexsynth::{Cell, Error, Metrics, Preset, Query, World};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::random_presets::Author;
use crate::support::{Sandbox, assert_mentions, in_parallel, json_of, preset_with, world_with};

fn worlds(name: &str, settings: &[&str]) -> Vec<World> {
    let preset = preset_with(name, settings);
    let worlds: Vec<World> = in_parallel(1..=8_u64, |seed| hexsynth::generate(&preset, seed).unwrap());
    assert!(worlds.iter().all(|world| world.check().is_empty()));
    worlds
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}

fn refusal(name: &str, settings: &[&str]) -> String {
    let overrides: Vec<_> = settings.iter().map(|setting| setting.parse().unwrap()).collect();
    let outcome = Preset::load_with(name, &overrides).and_then(|preset| hexsynth::generate(&preset, 1));
    outcome.err().unwrap().to_string()
}

#[test]
fn sides_reach_equal_land_and_prizes() {
    for name in ["quest", "empire", "galaxy"] {
        let metrics: Vec<Metrics> = worlds(name, &[]).iter().map(World::metrics).collect();
        assert!(mean(metrics.iter().map(|metrics| metrics.room_fairness)) >= 0.9, "{name}");
        assert!(mean(metrics.iter().map(|metrics| metrics.prize_fairness)) >= 0.85, "{name}");
        assert!(mean(metrics.iter().map(|metrics| metrics.rival_fairness)) >= 0.8, "{name}");
    }
}

#[test]
fn a_crowd_on_islands_gets_equal_room_before_equally_near_rivals() {
    let metrics: Vec<Metrics> = worlds("archipelago", &["countries.sides=8"]).iter().map(World::metrics).collect();
    assert!(mean(metrics.iter().map(|metrics| metrics.room_fairness)) >= 0.85);
    assert!(mean(metrics.iter().map(|metrics| metrics.rival_fairness)) >= 0.5);
}

#[test]
fn evening_out_keeps_the_number_of_each_type() {
    let left_alone = world_with("empire", 3, &["unit.city.worth=0"]);
    let evened = world_with("empire", 3, &[]);
    assert_eq!(left_alone.metrics().units, evened.metrics().units);
    assert!(left_alone.sides() == evened.sides() && left_alone.units() != evened.units());
}

#[test]
fn a_capital_stands_at_the_center_and_a_site_holds() {
    for world in worlds("empire", &["countries.site=cell.coast and cell.col > 20"]) {
        for side in world.sides() {
            assert!(side.center.col > 20);
            assert!(world.units().iter().any(|unit| unit.at == side.center && world.unit_type(unit).name == "capital"));
        }
    }
}

#[test]
fn a_fixed_start_stays_and_the_others_make_up_for_it() {
    let fixed = worlds("quest", &["countries.at=[20,12]"]);
    assert!(fixed.iter().all(|world| world.sides()[0].center == Cell::new(20, 12)));
    assert!(mean(fixed.iter().map(|world| world.metrics().room_fairness)) > 0.8);
}

#[test]
fn the_summary_names_the_teams() {
    let world = world_with("skirmish", 5, &["countries.sides=4", "countries.teams=2"]);
    let [a, b, c, d] = [0, 1, 2, 3].map(|side| &world.sides()[side].name);
    let summary = Sandbox::new().run("generate skirmish -s 5 --sides 4 --set countries.teams=2 --format none");
    assert_mentions(&summary, &[&format!("teams    {a}, {b} against {c}, {d}\n")]);
}

#[test]
fn allies_start_together_or_apart() {
    let allies_distance = |setting: &str| {
        let worlds = worlds("empire", &["countries.teams=2", setting]);
        let teams: Vec<_> = worlds[0].sides().iter().map(|side| side.team).collect();
        assert_eq!(teams, [0, 0, 1, 1].map(Some));
        mean(
            worlds
                .iter()
                .map(|world| f64::from(world.map().distance(world.sides()[0].center, world.sides()[1].center))),
        )
    };
    assert!(1.2 * allies_distance("countries.team_starts=together") < allies_distance("countries.team_starts=apart"));
}

#[test]
fn each_side_can_have_an_island_to_itself() {
    for world in worlds("archipelago", &["countries.sides_per_landmass=[1,1]"]) {
        let homes: Vec<_> = world.sides().iter().map(|side| world.tile(side.center).unwrap().landmass()).collect();
        assert!(homes[0] != homes[1] && homes[1] != homes[2] && homes[0] != homes[2]);
    }
}

#[test]
fn a_query_can_ask_about_one_side() {
    let world = world_with("quest", 7, &[]);
    let query = Query::new(world.preset(), "side1.room - side0.rival_distance").unwrap();
    let metrics = world.metrics();
    let distance = world.map().distance(world.sides()[0].center, world.sides()[1].center);
    assert_eq!(query.value(&metrics), metrics.sides[1].room as f64 - f64::from(distance));
}

#[test]
fn a_rule_that_cannot_be_met_says_what_to_loosen() {
    assert_mentions(&refusal("empire", &["countries.site=land_size > 99999"]), &["`countries.site`", "loosen"]);
    assert_mentions(&refusal("empire", &["countries.open_water=99999"]), &["`countries.open_water`"]);
    assert_mentions(&refusal("empire", &["countries.sides_per_landmass=[3,3]"]), &["4 sides cannot be split"]);
    assert_mentions(&refusal("empire", &["countries.teams=5"]), &["cannot make 5 teams"]);
    assert_mentions(&refusal("quest", &["countries.at=[[20,12],[22,12]]"]), &["under 15 cells apart"]);
    assert_mentions(&refusal("quest", &["unit.master.capital=true"]), &["start_with = 1"]);
}

#[test]
fn a_separation_that_makes_sides_huddle_gets_a_warning() {
    let preset = preset_with("quest", &["world.width=240", "world.height=120"]);
    assert_mentions(&preset.warnings().join("\n"), &["huddle", "--set countries.separation=15,240"]);
}

#[test]
fn sides_that_huddle_in_a_large_world_get_even_room() {
    let room = |seed| world_with("quest", seed, &["world.width=300", "world.height=150"]).metrics().room_fairness;
    let mut rooms: Vec<f64> = in_parallel(1..=12, room);
    rooms.sort_by(f64::total_cmp);
    assert!(rooms[0] > 0.8 && rooms[6] > 0.92, "{rooms:?}");
}

#[test]
fn random_rules_for_starts_hold_or_are_refused() {
    const RULES: [&str; 7] = [
        "site = 'cell.coast + 1'",
        "site = 'land_size >= 9'",
        "at = [5, 4]",
        "sides_per_landmass = [1, 2]",
        "open_water = 12",
        "teams = 2",
        "teams = 2\nteam_starts = 'apart'",
    ];
    let gives_a_world = |case: u64| {
        let mut luck = Pcg64Mcg::seed_from_u64(case);
        let rule = RULES.choose(&mut luck).unwrap();
        let text = Author::preset(2 * case + 1).replacen("[countries]\n", &format!("[countries]\n{rule}\n"), 1);
        let text = text.replacen("[[unit]]\n", &format!("[[unit]]\ncapital = {}\n", luck.random_bool(0.5)), 1);
        match Preset::from_toml(&text).and_then(|preset| hexsynth::generate(&preset, case)) {
            Ok(world) => {
                assert_eq!(world.check(), [], "case {case}:\n{text}");
                assert!(World::from_json(json_of(&world).as_bytes()).unwrap() == world, "case {case}");
                true
            }
            Err(error) => {
                assert!(matches!(error, Error::Preset(_) | Error::Impossible(_)), "case {case}: {error:?}");
                false
            }
        }
    };
    assert!(in_parallel(0..400, gives_a_world).into_iter().filter(|&gives| gives).count() > 60);
}
