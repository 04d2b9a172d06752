//! Which leg comes next.
//!
//! Try the free leg. If a wall leaves it no room, try following that wall; if another leaves that
//! no room, try following the other. Each wall in this chain is flatter than the last, so it finds
//! the wanted direction's projection onto what all the touched walls allow. If it comes back to a
//! wall already tried, the body is held.
//!
//! Seams need no rule of their own: the arc round a shared end has no room, as the next face is in
//! its way, so the chain moves on to that face.

use glam::DVec2;

use super::arc::Arc;
use super::nearby::free_distance_ahead;
use super::speed::SpeedRule;
use super::touch::Touch;
use crate::obstacle::Obstacle;
use crate::tolerance::{SEARCH_MARGIN, SQUARE};

/// The body at one event.
#[derive(Clone, Copy)]
pub struct SolverState<'a> {
    pub nearby: &'a [Obstacle],
    /// Those of them that are touched.
    pub touched: &'a [Touch<'a>],
    pub centre: DVec2,
    pub direction: DVec2,
    pub remaining: f64,
    pub speed_rule: SpeedRule,
}

pub enum NextLeg<'a> {
    /// `room` is as far as the nearby walls allow, and may be more than is wanted.
    Free {
        free_distance: f64,
    },
    /// `extent` is the length of face that is left.
    Face {
        followed: &'a Touch<'a>,
        tangent: DVec2,
        extent: f64,
        free_distance: f64,
    },
    /// `end` is where the arc ends, and `spent` the wanted distance that takes.
    End {
        followed: &'a Touch<'a>,
        arc: Arc,
        end: f64,
        spent: f64,
    },
    Held {
        by: &'a Touch<'a>,
        against: Option<&'a Touch<'a>>,
    },
}

/// Why a leg cannot be taken: a wall that leaves it no room or, if `None`, a move square to the wall.
type Refusal<'a> = Option<&'a Touch<'a>>;

impl<'a> SolverState<'a> {
    #[inline(always)]
    pub fn next_leg(self) -> NextLeg<'a> {
        let mut followed = match self.free_distance(self.direction, f64::INFINITY, None) {
            Ok(free_distance) => return NextLeg::Free { free_distance },
            Err(blocker) => blocker,
        };
        // The last wall tried on each side of the wanted direction.
        let mut tried: [Option<&Touch>; 2] = [None; 2];
        let mut before = None;
        // Going round a circle of walls is held too, and no chain without one is longer than this.
        for _ in 0..=self.touched.len() {
            let attempt = match followed.face_ahead {
                Some(extent) => self.follow_face(followed, extent),
                None => self.round_end(followed),
            };
            let side = self.side_of(followed);
            match attempt {
                Ok(leg) => return leg,
                Err(Some(blocker))
                    if tried[1 - side].is_none_or(|other| other.id != blocker.id) =>
                {
                    (tried[side], before, followed) = (Some(followed), Some(followed), blocker);
                }
                Err(_) => break,
            }
        }
        NextLeg::Held { by: followed, against: tried[1 - self.side_of(followed)].or(before) }
    }

    /// 1 if a touched wall turns the body to the left, and 0 if to the right.
    #[inline(always)]
    fn side_of(self, obstacle: &Obstacle) -> usize {
        usize::from(
            obstacle.tangent.perp_dot(self.direction) * obstacle.beyond()
                < obstacle.tangent.dot(self.direction) * obstacle.height,
        )
    }

    #[inline(always)]
    fn follow_face(self, followed: &'a Touch<'a>, extent: f64) -> Result<NextLeg<'a>, Refusal<'a>> {
        let sine = self.direction.dot(followed.tangent);
        if sine.abs() <= SQUARE || self.direction.dot(followed.face_normal()) >= 0.0 {
            return Err(None);
        }
        let tangent = followed.tangent * 1f64.copysign(sine);
        let free_distance = self.free_distance(tangent, extent, Some(followed))?;
        Ok(NextLeg::Face { followed, tangent, extent, free_distance })
    }

    #[inline(never)]
    fn round_end(self, followed: &'a Touch<'a>) -> Result<NextLeg<'a>, Refusal<'a>> {
        let arc = Arc::new(self.centre, followed.nearer_end(), self.direction);
        // Head-on at an end is a balance that any rounding would tip, sooner or later by tick rate.
        let is_balanced = 2.0 * arc.start * arc.radius <= followed.slop;
        if is_balanced || (1.0 - arc.start) * arc.radius <= followed.rounding_error {
            return Err(None);
        }
        let wanted = self.speed_rule.turn(arc.start, self.remaining / arc.radius).max(arc.start);
        let reach = followed.radius + 2.0 * (wanted - arc.start) * arc.radius + SEARCH_MARGIN;
        let mut end = wanted;
        let last_normal = arc.normal_at(wanted);
        let may_stop = |obstacle: &Obstacle| {
            obstacle.is_within(reach) && !obstacle.stays_behind(arc.pivot, last_normal)
        };
        for touch in self.touched.iter().filter(|touch| may_stop(touch)) {
            match arc.stopped_by(touch) {
                Some(stop) if stop == arc.start => return Err(Some(touch)),
                stop => end = end.min(stop.unwrap_or(end)),
            }
        }
        for other in self.nearby.iter().filter(|other| !other.is_touched() && may_stop(other)) {
            end = end.min(arc.stopped_by(other).unwrap_or(end));
        }
        let spent = match end < wanted || end == 1.0 {
            true => (self.speed_rule.cost(arc.start, end) * arc.radius).min(self.remaining),
            false => self.remaining,
        };
        Ok(NextLeg::End { followed, arc, end, spent })
    }

    /// How much of `extent` a straight leg has room for, or the wall that leaves it none.
    #[inline(always)]
    fn free_distance(
        self,
        direction: DVec2,
        extent: f64,
        followed: Option<&Touch>,
    ) -> Result<f64, &'a Touch<'a>> {
        for obstacle in self.touched {
            if followed.is_some_and(|followed| followed.id == obstacle.id) {
                continue;
            } else if obstacle.blocks_line(direction, extent)
                || followed.is_some_and(|followed| self.is_valley(followed, obstacle))
            {
                return Err(obstacle);
            }
        }
        Ok(free_distance_ahead(self.nearby, direction, extent, extent))
    }

    /// The faces of a valley shallower than a graze would pass the body back and forth for ever.
    #[inline(always)]
    fn is_valley(self, followed: &Obstacle, other: &Obstacle) -> bool {
        let (first, second) = (followed.face_normal(), other.face_normal());
        self.direction.perp_dot(first) * self.direction.perp_dot(second) < 0.0
            && first.dot(second) > 0.5
            && other.is_over_face()
    }
}
