//! Seeded, closed levels full of the things that break movers.

use std::f64::consts::{PI, TAU};

use collision::{DVec2, Segment};
use fastrand::Rng;

/// Half the width of the box round each scene, in radii.
const HALF_BOX: f64 = 12.0;

/// Takes a drawing made for a body of radius 1 at the origin to some size, angle and place.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub radius: f64,
    turn: DVec2,
    origin: DVec2,
}

impl Frame {
    /// Any size and place within the limits, the limits themselves included.
    pub fn any(rng: &mut Rng) -> Self {
        let radius = match rng.u32(..6) {
            0 => 1e-3,
            1 => 1e5,
            2 => 10f64.powf(between(rng, -3.0, 5.0)),
            _ => 15.0,
        };
        let furthest = 1e7 - 4.0 * HALF_BOX * radius;
        let origin = match rng.u32(..4) {
            0 => DVec2::new(furthest, -furthest),
            1 => direction(rng) * 10f64.powf(between(rng, 0.0, 6.5)),
            _ => DVec2::ZERO,
        };
        Self { radius, turn: if rng.u32(..3) == 0 { DVec2::X } else { direction(rng) }, origin }
    }

    pub fn point(&self, drawn: DVec2) -> DVec2 {
        self.origin + self.vector(drawn)
    }

    pub fn vector(&self, drawn: DVec2) -> DVec2 {
        self.turn.rotate(drawn) * self.radius
    }

    pub fn walls(&self, drawn: &[Segment]) -> Vec<Segment> {
        drawn.iter().map(|wall| Segment::new(self.point(wall.a), self.point(wall.b))).collect()
    }

    /// Whether `f32` can tell positions a ten-thousandth of a radius apart here.
    pub fn suits_f32(&self) -> bool {
        self.origin.length() < 1e3 * self.radius
    }
}

pub struct Scene {
    pub frame: Frame,
    pub walls: Vec<Segment>,
    /// A place where the body is clear.
    pub start: DVec2,
}

impl Scene {
    pub fn new(rng: &mut Rng) -> Self {
        loop {
            let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)];
            let mut drawn = chain(corners.map(|corner| DVec2::from(corner) * HALF_BOX));
            for _ in 0..rng.u32(1..6) {
                let (place, turn) = if rng.bool() {
                    (lattice_point(rng), DVec2::X)
                } else {
                    (direction(rng) * between(rng, 0.0, 9.0), direction(rng))
                };
                let placed = |point| place + turn.rotate(point);
                drawn.extend(
                    hazard(rng).iter().map(|wall| Segment::new(placed(wall.a), placed(wall.b))),
                );
            }
            roughen(rng, &mut drawn);
            let is_clear = |start: &DVec2| drawn.iter().all(|wall| wall.distance_to(*start) >= 1.0);
            if let Some(start) = (0..20).map(|_| lattice_point(rng)).find(is_clear) {
                let frame = Frame::any(rng);
                return Self { frame, walls: frame.walls(&drawn), start: frame.point(start) };
            }
        }
    }

    /// A unit direction: any, square to the drawing, along or square to a wall, or at a wall's end.
    pub fn heading(&self, rng: &mut Rng, from: DVec2) -> DVec2 {
        let wall = self.walls[rng.usize(..self.walls.len())];
        let eighth = DVec2::from_angle(f64::from(rng.u32(..8)) * PI / 4.0).round();
        let heading = match rng.u32(..6) {
            0 => self.frame.vector(eighth),
            1 => (wall.b - wall.a).rotate(eighth),
            2 => (wall.b - wall.a).rotate(eighth).rotate(DVec2::from_angle(hair(rng))),
            3 => wall.a - from,
            _ => direction(rng),
        };
        heading.normalize_or(DVec2::X)
    }
}

pub fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * rng.f64()
}

pub fn direction(rng: &mut Rng) -> DVec2 {
    DVec2::from_angle(TAU * rng.f64())
}

pub fn chain(points: impl IntoIterator<Item = DVec2>) -> Vec<Segment> {
    let points: Vec<_> = points.into_iter().collect();
    points.windows(2).map(|pair| Segment::new(pair[0], pair[1])).collect()
}

