//! Box2D's closest circle cast, among kinematic bodies that make no contacts. A step of one sub-step moves them.

// Box2D is C, and a safe wrapper would add its own cost to the peer's.
#![allow(unsafe_code)]

use std::ffi::c_void;

use boxdd_sys::ffi::*;
use collision::DVec2;

use super::ShotEngine;
use super::script::{BULLET_RADIUS, Tick};
use crate::engines::{Box2d, Engine, box2d_vector as vector};
use crate::work::Work;

const BULLET_BITS: u64 = 2;

pub struct Box2dShots {
    walls: Box2d,
    bodies: Vec<b2BodyId>,
}

impl Box2dShots {
    pub fn new(work: &Work, first: &Tick) -> Self {
        let radius = work.level.tuning.radius();
        let walls = Box2d::new(&work.level.walls, radius);
        let circle = b2Circle { center: vector(DVec2::ZERO), radius: radius as f32 };
        // SAFETY: every definition comes from Box2D's defaults, and outlives the call that reads it.
        let bodies = first.bodies.iter().map(|start| unsafe {
            let mut shape = b2DefaultShapeDef();
            shape.filter.maskBits = BULLET_BITS;
            let definition = b2BodyDef {
                type_: b2BodyType_b2_kinematicBody,
                position: vector(start.a),
                enableSleep: false,
                ..b2DefaultBodyDef()
            };
            let body = b2CreateBody(walls.world, &definition);
            b2CreateCircleShape(body, &shape, &circle);
            body
        });
        Self { bodies: bodies.collect(), walls }
    }
}

/// Returning the fraction shortens the cast, so that only nearer shapes are tried.
unsafe extern "C" fn keep_closest(
    _: b2ShapeId,
    _: b2Pos,
    _: b2Vec2,
    fraction: f32,
    has_hit: *mut c_void,
) -> f32 {
    // SAFETY: this is the `bool` that `tick` lent to Box2D.
    unsafe { *has_hit.cast::<bool>() = true };
    fraction
}

impl ShotEngine for Box2dShots {
    fn tick(&mut self, tick: &Tick, has_hit: &mut [bool]) {
        let world = self.walls.world;
        let filter = b2QueryFilter { categoryBits: BULLET_BITS, maskBits: u64::MAX };
        // SAFETY: the world and its bodies are alive until this is dropped.
        unsafe {
            for (&body, step) in self.bodies.iter().zip(&tick.bodies) {
                let now = b2Body_GetPosition(body);
                let by = step.b - DVec2::new(now.x.into(), now.y.into());
                b2Body_SetLinearVelocity(body, vector(by));
            }
            b2World_Step(world, 1.0, 1);
            let circle = b2MakeProxy(&vector(DVec2::ZERO), 1, BULLET_RADIUS as f32);
            for (flight, has_hit) in tick.bullets.iter().zip(has_hit) {
                *has_hit = false;
                let (from, by) = (vector(flight.a), vector(flight.b - flight.a));
                let context = std::ptr::from_mut(has_hit).cast();
                b2World_CastShape(world, from, &circle, by, filter, Some(keep_closest), context);
            }
        }
    }
}
