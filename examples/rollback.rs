//! Rollback, with no window: guess a remote player's input, and run the ticks again once it is known.
//!
//! `cargo run --example rollback`

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use wallslide::prelude::*;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct NetworkTick;

fn main() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, WallslidePlugin::in_schedule(NetworkTick)));
    let world = app.world_mut();
    world.spawn(Wall::new([50.0, -500.0], [150.0, 500.0]));
    let player = world.spawn(Body::new(15.0).with_acceleration_time(0.2)).id();

    run(world, player, Vec2::X);
    let confirmed = Snapshot::take(world);
    for (input, direction) in [("guessed", Vec2::X), ("real", Vec2::ONE), ("guessed", Vec2::X)] {
        confirmed.restore(world);
        run(world, player, direction);
        println!("With the {input} input: {:?}", world.get::<Position>(player));
    }
}

fn run(world: &mut World, body: Entity, direction: Vec2) {
    for _ in 0..20 {
        world.entity_mut(body).insert(Intent::towards(direction));
        world.run_schedule(NetworkTick);
    }
}
