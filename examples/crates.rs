//! A block puzzle: a box with round corners pushes square crates down corridors of their own width.
//!
//! `cargo run --example crates`. Arrows move, C crouches under the low beam, and R starts again.

use bevy::prelude::*;
use wallslide::prelude::*;

const TILE: f64 = 64.0;

/// `@` is the player, `$` a crate, `x` a plate and `-` a beam.
const MAP: [&str; 8] = [
    "############",
    "#....#.....#",
    "#.@$......x#",
    "#....#.#####",
    "#.$..#....##",
    "#....-....##",
    "##x#########",
    "############",
];

#[derive(Component)]
struct Player;

/// Where a body goes back to.
#[derive(Component)]
struct Home(Position);

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, WallslidePlugin, WallslideGizmosPlugin))
        .add_systems(Startup, set_up)
        .add_systems(Update, (steer, start_again, light_plates))
        .run()
}

/// Its corners take it round any edge that it clips by less than 20.
fn player_shape(height: f64) -> Shape {
    Shape::rounded([48.0, height], 20.0)
}

fn set_up(mut commands: Commands) -> Result {
    let rows = MAP.map(|row| row.replace(['@', '$', 'x', '-'], "."));
    let grid = TileGrid::from_rows([TILE, TILE], rows)?;
    for cell in grid.cells() {
        let centre = grid.centre_of(cell);
        let place = Transform::from_translation(centre.as_vec2().extend(0.0));
        let home = Home(Position(centre));
        match MAP[MAP.len() - 1 - cell.y as usize].as_bytes()[cell.x as usize] {
            b'@' => {
                let body =
                    Body::new(player_shape(60.0)).with_speed(240.0).with_keep_speed_beyond(10.0);
                commands.spawn((Player, body, Solid, SlideReport::default(), place, home));
            }
            b'$' => {
                let sprite =
                    Sprite::from_color(Color::srgb(0.7, 0.5, 0.2), Vec2::splat(TILE as f32));
                commands.spawn((
                    Body::new(Shape::rectangle([TILE, TILE])),
                    Pushable,
                    sprite,
                    place,
                    home,
                ));
            }
            b'x' => {
                let sprite = Sprite::from_color(Color::BLACK, Vec2::splat(16.0));
                commands.spawn((
                    TriggerZone::new(Rectangle::new(16.0, 16.0)),
                    sprite,
                    place.with_translation(place.translation.with_z(1.0)),
                ));
            }
            b'-' => {
                _ = commands.spawn((WallShape::solid(Rect::new(-32.0, 12.0, 32.0, 32.0)), place))
            }
            _ => {}
        }
    }
    commands.spawn((
        Camera2d,
        Transform::from_translation(grid.bounds().centre().as_vec2().extend(0.0)),
    ));
    commands.spawn(TileWalls::new(grid));
    Ok(())
}

/// It stands up only where there is room to.
fn steer(
    keys: Res<ButtonInput<KeyCode>>,
    walls: WallQuery,
    player: Single<(&mut Intent, &mut Body, &Position), With<Player>>,
) -> Result {
    let (mut intent, mut body, position) = player.into_inner();
    let held = |key| f32::from(keys.pressed(key));
    intent.direction.x = held(KeyCode::ArrowRight) - held(KeyCode::ArrowLeft);
    intent.direction.y = held(KeyCode::ArrowUp) - held(KeyCode::ArrowDown);
    if keys.pressed(KeyCode::KeyC) {
        body.shape = player_shape(40.0);
    } else if walls.fits(position.0, player_shape(60.0))? {
        body.shape = player_shape(60.0);
    }
    Ok(())
}

fn start_again(keys: Res<ButtonInput<KeyCode>>, mut bodies: Query<(&mut Position, &Home)>) {
    if keys.just_pressed(KeyCode::KeyR) {
        for (mut position, home) in &mut bodies {
            *position = home.0;
        }
    }
}

fn light_plates(
    crates: Query<&Touching, With<Pushable>>,
    mut plates: Query<(Entity, &mut Sprite), With<TriggerZone>>,
) {
    for (plate, mut sprite) in &mut plates {
        let is_down = crates.iter().any(|touching| touching.zones().contains(&plate));
        sprite.color = if is_down { Color::srgb(0.2, 1.0, 0.3) } else { Color::BLACK };
    }
}
