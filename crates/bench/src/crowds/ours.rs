//! Firm bodies, with a whole report for each.

use bevy::tasks::{TaskPool, TaskPoolBuilder};
use collision::motion::{Body, Crowd, Solidity, Threads};
use collision::{DVec2, WallIndex};

use super::{CrowdEngine, RADIUS, Scene, TICK};

pub struct OurCrowd {
    walls: WallIndex,
    bodies: Vec<Body>,
    crowd: Crowd,
    threads: Helpers,
}

/// One thread besides the calling one, or none.
struct Helpers(Option<TaskPool>);

impl Threads for Helpers {
    fn for_each_chunk<T: Send>(&self, items: &mut [T], visit: impl Fn(usize, &mut [T]) + Sync) {
        let Some(pool) = &self.0 else { return visit(0, items) };
        // The same half for each thread on every tick, so that its reports stay in that core's cache.
        let (first, second) = items.split_at_mut(items.len() / 2);
        let middle = first.len();
        pool.scope_with_executor(false, None, |scope| {
            scope.spawn(async { visit(middle, second) });
            visit(0, first);
        });
    }
}

impl OurCrowd {
    pub fn new(scene: &Scene, threads: usize) -> Self {
        let solid = |&start| Body::new(start, RADIUS).with_solidity(Solidity::Firm);
        Self {
            walls: WallIndex::build(scene.walls.iter().copied()).expect("walls within the limits"),
            bodies: scene.starts.iter().map(solid).collect(),
            crowd: Crowd::default(),
            threads: Helpers((threads > 1).then(|| TaskPoolBuilder::new().num_threads(1).build())),
        }
    }
}

impl CrowdEngine for OurCrowd {
    fn tick(&mut self, velocities: &[DVec2], positions: &mut [DVec2]) {
        for (body, velocity) in self.bodies.iter_mut().zip(velocities) {
            body.wanted = velocity * TICK;
        }
        self.crowd.slide(&self.walls, &mut self.bodies, &self.threads);
        for (position, body) in positions.iter_mut().zip(&self.bodies) {
            *position = body.position;
        }
    }
}
