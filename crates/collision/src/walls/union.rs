//! Two stores of walls as one.

use glam::{DVec2, IVec2};

use super::{AsColliderId, ColliderId, Colliders, PreparedWall, Sweep, WallKind, Walls};
use crate::{Bounds, Segment};

/// Some walls, together with tile grids or moving walls. [`TileGrids::with`](crate::TileGrids::with) and
/// [`MovingWalls::with`](crate::motion::MovingWalls::with) make one.
pub struct Union<'a, A: ?Sized, B> {
    first: Colliders<'a, A>,
    /// Its ids are of a variant that `first` does not use.
    pub(crate) second: &'a B,
}

impl<'a, A: ?Sized, B> Union<'a, A, B> {
    #[inline]
    pub(crate) fn new(first: &'a A, second: &'a B) -> Self {
        Self { first: Colliders(first), second }
    }
}

impl<A: Walls<Id: AsColliderId> + ?Sized, B: Walls<Id = ColliderId>> Walls for Union<'_, A, B> {
    type Id = ColliderId;

    #[inline]
    fn near(&self, bounds: Bounds, mut visit: impl FnMut(ColliderId, Segment)) {
        self.first.near(bounds, &mut visit);
        self.second.near(bounds, visit);
    }

    fn along(&self, mut sweep: Sweep, mut visit: impl FnMut(ColliderId, Segment) -> f64) {
        self.first.along(sweep, |id, wall| {
            sweep.length = sweep.length.min(visit(id, wall));
            sweep.length
        });
        self.second.along(sweep, visit);
    }

    #[inline]
    fn solids_at(&self, point: DVec2, mut visit: impl FnMut(ColliderId)) {
        self.first.solids_at(point, &mut visit);
        self.second.solids_at(point, visit);
    }

    #[inline]
    fn tile_touched(&self, wall: ColliderId, point: DVec2) -> Option<IVec2> {
        self.first.tile_touched(wall, point).or_else(|| self.second.tile_touched(wall, point))
    }

    /// A store gives the default kind for an id that is not its own.
    #[inline]
    fn wall_kind(&self, wall: ColliderId) -> WallKind {
        let kind = self.second.wall_kind(wall);
        if kind == WallKind::default() { self.first.wall_kind(wall) } else { kind }
    }

    #[inline]
    fn has_one_way(&self) -> bool {
        self.first.has_one_way() || self.second.has_one_way()
    }

    #[inline(always)]
    fn prepared_near(&self, bounds: Bounds, mut visit: impl FnMut(ColliderId, &PreparedWall)) {
        self.first.prepared_near(
            bounds,
            #[inline(always)]
            |id, wall| visit(id, wall),
        );
        self.second.prepared_near(bounds, visit);
    }
}
