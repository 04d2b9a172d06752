//! The wall slide: each body makes its wanted move among the walls.

mod collider;
mod impacts;
mod push;
mod report;
mod sliding_body;

use bevy::prelude::*;
use bevy::utils::Parallel;
use collision::Slide;
use collision::motion::{ColliderId, Crowd, Threads};

pub use self::impacts::{Impact, Impacts, clear_impacts};
pub use self::push::{Crushed, WallBlocked, WallPushes, move_walls};
pub use self::report::{SlideReport, note_asked_moves};
use self::sliding_body::{SlidingBody, Tick};
use super::body::Solid;
use super::threads::{TaskPoolThreads, for_each_batch};
use super::walls::WallQuery;

pub fn plugin(app: &mut App) {
    app.init_resource::<WallPushes>().register_type::<SlideReport>();
    app.init_resource::<Impacts>().add_message::<WallBlocked>().add_message::<Crushed>();
}

/// The wall-slide system. For each body: slide it, store its position, and note what it touched.
pub fn slide_bodies(
    walls: WallQuery,
    tick: Tick,
    mut bodies: Query<SlidingBody, Without<Solid>>,
    mut found: Local<Parallel<Vec<Impact<ColliderId>>>>,
    mut impacts: ResMut<Impacts>,
) {
    let map = &*walls.map;
    for_each_batch(&mut bodies, |batch| {
        map.fixed.index.prefetch(batch.iter().map(|body| body.reach()));
        let mut slide = Slide::default();
        let found = &mut found.borrow_local_mut();
        for body in batch {
            let collider = body.begin_move(map, &tick);
            let result = collider.slide_into(&map.all(), &mut slide);
            body.finish_move(result.map(|()| &slide), map, &[], &tick, found);
        }
    });
    impacts.gather(&mut found, map, &[]);
}

/// The same for the bodies that are solid, which must be moved together.
pub fn slide_solids(
    walls: WallQuery,
    tick: Tick,
    mut bodies: Query<SlidingBody, With<Solid>>,
    mut crowd: Local<Crowd>,
    mut found: Local<Parallel<Vec<Impact<ColliderId>>>>,
    mut impacts: ResMut<Impacts>,
) {
    let map = &*walls.map;
    let mut bodies: Vec<_> = bodies.iter_mut().collect();
    bodies.sort_by_cached_key(|body| *body.order);
    let entities: Vec<_> = bodies.iter().map(|body| body.entity).collect();
    let mut colliders: Vec<_> = bodies.iter_mut().map(|body| body.begin_move(map, &tick)).collect();
    crowd.slide(&map.all(), &mut colliders, &TaskPoolThreads);
    TaskPoolThreads.for_each_chunk(&mut bodies, |first, bodies| {
        let found = &mut found.borrow_local_mut();
        for (index, body) in (first..).zip(bodies) {
            if let Some(result) = crowd.report(index) {
                body.finish_move(result, map, &entities, &tick, found);
            }
        }
    });
    impacts.gather(&mut found, map, &entities);
}
