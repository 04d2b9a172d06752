//! Moves for a body that starts inside a wall: pushed clear if there is room, and otherwise wedged.

use glam::DVec2;

use super::depenetrate::{depenetrate, undo_rounding};
use super::report::{Outcome, Slide};
use super::solver::Solver;
use super::speed::SpeedRule;
use crate::obstacle::Body;
use crate::tolerance::{WALKING_OUT_COSINE, WEDGED_CORE};
use crate::walls::direction_and_length;
use crate::{OutOfRange, Walls, nearest_wall};

/// A wedged move is made in pieces of half a radius, but in no more than this many.
const MOST_PIECES: f64 = 256.0;

/// Moves an overlapping body clear if there is room, and then makes the move that `report` began.
#[cold]
pub fn recover_and_slide<W: Walls + ?Sized>(
    walls: &W,
    radius: f64,
    speed_rule: SpeedRule,
    was_wedged: bool,
    report: &mut Slide,
) -> Result<(), OutOfRange> {
    let from = report.start;
    let by = report.wanted;
    let clear = match undo_rounding(walls, from, radius)? {
        Some(clear) => Some(clear),
        None => depenetrate(walls, from, radius)?,
    };
    let is_walking_to = |clear: DVec2| {
        let way_out = (clear - from).normalize_or_zero();
        was_wedged && way_out.dot(by.normalize_or_zero()) > WALKING_OUT_COSINE
    };
    if let Some(clear) = clear
        && !is_walking_to(clear)
    {
        report.push_to(clear);
        return Solver::new(walls, Body::new(radius), speed_rule, by).gather_and_run(report);
    }
    slide_wedged(walls, radius, speed_rule, report)?;
    report.outcome = Outcome::Wedged;
    Ok(())
}

/// Slides a wedged body as the largest circle that fits where it is. The move is made in pieces, so
/// that the circle grows back as room opens.
fn slide_wedged<W: Walls + ?Sized>(
    walls: &W,
    radius: f64,
    speed_rule: SpeedRule,
    report: &mut Slide,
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
