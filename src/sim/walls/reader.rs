//! The map's walls, less those that are hidden from queries.

use bevy::prelude::*;
use collision::motion::AllWalls;
use collision::{Bounds, PreparedWall, Segment, Sweep, WallKind, Walls};

use super::{HasWalls, Neighbourhood, WallMap};

/// The walls of a [`WallQuery`](super::WallQuery).
pub struct WallReader<'a>(FixedWalls<'a>);

/// Those that do not move.
pub struct FixedWalls<'a> {
    map: &'a WallMap,
    /// The query, if a disabling component hides some of the index's walls from it.
    filter: Option<&'a Query<'a, 'a, (), HasWalls>>,
    /// One body's copy of the walls round it, which is tried before the index.
    neighbourhood: Option<&'a Neighbourhood>,
}

impl<'a> WallReader<'a> {
    /// Decides how the walls are read, once for any number of searches.
    ///
    /// Walls are immutable, so the index's copy of each is always right. The query is asked about each
    /// only if it hides some, since that costs two cache misses a wall.
    #[inline]
    pub(super) fn new(map: &'a WallMap, walls: &'a Query<'a, 'a, (), HasWalls>) -> Self {
        Self(FixedWalls::new(map, walls))
    }

    /// The same walls, found more quickly in this neighbourhood.
    #[inline]
    pub fn within<'b>(&'b self, neighbourhood: &'b Neighbourhood) -> WallReader<'b> {
        WallReader(FixedWalls { neighbourhood: Some(neighbourhood), ..self.0 })
    }

    #[inline]
    pub fn entity(&self, number: usize) -> Option<Entity> {
        let map = self.0.map;
        let copied = self.0.neighbourhood.and_then(|near| near.entity(number, map));
        copied.or_else(|| map.entity(number))
    }

    #[inline]
    pub fn map(&self) -> &'a WallMap {
        self.0.map
    }

    pub fn fixed(&self) -> &FixedWalls<'a> {
        &self.0
    }

    #[inline(always)]
    fn all(&self) -> AllWalls<'_, FixedWalls<'a>> {
        self.0.map.moving.with(&self.0)
    }
}

impl Walls for WallReader<'_> {
    #[inline]
    fn near(&self, bounds: Bounds, visit: impl FnMut(usize, Segment)) {
        self.all().near(bounds, visit);
    }

    fn along(&self, sweep: Sweep, visit: impl FnMut(usize, Segment) -> f64) {
        self.all().along(sweep, visit);
    }

    #[inline]
    fn wall_kind(&self, wall: usize) -> WallKind {
        self.all().wall_kind(wall)
    }

    #[inline]
    fn has_one_way(&self) -> bool {
        self.all().has_one_way()
    }

    #[inline(always)]
    fn prepared_near(&self, bounds: Bounds, visit: impl FnMut(usize, &PreparedWall)) {
        self.all().prepared_near(bounds, visit);
    }
}

impl<'a> FixedWalls<'a> {
    #[inline]
    pub fn new(map: &'a WallMap, walls: &'a Query<'a, 'a, (), HasWalls>) -> Self {
        let hides_some = walls.count() != map.entity_count();
        Self { map, filter: hides_some.then_some(walls), neighbourhood: None }
    }

    /// The same while the walls are. `None` while some are hidden, since that is not noticed when it changes.
    pub fn revision(&self) -> Option<u64> {
        self.filter.is_none().then_some(self.map.revision)
    }

    fn is_enabled(&self, number: usize) -> bool {
        self.filter
            .is_none_or(|walls| self.map.entity(number).is_some_and(|wall| walls.contains(wall)))
    }
}

impl Walls for FixedWalls<'_> {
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

    #[inline]
    fn wall_kind(&self, wall: usize) -> WallKind {
        self.map.kind(wall)
    }

    #[inline]
    fn has_one_way(&self) -> bool {
        self.map.has_one_way()
    }

    #[inline(always)]
    fn prepared_near(&self, bounds: Bounds, mut visit: impl FnMut(usize, &PreparedWall)) {
        let copied = self.neighbourhood.and_then(|near| near.walls_in(bounds, self.map));
        if self.filter.is_some() {
            self.near(bounds, |number, wall| visit(number, &PreparedWall::new(wall)));
        } else if let Some(walls) = copied {
            for (number, wall) in walls {
                visit(number, wall);
            }
        } else {
            self.map.index.prepared_near(
                bounds,
                #[inline(always)]
                |slot, wall| visit(self.map.number(slot), wall),
            );
        }
    }
}
