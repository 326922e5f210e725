//! What is printed about a finished world.

use std::fmt;
use std::path::PathBuf;

use hexsynth::{Map, Metrics, SeaLevel, World};
use indexmap::IndexMap;
use serde::Serialize;

use crate::console::{self, counted};
use crate::failure::Outcome;

#[derive(Serialize)]
pub struct Summary<'w> {
    title: &'w str,
    seed: &'w str,
    /// Of the stages that have their own.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    seeds: IndexMap<String, &'w str>,
    #[serde(skip_serializing_if = "is_zero")]
    edits: usize,
    map: Map,
    #[serde(skip_serializing_if = "Option::is_none")]
    sea_level: Option<SeaLevel>,
    sides: Vec<&'w str>,
    /// The names of the sides in each.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    teams: Vec<Vec<&'w str>>,
    #[serde(skip)]
    road_name: &'w str,
    /// Its starts were made fair by another measure.
    #[serde(skip)]
    is_of_first_version: bool,
    metrics: Metrics,
    warnings: &'w [String],
    files: Vec<String>,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

fn teams_of(world: &World) -> Vec<Vec<&str>> {
    let mut teams: IndexMap<usize, Vec<&str>> = IndexMap::new();
    for side in world.sides() {
        if let Some(team) = side.team {
            teams.entry(team).or_default().push(&side.name);
        }
    }
    teams.into_values().collect()
}

impl<'w> Summary<'w> {
    pub fn say(world: &'w World, files: &[PathBuf], as_json: bool) -> Outcome {
        if as_json {
            return console::say_json(&Self::new(world, files, world.metrics()));
        }
        let fairness = if world.preset().version() == 1 { "fairness" } else { "room_fairness" };
        console::say(Self::new(world, files, world.metrics_with(&[fairness])))
    }

    fn new(world: &'w World, files: &[PathBuf], metrics: Metrics) -> Self {
        Self {
            title: world.preset().title(),
            seed: world.seed().as_str(),
            seeds: world.preset().seeds().map(|(stage, seed)| (stage.key(), seed.as_str())).collect(),
            edits: world.preset().edit_count(),
            map: world.map(),
            sea_level: world.preset().sea_level(),
            sides: world.sides().iter().map(|side| side.name.as_str()).collect(),
            teams: teams_of(world),
            road_name: world.preset().road_name(),
            is_of_first_version: world.preset().version() == 1,
            metrics,
            warnings: world.warnings(),
            files: files.iter().map(|path| path.display().to_string()).collect(),
        }
    }

    fn write_sides(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { sides, metrics, .. } = self;
        let fairness = if self.is_of_first_version {
            format!("fairness {:.2}", metrics.fairness)
        } else {
            format!(
                "room_fairness {:.2}, prize_fairness {:.2}, rival_fairness {:.2}",
                metrics.room_fairness, metrics.prize_fairness, metrics.rival_fairness
            )
        };
        writeln!(f, "  sides    {} ({fairness})", sides.join(", "))
    }

    fn write_land(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let metrics = &self.metrics;
        let largest = if metrics.landmasses > 1 {
            format!(", the largest {:.0}% of it", (100.0 * metrics.largest_landmass).min(99.0))
        } else {
            String::new()
        };
        let masses = if metrics.landmasses == 1 { "mass" } else { "masses" };
        writeln!(f, "  land     {:.0}% in {} {masses}{largest}", 100.0 * metrics.land_share, metrics.landmasses)
    }

    /// The rivers, the units and the routes. The line is left open.
    fn write_contents(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let metrics = &self.metrics;
        let rivers = counted(metrics.rivers, "river");
        let units = counted(metrics.units.values().sum(), "unit");
        write!(f, "  holds    {rivers}, {units}, {} of {}", counted(metrics.road_length, "step"), self.road_name)?;
        if metrics.undelivered_roads > 0 {
            let wanted = counted(metrics.undelivered_roads, &format!("wanted {}", self.road_name));
            write!(f, " (the terrain allows no way for {wanted})")?;
        }
        for (name, steps) in &metrics.routes {
            write!(f, ", {steps} of {name}")?;
        }
        Ok(())
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { title, seed, map, sea_level, metrics, files, .. } = self;
        writeln!(f, "{title}, seed {seed}: {map:#}")?;
        if !self.seeds.is_empty() {
            let seeds: Vec<_> = self.seeds.iter().map(|(stage, seed)| format!("{stage}={seed}")).collect();
            writeln!(f, "  rerolls  {}", seeds.join(", "))?;
        }
        if self.edits > 0 {
            writeln!(f, "  edits    {}", self.edits)?;
        }
        let present = metrics.terrain.iter().filter(|(_, share)| **share > 0.0);
        let shares: Vec<_> = present.map(|(name, share)| format!("{name} {:.0}%", 100.0 * share)).collect();
        writeln!(f, "  terrain  {}", shares.join(", "))?;
        if !self.sides.is_empty() {
            self.write_sides(f)?;
        }
        if !self.teams.is_empty() {
            let teams: Vec<_> = self.teams.iter().map(|team| team.join(", ")).collect();
            writeln!(f, "  teams    {}", teams.join(" against "))?;
        }
        self.write_land(f)?;
        if let Some(level) = sea_level {
            writeln!(f, "  sea      level {level} (altitude.image.sea_level)")?;
        }
        self.write_contents(f)?;
        files.iter().try_for_each(|path| write!(f, "\n{path}"))
    }
}
