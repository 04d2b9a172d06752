//! Shares a crowd of bodies among threads.

use bevy::ecs::query::{IterQueryData, QueryFilter, QueryItem};
use bevy::prelude::*;
use bevy::tasks::{ComputeTaskPool, TaskPool};

/// Fewer bodies than this do not repay waking other threads.
const LEAST_FOR_THREADS: usize = 512;

/// Enough bodies to be worth a task.
const BODIES_A_TASK: usize = 256;

/// Enough bodies that their waits for memory overlap, and few enough that their walls stay in the cache.
const BATCH_SIZE: usize = 32;

/// An app with no `TaskPoolPlugin` has none until it is asked for.
fn pool() -> &'static TaskPool {
    ComputeTaskPool::get_or_init(TaskPool::default)
}

/// Visits each body, a crowd on several threads.
pub fn for_each_body<D: IterQueryData, F: QueryFilter>(
    bodies: &mut Query<D, F>,
    visit: impl Fn(QueryItem<D>) + Send + Sync + Clone,
) {
    if bodies.count() < LEAST_FOR_THREADS || pool().thread_num() < 2 {
        bodies.iter_mut().for_each(visit);
    } else {
        bodies.par_iter_mut().for_each(visit);
    }
}

/// Visits the bodies a batch at a time, a crowd on several threads. Each run of batches has an `R` to
/// work in. Those are returned in the bodies' order, however many threads there are.
pub fn map_batches<T: Send, R: Default + Send + 'static>(
    mut bodies: impl ExactSizeIterator<Item = T>,
    visit: impl Fn(&mut [T], &mut R) + Sync,
) -> Vec<R> {
    let pool = pool();
    if bodies.len() < LEAST_FOR_THREADS || pool.thread_num() < 2 {
        return vec![visit_in_turn(bodies, &visit)];
    }
    let visit = &visit;
    pool.scope(|scope| {
        while bodies.len() > 0 {
            let mut run = Vec::with_capacity(BODIES_A_TASK);
            run.extend(bodies.by_ref().take(BODIES_A_TASK));
            scope.spawn(async move {
                let mut result = R::default();
                for batch in run.chunks_mut(BATCH_SIZE) {
                    visit(batch, &mut result);
                }
                result
            });
        }
    })
}

fn visit_in_turn<T, R: Default>(
    bodies: impl Iterator<Item = T>,
    visit: impl Fn(&mut [T], &mut R),
) -> R {
    let mut result = R::default();
    let mut batch = Vec::with_capacity(BATCH_SIZE);
    bodies.for_each(|body| {
        batch.push(body);
        if batch.len() == BATCH_SIZE {
            visit(&mut batch, &mut result);
            batch.clear();
        }
    });
    visit(&mut batch, &mut result);
    result
}

/// Lends Bevy's threads to [`collision`].
pub struct TaskPoolThreads;

impl collision::motion::Threads for TaskPoolThreads {
    fn for_each_chunk<T: Send>(&self, items: &mut [T], visit: impl Fn(usize, &mut [T]) + Sync) {
        let pool = pool();
        if pool.thread_num() < 2 {
            return visit(0, items);
        }
        let visit = &visit;
        pool.scope(|scope| {
            for (number, chunk) in items.chunks_mut(BODIES_A_TASK).enumerate() {
                scope.spawn(async move { visit(number * BODIES_A_TASK, chunk) });
            }
        });
    }
}
