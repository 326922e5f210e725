//! Runs the pipeline.

use super::pipeline::step;
use crate::random::Stream;
use crate::{Preset, Result, Seed, Stage, World, parallel};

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
        if self.has_work_for(stage) {
            run(stage, &mut self.world)?;
        }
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
            match self.partner_of(stage) {
                Some(partner) => {
                    Stage::ALL[stage.position()..=partner.position()].iter().copied().for_each(&mut progress);
                    self.run_side_by_side(stage, partner)?;
                }
                None => {
                    progress(stage);
                    self.step()?;
                }
            }
        }
        Ok(self.world)
    }

    fn has_work_for(&self, stage: Stage) -> bool {
        (step(stage).is_used)(self.world.rules())
    }

    /// The next stage with work to do, if it needs nothing that `stage` makes and so can run on another thread.
    fn partner_of(&self, stage: Stage) -> Option<Stage> {
        if !parallel::pays(self.world.map().area()) || !self.has_work_for(stage) {
            return None;
        }
        let partner = Stage::ALL[stage.position() + 1..].iter().copied().find(|&later| self.has_work_for(later))?;
        let mut needs = step(partner).reads.iter().chain(step(partner).writes);
        let must_wait = needs.any(|&needed| step(stage).writes.iter().any(|written| written.overlaps(needed)));
        (!must_wait).then_some(partner)
    }

    fn run_side_by_side(&mut self, stage: Stage, partner: Stage) -> Result<()> {
        let mut copy = self.world.clone();
        let (first, second) = rayon::join(|| run(stage, &mut self.world), || run(partner, &mut copy));
        first.and(second)?;
        for part in step(partner).writes {
            part.copy(&copy, &mut self.world);
        }
        self.stages_done = partner.position() + 1;
        Ok(())
    }
}

fn run(stage: Stage, world: &mut World) -> Result<()> {
    (step(stage).run)(world, Stream::new(&world.seed, stage.name()))
}
