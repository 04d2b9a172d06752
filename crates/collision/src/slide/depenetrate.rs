//! Leaving an overlap by the shortest way.
//!
//! The nearest clear place is straight out from one grown wall, where two grown walls meet, or
//! where a way that just passes one wall's end leaves a grown wall. Trying every pair would be slow
//! among many walls, so start with none: take the nearest place that the walls so far allow, find
//! the wall that most objects to it, add that wall, and repeat. A place that no wall objects to is
//! the nearest for all of them.

use glam::DVec2;

use crate::inline_vec::InlineVec;
use crate::intersect::intersect_walls;
use crate::obstacle::{Body, Obstacle};
use crate::query::is_clear;
use crate::tolerance::{
    RECOVERY_CLEARANCE, RECOVERY_REACH, ROUNDING_REACH, SEARCH_MARGIN, WEDGE_OPENING,
};
use crate::walls::direction_and_length;
use crate::{Bounds, Intersection, OutOfRange, Segment, Sweep, Walls, cast_ray, limits};

/// A thicket in which this many walls each rule out a place counts as no room.
const MOST_WALLS: usize = 96;

/// The nearest place that a body at `from` fits and can get to, if there is one within reach.
pub fn depenetrate<W: Walls + ?Sized>(
    walls: &W,
    from: DVec2,
    radius: f64,
) -> Result<Option<DVec2>, OutOfRange> {
    if is_clear(walls, from, radius)? {
        return Ok(Some(from));
    }
    let (body, reach) = (Body::new(radius), RECOVERY_REACH * radius);
    match search(walls, from, body, reach)? {
        // A wedge has set how far the body goes; anything nearer is then better still.
        Some(far) if far.distance(from) > reach => {
            Ok(search(walls, from, body, far.distance(from))?.or(Some(far)))
        }
        found => Ok(found),
    }
}

/// Puts a position that was rounded to `f32` back on the walls, allowing no graze.
///
/// A body held in a corner then comes back to the same point each tick, and so rounds the same
/// way. Left a graze deep, it would creep down a sharp wedge or flicker between two values.
pub fn undo_rounding<W: Walls + ?Sized>(
    walls: &W,
    from: DVec2,
    radius: f64,
) -> Result<Option<DVec2>, OutOfRange> {
    if from.as_vec2().as_dvec2() != from {
        return Ok(None);
    }
    let reach = ROUNDING_REACH * radius;
    let clear = search(walls, from, Body::rigid(radius), reach)?;
    Ok(clear.filter(|clear| clear.distance(from) <= reach))
}

/// The nearest place within `reach`, or at the mouth of a wedge at any distance.
fn search<W: Walls + ?Sized>(
    walls: &W,
    from: DVec2,
    body: Body,
    reach: f64,
) -> Result<Option<DVec2>, OutOfRange> {
    let radius = body.radius;
    let mut known = InlineVec::<Obstacle, 4>::default();
    let mut places = InlineVec::<DVec2, 16>::default();
    let mut best = from;
    while let Some(added) = worst_violation(walls, from, best, body)? {
        if known.len() == MOST_WALLS {
            return Ok(None);
        }
        places = places
            .iter()
            .copied()
            .filter(|&place| violation(&added, from, place).is_none())
            .collect();
        known.push(added);
        let mut offer = |place: DVec2, opening: DVec2| {
            let way = place - from;
            let in_reach = way.length() <= reach || opening.dot(way) > WEDGE_OPENING * way.length();
            if in_reach
                && place.abs().max_element() <= limits::COORDINATE.max
                && known.iter().rev().all(|obstacle| violation(obstacle, from, place).is_none())
            {
                places.push(place);
            }
        };
        let (point, normal, _) = added.touch(from);
        offer(point + normal * radius, DVec2::ZERO);
        if added.distance() <= added.rounding_error {
            // Too close for the normal's sign to be trusted; the exact crossing test decides.
            offer(point + added.tangent.perp() * radius, DVec2::ZERO);
            offer(point - added.tangent.perp() * radius, DVec2::ZERO);
        }
        for other in &known[..known.len() - 1] {
            let opening = normal + other.touch(from).1;
            corners(&added, other, |corner| offer(corner, opening));
            exits(from, &added, other, |exit| offer(exit, DVec2::ZERO));
            exits(from, other, &added, |exit| offer(exit, DVec2::ZERO));
        }
        exits(from, &added, &added, |exit| offer(exit, DVec2::ZERO));
        let tie = known.iter().map(|obstacle| obstacle.rounding_error).fold(0.0, f64::max);
        match nearest(&places, from, tie) {
            Some(place) => best = place,
            None => return Ok(None),
        }
    }
    Ok(Some(best))
}

/// Of places equally near, the highest and then the rightmost, so that a centre exactly on a wall
/// always leaves by the same side.
fn nearest(places: &[DVec2], from: DVec2, tie: f64) -> Option<DVec2> {
    places.iter().copied().reduce(|best, place| {
        let gains =
            [best.distance(from) - place.distance(from), place.y - best.y, place.x - best.x];
        match gains.into_iter().find(|gain| gain.abs() > tie) {
            Some(gain) if gain > 0.0 => place,
            _ => best,
        }
    })
}

