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
use smallvec::SmallVec;

use super::choice::{Choice, Situation};
use super::nearby::{Nearby, gather};
use super::pace::Pace;
use super::{Contact, Course, Outcome, Slide};
use crate::obstacle::{Body, Obstacle};
use crate::tolerance::{GRAZE, SEARCH_MARGIN, SQUARE};
use crate::walls::direction_and_length;
use crate::{Feature, OutOfRange, Segment, Sweep, Walls};

/// How far ahead, in radii, one search for walls looks. Enough for a whole arc.
const HORIZON: f64 = 1.5;
/// How far, in radii, a body goes on a long move before it searches again.
const STRIDE: f64 = 0.25;

pub struct Solver<'a, W: ?Sized> {
    walls: &'a W,
    body: Body,
    pace: Pace,
    /// What is left of the move.
    by: DVec2,
    /// The whole move's direction and length, worked out while the search waits on memory.
    wanted: Option<(DVec2, f64)>,
    /// Whether the nearby walls are all that the rest of the move can reach.
    sees_the_end: bool,
    /// A wall past the limits, if one has been met.
    fault: Option<Segment>,
}

impl<'a, W: Walls + ?Sized> Solver<'a, W> {
    #[inline(always)]
    pub fn new(walls: &'a W, body: Body, pace: Pace, by: DVec2) -> Self {
        Self {
            walls,
            body,
            pace,
            by,
            wanted: direction_and_length(by),
            sees_the_end: false,
            fault: None,
        }
    }

    /// Fills an empty `nearby` with the walls for the next leg, measured from `centre`.
    #[inline(always)]
    pub fn look_around(&mut self, centre: DVec2, nearby: &mut Nearby) {
        let horizon = HORIZON * self.body.radius;
        // At most 8% over the length left, and known without waiting for a square root.
        let at_most = self.by.abs().max_element() + 0.4143 * self.by.abs().min_element();
        self.sees_the_end = at_most <= horizon;
        // A projected velocity lies on the circle that has the wanted one as its diameter, so the
        // whole path stays in the circle that has the wanted move as its diameter.
        let range = match self.sees_the_end && self.pace.is_plain() {
            true => (centre + self.by * 0.5, 0.5 * at_most),
            false => (centre, at_most.min(horizon + STRIDE * self.body.radius)),
        };
        gather(nearby, &mut self.fault, self.walls, (self.body, centre), range);
    }

    /// Makes the whole move, from the position that `report` has reached.
    pub fn look_and_run(mut self, report: &mut Slide) -> Result<(), OutOfRange> {
        let mut nearby = Nearby::new();
        self.look_around(report.position, &mut nearby);
        self.run(&mut nearby, report)
    }

    /// Makes the move, once the walls have been looked at.
    #[inline(always)]
    pub fn run(&mut self, nearby: &mut Nearby, report: &mut Slide) -> Result<(), OutOfRange> {
        match self.wanted {
            Some((_, length)) if self.sees_the_end && nearby.is_empty() => {
                report.holding.clear();
                report.advance(report.position + self.by, length, Course::Free);
            }
            Some((direction, length)) => self.run_among_walls(direction, length, nearby, report),
            None => {}
        }
        match self.fault {
            None => Ok(()),
            Some(wall) => wall.checked().map(drop),
        }
    }

    #[inline(never)]
    fn run_among_walls(
        &mut self,
        direction: DVec2,
        mut remaining: f64,
        nearby: &mut Nearby,
        report: &mut Slide,
    ) {
        let (mut milestone, mut legs_since, mut searched_at) =
            (report.position, 0, report.position);
        loop {
            note_pressed_walls(nearby, direction, report);
            let situation = Situation {
                nearby,
                centre: report.position,
                direction,
                remaining,
                pace: self.pace,
            };
            remaining -= self.take_leg(situation, report);
            if remaining <= 0.0 {
                return;
            }
            let centre = report.position;
            self.by = direction * remaining;
            // A wall gives a path at most a few legs, so the work is bounded by the walls met.
            legs_since += 1;
            if (centre - milestone).dot(direction) > GRAZE * self.body.radius {
                (milestone, legs_since) = (centre, 0);
            } else if legs_since > 32 + 8 * nearby.len() {
                report.outcome = Outcome::OutOfSteps;
                return;
            }
            if self.sees_the_end || centre.distance(searched_at) <= STRIDE * self.body.radius {
                nearby.iter_mut().for_each(|obstacle| obstacle.measure_from(centre));
            } else {
                self.look_again(centre, nearby);
                searched_at = centre;
            }
        }
    }

