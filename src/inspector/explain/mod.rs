//! Why a body's last move went as it did.

mod gap;
mod names;
mod slide;
mod tick;

use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use collision::{Bounds, Course, DVec2, Layers, Outcome, Segment, Shape, Walls};

use self::gap::Gap;
pub use self::names::LayerNames;
pub(super) use self::names::Names;
use self::slide::Reason;
pub use self::slide::Remedy;
use self::tick::Tick;
use crate::sim::{
    Body, ChangeCursor, CollisionFilter, Crushed, HazardHit, Position, SlideReport, TickLength,
    WallBlocked, WallQuery, WallRef,
};

/// How far round the body the walls are kept for drawing, in radii.
const SURROUNDINGS: f64 = 6.0;
const MOST_WALLS: usize = 500;
/// The seconds of moving on for which the news of a crush or a hit stays up.
const SECONDS_TO_READ: f64 = 2.5;
/// Two keys that are let go together come up within this many seconds of each other.
const SECONDS_TO_LET_GO: f64 = 0.1;

/// A body's last move, in words and with what is needed to draw it. [`explain_moves`] keeps it up to date. Once the body is let
/// go, it stays on the last move that something hindered.
#[derive(Component, Clone)]
#[require(SlideReport)]
pub struct Explanation {
    /// One or two sentences, which name entities by their `Name`.
    pub sentence: String,
    /// What would let the body go on, if a change of its shape would.
    pub remedy: Option<Remedy>,
    /// Whether the move was made before the last tick.
    pub is_past: bool,
    /// The move.
    pub report: SlideReport,
    /// The walls that it met, each with its name.
    pub walls: Vec<(String, Segment)>,
    pub(super) shape: Shape,
    /// The bodies that it met.
    pub(super) bodies: Vec<(DVec2, Shape)>,
    pub(super) surroundings: Vec<Segment>,
    names: HashMap<WallRef, String>,
    cursor: ChangeCursor,
    seconds_to_read: f64,
    /// Where the body was last seen. It may have gone a little way since the move.
    position: DVec2,
    /// The diagonal move before this one, and the seconds since, while its second key may be about to come up.
    diagonal: Option<(Box<Self>, f64)>,
}

impl Default for Explanation {
    fn default() -> Self {
        let (remedy, is_past, report, walls, bodies, surroundings, names, cursor, seconds_to_read) =
            default();
        let (sentence, shape) = ("Standing still.".to_owned(), Body::default().shape);
        Self {
            sentence,
            remedy,
            is_past,
            report,
            walls,
            shape,
            bodies,
            surroundings,
            names,
            cursor,
            seconds_to_read,
            position: DVec2::ZERO,
            diagonal: None,
        }
    }
}

impl Explanation {
    /// Says that the way is cut off by the gap with this line across it, until the body has moved on.
    pub fn tell_of_gap(&mut self, across: Segment) {
        self.tell(slide::too_narrow(
            "Cut off: a gap on the way",
            Gap::across(across, self.shape),
            self.shape,
        ));
    }

    /// Shows this sentence until the body has moved on.
    pub fn tell_of(&mut self, sentence: impl Into<String>) {
        self.tell(sentence.into().into());
    }

    fn tell(&mut self, reason: Reason) {
        (self.sentence, self.remedy) = (reason.sentence, reason.remedy);
        self.seconds_to_read = SECONDS_TO_READ;
        self.diagonal = None;
    }

    pub(super) fn name(&self, met: WallRef) -> &str {
        self.names.get(&met).map_or(names::PLAIN_WALL, String::as_str)
    }

    /// Whether it is still more worth reading than what this tick has to say.
    fn outlasts(&self, tick: &Tick) -> bool {
        let report = tick.report;
        let is_at_rest = report.wanted == DVec2::ZERO && report.position == self.position;
        let is_unread = self.seconds_to_read > 0.0 && report.outcome != Outcome::Held;
        tick.shape == self.shape
            && tick.blocked.is_none()
            && (is_unread || (is_at_rest && self.was_hindered()))
    }

    fn was_hindered(&self) -> bool {
        self.report.wanted != DVec2::ZERO && self.report.outcome != Outcome::Free
    }

