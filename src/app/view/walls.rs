//! Solid walls, a mesh for each chunk in sight. A mesh is made again only when its walls change, or
//! when zooming has taken its thickness too far from what it should be.

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use collision::{DVec2, Segment};

use super::camera::View;
use super::palette;
use crate::gizmos::GizmoLayers;
use crate::gizmos::chunks::Chunks;
use crate::sim::WallMap;

#[derive(Resource)]
pub struct WallMeshes {
    material: Handle<ColorMaterial>,
    /// By each chunk's revision: its entity, its mesh, and the thickness in that mesh.
    shown: HashMap<u64, (Entity, Handle<Mesh>, f64)>,
}

pub fn prepare(
    mut commands: Commands,
    mut layers: ResMut<GizmoLayers>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    // These take the place of the gizmos' lines.
    layers.walls = false;
    commands
        .insert_resource(WallMeshes { material: materials.add(palette::WALL), shown: default() });
}

pub fn show(
    mut commands: Commands,
    (view, map): (Res<View>, Res<WallMap>),
    (mut chunks, mut walls): (ResMut<Chunks>, ResMut<WallMeshes>),
    mut meshes: ResMut<Assets<Mesh>>,
) {
    chunks.catch_up(&map.index);
    let in_sight: Vec<_> =
        chunks.walls_in(view.bounds().grown(64.0 * view.pixel), &map.index).collect();
    // Thinner as more crowds in, so that a whole large level is still a picture.
    let pixels = (9.0 / (in_sight.len() as f64).sqrt()).clamp(0.6, 3.0);
    let thickness = pixels * view.pixel;
    let mut old = std::mem::take(&mut walls.shown);
    for (revision, members) in in_sight.into_iter().filter(|(_, members)| !members.is_empty()) {
        let shown = match old.remove(&revision) {
            Some(kept) if (0.8..1.25).contains(&(kept.2 / thickness)) => kept,
            Some((entity, handle, _)) => {
                meshes.insert(&handle, mesh(members, thickness)).ok();
                (entity, handle, thickness)
            }
            None => {
                let handle = meshes.add(mesh(members, thickness));
                let looks = (Mesh2d(handle.clone()), MeshMaterial2d(walls.material.clone()));
                (
                    commands
                        .spawn((looks, Transform::from_xyz(0.0, 0.0, 1.0), NoFrustumCulling))
                        .id(),
                    handle,
                    thickness,
                )
            }
        };
        walls.shown.insert(revision, shown);
    }
    old.into_values().for_each(|(entity, ..)| commands.entity(entity).despawn());
}

/// A strip for each wall, reaching past its ends so that joints are closed. A post is a diamond.
fn mesh(walls: &[(usize, Segment)], thickness: f64) -> Mesh {
    let corners = walls.iter().flat_map(|(_, wall)| {
        let along = (wall.b - wall.a).normalize_or(DVec2::splat(1.5)) * thickness / 2.0;
        let (from, to, aside) = (wall.a - along, wall.b + along, along.perp());
        [from - aside, to - aside, to + aside, from + aside]
            .map(|corner| corner.as_vec2().extend(0.0))
    });
    let triangles =
        (0..walls.len() as u32).flat_map(|wall| [0, 1, 2, 0, 2, 3].map(|corner| 4 * wall + corner));
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners.collect::<Vec<_>>())
        .with_inserted_indices(Indices::U32(triangles.collect()))
}
