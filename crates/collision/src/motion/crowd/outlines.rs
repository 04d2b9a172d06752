//! Sharp boxes that stand still, as walls.
//!
//! A divider is placed by the move that is wanted, and not the one that is made. So a body that slides along
//! one box would be stopped by the divider of the next in line.

use glam::DVec2;

use super::Pace;
use crate::motion::ColliderId;
use crate::obstacle::Body;
use crate::tolerance::BODY_OVERLAP;
use crate::{Bounds, Segment, Sweep, WallKind, Walls};

/// A box, and its index among the bodies.
#[derive(Clone, Copy)]
pub struct Outline {
    body: usize,
    bounds: Bounds,
}

impl Outline {
    /// `None` unless `other` is a sharp box that `own` is not inside.
    #[inline]
    pub fn of(other: &Pace, id: usize, own: &Pace) -> Option<Self> {
        other.body.is_sharp().then(|| Self::set_back(other, id, own)).flatten()
    }

    /// Bodies may rest a hair inside each other, which a wall would not allow.
    fn set_back(other: &Pace, id: usize, own: &Pace) -> Option<Self> {
        let sharp = Body { core: other.body.core + other.body.radius, radius: 0.0, ..other.body };
        let both = own.body.plus(sharp);
        let offset = other.position - own.position;
        let depth = (both.radius - both.core_distance(offset)).max(0.0);
        let centre = other.position + both.normal_at(offset)? * depth;
        (depth < BODY_OVERLAP * both.size)
            .then(|| Self { body: id, bounds: sharp.bounds(centre, 0.0) })
    }
}

/// Some walls, and the sides of these boxes. An id has the number of the side.
pub struct WithOutlines<'a, W> {
    pub walls: &'a W,
    pub outlines: &'a [Outline],
}

impl<W: Walls<Id = ColliderId>> WithOutlines<'_, W> {
    fn sides(&self) -> impl Iterator<Item = ((ColliderId, usize), Segment)> {
        self.outlines.iter().flat_map(|outline| {
            let corners = outline.bounds.corners();
            (0..4).map(move |side| {
                (
                    (ColliderId::body(outline.body), side),
                    Segment::new(corners[side], corners[(side + 1) % 4]),
                )
            })
        })
    }
}

impl<W: Walls<Id = ColliderId>> Walls for WithOutlines<'_, W> {
    type Id = (ColliderId, usize);

    fn near(&self, bounds: Bounds, mut visit: impl FnMut(Self::Id, Segment)) {
        self.walls.near(bounds, |id, wall| visit((id, 0), wall));
        for (id, side) in self.sides() {
            visit(id, side);
        }
    }

    fn along(&self, sweep: Sweep, mut visit: impl FnMut(Self::Id, Segment) -> f64) {
        self.walls.along(sweep, |id, wall| visit((id, 0), wall));
        for (id, side) in self.sides() {
            visit(id, side);
        }
    }

    fn solids_at(&self, point: DVec2, mut visit: impl FnMut(Self::Id)) {
        self.walls.solids_at(point, |id| visit((id, 0)));
    }

    fn wall_kind(&self, (wall, _): Self::Id) -> WallKind {
        self.walls.wall_kind(wall)
    }

    fn has_one_way(&self) -> bool {
        self.walls.has_one_way()
    }
}
