//! A radius and a start for a level whose file gives none.

use std::f64::consts::TAU;

use collision::limits::COORDINATE;
use collision::{Bounds, DVec2, OutOfRange, WallIndex, cast_ray, fits, solid_at};

/// Places along the walls that are looked at. Enough for a fair picture of any level.
const SAMPLES: usize = 400;

/// How many rays are cast from a spot, to see what is round it.
const RAYS: usize = 12;

/// Two significant digits, and well within the limits of a radius.
pub fn rounded(radius: f64) -> f64 {
    let radius = radius.clamp(0.002, 9e4);
    format!("{radius:.1e}").parse().unwrap_or(radius)
}

/// A radius that passes most corridors, judged by looking straight out from the walls.
pub fn fitting_radius(index: &WallIndex) -> Result<f64, OutOfRange> {
    let extent = bounds(index).size().max_element().min(COORDINATE.max);
    if extent == 0.0 {
        return Ok(15.0);
    }
    let mut widths = Vec::new();
    for (from, normal) in faces(index) {
        // Both ways at once would find the thickness of every wall that is drawn as a box.
        let [one, other] = [normal, -normal]
            .map(|way| cast_ray(index, within_limits(from + way * extent * 1e-6), way * extent));
        let in_the_open = one?.into_iter().chain(other?).filter(|hit| hit.distance > 0.0);
        widths.extend(in_the_open.map(|hit| hit.distance + extent * 1e-6).reduce(f64::max));
    }
    widths.sort_unstable_by(f64::total_cmp);
    // Outlines that nearly coincide are not the sides of a corridor.
    let roomy = widths.get(3 * widths.len() / 4).copied().unwrap_or(extent);
    widths.retain(|&width| width >= roomy / 50.0);
    let narrow = widths.get(widths.len() / 20).copied().unwrap_or(extent);
    Ok(rounded((0.375 * narrow).min(extent / 20.0)))
}

/// A place where the body fits: on the map and among the walls if possible, and near the middle. `shapes` has
/// the shape that each thin wall belongs to.
pub fn clear_spot(
    index: &WallIndex,
    shapes: &[usize],
    frame: &WallIndex,
    radius: f64,
) -> Result<DVec2, OutOfRange> {
    let bounds = bounds(index);
    let reach = (bounds.size().length() + 4.0 * radius).min(COORDINATE.max);
    let beside_walls = faces(index).flat_map(|(from, normal)| {
        [1.0, -1.0].map(|side| from + normal * (side * radius * 4.0 / 3.0))
    });
    let outside = DVec2::new(bounds.centre().x, bounds.max.y + 2.0 * radius);
    // Spots are rounded, so that a saved level has short numbers.
    let step = (radius / 4.0).log2().floor().exp2();

    let mut best_spot = within_limits(outside);
    let mut best_score = f64::MIN;
    for spot in beside_walls.chain([bounds.centre(), outside]) {
        let spot = within_limits((spot / step).round() * step);
        if !fits(index, spot, radius)? {
            continue;
        }
        let on_map = if solid_at(frame, spot).is_some() { 2.0 * RAYS as f64 } else { 0.0 };
        let score = on_map + enclosure(index, shapes, spot, radius, reach)?
            - spot.distance(bounds.centre()) / reach;
        if score > best_score {
            best_spot = spot;
            best_score = score;
        }
    }
    Ok(best_spot)
}

/// How much a spot looks like the inside of a room, by the walls that rays from it meet.
fn enclosure(
    index: &WallIndex,
    shapes: &[usize],
    spot: DVec2,
    radius: f64,
    reach: f64,
) -> Result<f64, OutOfRange> {
    let mut hits = Vec::new();
    for ray in 0..RAYS {
        let way = DVec2::from_angle(TAU * (ray as f64 + 0.3) / RAYS as f64);
        hits.extend(cast_ray(index, spot, way * reach)?);
    }
    // The inside of one empty outline is a poor place to start, unless there is nothing else.
    let is_in_block = hits.len() > RAYS * 3 / 4
        && (shapes.first() != shapes.last() || shapes.len() < index.len())
        && hits
            .iter()
            .all(|hit| hit.wall < shapes.len() && shapes.get(hit.wall) == shapes.get(hits[0].wall));
    if is_in_block {
        return Ok(-1.0);
    }
    // A closet is better than the void outside, but worse than any room with space to walk.
    let is_closet = hits.len() == RAYS && hits.iter().all(|hit| hit.distance < 6.0 * radius);
    let penalty = if is_closet { 0.4 * RAYS as f64 } else { 0.0 };
    Ok(hits.len() as f64 - penalty)
}

pub fn within_limits(point: DVec2) -> DVec2 {
    point.clamp(DVec2::splat(COORDINATE.min), DVec2::splat(COORDINATE.max))
}

pub fn bounds(index: &WallIndex) -> Bounds {
    index
        .iter()
        .map(|(_, wall)| wall.bounds())
        .reduce(Bounds::union)
        .unwrap_or(Bounds::around(DVec2::ZERO, 0.0))
}

/// Points spread evenly along the whole length of the walls, each with the wall's normal.
pub fn faces(index: &WallIndex) -> impl Iterator<Item = (DVec2, DVec2)> {
    let step = index.iter().map(|(_, wall)| wall.length()).sum::<f64>() / SAMPLES as f64;
    let mut faces = Vec::new();
    // An odd offset, so that samples do not fall on the corners of a regular level.
    let mut next = 0.37 * step;
    for (_, wall) in index.iter() {
        while next < wall.length() {
            faces.push((
                wall.a.lerp(wall.b, next / wall.length()),
                (wall.b - wall.a).perp() / wall.length(),
            ));
            next += step;
        }
        next -= wall.length();
    }
    faces.into_iter()
}
