//! Casts among walls, for a circle that may have no radius.

use glam::DVec2;

use crate::limits::RADIUS;
use crate::motion::vector_order;
use crate::tolerance::{SEARCH_MARGIN, SLOP};
use crate::walls::is_behind_one_way;
use crate::{Bounds, Hit, OutOfRange, Sweep, Walls, cast_ray, cast_shape, solid_at};

/// The first wall that stops it.
#[inline]
pub fn first_wall<W: Walls + ?Sized>(
    walls: &W,
    from: DVec2,
    radius: f64,
    by: DVec2,
) -> Result<Option<Hit<W::Id>>, OutOfRange> {
    if radius < RADIUS.min {
        cast_ray(walls, from, by)
    } else {
        cast_shape(walls, from, radius, by)
    }
}

/// Each place where it goes into the walls from clear ground, in order. So a seam is one hit, and so is a thick rock.
pub fn walls_entered<W: Walls + ?Sized>(
    walls: &W,
    from: DVec2,
    radius: f64,
    by: DVec2,
) -> Result<Vec<Hit<W::Id>>, OutOfRange> {
    let sweep = Sweep::padded(from, by, radius);
    let mut met = Vec::new();
    walls.along(sweep, |id, wall| {
        met.extend((!is_behind_one_way(walls, id, wall, from)).then_some((id, wall)));
        sweep.length
    });
    let mut hits = Vec::new();
    for (wall, segment) in met {
        let Some(Hit { distance, point, normal, feature, .. }) =
            first_wall(&[segment], from, radius, by)?
        else {
            continue;
        };
        if is_clear(
            walls,
            from + sweep.direction * (distance - 2.0 * SEARCH_MARGIN).max(0.0),
            radius,
        ) {
            hits.push(Hit { wall, segment, distance, point, normal, feature });
        }
    }
    hits.sort_by(|p, q| {
        let by_geometry = || p.segment.canonical().order(&q.segment.canonical());
        p.distance
            .total_cmp(&q.distance)
            .then(vector_order(p.point, q.point))
            .then_with(by_geometry)
    });
    hits.dedup_by(|next, last| next.distance - last.distance <= SEARCH_MARGIN + SLOP * radius);
    Ok(hits)
}

/// Unlike `fits`, this counts one-way walls, which a projectile may be part of the way through.
fn is_clear<W: Walls + ?Sized>(walls: &W, centre: DVec2, radius: f64) -> bool {
    let mut is_clear = solid_at(walls, centre).is_none();
    walls.near(Bounds::around(centre, radius), |_, wall| {
        is_clear &= wall.distance_to(centre) >= (1.0 - SLOP) * radius;
    });
    is_clear
}
