//! Moves among one-way walls.
//!
//! Whether such a wall blocks depends on the side that the centre is on, and on nothing else. So the
//! move is made among the walls that block where it starts, and is cut short to decide again wherever
//! the centre changes sides.

use glam::DVec2;

use super::Mover;
use super::arc::Arc;
use super::report::{Course, Leg, Outcome, Slide};
use super::speed::SpeedRule;
use crate::obstacle::{Body, GrownWall};
use crate::tolerance::{ON_LINE, ONE_WAY_MARGIN};
use crate::walls::direction_and_length;
use crate::{Bounds, Feature, OutOfRange, Segment, Shape, Sweep, WallKind, Walls};

/// A move that changes sides more often than this stops there.
const MOST_PIECES: usize = 100_000;

/// After a cut, a move goes on in pieces of this many radii, which double while nothing is crossed.
/// Otherwise a dash through many walls would be solved to its end for each.
const RADII_AFTER_A_CUT: f64 = 4.0;

/// An arc is searched for a change of sides at this many points.
const POINTS_PER_ARC: u32 = 32;

/// How a one-way wall meets a body at `centre`. `None` if it lets the body through. Otherwise the
/// shift that puts it just touching a body which is part of the way out, so that the body neither
/// sinks back nor is popped out.
pub fn set_back(wall: Segment, centre: DVec2, body: Body) -> Option<DVec2> {
    if !is_in_front(wall, centre, body) {
        return None;
    }
    if !GrownWall::new((), wall, body, centre).is_overlapped() {
        return Some(DVec2::ZERO);
    }
    let shape = body.shape();
    let touch = shape.grow_to(centre, wall);
    // Over the face, the centre may be too near for the measured side to be trusted.
    let to_outline = match touch.feature {
        Feature::Face => -shape.outline_point((wall.b - wall.a).perp().normalize_or_zero()),
        Feature::End => (touch.point - centre) / touch.scale,
    };
    Some(to_outline * (1.0 - touch.scale))
}

fn is_in_front(wall: Segment, centre: DVec2, body: Body) -> bool {
    let along = wall.b - wall.a;
    wall.has_on_left(centre)
        && along.perp_dot(centre - wall.a) > ON_LINE * body.slop * along.length()
}

/// Whether two walls run the same way along one line.
fn are_in_line(one: Segment, other: Segment, body: Body) -> bool {
    let along = (one.b - one.a).normalize_or_zero();
    let is_on_line = |end: DVec2| along.perp_dot(end - one.a).abs() <= body.slop;
    along.dot(other.b - other.a) > 0.0 && is_on_line(other.a) && is_on_line(other.b)
}

/// The walls as two-sided ones, for a body at one place.
struct Facing<'a, W: ?Sized> {
    walls: &'a W,
    centre: DVec2,
    body: Body,
    /// The one-way walls that it is part of the way out of, other than at an end, with their shifts.
    crossed: Vec<(Segment, DVec2)>,
}

impl<'a, W: Walls + ?Sized> Facing<'a, W> {
    fn new(walls: &'a W, centre: DVec2, body: Body) -> Self {
        let mut crossed = Vec::new();
        walls.near(body.bounds(centre, 0.0), |id, wall| {
            let is_on_face = |shift: &DVec2| {
                *shift != DVec2::ZERO && body.shape().grow_to(centre, wall).feature == Feature::Face
            };
            if walls.wall_kind(id).is_one_way && wall.checked().is_ok() {
                crossed.extend(
                    set_back(wall, centre, body).filter(is_on_face).map(|shift| (wall, shift)),
                );
            }
        });
        Self { walls, centre, body, crossed }
    }

    fn as_met(&self, id: W::Id, wall: Segment) -> Option<Segment> {
        // One past the limits is passed on, to be an error.
        if !self.walls.wall_kind(id).is_one_way || wall.checked().is_err() {
            return Some(wall);
        }
        let own = set_back(wall, self.centre, self.body)?;
        // A ledge may be drawn in pieces, and must have no seams.
        let in_line = self.crossed.iter().find(|(other, _)| are_in_line(*other, wall, self.body));
        let shift = in_line.map_or(own, |&(_, shift)| shift);
        Some(Segment::new(wall.a + shift, wall.b + shift))
    }
}

/// Searches are a radius wider, since a wall may be set back that far.
impl<W: Walls + ?Sized> Walls for Facing<'_, W> {
    type Id = W::Id;

    fn near(&self, bounds: Bounds, mut visit: impl FnMut(W::Id, Segment)) {
        self.walls.near(bounds.grown(self.body.outer_radius()), |id, wall| {
            if let Some(wall) = self.as_met(id, wall) {
                visit(id, wall);
            }
        });
    }

    fn along(&self, sweep: Sweep, mut visit: impl FnMut(W::Id, Segment) -> f64) {
        self.walls.along(
            Sweep { radius: sweep.radius + self.body.outer_radius(), ..sweep },
            |id, wall| self.as_met(id, wall).map_or(sweep.length, |wall| visit(id, wall)),
        );
    }

    fn solids_at(&self, point: DVec2, visit: impl FnMut(W::Id)) {
        self.walls.solids_at(point, visit);
    }

    fn wall_kind(&self, wall: W::Id) -> WallKind {
        WallKind { is_one_way: false, ..self.walls.wall_kind(wall) }
    }
}

