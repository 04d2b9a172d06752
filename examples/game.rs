//! A whole game: steer to the goal of a level saved in the prototype.
//!
//! `cargo run --example game [LEVEL]`, where `LEVEL` is a level file.

use bevy::{asset::UnapprovedPathMode, prelude::*};
use wallslide::prelude::*;

#[derive(Component)]
struct Player;

fn main() -> AppExit {
    // So that the level can be outside `assets`.
    let assets = AssetPlugin { unapproved_path_mode: UnapprovedPathMode::Allow, ..default() };
    App::new()
        .add_plugins((DefaultPlugins.set(assets), WallslidePlugin, WallslideGizmosPlugin))
        .add_systems(Startup, set_up)
        .add_systems(Update, (steer, follow, finish, show_bodies))
        .run()
}

fn set_up(mut commands: Commands, assets: Res<AssetServer>) {
    let given = std::env::args_os().nth(1).and_then(|file| std::path::absolute(file).ok());
    let level = assets.load(given.unwrap_or("levels/course-slalom.level.ron".into()));
    commands.spawn(Camera2d);
    commands.spawn(LevelWalls(level.clone()));
    // The level gives the body its position and its tuning. The report is for the gizmos.
    commands.spawn((Player, StartIn(level), SlideReport::default())).observe(send_back);
}

fn send_back(hit: On<HazardHit>, walls: Single<&LevelWalls>, mut commands: Commands) {
    commands.entity(hit.body).insert(StartIn(walls.0.clone()));
}

/// The level brings its crates and chasers. A real game would give them sprites here.
fn show_bodies(mut commands: Commands, bodies: Query<Entity, Added<SpawnedBody>>) {
    for body in &bodies {
        commands.entity(body).insert(SlideReport::default());
    }
}

fn steer(keys: Res<ButtonInput<KeyCode>>, mut intent: Single<&mut Intent, With<Player>>) {
    let held = |key| f32::from(keys.pressed(key));
    intent.direction.x = held(KeyCode::ArrowRight) - held(KeyCode::ArrowLeft);
    intent.direction.y = held(KeyCode::ArrowUp) - held(KeyCode::ArrowDown);
    intent.dash |= keys.just_pressed(KeyCode::Space);
}

fn follow(
    player: Single<&Transform, With<Player>>,
    mut camera: Single<&mut Transform, (With<Camera>, Without<Player>)>,
) {
    camera.translation = player.translation;
}

fn finish(
    mut commands: Commands,
    mut gizmos: Gizmos,
    levels: Res<Assets<LevelAsset>>,
    walls: Single<&LevelWalls>,
    player: Single<(Entity, &Position), With<Player>>,
) {
    let Some(goal) = levels.get(&walls.0).and_then(|level| level.goal) else { return };
    gizmos.circle_2d(goal.centre.as_vec2(), goal.radius as f32, Color::WHITE);
    if player.1.distance(goal.centre) < goal.radius {
        println!("You made it!");
        commands.entity(player.0).insert(StartIn(walls.0.clone()));
    }
}
