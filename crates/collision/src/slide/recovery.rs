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
use crate::{OutOfRange, Walls, nearest_wall};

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
    radius: f64,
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
        if let Some(free) = nearest_free_place(walls, from, radius)? {
            report.push_to(free);
            Solver::new(walls, Body::new(radius), speed_rule, by).gather_and_run(report)?;
        } else {
            report.outcome = Outcome::Buried;
        }
        return Ok(Recovery::Moved);
    }
    let unrounded = undo_rounding(walls, nearby, from, radius)?;
    let clear = match unrounded {
        Some(clear) => Some(clear),
        None => find_room(walls, from, radius)?,
    };
    let is_walking_to = |clear: DVec2| {
        let way_out = || (clear - from).normalize_or_zero();
        was_wedged && way_out().dot(by.normalize_or_zero()) > WALKING_OUT_COSINE
    };
    let Some(clear) = clear.filter(|&clear| !is_walking_to(clear)) else {
        slide_wedged(walls, radius, speed_rule, report)?;
        report.outcome = Outcome::Wedged;
        return Ok(Recovery::Moved);
    };
    report.push_to(clear);
    if unrounded.is_some() {
        nearby.measure_from(clear);
        return Ok(Recovery::Unrounded);
    }
    Solver::new(walls, Body::new(radius), speed_rule, by).gather_and_run(report)?;
    Ok(Recovery::Moved)
}

/// The nearest place where the body fits, if there is one within reach.
fn find_room<W: Walls + ?Sized>(
    walls: &W,
    from: DVec2,
    radius: f64,
) -> Result<Option<DVec2>, OutOfRange> {
    if let Some(clear) = depenetrate(walls, from, radius)? {
        return Ok(Some(clear));
    }
    // A wedged centre is moved off any wall that it is on, and may find room from there.
    let core = WEDGED_CORE * radius;
    if nearest_wall(walls, from, 0.5 * core)?.is_some()
        && let Some(aside) = depenetrate(walls, from, core)?
    {
        return depenetrate(walls, aside, radius);
    }
    Ok(None)
}

/// Slides a wedged body as the largest circle that fits where it is. The move is made in pieces, so
/// that the circle grows back as room opens.
fn slide_wedged<W: Walls + ?Sized>(
    walls: &W,
    radius: f64,
    speed_rule: SpeedRule,
    report: &mut Slide<W::Id>,
) -> Result<(), OutOfRange> {
    let clearance = |centre| -> Result<f64, OutOfRange> {
        let nearest = nearest_wall(walls, centre, radius)?;
        Ok(nearest.map_or(radius, |hit| hit.distance))
    };
    let core = WEDGED_CORE * radius;
    if clearance(report.position)? < 0.5 * core {
        let Some(aside) = depenetrate(walls, report.position, core)? else {
            return Ok(());
        };
        report.push_to(aside);
    }
    let length = direction_and_length(report.wanted).map_or(0.0, |(_, length)| length);
    let pieces = (2.0 * length / radius).ceil().min(MOST_PIECES);
    for _ in 0..pieces as usize {
        // Past the limits there is nothing to be wedged by.
        let body = Body::without_slop(clearance(report.position).unwrap_or(radius));
        Solver::new(walls, body, speed_rule, report.wanted / pieces).gather_and_run(report)?;
        if report.outcome == Outcome::Held {
            break;
        }
    }
    Ok(())
}