impl Mover {
    #[inline(never)]
    pub(super) fn slide_among_one_way<W: Walls + ?Sized>(
        &self,
        walls: &W,
        from: DVec2,
        by: DVec2,
        report: &mut Slide<W::Id>,
    ) -> Result<(), OutOfRange> {
        let facing = |centre| Facing::new(walls, centre, Body::of(self.shape));
        self.slide_among_two_sided(&facing(from), from, by, report)?;
        let Some((direction, mut remaining)) = direction_and_length(by) else { return Ok(()) };
        let Some(mut length) = self.distance_to_change_of_side(walls, report) else {
            return Ok(());
        };

        report.begin(from, by);
        let mut piece = Slide::default();
        let mut stride = RADII_AFTER_A_CUT * self.radius();
        let mut is_cut = true;
        for _ in 0..MOST_PIECES {
            let centre = report.position;
            self.slide_among_two_sided(&facing(centre), centre, direction * length, &mut piece)?;
            if !is_cut && let Some(shorter) = self.distance_to_change_of_side(walls, &piece) {
                length = shorter;
                stride = RADII_AFTER_A_CUT * self.radius();
                is_cut = true;
                continue;
            }
            report.append(&piece);
            remaining -= length;
            if remaining <= 0.0 || (piece.outcome == Outcome::Held && !is_cut) {
                return Ok(());
            }
            length = remaining.min(stride);
            stride *= 2.0;
            is_cut = false;
        }
        report.outcome = Outcome::OutOfSteps;
        Ok(())
    }

    /// How much of a move's wanted distance takes the centre just past the line of a one-way wall that
    /// its path comes near, or further out of one that it began inside, if any does.
    fn distance_to_change_of_side<W: Walls + ?Sized>(
        &self,
        walls: &W,
        slide: &Slide<W::Id>,
    ) -> Option<f64> {
        let mut lines = Vec::new();
        for leg in slide.path() {
            // A wall may be set back by a radius, and an arc bulges by less than half of one.
            let sweep = Sweep::padded(leg.from, leg.to - leg.from, 2.5 * self.shape.outer_radius());
            walls.along(sweep, |id, wall| {
                if walls.wall_kind(id).is_one_way {
                    lines.push(SideLine::new(wall, slide.start, Body::of(self.shape)));
                }
                sweep.length
            });
        }
        let mut spent = 0.0;
        for leg in slide.path() {
            let shares = lines.iter().filter_map(|line| line.share_to_cross(leg));
            if let Some(share) = shares.reduce(f64::min) {
                return Some(spent + self.spent_on(leg, share, slide.wanted));
            }
            spent += leg.spent;
            let has_more = leg.to != slide.position;
            if has_more && lines.iter().any(|line| line.is_further_out(leg.to)) {
                return Some(spent);
            }
        }
        None
    }

    /// The wanted distance that takes a body to [`Leg::point_at`] this `share`.
    fn spent_on(&self, leg: &Leg<impl Copy + PartialEq>, share: f64, wanted: DVec2) -> f64 {
        let Course::Round { pivot, .. } = leg.course else { return share * leg.spent };
        let direction = wanted.normalize_or_zero();
        let arc = Arc::new(leg.from, pivot, direction);
        let reached = Arc::new(leg.point_at(share), pivot, direction).start.max(arc.start);
        let radii = SpeedRule::new(self.keep_speed_beyond).cost(arc.start, reached);
        (radii * arc.radius).min(leg.spent)
    }
}

/// A one-way wall's line, as a body on one side sees it.
struct SideLine {
    /// The unit vector towards the other side.
    across: DVec2,
    margin: f64,
    wall: Segment,
    shape: Shape,
    /// How much of the body fitted in front of a wall that was set back for it, as a share of its size.
    set_back_at: Option<f64>,
}

impl SideLine {
    fn new(wall: Segment, centre: DVec2, body: Body) -> Self {
        let left = (wall.b - wall.a).perp().normalize_or_zero();
        let across = if is_in_front(wall, centre, body) { -left } else { left };
        let margin = ONE_WAY_MARGIN * GrownWall::new((), wall, body, centre).inner.slop;
        let shape = body.shape();
        let is_set_back = set_back(wall, centre, body).is_some_and(|shift| shift != DVec2::ZERO);
        let set_back_at = is_set_back.then(|| shape.grow_to(centre, wall).scale);
        Self { across, margin, wall, shape, set_back_at }
    }

    /// Whether the wall must now be set back by less, so that the body keeps what it has gained.
    fn is_further_out(&self, centre: DVec2) -> bool {
        let gain = |before| self.shape.grow_to(centre, self.wall).scale - before;
        self.set_back_at
            .is_some_and(|before| gain(before) * self.shape.inner_radius() > self.margin)
    }

    /// The share of a leg at which it is first clearly on the other side.
    fn share_to_cross(&self, leg: &Leg<impl Copy + PartialEq>) -> Option<f64> {
        let is_across = |share| (leg.point_at(share) - self.wall.a).dot(self.across) > self.margin;
        let points = if matches!(leg.course, Course::Round { .. }) { POINTS_PER_ARC } else { 1 };
        let mut shares = (0..=points).map(|point| f64::from(point) / f64::from(points));
        let mut after = shares.find(|&share| is_across(share))?;
        let mut before = (after - 1.0 / f64::from(points)).max(0.0);
        for _ in 0..f64::MANTISSA_DIGITS {
            let middle = before.midpoint(after);
            if is_across(middle) {
                after = middle;
            } else {
                before = middle;
            }
        }
        Some(after)
    }
}
