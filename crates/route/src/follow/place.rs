//! Where a body is on its way, and so how far it has to go and what it heads for.

use collision::{DVec2, Segment, Shape};

use super::aim::{aim, careful_move};
use crate::clearance::Clearance;
use crate::way::Way;

/// A body that is off its way heads for a point on it this many times as far ahead.
const REJOIN: f64 = 4.0;

#[derive(Clone, Copy)]
pub struct Body {
    pub position: DVec2,
    pub shape: Shape,
    pub stride: f64,
}

impl Body {
    pub fn radius(self) -> f64 {
        self.shape.inner_radius()
    }
}

pub struct Place<'a> {
    pub way: &'a Way,
    /// How far along the way the body has come.
    pub walked: f64,
    /// The point of the way that it is beside.
    pub beside: DVec2,
}

impl Place<'_> {
    /// The distance to the way's end.
    pub fn remaining(&self, walls: &Clearance, body: Body) -> f64 {
        let way = self.way;
        let off = body.position.distance(self.beside);
        let is_on_last_piece = way.stretches_from(self.walked).nth(1).is_none();
        // In the crowd round a goal, bodies are far off their ways, and must still be ranked truly.
        let direct = Segment::new(body.position, way.end());
        if off > 0.5 * body.radius() && is_on_last_piece && walls.is_clear(direct, body.shape) {
            return direct.length();
        }
        way.length() - self.walked + off
    }

    /// The point of the way to head for.
    pub fn aim(&self, walls: &Clearance, body: Body) -> DVec2 {
        let off = body.position.distance(self.beside);
        let mut ahead = body.stride + REJOIN * off;
        // A body that cuts a corner in front of a one-way wall may not be let back to its way.
        if walls.is_near_one_way(body.position, body.shape.outer_radius() + ahead) {
            ahead = ahead.min(careful_move(self.way, self.walked, body.shape));
        }
        aim(self.way, self.walked, ahead, body.shape)
    }

    /// The way's own heading here. A way of no length has none, so the move `by` stands in for it.
    pub fn course(&self, aim: DVec2, by: DVec2) -> DVec2 {
        let last_piece = self.way.pieces().last();
        let last_heading =
            || last_piece.map_or(by.normalize_or_zero(), |piece| piece.heading_at(1.0));
        (aim - self.beside).try_normalize().unwrap_or_else(last_heading)
    }
}
