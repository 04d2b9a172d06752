//! A timed dash, spikes that knock the player back, and a pause.
//!
//! `cargo run --example action`. Arrows move, Space dashes and P pauses.

use bevy::prelude::*;
use wallslide::prelude::*;

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Screen {
    #[default]
    Playing,
    Paused,
}

fn main() -> AppExit {
    use WallslideSystems::{Move, Slide};
    App::new()
        .add_plugins((DefaultPlugins, WallslidePlugin, WallslideGizmosPlugin))
        .init_state::<Screen>()
        .configure_sets(FixedUpdate, (Move, Slide).run_if(in_state(Screen::Playing)))
        .add_systems(Startup, set_up)
        .add_systems(Update, (steer, toggle_pause, report_thuds))
        .run()
}

fn set_up(mut commands: Commands) {
    commands.spawn(Camera2d);
    commands.spawn(WallShape::new(Rectangle::new(900.0, 500.0)));
    commands.spawn((WallShape::solid(Circle::new(60.0)), Transform::from_xyz(-200.0, 80.0, 0.0)));
    let spikes = TriggerZone::new(Rectangle::new(20.0, 500.0));
    commands.spawn((spikes, Transform::from_xyz(200.0, 0.0, 0.0))).observe(hurt);
    let player = Body::new(15.0).with_speed(300.0).with_dash(200.0).with_dash_time(0.15);
    commands.spawn((player, SlideReport::default()));
}

fn steer(keys: Res<ButtonInput<KeyCode>>, mut intent: Single<&mut Intent>) {
    let held = |key| f32::from(keys.pressed(key));
    let x = held(KeyCode::ArrowRight) - held(KeyCode::ArrowLeft);
    let y = held(KeyCode::ArrowUp) - held(KeyCode::ArrowDown);
    **intent = Intent::towards(Vec2::new(x, y)).with_dash(keys.just_pressed(KeyCode::Space));
}

fn toggle_pause(
    keys: Res<ButtonInput<KeyCode>>,
    screen: Res<State<Screen>>,
    mut next: ResMut<NextState<Screen>>,
) {
    if keys.just_pressed(KeyCode::KeyP) {
        next.set(if *screen == Screen::Playing { Screen::Paused } else { Screen::Playing });
    }
}

/// Only a dash gets past the spikes.
fn hurt(entered: On<ZoneEntered>, mut bodies: Query<&mut Motion>) {
    if let Ok(mut motion) = bodies.get_mut(entered.body)
        && !motion.is_dashing()
    {
        let back = -motion.achieved_velocity.normalize_or_zero();
        motion.knock_back(back * 200.0, 0.3);
    }
}

fn report_thuds(mut contacts: MessageReader<WallContactBegan>) {
    for contact in contacts.read().filter(|contact| contact.speed > 500.0) {
        println!("Thud, at {:.0} units per second", contact.speed);
    }
}
