//! Chooses the next leg of the path.
//!
//! Try the free leg. If a wall blocks it at once, try following that wall; if another blocks that,
//! try following the other. Each wall in this chain is flatter than the last, so the chain finds the
//! wanted direction's projection onto what all the touched walls allow. If it comes back to a wall
//! already tried, the body is held.
//!
//! Seams need no rule of their own: the arc round a shared end is blocked by the next face, so the
//! chain moves on to that face.

use glam::DVec2;

use super::arc::Arc;
use super::nearby::free_distance_ahead;
use super::speed::SpeedRule;
use super::touch::Touch;
use crate::obstacle::Obstacle;
use crate::tolerance::{SEARCH_MARGIN, SQUARE, VALLEY_COSINE};

/// The body, the walls round it and what is left of its move, at one event.
#[derive(Clone, Copy)]
pub struct SolverState<'a, Id> {
    pub nearby: &'a [Obstacle<Id>],
    /// Those of `nearby` that are touched.
    pub touched: &'a [Touch<'a, Id>],
    pub centre: DVec2,
    /// The wanted direction, as a unit vector.
    pub direction: DVec2,
    /// The wanted distance that is not yet used.
    pub remaining: f64,
    pub speed_rule: SpeedRule,
}

pub enum NextLeg<'a, Id> {
    /// Straight on. `free_distance` is what the nearby walls allow, and may be more than is wanted.
    Free { free_distance: f64 },
    /// Along a face, of which `extent` is left.
    Face { followed: &'a Touch<'a, Id>, tangent: DVec2, extent: f64, free_distance: f64 },
    /// Round an end, as far as the place `end` on the arc. That uses `spent` of the wanted distance.
    End { followed: &'a Touch<'a, Id>, arc: Arc, end: f64, spent: f64 },
    /// Nowhere: stopped head-on by one wall, or between two.
    Held { by: &'a Touch<'a, Id>, against: Option<&'a Touch<'a, Id>> },
}

/// Why a wall cannot be followed.
enum Blocked<'a, Id> {
    /// Another wall is in the way.
    By(&'a Touch<'a, Id>),
    /// No part of the move runs along it.
    HeadOn,
}

impl<'a, Id: Copy + Ord> SolverState<'a, Id> {
    #[inline(always)]
    pub fn next_leg(self) -> NextLeg<'a, Id> {
        let mut followed = match self.free_distance(self.direction, f64::INFINITY, None) {
            Ok(free_distance) => return NextLeg::Free { free_distance },
            Err(blocker) => blocker,
        };
        // The last wall tried on each side of the wanted direction.
        let mut tried: [Option<&Touch<Id>>; 2] = [None; 2];
        let mut previous = None;
        // A longer chain must be going round a circle of walls, which holds the body too.
        for _ in 0..=self.touched.len() {
            let attempt = match followed.face_ahead {
                Some(extent) => self.follow_face(followed, extent),
                None => self.round_end(followed),
            };
            let blocker = match attempt {
                Ok(leg) => return leg,
                Err(Blocked::By(blocker)) => blocker,
                Err(Blocked::HeadOn) => break,
            };
            let side = self.side_of(followed);
            let has_come_back = tried[1 - side].is_some_and(|other| other.id == blocker.id);
            if has_come_back {
                break;
            }
            tried[side] = Some(followed);
            previous = Some(followed);
            followed = blocker;
        }
        let opposite = tried[1 - self.side_of(followed)];
        NextLeg::Held { by: followed, against: opposite.or(previous) }
    }

    /// 1 if a touched wall turns the body to the left, and 0 if to the right.
    #[inline(always)]
    fn side_of(self, obstacle: &Obstacle<Id>) -> usize {
        // The sign of the cross product of the direction and the normal, in the wall's own frame.
        let across = obstacle.tangent.perp_dot(self.direction);
        let along = obstacle.tangent.dot(self.direction);
        usize::from(across * obstacle.beyond() < along * obstacle.height)
    }

    #[inline(always)]
    fn follow_face(
        self,
        followed: &'a Touch<'a, Id>,
        extent: f64,
    ) -> Result<NextLeg<'a, Id>, Blocked<'a, Id>> {
        let sine = self.direction.dot(followed.tangent);
        if sine.abs() <= SQUARE || self.direction.dot(followed.face_normal()) >= 0.0 {
            return Err(Blocked::HeadOn);
        }
        let tangent = followed.tangent * 1f64.copysign(sine);
        let free_distance =
            self.free_distance(tangent, extent, Some(followed)).map_err(Blocked::By)?;
        Ok(NextLeg::Face { followed, tangent, extent, free_distance })
    }

    #[inline(never)]
    fn round_end(self, followed: &'a Touch<'a, Id>) -> Result<NextLeg<'a, Id>, Blocked<'a, Id>> {
        let arc = Arc::new(self.centre, followed.nearer_end(), self.direction);
        // Head-on at an end is a balance that any rounding would tip, sooner or later by tick rate.
        let is_balanced = 2.0 * arc.start * arc.radius <= followed.balance();
        let is_finished = (1.0 - arc.start) * arc.radius <= followed.rounding_error;
        if is_balanced || is_finished {
            return Err(Blocked::HeadOn);
        }

        // Where the arc would end with no other wall, and which walls could come before that.
        let unhindered =
            self.speed_rule.turn(arc.start, self.remaining / arc.radius).max(arc.start);
        let reach = followed.radius + 2.0 * (unhindered - arc.start) * arc.radius + SEARCH_MARGIN;
        let last_normal = arc.normal_at(unhindered);
        let may_stop = |obstacle: &Obstacle<Id>| {
            obstacle.is_within(reach) && !obstacle.stays_behind(arc.pivot, last_normal)
        };

        let mut end = unhindered;
        for touch in self.touched.iter().filter(|touch| may_stop(touch)) {
            if let Some(stop) = arc.stopped_by(touch) {
                if stop == arc.start {
                    return Err(Blocked::By(touch));
                }
                end = end.min(stop);
            }
        }
        for other in self.nearby.iter().filter(|other| !other.is_touched() && may_stop(other)) {
            if let Some(stop) = arc.stopped_by(other) {
                end = end.min(stop);
            }
        }

        let is_cut_short = end < unhindered || end == 1.0;
        let spent = if is_cut_short {
            (self.speed_rule.cost(arc.start, end) * arc.radius).min(self.remaining)
        } else {
            self.remaining
        };
        Ok(NextLeg::End { followed, arc, end, spent })
    }

    /// How much of `extent` a straight leg can go, or the touched wall that blocks it at once.
    #[inline(always)]
    fn free_distance(
        self,
        direction: DVec2,
        extent: f64,
        followed: Option<&Touch<Id>>,
    ) -> Result<f64, &'a Touch<'a, Id>> {
        for touch in self.touched {
            if followed.is_some_and(|followed| followed.id == touch.id) {
                continue;
            }
            if touch.blocks_line(direction, extent)
                || followed.is_some_and(|followed| self.is_valley(followed, touch))
            {
                return Err(touch);
            }
        }
        Ok(free_distance_ahead(self.nearby, direction, extent, extent))
    }

    /// The faces of a valley shallower than the slop would pass the body back and forth for ever.
    #[inline(always)]
    fn is_valley(self, followed: &Obstacle<Id>, other: &Obstacle<Id>) -> bool {
        let first = followed.face_normal();
        let second = other.face_normal();
        let is_between = self.direction.perp_dot(first) * self.direction.perp_dot(second) < 0.0;
        is_between && first.dot(second) > VALLEY_COSINE && other.is_over_face()
    }
}
