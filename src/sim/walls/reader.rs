//! The index's walls, less those that are hidden from queries.

use bevy::prelude::*;
use collision::{Bounds, PreparedWall, Segment, Sweep, Walls};

use super::{HasWalls, WallMap};

/// The walls of a [`WallQuery`](super::WallQuery).
pub struct WallReader<'a> {
    map: &'a WallMap,
    /// The query, if a disabling component hides some of the index's walls from it.
    filter: Option<&'a Query<'a, 'a, (), HasWalls>>,
}

impl<'a> WallReader<'a> {
    /// Decides how the walls are read, once for any number of searches.
    ///
    /// Walls are immutable, so the index's copy of each is always right. The query is asked about each
    /// only if it hides some, since that costs two cache misses a wall.
    #[inline]
    pub(super) fn new(map: &'a WallMap, walls: &'a Query<'a, 'a, (), HasWalls>) -> Self {
        let hides_some = walls.count() != map.entity_count();
        Self { map, filter: hides_some.then_some(walls) }
    }

    #[inline]
    pub fn entity(&self, number: usize) -> Option<Entity> {
        self.map.entity(number)
    }

    /// Starts fetching the memory that searches of these areas will read.
    pub fn prefetch(&self, areas: impl Iterator<Item = Bounds> + Clone) {
        self.map.index.prefetch(areas);
    }

    fn is_enabled(&self, number: usize) -> bool {
        self.filter.is_none_or(|walls| self.entity(number).is_some_and(|wall| walls.contains(wall)))
    }
}

impl Walls for WallReader<'_> {
    #[inline]
    fn near(&self, bounds: Bounds, mut visit: impl FnMut(usize, Segment)) {
        self.map.index.near(bounds, |slot, wall| {
            let number = self.map.number(slot);
            if self.is_enabled(number) {
                visit(number, wall);
            }
        });
    }

    fn along(&self, sweep: Sweep, mut visit: impl FnMut(usize, Segment) -> f64) {
        self.map.index.along(sweep, |slot, wall| {
            let number = self.map.number(slot);
            if self.is_enabled(number) { visit(number, wall) } else { sweep.length }
        });
    }

    #[inline(always)]
    fn prepared_near(&self, bounds: Bounds, mut visit: impl FnMut(usize, &PreparedWall)) {
        if self.filter.is_none() {
            self.map.index.prepared_near(bounds, |slot, wall| visit(self.map.number(slot), wall));
        } else {
            self.near(bounds, |number, wall| visit(number, &PreparedWall::new(wall)));
        }
    }
}