    /// What the next explanation should remember. The two keys of a diagonal seldom come up on the same tick, so letting go
    /// makes a short move along one axis. If `wanted` may be that move, this returns the diagonal and the seconds since.
    fn into_diagonal(mut self, wanted: DVec2, seconds: f64) -> Option<(Box<Self>, f64)> {
        let (diagonal, since) = self.diagonal.take().unwrap_or_else(|| (Box::new(self), 0.0));
        let both = diagonal.report.wanted;
        let is_one_of_two = both.element_product() != 0.0
            && wanted.element_product() == 0.0
            && wanted.dot(both) > 0.0;
        let is_kept = is_one_of_two && diagonal.was_hindered() && since < SECONDS_TO_LET_GO;
        is_kept.then_some((diagonal, since + seconds))
    }

    /// Goes back to the diagonal move, if what followed it was only its keys coming up in turn.
    fn let_go(&mut self) {
        if let Some((diagonal, _)) = self.diagonal.take() {
            *self = Self { position: self.position, cursor: self.cursor, ..*diagonal };
        }
    }

    fn of(tick: &Tick, bodies: &Query<(&Position, &Body)>, cursor: ChangeCursor) -> Self {
        let Tick { report, shape, walls, .. } = *tick;
        let Reason { sentence, remedy } = tick.reason();
        let mut new = Self { sentence, remedy, report: report.clone(), shape, cursor, ..default() };
        new.position = report.position;
        let contacts = report.holding().iter().chain(report.contacts()).chain(&report.pushes);
        for contact in contacts.take(MOST_WALLS) {
            let name = tick.name(contact.wall);
            if new.names.insert(contact.wall, name.clone()).is_none() {
                new.walls.extend(gap::segment_of(walls, contact, shape).map(|wall| (name, wall)));
                new.bodies.extend(
                    bodies.get(contact.wall.entity).map(|(place, body)| (place.0, body.shape)),
                );
            }
        }
        for leg in report.path().iter().take(MOST_WALLS) {
            if let Course::Along { wall } | Course::Round { wall, .. } = leg.course {
                new.names.entry(wall).or_insert_with(|| tick.name(wall));
            }
        }
        walls.near(
            Bounds::around(report.position, SURROUNDINGS * shape.outer_radius()),
            |_, wall| {
                new.surroundings.extend((new.surroundings.len() < MOST_WALLS).then_some(wall));
            },
        );
        new
    }
}

/// What moving walls and hazards have done to bodies.
#[derive(SystemParam)]
pub struct Mishaps<'w, 's> {
    blocked: MessageReader<'w, 's, WallBlocked>,
    crushed: MessageReader<'w, 's, Crushed>,
    hazards: MessageReader<'w, 's, HazardHit>,
}

/// Writes each [`Explanation`]. Run it after [`Slide`](crate::WallslideSystems::Slide), as the inspector does.
pub fn explain_moves(
    mut explained: Query<(Entity, &Body, CollisionFilter, &SlideReport, &mut Explanation)>,
    bodies: Query<(&Position, &Body)>,
    walls: WallQuery,
    names: Names,
    length: TickLength,
    mut mishaps: Mishaps,
) {
    let blocked: Vec<_> = mishaps.blocked.read().collect();
    let crushes = mishaps.crushed.read().map(|crush| (crush.body, "Crushed", crush.wall));
    let harms: Vec<_> =
        crushes.chain(mishaps.hazards.read().map(|hit| (hit.body, "Hit", hit.hazard))).collect();
    for (entity, body, filter, report, mut explanation) in &mut explained {
        let blocked = blocked.iter().copied().find(|blocked| blocked.body == entity);
        let tick = Tick {
            report,
            shape: body.shape,
            ignores: filter.ignored_layers(),
            blocked,
            walls: &walls,
            names: &names,
        };
        let harm = harms.iter().find(|&&(harmed, ..)| harmed == entity);
        let have_walls_changed = walls.has_changed(&mut explanation.cursor, Layers::NONE);
        if report.wanted == DVec2::ZERO {
            explanation.let_go();
        }
        if harm.is_none() && !have_walls_changed && explanation.outlasts(&tick) {
            explanation.is_past = true;
            if report.wanted != DVec2::ZERO {
                explanation.seconds_to_read -= length.seconds();
            }
            continue;
        }
        let new = Explanation::of(&tick, &bodies, explanation.cursor);
        let old = std::mem::replace(&mut *explanation, new);
        if !have_walls_changed {
            explanation.diagonal = old.into_diagonal(report.wanted, length.seconds());
        }
        if let Some(&(_, harmed, cause)) = harm {
            explanation.tell_of(format!("{harmed} by {}.", names.of(cause)));
        }
    }
}
