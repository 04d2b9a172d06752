//! Lets a caller share work among threads of its own.

/// A way to work through a list, perhaps on several threads. With rayon, this is `par_chunks_mut`.
pub trait Threads {
    /// Calls `visit` with chunks that together make up `items`, each with the index of its first item.
    fn for_each_chunk<T: Send>(&self, items: &mut [T], visit: impl Fn(usize, &mut [T]) + Sync);
}

/// Does all the work on the calling thread.
#[derive(Clone, Copy, Debug, Default)]
pub struct OneThread;

impl Threads for OneThread {
    fn for_each_chunk<T: Send>(&self, items: &mut [T], visit: impl Fn(usize, &mut [T]) + Sync) {
        visit(0, items);
    }
}
