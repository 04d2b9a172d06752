//! Goes from one event to the next until the move is used up.
//!
//! The centre stays outside the walls grown by the radius. That region's border is lines and arcs,
//! so the true path is too, and each leg is one of three:
//!
//! 1. free, in the wanted direction, until a wall is met;
//! 2. along a face, until it ends or another wall is met;
//! 3. round an end, until the body is beside it, a face begins or another wall is met.
//!
//! If all are blocked the body is held, and its position is returned untouched.

use glam::DVec2;

use super::nearby::{HORIZON, Nearby, STRIDE};
use super::next_leg::{NextLeg, SolverState};
use super::report::{Contact, Course, Outcome, Slide};
use super::sides::Sides;
use super::speed::SpeedRule;
use super::touch::{Touches, find_touches};
use crate::inline_vec::InlineVec;
use crate::obstacle::{Body, Obstacle};
use crate::tolerance::{SEARCH_MARGIN, SLOP};
use crate::walls::direction_and_length;
use crate::{Feature, OutOfRange, Segment, Sweep, Walls};

pub struct Solver<'a, W: ?Sized> {
    walls: &'a W,
    body: Body,
    speed_rule: SpeedRule,
    /// What is left of the move.
    by: DVec2,
    /// A wall past the limits, if a long leg has met one.
    invalid_wall: Option<Segment>,
}

impl<'a, W: Walls + ?Sized> Solver<'a, W> {
    #[inline(always)]
    pub fn new(walls: &'a W, body: Body, speed_rule: SpeedRule, by: DVec2) -> Self {
        Self { walls, body, speed_rule, by, invalid_wall: None }
    }

    /// Makes the whole move, from the position that `report` has reached.
    pub fn gather_and_run(self, report: &mut Slide<W::Id>) -> Result<(), OutOfRange> {
        if self.body.is_circle() {
            return self.run_from_anywhere(report);
        }
        let sides = Sides::new(self.walls, self.body, report.position);
        let mut moved = Slide::default();
        moved.begin(report.position, self.by);
        Solver::new(&sides, self.body, self.speed_rule, self.by).run_from_anywhere(&mut moved)?;
        sides.add_to_report(&moved, report)
    }

    fn run_from_anywhere(self, report: &mut Slide<W::Id>) -> Result<(), OutOfRange> {
        let mut nearby = Nearby::new();
        nearby.gather(self.walls, self.body, report.position, self.by, self.speed_rule.is_plain());
        self.run(&mut nearby, report)
    }

    /// Makes the move, given the walls near its start.
    #[inline(always)]
    pub fn run(
        mut self,
        nearby: &mut Nearby<W::Id>,
        report: &mut Slide<W::Id>,
    ) -> Result<(), OutOfRange> {
        if let Some((direction, length)) = direction_and_length(self.by) {
            self.take_legs(direction, length, nearby, report);
        }
        if let Some(wall) = self.invalid_wall.or(nearby.invalid_wall) {
            wall.checked()?;
        }
        Ok(())
    }

    /// At each event:
    ///
    /// 1. find the touched walls, and report those newly pressed on;
    /// 2. take the next leg;
    /// 3. give up if many legs have made no progress;
    /// 4. measure the nearby walls from the new position, or gather new ones.
    #[inline(always)]
    fn take_legs(
        &mut self,
        direction: DVec2,
        mut remaining: f64,
        nearby: &mut Nearby<W::Id>,
        report: &mut Slide<W::Id>,
    ) {
        let mut last_progress = report.position;
        let mut legs_without_progress = 0;
        let mut gathered_at = report.position;
        // What the body pressed on at the last event, sorted. A lasting contact is reported once.
        let mut pressed = InlineVec::<(W::Id, Feature), 4>::default();
        loop {
            let mut touched = Touches::default();
            find_touches(&nearby.obstacles, report.position, direction, &mut touched);
            let pressing =
                || touched.iter().filter(|touch| touch.is_pressed).map(|touch| &touch.contact);
            for contact in pressing() {
                if pressed.binary_search(&(contact.wall, contact.feature)).is_err() {
                    report.contacts.push(*contact);
                }
            }

            let state = SolverState {
                nearby: &nearby.obstacles,
                touched: &touched,
                centre: report.position,
                direction,
                remaining,
                speed_rule: self.speed_rule,
            };
            remaining -= self.take_leg(state, report);
            if remaining <= 0.0 {
                return;
            }
            pressed.clear();
            for contact in pressing() {
                pressed.push((contact.wall, contact.feature));
            }
            pressed.sort_unstable();
            drop(touched);
            self.by = direction * remaining;

            // A wall gives a path at most a few legs, so the work is bounded by the walls met.
            let centre = report.position;
            legs_without_progress += 1;
            if (centre - last_progress).dot(direction) > SLOP * self.body.size {
                last_progress = centre;
                legs_without_progress = 0;
            } else if legs_without_progress > 32 + 8 * nearby.obstacles.len() {
                report.outcome = Outcome::OutOfSteps;
                return;
            }

            if nearby.covers_whole_move || centre.distance(gathered_at) <= STRIDE * self.body.size {
                nearby.measure_from(centre);
            } else {
                self.gather_again(centre, nearby);
                gathered_at = centre;
            }
        }
    }

