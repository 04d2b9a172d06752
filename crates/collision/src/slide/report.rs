//! What a slide tells its caller.

use arrayvec::ArrayVec;
use glam::DVec2;

use crate::inline_vec::InlineVec;
use crate::prefetch::prefetch;
use crate::tolerance::SQUARE;
use crate::{Feature, project_along};

/// Where a move ended, and how it got there. It names walls by their [`Id`](crate::Walls::Id).
#[derive(Clone, Debug, PartialEq)]
pub struct Slide<Id = usize> {
    /// Where the centre ended.
    pub position: DVec2,
    /// Where the centre was given.
    pub start: DVec2,
    /// The move that was asked for.
    pub wanted: DVec2,
    /// How the body was moved out of an overlap or a solid before its path began. Zero if it started clear.
    pub pushed_out: DVec2,
    /// How the move went.
    pub outcome: Outcome,
    pub(crate) keeps_speed: bool,
    pub(super) legs: InlineVec<Leg<Id>, 4>,
    pub(crate) contacts: InlineVec<Contact<Id>, 4>,
    pub(crate) holding: ArrayVec<Contact<Id>, 2>,
}

impl<Id> Default for Slide<Id> {
    #[inline]
    fn default() -> Self {
        Self {
            position: DVec2::ZERO,
            start: DVec2::ZERO,
            wanted: DVec2::ZERO,
            pushed_out: DVec2::ZERO,
            outcome: Outcome::Free,
            keeps_speed: false,
            legs: InlineVec::default(),
            contacts: InlineVec::default(),
            holding: ArrayVec::new(),
        }
    }
}

/// How a move went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// No wall was in the way.
    #[default]
    Free,
    /// Walls turned the body, and it was still moving at the end.
    Slid,
    /// Walls stopped the body before the move was used up.
    Held,
    /// The body overlaps walls and has no room nearby. It moved without sinking further.
    Wedged,
    /// The body is inside a solid, and thin walls keep it from every place where it would fit. It
    /// has not moved.
    Buried,
    /// The solver stopped, clear of the walls, because it was getting nowhere. No input is known
    /// to cause this; please report one that does.
    OutOfSteps,
}

impl Outcome {
    /// Whether the body ended where it does not fit: it is wedged or buried.
    pub fn is_stuck(self) -> bool {
        matches!(self, Self::Wedged | Self::Buried)
    }

    /// The outcome in lower case, with hyphens between words.
    pub fn name(self) -> &'static str {
        match self {
            Self::Free => "free",
            Self::Slid => "slid",
            Self::Held => "held",
            Self::Wedged => "wedged",
            Self::Buried => "buried",
            Self::OutOfSteps => "out-of-steps",
        }
    }
}

/// A wall that the body pressed on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact<Id = usize> {
    /// The wall's id in the [`Walls`](crate::Walls).
    pub wall: Id,
    /// The point of the wall that was touched.
    pub point: DVec2,
    /// The unit vector out of the wall there. For a circle, it points at the centre.
    pub normal: DVec2,
    /// Whether the point is on the face or at an end.
    pub feature: Feature,
}

impl<Id> Contact<Id> {
    /// A contact on a face.
    pub fn new(wall: Id, point: DVec2, normal: DVec2) -> Self {
        Self { wall, point, normal, feature: Feature::Face }
    }

    /// The same contact, with the wall named by another id.
    pub fn map_id<New>(self, rename: impl FnOnce(Id) -> New) -> Contact<New> {
        let Self { wall, point, normal, feature } = self;
        Contact { wall: rename(wall), point, normal, feature }
    }

    /// Where the centre of a body of this shape is as it makes the contact. A flat side can make it from
    /// anywhere along its length, and then this is the nearest such place to `near`.
    #[inline]
    pub fn centre(&self, shape: crate::Shape, near: DVec2) -> DVec2 {
        let middle = self.point + shape.outline_point(self.normal);
        let play = DVec2::select(self.normal.cmpeq(DVec2::ZERO), shape.core(), DVec2::ZERO);
        near.max(middle - play).min(middle + play)
    }
}

/// One piece of the centre's path.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Leg<Id = usize> {
    /// Where the leg begins.
    pub from: DVec2,
    /// Where it ends.
    pub to: DVec2,
    /// How much of the wanted distance it used up.
    pub spent: f64,
    /// Its shape, and the wall that gave it that shape.
    pub course: Course<Id>,
}

