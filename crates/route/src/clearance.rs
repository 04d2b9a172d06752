//! The router's own copy of the walls, and whether a body can stand or go straight among them.

use collision::limits::COORDINATE;
use collision::motion::AsColliderId;
use collision::{
    Bounds, DVec2, OutOfRange, Segment, Shape, Sweep, WallIndex, Walls, nearest_wall, solid_at,
};

use crate::tolerance::{rounding_at, slop_at};

/// The walls in an order that depends on their geometry alone.
#[derive(Default)]
pub struct WallList {
    /// The thin walls, each once, and then the sides of solids.
    pub two_sided: Vec<Segment>,
    thin: usize,
    /// What the caller numbers each of those. A tile's wall has no number.
    pub numbers: Vec<Option<usize>>,
    pub one_way: Vec<Segment>,
}

impl WallList {
    pub fn of<W: Walls<Id: AsColliderId> + ?Sized>(walls: &W) -> Result<Self, OutOfRange> {
        let mut all = Vec::new();
        walls.near(Bounds::EVERYTHING, |id, wall| all.push((wall, id)));
        let mut thin = Vec::new();
        let mut sides = Vec::new();
        let mut one_way = Vec::new();
        for (wall, id) in all {
            let Segment { a, b } = wall.checked()?;
            let (a, b) = (tidy(a), tidy(b));
            let kind = walls.wall_kind(id);
            if kind.is_solid {
                sides.push((Segment::new(a, b), id));
            } else if !(walls.has_one_way() && kind.is_one_way) {
                let ends = if point_key(a) <= point_key(b) { (a, b) } else { (b, a) };
                thin.push((Segment::from(ends), id));
            } else if a != b {
                // A one-way post has no left, so it blocks nothing.
                one_way.push(Segment::new(a, b));
            }
        }
        thin.sort_unstable_by_key(|&(wall, id)| (wall_key(wall), id));
        thin.dedup_by_key(|&mut (wall, _)| wall);
        // A side that two solids share is kept twice, since each needs it to close its ring.
        sides.sort_unstable_by_key(|&(wall, id)| (wall_key(wall), id));
        sides.dedup();
        one_way.sort_unstable_by_key(|&wall| wall_key(wall));
        one_way.dedup();
        let number = |id: W::Id| usize::from_collider_id(id.to_collider_id());
        let (two_sided, numbers) =
            thin.iter().chain(&sides).map(|&(wall, id)| (wall, number(id))).unzip();
        Ok(Self { two_sided, thin: thin.len(), numbers, one_way })
    }

    pub fn has_the_walls_of(&self, other: &Self) -> bool {
        (self.thin, &self.two_sided, &self.one_way)
            == (other.thin, &other.two_sided, &other.one_way)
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
        let (thin, sides) = list.two_sided.split_at(list.thin);
        Ok(Self {
            two_sided: WallIndex::build_with_solid(thin.iter().copied(), sides.iter().copied())?,
            one_way: WallIndex::build(list.one_way.iter().copied())?,
        })
    }

    pub fn is_in_solid(&self, point: DVec2) -> bool {
        solid_at(&self.two_sided, point).is_some()
    }

    /// How many times as large a shape can be at `point` among the two-sided walls, or `most` if that is less.
    /// A solid has no room.
    pub fn room_at(&self, point: DVec2, shape: Shape, most: f64) -> f64 {
        if self.is_in_solid(point) {
            return 0.0;
        }
        let point = point.clamp(DVec2::splat(COORDINATE.min), DVec2::splat(COORDINATE.max));
        let nearest = nearest_wall(&self.two_sided, point, most * shape.outer_radius());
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
        let mut deepest = None;
        self.two_sided.near(shape.bounds(point), |index, wall| {
            let depth = -shape.distance_to(point, wall);
            let is_deeper = |(other, _, most)| depth > most || (depth == most && index < other);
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
    // The slide may take a centre that is on the line for being on either side.
    let edge = -rounding_at(wall.a.abs().max(wall.b.abs()));
    let crossing = || line.a + (line.b - line.a) * ((first - edge) / (first - last));
    let in_front = match (first > edge, last > edge) {
        (false, false) => return false,
        (true, true) => line,
        (false, true) => Segment::new(crossing(), line.b),
        (true, false) => Segment::new(line.a, crossing()),
    };
    let goes_back_through =
        last <= edge && first > 0.0 && wall.distance_to(in_front.b) <= 2.0 * slop;
    let allowed = shape.scaled(shape.grow_to(in_front.a, wall).scale.min(1.0)).grown(-slop);
    let comes_nearer = || {
        allowed.grow_to(in_front.b, wall).scale < 1.0
            || Strip::new(in_front, allowed).is_some_and(|strip| strip.is_cut_by(wall))
    };
    goes_back_through || (allowed.inner_radius() > 0.0 && comes_nearer())
}
