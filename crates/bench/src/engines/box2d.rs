// Box2D is C, and a safe wrapper would add its own cost to the peer's.
#![allow(unsafe_code)]

use std::ffi::c_void;

use boxdd_sys::ffi::*;
use collision::{DVec2, Segment};

use super::Engine;

const ROUNDS: usize = 5;
const MOST_PLANES: usize = 16;

pub struct Box2d {
    pub world: b2WorldId,
    mover: b2Capsule,
    filter: b2QueryFilter,
    /// A round that moves less than this, 0.01 m, is the last.
    settled: f64,
}

struct Planes {
    planes: [std::mem::MaybeUninit<b2CollisionPlane>; MOST_PLANES],
    count: usize,
}

pub fn vector(point: DVec2) -> b2Vec2 {
    b2Vec2 { x: point.x as f32, y: point.y as f32 }
}

unsafe extern "C" fn collect(
    _: b2ShapeId,
    result: *const b2PlaneResult,
    context: *mut c_void,
) -> bool {
    // SAFETY: Box2D passes a live result, and the `Planes` that `slide` lent it.
    let (result, found) = unsafe { (&*result, &mut *context.cast::<Planes>()) };
    if result.hit && found.count < MOST_PLANES {
        found.planes[found.count].write(b2CollisionPlane {
            plane: result.plane,
            pushLimit: f32::MAX,
            push: 0.0,
            clipVelocity: true,
        });
        found.count += 1;
    }
    true
}

impl Engine for Box2d {
    const NAME: &'static str = "box2d";

    fn new(walls: &[Segment], radius: f64) -> Self {
        let metre = 2.0 * radius;
        let origin = vector(DVec2::ZERO);
        // SAFETY: every definition comes from Box2D's defaults, and outlives the call that reads it.
        unsafe {
            b2SetLengthUnitsPerMeter(metre as f32);
            let world = b2CreateWorld(&b2DefaultWorldDef());
            let ground = b2CreateBody(world, &b2DefaultBodyDef());
            // No rigid body will touch the walls, so none of that is prepared.
            let shape = b2ShapeDef {
                invokeContactCreation: false,
                updateBodyMass: false,
                ..b2DefaultShapeDef()
            };
            for wall in walls {
                if wall.length() > 0.006 * metre {
                    b2CreateSegmentShape(
                        ground,
                        &shape,
                        &b2Segment { point1: vector(wall.a), point2: vector(wall.b) },
                    );
                } else {
                    b2CreateCircleShape(
                        ground,
                        &shape,
                        &b2Circle { center: vector(wall.a), radius: 0.0 },
                    );
                }
            }
            b2World_RebuildStaticTree(world);
            let mover = b2Capsule { center1: origin, center2: origin, radius: radius as f32 };
            Self { world, mover, filter: b2DefaultQueryFilter(), settled: 0.01 * metre }
        }
    }

    fn mover(&mut self) -> impl FnMut(DVec2, DVec2) -> DVec2 {
        |from, by| self.slide(from, by)
    }
}

impl Box2d {
    fn slide(&self, from: DVec2, by: DVec2) -> DVec2 {
        let target = from + by;
        let mut position = from;
        for _ in 0..ROUNDS {
            let mut found =
                Planes { planes: [std::mem::MaybeUninit::uninit(); MOST_PLANES], count: 0 };
            // SAFETY: the world is alive, and the first `count` planes have been written.
            let (wanted, share) = unsafe {
                b2World_CollideMover(
                    self.world,
                    vector(position),
                    &self.mover,
                    self.filter,
                    Some(collect),
                    (&raw mut found).cast(),
                );
                let wanted = b2SolvePlanes(
                    vector(target - position),
                    found.planes.as_mut_ptr().cast(),
                    found.count as i32,
                )
                .translation;
                (
                    wanted,
                    b2World_CastMover(
                        self.world,
                        vector(position),
                        &self.mover,
                        wanted,
                        self.filter,
                    ),
                )
            };
            let step = DVec2::new(wanted.x.into(), wanted.y.into()) * f64::from(share);
            position += step;
            if step.length() < self.settled || (found.count == 0 && share == 1.0) {
                break;
            }
        }
        position
    }
}

impl Drop for Box2d {
    fn drop(&mut self) {
        // SAFETY: the world was made by `new`, and is destroyed once.
        unsafe { b2DestroyWorld(self.world) }
    }
}