/// How strongly a wall, measured from `from`, objects to the body going to `place`.
fn violation(obstacle: &Obstacle, from: DVec2, place: DVec2) -> Option<f64> {
    let mut there = *obstacle;
    there.measure_from(place);
    let depth = obstacle.radius - there.distance();
    if depth > obstacle.slop {
        return Some(depth);
    }
    let way = Segment::new(from, place);
    let is_blocked = match intersect_walls(way, obstacle.wall) {
        Intersection::Apart => {
            way.bridge_to(obstacle.wall).length()
                < min_clearance(obstacle) - obstacle.rounding_error
        }
        Intersection::Crossing(_) => true,
        Intersection::Touching(point) => point != from,
        Intersection::Overlapping(shared) => shared.a != from && shared.b != from,
    };
    is_blocked.then_some(obstacle.radius)
}

/// How near a way out may come to this wall.
fn min_clearance(obstacle: &Obstacle) -> f64 {
    RECOVERY_CLEARANCE * obstacle.distance().min(obstacle.radius)
}

fn worst_violation<W: Walls + ?Sized>(
    walls: &W,
    from: DVec2,
    place: DVec2,
    body: Body,
) -> Result<Option<Obstacle>, OutOfRange> {
    // The first wall in the way is cheap to find, and rules out the most: for a body far too large
    // for its level, a few such walls settle that there is no room.
    if let Ok(Some(first)) = cast_ray(walls, from, place - from) {
        let obstacle = Obstacle::new(first.wall, first.segment, body, from);
        if place != from && first.distance > 0.0 && violation(&obstacle, from, place).is_some() {
            return Ok(Some(obstacle));
        }
    }
    let mut strongest: Option<(f64, Obstacle)> = None;
    let mut fault = None;
    let mut visit = |id, wall: Segment| {
        if let Err(error) = wall.checked() {
            fault = Some(error);
            return;
        }
        let obstacle = Obstacle::new(id, wall, body, from);
        if let Some(strength) = violation(&obstacle, from, place)
            && strongest.is_none_or(|(most, other)| {
                strength.total_cmp(&most).then(other.wall.order(&obstacle.wall)).is_gt()
            })
        {
            strongest = Some((strength, obstacle));
        }
    };
    let radius = body.radius + SEARCH_MARGIN;
    match direction_and_length(place - from) {
        Some((direction, length)) if length > radius => {
            walls.along(Sweep { from, direction, length, radius }, |id, wall| {
                visit(id, wall);
                length
            });
        }
        _ => walls.near(Bounds::spanning(from, place).grown(radius), visit),
    }
    fault.map_or(Ok(strongest.map(|(_, obstacle)| obstacle)), Err)
}

/// Visits each point where a line or circle of one grown wall meets one of the other. Some are not
/// on the grown walls themselves, which does no harm: each is tested before use.
fn corners(first: &Obstacle, second: &Obstacle, mut visit: impl FnMut(DVec2)) {
    let radius = first.radius;
    let half_chord =
        |off_centre: f64| ((radius - off_centre) * (radius + off_centre)).max(0.0).sqrt();
    let faces = |of: &Obstacle| [radius, -radius].map(|side| of.wall.a + of.tangent.perp() * side);
    let turn = first.tangent.perp_dot(second.tangent);
    if turn != 0.0 {
        for p in faces(first) {
            for q in faces(second) {
                visit(p + first.tangent * ((q - p).perp_dot(second.tangent) / turn));
            }
        }
    }
    for (flat, round) in [(first, second), (second, first)] {
        for on_face in faces(flat) {
            for end in [round.wall.a, round.wall.b] {
                let height = flat.tangent.perp_dot(end - on_face);
                if height.abs() <= radius + flat.slop {
                    let foot = end - flat.tangent.perp() * height;
                    visit(foot + flat.tangent * half_chord(height));
                    visit(foot - flat.tangent * half_chord(height));
                }
            }
        }
    }
    for p in [first.wall.a, first.wall.b] {
        for q in [second.wall.a, second.wall.b] {
            if let Some((towards, apart)) = direction_and_length(q - p)
                && apart <= 2.0 * radius + first.slop
            {
                visit(p.midpoint(q) + towards.perp() * half_chord(0.5 * apart));
                visit(p.midpoint(q) - towards.perp() * half_chord(0.5 * apart));
            }
        }
    }
}

/// Visits the points where the ways from `from` that just pass the ends of `passed` come out of `left`.
fn exits(from: DVec2, passed: &Obstacle, left: &Obstacle, mut visit: impl FnMut(DVec2)) {
    let beyond = left.distance() + left.length + 2.0 * left.radius;
    for end in [passed.wall.a, passed.wall.b] {
        let sine = (min_clearance(passed) + passed.rounding_error) / end.distance(from);
        for sine in [sine, -sine].into_iter().filter(|sine| sine.abs() < 1.0) {
            let way = (end - from).normalize().rotate(DVec2::new((1.0 - sine * sine).sqrt(), sine));
            let mut outside = *left;
            outside.measure_from(from + way * beyond);
            if let Some(back) = outside.line_entry(-way, left.radius) {
                visit(from + way * (beyond - back));
            }
        }
    }
}