/// The shape of a [`Leg`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Course<Id = usize> {
    /// A straight line in the wanted direction.
    Free,
    /// A straight line along a wall's face.
    Along {
        /// The wall.
        wall: Id,
    },
    /// An arc of at most a quarter turn, as a corner of the body goes round a wall's end.
    Round {
        /// The wall.
        wall: Id,
        /// The arc's centre. For a circle, it is that end.
        pivot: DVec2,
    },
}

impl<Id: Copy + PartialEq> Leg<Id> {
    /// The distance that the centre travelled.
    pub fn length(&self) -> f64 {
        let chord = self.from.distance(self.to);
        match self.course {
            Course::Round { pivot, .. } => {
                let diameter = 2.0 * self.from.distance(pivot);
                diameter * libm::asin((chord / diameter).min(1.0))
            }
            Course::Free | Course::Along { .. } => chord,
        }
    }

    /// The unit direction in which the centre is going at the end of the leg.
    pub fn last_direction(&self) -> DVec2 {
        let chord = self.to - self.from;
        match self.course {
            Course::Round { pivot, .. } => {
                let tangent = (self.to - pivot).perp().normalize_or_zero();
                tangent * tangent.dot(chord).signum()
            }
            Course::Free | Course::Along { .. } => chord.normalize_or_zero(),
        }
    }

    #[inline(always)]
    fn map_id<New>(&self, rename: impl Fn(Id) -> New) -> Leg<New> {
        let course = match self.course {
            Course::Free => Course::Free,
            Course::Along { wall } => Course::Along { wall: rename(wall) },
            Course::Round { wall, pivot } => Course::Round { wall: rename(wall), pivot },
        };
        Leg { from: self.from, to: self.to, spent: self.spent, course }
    }

    /// Whether the two are one straight line.
    fn is_continued_by(&self, next: &Self) -> bool {
        let this = self.to - self.from;
        let that = next.to - next.from;
        let is_in_line = this.perp_dot(that).abs() < 1e-9 * this.dot(that);
        self.course == next.course && !matches!(self.course, Course::Round { .. }) && is_in_line
    }

    /// A point of the leg, for `share` from 0 to 1. Along an arc the spacing is not quite even.
    pub fn point_at(&self, share: f64) -> DVec2 {
        let on_chord = self.from.lerp(self.to, share);
        match self.course {
            Course::Round { pivot, .. } => {
                pivot + (on_chord - pivot).normalize_or_zero() * self.from.distance(pivot)
            }
            Course::Free | Course::Along { .. } => on_chord,
        }
    }
}

impl<Id: Copy + PartialEq> Slide<Id> {
    /// The centre's path, as lines and arcs, from `start + pushed_out` to `position`.
    pub fn path(&self) -> &[Leg<Id>] {
        &self.legs
    }

    /// Each wall that was pressed on, in the order met, as it was when first touched. A wall is
    /// listed again when the body passes between its face and an end.
    pub fn contacts(&self) -> &[Contact<Id>] {
        &self.contacts
    }

    /// The contacts that steer or stop the body at the end of the move, as they are there: none if
    /// it is free, one if it is sliding or held head-on, two if it is held between walls.
    pub fn holding(&self) -> &[Contact<Id>] {
        &self.holding
    }

    /// The length of the path as a share of the wanted distance: 1 when free, 0 when held.
    pub fn speed_kept(&self) -> f64 {
        let travelled: f64 = self.legs.iter().map(Leg::length).sum();
        let wanted = self.wanted.length();
        if wanted > 0.0 && self.outcome != Outcome::Free {
            // An empty sum is -0, and adding zero makes it 0.
            (travelled / wanted).min(1.0) + 0.0
        } else {
            1.0
        }
    }

    /// What is left of `velocity` once the walls [`holding`](Self::holding) the body have taken
    /// their part. Carry it into the next tick, so that speed does not build up against a wall.
    pub fn velocity_left(&self, velocity: DVec2) -> DVec2 {
        let speed = velocity.length();
        let opposes = |contact: &Contact<Id>, v: DVec2| v.dot(contact.normal) < -SQUARE * speed;
        let allowed = |v: &DVec2| !self.holding.iter().any(|contact| opposes(contact, *v));
        if allowed(&velocity) {
            return velocity;
        }
        let opposing = self.holding.iter().filter(|contact| opposes(contact, velocity));
        match opposing.map(|contact| project_along(velocity, contact.normal)).find(allowed) {
            Some(left) if self.keeps_speed => left.normalize_or_zero() * speed,
            Some(left) => left,
            None => DVec2::ZERO,
        }
    }

