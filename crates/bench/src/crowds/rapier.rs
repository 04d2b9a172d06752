//! Rapier's dynamic balls, in metres: no gravity, friction, turning or sleep, and its usual solver.

use collision::DVec2;
use rapier2d::prelude::*;

use super::{CrowdEngine, RADIUS, Scene, TICK};

const UNITS_PER_METRE: f64 = 32.0;

pub struct RapierCrowd {
    world: PhysicsWorld,
    bodies: Vec<RigidBodyHandle>,
}

fn metres(point: DVec2) -> Vector {
    (point / UNITS_PER_METRE).as_vec2().to_array().into()
}

impl RapierCrowd {
    pub fn new(scene: &Scene) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = Vector::ZERO;
        world.integration_parameters.dt = TICK as f32;
        for wall in &scene.walls {
            world
                .colliders
                .insert(ColliderBuilder::segment(metres(wall.a), metres(wall.b)).friction(0.0));
        }
        let bodies = scene.starts.iter().map(|&start| {
            let body = RigidBodyBuilder::dynamic()
                .translation(metres(start))
                .lock_rotations()
                .can_sleep(false);
            world
                .insert(
                    body,
                    ColliderBuilder::ball((RADIUS / UNITS_PER_METRE) as f32).friction(0.0),
                )
                .0
        });
        Self { bodies: bodies.collect(), world }
    }
}

impl CrowdEngine for RapierCrowd {
    fn tick(&mut self, velocities: &[DVec2], positions: &mut [DVec2]) {
        for (&body, &velocity) in self.bodies.iter().zip(velocities) {
            self.world.bodies[body].set_linvel(metres(velocity), false);
        }
        self.world.step();
        for (position, &body) in positions.iter_mut().zip(&self.bodies) {
            let now = self.world.bodies[body].translation();
            *position = DVec2::new(now.x.into(), now.y.into()) * UNITS_PER_METRE;
        }
    }
}
