//! Box2D's dynamic circles: no gravity, friction, turning, sleep or events, and its usual four sub-steps.

// Box2D is C, and a safe wrapper would add its own cost to the peer's.
#![allow(unsafe_code)]

use boxdd_sys::ffi::*;
use collision::DVec2;

use super::{CrowdEngine, RADIUS, Scene, TICK};
use crate::engines::box2d_vector as vector;

pub struct Box2dCrowd {
    world: b2WorldId,
    bodies: Vec<b2BodyId>,
}

impl Box2dCrowd {
    pub fn new(scene: &Scene) -> Self {
        let origin = vector(DVec2::ZERO);
        // SAFETY: every definition comes from Box2D's defaults, and outlives the call that reads it.
        unsafe {
            b2SetLengthUnitsPerMeter(2.0 * RADIUS as f32);
            let world = b2CreateWorld(&b2WorldDef {
                gravity: origin,
                enableSleep: false,
                ..b2DefaultWorldDef()
            });
            let mut shape = b2DefaultShapeDef();
            shape.material.friction = 0.0;
            let ground = b2CreateBody(world, &b2DefaultBodyDef());
            for wall in &scene.walls {
                b2CreateSegmentShape(
                    ground,
                    &shape,
                    &b2Segment { point1: vector(wall.a), point2: vector(wall.b) },
                );
            }
            let mut definition =
                b2BodyDef { type_: b2BodyType_b2_dynamicBody, ..b2DefaultBodyDef() };
            definition.motionLocks.angularZ = true;
            let bodies = scene.starts.iter().map(|&start| {
                let body =
                    b2CreateBody(world, &b2BodyDef { position: vector(start), ..definition });
                b2CreateCircleShape(
                    body,
                    &shape,
                    &b2Circle { center: origin, radius: RADIUS as f32 },
                );
                body
            });
            Self { world, bodies: bodies.collect() }
        }
    }
}

impl CrowdEngine for Box2dCrowd {
    fn tick(&mut self, velocities: &[DVec2], positions: &mut [DVec2]) {
        // SAFETY: the world and its bodies are alive until this is dropped.
        unsafe {
            for (&body, &velocity) in self.bodies.iter().zip(velocities) {
                b2Body_SetLinearVelocity(body, vector(velocity));
            }
            b2World_Step(self.world, TICK as f32, 4);
            for (position, &body) in positions.iter_mut().zip(&self.bodies) {
                let now = b2Body_GetPosition(body);
                *position = DVec2::new(now.x.into(), now.y.into());
            }
        }
    }
}

impl Drop for Box2dCrowd {
    fn drop(&mut self) {
        // SAFETY: the world was made by `new`, and is destroyed once.
        unsafe { b2DestroyWorld(self.world) }
    }
}
