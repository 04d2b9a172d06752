//! The start in a map of tiles: on the main floor, where the body fits.

use collision::{Bounds, DVec2, OutOfRange, Segment, WallIndex, cast_ray, fits};
use route::{Floor, Router};

use super::placing::{faces, within_limits};

/// About this many cells are tried along the map's longer side.
const CELLS_TRIED: f64 = 64.0;

/// No more floors than this are weighed. Samples find the large ones first.
const MOST_FLOORS: usize = 24;

/// A named start is kept on a floor that is at least this share as good as the best.
const GOOD_ENOUGH: f64 = 0.25;

/// A map at its final size, with y up.
pub struct Map<'a> {
    pub walls: &'a WallIndex,
    /// The walls from this number on are the outline of solid ground, which is on their left.
    pub first_of_ground: usize,
    pub frame: Bounds,
    pub cell: DVec2,
    pub radius: f64,
    pub things: Vec<DVec2>,
}

pub enum Wish {
    /// Anywhere that the body fits.
    Player(DVec2),
    /// Only on the main floor.
    Spawn(DVec2),
}

pub enum Start {
    Wished(DVec2),
    Found(DVec2),
}

impl Map<'_> {
    /// `None` if the body fits nowhere within the frame.
    pub fn start(&self, wish: Option<Wish>) -> Result<Option<Start>, OutOfRange> {
        let ground =
            WallIndex::build(self.walls.iter().skip(self.first_of_ground).map(|(_, wall)| wall))?;
        let is_solid = |point: DVec2| {
            let hit = cast_ray(&ground, point, DVec2::new(1.0, 0.003_7) * 1e7);
            hit.map(|hit| hit.is_some_and(|hit| hit.segment.has_on_left(point)))
        };
        let nudged = |point: DVec2| -> Result<Option<DVec2>, OutOfRange> {
            let moved = collision::slide(self.walls, point, self.radius, DVec2::ZERO)?.position;
            Ok((fits(self.walls, moved, self.radius)? && !is_solid(moved)?).then_some(moved))
        };
        let spawn = match wish {
            Some(Wish::Player(point)) => match nudged(point)? {
                Some(start) => return Ok(Some(Start::Wished(start))),
                None => None,
            },
            Some(Wish::Spawn(point)) => nudged(point)?,
            None => None,
        };

        let mut router = self.framed_router()?;
        let mut samples = self.samples()?;
        let mut best: Option<(f64, DVec2)> = None;
        let mut spawn_score = 0.0;
        for _ in 0..MOST_FLOORS {
            let Some(&seed) = samples.get(samples.len() / 2) else { break };
            let floor = router.floor(seed, self.radius)?;
            let own: Vec<DVec2> = samples
                .extract_if(.., |&mut sample| sample == seed || floor.contains(sample))
                .collect();
            if is_solid(seed)? {
                continue;
            }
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

    /// A game keeps its player within the map, with or without walls there.
    fn framed_router(&self) -> Result<Router, OutOfRange> {
        let Bounds { min, max } = self.frame;
        let corners = [min, min.with_x(max.x), max, min.with_y(max.y), min].map(within_limits);
        let frame = corners.windows(2).map(|pair| Segment::new(pair[0], pair[1]));
        Router::new(&self.walls.iter().map(|(_, wall)| wall).chain(frame).collect::<Vec<_>>())
    }

    /// The middles of cells from all over, and places beside the walls, where the body fits.
    fn samples(&self) -> Result<Vec<DVec2>, OutOfRange> {
        let cells = (self.frame.size() / self.cell).ceil();
        let step = (cells.max_element() / CELLS_TRIED).ceil().max(1.0);
        let counts = (cells / step).ceil().as_uvec2();
        let middles = (0..counts.x * counts.y).map(|place| {
            let cell = DVec2::new((place % counts.x).into(), (place / counts.x).into());
            self.frame.min + (cell * step + 0.5) * self.cell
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
            if self.frame.contains(Bounds::around(sample, self.radius))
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
        let inner = self.frame.grown(-0.5 * self.radius);
        let along_frame = floor.outline().filter(|side| !inner.overlaps(side.bounds()));
        let open_share =
            along_frame.map(Segment::length).sum::<f64>() / (2.0 * self.frame.size().element_sum());
        floor.area().min(self.frame.size().element_product())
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
