//! Visits a crowd on several threads, and takes what comes of it in the same order as one thread would.

use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use bevy::ecs::batching::BatchingStrategy;
use bevy::ecs::query::{IterQueryData, QueryFilter, QueryItem};
use bevy::prelude::*;

use super::batches::{BODIES_A_TASK, is_for_threads};

/// On one thread: few enough that what came of them is still in the cache.
const BODIES_A_DRAIN: usize = 64;

/// A body's place in the order of its query, which Bevy's parallel iterator does not give.
#[derive(Component, Reflect, Default, PartialEq)]
#[reflect(Component, Default)]
pub struct Turn(#[reflect(ignore)] usize);

/// A query for [`for_each_in_turn`].
pub type TurnQuery<'w, 's, D, F> = Query<'w, 's, (&'static mut Turn, D), F>;

/// Gives `visit` each body, its place in the query, and an `R` to add to. `drain` is given what was
/// added, in the bodies' order, and must leave the `R` fit to use again.
pub fn for_each_in_turn<D: IterQueryData, F: QueryFilter, R: Default + Send>(
    bodies: &mut TurnQuery<D, F>,
    visit: impl Fn(usize, &mut QueryItem<D>, &mut R) + Sync,
    drain: impl FnMut(&mut R) + Send,
) {
    if is_for_threads(bodies.count()) {
        on_threads(bodies, visit, drain);
    } else {
        on_this_thread(bodies, visit, drain);
    }
}

fn on_this_thread<D: IterQueryData, F: QueryFilter, R: Default>(
    bodies: &mut TurnQuery<D, F>,
    visit: impl Fn(usize, &mut QueryItem<D>, &mut R),
    mut drain: impl FnMut(&mut R),
) {
    let mut result = R::default();
    let mut place = 0;
    // A body's item is some 45 words, so it is lent where it lies and not moved.
    bodies.iter_mut().for_each(|(_, ref mut body)| {
        visit(place, body, &mut result);
        place += 1;
        if place % BODIES_A_DRAIN == 0 {
            drain(&mut result);
        }
    });
    drain(&mut result);
}

fn on_threads<D: IterQueryData, F: QueryFilter, R: Default + Send>(
    bodies: &mut TurnQuery<D, F>,
    visit: impl Fn(usize, &mut QueryItem<D>, &mut R) + Sync,
    drain: impl FnMut(&mut R) + Send,
) {
    bodies.iter_mut().enumerate().for_each(|(place, (mut turn, _))| {
        turn.set_if_neq(Turn(place));
    });
    let queue = Mutex::new(Queue { next: 0, early: Vec::new(), spare: Vec::new(), drain });
    let tasks = bodies.par_iter_mut().batching_strategy(BatchingStrategy::fixed(BODIES_A_TASK));
    tasks.for_each_init(
        || Task { queue: &queue, run: None },
        |task, (ref turn, ref mut body)| visit(turn.0, body, task.result_for(turn.0)),
    );
}

/// Bodies that follow each other in their query, and what has come of them.
#[derive(Default)]
struct Run<R> {
    places: Range<usize>,
    result: R,
}

/// Drains each run as soon as those before it are drained, while other threads work on.
struct Queue<R, Drain> {
    /// The place of the first body that is not yet drained.
    next: usize,
    /// Runs that wait for one before them.
    early: Vec<Box<Run<R>>>,
    /// Drained runs, kept for the room that they have.
    spare: Vec<Box<Run<R>>>,
    drain: Drain,
}

impl<R, Drain: FnMut(&mut R)> Queue<R, Drain> {
    fn lend(&mut self, first: usize) -> Box<Run<R>>
    where
        R: Default,
    {
        let mut run = self.spare.pop().unwrap_or_default();
        run.places = first..first;
        run
    }

    fn take_back(&mut self, run: Box<Run<R>>) {
        self.early.push(run);
        while let Some(due) = self.early.iter().position(|run| run.places.start == self.next) {
            let mut run = self.early.swap_remove(due);
            (self.drain)(&mut run.result);
            self.next = run.places.end;
            self.spare.push(run);
        }
    }
}

/// One of Bevy's tasks. It may be given several small tables, so it may have several runs.
struct Task<'a, R, Drain: FnMut(&mut R)> {
    queue: &'a Mutex<Queue<R, Drain>>,
    /// Boxed, since Bevy moves the task for each body.
    run: Option<Box<Run<R>>>,
}

impl<R, Drain: FnMut(&mut R)> Task<'_, R, Drain> {
    /// Adds a body to the run if it comes next in it, or else to a new one.
    #[inline]
    fn result_for(&mut self, place: usize) -> &mut R
    where
        R: Default,
    {
        if self.run.as_ref().is_some_and(|run| run.places.end != place) {
            self.end_run();
        }
        let run = self.run.get_or_insert_with(|| lock(self.queue).lend(place));
        run.places.end += 1;
        &mut run.result
    }

    fn end_run(&mut self) {
        if let Some(run) = self.run.take() {
            lock(self.queue).take_back(run);
        }
    }
}

impl<R, Drain: FnMut(&mut R)> Drop for Task<'_, R, Drain> {
    fn drop(&mut self) {
        self.end_run();
    }
}

/// A task's panic reaches the system anyway.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
