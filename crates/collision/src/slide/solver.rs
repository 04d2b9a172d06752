//! Goes from one event to the next until the move is used up.
//!
//! The centre stays outside the walls grown by the radius. That region's border is lines and arcs,
//! so the true path is too, and each leg is one of three:
//!
//! 1. free, in the wanted direction, until a wall is met;
//! 2. along a face, until it ends or another wall is met;
//! 3. round an end, until the body is beside it, a face begins or another wall is met.
//!
//! To choose, try the free leg. If a wall leaves it no room, try following that wall; if another
//! leaves that no room, try following the other. Each wall in this chain is flatter than the last,
//! so it finds the wanted direction's projection onto what all the touched walls allow. If it comes
//! back to a wall already tried, the body is held, and its position is returned untouched.
//!
//! Seams need no rule of their own: the arc round a shared end has no room, as the next face is in
//! its way, so the chain moves on to that face.

use glam::DVec2;
use smallvec::SmallVec;

use super::arc::Arc;
use super::nearby::{Nearby, gather};
use super::pace::Pace;
use super::{Contact, Course, Outcome, Slide};
use crate::obstacle::{Body, Obstacle};
use crate::tolerance::{GRAZE, SEARCH_MARGIN, SQUARE};
use crate::walls::direction_and_length;
use crate::{Feature, OutOfRange, Sweep, Walls};

/// How far ahead, in radii, one search for walls looks. Enough for a whole arc.
const HORIZON: f64 = 1.5;

/// What came of trying one kind of leg.
enum Attempt {
    Moved,
    /// This one of the nearby walls leaves no room.
    Blocked(usize),
    /// The wall does not turn the move to either side.
    Square,
}

pub struct Solver<'a, W: ?Sized> {
    walls: &'a W,
    body: Body,
    pace: Pace,
    by: DVec2,
    direction: DVec2,
    remaining: f64,
    nearby: Nearby,
    /// Whether `nearby` holds all that the rest of the move can reach.
    sees_the_end: bool,
    /// The contacts at the last event, sorted, so that one that lasts is reported once.
    pressed: SmallVec<[(usize, Feature); 4]>,
    report: &'a mut Slide,
}

impl<'a, W: Walls + ?Sized> Solver<'a, W> {
    /// A solver for the move `by`, from the position that `report` has reached.
    #[inline]
    pub fn new(walls: &'a W, body: Body, pace: Pace, by: DVec2, report: &'a mut Slide) -> Self {
        let (direction, remaining) = direction_and_length(by).unwrap_or_default();
        let (nearby, pressed) = (Nearby::new(), SmallVec::new());
        Self {
            walls,
            body,
            pace,
            by,
            direction,
            remaining,
            nearby,
            sees_the_end: false,
            pressed,
            report,
        }
    }

    /// Finds the walls for the next leg, and measures them from the centre.
    #[inline]
    pub fn look_around(&mut self) -> Result<(), OutOfRange> {
        let centre = self.report.position;
        if self.sees_the_end {
            self.nearby.iter_mut().for_each(|obstacle| obstacle.measure_from(centre));
            return Ok(());
        }
        let horizon = HORIZON * self.body.radius;
        self.sees_the_end = self.remaining <= horizon;
        // A projected velocity lies on the circle that has the wanted one as its diameter, so the
        // whole path stays in the circle that has the wanted move as its diameter.
        let range = if self.sees_the_end && self.pace.is_plain() {
            (centre + self.direction * (0.5 * self.remaining), 0.5 * self.remaining)
        } else {
            (centre, self.remaining.min(horizon))
        };
        gather(&mut self.nearby, self.walls, self.body, centre, range)
    }

    /// Whether the body is inside a wall by more than the rounding of `f64`.
    #[inline]
    pub fn is_sunk(&self) -> bool {
        self.nearby.iter().any(Obstacle::is_sunk)
    }

    /// Makes the move. The walls must have been looked at.
    #[inline]
    pub fn run(&mut self) -> Result<(), OutOfRange> {
        if self.remaining == 0.0 {
            Ok(())
        } else if self.sees_the_end && self.nearby.is_empty() {
            self.report.holding.clear();
            self.report.advance(self.report.position + self.by, self.remaining, Course::Free);
            Ok(())
        } else {
            self.run_among_walls()
        }
    }

