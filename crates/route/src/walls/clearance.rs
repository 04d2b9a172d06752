//! Whether a body can stand or go straight among the walls.

use collision::limits::COORDINATE;
use collision::{DVec2, Segment, Shape, Sweep, WallIndex, Walls, nearest_wall};

use super::WallStore;
use crate::tolerance::{CROSSED_SLOPS, ON_LINE_SLOPS, slop_at};

impl WallStore {
    /// How many times as large a shape can be at `point` among the two-sided walls, or `most` if that is less.
    /// A solid has no room.
    pub fn room_at(&self, point: DVec2, shape: Shape, most: f64) -> f64 {
        if self.is_in_solid(point) {
            return 0.0;
        }
        let point = point.clamp(DVec2::splat(COORDINATE.min), DVec2::splat(COORDINATE.max));
        let nearest = nearest_wall(self, point, most * shape.outer_radius());
        let Ok(Some(nearest)) = nearest else { return most };
        let mut room = most.min(shape.grow_to(point, nearest.segment).scale);
        if !shape.is_circle() {
            self.two_sided.near(shape.scaled(room).bounds(point), |_, wall| {
                room = room.min(shape.grow_to(point, wall).scale);
            });
        }
        room
    }

    /// The two-sided wall that a shape is deepest in, with its index and that depth.
    pub fn deepest_overlap(&self, point: DVec2, shape: Shape) -> Option<(usize, Segment, f64)> {
        let mut deepest: Option<(usize, Segment, f64)> = None;
        self.two_sided.near(shape.bounds(point), |index, wall| {
            let depth = -shape.distance_to(point, wall);
            let is_deeper = |(other, _, most): (usize, _, f64)| {
                depth > most
                    || (depth == most && self.entries[index].key() < self.entries[other].key())
            };
            if depth > 0.0 && deepest.is_none_or(is_deeper) {
                deepest = Some((index, wall, depth));
            }
        });
        deepest
    }

    /// Whether a body that fits at both ends of a line can go straight from `a` to `b`.
    pub fn is_clear(&self, line: Segment, shape: Shape) -> bool {
        let slop = slop_at(line.a.abs().max(line.b.abs()), shape);
        let Some(strip) = Strip::new(line, shape.grown(-slop)) else { return true };
        let sweep = Sweep { radius: shape.outer_radius(), ..strip.sweep };
        !any_along(&self.two_sided, sweep, |wall| strip.is_cut_by(wall))
            && !any_along(&self.one_way, sweep, |wall| one_way_stops(wall, line, shape, slop))
    }

    /// Whether it is clear of the two-sided walls at a point, but for the slop. The point may be deep in a solid.
    pub fn is_clear_at(&self, point: DVec2, shape: Shape) -> bool {
        self.deepest_overlap(point, shape.grown(-slop_at(point, shape))).is_none()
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

/// The ground that a shape sweeps, besides where it stands at each end. For a box it is a parallelogram.
struct Strip {
    /// Its radius is half the strip's width.
    sweep: Sweep,
    /// How much further along it the left edge is, for each unit aside.
    shear: f64,
}

impl Strip {
    #[inline]
    fn new(line: Segment, shape: Shape) -> Option<Self> {
        let length = Some(line.length()).filter(|&length| length > 0.0)?;
        let direction = (line.b - line.a) / length;
        let radius = shape.extent(direction.perp());
        let lead = shape.outline_point(direction.perp()).dot(direction);
        let sweep = Sweep { from: line.a, direction, length, radius };
        Some(Self { sweep, shear: if shape.is_circle() { 0.0 } else { lead / radius } })
    }

    /// Whether a wall has an end in the strip, or crosses its middle. Any other that gets in must pass through
    /// the shape at one of the strip's ends.
    #[inline]
    fn is_cut_by(&self, wall: Segment) -> bool {
        let Sweep { from, direction, length, radius } = self.sweep;
        let [a, b] = [wall.a, wall.b].map(|end| {
            let aside = direction.perp_dot(end - from);
            DVec2::new(direction.dot(end - from) - self.shear * aside, aside)
        });
        let is_beside = |along: f64| along > 0.0 && along < length;
        let is_inside = |end: DVec2| is_beside(end.x) && end.y.abs() < radius;
        let crosses =
            || (a.y < 0.0) != (b.y < 0.0) && is_beside(a.x + (b.x - a.x) * a.y / (a.y - b.y));
        is_inside(a) || is_inside(b) || crosses()
    }
}

/// On its left, a one-way wall lets a body come no nearer than touching, or than it already is.
fn one_way_stops(wall: Segment, line: Segment, shape: Shape, slop: f64) -> bool {
    let left = (wall.b - wall.a).perp().normalize_or_zero();
    let [first, last] = [line.a, line.b].map(|end| left.dot(end - wall.a));
    let (edge, clearly_behind) = (ON_LINE_SLOPS * slop, -CROSSED_SLOPS * slop);
    let crossing =
        |height: f64| line.a + (line.b - line.a) * ((first - height) / (first - last)).min(1.0);
    let in_front = match (first > edge, last > edge) {
        (false, false) => return false,
        (true, true) => line,
        (false, true) => Segment::new(crossing(edge), line.b),
        (true, false) => Segment::new(line.a, crossing(clearly_behind)),
    };
    let goes_back_through = last <= edge && wall.distance_to(crossing(edge)) <= 2.0 * edge;
    let allowed = shape.scaled(shape.grow_to(in_front.a, wall).scale.min(1.0)).grown(-slop);
    let comes_nearer = || {
        allowed.grow_to(in_front.b, wall).scale < 1.0
            || Strip::new(in_front, allowed).is_some_and(|strip| strip.is_cut_by(wall))
    };
    goes_back_through || (allowed.inner_radius() > 0.0 && comes_nearer())
}
