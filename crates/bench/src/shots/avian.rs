//! Avian's `SpatialQuery::cast_shape`, among kinematic bodies. Only their tree is updated: no physics step is timed.

use avian2d::collider_tree::{ColliderTrees, update_moved_collider_aabbs};
use avian2d::prelude::*;
use bevy::ecs::system::SystemState;
use bevy::prelude::*;

use super::ShotEngine;
use super::script::{BULLET_RADIUS, Tick};
use crate::engines::{Avian, Engine};
use crate::work::Work;

pub struct AvianShots {
    app: App,
    bodies: Vec<Entity>,
    query: SystemState<SpatialQuery<'static, 'static>>,
}

impl AvianShots {
    pub fn new(work: &Work, first: &Tick) -> Self {
        let radius = work.level.tuning.radius();
        let mut app = Avian::new(&work.level.walls, radius).app;
        let bodies = first.bodies.iter().map(|start| {
            let place = Transform::from_translation(start.a.as_vec2().extend(0.0));
            (RigidBody::Kinematic, Collider::circle(radius as f32), place)
        });
        let bodies = app.world_mut().spawn_batch(bodies).collect();
        app.update();
        let query = SystemState::new(app.world_mut());
        Self { app, bodies, query }
    }
}

impl ShotEngine for AvianShots {
    fn tick(&mut self, tick: &Tick, has_hit: &mut [bool]) {
        let world = self.app.world_mut();
        for (&body, step) in self.bodies.iter().zip(&tick.bodies) {
            world.get_mut::<Position>(body).expect("it is a body").0 = step.b.as_vec2();
        }
        let update = update_moved_collider_aabbs::<Collider>;
        world.run_system_cached(update).expect("the plugins were added");
        world.resource_mut::<ColliderTrees>().kinematic_tree.rebuild_full();

        let query = self.query.get(world).expect("the plugins were added");
        let circle = Collider::circle(BULLET_RADIUS as f32);
        let filter = SpatialQueryFilter::default();
        for (flight, has_hit) in tick.bullets.iter().zip(has_hit) {
            let by = (flight.b - flight.a).as_vec2();
            let (aim, length) = Dir2::new_and_length(by).expect("a bullet moves");
            let config = ShapeCastConfig::from_max_distance(length);
            let hit = query.cast_shape(&circle, flight.a.as_vec2(), 0.0, aim, &config, &filter);
            *has_hit = hit.is_some();
        }
    }
}
