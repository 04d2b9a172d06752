//! A door that pushes and waits, a crusher, a ledge, water and crates.
//!
//! `cargo run --example doors`. Arrows move.

use bevy::prelude::*;
use wallslide::prelude::*;

const WATER: u8 = 1;

#[derive(Component)]
struct Player;

#[derive(Component)]
struct Mill;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, WallslidePlugin, WallslideGizmosPlugin))
        .add_systems(Startup, set_up)
        .add_systems(Update, steer)
        .add_systems(FixedUpdate, turn_mill.before(WallslideSystems::Slide))
        .run()
}

fn set_up(mut commands: Commands) {
    commands.spawn(Camera2d);
    commands.spawn(WallShape::new(Rectangle::new(900.0, 500.0)));
    commands.spawn((Wall::new([-250.0, -250.0], [-250.0, 0.0]), OneWay));
    let pond = (WallShape::solid(Circle::new(70.0)), WallLayer(WATER));
    commands.spawn((pond, Transform::from_xyz(-200.0, 140.0, 0.0)));

    // One is driven by its `Transform`, and one by a track.
    commands.spawn((
        Mill,
        MovingWalls::solid(Rectangle::new(220.0, 10.0)),
        Transform::from_xyz(60.0, -130.0, 0.0),
    ));
    let track = Track::new(WallMotion::Shuttle { by: DVec2::new(170.0, 0.0), seconds: 1.5 });
    commands.spawn((
        MovingWalls::solid(Rect::new(250.0, -80.0, 275.0, 80.0)),
        Patrol::new(track),
        Crushes,
    ));

    commands.spawn((Player, Body::new(15.0), Solid, SlideReport::default())).observe(
        |crushed: On<Crushed>, mut commands: Commands| {
            commands.entity(crushed.body).insert(Position::new(Vec2::ZERO));
        },
    );
    // Crates float, so they can be pushed into the pond.
    for x in [-80.0, -40.0] {
        let place = Transform::from_xyz(x, 80.0, 0.0);
        commands.spawn((
            Body::new(18.0),
            Pushable,
            IgnoreLayers::new([WATER]),
            place,
            SlideReport::default(),
        ));
    }
}

fn turn_mill(time: Res<Time>, mut mill: Single<&mut Transform, With<Mill>>) {
    mill.rotate_z(time.delta_secs());
}

fn steer(keys: Res<ButtonInput<KeyCode>>, mut intent: Single<&mut Intent, With<Player>>) {
    let held = |key| f32::from(keys.pressed(key));
    intent.direction.x = held(KeyCode::ArrowRight) - held(KeyCode::ArrowLeft);
    intent.direction.y = held(KeyCode::ArrowUp) - held(KeyCode::ArrowDown);
}
