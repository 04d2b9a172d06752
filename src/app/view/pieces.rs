//! The filled things: the player, the goal and the other bodies. Each is a mesh with a radius of 1, scaled.

use bevy::prelude::*;
use collision::Shape;
use wallslide::gizmos::shapes::outline_points;
use wallslide::{Body, SpawnedBody};

use super::{depth, palette};
use crate::app::simulation::{EditedLevel, Player};
use crate::app::tools::crowd::Wanderer;

#[derive(Component)]
pub struct GoalDisc;

/// Shared, so that a crowd is drawn in one go.
#[derive(Resource)]
pub struct Materials {
    player: Handle<ColorMaterial>,
    crowd: Handle<ColorMaterial>,
    pushable: Handle<ColorMaterial>,
    firm: Handle<ColorMaterial>,
    enemy: Handle<ColorMaterial>,
}

pub fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    let disc = Mesh2d(meshes.add(Circle::new(1.0).mesh().resolution(128)));
    let tint = MeshMaterial2d(materials.add(palette::GOAL.mix(&palette::CANVAS, 0.75)));
    commands.spawn((GoalDisc, disc, tint));
    commands.insert_resource(Materials {
        player: materials.add(palette::PLAYER),
        crowd: materials.add(palette::CROWD),
        pushable: materials.add(palette::CRATE),
        firm: materials.add(palette::FIRM_BODY),
        enemy: materials.add(palette::DANGER.darker(0.08)),
    });
}

fn scale_for(radius: f64) -> Vec3 {
    Vec2::splat(radius as f32).extend(1.0)
}

pub fn place_goal(level: Res<EditedLevel>, mut disc: Single<&mut Transform, With<GoalDisc>>) {
    disc.translation =
        level.goal.map_or(Vec2::ZERO, |goal| goal.centre.as_vec2()).extend(depth::GOAL);
    disc.scale = scale_for(level.goal.map_or(0.0, |goal| goal.radius));
}

type Role = AnyOf<(&'static Player, &'static Wanderer, &'static SpawnedBody)>;

pub fn dress_bodies(
    mut commands: Commands,
    materials: Res<Materials>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut known: Local<KnownMeshes>,
    mut changed: Query<(Entity, &Body, Role, &mut Transform), Changed<Body>>,
) {
    for (entity, body, role, mut transform) in &mut changed {
        // With how many pixels of radius it must look round.
        let (material, pixels) = match role {
            (Some(_), ..) => (&materials.player, 400),
            (_, _, None) => (&materials.crowd, 6),
            (.., Some(body)) if body.is_hazard => (&materials.enemy, 50),
            (.., Some(body)) if body.steering != level::Steering::Still => (&materials.crowd, 50),
            (.., Some(body)) => {
                (if body.is_pushable { &materials.pushable } else { &materials.firm }, 50)
            }
        };
        transform.translation.z = if role.0.is_some() { 0.0 } else { -1.0 };
        transform.scale = scale_for(body.radius());
        let mesh = known.find_or_add(body.shape.with_inner_radius(1.0), pixels, &mut meshes);
        commands.entity(entity).insert((Mesh2d(mesh), MeshMaterial2d(material.clone())));
    }
}

/// The last few that were made, so that bodies of one shape share one.
#[derive(Default)]
pub struct KnownMeshes(Vec<(Shape, u32, Handle<Mesh>)>);

impl KnownMeshes {
    const MOST: usize = 32;

    fn find_or_add(
        &mut self,
        shape: Shape,
        pixels: u32,
        meshes: &mut Assets<Mesh>,
    ) -> Handle<Mesh> {
        if let Some((.., mesh)) = self.0.iter().find(|known| (known.0, known.1) == (shape, pixels))
        {
            return mesh.clone();
        }
        let corners =
            outline_points(shape, f64::from(pixels).recip()).map(|corner| corner.as_vec2());
        let mesh = meshes.add(ConvexPolygon::new_unchecked(corners));
        self.0.truncate(Self::MOST - 1);
        self.0.insert(0, (shape, pixels, mesh.clone()));
        mesh
    }
}
