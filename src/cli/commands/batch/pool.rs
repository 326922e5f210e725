//! Spreads jobs over all threads, and takes their results in order, by way of a reorder buffer.

use std::collections::BTreeMap;
use std::iter::Enumerate;
use std::sync::{Barrier, Mutex};

use crate::failure::Outcome;
use crate::mutex::lock;

/// Slow work that taking a result gave rise to. It is done outside the lock, while the other threads go on.
pub type FollowUp = Box<dyn FnOnce() -> Outcome + Send>;

/// What the threads share.
struct Queue<Jobs, Done, Take> {
    /// `None` once something has failed.
    jobs: Option<Enumerate<Jobs>>,
    /// Results that came before their turn.
    early: BTreeMap<usize, Done>,
    /// The number of the job whose result is to be taken next.
    turn: usize,
    take: Take,
}

impl<Jobs: Iterator, Done, Take: FnMut(Done) -> Outcome<Option<FollowUp>>> Queue<Jobs, Done, Take> {
    fn next_job(&mut self) -> Option<(usize, Jobs::Item)> {
        self.jobs.as_mut()?.next()
    }

    /// Adds the result of job `number`, and takes all whose turn has come.
    fn deliver(&mut self, number: usize, done: Done) -> Outcome<Vec<FollowUp>> {
        self.early.insert(number, done);
        let mut follow_ups = Vec::new();
        while let Some(done) = self.early.remove(&self.turn) {
            follow_ups.extend((self.take)(done)?);
            self.turn += 1;
        }
        Ok(follow_ups)
    }
}

/// Does `work` on each of `jobs`, and hands the results to `take` in the order of the jobs. A failure ends it.
pub fn in_order<Job, Done: Send>(
    jobs: impl Iterator<Item = Job> + Send,
    work: impl Fn(Job) -> Outcome<Done> + Sync,
    take: impl FnMut(Done) -> Outcome<Option<FollowUp>> + Send,
) -> Outcome {
    let queue = Mutex::new(Queue { jobs: Some(jobs.enumerate()), early: BTreeMap::new(), turn: 0, take });
    // A thread must not start on the queue from inside a part of another's world that it has stolen.
    let all_present = Barrier::new(rayon::current_num_threads());
    let outcomes = rayon::broadcast(|_| {
        all_present.wait();
        let outcome = work_through(&queue, &work);
        if outcome.is_err() {
            lock(&queue).jobs = None;
        }
        outcome
    });
    outcomes.into_iter().collect()
}

fn work_through<Jobs: Iterator, Done>(
    queue: &Mutex<Queue<Jobs, Done, impl FnMut(Done) -> Outcome<Option<FollowUp>>>>,
    work: impl Fn(Jobs::Item) -> Outcome<Done>,
) -> Outcome {
    loop {
        let Some((number, job)) = lock(queue).next_job() else { return Ok(()) };
        let done = work(job)?;
        let follow_ups = lock(queue).deliver(number, done)?;
        for follow_up in follow_ups {
            follow_up()?;
        }
    }
}
