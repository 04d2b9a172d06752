//! Fixed walls, a mesh for each chunk in sight. A mesh is made again only when its walls change, or
//! when zooming has taken its thickness too far from what it should be.

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use collision::{DVec2, Segment, WallKind};
use wallslide::WallQuery;
use wallslide::gizmos::{GizmoLayers, WallChunks};

use super::camera::LevelCamera;
use super::{depth, palette};

#[derive(Resource)]
pub struct WallMeshes {
    material: Handle<ColorMaterial>,
    /// By each chunk's revision.
    shown: HashMap<u64, ChunkMesh>,
}

struct ChunkMesh {
    entity: Entity,
    mesh: Handle<Mesh>,
    thickness: f64,
}

pub fn prepare(
    mut commands: Commands,
    mut layers: ResMut<GizmoLayers>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    // The prototype draws these itself, so that they are in the play view too.
    layers.walls = false;
    layers.hits = false;
    commands
        .insert_resource(WallMeshes { material: materials.add(Color::WHITE), shown: default() });
}

pub fn show(
    mut commands: Commands,
    camera: Res<LevelCamera>,
    query: WallQuery,
    mut chunks: ResMut<WallChunks>,
    mut walls: ResMut<WallMeshes>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let view = camera.view;
    let area = [view.bounds().grown(64.0 * view.pixel)];
    let in_view: Vec<_> = chunks.walls_in(&area, &query).collect();
    // Thinner as more crowds in, so that a whole large level is still a picture.
    let pixels = (9.0 / (in_view.len() as f64).sqrt()).clamp(0.6, 3.0);
    let thickness = pixels * view.pixel;

    let mut unused = std::mem::take(&mut walls.shown);
    for (revision, members) in
        in_view.into_iter().filter(|(_, members)| members.clone().next().is_some())
    {
        let mut shown = unused.remove(&revision).unwrap_or_else(|| {
            let mesh = meshes.add(strips(members.clone(), thickness));
            let looks = (Mesh2d(mesh.clone()), MeshMaterial2d(walls.material.clone()));
            let entity = commands.spawn((
                looks,
                Transform::from_xyz(0.0, 0.0, depth::WALLS),
                NoFrustumCulling,
            ));
            ChunkMesh { entity: entity.id(), mesh, thickness }
        });
        if !(0.8..1.25).contains(&(shown.thickness / thickness)) {
            // This fails only for a handle that has been dropped.
            meshes.insert(&shown.mesh, strips(members, thickness)).ok();
            shown.thickness = thickness;
        }
        walls.shown.insert(revision, shown);
    }
    for gone in unused.into_values() {
        commands.entity(gone.entity).despawn();
    }
}

/// A strip for each wall, reaching past its ends so that joints are closed. A post is a diamond.
fn strips(walls: impl Iterator<Item = (Segment, WallKind)>, thickness: f64) -> Mesh {
    let mut corners = Vec::new();
    let mut triangles = Vec::new();
    let mut colours = Vec::new();
    for (wall, kind) in walls {
        colours.extend([palette::of_kind(kind).to_linear().to_f32_array(); 4]);
        let along = (wall.b - wall.a).normalize_or(DVec2::splat(1.5)) * thickness / 2.0;
        let aside = along.perp();
        let from = wall.a - along;
        let to = wall.b + along;
        let first = corners.len() as u32;
        let strip = [from - aside, to - aside, to + aside, from + aside];
        corners.extend(strip.map(|corner| corner.as_vec2().extend(0.0)));
        triangles.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    }
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours)
        .with_inserted_indices(Indices::U32(triangles))
}
