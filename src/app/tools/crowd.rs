//! Wandering bodies, to show what a tick costs. They ignore each other and are not recorded.

use std::f32::consts::TAU;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use collision::slide;
use level::Tuning;

use crate::app::simulation::entities::{self as stage, LevelEntities};
use crate::sim::{Body, Intent, Position, WallMap};

pub const MAX_CROWD: usize = 10_000;

#[derive(Resource, Default)]
pub struct Crowd {
    pub wanted: usize,
    /// The time that moving every body takes in a tick, smoothed.
    pub tick_cost: Duration,
    members: Vec<Entity>,
    generation: u64,
    tick_start: Option<Instant>,
}

#[derive(Component)]
pub struct Wanderer(fastrand::Rng);

fn any_direction(rng: &mut fastrand::Rng) -> Vec2 {
    Vec2::from_angle(TAU * rng.f32())
}

pub fn resize(world: &mut World) {
    world.resource_scope(|world, mut crowd: Mut<Crowd>| {
        let generation = world.resource::<LevelEntities>().generation;
        let kept =
            if crowd.generation == generation { crowd.wanted.min(crowd.members.len()) } else { 0 };
        crowd.generation = generation;
        crowd.members.drain(kept..).for_each(|member| _ = world.despawn(member));
        let player = stage::tuning(world);
        let mut tuning =
            Tuning::for_radius((0.4 * player.radius).max(collision::limits::RADIUS.min));
        tuning.speed = 0.5 * player.speed;
        for seed in kept..crowd.wanted {
            let mut rng = fastrand::Rng::with_seed(seed as u64);
            // Slid out from the player, so that each starts clear and on the player's side of the walls.
            let place = (0..24).fold(stage::player::<Position>(world).0, |from, _| {
                let by = (any_direction(&mut rng) * rng.f32()).as_dvec2() * 12.0 * player.radius;
                slide(&world.resource::<WallMap>().index, from, tuning.radius, by)
                    .map_or(from, |moved| moved.position)
            });
            let intent = Intent::towards(any_direction(&mut rng));
            crowd
                .members
                .push(world.spawn((Body(tuning), Position(place), intent, Wanderer(rng))).id());
        }
    });
}

pub fn wander(
    mut crowd: ResMut<Crowd>,
    time: Res<Time<Fixed>>,
    mut members: Query<(&mut Wanderer, &mut Intent)>,
) {
    let chance_to_turn = time.timestep().as_secs_f32();
    for (mut wanderer, mut intent) in &mut members {
        if wanderer.0.f32() < chance_to_turn {
            intent.direction = any_direction(&mut wanderer.0);
        }
    }
    crowd.tick_start = Some(Instant::now());
}

pub fn time_tick(mut crowd: ResMut<Crowd>) {
    let cost = crowd.tick_start.map_or(Duration::ZERO, |start| start.elapsed());
    crowd.tick_cost = (crowd.tick_cost * 15 + cost) / 16;
}
