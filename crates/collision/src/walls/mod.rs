//! Where the walls come from: the one trait, and its plainest stores.

mod adapters;
mod collider_id;
mod kind;
mod prepared;
mod union;

use glam::{DVec2, IVec2};

pub use self::adapters::{Filtered, WithKinds, ignoring};
pub(crate) use self::collider_id::Colliders;
pub use self::collider_id::{AsColliderId, ColliderId, TileWall};
pub use self::kind::{LayerFilter, Layers, WallKind};
pub use self::prepared::PreparedWall;
pub use self::union::Union;
use crate::tolerance::{SEARCH_MARGIN, TINY};
use crate::{Bounds, Segment};

/// Somewhere to find walls. Slices, arrays, `Vec`s, [`WallIndex`](crate::WallIndex) and
/// [`TileGrid`](crate::TileGrid) are such.
///
/// A search must not miss a wall, but may offer walls that are not near, in any order and more than
/// once: results do not depend on it.
pub trait Walls {
    /// How results name a wall. For a slice or an index, it is the wall's index there.
    type Id: Copy + Ord;

    /// Calls `visit` with every wall that has a point in `bounds`.
    fn near(&self, bounds: Bounds, visit: impl FnMut(Self::Id, Segment));

    /// Calls `visit` with every wall that `sweep` touches. `visit` returns how far along the sweep
    /// is still of interest, so that a search which starts at the near end can stop early.
    fn along(&self, sweep: Sweep, mut visit: impl FnMut(Self::Id, Segment) -> f64) {
        self.near(sweep.bounds(0.0, sweep.length), |id, wall| {
            visit(id, wall);
        });
    }

    /// Calls `visit` with one wall of each solid that has `point` inside it. That wall's
    /// [kind](Self::wall_kind) must say that it is solid.
    #[inline]
    fn solids_at(&self, _point: DVec2, _visit: impl FnMut(Self::Id)) {}

    /// The cell of the tile that a contact or a hit met, given its wall and its point. `None` if it met no tile.
    #[inline]
    fn tile_touched(&self, _wall: Self::Id, _point: DVec2) -> Option<IVec2> {
        None
    }

    /// A wall's layer, and whether it is one-way or the side of a solid.
    #[inline]
    fn wall_kind(&self, _wall: Self::Id) -> WallKind {
        WallKind::default()
    }

    /// Whether any wall may be one-way. While this is false, every wall blocks from both sides.
    #[inline]
    fn has_one_way(&self) -> bool {
        false
    }

    /// [`near`](Self::near), for a store that keeps its walls prepared, as the index does.
    #[doc(hidden)]
    #[inline(always)]
    fn prepared_near(&self, bounds: Bounds, mut visit: impl FnMut(Self::Id, &PreparedWall)) {
        self.near(
            bounds,
            #[inline(always)]
            |id, wall| visit(id, &PreparedWall::new(wall)),
        );
    }
}

/// A circle that travels in a straight line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sweep {
    /// Where the centre starts.
    pub from: DVec2,
    /// Its direction, as a unit vector.
    pub direction: DVec2,
    /// How far it goes.
    pub length: f64,
    /// The circle's radius.
    pub radius: f64,
}

impl Sweep {
    /// The sweep of a move, widened so that a search along it misses nothing to rounding.
    pub(crate) fn padded(from: DVec2, by: DVec2, radius: f64) -> Self {
        let (direction, length) = direction_and_length(by).unwrap_or((DVec2::X, 0.0));
        Self { from, direction, length, radius: radius + SEARCH_MARGIN }
    }

    /// The box covered between two distances along the sweep.
    #[inline]
    pub fn bounds(&self, start: f64, end: f64) -> Bounds {
        Bounds::spanning(self.from + self.direction * start, self.from + self.direction * end)
            .grown(self.radius)
    }
}

impl Walls for [Segment] {
    type Id = usize;

    #[inline]
    fn near(&self, bounds: Bounds, mut visit: impl FnMut(usize, Segment)) {
        for (id, &wall) in self.iter().enumerate() {
            // A wall with a NaN is offered too, so that it is an error and not a hole.
            if wall.bounds().overlaps(bounds) || (wall.a - wall.b).is_nan() {
                visit(id, wall);
            }
        }
    }
}

impl<const N: usize> Walls for [Segment; N] {
    type Id = usize;

    #[inline]
    fn near(&self, bounds: Bounds, visit: impl FnMut(usize, Segment)) {
        self.as_slice().near(bounds, visit);
    }
}

impl Walls for Vec<Segment> {
    type Id = usize;

    #[inline]
    fn near(&self, bounds: Bounds, visit: impl FnMut(usize, Segment)) {
        self.as_slice().near(bounds, visit);
    }
}

/// Whether a wall is one-way, and `point` is on the side that it lets through.
pub(crate) fn is_behind_one_way<W: Walls + ?Sized>(
    walls: &W,
    id: W::Id,
    wall: Segment,
    point: DVec2,
) -> bool {
    walls.has_one_way() && walls.wall_kind(id).is_one_way && !wall.has_on_left(point)
}

/// Splits a move into its direction and its length, however short it is. `None` for no move.
#[inline]
pub(crate) fn direction_and_length(by: DVec2) -> Option<(DVec2, f64)> {
    let length = by.length();
    if length > TINY {
        return Some((by / length, length));
    }
    // Squaring would underflow.
    let scale = by.abs().max_element();
    (scale > 0.0).then(|| ((by / scale).normalize(), (by / scale).length() * scale))
}
