//! The id of anything that a body can touch.

use glam::{DVec2, IVec2};

use crate::{Bounds, PreparedWall, Segment, Sweep, WallKind, Walls};

/// What a body touched, among tiles, moving walls and other bodies.
///
/// The indices are `u32` so that a [`Contact`](crate::Contact) is no larger than one with a plain index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ColliderId {
    /// A fixed wall, by its index in its own store.
    Wall(u32),
    /// A wall of a grid of tiles.
    Tile {
        /// The grid's index in the [`TileGrids`](crate::TileGrids).
        grid: u32,
        /// Which of its walls.
        wall: TileWall,
    },
    /// A moving wall.
    MovingWall {
        /// Its group's index in the [`MovingWalls`](crate::motion::MovingWalls).
        group: u32,
        /// Its index in that group.
        wall: u32,
    },
    /// A solid body, by its index in the list of bodies.
    Body(u32),
}

/// A wall of a [`TileGrid`](crate::TileGrid), which may run along several tiles.
/// [`Walls::tile_touched`] says which of them was met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TileWall {
    /// The first of its cells.
    pub(crate) cell: [u16; 2],
    /// An index into the sides of a cell.
    pub(crate) side: u8,
}

impl ColliderId {
    #[inline]
    pub(crate) fn moving_wall(group: usize, wall: usize) -> Self {
        Self::MovingWall { group: group as u32, wall: wall as u32 }
    }

    /// The body with this index.
    #[inline]
    pub fn body(index: usize) -> Self {
        Self::Body(index as u32)
    }

    /// The index of its group, if it is a moving wall.
    #[inline]
    pub fn group(self) -> Option<usize> {
        match self {
            Self::MovingWall { group, .. } => Some(group as usize),
            Self::Wall(_) | Self::Tile { .. } | Self::Body(_) => None,
        }
    }
}

/// The ids of the walls that bodies can move among: plain indices, [`TileWall`]s or [`ColliderId`]s.
pub trait AsColliderId: Copy + Ord {
    /// The same wall, as a [`ColliderId`].
    fn to_collider_id(self) -> ColliderId;

    /// The reverse, or `None` if this kind of id cannot name that collider.
    fn from_collider_id(id: ColliderId) -> Option<Self>;
}

impl AsColliderId for usize {
    #[inline]
    fn to_collider_id(self) -> ColliderId {
        ColliderId::Wall(self as u32)
    }

    #[inline]
    fn from_collider_id(id: ColliderId) -> Option<Self> {
        if let ColliderId::Wall(index) = id { Some(index as usize) } else { None }
    }
}

/// A grid that is used alone is grid 0.
impl AsColliderId for TileWall {
    #[inline]
    fn to_collider_id(self) -> ColliderId {
        ColliderId::Tile { grid: 0, wall: self }
    }

    #[inline]
    fn from_collider_id(id: ColliderId) -> Option<Self> {
        if let ColliderId::Tile { wall, .. } = id { Some(wall) } else { None }
    }
}

impl AsColliderId for ColliderId {
    #[inline]
    fn to_collider_id(self) -> ColliderId {
        self
    }

    #[inline]
    fn from_collider_id(id: ColliderId) -> Option<Self> {
        Some(id)
    }
}

/// The same walls, named by [`ColliderId`].
pub(crate) struct Colliders<'a, W: ?Sized>(pub &'a W);

impl<W: Walls<Id: AsColliderId> + ?Sized> Walls for Colliders<'_, W> {
    type Id = ColliderId;

    #[inline]
    fn near(&self, bounds: Bounds, mut visit: impl FnMut(ColliderId, Segment)) {
        self.0.near(bounds, |id, wall| visit(id.to_collider_id(), wall));
    }

    fn along(&self, sweep: Sweep, mut visit: impl FnMut(ColliderId, Segment) -> f64) {
        self.0.along(sweep, |id, wall| visit(id.to_collider_id(), wall));
    }

    #[inline]
    fn solids_at(&self, point: DVec2, mut visit: impl FnMut(ColliderId)) {
        self.0.solids_at(point, |id| visit(id.to_collider_id()));
    }

    #[inline]
    fn tile_touched(&self, wall: ColliderId, point: DVec2) -> Option<IVec2> {
        self.0.tile_touched(W::Id::from_collider_id(wall)?, point)
    }

    #[inline]
    fn wall_kind(&self, wall: ColliderId) -> WallKind {
        W::Id::from_collider_id(wall).map(|id| self.0.wall_kind(id)).unwrap_or_default()
    }

    #[inline]
    fn has_one_way(&self) -> bool {
        self.0.has_one_way()
    }

    #[inline(always)]
    fn prepared_near(&self, bounds: Bounds, mut visit: impl FnMut(ColliderId, &PreparedWall)) {
        self.0.prepared_near(
            bounds,
            #[inline(always)]
            |id, wall| visit(id.to_collider_id(), wall),
        );
    }
}