    /// Searches for walls part of the way through a long move.
    #[cold]
    fn gather_again(&mut self, centre: DVec2, nearby: &mut Nearby<W::Id>) {
        nearby.obstacles.clear();
        nearby.gather(self.walls, self.body, centre, self.by, self.speed_rule.is_plain());
    }

    /// Adds the next leg to the report, and returns how much of the wanted distance it used.
    #[inline(always)]
    fn take_leg(&mut self, state: SolverState<W::Id>, report: &mut Slide<W::Id>) -> f64 {
        let SolverState { centre, direction, remaining, speed_rule, .. } = state;
        report.holding.clear();
        report.keeps_speed = false;
        match state.next_leg() {
            NextLeg::Free { free_distance } => {
                let length = free_distance.min(remaining);
                let length =
                    self.limit_beyond_horizon(centre, direction, f64::INFINITY, length, None);
                // An unhindered move is added as it was given, so that it is exact.
                let shift = if length < remaining { direction * length } else { self.by };
                report.advance(centre + shift, length, Course::Free);
                length
            }
            NextLeg::Face { followed, tangent, extent, free_distance } => {
                let wall = followed.id;
                let normal = followed.face_normal();
                let sine = direction.dot(tangent);
                report.keeps_speed = !speed_rule.is_plain()
                    && speed_rule.is_full(sine / (1.0 - direction.dot(normal)));
                let speed = if report.keeps_speed { 1.0 } else { sine };

                let unhindered = remaining * speed;
                let length = free_distance.min(unhindered);
                let length = self.limit_beyond_horizon(centre, tangent, extent, length, Some(wall));
                let spent =
                    if length < unhindered { (length / speed).min(remaining) } else { remaining };

                let point = followed.foot() + tangent * length;
                report.advance(centre + tangent * length, spent, Course::Along { wall });
                report.holding.push(Contact { wall, point, normal, feature: Feature::Face });
                report.outcome = Outcome::Slid;
                spent
            }
            NextLeg::End { followed, arc, end, spent } => {
                let wall = followed.id;
                let pivot = arc.pivot;
                let normal = arc.normal_at(end);
                report.keeps_speed = speed_rule.is_full(end);
                report.advance(arc.centre_at(end), spent, Course::Round { wall, pivot });
                report.holding.push(Contact { wall, point: pivot, normal, feature: Feature::End });
                report.outcome = Outcome::Slid;
                spent
            }
            NextLeg::Held { by, against } => {
                for touch in [against, Some(by)].into_iter().flatten() {
                    report.holding.push(touch.contact);
                    // An overhang holds the body without the move itself pressing on it.
                    if !touch.is_pressed {
                        report.contacts.push(touch.contact);
                    }
                }
                report.outcome = Outcome::Held;
                remaining
            }
        }
    }

    /// Shortens a straight leg that goes past the nearby walls to what the walls out there allow.
    #[inline(always)]
    fn limit_beyond_horizon(
        &mut self,
        from: DVec2,
        direction: DVec2,
        extent: f64,
        length: f64,
        followed: Option<W::Id>,
    ) -> f64 {
        if length <= HORIZON * self.body.size {
            return length;
        }
        let radius = self.body.radius + SEARCH_MARGIN;
        self.sweep(Sweep { from, direction, length, radius }, extent, followed)
    }

    #[cold]
    fn sweep(&mut self, sweep: Sweep, extent: f64, followed: Option<W::Id>) -> f64 {
        let mut length = sweep.length;
        self.walls.along(sweep, |id, wall| {
            // A box's walls have been checked before they were grown.
            if self.body.is_circle() && wall.checked().is_err() {
                self.invalid_wall = Some(wall);
            } else if Some(id) != followed {
                let obstacle = Obstacle::new(id, wall, self.body, sweep.from);
                length = obstacle.stop_on_line(sweep.direction, extent, length).unwrap_or(length);
            }
            length
        });
        length
    }
}
