//! Points on walls, allowing for the rounding that a slanted wall cannot avoid.

use collision::{DVec2, Segment};

/// Rounding error, as a share of the largest coordinate: some thousands of units in the last place.
const ROUNDING_ERROR: f64 = 1e-12;

/// How far off a wall a point that is meant to be on it may be.
pub fn tolerance(wall: Segment) -> f64 {
    ROUNDING_ERROR * (1.0 + wall.a.abs().max(wall.b.abs()).max_element())
}

pub fn is_on(wall: Segment, point: DVec2) -> bool {
    wall.distance_to(point) <= tolerance(wall)
}

/// The way from its first end to its second, as a unit vector. Zero for a post.
pub fn heading(wall: Segment) -> DVec2 {
    let length = wall.length();
    if length > 0.0 { (wall.b - wall.a) / length } else { DVec2::ZERO }
}

/// How far along the wall a point is from its first end.
pub fn along(wall: Segment, point: DVec2) -> f64 {
    (point - wall.a).dot(heading(wall))
}

/// The point this far along a wall, or the end if it is past one. On a level or upright wall it is exact.
pub fn point_along(wall: Segment, distance: f64) -> DVec2 {
    if distance >= wall.length() { wall.b } else { wall.a + heading(wall) * distance.max(0.0) }
}

pub fn project(wall: Segment, point: DVec2) -> DVec2 {
    point_along(wall, along(wall, point))
}

/// What is left of a wall once any stretch that it shares with `cover` is taken out.
pub fn without(wall: Segment, cover: Segment) -> Vec<Segment> {
    let slack = tolerance(wall).max(tolerance(cover));
    let [long, short] = if wall.length() >= cover.length() { [wall, cover] } else { [cover, wall] };
    let is_in_line = |end: DVec2| heading(long).perp_dot(end - long.a).abs() <= slack;
    let mut ends = [cover.a, cover.b].map(|end| (along(wall, end), end));
    ends.sort_by(|p, q| p.0.total_cmp(&q.0));
    let [(near, near_end), (far, far_end)] = ends;
    let shared = far.min(wall.length()) - near.max(0.0);
    if shared <= slack || !is_in_line(short.a) || !is_in_line(short.b) {
        return vec![wall];
    }
    let before = (near > slack).then(|| Segment::new(wall.a, near_end));
    let after = (far < wall.length() - slack).then(|| Segment::new(far_end, wall.b));
    before.into_iter().chain(after).collect()
}

/// [`without`], for several covers.
pub fn without_all(wall: Segment, covers: impl IntoIterator<Item = Segment>) -> Vec<Segment> {
    covers.into_iter().fold(vec![wall], |pieces, cover| {
        pieces.into_iter().flat_map(|piece| without(piece, cover)).collect()
    })
}
