//! Shares a crowd of bodies among Bevy's threads.

use bevy::ecs::batching::BatchingStrategy;
use bevy::ecs::query::{IterQueryData, QueryFilter};
use bevy::prelude::*;
use bevy::tasks::{ComputeTaskPool, TaskPool};

/// Enough bodies to be worth a task.
const BODIES_PER_TASK: usize = 256;

/// Enough bodies that their waits for memory overlap, and few enough that their walls stay in the cache.
const BODIES_PER_BATCH: usize = 32;

/// Bevy's compute threads, in the form that [`collision`] takes.
pub struct TaskPoolThreads;

impl collision::motion::Threads for TaskPoolThreads {
    fn for_each_chunk<T: Send>(&self, items: &mut [T], visit: impl Fn(usize, &mut [T]) + Sync) {
        // An app with no `TaskPoolPlugin` has no pool until one is asked for.
        let pool = || ComputeTaskPool::get_or_init(TaskPool::default);
        if items.len() < 2 * BODIES_PER_TASK || pool().thread_num() < 2 {
            return visit(0, items);
        }
        let visit = &visit;
        pool().scope(|scope| {
            for (task, chunk) in items.chunks_mut(BODIES_PER_TASK).enumerate() {
                scope.spawn(async move { visit(task * BODIES_PER_TASK, chunk) });
            }
        });
    }
}

/// Visits a query's items in parallel, a few at a time.
pub fn for_each_batch<D: IterQueryData, F: QueryFilter>(
    query: &mut Query<D, F>,
    visit: impl Fn(&mut [D::Item<'_, '_>]) + Sync,
) {
    ComputeTaskPool::get_or_init(TaskPool::default);
    let tasks = BatchingStrategy::new().min_batch_size(BODIES_PER_TASK);
    let new_batch = || Batch { items: Vec::with_capacity(BODIES_PER_BATCH), visit: &visit };
    query.par_iter_mut().batching_strategy(tasks).for_each_init(new_batch, |batch, item| {
        batch.items.push(item);
        if batch.items.len() == BODIES_PER_BATCH {
            (batch.visit)(&mut batch.items);
            batch.items.clear();
        }
    });
}

struct Batch<T, F: Fn(&mut [T])> {
    items: Vec<T>,
    visit: F,
}

/// Bevy gives no other sign that a task has had its last item.
impl<T, F: Fn(&mut [T])> Drop for Batch<T, F> {
    fn drop(&mut self) {
        (self.visit)(&mut self.items);
    }
}
