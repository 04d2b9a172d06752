//! What the three examples share: a window, and a player who digs while Space is held.

use bevy::prelude::*;
use wallslide::prelude::*;
use wallslide_tilemaps::{TileLookup, TilemapWallsPlugin};

pub fn plugin(app: &mut App) {
    app.add_plugins(DefaultPlugins.set(ImagePlugin::default_nearest()))
        .add_plugins((WallslidePlugin, WallslideGizmosPlugin, TilemapWallsPlugin))
        .add_systems(Startup, spawn)
        .add_systems(Update, (steer, dig));
}

fn spawn(mut commands: Commands) {
    commands.spawn((Camera2d, Transform::from_scale(Vec3::new(0.25, 0.25, 1.0))));
    // The report is for the gizmos, which draw the body.
    commands.spawn((Body::new(6.0).with_speed(80.0), Intent::default(), SlideReport::default()));
}

fn steer(keys: Res<ButtonInput<KeyCode>>, mut intent: Single<&mut Intent>) {
    let held = |key| f32::from(keys.pressed(key));
    intent.direction.x = held(KeyCode::ArrowRight) - held(KeyCode::ArrowLeft);
    intent.direction.y = held(KeyCode::ArrowUp) - held(KeyCode::ArrowDown);
}

fn dig(
    mut commands: Commands,
    keys: Res<ButtonInput<KeyCode>>,
    mut contacts: MessageReader<WallContact>,
    tiles: TileLookup,
) {
    for contact in contacts.read().filter(|_| keys.pressed(KeyCode::Space)) {
        if let Some(tile) = tiles.get(contact.wall, contact.tile) {
            commands.entity(tile).try_despawn();
        }
    }
}
