//! Making each floor, and its pits, plate, gate and stairs.

use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use fastrand::Rng;
use wallslide::prelude::*;

use crate::things::*;

pub const TILE: f64 = 32.0;
pub const SIZE: IVec2 = IVec2::new(40, 22);
pub const FLOORS: u64 = 5;
const DOORWAY: IVec2 = IVec2::new(36, 11);

/// Which floor this is, from 1. After the last comes the treasure.
#[derive(Resource, Default)]
pub struct Depth(pub u64);

pub fn plugin(app: &mut App) {
    let restart = input_just_pressed(KeyCode::KeyR).or_else(not(any_with_component::<Hero>));
    app.insert_resource(Depth(1))
        .add_systems(PreUpdate, enter_floor.run_if(restart).after(bevy::input::InputSystems))
        .add_systems(FixedUpdate, (work_gate, tread).chain().after(WallslideSystems::Slide));
}

fn enter_floor(
    mut commands: Commands,
    depth: Res<Depth>,
    old: Query<Entity, With<Thing>>,
) -> Result {
    for entity in &old {
        commands.entity(entity).try_despawn();
    }
    let mut rng = Rng::with_seed(depth.0);
    let start = IVec2::new(3, 11);
    let crate_cell = IVec2::new(12, rng.i32(4..18));
    let plate = IVec2::new(28, rng.i32(4..18));
    let clearings = [start, crate_cell, plate, DOORWAY];
    let is_clearing = |cell: IVec2| clearings.iter().any(|&other| cell.distance_squared(other) < 9);
    let shift = Vec2::new(rng.f32(), rng.f32()) * 99.0;
    let grid = TileGrid::from_fn(SIZE.as_uvec2(), [TILE; 2], |cell| {
        let wave = 0.45 * cell.as_vec2() + shift;
        let height = (wave.x + (0.7 * wave.y).cos()).sin() * (wave.y + (0.5 * wave.x).sin()).cos();
        let is_vault = cell.y == DOORWAY.y && cell.x < SIZE.x - 1;
        match cell {
            IVec2 { x: 0, .. } | IVec2 { y: 0 | 21, .. } => Tile::SOLID.on_layer(STONE),
            IVec2 { x: 36.., .. } if !is_vault => Tile::SOLID.on_layer(STONE),
            IVec2 { x: 20, .. } => Tile::SOLID,
            _ => Tile::from(height > 0.35 && !is_clearing(cell) && cell.x < DOORWAY.x),
        }
    })?;
    let at = |cell| Transform::from_translation(grid.centre_of(cell).as_vec2().extend(0.0));

    let feet = Body::new(Shape::rounded([20.0, 14.0], 6.0)).with_offset([0.0, -8.0]);
    let hero = feet.with_speed(190.0).with_dash(110.0).with_dash_time(0.16);
    commands.spawn((Hero, Kind::Hero.thing(), walker(hero), at(start)));
    let square = Body::new(Shape::rectangle([28.0, 28.0]));
    commands.spawn((Kind::Crate.thing(), walker(square), Pushable, at(crate_cell)));
    let tile = Rectangle::from_length(TILE as f32);
    let zone = || (TriggerZone::new(tile), ByCentre, CollisionLayers::new([PITS], [WALKERS]));
    commands.spawn((Kind::Plate.thing(), zone(), at(plate)));
    commands.spawn((Kind::Stairs.thing(), zone(), at(DOORWAY + 2 * IVec2::X)));
    let shut = TargetPose(Pose::new(grid.centre_of(DOORWAY), 0.0));
    commands.spawn((Kind::Gate.thing(), MovingWalls::solid(tile), WallLayer(STONE), shut));

    let is_free = |&cell: &IVec2| grid.get(cell) == Tile::OPEN && !is_clearing(cell);
    let mut free: Vec<_> = grid.cells().filter(is_free).filter(|cell| cell.x > 7).collect();
    rng.shuffle(&mut free);
    let kinds = [Kind::Rat, Kind::Pit, Kind::Bat, Kind::Pit, Kind::Rat, Kind::Pit, Kind::Mage];
    for (cell, kind) in
        free.into_iter().zip(kinds.into_iter().cycle()).take(6 + 7 * depth.0 as usize)
    {
        let kind = if depth.0 > FLOORS { Kind::Gold } else { kind };
        let mut thing = commands.spawn((kind.thing(), at(cell)));
        match kind {
            Kind::Rat => thing.insert(walker(Body::new(11.0).with_speed(105.0))),
            Kind::Mage => {
                thing.insert((walker(Body::new(11.0).with_speed(60.0)), ArriveWithin(200.0)))
            }
            Kind::Bat => {
                thing.insert(flyer(Body::new(9.0).with_speed(150.0).with_acceleration_time(0.6)))
            }
            Kind::Pit => thing.insert((zone(), WallShape::solid(tile), WallLayer(PITS))),
            _ => thing.insert(zone()),
        };
    }
    commands.spawn((Kind::Cave.thing(), TileWalls::new(grid)));
    Ok(())
}

/// The gate slides open for as long as anything stands on the plate.
fn work_gate(
    bodies: Query<&Touching>,
    things: Query<&Thing>,
    gate: Single<(&WallPose, &mut TargetPose)>,
) {
    let mut trodden = things.iter_many(bodies.iter().flat_map(Touching::zones));
    let is_open = trodden.any(|zone| zone.kind == Kind::Plate);
    let goal = (DOORWAY.as_dvec2() + 0.5 + DVec2::Y * f64::from(is_open)) * TILE;
    let (pose, mut target) = gate.into_inner();
    target.translation = pose.translation.move_towards(goal, 1.0);
}

fn tread(
    mut commands: Commands,
    mut depth: ResMut<Depth>,
    bodies: Query<(Entity, &Thing, &Touching, &Motion)>,
    zones: Query<(Entity, &Thing)>,
) {
    for (body, walker, touching, motion) in &bodies {
        for (zone, ground) in zones.iter_many(touching.zones()) {
            match (walker.kind, ground.kind) {
                // Pushing the crate over a pit fills it, and a dash clears one.
                (Kind::Crate, Kind::Pit) | (Kind::Hero, Kind::Gold) => {
                    commands.entity(zone).try_despawn()
                }
                (_, Kind::Pit) if !motion.is_dashing() => {
                    commands.trigger(crate::fighting::Fell(body))
                }
                (Kind::Hero, Kind::Stairs) if depth.0 <= FLOORS => {
                    depth.0 += 1;
                    commands.entity(body).try_despawn();
                }
                _ => {}
            }
        }
    }
}
