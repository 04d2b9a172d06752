//! The filled things: the player, the goal and the crowd.

use bevy::prelude::*;

use super::palette;
use crate::app::simulation::entities::LevelEntities;
use crate::app::tools::crowd::Wanderer;
use crate::sim::Body;

#[derive(Resource)]
pub struct Pieces {
    goal: Entity,
    crowd: (Mesh2d, MeshMaterial2d<ColorMaterial>),
}

pub fn spawn(
    mut commands: Commands,
    stage: Res<LevelEntities>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    let mut disc = |sides, colour: Color| {
        (
            Mesh2d(meshes.add(Circle::new(1.0).mesh().resolution(sides))),
            MeshMaterial2d(materials.add(colour)),
        )
    };
    commands.entity(stage.player).insert(disc(128, palette::PLAYER));
    let goal = commands.spawn(disc(128, palette::GOAL.mix(&palette::CANVAS, 0.75))).id();
    commands.insert_resource(Pieces { goal, crowd: disc(16, palette::CROWD) });
}

pub fn show(stage: Res<LevelEntities>, pieces: Res<Pieces>, mut transforms: Query<&mut Transform>) {
    let level = &stage.layout.level;
    if let Ok([mut player, mut goal]) = transforms.get_many_mut([stage.player, pieces.goal]) {
        player.scale = Vec2::splat(level.tuning.radius as f32).extend(1.0);
        goal.translation = level.goal.map_or(Vec2::ZERO, |goal| goal.centre.as_vec2()).extend(-5.0);
        goal.scale = Vec2::splat(level.goal.map_or(0.0, |goal| goal.radius as f32)).extend(1.0);
    }
}

pub fn dress_crowd(
    mut commands: Commands,
    pieces: Res<Pieces>,
    mut newcomers: Query<(Entity, &Body, &mut Transform), (With<Wanderer>, Without<Mesh2d>)>,
) {
    for (entity, body, mut transform) in &mut newcomers {
        transform.translation.z = -1.0;
        transform.scale = Vec2::splat(body.radius as f32).extend(1.0);
        commands.entity(entity).insert(pieces.crowd.clone());
    }
}
