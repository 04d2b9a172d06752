//! Slow, obvious answers.

use collision::{DVec2, Segment, Shape, Verdict};
use dashu_int::IBig;

pub use super::outline::away_from;
use super::outline::{bridges, gap_to_wall};

pub fn clearance(walls: &[Segment], point: DVec2) -> f64 {
    walls.iter().map(|&wall| away_from(wall, point).length()).fold(f64::INFINITY, f64::min)
}

/// The projection rule, `steps` to the radius. Each step is the nearest to the wanted one that
/// every wall allows, taking each wall as flat at its closest points.
pub fn tiny_steps(
    walls: &[Segment],
    from: DVec2,
    shape: impl Into<Shape>,
    by: DVec2,
    steps: f64,
) -> DVec2 {
    let shape = shape.into();
    let radius = shape.inner_radius();
    let shape = shape.scaled(radius.recip());
    let corner = shape.corner_radius();
    let walls: Vec<_> =
        walls.iter().map(|w| Segment::new((w.a - from) / radius, (w.b - from) / radius)).collect();
    let count = (by.length() / radius * steps).ceil();
    let wanted = by / radius / count;
    let (mut centre, mut near, mut limits) = (DVec2::ZERO, Vec::new(), Vec::new());
    for step in 0..count as u32 {
        if step % 50 == 0 {
            near =
                walls.iter().filter(|w| gap_to_wall(shape, centre, **w) < 52.0 / steps).collect();
        }
        limits.clear();
        let count = if shape.is_circle() { 1 } else { 6 };
        let bridges =
            near.iter().flat_map(|&&wall| bridges(shape, centre, wall).into_iter().take(count));
        limits.extend(bridges.filter_map(|bridge| {
            let (normal, distance) = bridge.normalize_and_length();
            (distance < corner + 1.0 / steps).then_some((normal, (corner - distance).min(0.0)))
        }));
        centre += nearest_allowed(wanted, &limits);
    }
    from + centre * radius
}

/// Each limit is a normal, and the least that a step may have along it.
fn nearest_allowed(wanted: DVec2, limits: &[(DVec2, f64)]) -> DVec2 {
    let mut best = DVec2::ZERO;
    let mut offer = |step: DVec2| {
        if step.distance(wanted) < best.distance(wanted)
            && limits.iter().all(|(n, least)| step.dot(*n) >= least - 1e-11)
        {
            best = step;
        }
    };
    offer(wanted);
    for (first, &(n, least_n)) in limits.iter().enumerate() {
        offer(wanted + n * (least_n - wanted.dot(n)));
        for &(m, least_m) in &limits[..first] {
            offer((n.perp() * least_m - m.perp() * least_n) / n.perp_dot(m));
        }
    }
    best
}

/// The verdict in whole numbers, by solving for the shared points rather than by straddling.
pub fn exact_verdict(ab: Segment, cd: Segment) -> Verdict {
    let [a, b, c, d] = [ab.a, ab.b, cd.a, cd.b].map(|point| (whole(point.x), whole(point.y)));
    let minus = |p: &(IBig, IBig), q: &(IBig, IBig)| (&p.0 - &q.0, &p.1 - &q.1);
    let cross = |p: &(IBig, IBig), q: &(IBig, IBig)| &p.0 * &q.1 - &p.1 * &q.0;
    let (first, second, between) = (minus(&b, &a), minus(&d, &c), minus(&c, &a));
    let (turn, s, t) = (cross(&first, &second), cross(&between, &second), cross(&between, &first));
    if turn != IBig::ZERO {
        // The lines meet at s / turn along one segment and t / turn along the other.
        let (whole, shares) = (&turn * &turn, [s * &turn, t * &turn]);
        if shares.iter().any(|share| *share < IBig::ZERO || *share > whole) {
            return Verdict::Apart;
        }
        let at_an_end = shares.iter().any(|share| *share == IBig::ZERO || *share == whole);
        return if at_an_end { Verdict::Touching } else { Verdict::Crossing };
    }
    let (start, end) = ((&a).min(&b).max((&c).min(&d)), (&a).max(&b).min((&c).max(&d)));
    match start.cmp(end) {
        _ if s != IBig::ZERO || t != IBig::ZERO => Verdict::Apart,
        std::cmp::Ordering::Less => Verdict::Overlapping,
        std::cmp::Ordering::Equal => Verdict::Touching,
        std::cmp::Ordering::Greater => Verdict::Apart,
    }
}

/// The value times 2^475, which is a whole number for zero and anything above 1e-100.
fn whole(value: f64) -> IBig {
    if value == 0.0 {
        return IBig::ZERO;
    }
    let bits = value.to_bits();
    let size =
        IBig::from(bits & ((1 << 52) - 1) | 1 << 52) << ((bits >> 52 & 0x7ff) as usize - 600);
    if value < 0.0 { -size } else { size }
}

/// Whether a point is inside a polygon, by the angle that its sides fill as seen from there.
pub fn is_inside(corners: &[DVec2], point: DVec2) -> bool {
    let next = corners.iter().cycle().skip(1);
    let angles = corners.iter().zip(next).map(|(&a, &b)| (a - point).angle_to(b - point));
    angles.sum::<f64>().abs() > 3.0
}

/// The sides of a polygon.
pub fn sides(corners: &[DVec2]) -> impl Iterator<Item = Segment> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&a, &b)| Segment::new(a, b))
}
