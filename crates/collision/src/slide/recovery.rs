//! Moves for a body that starts inside a wall: pushed clear if there is room, and otherwise wedged.

use glam::DVec2;

use super::depenetrate::depenetrate;
use super::free_place::nearest_free_place;
use super::nearby::Nearby;
use super::report::{Outcome, Slide};
use super::rounding::undo_rounding;
use super::solver::Solver;
use super::speed::SpeedRule;
use crate::obstacle::{Body, Obstacle};
use crate::tolerance::{WALKING_OUT_COSINE, WEDGED_CORE};
use crate::walls::direction_and_length;
use crate::{OutOfRange, Segment, Shape, Walls, nearest_wall};

/// A wedged move is made in pieces of half a radius, but in no more than this many.
const MOST_PIECES: f64 = 256.0;

/// How a body that started inside a wall stands.
pub enum Recovery {
    /// It was only rounded, and is back on the nearby walls. Its move is still to be made.
    Unrounded,
    /// Its move has been made.
    Moved,
}

/// Moves an overlapping body clear if there is room. `report` has just begun.
#[cold]
pub fn recover<W: Walls + ?Sized>(
    walls: &W,
    nearby: &mut Nearby<W::Id>,
    shape: Shape,
    speed_rule: SpeedRule,
    was_wedged: bool,
    report: &mut Slide<W::Id>,
) -> Result<Recovery, OutOfRange> {
    let from = report.start;
    let by = report.wanted;
    // From the very edge of a solid, the nearest room may be on the inside.
    let is_on =
        |side: &Obstacle<W::Id>| side.is_within(side.slop) && walls.wall_kind(side.id).is_solid;
    if nearby.obstacles.iter().any(is_on) {
        if let Some(free) = nearest_free_place(walls, from, shape)? {
            report.push_to(free);
            Solver::new(walls, Body::of(shape), speed_rule, by).gather_and_run(report)?;
        } else {
            report.outcome = Outcome::Buried;
        }
        return Ok(Recovery::Moved);
    }
    let unrounded = undo_rounding(walls, nearby, from, shape)?;
    let clear = match unrounded {
        Some(clear) => Some(clear),
        None => find_room(walls, from, shape)?,
    };
    let is_walking_to = |clear: DVec2| {
        let way_out = || (clear - from).normalize_or_zero();
        was_wedged && way_out().dot(by.normalize_or_zero()) > WALKING_OUT_COSINE
    };
    let Some(clear) = clear.filter(|&clear| !is_walking_to(clear)) else {
        slide_wedged(walls, shape, speed_rule, report)?;
        report.outcome = Outcome::Wedged;
        return Ok(Recovery::Moved);
    };
    report.push_to(clear);
    if unrounded.is_some() {
        nearby.measure_from(clear);
        return Ok(Recovery::Unrounded);
    }
    Solver::new(walls, Body::of(shape), speed_rule, by).gather_and_run(report)?;
    Ok(Recovery::Moved)
}

/// The nearest place where the body fits, if there is one within reach.
fn find_room<W: Walls + ?Sized>(
    walls: &W,
    from: DVec2,
    shape: Shape,
) -> Result<Option<DVec2>, OutOfRange> {
    if let Some(clear) = depenetrate(walls, from, shape)? {
        return Ok(Some(clear));
    }
    // A wedged centre is moved off any wall that it is on, and may find room from there.
    let core = WEDGED_CORE * shape.inner_radius();
    if nearest_wall(walls, from, 0.5 * core)?.is_some()
        && let Some(aside) = depenetrate(walls, from, core.into())?
    {
        return depenetrate(walls, aside, shape);
    }
    Ok(None)
}

/// Slides a wedged body as the largest copy of its shape that fits where it is. The move is made in
/// pieces, so that the copy grows back as room opens.
fn slide_wedged<W: Walls + ?Sized>(
    walls: &W,
    shape: Shape,
    speed_rule: SpeedRule,
    report: &mut Slide<W::Id>,
) -> Result<(), OutOfRange> {
    let radius = shape.inner_radius();
    let core = WEDGED_CORE * radius;
    if nearest_wall(walls, report.position, radius)?.is_some_and(|hit| hit.distance < 0.5 * core) {
        let Some(aside) = depenetrate(walls, report.position, core.into())? else {
            return Ok(());
        };
        report.push_to(aside);
    }
    let length = direction_and_length(report.wanted).map_or(0.0, |(_, length)| length);
    let pieces = (2.0 * length / radius).ceil().min(MOST_PIECES);
    for _ in 0..pieces as usize {
        let body = Body::of(largest_that_fits(walls, report.position, shape)).without_slop();
        Solver::new(walls, body, speed_rule, report.wanted / pieces).gather_and_run(report)?;
        if report.outcome == Outcome::Held {
            break;
        }
    }
    Ok(())
}

/// No larger than `shape`. Past the limits there is nothing to be wedged by.
fn largest_that_fits<W: Walls + ?Sized>(walls: &W, centre: DVec2, shape: Shape) -> Shape {
    if shape.is_circle() {
        let nearest = nearest_wall(walls, centre, shape.inner_radius()).ok().flatten();
        return nearest.map_or(shape, |hit| Shape::circle(hit.distance));
    }
    let mut near = Vec::new();
    walls.near(shape.bounds(centre), |_, wall| near.push(wall));
    let (mut fitting, mut too_large) = (0.0, 1.0);
    let mut tried = 1.0;
    for _ in 0..f64::MANTISSA_DIGITS {
        let overlaps = |wall: &Segment| shape.scaled(tried).distance_to(centre, *wall) < 0.0;
        if near.iter().any(overlaps) {
            // Only these can overlap a smaller copy.
            near.retain(overlaps);
            too_large = tried;
        } else {
            fitting = tried;
        }
        tried = 0.5 * (fitting + too_large);
    }
    shape.scaled(fitting)
}
