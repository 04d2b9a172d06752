//! The real plugins, with no window.

// Helpers outside `#[test]` functions should fail a test the same way.
#![allow(clippy::unwrap_used)]

#[cfg(feature = "ldtk")]
mod ldtk;
#[cfg(feature = "tiled")]
mod tiled;
mod tilemap;

use bevy::app::Plugins;
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::WgpuSettings;
use bevy::time::TimeUpdateStrategy;
use bevy_ecs_tilemap::prelude::*;
use wallslide::collision::{Walls, solid_at};
use wallslide::prelude::*;
use wallslide_tilemaps::*;

fn game<M>(plugins: impl Plugins<M>) -> App {
    let no_gpu = RenderPlugin {
        render_creation: WgpuSettings { backends: None, ..default() }.into(),
        ..default()
    };
    let mut app = App::new();
    app.add_plugins(
        DefaultPlugins
            .set(no_gpu)
            .disable::<bevy::winit::WinitPlugin>()
            .disable::<bevy::log::LogPlugin>(),
    )
    // Without a renderer, nothing else adds it, and despawning a tilemap needs it.
    .add_plugins(bevy::render::sync_world::SyncWorldPlugin)
    .add_plugins((WallslidePlugin, TilemapWallsPlugin))
    .add_plugins(plugins)
    .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    app.finish();
    app.cleanup();
    app.update();
    app
}

fn run(app: &mut App, ticks: usize) {
    for _ in 0..ticks {
        app.update();
    }
}

/// Runs until a map has loaded and has this component somewhere.
#[cfg(any(feature = "tiled", feature = "ldtk"))]
fn wait_for<C: Component>(app: &mut App) {
    let is_there = (0..5000).any(|_| {
        app.update();
        std::thread::sleep(std::time::Duration::from_millis(1));
        app.world_mut().query::<&C>().iter(app.world()).next().is_some()
    });
    assert!(is_there, "the map did not load");
    run(app, 2);
}

/// The collision layer of the solid ground at each point.
fn layers_at<const N: usize>(app: &mut App, points: [[f32; 2]; N]) -> [Option<u8>; N] {
    let layers = move |walls: WallQuery| {
        points.map(|point| {
            Some(walls.wall_kind(solid_at(&walls, Vec2::from(point).as_dvec2())?).layer)
        })
    };
    app.world_mut().run_system_once(layers).unwrap()
}

/// The tile that a ray meets first, and how far it went.
fn tile_hit(app: &mut App, from: Vec2, by: Vec2) -> (Entity, f64) {
    let cast = move |walls: WallQuery, tiles: TileLookup| {
        let hit = walls.cast_ray(from, by).unwrap().unwrap();
        (tiles.get(hit.wall, hit.tile).unwrap(), hit.distance)
    };
    app.world_mut().run_system_once(cast).unwrap()
}

/// Where a body of radius 6 stops, on its way to the right.
fn stop_of_walk(app: &mut App, from: [f32; 2]) -> f64 {
    let start = Transform::from_xyz(from[0], from[1], 0.0);
    let body = app
        .world_mut()
        .spawn((Body::new(6.0).with_speed(640.0), Intent::towards(Vec2::X), start))
        .id();
    run(app, 30);
    let stop = app.world().get::<Position>(body).unwrap().x;
    app.world_mut().despawn(body);
    stop
}
