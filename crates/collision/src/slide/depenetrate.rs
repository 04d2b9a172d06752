//! Finds the nearest place where an overlapping body fits.
//!
//! That place is straight out from one grown wall, where two grown walls meet, or where a line that
//! just passes one wall's end leaves a grown wall. Trying every pair would be slow among many walls,
//! so this is an active-set method. Start with no walls. Take the nearest place that the walls so
//! far allow, find the wall that it violates most, add that wall, and repeat. A place that violates
//! no wall is the nearest for all of them.

use glam::DVec2;

use crate::inline_vec::InlineVec;
use crate::intersect::intersect_walls;
use crate::obstacle::{Body, GrownWall, Obstacle};
use crate::query::is_clear;
use crate::tolerance::{RECOVERY_CLEARANCE, RECOVERY_REACH, SEARCH_MARGIN, WEDGE_OPENING};
use crate::walls::direction_and_length;
use crate::{Bounds, Intersection, OutOfRange, Segment, Shape, Sweep, Walls, cast_ray, limits};

/// A thicket in which this many walls each rule out a place counts as having no room.
const MOST_WALLS: usize = 96;

/// The nearest place that a body at `from` fits and can get to, if there is one within reach.
pub fn depenetrate<W: Walls + ?Sized>(
    walls: &W,
    from: DVec2,
    shape: Shape,
) -> Result<Option<DVec2>, OutOfRange> {
    if is_clear(walls, from, shape)? {
        return Ok(Some(from));
    }
    let body = Body::of(shape);
    let reach = RECOVERY_REACH * body.outer_radius();
    match search(walls, from, body, reach)? {
        // A wedge has set how far the body goes; anything nearer is then better still.
        Some(far) if far.distance(from) > reach => {
            let nearer = search(walls, from, body, far.distance(from))?;
            Ok(nearer.or(Some(far)))
        }
        found => Ok(found),
    }
}

/// The nearest place within `reach`, or at the mouth of a wedge at any distance.
pub fn search<W: Walls + ?Sized>(
    walls: &W,
    from: DVec2,
    body: Body,
    reach: f64,
) -> Result<Option<DVec2>, OutOfRange> {
    let mut active = InlineVec::<GrownWall<W::Id>, 4>::default();
    // The candidates that violate no active wall.
    let mut places = InlineVec::<DVec2, 16>::default();
    let mut best = from;
    while let Some(added) = worst_violation(walls, from, best, body)? {
        if active.len() == MOST_WALLS {
            return Ok(None);
        }
        let allows =
            |obstacle: &GrownWall<W::Id>, place: DVec2| violation(obstacle, from, place).is_none();
        places = places.iter().copied().filter(|&place| allows(&added, place)).collect();
        active.push(added);
        let earlier = &active[..active.len() - 1];
        candidates(from, &added, earlier, |place, opening| {
            let way = place - from;
            let is_out_of_wedge = opening.dot(way) > WEDGE_OPENING * way.length();
            if (way.length() <= reach || is_out_of_wedge)
                && place.abs().max_element() <= limits::COORDINATE.max
                && active.iter().rev().all(|obstacle| allows(obstacle, place))
            {
                places.push(place);
            }
        });
        let tie = active.iter().map(|obstacle| obstacle.inner.rounding_error).fold(0.0, f64::max);
        let Some(place) = nearest(&places, from, tie) else {
            return Ok(None);
        };
        best = place;
    }
    Ok(Some(best))
}

/// Visits the places that `added` makes possible, alone and with each of the `earlier` walls. With a
/// corner of two walls comes the direction in which their wedge opens, and with any other place, zero.
fn candidates<Id: Copy + Ord>(
    from: DVec2,
    added: &GrownWall<Id>,
    earlier: &[GrownWall<Id>],
    mut visit: impl FnMut(DVec2, DVec2),
) {
    let borders = added.borders();
    for border in &borders {
        visit(straight_out(border, from), DVec2::ZERO);
        // From inside a box's grown wall, the way out is through a side. From on the wall, the normal's sign
        // cannot be trusted. The exact crossing test decides.
        if borders.len() > 1 || border.distance() <= border.rounding_error {
            let closest = border.closest(from).point;
            visit(closest + border.tangent.perp() * border.radius, DVec2::ZERO);
            visit(closest - border.tangent.perp() * border.radius, DVec2::ZERO);
        }
    }
    for other in earlier {
        let opening = added.closest().normal + other.closest().normal;
        for theirs in other.borders() {
            for own in &borders {
                corners(own, &theirs, |corner| visit(corner, opening));
            }
            exits(from, &added.inner, &theirs, |exit| visit(exit, DVec2::ZERO));
        }
        for own in &borders {
            exits(from, &other.inner, own, |exit| visit(exit, DVec2::ZERO));
        }
    }
    for own in &borders {
        exits(from, &added.inner, own, |exit| visit(exit, DVec2::ZERO));
    }
}

/// The nearest place to `from` on the grown wall, which is measured from there.
pub fn straight_out<Id: Copy + Ord>(obstacle: &Obstacle<Id>, from: DVec2) -> DVec2 {
    let touch = obstacle.closest(from);
    touch.point + touch.normal * obstacle.radius
}

/// Of places equally near, the highest and then the rightmost, so that a centre exactly on a wall
/// always leaves by the same side.
pub fn nearest(places: &[DVec2], from: DVec2, tie: f64) -> Option<DVec2> {
    places.iter().copied().reduce(|best, place| {
        let nearer = best.distance(from) - place.distance(from);
        let gains = [nearer, place.y - best.y, place.x - best.x];
        let deciding = gains.into_iter().find(|gain| gain.abs() > tie);
        if deciding.is_some_and(|gain| gain > 0.0) { place } else { best }
    })
}

