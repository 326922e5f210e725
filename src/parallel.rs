//! When work is shared between threads. It is always split into fixed parts, so the thread count changes no result.

use rayon::prelude::*;

/// Fewer cells than this are not worth handing to another thread.
const CELLS_PER_TASK: usize = 16_384;

/// Filling a smaller grid takes less time than sharing that out.
const CELLS_FOR_SHARED_FILLING: usize = 1 << 20;

/// Whether work on a grid of so many `cells` is worth sharing.
pub(crate) fn pays(cells: usize) -> bool {
    cells >= 2 * CELLS_PER_TASK
}

/// How many threads share the work on a grid of so many `cells`. Asking about a small one starts none.
#[cfg(feature = "render")]
pub(crate) fn threads(cells: usize) -> usize {
    if pays(cells) { rayon::current_num_threads() } else { 1 }
}

type Task<'t> = Box<dyn FnOnce() + Send + 't>;

/// Does all the `tasks` of a grid of so many `cells`. They are boxed so that rayon is compiled once, not for each caller.
fn run(cells: usize, tasks: Vec<Task<'_>>) {
    if pays(cells) {
        tasks.into_par_iter().for_each(|task| task());
    } else {
        tasks.into_iter().for_each(|task| task());
    }
}

/// Does two jobs on a grid of so many `cells`.
pub(crate) fn join<A: Send, B: Send>(
    cells: usize,
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    let mut a = None;
    let mut b = None;
    run(cells, vec![Box::new(|| a = Some(first())), Box::new(|| b = Some(second()))]);
    a.zip(b).expect("both tasks have run")
}

/// Does a job for each of `items`, which belong to a grid of so many `cells`. The results keep their order.
pub(crate) fn map_each<T: Send, U: Send>(cells: usize, items: Vec<T>, job: impl Fn(T) -> U + Sync) -> Vec<U> {
    let job = &job;
    let mut results: Vec<Option<U>> = items.iter().map(|_| None).collect();
    let mut tasks: Vec<Task<'_>> = Vec::with_capacity(items.len());
    for (item, result) in items.into_iter().zip(&mut results) {
        tasks.push(Box::new(move || *result = Some(job(item))));
    }
    run(cells, tasks);
    results.into_iter().map(|result| result.expect("every task has run")).collect()
}

/// So many copies of `value`. Touching fresh memory is slow enough to be worth sharing.
pub(crate) fn repeated<T: Clone + Send>(value: T, cells: usize) -> Vec<T> {
    if cells >= CELLS_FOR_SHARED_FILLING {
        let mut values = Vec::new();
        rayon::iter::repeat_n(value, cells).with_min_len(CELLS_PER_TASK).collect_into_vec(&mut values);
        values
    } else {
        vec![value; cells]
    }
}

/// Calls `update` with the number and the values of each row.
pub(crate) fn for_each_row<T: Send>(values: &mut [T], width: usize, update: impl Fn(i32, &mut [T]) + Sync) {
    let update = &update;
    let cells = values.len();
    let rows_per_task = CELLS_PER_TASK.div_ceil(width);
    let mut tasks: Vec<Task<'_>> = Vec::new();
    for (rows, first) in values.chunks_mut(rows_per_task * width).zip((0..).step_by(rows_per_task)) {
        tasks.push(Box::new(move || {
            for (values, row) in rows.chunks_mut(width).zip(first..) {
                update(row, values);
            }
        }));
    }
    run(cells, tasks);
}
