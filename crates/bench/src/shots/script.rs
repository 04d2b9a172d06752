//! A gunfight that is played out beforehand, so that every engine is given the same ticks.

use collision::{Bounds, DVec2, Segment, cast_circle, slide};
use fastrand::Rng;
use geo::{Distance, Euclidean, Line};

use crate::work::{TICKS_PER_HEADING, Work, direction};

pub const BULLETS: usize = 20_000;
pub const BULLET_RADIUS: f64 = 2.0;
const BODIES: usize = 2_000;
/// A tick's flight, at 1,024 units a second.
const STRIDE: f64 = 16.0;
/// Ticks that are left out, while the bullets spread from their shooters.
const FIRST_TICKS: usize = 64;

pub struct Script {
    pub ticks: Vec<Tick>,
}

/// Each move goes from its segment's first point to its second.
pub struct Tick {
    pub bodies: Vec<Segment>,
    pub bullets: Vec<Segment>,
}

impl Script {
    /// Bodies wander and slide. A bullet that hits a wall or a body is fired again, from beside any body.
    pub fn new(work: &Work, length: usize) -> Self {
        let rng = &mut Rng::with_seed(4);
        let (walls, radius) = (work.index(), work.level.tuning.radius());
        let wanderers = work.wanderers(BODIES, work.level.bounds());
        let mut places: Vec<_> = wanderers.iter().map(|wanderer| wanderer.start).collect();
        let mut fire = |places: &[DVec2]| loop {
            let (shooter, aim) = (places[rng.usize(..places.len())], direction(rng));
            let muzzle = aim * (radius + 2.0 * BULLET_RADIUS);
            if matches!(cast_circle(&walls, shooter, BULLET_RADIUS, muzzle), Ok(None)) {
                return Segment::new(shooter + muzzle, shooter + muzzle + aim * STRIDE);
            }
        };
        let mut bullets: Vec<_> = (0..BULLETS).map(|_| fire(&places)).collect();
        let mut judge = super::OurShots::new(work);
        let mut has_hit = vec![false; BULLETS];
        let next_tick = |number| {
            let moves = places.iter_mut().zip(&wanderers).map(|(place, wanderer)| {
                let by = wanderer.moves[number / TICKS_PER_HEADING % wanderer.moves.len()];
                let from = *place;
                *place = slide(&walls, from, radius, by).expect("within the limits").position;
                Segment::new(from, *place)
            });
            let tick = Tick { bodies: moves.collect(), bullets: bullets.clone() };
            super::ShotEngine::tick(&mut judge, &tick, &mut has_hit);
            for (bullet, &has_hit) in bullets.iter_mut().zip(&has_hit) {
                let onward = Segment::new(bullet.b, 2.0 * bullet.b - bullet.a);
                *bullet = if has_hit { fire(&places) } else { onward };
            }
            tick
        };
        Self { ticks: (0..FIRST_TICKS + length).map(next_tick).skip(FIRST_TICKS).collect() }
    }
}

impl Tick {
    /// The bullets that go into a wall or a body by more than a tenth of their radius, which is past any peer's skin.
    /// Every pair is tried, with `geo`'s distances.
    pub fn true_hits(&self, work: &Work) -> Vec<usize> {
        let line = |from: DVec2, to: DVec2| Line::new(from.to_array(), to.to_array());
        let centre = geo::Point::new(0.0, 0.0);
        let (margin, radius) = (0.9 * BULLET_RADIUS, work.level.tuning.radius());
        let hits = |&index: &usize| {
            let Segment { a: from, b: to } = self.bullets[index];
            let around = Bounds::spanning(from, to).grown(radius + BULLET_RADIUS);
            let is_near = |other: &&Segment| other.bounds().overlaps(around);
            let hits_wall = |wall: &Segment| {
                Euclidean.distance(&line(from, to), &line(wall.a, wall.b)) < margin
            };
            let hits_body = |body: &Segment| {
                Euclidean.distance(&centre, &line(from - body.a, to - body.b)) < radius + margin
            };
            work.level.walls.iter().filter(is_near).any(hits_wall)
                || self.bodies.iter().filter(is_near).any(hits_body)
        };
        (0..BULLETS).filter(hits).collect()
    }
}
