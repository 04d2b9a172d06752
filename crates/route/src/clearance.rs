//! The router's own copy of the walls, and whether a body can stand or go straight among them.

use collision::limits::COORDINATE;
use collision::{Bounds, DVec2, OutOfRange, Segment, Sweep, WallIndex, Walls, nearest_wall};

use crate::tolerance::{rounding_at, slop_at};

/// The walls in an order that depends on their geometry alone, each once.
#[derive(Default, PartialEq)]
pub struct WallList {
    pub two_sided: Vec<Segment>,
    /// What the caller numbers each of those.
    pub numbers: Vec<usize>,
    pub one_way: Vec<Segment>,
}

impl WallList {
    pub fn of<W: Walls<Id = usize> + ?Sized>(walls: &W) -> Result<Self, OutOfRange> {
        let mut all = Vec::new();
        walls.near(Bounds::EVERYTHING, |number, wall| all.push((wall, number)));
        let mut two_sided = Vec::new();
        let mut one_way = Vec::new();
        for (wall, number) in all {
            let Segment { a, b } = wall.checked()?;
            let (a, b) = (tidy(a), tidy(b));
            if !(walls.has_one_way() && walls.wall_kind(number).is_one_way) {
                let ends = if point_key(a) <= point_key(b) { (a, b) } else { (b, a) };
                two_sided.push((Segment::from(ends), number));
            } else if a != b {
                // A one-way post has no left, so it blocks nothing.
                one_way.push(Segment::new(a, b));
            }
        }
        two_sided.sort_unstable_by_key(|&(wall, number)| (wall_key(wall), number));
        two_sided.dedup_by_key(|&mut (wall, _)| wall);
        one_way.sort_unstable_by_key(|&wall| wall_key(wall));
        one_way.dedup();
        let (two_sided, numbers) = two_sided.into_iter().unzip();
        Ok(Self { two_sided, numbers, one_way })
    }

    pub fn bounds(&self) -> Option<Bounds> {
        self.two_sided.iter().chain(&self.one_way).map(|wall| wall.bounds()).reduce(Bounds::union)
    }
}

/// Makes zero of -0, and of coordinates too small for the mesh's exact arithmetic.
pub fn tidy(point: DVec2) -> DVec2 {
    point.map(|value| if value.abs() < 1e-30 { 0.0 } else { value })
}

/// Sorts by x, then y.
pub fn point_key(point: DVec2) -> [u64; 2] {
    point.to_array().map(|value| {
        let bits = value.to_bits();
        if value.is_sign_negative() { !bits } else { bits | 1 << 63 }
    })
}

fn wall_key(wall: Segment) -> [[u64; 2]; 2] {
    [point_key(wall.a), point_key(wall.b)]
}

/// A [`WallList`], indexed.
pub struct Clearance {
    pub two_sided: WallIndex,
    pub one_way: WallIndex,
}

impl Clearance {
    pub fn new(list: &WallList) -> Result<Self, OutOfRange> {
        Ok(Self {
            two_sided: WallIndex::build(list.two_sided.iter().copied())?,
            one_way: WallIndex::build(list.one_way.iter().copied())?,
        })
    }

    /// The distance from `point` to the nearest two-sided wall, or `most` if that is less.
    pub fn room_at(&self, point: DVec2, most: f64) -> f64 {
        let within_limits = point.clamp(DVec2::splat(COORDINATE.min), DVec2::splat(COORDINATE.max));
        let nearest = nearest_wall(&self.two_sided, within_limits, most).ok().flatten();
        nearest.map_or(most, |hit| hit.distance)
    }

    /// Whether a body that fits at both ends of a line can go straight from `a` to `b`.
    pub fn is_clear(&self, line: Segment, radius: f64) -> bool {
        let length = line.length();
        if length == 0.0 {
            return true;
        }
        let slop = slop_at(line.a.abs().max(line.b.abs()), radius);
        let sweep = Sweep { from: line.a, direction: (line.b - line.a) / length, length, radius };
        !any_along(&self.two_sided, sweep, |wall| is_in_strip(wall, sweep, radius - slop))
            && !any_along(&self.one_way, sweep, |wall| one_way_stops(wall, line, radius, slop))
    }

    /// Whether a one-way wall is within `distance` of a point.
    pub fn is_near_one_way(&self, point: DVec2, distance: f64) -> bool {
        !self.one_way.is_empty()
            && matches!(nearest_wall(&self.one_way, point, distance), Ok(Some(_)))
    }
}

fn any_along(walls: &WallIndex, sweep: Sweep, test: impl Fn(Segment) -> bool) -> bool {
    let mut is_found = false;
    walls.along(sweep, |_, wall| {
        is_found = is_found || test(wall);
        if is_found { 0.0 } else { sweep.length }
    });
    is_found
}

/// Whether a wall has an end beside the sweep and within `half_width` of it, or crosses it. A wall that
/// does neither is nearest to one of the sweep's own ends.
fn is_in_strip(wall: Segment, sweep: Sweep, half_width: f64) -> bool {
    let [a, b] = [wall.a, wall.b].map(|end| {
        let offset = end - sweep.from;
        DVec2::new(sweep.direction.dot(offset), sweep.direction.perp_dot(offset))
    });
    let is_beside = |along: f64| along > 0.0 && along < sweep.length;
    let is_inside = |end: DVec2| is_beside(end.x) && end.y.abs() < half_width;
    let crosses = || (a.y < 0.0) != (b.y < 0.0) && is_beside(a.x + (b.x - a.x) * a.y / (a.y - b.y));
    is_inside(a) || is_inside(b) || crosses()
}

/// On its left, a one-way wall lets a body come no nearer than the radius, or than it already is.
fn one_way_stops(wall: Segment, line: Segment, radius: f64, slop: f64) -> bool {
    let left = (wall.b - wall.a).perp().normalize_or_zero();
    let [first, last] = [line.a, line.b].map(|end| left.dot(end - wall.a));
    // The slide may take a centre that is on the line for being on either side.
    let edge = -rounding_at(wall.a.abs().max(wall.b.abs()));
    let crossing = || line.a + (line.b - line.a) * ((first - edge) / (first - last));
    let in_front = match (first > edge, last > edge) {
        (false, false) => return false,
        (true, true) => line,
        (false, true) => Segment::new(crossing(), line.b),
        (true, false) => Segment::new(line.a, crossing()),
    };
    let nearest = in_front.bridge_to(wall).length();
    let goes_back_through = last <= edge && first > 0.0 && nearest <= 2.0 * slop;
    goes_back_through || nearest < radius.min(wall.distance_to(in_front.a)) - slop
}
