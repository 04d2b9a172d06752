//! The three moves that make up nearly all of a game's: free of every wall, along one face for the
//! whole move, and held between two faces.
//!
//! Each is taken here only when it is so far from any tie that the solver would say the same, and
//! the report is then the solver's, bit for bit. Anything else is left to the solver.

use glam::DVec2;

use super::nearby::{Nearby, free_distance_ahead};
use super::report::{Contact, Course, Outcome, Slide};
use crate::Feature;
use crate::obstacle::Obstacle;
use crate::tolerance::{FAST_PATH_END_MARGIN, FAST_PATH_SLOPE, TINY};

/// The fast path: a move with no event on the way.
pub enum FastPath<Id> {
    Free(Free),
    Along(Along<Id>),
    Held(Held<Id>),
}

impl<Id: Copy + Ord> FastPath<Id> {
    /// The result of the move `by`, if it has no event. `is_plain` says that it follows the plain
    /// projection rule.
    #[inline(always)]
    pub fn find(nearby: &Nearby<Id>, by: DVec2, is_plain: bool) -> Option<Self> {
        let length = by.length();
        if !nearby.covers_whole_move || nearby.invalid_wall.is_some() || length <= TINY {
            return None;
        }
        if nearby.obstacles.is_empty() {
            return Some(Self::Free(Free { length }));
        }
        if !is_plain {
            return None;
        }
        let obstacles = &*nearby.obstacles;
        let direction = by / length;
        let mut touched = obstacles.iter().filter(|obstacle| obstacle.is_touched());
        let Some(first) = touched.next() else {
            let free_distance = free_distance_ahead(obstacles, direction, f64::INFINITY, length);
            return (free_distance == length).then_some(Self::Free(Free { length }));
        };
        let first = Face::new(first, direction)?;
        match (touched.next(), touched.next()) {
            (None, _) => first.slide(length, obstacles),
            (Some(second), None) => first.hold(Face::new(second, direction)?, direction),
            _ => None,
        }
    }

    /// Completes a report that has just begun.
    #[inline(always)]
    pub fn write(self, report: &mut Slide<Id>) {
        match self {
            Self::Free(free) => free.write(report),
            Self::Along(along) => along.write(report),
            Self::Held(held) => held.write(report),
        }
    }
}

/// One of the three moves.
pub trait FastMove<Id: Copy + Ord>: Sized {
    /// Completes a report that has just begun.
    fn write(self, report: &mut Slide<Id>);

    #[inline(always)]
    fn into_report(self, from: DVec2, by: DVec2) -> Slide<Id> {
        let mut report = Slide::default();
        report.begin(from, by);
        self.write(&mut report);
        report
    }
}

pub struct Free {
    length: f64,
}

impl<Id: Copy + Ord> FastMove<Id> for Free {
    #[inline(always)]
    fn write(self, report: &mut Slide<Id>) {
        report.advance(report.position + report.wanted, self.length, Course::Free);
    }
}

pub struct Along<Id> {
    length: f64,
    contact: Contact<Id>,
    shift: DVec2,
}

impl<Id: Copy + Ord> FastMove<Id> for Along<Id> {
    #[inline(always)]
    fn write(self, report: &mut Slide<Id>) {
        let Self { length, contact, shift } = self;
        report.contacts.push(contact);
        report.holding.push(Contact { point: contact.point + shift, ..contact });
        report.advance(report.position + shift, length, Course::Along { wall: contact.wall });
        report.outcome = Outcome::Slid;
    }
}

pub struct Held<Id>([Contact<Id>; 2]);

impl<Id: Copy + Ord> FastMove<Id> for Held<Id> {
    #[inline(always)]
    fn write(self, report: &mut Slide<Id>) {
        let Self([first, second]) = self;
        report.contacts.push(first);
        report.contacts.push(second);
        report.holding = [first, second].into();
        report.outcome = Outcome::Held;
    }
}

/// A touched face, as one move meets it.
#[derive(Clone, Copy)]
struct Face<'a, Id> {
    obstacle: &'a Obstacle<Id>,
    normal: DVec2,
    /// The part of the move's direction that is out of the face.
    rise: f64,
    /// The part that is along its tangent.
    run: f64,
}

impl<'a, Id: Copy + Ord> Face<'a, Id> {
    /// `None` if the move is nearly square to the face or nearly along it, or if the body is so near
    /// an end that it could pass it before going a slop deep.
    #[inline(always)]
    fn new(obstacle: &'a Obstacle<Id>, direction: DVec2) -> Option<Self> {
        let margin = FAST_PATH_END_MARGIN * obstacle.slop;
        let normal = obstacle.face_normal();
        let rise = direction.dot(normal);
        let run = direction.dot(obstacle.tangent);
        let is_clear_cut = obstacle.along > margin
            && obstacle.length - obstacle.along > margin
            && (rise * run).abs() > FAST_PATH_SLOPE
            && !obstacle.is_penetrated();
        is_clear_cut.then_some(Self { obstacle, normal, rise, run })
    }

    /// The direction in which the body would slide.
    #[inline(always)]
    fn way(self) -> DVec2 {
        self.obstacle.tangent * 1f64.copysign(self.run)
    }

    #[inline(always)]
    fn contact(self) -> Contact<Id> {
        Contact {
            wall: self.obstacle.id,
            point: self.obstacle.foot(),
            normal: self.normal,
            feature: Feature::Face,
        }
    }

    #[inline(always)]
    fn slide(self, length: f64, nearby: &[Obstacle<Id>]) -> Option<FastPath<Id>> {
        let way = self.way();
        let travel = length * self.run.abs();
        let extent = self.obstacle.extent_towards(self.run);
        if self.rise > 0.0
            || travel > extent
            || free_distance_ahead(nearby, way, extent, travel) < travel
        {
            return None;
        }
        Some(FastPath::Along(Along { length, contact: self.contact(), shift: way * travel }))
    }

    #[inline(always)]
    fn hold(self, other: Self, direction: DVec2) -> Option<FastPath<Id>> {
        let blocks = |face: Self, slid: Self| slid.way().dot(face.normal) < -FAST_PATH_SLOPE;
        let is_between = direction.perp_dot(self.normal) * direction.perp_dot(other.normal) < 0.0;
        if !(is_between && blocks(self, other) && blocks(other, self)) {
            return None;
        }
        // Pressed faces come first, in the order of their geometry, and then an overhang.
        let other_is_first = match (self.rise < 0.0, other.rise < 0.0) {
            (true, true) => self.obstacle.order(other.obstacle).is_gt(),
            (false, false) => return None,
            (_, other_is_pressed) => other_is_pressed,
        };
        let this = self.contact();
        let other = other.contact();
        Some(FastPath::Held(Held(if other_is_first { [other, this] } else { [this, other] })))
    }
}
