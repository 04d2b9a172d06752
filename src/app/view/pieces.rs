//! The filled things: the player, the goal and the other bodies. Each is a disc of radius 1, scaled.

use bevy::prelude::*;
use wallslide::{Body, SpawnedBody};

use super::{depth, palette};
use crate::app::simulation::{EditedLevel, Player};
use crate::app::tools::crowd::Wanderer;

#[derive(Component)]
pub struct GoalDisc;

/// Shared by the whole crowd, so that it is drawn in one go.
#[derive(Resource)]
pub struct CrowdDisc(Disc);

#[derive(Resource)]
pub struct BodyDiscs {
    pushable: Disc,
    firm: Disc,
    steering: Disc,
}

type Disc = (Mesh2d, MeshMaterial2d<ColorMaterial>);

pub fn spawn(
    mut commands: Commands,
    player: Single<Entity, With<Player>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    let mut disc = |sides, colour: Color| {
        let mesh = meshes.add(Circle::new(1.0).mesh().resolution(sides));
        (Mesh2d(mesh), MeshMaterial2d(materials.add(colour)))
    };
    commands.entity(*player).insert(disc(128, palette::PLAYER));
    commands.spawn((GoalDisc, disc(128, palette::GOAL.mix(&palette::CANVAS, 0.75))));
    commands.insert_resource(CrowdDisc(disc(16, palette::CROWD)));
    commands.insert_resource(BodyDiscs {
        pushable: disc(48, palette::CRATE),
        firm: disc(48, palette::FIRM_BODY),
        steering: disc(48, palette::WALKER),
    });
}

fn scale_for(radius: f64) -> Vec3 {
    Vec2::splat(radius as f32).extend(1.0)
}

pub fn size_player(level: Res<EditedLevel>, mut player: Single<&mut Transform, With<Player>>) {
    player.scale = scale_for(level.tuning.radius);
}

pub fn place_goal(level: Res<EditedLevel>, mut disc: Single<&mut Transform, With<GoalDisc>>) {
    disc.translation =
        level.goal.map_or(Vec2::ZERO, |goal| goal.centre.as_vec2()).extend(depth::GOAL);
    disc.scale = scale_for(level.goal.map_or(0.0, |goal| goal.radius));
}

pub fn dress_crowd(
    mut commands: Commands,
    disc: Res<CrowdDisc>,
    mut newcomers: Query<(Entity, &Body, &mut Transform), (With<Wanderer>, Without<Mesh2d>)>,
) {
    for (entity, body, mut transform) in &mut newcomers {
        transform.translation.z = -1.0;
        transform.scale = scale_for(body.radius);
        commands.entity(entity).insert(disc.0.clone());
    }
}

pub fn dress_bodies(
    mut commands: Commands,
    discs: Res<BodyDiscs>,
    mut changed: Query<(Entity, &SpawnedBody, &mut Transform), Changed<SpawnedBody>>,
) {
    for (entity, body, mut transform) in &mut changed {
        transform.translation.z = -1.0;
        transform.scale = scale_for(body.radius);
        let disc = match (body.steering, body.is_pushable) {
            (level::Steering::Still, true) => &discs.pushable,
            (level::Steering::Still, false) => &discs.firm,
            _ => &discs.steering,
        };
        commands.entity(entity).insert(disc.clone());
    }
}
