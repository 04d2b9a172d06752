//! What the inspector costs a game of 1,000 bodies while it is closed.
//!
//! `cargo bench --profile dev --bench inspector`. Two games, one with it and one without, take turns at each frame.

#![expect(clippy::disallowed_types, clippy::disallowed_methods, reason = "it measures time")]

use std::time::Instant;

use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::WgpuSettings;
use bevy::time::TimeUpdateStrategy;
use wallslide::inspector::Inspector;
use wallslide::prelude::*;

const FRAMES: usize = 3_000;

#[derive(Resource)]
struct Stopwatch {
    began: Instant,
    last_tick: f64,
}

/// Bevy's usual plugins with no graphics card, and a room of solid bodies that wander.
fn game(has_inspector: bool) -> App {
    let no_card = WgpuSettings { backends: None, ..default() };
    let plugins = DefaultPlugins
        .set(RenderPlugin { render_creation: no_card.into(), ..default() })
        .disable::<bevy::winit::WinitPlugin>()
        .disable::<bevy::log::LogPlugin>();
    let mut app = App::new();
    app.add_plugins((plugins, WallslidePlugin))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .insert_resource(Stopwatch { began: Instant::now(), last_tick: 0.0 })
        .add_systems(Update, turn)
        .add_systems(FixedFirst, |mut watch: ResMut<Stopwatch>| watch.began = Instant::now())
        .add_systems(FixedLast, |mut watch: ResMut<Stopwatch>| {
            watch.last_tick = watch.began.elapsed().as_secs_f64();
        });
    if has_inspector {
        app.add_plugins(WallslideInspectorPlugin);
    }
    app.finish();
    app.cleanup();

    let world = app.world_mut();
    world.spawn(Camera2d);
    world.spawn(WallShape::new(Rectangle::new(1700.0, 1100.0)));
    for index in 0..1000 {
        let cell = DVec2::new(f64::from(index % 40 - 20), f64::from(index / 40 - 12));
        let heading = Intent::towards(Vec2::from_angle(index as f32));
        world.spawn((Body::new(10.0), Solid, Position(40.0 * cell), heading));
    }
    // Once it has been open, egui has a context.
    for is_open in [true, false] {
        if let Some(mut inspector) = app.world_mut().get_resource_mut::<Inspector>() {
            inspector.is_open = is_open;
        }
        for _ in 0..20 {
            app.update();
        }
    }
    app
}

fn turn(mut intents: Query<&mut Intent>) {
    for mut intent in &mut intents {
        intent.direction = Vec2::from_angle(0.02).rotate(intent.direction);
    }
}

/// The seconds of the tick, and of the whole frame.
fn time_frame(app: &mut App) -> [f64; 2] {
    let began = Instant::now();
    app.update();
    [app.world().resource::<Stopwatch>().last_tick, began.elapsed().as_secs_f64()]
}

fn median_microseconds(seconds: impl Iterator<Item = f64>) -> f64 {
    let mut seconds: Vec<_> = seconds.collect();
    seconds.sort_by(f64::total_cmp);
    1e6 * seconds[seconds.len() / 2]
}

fn main() {
    let mut games = [game(false), game(true)];
    // Whichever goes second finds the threads awake, so they take turns at that too.
    let time_both = |frame: usize| {
        let mut times = [[0.0; 2]; 2];
        for game in [frame % 2, 1 - frame % 2] {
            times[game] = time_frame(&mut games[game]);
        }
        times
    };
    let frames: Vec<_> = (0..FRAMES).map(time_both).collect();
    for (part, name) in ["tick", "frame"].into_iter().enumerate() {
        let plain = median_microseconds(frames.iter().map(|[plain, _]| plain[part]));
        let extra =
            median_microseconds(frames.iter().map(|[plain, with]| with[part] - plain[part]));
        let percent = 100.0 * extra / plain;
        println!(
            "A {name} takes {plain:.0} µs, and the inspector adds {extra:.1} µs: {percent:.2}%."
        );
    }
}
