//! A room prefab that is turned, and a door in it that leads to a saved level.
//!
//! `cargo run --example rooms`. Arrows move.

use bevy::prelude::*;
use wallslide::prelude::*;

#[derive(Component)]
struct Lobby;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, WallslidePlugin, WallslideGizmosPlugin))
        .add_systems(Startup, set_up)
        .add_systems(Update, (steer, follow))
        .run()
}

fn set_up(mut commands: Commands) {
    commands.spawn(Camera2d);
    commands.spawn((Body::new(15.0), SlideReport::default()));
    let turned = Transform::from_rotation(Quat::from_rotation_z(0.4));
    commands.spawn((Lobby, turned, WallShape::new(Rectangle::new(600.0, 300.0)))).with_children(
        |room| {
            room.spawn(Wall::new([-100.0, -150.0], [-100.0, 50.0]));
            let door = TriggerZone::new(Rectangle::new(20.0, 80.0));
            room.spawn((door, Transform::from_xyz(290.0, 0.0, 0.0))).observe(open_door);
        },
    );
}

/// The lobby stays until the next level's walls are there.
fn open_door(entered: On<ZoneEntered>, mut commands: Commands, assets: Res<AssetServer>) {
    let level = commands
        .spawn(LevelWalls(assets.load("levels/course-slalom.level.ron")))
        .observe(|_: On<LevelReady>, lobby: Single<Entity, With<Lobby>>, mut commands: Commands| {
            commands.entity(*lobby).despawn();
        })
        .observe(|failed: On<LevelFailed>| eprintln!("{}", failed.error))
        .id();
    commands.entity(entered.body).insert(StartAt(level));
    commands.entity(entered.zone).despawn();
}

fn steer(keys: Res<ButtonInput<KeyCode>>, mut intent: Single<&mut Intent>) {
    let held = |key| f32::from(keys.pressed(key));
    intent.direction.x = held(KeyCode::ArrowRight) - held(KeyCode::ArrowLeft);
    intent.direction.y = held(KeyCode::ArrowUp) - held(KeyCode::ArrowDown);
}

fn follow(
    player: Single<&Transform, With<Body>>,
    mut camera: Single<&mut Transform, (With<Camera>, Without<Body>)>,
) {
    camera.translation = player.translation;
}
