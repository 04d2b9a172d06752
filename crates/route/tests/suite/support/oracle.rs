//! Slow, obvious answers, which share no logic with the crate.

use std::f64::consts::{PI, TAU};

use collision::{DVec2, Intersection, Segment, Shape, intersect};

fn distance_between(one: Segment, other: Segment) -> f64 {
    match intersect(one, other).unwrap() {
        Intersection::Apart => one.bridge_to(other).length(),
        _ => 0.0,
    }
}

/// The corners of the sharp box inside a shape.
fn core(shape: Shape) -> [DVec2; 4] {
    let half = shape.half_size() - shape.corner_radius();
    [half, half.with_x(-half.x), -half, half.with_y(-half.y)]
}

/// How near a shape comes to a wall as it moves along a line. If the two overlap, this is negative.
pub fn least_gap(shape: Shape, line: Segment, wall: Segment) -> f64 {
    if shape.is_circle() {
        return distance_between(wall, line) - shape.corner_radius();
    }
    let corners = core(shape);
    let paths = corners.map(|corner| Segment::new(line.a + corner, line.b + corner));
    let between = paths.map(|path| distance_between(path, wall));
    // The wall's ends, as the shape sees them pass.
    let passing = [wall.a, wall.b].map(|end| Segment::new(end - line.a, end - line.b));
    let sides = (0..4).map(|side| Segment::new(corners[side], corners[(side + 1) % 4]));
    let to_sides = sides.flat_map(|side| passing.map(|path| distance_between(path, side)));
    let is_inside = passing.iter().any(|path| path.a.abs().cmplt(corners[0]).all());
    let diagonals =
        [0, 1].map(|first| Segment::new(line.a + corners[first], line.a + corners[first + 2]));
    let least =
        to_sides.chain(between).chain(diagonals.map(|diagonal| distance_between(diagonal, wall)));
    (if is_inside { 0.0 } else { least.fold(f64::INFINITY, f64::min) })
        - shape.corner_radius().max(1e-12)
}

/// The fence test. Two points are cut off exactly when walls, joined across gaps too narrow for the body,
/// make a ring that winds round one of them more than the other.
pub fn widest(walls: &[Segment], from: DVec2, to: DVec2) -> f64 {
    let room = walls.iter().map(|wall| wall.distance_to(from).min(wall.distance_to(to)));
    let most = 2.0 * room.fold(f64::INFINITY, f64::min);
    let winding = |a: DVec2, b: DVec2| (a - from).angle_to(b - from) - (a - to).angle_to(b - to);

    let mut bridges = Vec::new();
    for (first, &one) in walls.iter().enumerate() {
        for (second, &other) in walls.iter().enumerate().skip(first + 1) {
            let bridge = match intersect(one, other).unwrap() {
                Intersection::Apart => one.bridge_to(other),
                Intersection::Crossing(at) | Intersection::Touching(at) => Segment::new(at, at),
                Intersection::Overlapping(shared) => Segment::new(shared.a, shared.a),
            };
            let turn =
                winding(one.a, bridge.a) + winding(bridge.a, bridge.b) + winding(bridge.b, other.a);
            bridges.push((bridge.length(), first, second, turn));
        }
    }
    bridges.sort_by(|p, q| p.0.total_cmp(&q.0));

    // Each wall's fence, and the winding along that from its first wall to this one.
    let mut fences: Vec<(usize, f64)> = (0..walls.len()).map(|wall| (wall, 0.0)).collect();
    for (width, first, second, turn) in bridges.into_iter().take_while(|bridge| bridge.0 < most) {
        let (kept, merged) = (fences[first], fences[second]);
        let mismatch = kept.1 + turn - merged.1;
        if kept.0 == merged.0 && mismatch.abs() > PI {
            return width;
        }
        for fence in fences.iter_mut().filter(|fence| fence.0 == merged.0 && kept.0 != merged.0) {
            *fence = (kept.0, fence.1 + mismatch);
        }
    }
    most
}

/// The shortest way that turns only at the corners of polygons drawn round the walls' ends. None is shorter
/// than the true one.
pub fn length_round_polygons(
    walls: &[Segment],
    from: DVec2,
    to: DVec2,
    shape: Shape,
) -> Option<f64> {
    const SIDES: u32 = 12;
    let corner = |side| DVec2::from_angle(TAU * (f64::from(side) + 0.5) / f64::from(SIDES));
    let out = (shape.corner_radius() + 1e-9) / (PI / f64::from(SIDES)).cos();
    let mut points = vec![from, to];
    let is_clear = |line| walls.iter().all(|&wall| least_gap(shape, line, wall) >= 0.0);
    for end in walls.iter().flat_map(|wall| [wall.a, wall.b]) {
        let outline =
            (0..SIDES).map(|side| corner(side) * out + core(shape)[(4 * side / SIDES) as usize]);
        points.extend(
            outline.map(|offset| end + offset).filter(|&at| is_clear(Segment::new(at, at))),
        );
    }
    let mut open: Vec<(DVec2, f64)> = points.into_iter().map(|at| (at, f64::INFINITY)).collect();
    open[0].1 = 0.0;
    loop {
        let estimate = |place: &usize| open[*place].1 + open[*place].0.distance(to);
        let next = (0..open.len()).min_by(|p, q| estimate(p).total_cmp(&estimate(q)))?;
        let (at, length) = open.swap_remove(next);
        if length.is_infinite() || at == to {
            return length.is_finite().then_some(length);
        }
        for (other, least) in &mut open {
            if length + at.distance(*other) < *least && is_clear(Segment::new(at, *other)) {
                *least = length + at.distance(*other);
            }
        }
    }
}