    fn run_among_walls(&mut self) -> Result<(), OutOfRange> {
        let (mut milestone, mut legs_since) = (self.report.position, 0);
        while self.take_leg()? {
            if self.remaining <= 0.0 {
                return Ok(());
            }
            self.by = self.direction * self.remaining;
            // A wall gives a path at most a few legs, so the work is bounded by the walls met.
            legs_since += 1;
            if (self.report.position - milestone).dot(self.direction) > GRAZE * self.body.radius {
                (milestone, legs_since) = (self.report.position, 0);
            } else if legs_since > 32 + 8 * self.nearby.len() {
                self.report.outcome = Outcome::OutOfSteps;
                return Ok(());
            }
            self.look_around()?;
        }
        self.report.outcome = Outcome::Held;
        Ok(())
    }

    /// Finds the leg that has room and takes it. Returns false if the body is held.
    #[inline]
    fn take_leg(&mut self) -> Result<bool, OutOfRange> {
        self.report.holding.clear();
        self.report.keeps_speed = false;
        self.note_pressed_walls();
        let Attempt::Blocked(mut followed) = self.go_free()? else {
            return Ok(true);
        };
        self.report.outcome = Outcome::Slid;
        let mut tried = SmallVec::<[usize; 4]>::new();
        loop {
            match self.follow(followed)? {
                Attempt::Moved => return Ok(true),
                Attempt::Blocked(by) if by != followed && !tried.contains(&by) => {
                    tried.push(std::mem::replace(&mut followed, by));
                }
                Attempt::Blocked(_) | Attempt::Square => break,
            }
        }
        self.note_held(followed, &tried);
        Ok(false)
    }

    /// Reports the last wall of the chain, with the one that leans against it from the other side.
    fn note_held(&mut self, last: usize, tried: &[usize]) {
        let leans_left = |which: usize| {
            self.direction.perp_dot(self.nearby[which].touch(self.report.position).1) > 0.0
        };
        let opposite = tried.iter().rfind(|&&other| leans_left(other) != leans_left(last));
        for held_by in opposite.or(tried.last()).copied().into_iter().chain([last]) {
            let contact = self.contact(&self.nearby[held_by]);
            self.report.holding.push(contact);
            // An overhang holds the body without the move itself pressing on it.
            if self.pressed.binary_search(&(contact.wall, contact.feature)).is_err() {
                self.report.contacts.push(contact);
            }
        }
    }

    #[inline]
    fn contact(&self, obstacle: &Obstacle) -> Contact {
        let (point, normal, feature) = obstacle.touch(self.report.position);
        // On the border of the two, name the part that the body is about to follow.
        let feature = match obstacle.face_ahead(self.direction) {
            Some(_) => Feature::Face,
            None if self.direction.dot(obstacle.tangent).abs() > SQUARE => Feature::End,
            None => feature,
        };
        Contact { wall: obstacle.id, point, normal, feature }
    }

    #[inline]
    fn note_pressed_walls(&mut self) {
        let mut pressed = SmallVec::new();
        for obstacle in self.nearby.iter().filter(|obstacle| obstacle.is_touched()) {
            let contact = self.contact(obstacle);
            if self.direction.dot(contact.normal) < -SQUARE {
                pressed.push((contact.wall, contact.feature));
                if self.pressed.binary_search(&(contact.wall, contact.feature)).is_err() {
                    self.report.contacts.push(contact);
                }
            }
        }
        pressed.sort_unstable();
        self.pressed = pressed;
    }

    #[inline]
    fn go_free(&mut self) -> Result<Attempt, OutOfRange> {
        let room = match self.room(self.direction, f64::INFINITY, self.remaining, None)? {
            Ok(room) => room,
            Err(blocker) => return Ok(Attempt::Blocked(blocker)),
        };
        let step = if room < self.remaining { self.direction * room } else { self.by };
        self.report.advance(self.report.position + step, room, Course::Free);
        self.remaining -= room;
        Ok(Attempt::Moved)
    }

    #[inline]
    fn follow(&mut self, which: usize) -> Result<Attempt, OutOfRange> {
        match self.nearby[which].face_ahead(self.direction) {
            Some(extent) => self.follow_face(which, extent),
            None => Ok(self.round_end(which)),
        }
    }

