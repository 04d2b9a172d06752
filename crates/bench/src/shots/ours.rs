//! Projectiles, among bodies that are indexed afresh on every tick.

use collision::hits::{BodyIndex, Projectile, Scene, ShotHit, Trajectory};
use collision::motion::{MovingWalls, WallSweeps};
use collision::{LayerFilter, Layers, WallIndex};

use super::ShotEngine;
use super::script::{BULLET_RADIUS, Tick};
use crate::work::Work;

pub struct OurShots {
    walls: WallIndex,
    bodies: BodyIndex<usize>,
    radius: f64,
    hits: Vec<ShotHit<usize>>,
}

impl OurShots {
    pub fn new(work: &Work) -> Self {
        let radius = work.level.tuning.radius();
        Self { walls: work.index(), bodies: BodyIndex::default(), radius, hits: Vec::new() }
    }
}

impl ShotEngine for OurShots {
    fn tick(&mut self, tick: &Tick, has_hit: &mut [bool]) {
        let layers = LayerFilter::default();
        self.bodies.clear();
        for (id, body) in tick.bodies.iter().enumerate() {
            let path = Trajectory::straight(body.a, body.b);
            self.bodies.insert(id, path, self.radius, layers).expect("within the limits");
        }
        let doors = MovingWalls::default();
        let sweeps = &WallSweeps::new(&doors, []);
        for (flight, has_hit) in tick.bullets.iter().zip(has_hit) {
            let mut bullet = Projectile::new(flight.a, flight.b - flight.a);
            bullet.radius = BULLET_RADIUS;
            let scene = Scene { walls: &self.walls, sweeps, bodies: &self.bodies };
            self.hits.clear();
            bullet
                .fly(scene, layers, Layers::NONE, 1.0, &mut self.hits)
                .expect("within the limits");
            *has_hit = !self.hits.is_empty();
        }
    }
}