/// How badly going to `place` violates a wall that is measured from `from`: the depth of the overlap
/// there, or a whole radius if the wall is in the way. `None` if the wall allows it.
fn violation<Id: Copy + Ord>(grown: &GrownWall<Id>, from: DVec2, place: DVec2) -> Option<f64> {
    let (depth, obstacle) = (grown.depth_at(place), &grown.inner);
    if depth > obstacle.slop {
        return Some(depth);
    }
    is_in_the_way(obstacle, from, place).then_some(obstacle.radius)
}

/// Whether the line from `from` to `place` crosses a wall that is measured from `from`, or passes too near it.
pub fn is_in_the_way<Id: Copy + Ord>(obstacle: &Obstacle<Id>, from: DVec2, place: DVec2) -> bool {
    let way = Segment::new(from, place);
    match intersect_walls(way, obstacle.wall) {
        Intersection::Apart => {
            let clearance = way.bridge_to(obstacle.wall).length();
            clearance < min_clearance(obstacle) - obstacle.rounding_error
        }
        Intersection::Crossing(_) => true,
        Intersection::Touching(point) => point != from,
        Intersection::Overlapping(shared) => shared.a != from && shared.b != from,
    }
}

/// How near a way out may come to this wall.
pub fn min_clearance<Id: Copy + Ord>(obstacle: &Obstacle<Id>) -> f64 {
    RECOVERY_CLEARANCE * obstacle.distance().min(obstacle.radius)
}

/// The wall that going from `from` to `place` violates most, if it violates any.
fn worst_violation<W: Walls + ?Sized>(
    walls: &W,
    from: DVec2,
    place: DVec2,
    body: Body,
) -> Result<Option<GrownWall<W::Id>>, OutOfRange> {
    // The first wall in the way is cheap to find, and rules out the most: for a body far too large
    // for its level, a few such walls show that there is no room.
    if let Ok(Some(first)) = cast_ray(walls, from, place - from) {
        let obstacle = GrownWall::new(first.wall, first.segment, body, from);
        if place != from && first.distance > 0.0 && violation(&obstacle, from, place).is_some() {
            return Ok(Some(obstacle));
        }
    }
    let mut worst: Option<(f64, GrownWall<W::Id>)> = None;
    let mut error = None;
    let mut visit = |id, wall: Segment| {
        if let Err(out_of_range) = wall.checked() {
            error = Some(out_of_range);
            return;
        }
        let obstacle = GrownWall::new(id, wall, body, from);
        let Some(amount) = violation(&obstacle, from, place) else { return };
        let is_worst = worst.is_none_or(|(most, other)| {
            amount.total_cmp(&most).then(other.inner.wall.order(&obstacle.inner.wall)).is_gt()
        });
        if is_worst {
            worst = Some((amount, obstacle));
        }
    };
    let radius = body.outer_radius() + SEARCH_MARGIN;
    if let Some((direction, length)) = direction_and_length(place - from)
        && length > radius
    {
        walls.along(Sweep { from, direction, length, radius }, |id, wall| {
            visit(id, wall);
            length
        });
    } else {
        walls.near(Bounds::spanning(from, place).grown(radius), visit);
    }
    match error {
        Some(error) => Err(error),
        None => Ok(worst.map(|(_, obstacle)| obstacle)),
    }
}

/// Visits each point where a line or circle of one grown wall meets one of the other. Some are not
/// on the grown walls themselves, which does no harm: each is tested before use.
pub fn corners<Id: Copy + Ord>(
    first: &Obstacle<Id>,
    second: &Obstacle<Id>,
    mut visit: impl FnMut(DVec2),
) {
    let radius = first.radius;
    let half_chord =
        |off_centre: f64| ((radius - off_centre) * (radius + off_centre)).max(0.0).sqrt();
    // A point on each of a grown wall's two lines.
    let faces =
        |of: &Obstacle<Id>| [radius, -radius].map(|side| of.wall.a + of.tangent.perp() * side);

    // Line with line.
    let turn = first.tangent.perp_dot(second.tangent);
    if turn != 0.0 {
        for p in faces(first) {
            for q in faces(second) {
                visit(p + first.tangent * ((q - p).perp_dot(second.tangent) / turn));
            }
        }
    }
    // Line with circle.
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
    // Circle with circle.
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

/// Draws the lines from `from` that just clear the ends of `passed`, and visits the points where
/// they come out of the grown wall `left`.
pub fn exits<Id: Copy + Ord>(
    from: DVec2,
    passed: &Obstacle<Id>,
    left: &Obstacle<Id>,
    mut visit: impl FnMut(DVec2),
) {
    // Far enough to be outside `left`. Casting back from there finds the exit.
    let beyond = left.distance() + left.length + 2.0 * left.radius;
    for end in [passed.wall.a, passed.wall.b] {
        let sine = (min_clearance(passed) + passed.rounding_error) / end.distance(from);
        for sine in [sine, -sine].into_iter().filter(|sine| sine.abs() < 1.0) {
            let turn = DVec2::new((1.0 - sine * sine).sqrt(), sine);
            let way = (end - from).normalize().rotate(turn);
            let outside = left.measured_from(from + way * beyond);
            if let Some(back) = outside.line_entry(-way, left.radius) {
                visit(from + way * (beyond - back));
            }
        }
    }
}
