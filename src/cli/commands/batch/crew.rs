//! Spreads jobs over all threads, and takes their results in order.

use std::collections::BTreeMap;
use std::sync::{Barrier, Mutex, PoisonError};

use crate::failure::Outcome;

/// Slow work that taking a result gave rise to. It is done outside the lock, while the other threads go on.
pub type Chore = Box<dyn FnOnce() -> Outcome + Send>;

struct Desk<Jobs, Done, Take> {
    /// `None` once something has failed.
    jobs: Option<std::iter::Enumerate<Jobs>>,
    /// Results that came before their turn.
    early: BTreeMap<usize, Done>,
    turn: usize,
    take: Take,
}

/// Does `work` on each of `jobs`, and hands the results to `take` in the order of the jobs. A failure ends it.
pub fn in_order<Job, Done: Send>(
    jobs: impl Iterator<Item = Job> + Send,
    work: impl Fn(Job) -> Outcome<Done> + Sync,
    take: impl FnMut(Done) -> Outcome<Option<Chore>> + Send,
) -> Outcome {
    let desk = Mutex::new(Desk { jobs: Some(jobs.enumerate()), early: BTreeMap::new(), turn: 0, take });
    let lock = || desk.lock().unwrap_or_else(PoisonError::into_inner);
    let next_job = || lock().jobs.as_mut()?.next();
    let deliver = |number: usize, done: Done| -> Outcome<Vec<Chore>> {
        let (desk, mut chores) = (&mut *lock(), Vec::new());
        desk.early.insert(number, done);
        while let Some(done) = desk.early.remove(&desk.turn) {
            chores.extend((desk.take)(done)?);
            desk.turn += 1;
        }
        Ok(chores)
    };
    let shift = || -> Outcome {
        while let Some((number, job)) = next_job() {
            deliver(number, work(job)?)?.into_iter().try_for_each(|chore| chore())?;
        }
        Ok(())
    };
    // A thread must not start its shift from inside a part of another's world that it has stolen.
    let all_present = Barrier::new(rayon::current_num_threads());
    let shifts = rayon::broadcast(|_| {
        all_present.wait();
        shift().inspect_err(|_| lock().jobs = None)
    });
    shifts.into_iter().collect()
}
