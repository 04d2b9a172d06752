//! Which moves would bring a body into another, whose own move is known.

use collision::{DVec2, Shape};

use super::surroundings::Surroundings;
use crate::search::{Circle, core_corners};

/// The share of its stride at which a body steps out of the way, when it has no time to spare.
const SIDESTEP: f64 = 0.8;

/// A body that is pressed on with a higher cosine than this cannot slip round, so it steps aside.
const HEAD_ON: f64 = 0.999;

/// The same on a flat side.
const HEAD_ON_FLAT: f64 = 0.7;

/// The share at which it backs away meanwhile.
const RETREAT: f64 = 0.5;

/// The moves `by` for which `normal · by` is at most `limit`.
#[derive(Clone, Copy)]
pub struct HalfPlane {
    pub normal: DVec2,
    pub limit: f64,
}

impl HalfPlane {
    #[inline]
    pub fn excess(self, by: DVec2) -> f64 {
        self.normal.dot(by) - self.limit
    }

    pub fn nearest_to(self, by: DVec2) -> DVec2 {
        by - self.normal * self.excess(by).max(0.0)
    }

    /// The move of this length on its edge that is most like `by`, if there is one.
    pub fn edge_at(self, length: f64, by: DVec2) -> Option<DVec2> {
        let along =
            (length * length - self.limit * self.limit).sqrt().copysign(self.normal.perp_dot(by));
        along.is_finite().then(|| self.normal * self.limit + self.normal.perp() * along)
    }
}

#[derive(Clone, Copy)]
pub struct Neighbour {
    pub index: usize,
    /// The moves that do not meet it in this tick. It may be held up, so its moving away is not counted on.
    pub now: HalfPlane,
    /// A move in any of these does not meet it soon: one that passes it on the right, on the left, or holds back.
    pub soon: [HalfPlane; 3],
    offset: DVec2,
    both: Shape,
    by: DVec2,
    space: f64,
}

impl Neighbour {
    /// It is at `offset`, and makes the move `by` on each of the next `ticks`. The two meet as a point meets `both`,
    /// and are to keep `space` apart besides.
    pub fn new(
        index: usize,
        offset: DVec2,
        both: Shape,
        by: DVec2,
        ticks: f64,
        space: f64,
    ) -> Self {
        let towards = both.normal_at(offset).unwrap_or_default();
        let gap = both.distance_to_point(offset).max(0.0);
        let now = HalfPlane { normal: towards, limit: gap + towards.dot(by).min(0.0) };
        let back = HalfPlane { normal: towards, limit: (gap - space) / ticks + towards.dot(by) };
        let [right, left] = [1.0, -1.0].map(|turn| {
            let normal =
                grazing_heading(offset, both.grown(space), turn).filter(|_| gap > space)?.perp()
                    * turn;
            Some(HalfPlane { normal, limit: normal.dot(by) })
        });
        Self {
            index,
            now,
            soon: [right.unwrap_or(back), left.unwrap_or(back), back],
            offset,
            both,
            by,
            space,
        }
    }

    /// For a body that wants this move. It does not try to pass where the walls leave no room.
    pub fn among_walls(mut self, wanted: DVec2, stride: f64, walls: &dyn Surroundings) -> Self {
        let back = self.soon[2];
        if back.excess(wanted) <= 0.0 {
            return self;
        }
        let is_flat = (self.offset.abs() - self.both.core()).min_element() < 0.0;
        let least_cosine = if is_flat { HEAD_ON_FLAT } else { HEAD_ON };
        if self.by.dot(back.normal) < -least_cosine * self.by.length()
            && self.excess_soon(DVec2::ZERO) > 0.0
        {
            return self.bearing_down(wanted, stride, walls);
        }
        for plane in &mut self.soon[..2] {
            // Just inside touching, so that the place is never beyond a wall that the other rests on.
            if !walls.has_room_at(self.offset - 0.999 * self.both.outline_point(plane.normal)) {
                *plane = back;
            }
        }
        self
    }

    /// For a body in its lane. Backing away would only be pushed along, so it steps out sideways if it can.
    fn bearing_down(mut self, wanted: DVec2, stride: f64, walls: &dyn Surroundings) -> Self {
        let left = self.by.perp().normalize_or_zero();
        let depth = |side: DVec2| self.both.extent(side) + self.space + side.dot(self.offset);
        let nearer = if depth(left) - left.dot(wanted) <= depth(-left) + left.dot(wanted) {
            left
        } else {
            -left
        };
        let is_open =
            |&side: &DVec2| walls.slid(side * depth(side)).dot(side) > depth(side) - self.space;
        let back = self.soon[2];
        self.soon = [back; 3];
        if let Some(side) = [nearer, -nearer].into_iter().find(is_open) {
            let ticks = (self.both.distance_to_point(self.offset) / self.by.length()).max(1.0);
            let aside =
                HalfPlane { normal: -side, limit: -(depth(side) / ticks).min(SIDESTEP * stride) };
            self.soon = [aside; 3];
            self.now.limit = self.now.limit.max(-RETREAT * stride);
        }
        self
    }

    /// How much a move must change so as not to meet it soon.
    #[inline]
    pub fn excess_soon(&self, by: DVec2) -> f64 {
        let [right, left, back] = self.soon.map(|plane| plane.excess(by));
        right.min(left).min(back).max(0.0)
    }

    #[inline]
    pub fn excess_now(&self, by: DVec2) -> f64 {
        self.now.excess(by).max(0.0)
    }
}

/// The heading from the origin that just passes a shape, with that on its left if `turn` is 1.
fn grazing_heading(centre: DVec2, shape: Shape, turn: f64) -> Option<DVec2> {
    let tangents = core_corners(shape).filter_map(|corner| {
        Circle::point(DVec2::ZERO).heading_to(
            Circle { centre: centre + corner, radius: shape.corner_radius(), turn },
            0.0,
        )
    });
    tangents
        .reduce(|widest, other| if turn * widest.perp_dot(other) < 0.0 { other } else { widest })
}