    #[inline]
    fn follow_face(&mut self, which: usize, extent: f64) -> Result<Attempt, OutOfRange> {
        let obstacle = &self.nearby[which];
        let (wall, normal) = (obstacle.id, obstacle.face_normal());
        let (sine, cosine) = (self.direction.dot(obstacle.tangent), -self.direction.dot(normal));
        if sine.abs() <= SQUARE || cosine <= 0.0 {
            return Ok(Attempt::Square);
        }
        let tangent = obstacle.tangent * 1f64.copysign(sine);
        // The faces of a valley shallower than a graze would pass the body back and forth for ever.
        let pushes_back = |other: &Obstacle| {
            let lean = |normal: DVec2| self.direction.perp_dot(normal);
            other.is_touched()
                && lean(other.face_normal()) * lean(normal) < 0.0
                && other.face_normal().dot(normal) > 0.5
                && other.is_over_face()
        };
        if let Some(other) = self.nearby.iter().position(pushes_back) {
            return Ok(Attempt::Blocked(other));
        }
        let keeps_speed = !self.pace.is_plain() && self.pace.is_full(sine.abs() / (1.0 + cosine));
        let speed = if keeps_speed { 1.0 } else { sine.abs() };
        let wanted = self.remaining * speed;
        let foot = obstacle.wall.a + obstacle.tangent * obstacle.along;
        let room = match self.room(tangent, extent, wanted.min(extent), Some(wall))? {
            Ok(room) => room,
            Err(blocker) => return Ok(Attempt::Blocked(blocker)),
        };
        let spent = if room < wanted { (room / speed).min(self.remaining) } else { self.remaining };
        self.report.advance(self.report.position + tangent * room, spent, Course::Along { wall });
        let contact =
            Contact { wall, point: foot + tangent * room, normal, feature: Feature::Face };
        self.report.holding.push(contact);
        self.report.keeps_speed = keeps_speed;
        self.remaining -= spent;
        Ok(Attempt::Moved)
    }

    fn round_end(&mut self, which: usize) -> Attempt {
        let obstacle = &self.nearby[which];
        let (wall, pivot) = (obstacle.id, obstacle.nearer_end());
        let arc = Arc::new(self.report.position, pivot, self.direction);
        // Head-on at an end is a balance that any rounding would tip, sooner or later by tick rate.
        let is_balanced = 2.0 * arc.start * arc.radius <= obstacle.graze;
        if is_balanced || (1.0 - arc.start) * arc.radius <= obstacle.noise {
            return Attempt::Square;
        }
        let wanted = self.pace.turn(arc.start, self.remaining / arc.radius).max(arc.start);
        let mut end = wanted;
        let reach = self.body.radius + 2.0 * (wanted - arc.start) * arc.radius + SEARCH_MARGIN;
        for (other, obstacle) in self.nearby.iter().enumerate() {
            if obstacle.distance <= reach
                && let Some(stop) = arc.stopped_by(obstacle)
            {
                if stop == arc.start && obstacle.is_touched() {
                    return Attempt::Blocked(other);
                }
                end = end.min(stop);
            }
        }
        let spent = if end < wanted || end == 1.0 {
            (self.pace.cost(arc.start, end) * arc.radius).min(self.remaining)
        } else {
            self.remaining
        };
        self.report.advance(arc.centre_at(end), spent, Course::Round { wall, pivot });
        let contact =
            Contact { wall, point: pivot, normal: arc.normal_at(end), feature: Feature::End };
        self.report.holding.push(contact);
        self.report.keeps_speed = self.pace.is_full(end);
        self.remaining -= spent;
        Attempt::Moved
    }

    /// How much of `wanted` a straight leg has room for, or the nearby wall that leaves it none.
    #[inline]
    fn room(
        &self,
        direction: DVec2,
        extent: f64,
        wanted: f64,
        followed: Option<usize>,
    ) -> Result<Result<f64, usize>, OutOfRange> {
        let mut room = wanted;
        for (which, obstacle) in self.nearby.iter().enumerate() {
            if Some(obstacle.id) != followed
                && let Some(stop) = obstacle.stops_line(direction, extent, f64::INFINITY)
            {
                if obstacle.is_touched() {
                    return Ok(Err(which));
                }
                room = room.min(stop);
            }
        }
        if room <= HORIZON * self.body.radius {
            return Ok(Ok(room));
        }
        self.room_past_horizon(direction, extent, room, followed).map(Ok)
    }

    #[cold]
    fn room_past_horizon(
        &self,
        direction: DVec2,
        extent: f64,
        mut room: f64,
        followed: Option<usize>,
    ) -> Result<f64, OutOfRange> {
        let from = self.report.position;
        let radius = self.body.radius + SEARCH_MARGIN;
        let mut fault = None;
        self.walls.along(Sweep { from, direction, length: room, radius }, |id, wall| {
            match wall.checked() {
                Ok(wall) if Some(id) != followed => {
                    let obstacle = Obstacle::new(id, wall, self.body, from);
                    room = obstacle.stops_line(direction, extent, room).unwrap_or(room);
                }
                Ok(_) => {}
                Err(error) => fault = Some(error),
            }
            room
        });
        fault.map_or(Ok(room), Err)
    }
}
