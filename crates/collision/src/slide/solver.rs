//! Goes from one event to the next until the move is used up.
//!
//! The centre stays outside the walls grown by the radius. That region's border is lines and arcs,
//! so the true path is too, and each leg is one of three:
//!
//! 1. free, in the wanted direction, until a wall is met;
//! 2. along a face, until it ends or another wall is met;
//! 3. round an end, until the body is beside it, a face begins or another wall is met.
//!
//! If none has room the body is held, and its position is returned untouched.

use glam::DVec2;

use super::nearby::{HORIZON, Nearby, STRIDE};
use super::next_leg::{NextLeg, SolverState};
use super::speed::SpeedRule;
use super::touch::{Touches, find_touches};
use super::{Contact, Course, Outcome, Slide};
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
    fault: Option<Segment>,
}

impl<'a, W: Walls + ?Sized> Solver<'a, W> {
    #[inline(always)]
    pub fn new(walls: &'a W, body: Body, speed_rule: SpeedRule, by: DVec2) -> Self {
        Self { walls, body, speed_rule, by, fault: None }
    }

    /// Makes the whole move, from the position that `report` has reached.
    pub fn gather_and_run(self, report: &mut Slide) -> Result<(), OutOfRange> {
        let mut nearby = Nearby::new();
        nearby.gather(self.walls, self.body, report.position, self.by, self.speed_rule.is_plain());
        self.run(&mut nearby, report)
    }

    /// Makes the move, once the walls have been looked at.
    #[inline(always)]
    pub fn run(mut self, nearby: &mut Nearby, report: &mut Slide) -> Result<(), OutOfRange> {
        if let Some((direction, length)) = direction_and_length(self.by) {
            self.take_legs(direction, length, nearby, report);
        }
        match self.fault.or(nearby.fault) {
            None => Ok(()),
            Some(wall) => wall.checked().map(drop),
        }
    }

    #[inline(always)]
    fn take_legs(
        &mut self,
        direction: DVec2,
        mut remaining: f64,
        nearby: &mut Nearby,
        report: &mut Slide,
    ) {
        let (mut milestone, mut legs_since, mut searched_at) =
            (report.position, 0, report.position);
        // What the body pressed on at the last event, sorted. A lasting contact is reported once.
        let mut pressed = InlineVec::<(usize, Feature), 4>::default();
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
            pressing().for_each(|contact| pressed.push((contact.wall, contact.feature)));
            pressed.sort_unstable();
            drop(touched);
            let centre = report.position;
            self.by = direction * remaining;
            // A wall gives a path at most a few legs, so the work is bounded by the walls met.
            legs_since += 1;
            if (centre - milestone).dot(direction) > SLOP * self.body.radius {
                (milestone, legs_since) = (centre, 0);
            } else if legs_since > 32 + 8 * nearby.obstacles.len() {
                report.outcome = Outcome::OutOfSteps;
                return;
            }
            if nearby.covers_whole_move || centre.distance(searched_at) <= STRIDE * self.body.radius
            {
                nearby.obstacles.iter_mut().for_each(|obstacle| obstacle.measure_from(centre));
            } else {
                self.gather_again(centre, nearby);
                searched_at = centre;
            }
        }
    }

    /// Searches for walls part of the way through a long move.
    #[cold]
    fn gather_again(&mut self, centre: DVec2, nearby: &mut Nearby) {
        nearby.obstacles.clear();
        nearby.gather(self.walls, self.body, centre, self.by, self.speed_rule.is_plain());
    }

    /// Takes the leg that has room, and returns how much of the wanted distance that used.
    #[inline(always)]
    fn take_leg(&mut self, state: SolverState, report: &mut Slide) -> f64 {
        let SolverState { centre, direction, remaining, speed_rule, .. } = state;
        report.holding.clear();
        report.keeps_speed = false;
        match state.next_leg() {
            NextLeg::Free { free_distance } => {
                let free_distance = self.limit_beyond_horizon(
                    centre,
                    direction,
                    f64::INFINITY,
                    free_distance.min(remaining),
                    None,
                );
                report.advance(
                    centre
                        + if free_distance < remaining {
                            direction * free_distance
                        } else {
                            self.by
                        },
                    free_distance,
                    Course::Free,
                );
                free_distance
            }
            NextLeg::Face { followed, tangent, extent, free_distance } => {
                let (wall, normal, sine) =
                    (followed.id, followed.face_normal(), direction.dot(tangent));
                report.keeps_speed = !speed_rule.is_plain()
                    && speed_rule.is_full(sine / (1.0 - direction.dot(normal)));
                let speed = if report.keeps_speed { 1.0 } else { sine };
                let free_distance = self.limit_beyond_horizon(
                    centre,
                    tangent,
                    extent,
                    free_distance.min(remaining * speed),
                    Some(wall),
                );
                let spent = if free_distance < remaining * speed {
                    (free_distance / speed).min(remaining)
                } else {
                    remaining
                };
                let point = followed.foot() + tangent * free_distance;
                report.advance(centre + tangent * free_distance, spent, Course::Along { wall });
                report.holding.push(Contact { wall, point, normal, feature: Feature::Face });
                report.outcome = Outcome::Slid;
                spent
            }
            NextLeg::End { followed, arc, end, spent } => {
                let (wall, pivot) = (followed.id, arc.pivot);
                report.keeps_speed = speed_rule.is_full(end);
                report.advance(arc.centre_at(end), spent, Course::Round { wall, pivot });
                report.holding.push(Contact {
                    wall,
                    point: pivot,
                    normal: arc.normal_at(end),
                    feature: Feature::End,
                });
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

    /// Shortens a straight leg that goes past the horizon to what the walls out there allow.
    #[inline(always)]
    fn limit_beyond_horizon(
        &mut self,
        from: DVec2,
        direction: DVec2,
        extent: f64,
        free_distance: f64,
        followed: Option<usize>,
    ) -> f64 {
        match free_distance <= HORIZON * self.body.radius {
            true => free_distance,
            false => self.sweep(
                Sweep {
                    from,
                    direction,
                    length: free_distance,
                    radius: self.body.radius + SEARCH_MARGIN,
                },
                extent,
                followed,
            ),
        }
    }

    #[cold]
    fn sweep(&mut self, sweep: Sweep, extent: f64, followed: Option<usize>) -> f64 {
        let mut free_distance = sweep.length;
        self.walls.along(sweep, |id, wall| {
            match wall.checked() {
                Ok(wall) if Some(id) != followed => {
                    let obstacle = Obstacle::new(id, wall, self.body, sweep.from);
                    free_distance = obstacle
                        .stop_on_line(sweep.direction, extent, free_distance)
                        .unwrap_or(free_distance);
                }
                Ok(_) => {}
                Err(_) => self.fault = Some(wall),
            }
            free_distance
        });
        free_distance
    }
}
