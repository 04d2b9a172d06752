//! Whether a body that is put down among walls finds room nearby.

use collision::{DVec2, OutOfRange, Outcome, Segment, cast_ray, slide};

use super::tree::WallTree;

/// The search starts with this many of the nearest walls.
const FIRST_WALLS: usize = 10;
/// With more than this, starting afresh for each costs more than one slide among them all.
const MOST_WALLS: usize = 16;
/// The share of its radius that the body must have clear. Each further digit would cost a curve more walls.
const ENOUGH: f64 = 0.99;

/// What to do where a few walls do not settle it.
#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    /// Say that there is no room, as there is none deep in a finely drawn corridor.
    Quick,
    /// Slide among all the walls.
    Thorough,
}

pub fn has_room(
    tree: &WallTree,
    point: DVec2,
    radius: f64,
    effort: Effort,
) -> Result<bool, OutOfRange> {
    match quick_answer(tree, point, radius)? {
        Some(answer) => Ok(answer),
        None if effort == Effort::Quick => Ok(false),
        None => Ok(slide(tree, point, radius, DVec2::ZERO)?.outcome != Outcome::Wedged),
    }
}

/// A slide looks at every wall in reach, and a fine curve has thousands. So it is given a few, and then
/// each that spoils its answer. `None` if that takes too many.
fn quick_answer(tree: &WallTree, point: DVec2, radius: f64) -> Result<Option<bool>, OutOfRange> {
    let nearest = tree.outward_from(point, 3.0 * radius).take(FIRST_WALLS);
    let mut walls: Vec<Segment> = nearest.map(|(_, wall)| wall).collect();
    while walls.len() <= MOST_WALLS {
        let moved = slide(&walls, point, radius, DVec2::ZERO)?;
        if moved.outcome == Outcome::Wedged {
            return Ok(Some(false));
        }
        let place = moved.position;
        let in_the_way = cast_ray(tree, point, place - point)?.map(|hit| hit.segment);
        let overlapped = tree.outward_from(place, ENOUGH * radius).next().map(|(_, wall)| wall);
        match [in_the_way, overlapped].into_iter().flatten().find(|wall| !walls.contains(wall)) {
            Some(wall) => walls.push(wall),
            None => return Ok(Some(true)),
        }
    }
    Ok(None)
}
