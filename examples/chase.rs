//! Hounds that chase you round the walls, and a guard on its rounds.
//!
//! `cargo run --example chase`. Arrows move, and Space locks or unlocks the gate.

use bevy::ecs::entity_disabling::Disabled;
use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use wallslide::prelude::*;

#[derive(Component)]
struct Player;

#[derive(Component)]
struct Gate;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, WallslidePlugin, WallslideGizmosPlugin))
        .add_systems(Startup, set_up)
        .add_systems(Update, (steer, turn_guard, draw_routes))
        .add_systems(Update, work_gate.run_if(input_just_pressed(KeyCode::Space)))
        .run()
}

fn set_up(mut commands: Commands) {
    commands.spawn(Camera2d);
    commands.spawn(WallShape::new(Rectangle::new(900.0, 500.0)));
    commands.spawn((WallShape::solid(Circle::new(70.0)), Transform::from_xyz(-200.0, 0.0, 0.0)));
    commands.spawn(Wall::new([0.0, -30.0], [0.0, -250.0]));
    commands.spawn(Wall::new([0.0, 30.0], [0.0, 190.0]));
    commands.spawn((Gate, Wall::new([0.0, -30.0], [0.0, 30.0])));

    let place = Position::new([-380.0, 0.0]);
    let player =
        commands.spawn((Player, Body::new(12.0), Solid, place, SlideReport::default())).id();
    for number in 0..12 {
        let place = Position::new([380.0, 36.0 * f64::from(number) - 200.0]);
        let hound = Body::new(14.0).with_speed(110.0);
        commands.spawn((hound, Solid, place, Destination::Entity(player), SlideReport::default()));
    }
    let guard = Body::new(22.0).with_speed(160.0).with_acceleration_time(0.3);
    let place = Position::new([-350.0, -180.0]);
    commands.spawn((
        guard,
        Solid,
        place,
        Destination::point([350.0, -180.0]),
        SlideReport::default(),
    ));
}

fn turn_guard(mut arrivals: MessageReader<DestinationReached>, mut commands: Commands) {
    for arrival in arrivals.read() {
        if let Destination::Point(post) = arrival.destination {
            commands.entity(arrival.body).insert(Destination::point([-post.x, post.y]));
        }
    }
}

fn work_gate(gate: Single<(Entity, Has<Disabled>), With<Gate>>, mut commands: Commands) {
    let (gate, is_open) = *gate;
    if is_open {
        commands.entity(gate).remove::<Disabled>();
    } else {
        commands.entity(gate).insert(Disabled);
    }
}

fn draw_routes(journeys: Query<&Journey>, mut gizmos: Gizmos) {
    for route in journeys.iter().filter_map(Journey::way) {
        gizmos.linestrip_2d(
            route.points().into_iter().map(DVec2::as_vec2),
            Color::srgba(1.0, 0.8, 0.3, 0.15),
        );
    }
}

fn steer(keys: Res<ButtonInput<KeyCode>>, mut intent: Single<&mut Intent, With<Player>>) {
    let held = |key| f32::from(keys.pressed(key));
    intent.direction.x = held(KeyCode::ArrowRight) - held(KeyCode::ArrowLeft);
    intent.direction.y = held(KeyCode::ArrowUp) - held(KeyCode::ArrowDown);
}
