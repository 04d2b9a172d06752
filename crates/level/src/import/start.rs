//! The start in a map of tiles: on the main floor, where the body fits.

use collision::{DVec2, OutOfRange, Segment, SolidShape, WallIndex, fits, nearest_wall, solid_at};
use route::{Floor, Router};

use super::placing::{self, faces, within_limits};

/// About this many cells are tried along the map's longer side.
const CELLS_TRIED: f64 = 64.0;

/// No more floors than this are weighed. Samples find the large ones first.
const MOST_FLOORS: usize = 24;

/// A named start is kept on a floor that is at least this share as good as the best.
const GOOD_ENOUGH: f64 = 0.25;

/// A map at its final size, with y up.
pub struct Map<'a> {
    walls: &'a WallIndex,
    /// The ground that the map covers, as a solid.
    frame: WallIndex,
    /// Among the walls and the frame's sides. A game keeps its player within the map, with or without walls there.
    router: Router,
    cell: DVec2,
    radius: f64,
    things: Vec<DVec2>,
}

pub enum Wish {
    /// Anywhere that the body fits.
    Player(DVec2),
    /// Only on the main floor.
    Spawn(DVec2),
}

#[derive(Clone, Copy)]
pub enum Start {
    Wished(DVec2),
    Found(DVec2),
}

impl<'a> Map<'a> {
    /// With an empty `frame`, the map covers the box round its walls.
    pub fn new(
        walls: &'a WallIndex,
        frame: &WallIndex,
        cell: DVec2,
        radius: f64,
        things: Vec<DVec2>,
    ) -> Result<Self, OutOfRange> {
        let mut frame = frame.clone();
        if frame.is_empty() {
            frame.insert_solid(
                SolidShape::new(placing::bounds(walls).corners())
                    .iter()
                    .flat_map(SolidShape::sides),
            )?;
        }
        let mut framed = walls.clone();
        for (_, side) in frame.iter() {
            framed.insert(side)?;
        }
        Ok(Self { walls, frame, router: Router::new(&framed)?, cell, radius, things })
    }

    /// `None` if the body fits nowhere within the frame.
    pub fn start(&mut self, wish: Option<Wish>) -> Result<Option<Start>, OutOfRange> {
        let nudged = |point: DVec2| -> Result<Option<DVec2>, OutOfRange> {
            let moved = collision::slide(self.walls, point, self.radius, DVec2::ZERO)?;
            // A thing that is deep in solid ground is not meant to be walked from.
            let is_near = solid_at(self.walls, point).is_none()
                || moved.pushed_out.length() <= 1.01 * self.radius;
            Ok((is_near && !moved.outcome.is_stuck()).then_some(moved.position))
        };
        let spawn = match wish {
            Some(Wish::Player(point)) => match nudged(point)? {
                Some(start) => return Ok(Some(Start::Wished(start))),
                None => None,
            },
            Some(Wish::Spawn(point)) => nudged(point)?,
            None => None,
        };

        let mut samples = self.samples()?;
        let mut best: Option<(f64, DVec2)> = None;
        let mut spawn_score = 0.0;
        for _ in 0..MOST_FLOORS {
            let Some(&seed) = samples.get(samples.len() / 2) else { break };
            let floor = self.router.floor(seed, self.radius)?;
            let own: Vec<DVec2> = samples
                .extract_if(.., |&mut sample| sample == seed || floor.contains(sample))
                .collect();
            let score = self.score(&floor);
            if spawn.is_some_and(|spawn| floor.contains(spawn)) {
                spawn_score = score;
            }
            if best.is_none_or(|(best, _)| score > best) {
                best = Some((score, middlemost(&own)));
            }
        }
        Ok(match (spawn, best) {
            (Some(spawn), None) => Some(Start::Wished(spawn)),
            (Some(spawn), Some((score, _))) if spawn_score >= GOOD_ENOUGH * score => {
                Some(Start::Wished(spawn))
            }
            (_, best) => best.map(|(_, place)| Start::Found(place)),
        })
    }

    /// A place on the map's edge that the body can walk off at, if it can.
    pub fn open_edge(&mut self, start: DVec2) -> Result<Option<DVec2>, OutOfRange> {
        let floor = self.router.floor(start, self.radius)?;
        let middles = self.along_frame(&floor).map(|side| side.a.midpoint(side.b));
        let open = middles.filter(|&middle| fits(self.walls, middle, self.radius) == Ok(true));
        Ok(open.min_by(|p, q| p.distance(start).total_cmp(&q.distance(start))))
    }

    /// The stretches of a floor's outline that are at the frame.
    fn along_frame(&self, floor: &Floor) -> impl Iterator<Item = Segment> {
        let is_at_frame =
            |point| matches!(nearest_wall(&self.frame, point, 0.5 * self.radius), Ok(Some(_)));
        floor.outline().filter(move |side| {
            [side.a, side.a.midpoint(side.b), side.b].into_iter().all(is_at_frame)
        })
    }

    /// The middles of cells from all over, and places beside the walls, where the body fits.
    fn samples(&self) -> Result<Vec<DVec2>, OutOfRange> {
        let bounds = placing::bounds(&self.frame);
        let cells = (bounds.size() / self.cell).ceil();
        let step = (cells.max_element() / CELLS_TRIED).ceil().max(1.0);
        let counts = (cells / step).ceil().as_uvec2();
        let middles = (0..counts.x * counts.y).map(|place| {
            let cell = DVec2::new((place % counts.x).into(), (place / counts.x).into());
            bounds.min + (cell * step + 0.5) * self.cell
        });
        let beside_walls = faces(self.walls).flat_map(|(from, normal)| {
            [1.0, -1.0].map(|side| from + normal * (side * self.radius * 4.0 / 3.0))
        });
        // Rounded, so that a saved level has short numbers.
        let unit = (self.radius / 4.0).log2().floor().exp2();
        let mut samples = Vec::new();
        for sample in
            middles.chain(beside_walls).map(|sample| within_limits((sample / unit).round() * unit))
        {
            if solid_at(&self.frame, sample).is_some()
                && nearest_wall(&self.frame, sample, 0.999 * self.radius)?.is_none()
                && fits(self.walls, sample, self.radius)?
            {
                samples.push(sample);
            }
        }
        Ok(samples)
    }

    /// The main floor is large and has the map's things on it. The void round a building is large too, but
    /// runs along most of the frame.
    fn score(&self, floor: &Floor) -> f64 {
        let things = self.things.iter().take(1000).filter(|&&thing| floor.contains(thing)).count();
        let perimeter: f64 = self.frame.iter().map(|(_, side)| side.length()).sum();
        let open_share = self.along_frame(floor).map(Segment::length).sum::<f64>() / perimeter;
        floor.area().min(placing::bounds(&self.frame).size().element_product())
            * (1 + things) as f64
            * (1.0 - 0.95 * open_share.min(1.0))
    }
}

/// The one that is nearest to the mean of them all.
fn middlemost(points: &[DVec2]) -> DVec2 {
    let mean = points.iter().sum::<DVec2>() / points.len() as f64;
    points
        .iter()
        .copied()
        .min_by(|p, q| p.distance_squared(mean).total_cmp(&q.distance_squared(mean)))
        .unwrap_or(mean)
}
