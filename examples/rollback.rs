//! Rollback, with no window: guess a remote player's input, and run the ticks again once it is known.
//!
//! `cargo run --example rollback`

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use wallslide::prelude::*;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct NetworkTick;

/// All that one tick passes to the next.
type Snapshot = (Position, Motion, Intent, Touching);

fn main() -> Result {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, WallslidePlugin::in_schedule(NetworkTick)));
    let world = app.world_mut();
    world.spawn(Wall::new([50.0, -500.0], [150.0, 500.0]));
    let player = world.spawn(Body::new(15.0).with_acceleration_time(0.2)).id();

    run(world, player, Vec2::X);
    let confirmed = snapshot(world, player)?;
    for (input, direction) in [("guessed", Vec2::X), ("real", Vec2::ONE), ("guessed", Vec2::X)] {
        world.entity_mut(player).insert(confirmed.clone());
        run(world, player, direction);
        let (position, ..) = snapshot(world, player)?;
        println!("With the {input} input: {}", position.0);
    }
    Ok(())
}

fn snapshot(world: &mut World, body: Entity) -> Result<Snapshot> {
    let mut bodies = world.query::<(&Position, &Motion, &Intent, &Touching)>();
    let (&position, &motion, &intent, touching) = bodies.get(world, body)?;
    Ok((position, motion, intent, touching.clone()))
}

fn run(world: &mut World, body: Entity, direction: Vec2) {
    for _ in 0..20 {
        world.entity_mut(body).insert(Intent::towards(direction));
        world.run_schedule(NetworkTick);
    }
}
