//! The line between two bodies that neither may cross in a round.
//!
//! It is square to the line between them at the moment when their moves would first make them touch or,
//! failing that, come closest. So a move that would miss the other body also misses the line. The gap
//! is shared by how much of it each wants. Both bodies work the line out, and get the same one.

use glam::DVec2;

use super::Pace;
use crate::motion::ColliderId;
use crate::motion::query::share_to_touch;
use crate::obstacle::Body;
use crate::tolerance::ROUNDING_ERROR;
use crate::{Bounds, Segment, Sweep, WallKind, Walls};

/// Centres within this many times their radii are treated as touching when they plainly will.
const ALL_BUT_TOUCHING: f64 = 1.02;

/// One body's side of a divider.
#[derive(Clone, Copy)]
pub struct Divider {
    pub other: usize,
    /// The unit vector towards the other body.
    pub towards: DVec2,
    /// How far the body may go in that direction.
    pub room: f64,
}

impl Divider {
    /// The divider for `own`, which is not at the same place as `other`. `None` if they cannot meet.
    /// `other_moves` says whether that body makes its step at the same time.
    #[inline(always)]
    pub fn between(own: &Pace, id: usize, other: &Pace, other_moves: bool) -> Option<Self> {
        let (other_step, other_length) =
            if other_moves { (other.step, other.step_length) } else { (DVec2::ZERO, 0.0) };
        let offset = other.position - own.position;
        let both = own.body.plus(other.body);
        let lengths = own.step_length + other_length;
        let reach = both.radius + lengths;
        if both.beyond_core(offset).length_squared() >= reach * reach {
            return None;
        }
        let closing = own.step - other_step;
        let towards = if both.is_circle() {
            let at_meeting = offset - closing * share_of_meeting(offset, closing, both);
            at_meeting / at_meeting.length()
        } else {
            normal_of_meeting(offset, closing, both)?
        };
        if !towards.is_finite() {
            return None;
        }

        let radii = both.extent(towards);
        let gap = offset.dot(towards) - radii;
        let rounding_error = ROUNDING_ERROR * (own.position.abs().max_element() + radii);
        let own_need = own.step.dot(towards).max(0.0);
        let needs = own_need + (-other_step.dot(towards)).max(0.0);
        let room = if gap <= rounding_error {
            0.0
        } else if needs > gap {
            gap * own_need / needs
        } else {
            own_need + (gap - needs) * own.step_length / lengths
        };
        Some(Self { other: id, towards, room })
    }

    /// As a wall, too long for the body to get round.
    fn wall(&self, own: &Pace) -> Segment {
        let middle = own.position + self.towards * (own.body.extent(self.towards) + self.room);
        let half = self.towards.perp() * (own.body.outer_radius() + 2.0 * own.step_length);
        Segment::new(middle - half, middle + half)
    }
}

/// The share of the relative move `closing` at which two circles first touch, or else come closest.
#[inline]
fn share_of_meeting(offset: DVec2, closing: DVec2, both: Body) -> f64 {
    let radii = both.radius;
    let ahead = offset.dot(closing);
    // In a packed crowd, most pairs are parting, or all but touch and are plainly closing.
    let is_near = offset.length_squared() < ALL_BUT_TOUCHING * ALL_BUT_TOUCHING * radii * radii;
    let is_plainly_closing = 3.0 * ahead > offset.perp_dot(closing).abs();
    if (ahead <= 0.0) | (is_near & is_plainly_closing) {
        return 0.0;
    }
    share_to_touch(offset, closing, both)
        .unwrap_or_else(|| (ahead / closing.length_squared()).min(1.0))
}

/// The direction between two bodies at that moment, if either is a box.
fn normal_of_meeting(offset: DVec2, closing: DVec2, both: Body) -> Option<DVec2> {
    if both.core_distance(offset) <= both.radius + both.slop {
        return both.normal_at(offset);
    }
    match share_to_touch(offset, closing, both) {
        Some(share) => both.normal_at(offset - closing * share),
        None => Some(-both.core_from_wall(DVec2::ZERO, Segment::new(offset, offset - closing)).1),
    }
}

/// The walls, and one body's dividers as more walls.
pub struct Divided<'a, W> {
    pub walls: &'a W,
    pub own: &'a Pace,
    pub dividers: &'a [Divider],
}

impl<W: Walls<Id = ColliderId>> Divided<'_, W> {
    fn divider_walls(&self) -> impl Iterator<Item = (ColliderId, Segment)> {
        self.dividers
            .iter()
            .map(|divider| (ColliderId::body(divider.other), divider.wall(self.own)))
    }
}

impl<W: Walls<Id = ColliderId>> Walls for Divided<'_, W> {
    type Id = ColliderId;

    fn near(&self, bounds: Bounds, mut visit: impl FnMut(ColliderId, Segment)) {
        self.walls.near(bounds, &mut visit);
        for (id, wall) in self.divider_walls() {
            visit(id, wall);
        }
    }

    fn along(&self, sweep: Sweep, mut visit: impl FnMut(ColliderId, Segment) -> f64) {
        self.walls.along(sweep, &mut visit);
        for (id, wall) in self.divider_walls() {
            visit(id, wall);
        }
    }

    fn solids_at(&self, point: DVec2, visit: impl FnMut(ColliderId)) {
        self.walls.solids_at(point, visit);
    }

    fn wall_kind(&self, wall: ColliderId) -> WallKind {
        self.walls.wall_kind(wall)
    }

    fn has_one_way(&self) -> bool {
        self.walls.has_one_way()
    }
}
