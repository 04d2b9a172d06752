//! The tint on the floor that the player can reach.

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;

use super::camera::LevelCamera;
use super::{depth, palette, shown_if};
use crate::app::panels::Panels;
use crate::app::tools::floor::ReachableFloor;

/// The floor's triangles or, where it is endless, those that are not floor.
#[derive(Component)]
pub struct Patches;

/// Fills the view, under the patches of an endless floor.
#[derive(Component)]
pub struct Backdrop;

pub fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    let mut looks = || {
        let square = Mesh2d(meshes.add(Rectangle::new(1.0, 1.0)));
        (
            square,
            MeshMaterial2d(materials.add(palette::FLOOR)),
            NoFrustumCulling,
            Visibility::Hidden,
        )
    };
    commands.spawn((Patches, looks(), Transform::from_xyz(0.0, 0.0, depth::FLOOR)));
    commands.spawn((Backdrop, looks()));
}

pub fn show_patches(
    floor: Res<ReachableFloor>,
    panels: Res<Panels>,
    patches: Single<(&Mesh2d, &MeshMaterial2d<ColorMaterial>, &mut Visibility), With<Patches>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    let (mesh, material, mut visibility) = patches.into_inner();
    visibility.set_if_neq(shown_if(panels.floor && !floor.corners.is_empty()));
    if !floor.is_changed() || floor.corners.is_empty() {
        return;
    }
    let corners: Vec<Vec3> = floor.corners.iter().map(|corner| corner.extend(0.0)).collect();
    let triangles = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners);
    let colour = if floor.is_endless { palette::CANVAS } else { palette::FLOOR };
    // These fail only for a handle that has been dropped.
    meshes.insert(mesh, triangles).ok();
    materials.insert(material, colour.into()).ok();
}

pub fn show_backdrop(
    floor: Res<ReachableFloor>,
    panels: Res<Panels>,
    camera: Res<LevelCamera>,
    backdrop: Single<(&mut Transform, &mut Visibility), With<Backdrop>>,
) {
    let (mut transform, mut visibility) = backdrop.into_inner();
    visibility.set_if_neq(shown_if(panels.floor && floor.is_endless));
    transform.translation = camera.view.centre.as_vec2().extend(depth::BACKDROP);
    transform.scale = (2.0 * camera.view.bounds().size()).as_vec2().extend(1.0);
}
