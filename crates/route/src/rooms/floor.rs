//! The floor that a body can reach.

use std::cmp::Reverse;
use std::sync::Arc;

use collision::{DVec2, Segment, gap_admits};
use spade::Triangulation;

use super::{Door, Rooms};
use crate::mesh::{Edge, is_frame, segment_of};
use crate::walls::WallStore;

/// The ground that a body can get to, right up to the walls and to the gaps that stop it.
///
/// Near the end of a one-way wall, a gap is only estimated. [`Router::way`](crate::Router::way) has the
/// last word there.
#[derive(Clone)]
pub struct Floor {
    rooms: Arc<Rooms>,
    walls: Arc<WallStore>,
    /// Half the shorter side of the body.
    radius: f64,
    /// By room.
    is_reached: Vec<bool>,
}

/// Two floors are equal if they are the same ground, from one router with no edit between.
impl PartialEq for Floor {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.rooms, &other.rooms) && self.is_reached == other.is_reached
    }
}

/// A gap that keeps a body from ground where it would fit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShutGap {
    /// The line across it.
    pub across: Segment,
    /// The area that is cut off behind it. That is infinite for the outside.
    pub area: f64,
}

/// Rooms that are cut off from the floor, and joined to each other.
#[derive(Clone, Copy, Default)]
struct Pocket {
    area: f64,
    has_room: bool,
}

impl Floor {
    pub(crate) fn new(rooms: Arc<Rooms>, walls: Arc<WallStore>, from: DVec2, radius: f64) -> Self {
        let mut is_reached = vec![false; rooms.count()];
        let mut pending = Vec::from_iter((!walls.is_in_solid(from)).then(|| rooms.room_at(from)));
        while let Some(room) = pending.pop() {
            if !std::mem::replace(&mut is_reached[room as usize], true) {
                let is_open = |door: &&Door| gap_admits(rooms.width(door.gap), radius);
                pending.extend(rooms.doors_from(room).iter().filter(is_open).map(|door| door.to));
            }
        }
        Self { rooms, walls, radius, is_reached }
    }

    /// Whether a point is on this floor. If the body also fits there, it can get there.
    pub fn contains(&self, point: DVec2) -> bool {
        let is_within_limits = collision::limits::COORDINATE.check_point("", point).is_ok();
        is_within_limits && self.is_reached[self.rooms.room_at(point) as usize]
    }

    /// Whether it goes on for ever: the body can leave the level.
    pub fn is_endless(&self) -> bool {
        self.is_reached[self.rooms.outside() as usize]
    }

    /// The floor as triangles, for drawing. Of one that [is endless](Self::is_endless), they are all the
    /// ground that is *not* floor.
    pub fn triangles(&self) -> impl Iterator<Item = [DVec2; 3]> {
        let is_endless = self.is_endless();
        let faces = self.rooms.mesh.cdt.inner_faces();
        faces
            .filter(move |face| self.is_on_left(face.adjacent_edge()) != is_endless)
            .map(|face| face.vertices().map(|vertex| vertex.data().point))
    }

    /// The area of [`triangles`](Self::triangles), or infinity.
    pub fn area(&self) -> f64 {
        if self.is_endless() { f64::INFINITY } else { self.triangles().map(area).sum() }
    }

    /// The walls and gaps at which it ends, each with the floor on its left.
    pub fn outline(&self) -> impl Iterator<Item = Segment> {
        let is_edge = |edge: &Edge| self.is_on_left(*edge) && !self.is_on_left(edge.rev());
        self.rooms.borders().filter(is_edge).map(segment_of)
    }

    /// The gaps at its edge that cut off more floor: those with the most behind them first, and then the
    /// widest.
    pub fn shut_gaps(&self) -> Vec<ShutGap> {
        let (pocket_of, pockets) = self.pockets();
        let mut shut = Vec::new();
        for door in self.rooms.doors.iter().filter(|door| self.is_reached[door.from as usize]) {
            if let (Some(gap), Some(pocket)) = (door.gap, pocket_of[door.to as usize])
                && pockets[pocket].has_room
            {
                shut.push((gap, pockets[pocket].area));
            }
        }
        shut.sort_unstable_by_key(|&(gap, area)| Reverse((area.to_bits(), gap)));
        shut.dedup();
        let found = shut.into_iter();
        found.map(|(gap, area)| ShutGap { across: self.rooms.gaps[gap as usize], area }).collect()
    }

    /// The pocket of each room that is in one, and the pockets.
    fn pockets(&self) -> (Vec<Option<usize>>, Vec<Pocket>) {
        let mut pocket_of = vec![None; self.rooms.count()];
        let mut pockets = Vec::new();
        for door in self.rooms.doors.iter().filter(|door| self.is_reached[door.from as usize]) {
            let mut pending = vec![door.to];
            let mut is_new = false;
            while let Some(room) = pending.pop() {
                if !self.is_reached[room as usize] && pocket_of[room as usize].is_none() {
                    pocket_of[room as usize] = Some(pockets.len());
                    pending.extend(self.rooms.doors_from(room).iter().map(|door| door.to));
                    is_new = true;
                }
            }
            pockets.extend(is_new.then(Pocket::default));
        }
        for face in self.rooms.mesh.cdt.inner_faces() {
            let Some(pocket) = pocket_of[self.rooms.room_left_of(face.adjacent_edge()) as usize]
            else {
                continue;
            };
            let pocket = &mut pockets[pocket];
            let is_outside = face.vertices().into_iter().any(is_frame);
            let corners = face.vertices().map(|vertex| vertex.data().point);
            pocket.area += if is_outside { f64::INFINITY } else { area(corners) };
            pocket.has_room = pocket.has_room || is_outside || self.fits_in(corners);
        }
        (pocket_of, pockets)
    }

    /// Tries the triangle's middle, and those of its sides.
    fn fits_in(&self, [a, b, c]: [DVec2; 3]) -> bool {
        let places = [(a + b + c) / 3.0, a.midpoint(b), b.midpoint(c), c.midpoint(a)];
        let room = |place| self.walls.room_at(place, self.rooms.unit, self.radius);
        let fits = |place| gap_admits(2.0 * room(place), self.radius);
        places.into_iter().any(fits)
    }

    fn is_on_left(&self, edge: Edge) -> bool {
        self.is_reached[self.rooms.room_left_of(edge) as usize]
    }
}

fn area([a, b, c]: [DVec2; 3]) -> f64 {
    0.5 * (b - a).perp_dot(c - a).abs()
}
