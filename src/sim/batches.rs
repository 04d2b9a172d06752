//! Shares a crowd of bodies among threads.

use bevy::ecs::query::{IterQueryData, QueryFilter, QueryItem};
use bevy::prelude::*;
use bevy::tasks::{ComputeTaskPool, TaskPool};

/// Fewer bodies than this do not repay waking other threads.
const LEAST_FOR_THREADS: usize = 512;

/// Enough bodies to be worth a task, and few enough that their walls fit in the cache together.
const BATCH_SIZE: usize = 128;

/// Visits each body, a crowd on several threads.
pub fn for_each_body<D: IterQueryData, F: QueryFilter>(
    bodies: &mut Query<D, F>,
    visit: impl Fn(QueryItem<D>) + Send + Sync + Clone,
) {
    if bodies.count() < LEAST_FOR_THREADS {
        bodies.iter_mut().for_each(visit);
    } else {
        bodies.par_iter_mut().for_each(visit);
    }
}

/// Visits the bodies a batch at a time, a crowd on several threads. The results are in the bodies'
/// order, however many threads there are.
pub fn map_batches<T: Send, R: Send + 'static>(
    mut bodies: impl ExactSizeIterator<Item = T>,
    visit: impl Fn(&mut [T]) -> R + Sync,
) -> Vec<R> {
    let pool = ComputeTaskPool::get_or_init(TaskPool::default);
    let uses_threads = bodies.len() >= LEAST_FOR_THREADS && pool.thread_num() > 1;
    let batches = std::iter::from_fn(|| {
        let batch: Vec<T> = bodies.by_ref().take(BATCH_SIZE).collect();
        (!batch.is_empty()).then_some(batch)
    });
    if !uses_threads {
        return batches.map(|mut batch| visit(&mut batch)).collect();
    }
    let visit = &visit;
    pool.scope(|scope| {
        for mut batch in batches {
            scope.spawn(async move { visit(&mut batch) });
        }
    })
}
