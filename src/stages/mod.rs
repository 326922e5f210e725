//! The pipeline. Each stage reads the rules, draws from its own stream, and adds to the world.

mod climate;
mod countries;
mod features;
mod independents;
mod materials;
mod names;
mod occupancy;
mod rivers;
mod roads;
mod smooth;
mod stock;
mod terrain;
mod weather;

use std::fmt;

use rayon::prelude::*;

use crate::hex::Map;
use crate::random::Stream;
use crate::{Preset, Result, Seed, World};

/// Rises in any release that changes the world that a preset and a seed give.
pub(crate) const ALGORITHM: u32 = 1;

/// Makes the world that `preset` and `seed` describe. It is the same on any platform and thread count.
///
/// ```
/// let preset = hexsynth::Preset::load("quest")?;
/// let world = hexsynth::generate(&preset, 7)?;
/// assert_eq!(world.sides().len(), 2);
/// # Ok::<(), hexsynth::Error>(())
/// ```
///
/// # Errors
///
/// If no world can obey the preset, as when the sides do not fit, or if it would pass a limit.
pub fn generate(preset: &Preset, seed: impl Into<Seed>) -> Result<World> {
    Generator::new(preset, seed).finish()
}

/// One step of the pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/stages.md describes each")]
pub enum Stage {
    Terrain,
    Rivers,
    Countries,
    Independents,
    Materials,
    UnitNames,
    FeatureNames,
    Roads,
    Weather,
    Stock,
}

impl Stage {
    /// Every stage, in the order in which they run.
    pub const ALL: &[Self] = &[
        Self::Terrain,
        Self::Rivers,
        Self::Countries,
        Self::Independents,
        Self::Materials,
        Self::UnitNames,
        Self::FeatureNames,
        Self::Roads,
        Self::Weather,
        Self::Stock,
    ];

    /// Its name in words. This also names its random stream, so it never changes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Terrain => "terrain",
            Self::Rivers => "rivers",
            Self::Countries => "countries",
            Self::Independents => "independents",
            Self::Materials => "materials",
            Self::UnitNames => "unit names",
            Self::FeatureNames => "feature names",
            Self::Roads => "roads",
            Self::Weather => "weather",
            Self::Stock => "stock",
        }
    }

    fn stream(self, world: &World) -> Stream {
        Stream::new(&world.seed, self.name())
    }

    fn run(self, world: &mut World) -> Result<()> {
        let preset = world.preset.clone();
        let (rules, stream) = (preset.rules(), self.stream(world));
        match self {
            Self::Terrain => terrain::shape_land(world, &preset, stream),
            Self::Rivers => rivers::run_rivers(world, rules, stream),
            Self::Countries => countries::found_countries(world, rules, stream)?,
            Self::Independents => independents::scatter_units(world, rules, stream)?,
            Self::Materials => materials::fill_stores(world, rules),
            Self::UnitNames => names::name_sides_and_units(world, &preset, stream),
            Self::FeatureNames => world.features = names::name_features(world, stream),
            Self::Roads => (world.road_sides, world.road_report) = roads::build_roads(world, rules, stream)?,
            Self::Weather => weather::set_weather(world, rules, stream),
            Self::Stock => stock::stock_world(world, stream)?,
        }
        Ok(())
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Makes a world one stage at a time, to show progress or to look at it half made.
///
/// ```
/// let mut generator = hexsynth::Generator::new(&hexsynth::Preset::load("quest")?, 7);
/// while let Some(stage) = generator.step()? {
///     println!("after {stage}: {} units", generator.world().units().len());
/// }
/// let world = generator.finish()?;
/// # Ok::<(), hexsynth::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    world: World,
    stages_done: usize,
}

impl Generator {
    /// Starts a world. No stage has run yet.
    pub fn new(preset: &Preset, seed: impl Into<Seed>) -> Self {
        Self { world: World::blank(preset, seed.into()), stages_done: 0 }
    }

    /// The stage that [`step`](Self::step) will run, or `None` when all have run.
    pub fn next_stage(&self) -> Option<Stage> {
        Stage::ALL.get(self.stages_done).copied()
    }

    /// Runs the next stage and returns it, or `None` when all have run. After an error, start afresh.
    pub fn step(&mut self) -> Result<Option<Stage>> {
        let Some(stage) = self.next_stage() else { return Ok(None) };
        stage.run(&mut self.world)?;
        self.stages_done += 1;
        Ok(Some(stage))
    }

    /// The world as it stands.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Runs the stages that are left.
    pub fn finish(self) -> Result<World> {
        self.finish_with(drop)
    }

    /// Like [`finish`](Self::finish), and tells `progress` of each stage as it starts.
    pub fn finish_with(mut self, mut progress: impl FnMut(Stage)) -> Result<World> {
        while let Some(stage) = self.next_stage() {
            progress(stage);
            if stage == Stage::FeatureNames {
                progress(Stage::Roads);
                self.name_features_beside_roads()?;
            } else {
                self.step()?;
            }
        }
        Ok(self.world)
    }

    /// Neither of these stages reads what the other adds, and each has long stretches that need only one thread.
    fn name_features_beside_roads(&mut self) -> Result<()> {
        let world = &self.world;
        let (roads, features) = join(
            world.map(),
            || roads::build_roads(world, world.rules(), Stage::Roads.stream(world)),
            || names::name_features(world, Stage::FeatureNames.stream(world)),
        );
        (self.world.features, (self.world.road_sides, self.world.road_report)) = (features, roads?);
        self.stages_done += 2;
        Ok(())
    }
}

/// Does two jobs, on two threads if the world is large enough for that to pay.
fn join<A: Send, B: Send>(map: Map, a: impl FnOnce() -> A + Send, b: impl FnOnce() -> B + Send) -> (A, B) {
    if map.is_large() { rayon::join(a, b) } else { (a(), b()) }
}

/// Does a job for each of `items`, on several threads if the world is large enough for that to pay.
fn map_each<T: Send, U: Send>(map: Map, items: Vec<T>, job: impl Fn(T) -> U + Send + Sync) -> Vec<U> {
    if map.is_large() { items.into_par_iter().map(job).collect() } else { items.into_iter().map(job).collect() }
}
