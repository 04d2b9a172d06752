//! Shares a crowd of bodies among Bevy's threads.

use bevy::tasks::{ComputeTaskPool, TaskPool};

/// Enough bodies to be worth a task.
const BODIES_PER_TASK: usize = 256;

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
