//! The parts of a wall that are worth drawing. Solids are one ground, so their seams and buried sides are not.

use collision::motion::ColliderId;
use collision::{Intersection, Segment, Walls, walls_meeting};

/// How far beside a wall, as a share of its length, the ground is tested.
const BESIDE: f64 = 1e-6;

/// The whole of a thin wall. Of a solid's side, the stretches that have no solid of the same layer outside them.
pub fn exposed_parts(
    walls: &impl Walls<Id = ColliderId>,
    id: ColliderId,
    wall: Segment,
) -> Vec<Segment> {
    let kind = walls.wall_kind(id);
    if !kind.is_solid {
        return vec![wall];
    }
    let mut cuts = vec![wall.a, wall.b];
    for met in walls_meeting(walls, wall).unwrap_or_default() {
        match met.intersection {
            Intersection::Overlapping(shared) => cuts.extend([shared.a, shared.b]),
            other => cuts.extend(other.point()),
        }
    }
    cuts.sort_by(|p, q| p.distance_squared(wall.a).total_cmp(&q.distance_squared(wall.a)));
    cuts.dedup();
    let outward = -(wall.b - wall.a).perp() * BESIDE;
    let is_exposed = |part: &Segment| {
        let mut is_exposed = true;
        walls.solids_at(part.a.midpoint(part.b) + outward, |other| {
            is_exposed &= walls.wall_kind(other) != kind
        });
        is_exposed
    };
    cuts.windows(2).map(|ends| Segment::new(ends[0], ends[1])).filter(is_exposed).collect()
}