    /// The same report, with each wall named by another id.
    pub fn map_ids<New: Copy>(&self, rename: impl Fn(Id) -> New) -> Slide<New> {
        let contact = |contact: &Contact<Id>| contact.map_id(&rename);
        let leg = |leg: &Leg<Id>| leg.map_id(&rename);
        Slide {
            position: self.position,
            start: self.start,
            wanted: self.wanted,
            pushed_out: self.pushed_out,
            outcome: self.outcome,
            keeps_speed: self.keeps_speed,
            legs: self.legs.iter().map(leg).collect(),
            contacts: self.contacts.iter().map(contact).collect(),
            holding: self.holding.iter().map(contact).collect(),
        }
    }

    /// Starts fetching the parts of the report that a usual move writes.
    #[inline]
    pub(crate) fn prefetch(&self) {
        self.legs.prefetch();
        self.contacts.prefetch();
        prefetch(&self.position);
        prefetch(&self.holding);
        prefetch(&self.outcome);
    }

    /// Resets the report for a new move, keeping the room that its lists have.
    #[inline]
    pub(crate) fn begin(&mut self, from: DVec2, by: DVec2) {
        self.position = from;
        self.start = from;
        self.wanted = by;
        self.pushed_out = DVec2::ZERO;
        self.outcome = Outcome::Free;
        self.keeps_speed = false;
        self.legs.clear();
        self.contacts.clear();
        self.holding = ArrayVec::new();
    }

    /// Adds a move that began where this one has got to.
    pub(crate) fn append(&mut self, next: &Self) {
        for &leg in next.path() {
            match self.legs.last_mut() {
                Some(last) if last.is_continued_by(&leg) => {
                    last.to = leg.to;
                    last.spent += leg.spent;
                }
                _ => self.legs.push(leg),
            }
        }
        for &contact in next.contacts() {
            let is_same = |known: &Contact<Id>| {
                (known.wall, known.feature) == (contact.wall, contact.feature)
            };
            if !self.holding.iter().any(is_same) {
                self.contacts.push(contact);
            }
        }
        self.outcome = match (self.outcome, next.outcome) {
            (Outcome::Wedged, _) => Outcome::Wedged,
            (Outcome::Slid | Outcome::Held, Outcome::Free) => Outcome::Slid,
            (_, latest) => latest,
        };
        self.position = next.position;
        self.pushed_out += next.pushed_out;
        self.keeps_speed = next.keeps_speed;
        self.holding.clone_from(&next.holding);
    }

    /// Adds a move that began where this one has got to, and names walls in another way. Several of its walls
    /// may be one of these.
    #[inline(always)]
    pub(crate) fn continue_with<Other: Copy + PartialEq>(
        &mut self,
        next: &Slide<Other>,
        rename: impl Fn(Other) -> Id,
        convert: impl Fn(&Contact<Other>) -> Contact<Id>,
    ) {
        for leg in next.path() {
            self.legs.push(leg.map_id(&rename));
        }
        for contact in next.contacts().iter().map(&convert) {
            let is_same =
                |last: &Contact<Id>| (last.wall, last.feature) == (contact.wall, contact.feature);
            if !self.contacts.last().is_some_and(is_same) {
                self.contacts.push(contact);
            }
        }
        self.holding.clear();
        for contact in &next.holding {
            self.holding.push(convert(contact));
        }
        self.position = next.position;
        self.pushed_out += next.pushed_out;
        self.keeps_speed = next.keeps_speed;
        if next.outcome != Outcome::Free {
            self.outcome = next.outcome;
        }
    }

    pub(super) fn push_to(&mut self, clear: DVec2) {
        self.pushed_out = clear - self.start;
        self.position = clear;
    }

    #[inline]
    pub(crate) fn advance(&mut self, to: DVec2, spent: f64, course: Course<Id>) {
        self.legs.push(Leg { from: self.position, to, spent, course });
        self.position = to;
    }
}
