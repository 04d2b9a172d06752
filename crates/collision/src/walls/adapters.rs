//! Views of a store of walls. Each is a [`Walls`] itself, so it serves every function.

use glam::{DVec2, IVec2};

use super::{Layers, PreparedWall, Sweep, WallKind, Walls};
use crate::{Bounds, Segment};

/// Gives a kind to each wall of a store that has none, such as a slice or an index.
///
/// ```
/// use collision::{DVec2, Layers, Segment, WallKind, WithKinds, cast_ray, ignoring};
///
/// const WATER: u8 = 1;
/// let shore = [Segment::new([50.0, -50.0], [50.0, 50.0])];
/// let kinds = [WallKind::new(WATER, false)];
/// let walls = WithKinds::new(&shore, &kinds);
/// let for_bullets = ignoring(&walls, Layers::NONE.with(WATER));
/// assert!(cast_ray(&walls, DVec2::ZERO, DVec2::X * 99.0)?.is_some());
/// assert!(cast_ray(&for_bullets, DVec2::ZERO, DVec2::X * 99.0)?.is_none());
/// # Ok::<(), collision::OutOfRange>(())
/// ```
pub struct WithKinds<'a, W: ?Sized> {
    walls: &'a W,
    kinds: &'a [WallKind],
    has_one_way: bool,
}

impl<'a, W: Walls<Id = usize> + ?Sized> WithKinds<'a, W> {
    /// `kinds` is by the walls' indices, and any past its end are plain. This reads all of it, so
    /// make one for many moves.
    pub fn new(walls: &'a W, kinds: &'a [WallKind]) -> Self {
        Self { walls, kinds, has_one_way: kinds.iter().any(|kind| kind.is_one_way) }
    }
}

impl<W: Walls<Id = usize> + ?Sized> Walls for WithKinds<'_, W> {
    type Id = usize;

    #[inline]
    fn near(&self, bounds: Bounds, visit: impl FnMut(usize, Segment)) {
        self.walls.near(bounds, visit);
    }

    fn along(&self, sweep: Sweep, visit: impl FnMut(usize, Segment) -> f64) {
        self.walls.along(sweep, visit);
    }

    #[inline]
    fn solids_at(&self, point: DVec2, visit: impl FnMut(usize)) {
        self.walls.solids_at(point, visit);
    }

    #[inline]
    fn wall_kind(&self, wall: usize) -> WallKind {
        let kind = self.kinds.get(wall).copied().unwrap_or_default();
        kind.with_solid(kind.is_solid || self.walls.wall_kind(wall).is_solid)
    }

    #[inline]
    fn has_one_way(&self) -> bool {
        self.has_one_way
    }

    #[inline(always)]
    fn prepared_near(&self, bounds: Bounds, visit: impl FnMut(usize, &PreparedWall)) {
        self.walls.prepared_near(bounds, visit);
    }
}

/// The walls that are on none of these layers.
pub fn ignoring<W: Walls + ?Sized>(
    walls: &W,
    layers: Layers,
) -> Filtered<'_, W, impl Fn(W::Id) -> bool> {
    Filtered::new(walls, move |wall| !layers.contains(walls.wall_kind(wall).layer))
}

/// Some of a store's walls, with the same ids.
pub struct Filtered<'a, W: ?Sized, F> {
    walls: &'a W,
    keep: F,
}

impl<'a, W: Walls + ?Sized, F: Fn(W::Id) -> bool> Filtered<'a, W, F> {
    /// The walls whose ids `keep` accepts.
    pub fn new(walls: &'a W, keep: F) -> Self {
        Self { walls, keep }
    }
}

impl<W: Walls + ?Sized, F: Fn(W::Id) -> bool> Walls for Filtered<'_, W, F> {
    type Id = W::Id;

    #[inline]
    fn near(&self, bounds: Bounds, mut visit: impl FnMut(W::Id, Segment)) {
        self.walls.near(bounds, |id, wall| {
            if (self.keep)(id) {
                visit(id, wall);
            }
        });
    }

    fn along(&self, sweep: Sweep, mut visit: impl FnMut(W::Id, Segment) -> f64) {
        self.walls
            .along(sweep, |id, wall| if (self.keep)(id) { visit(id, wall) } else { sweep.length });
    }

    #[inline]
    fn solids_at(&self, point: DVec2, mut visit: impl FnMut(W::Id)) {
        self.walls.solids_at(point, |id| {
            if (self.keep)(id) {
                visit(id);
            }
        });
    }

    fn tile_touched(&self, wall: W::Id, point: DVec2) -> Option<IVec2> {
        self.walls.tile_touched(wall, point)
    }

    #[inline]
    fn wall_kind(&self, wall: W::Id) -> WallKind {
        self.walls.wall_kind(wall)
    }

    #[inline]
    fn has_one_way(&self) -> bool {
        self.walls.has_one_way()
    }

    #[inline(always)]
    fn prepared_near(&self, bounds: Bounds, mut visit: impl FnMut(W::Id, &PreparedWall)) {
        self.walls.prepared_near(
            bounds,
            #[inline(always)]
            |id, wall| {
                if (self.keep)(id) {
                    visit(id, wall);
                }
            },
        );
    }
}
