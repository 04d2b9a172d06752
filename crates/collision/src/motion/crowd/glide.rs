//! The slide for a body with only dividers in reach, as most of a crowd are.
//!
//! Dividers have no ends to go round, so the path is a few straight legs inside a convex polygon.

use glam::DVec2;

use super::Pace;
use super::divider::Divider;
use crate::motion::ColliderId;
use crate::motion::body::vector_order;
use crate::obstacle::Body;
use crate::tolerance::SQUARE;
use crate::{Contact, Course, Feature, Outcome, Slide};

/// Makes a body's step by the projection rule, overwriting `report`.
#[inline]
pub fn glide(own: &Pace, dividers: &[Divider], report: &mut Slide<ColliderId>) {
    report.begin(own.position, own.step);
    let least = SQUARE * own.step_length;
    let mut made = DVec2::ZERO;
    let mut share_left = 1.0;
    let mut followed: Option<&Divider> = None;
    // Each divider is flatter than the one before, so none is followed twice.
    for _ in 0..=dividers.len() {
        let way = followed.map_or(own.step, |followed| followed.along(own.step));
        let (share, met) = first_met(dividers, made, way, share_left, least);
        if share > 0.0 {
            made += way * share;
            share_left -= share;
            let course =
                followed.map_or(Course::Free, |followed| Course::Along { wall: followed.id() });
            report.advance(own.position + made, share * own.step_length, course);
        }
        let contact = |divider: &Divider| divider.contact(own.position + made, own.body);
        let Some(met) = met else {
            report.holding.extend(followed.map(contact));
            return;
        };
        report.contacts.push(contact(met));
        report.outcome = Outcome::Slid;

        let next_way = met.along(own.step);
        let is_head_on = next_way.length_squared() <= least * least;
        let is_overhang = own.step.dot(met.towards) <= 0.0;
        let is_corner = followed.is_some_and(|followed| next_way.dot(followed.towards) > 0.0);
        if is_head_on || is_overhang || is_corner {
            report.holding.extend(followed.into_iter().chain([met]).map(contact));
            break;
        }
        followed = Some(met);
    }
    report.outcome = Outcome::Held;
}

/// How much of `way`, up to `limit`, a body that has gone as far as `made` can go, and what stops it.
#[inline]
fn first_met(
    dividers: &[Divider],
    made: DVec2,
    way: DVec2,
    limit: f64,
    least: f64,
) -> (f64, Option<&Divider>) {
    let mut first = (limit, None::<&Divider>);
    for divider in dividers {
        let closing = way.dot(divider.towards);
        let room = (divider.room - made.dot(divider.towards)).max(0.0);
        if closing <= least || room >= closing * limit {
            continue;
        }
        let share = room / closing;
        // Ties are broken by geometry, so that the order of the dividers does not matter.
        let wins_tie =
            || first.1.is_some_and(|other| vector_order(divider.towards, other.towards).is_lt());
        if share < first.0 || (share == first.0 && wins_tie()) {
            first = (share, Some(divider));
        }
    }
    first
}

impl Divider {
    #[inline]
    fn along(&self, step: DVec2) -> DVec2 {
        step - self.towards * step.dot(self.towards)
    }

    #[inline]
    fn id(&self) -> ColliderId {
        ColliderId::body(self.other)
    }

    #[inline]
    fn contact(&self, centre: DVec2, body: Body) -> Contact<ColliderId> {
        let point = centre + body.outline_point(self.towards);
        Contact { wall: self.id(), point, normal: -self.towards, feature: Feature::Face }
    }
}
