//! Avian's `MoveAndSlide`, called as a system calls it. No physics step is timed.

use std::time::Duration;

use avian2d::collider_tree::{ColliderTreeOptimization, TreeOptimizationMode};
use avian2d::prelude::*;
use bevy::ecs::system::SystemState;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use collision::{DVec2, Segment};

use super::{BoxEngine, Engine};

pub struct Avian {
    pub app: App,
    parameter: SystemState<MoveAndSlide<'static, 'static>>,
    radius: f32,
    shape: Collider,
}

impl Engine for Avian {
    const NAME: &'static str = "avian";

    fn new(walls: &[Segment], radius: f64) -> Self {
        let units_a_metre = 32.0 * radius / 15.0;
        let physics = PhysicsPlugins::default().with_length_unit(units_a_metre as f32);
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, TransformPlugin, physics));
        app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
        app.insert_resource(ColliderTreeOptimization {
            optimization_mode: TreeOptimizationMode::FullRebuild,
            ..default()
        });
        app.finish();
        for wall in walls {
            // Each about its own middle, where `f32` is at its best.
            let middle = wall.a.midpoint(wall.b);
            let shape = Collider::segment((wall.a - middle).as_vec2(), (wall.b - middle).as_vec2());
            let place = Transform::from_translation(middle.as_vec2().extend(0.0));
            app.world_mut().spawn((RigidBody::Static, shape, place));
        }
        // The first frame has no step. The next ones place the colliders and build the tree.
        for _ in 0..3 {
            app.update();
        }
        let parameter = SystemState::new(app.world_mut());
        Self { app, parameter, radius: radius as f32, shape: Collider::circle(radius as f32) }
    }

    fn mover(&mut self) -> impl FnMut(DVec2, DVec2) -> DVec2 {
        let mover = self.parameter.get(self.app.world()).expect("the plugins were added");
        let shape = &self.shape;
        let config = MoveAndSlideConfig::default();
        let filter = SpatialQueryFilter::default();
        move |from, by| {
            let moved = mover.move_and_slide(
                shape,
                from.as_vec2(),
                0.0,
                by.as_vec2(),
                Duration::from_secs(1),
                &config,
                &filter,
                |_| MoveAndSlideHitResponse::Accept,
            );
            moved.position.as_dvec2()
        }
    }
}

impl BoxEngine for Avian {
    fn with_square(self) -> Self {
        Self { shape: Collider::rectangle(2.0 * self.radius, 2.0 * self.radius), ..self }
    }
}
