//! The library, as a game uses it.

mod boxes;
mod contacts;
mod crowds;
mod drawing;
mod ggrs;
mod ground;
mod hits;
mod layers;
mod levels;
mod movement;
mod parents;
mod queries;
mod rollback;
mod routes;
mod stakes;
mod teleports;
mod walls;
mod warnings;
mod world;
mod zones;

use std::time::Duration;

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy::time::TimeUpdateStrategy;
use wallslide::level;
use wallslide::prelude::*;

pub fn game() -> App {
    let mut app = App::new();
    let assets = AssetPlugin { file_path: "tests/fixtures".into(), ..default() };
    app.add_plugins((MinimalPlugins, TransformPlugin, assets, WallslidePlugin))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    app.update();
    app
}

fn upright(x: f64) -> Wall {
    Wall::new([x, -500.0], [x, 500.0])
}

fn runner(app: &mut App) -> Entity {
    app.world_mut().spawn((Body::new(15.0), Intent::towards(Vec2::X))).id()
}

fn add_runners(app: &mut App, count: usize) {
    for _ in 0..count {
        runner(app);
    }
}

fn x_after(app: &mut App, body: Entity, ticks: usize) -> f64 {
    for _ in 0..ticks {
        app.update();
    }
    app.world().get::<Position>(body).unwrap().x
}

pub fn get<C: Component + Clone>(app: &App, entity: Entity) -> C {
    app.world().get::<C>(entity).unwrap().clone()
}

fn edit<C>(app: &mut App, entity: Entity) -> Mut<'_, C>
where
    C: Component<Mutability = bevy::ecs::component::Mutable>,
{
    app.world_mut().get_mut(entity).unwrap()
}

fn spawn(app: &mut App, bundle: impl Bundle) -> Entity {
    app.world_mut().spawn(bundle).id()
}

fn insert(app: &mut App, entity: Entity, bundle: impl Bundle) {
    app.world_mut().entity_mut(entity).insert(bundle);
}

fn drawn(app: &App, body: Entity) -> Vec2 {
    get::<Transform>(app, body).translation.xy()
}

fn set_frame_rate(app: &mut App, frames_per_second: f64) {
    let frame = Duration::from_secs_f64(1.0 / frames_per_second);
    app.insert_resource(TimeUpdateStrategy::ManualDuration(frame));
}

/// Where the body is drawn in each of the next frames.
fn film(app: &mut App, body: Entity, frames: usize) -> Vec<Vec2> {
    let next_frame = |_| {
        app.update();
        drawn(app, body)
    };
    (0..frames).map(next_frame).collect()
}

fn drain<M: Message>(app: &mut App) -> Vec<M> {
    app.world_mut().resource_mut::<Messages<M>>().drain().collect()
}

/// The messages of the next frames.
fn sent_in<M: Message>(app: &mut App, frames: usize) -> Vec<M> {
    let next_frame = |_| {
        app.update();
        drain(app)
    };
    (0..frames).flat_map(next_frame).collect()
}

#[track_caller]
fn assert_near(actual: impl Into<DVec2>, expected: [f64; 2]) {
    let actual = actual.into();
    assert!(actual.distance(expected.into()) < 1e-4, "{actual} is not {expected:?}");
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Screen {
    #[default]
    Playing,
    Menu,
}

fn add_screens(app: &mut App) {
    app.add_plugins(StatesPlugin).init_state::<Screen>();
}

fn go_to(app: &mut App, screen: Screen) {
    app.world_mut().resource_mut::<NextState<Screen>>().set(screen);
}
