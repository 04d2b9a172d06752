//! The wall slide: each body makes its wanted move among the walls.

mod circle;
mod push;
mod report;
mod sliding_body;

use bevy::prelude::*;
use collision::Slide;
use collision::motion::{Crowd, Threads};

pub use self::push::{Crushed, WallBlocked, move_walls};
pub use self::report::SlideReport;
use self::sliding_body::{SlidingBody, Tick};
use super::body::Solid;
use super::threads::TaskPoolThreads;
use super::walls::WallQuery;

/// Enough bodies that their waits for memory overlap, and few enough that their walls stay in the cache.
const BODIES_PER_PREFETCH: usize = 32;

pub fn plugin(app: &mut App) {
    app.init_resource::<push::WallPushes>().register_type::<SlideReport>();
    app.add_message::<WallBlocked>().add_message::<Crushed>();
}

/// The wall-slide system. For each body: slide it, store its position, and note what it touched.
pub fn slide_bodies(walls: WallQuery, tick: Tick, mut bodies: Query<SlidingBody, Without<Solid>>) {
    let map = &*walls.map;
    let mut bodies: Vec<_> = bodies.iter_mut().collect();
    TaskPoolThreads.for_each_chunk(&mut bodies, |_, bodies| {
        let mut slide = Slide::default();
        for batch in bodies.chunks_mut(BODIES_PER_PREFETCH) {
            map.fixed.index.prefetch(batch.iter().map(|body| body.reach()));
            for body in batch {
                let circle = body.begin_move(map, &tick);
                let walls = map.all();
                let walls = circle.blocking(&walls);
                let result =
                    circle.mover.slide_into(&walls, circle.position, circle.wanted, &mut slide);
                body.finish_move(result.map(|()| &slide), map, &[], &tick);
            }
        }
    });
}

/// The same for the bodies that are solid, which must be moved together.
pub fn slide_solids(
    walls: WallQuery,
    tick: Tick,
    mut bodies: Query<SlidingBody, With<Solid>>,
    mut crowd: Local<Crowd>,
) {
    let map = &*walls.map;
    let mut bodies: Vec<_> = bodies.iter_mut().collect();
    let entities: Vec<_> = bodies.iter().map(|body| body.entity).collect();
    let mut circles: Vec<_> = bodies.iter_mut().map(|body| body.begin_move(map, &tick)).collect();
    crowd.slide(&map.all(), &mut circles, &TaskPoolThreads);
    TaskPoolThreads.for_each_chunk(&mut bodies, |first, bodies| {
        for (index, body) in (first..).zip(bodies) {
            if let Some(result) = crowd.report(index) {
                body.finish_move(result, map, &entities, &tick);
            }
        }
    });
}