/// A straight wall laid in `pieces`.
pub fn divided(from: DVec2, to: DVec2, pieces: u32) -> Vec<Segment> {
    chain((0..=pieces).map(|piece| from.lerp(to, f64::from(piece) / f64::from(pieces))))
}

/// A tiny amount of either sign, at every scale from rounding to visible.
fn hair(rng: &mut Rng) -> f64 {
    10f64.powf(between(rng, -16.0, -2.0)) * if rng.bool() { 1.0 } else { -1.0 }
}

fn lattice_point(rng: &mut Rng) -> DVec2 {
    DVec2::new(f64::from(rng.i32(-9..=9)), f64::from(rng.i32(-9..=9)))
}

fn hazard(rng: &mut Rng) -> Vec<Segment> {
    let point = DVec2::new;
    let (size, count) = (between(rng, 0.2, 7.0), rng.u32(1..24));
    let fit = 1.0 + if rng.bool() { 0.0 } else { hair(rng) };
    match rng.u32(..9) {
        // Scattered walls, slivers and posts.
        0 => (0..count)
            .map(|_| {
                let (from, length) =
                    (direction(rng) * between(rng, 0.0, 9.0), [0.0, hair(rng), size]);
                Segment::new(from, from + direction(rng) * length[rng.usize(..3)])
            })
            .collect(),
        // Tiles, where gaps of exactly one body are everywhere.
        1 => (0..count)
            .map(|_| {
                let from = (lattice_point(rng) / 4.0).round() * 2.0;
                Segment::new(
                    from,
                    from + [point(2.0, 0.0), point(0.0, 2.0), point(2.0, 2.0)][rng.usize(..3)],
                )
            })
            .collect(),
        // A corridor, and a door, that fit exactly or very nearly.
        2 => [fit, -1.0]
            .iter()
            .flat_map(|&y| divided(point(-size, y), point(size, y), rng.u32(1..9)))
            .collect(),
        3 => [fit, -1.0].map(|y| Segment::new([0.0, y], [0.0, y * (1.0 + size)])).to_vec(),
        // A wedge of 0.1° to 100°, from a little before the place where the body stops.
        4 => {
            let slope = (10f64.powf(between(rng, -1.0, 2.0)).to_radians() / 2.0).tan();
            [1.0, -1.0]
                .iter()
                .flat_map(|side| {
                    let edge = |x: f64| point(x, side * (1.0 - slope * x));
                    divided(edge(-size), edge(size.min(1.0 / slope)), rng.u32(1..5))
                })
                .collect()
        }
        // A pillar or a bowl.
        5 => {
            let step = [PI, TAU][rng.usize(..2)] / f64::from(3 * count);
            chain((0..=3 * count).map(|corner| DVec2::from_angle(step * f64::from(corner)) * size))
        }
        // A star.
        6 => (0..count).map(|_| Segment::new(DVec2::ZERO, direction(rng) * size)).collect(),
        // Seams with T-junctions.
        7 => {
            let floor = divided(point(-size, 0.0), point(size, 0.0), count);
            let legs: Vec<_> =
                floor.iter().map(|wall| Segment::new(wall.a, wall.a - DVec2::Y)).collect();
            [floor, legs].concat()
        }
        // A line that is very nearly straight.
        _ => chain((0..=count).map(|step| point(f64::from(step) * size / 8.0, hair(rng)))),
    }
}

/// Parts shared ends by a hair, and adds walls that repeat others exactly or very nearly.
fn roughen(rng: &mut Rng, walls: &mut Vec<Segment>) {
    let box_sides = 4;
    for _ in 0..[0, 3, walls.len()][rng.usize(..3)] {
        let which = rng.usize(box_sides..walls.len());
        let wall = walls[which];
        let nudged = Segment::new(wall.a + direction(rng) * hair(rng), wall.b);
        match rng.u32(..5) {
            0 => walls.push(Segment::new(wall.b, wall.a)),
            1 => walls.push(nudged),
            _ => walls[which] = nudged,
        }
    }
}