    /// [`look_around`](Self::look_around) part of the way through a long move.
    #[cold]
    fn look_again(&mut self, centre: DVec2, nearby: &mut Nearby) {
        let mut pressed: SmallVec<[_; 8]> =
            nearby.drain(..).filter_map(|old| Some((old.id, old.pressed?))).collect();
        pressed.sort_unstable();
        self.look_around(centre, nearby);
        for obstacle in nearby {
            obstacle.pressed = pressed
                .binary_search_by_key(&obstacle.id, |old| old.0)
                .ok()
                .map(|at| pressed[at].1);
        }
    }

    /// Takes the leg that has room, and returns how much of the wanted distance that used.
    #[inline(always)]
    fn take_leg(&mut self, situation: Situation, report: &mut Slide) -> f64 {
        let Situation { centre, direction, remaining, pace, .. } = situation;
        report.holding.clear();
        report.keeps_speed = false;
        match situation.choose() {
            Choice::Free { room } => {
                let room =
                    self.far_room(centre, direction, f64::INFINITY, room.min(remaining), None);
                report.advance(
                    centre + if room < remaining { direction * room } else { self.by },
                    room,
                    Course::Free,
                );
                room
            }
            Choice::Face { followed, tangent, extent, room } => {
                let (wall, normal, sine) =
                    (followed.id, followed.face_normal(), direction.dot(tangent));
                report.keeps_speed =
                    !pace.is_plain() && pace.is_full(sine / (1.0 - direction.dot(normal)));
                let speed = if report.keeps_speed { 1.0 } else { sine };
                let room =
                    self.far_room(centre, tangent, extent, room.min(remaining * speed), Some(wall));
                let spent = if room < remaining * speed {
                    (room / speed).min(remaining)
                } else {
                    remaining
                };
                let point = followed.wall.a + followed.tangent * followed.along + tangent * room;
                report.advance(centre + tangent * room, spent, Course::Along { wall });
                report.holding.push(Contact { wall, point, normal, feature: Feature::Face });
                report.outcome = Outcome::Slid;
                spent
            }
            Choice::End { followed, arc, end, spent } => {
                let (wall, pivot) = (followed.id, arc.pivot);
                report.keeps_speed = pace.is_full(end);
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
            Choice::Held { by, against } => {
                let mut note = |obstacle: &Obstacle| {
                    let contact = contact(obstacle, centre, direction);
                    report.holding.push(contact);
                    // An overhang holds the body without the move itself pressing on it.
                    if obstacle.pressed.is_none() {
                        report.contacts.push(contact);
                    }
                };
                against.map(&mut note);
                note(by);
                report.outcome = Outcome::Held;
                remaining
            }
        }
    }

    /// Shortens a straight leg that goes past the horizon to what the walls out there allow.
    #[inline(always)]
    fn far_room(
        &mut self,
        from: DVec2,
        direction: DVec2,
        extent: f64,
        room: f64,
        followed: Option<usize>,
    ) -> f64 {
        match room <= HORIZON * self.body.radius {
            true => room,
            false => self.sweep(
                Sweep { from, direction, length: room, radius: self.body.radius + SEARCH_MARGIN },
                extent,
                followed,
            ),
        }
    }

    #[cold]
    fn sweep(&mut self, sweep: Sweep, extent: f64, followed: Option<usize>) -> f64 {
        let mut room = sweep.length;
        self.walls.along(sweep, |id, wall| {
            match wall.checked() {
                Ok(wall) if Some(id) != followed => {
                    let obstacle = Obstacle::new(id, wall, self.body, sweep.from);
                    room = obstacle.stops_line(sweep.direction, extent, room).unwrap_or(room);
                }
                Ok(_) => {}
                Err(_) => self.fault = Some(wall),
            }
            room
        });
        room
    }
}

#[inline(always)]
fn note_pressed_walls(nearby: &mut [Obstacle], direction: DVec2, report: &mut Slide) {
    for obstacle in nearby {
        let before = obstacle.pressed.take();
        if obstacle.is_touched() {
            let contact = contact(obstacle, report.position, direction);
            if direction.dot(contact.normal) < -SQUARE {
                obstacle.pressed = Some(contact.feature);
                if obstacle.pressed != before {
                    report.contacts.push(contact);
                }
            }
        }
    }
}

#[inline(always)]
fn contact(obstacle: &Obstacle, centre: DVec2, direction: DVec2) -> Contact {
    let (point, normal, feature) = obstacle.touch(centre);
    // On the border of the two, name the part that the body is about to follow.
    let feature = match obstacle.face_ahead(direction) {
        Some(_) => Feature::Face,
        None if direction.dot(obstacle.tangent).abs() > SQUARE => Feature::End,
        None => feature,
    };
    Contact { wall: obstacle.id, point, normal, feature }
}
