//! An endless cave that is made in chunks as you go, and dug away a tile at a time.
//!
//! `cargo run --example dig`. Arrows move, holding Space digs, and B buries you.

use bevy::input::common_conditions::{input_just_pressed, input_pressed};
use bevy::prelude::*;
use wallslide::prelude::*;

const TILE: f64 = 32.0;
const CHUNK_TILES: i32 = 16;
const CHUNK: f64 = TILE * CHUNK_TILES as f64;

#[derive(Component, PartialEq)]
struct Chunk(IVec2);

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, WallslidePlugin, WallslideGizmosPlugin))
        .add_systems(Startup, set_up)
        .add_systems(Update, (steer, add_chunks, follow))
        .add_systems(Update, bury.run_if(input_just_pressed(KeyCode::KeyB)))
        .add_systems(
            FixedUpdate,
            dig.after(WallslideSystems::Slide).run_if(input_pressed(KeyCode::Space)),
        )
        .run()
}

fn set_up(mut commands: Commands) {
    commands.spawn(Camera2d);
    // If this is in rock, the body goes to the nearest place where it fits.
    commands.spawn((Body::new(12.0), SlideReport::default()));
}

fn tile_at(cell: IVec2) -> Tile {
    let point = 0.35 * cell.as_vec2();
    match (point.x + (0.7 * point.y).cos()).sin() * (point.y + (0.5 * point.x).sin()).cos() {
        ..-0.85 => Tile::WATER,
        0.1.. => Tile::SOLID,
        _ => Tile::OPEN,
    }
}

/// Grids side by side act as one ground.
fn add_chunks(mut commands: Commands, player: Single<&Position>, chunks: Query<&Chunk>) -> Result {
    let own = (player.0 / CHUNK).floor().as_ivec2();
    for place in (0..25).map(|index| own + IVec2::new(index % 5, index / 5) - 2) {
        if !chunks.iter().any(|chunk| *chunk == Chunk(place)) {
            let first = place * CHUNK_TILES;
            let grid = TileGrid::from_fn([CHUNK_TILES as u32; 2], [TILE; 2], |cell| {
                tile_at(first + cell)
            })?;
            let corner = (place.as_dvec2() * CHUNK).as_vec2();
            commands.spawn((
                Chunk(place),
                TileWalls::new(grid),
                Transform::from_translation(corner.extend(0.0)),
            ));
        }
    }
    Ok(())
}

/// Water cannot be dug.
fn dig(mut contacts: MessageReader<WallContact>, mut grids: Query<&mut TileWalls>) {
    for contact in contacts.read() {
        if let (Ok(mut tiles), Some(cell)) = (grids.get_mut(contact.wall), contact.tile)
            && tiles.get(cell) == Tile::SOLID
        {
            tiles.set(cell, Tile::OPEN);
        }
    }
}

fn bury(mut commands: Commands, player: Single<&Transform, With<Body>>) {
    commands.spawn((WallShape::solid(RegularPolygon::new(40.0, 6)), **player));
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
