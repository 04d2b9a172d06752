//! Wandering bodies, to show what a tick costs.
//!
//! They ignore each other, hold no door and are not recorded. A solid crowd does change what happens, so
//! it is made of the level's own bodies.

use std::f32::consts::TAU;
use std::time::Duration;

use bevy::prelude::*;
use collision::limits::RADIUS;
use collision::{DVec2, Layers, slide};
use fastrand::Rng;
use level::{LevelBody, MAX_BODIES, Steering, Tuning};
use wallslide::{Body, IgnoredByMovingWalls, Intent, Position, Solid, WallQuery, WallslideSystems};

use crate::app::document::LevelOpened;
use crate::app::platform::Stopwatch;
use crate::app::simulation::{Action, BodyId, EditedLevel, LevelReplaced, Player, Tick};

pub const MAX_CROWD: usize = 10_000;

pub fn plugin(app: &mut App) {
    app.init_resource::<Crowd>()
        .add_observer(leave_level)
        .add_observer(stay_out_of_recordings)
        .add_systems(Update, resize)
        .add_systems(Tick, (wander, start_timing).chain().before(WallslideSystems::Move))
        .add_systems(Tick, stop_timing.after(WallslideSystems::Slide));
}

#[derive(Resource, Default)]
pub struct Crowd {
    /// How many there are to be that are not solid.
    pub wanted: usize,
    pub is_solid: bool,
    /// The time that moving every body takes in a tick, smoothed.
    pub tick_cost: Duration,
    members: Vec<Entity>,
    stopwatch: Option<Stopwatch>,
}

#[derive(Component)]
pub struct Wanderer(Rng);

fn any_direction(rng: &mut Rng) -> Vec2 {
    Vec2::from_angle(TAU * rng.f32())
}

fn resize(
    mut commands: Commands,
    mut crowd: ResMut<Crowd>,
    walls: WallQuery,
    player: Single<(&Body, &Position), With<Player>>,
) {
    let (player, player_position) = *player;
    let kept = crowd.wanted.min(crowd.members.len());
    for member in crowd.members.drain(kept..) {
        commands.entity(member).despawn();
    }
    let tuning = member_tuning(player.radius(), player.speed);
    for seed in kept..crowd.wanted {
        let mut rng = Rng::with_seed(seed as u64);
        let place =
            scatter(&walls, player_position.0, tuning.radius(), 12.0 * player.radius(), &mut rng);
        let intent = Intent::towards(any_direction(&mut rng));
        let member = commands.spawn((
            Body::from(tuning),
            Position(place),
            intent,
            Wanderer(rng),
            IgnoredByMovingWalls,
        ));
        crowd.members.push(member.id());
    }
}

fn member_tuning(player_radius: f64, player_speed: f64) -> Tuning {
    let mut tuning = Tuning::new((0.4 * player_radius).max(RADIUS.min));
    tuning.speed = 0.5 * player_speed;
    tuning
}

/// The level's bodies that wander.
pub fn solid_members(level: &EditedLevel) -> impl Iterator<Item = BodyId> {
    level.bodies.iter().filter(|(_, body)| body.steering == Steering::Wander).map(|(&id, _)| id)
}

/// The edit that gives the level this many wandering bodies, or as many as room is found for.
pub fn resize_solid(
    In(count): In<usize>,
    level: Res<EditedLevel>,
    walls: WallQuery,
    solids: Query<(&Position, &Body), With<Solid>>,
    player: Single<&Position, With<Player>>,
) -> Option<Action> {
    let members: Vec<_> = solid_members(&level).collect();
    let mut changes: Vec<_> = members.iter().skip(count).map(|&id| (id, None)).collect();
    let tuning = member_tuning(level.tuning.radius(), level.tuning.speed);
    let starts = level.bodies.values().map(|body| (body.start, body.shape));
    let mut taken: Vec<_> =
        solids.iter().map(|(position, body)| (position.0, body.shape)).chain(starts).collect();
    taken.extend([player.0, level.start].map(|centre| (centre, level.tuning.shape)));

    let missing = count.saturating_sub(members.len()).min(MAX_BODIES - level.bodies.len());
    let mut rng = Rng::with_seed(members.len() as u64);
    let places = (0..2 * missing).filter_map(|_| {
        let place =
            scatter(&walls, player.0, tuning.radius(), 12.0 * level.tuning.radius(), &mut rng);
        let is_free = taken
            .iter()
            .all(|&(other, shape)| shape.distance_to_point(place - other) > tuning.radius());
        taken.extend(is_free.then_some((place, tuning.shape)));
        is_free.then_some(place)
    });
    for (id, place) in level.fresh_ids().map(BodyId).zip(places.take(missing)) {
        let mut body = LevelBody::new(place, tuning.shape);
        body.speed = tuning.speed;
        body.is_pushable = true;
        body.steering = Steering::Wander;
        changes.push((id, Some(body)));
    }
    (!changes.is_empty()).then_some(Action::Bodies(changes))
}

/// The end of a random walk, which is clear of the walls and on the same side of them as `from`.
fn scatter(walls: &WallQuery, from: DVec2, radius: f64, stride: f64, rng: &mut Rng) -> DVec2 {
    // The explanation slides among walls of this type too, so the page needs one copy of the solver fewer.
    let walls = &walls.ignoring_layers(Layers::NONE);
    let mut place = from;
    for _ in 0..24 {
        let by = (any_direction(rng) * rng.f32()).as_dvec2() * stride;
        if let Ok(moved) = slide(walls, place, radius, by) {
            place = moved.position;
        }
    }
    place
}

/// The next frame scatters a new crowd in the new level.
fn leave_level(_: On<LevelReplaced>, mut commands: Commands, mut crowd: ResMut<Crowd>) {
    for member in crowd.members.drain(..) {
        commands.entity(member).despawn();
    }
}

fn stay_out_of_recordings(opened: On<LevelOpened>, mut crowd: ResMut<Crowd>) {
    if opened.is_recording {
        crowd.wanted = 0;
    }
}

/// Each turns about once a second.
fn wander(time: Res<Time>, mut members: Query<(&mut Wanderer, &mut Intent)>) {
    for (mut wanderer, mut intent) in &mut members {
        let Wanderer(rng) = &mut *wanderer;
        if rng.f32() < time.delta_secs() {
            intent.direction = any_direction(rng);
        }
    }
}

fn start_timing(mut crowd: ResMut<Crowd>) {
    crowd.stopwatch = Some(Stopwatch::start());
}

fn stop_timing(mut crowd: ResMut<Crowd>) {
    let cost = crowd.stopwatch.map_or(Duration::ZERO, Stopwatch::elapsed);
    crowd.tick_cost = (crowd.tick_cost * 15 + cost) / 16;
}
