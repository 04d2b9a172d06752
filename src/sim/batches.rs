//! Shares a crowd of bodies among threads.

use bevy::ecs::batching::BatchingStrategy;
use bevy::ecs::query::{IterQueryData, QueryFilter, QueryItem};
use bevy::prelude::*;
use bevy::tasks::{ComputeTaskPool, TaskPool};

/// Fewer bodies than this do not repay waking other threads.
const LEAST_FOR_THREADS: usize = 512;

/// Enough bodies to be worth a task.
pub const BODIES_A_TASK: usize = 256;

/// More than one, so that a thread which wakes late holds nothing up.
const TASKS_A_THREAD: usize = 4;

/// An app with no `TaskPoolPlugin` has none until it is asked for.
fn pool() -> &'static TaskPool {
    ComputeTaskPool::get_or_init(TaskPool::default)
}

pub fn is_for_threads(bodies: usize) -> bool {
    bodies >= LEAST_FOR_THREADS && pool().thread_num() > 1
}

/// Visits each body, a crowd on several threads.
pub fn for_each_body<D: IterQueryData, F: QueryFilter>(
    bodies: &mut Query<D, F>,
    visit: impl Fn(QueryItem<D>) + Sync,
) {
    for_each_body_with(bodies, || (), |(), body| visit(body));
}

/// The same, with a value from `begin` that a task keeps from one body to the next. It should be small,
/// since Bevy moves it for each body.
pub fn for_each_body_with<'w, 's, D: IterQueryData, F: QueryFilter, T>(
    bodies: &'w mut Query<'_, 's, D, F>,
    begin: impl Fn() -> T + Sync,
    visit: impl Fn(&mut T, D::Item<'w, 's>) + Sync,
) {
    if is_for_threads(bodies.count()) {
        let strategy = BatchingStrategy::new().batches_per_thread(TASKS_A_THREAD);
        let tasks = bodies.par_iter_mut().batching_strategy(strategy);
        tasks.for_each_init(
            &begin,
            #[inline(always)]
            |kept, body| visit(kept, body),
        );
    } else {
        let mut kept = begin();
        bodies.iter_mut().for_each(|body| visit(&mut kept, body));
    }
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
