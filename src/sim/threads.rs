//! Sharing a crowd of bodies among threads.

use bevy::ecs::query::{IterQueryData, QueryItem};
use bevy::prelude::*;

/// Whether there are enough bodies to repay waking other threads.
pub fn is_crowd<D: IterQueryData>(bodies: &Query<D>) -> bool {
    bodies.iter().size_hint().1.is_none_or(|count| count >= 512)
}

/// Visits each body, a crowd on several threads.
pub fn for_each_body<D: IterQueryData>(
    bodies: &mut Query<D>,
    visit: impl Fn(QueryItem<D>) + Send + Sync + Clone,
) {
    if is_crowd(bodies) {
        bodies.par_iter_mut().for_each(visit);
    } else {
        bodies.iter_mut().for_each(visit);
    }
}

/// Visits the bodies a few dozen at a time, on several threads. Each thread's run of bodies gets a
/// visitor of its own from `begin`, which must empty the list that it is given.
pub fn for_each_group<'w, 's, D: IterQueryData, V: FnMut(&mut Vec<QueryItem<'w, 's, D>>)>(
    bodies: &'w mut Query<'_, 's, D>,
    begin: impl Fn() -> V + Send + Sync + Clone,
) {
    const SIZE: usize = 32;
    bodies.par_iter_mut().for_each_init(
        // Boxed, since Bevy passes the state on by value: three copies of it for each body.
        move || Box::new(Group { items: Vec::with_capacity(SIZE), visit: begin() }),
        |group, body| {
            group.items.push(body);
            if group.items.len() == SIZE {
                (group.visit)(&mut group.items);
            }
        },
    );
}

/// Dropping it visits what is left over.
struct Group<T, V: FnMut(&mut Vec<T>)> {
    items: Vec<T>,
    visit: V,
}

impl<T, V: FnMut(&mut Vec<T>)> Drop for Group<T, V> {
    fn drop(&mut self) {
        (self.visit)(&mut self.items);
    }
}
