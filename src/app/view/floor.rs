//! The tint on the floor that the player can reach.

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;

use super::camera::LevelCamera;
use super::{depth, palette, shown_if};
use crate::app::panels::Panels;
use crate::app::tools::floor::ReachableFloor;

#[derive(Component)]
pub enum Patches {
    /// The floor's triangles or, where it is endless, those that are not floor.
    Reached,
    /// Dimmer, and under those.
    Ground,
}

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
    commands.spawn((Patches::Reached, looks(), Transform::from_xyz(0.0, 0.0, depth::FLOOR)));
    commands.spawn((Patches::Ground, looks(), Transform::from_xyz(0.0, 0.0, depth::GROUND)));
    commands.spawn((Backdrop, looks()));
}

pub fn show_patches(
    floor: Res<ReachableFloor>,
    panels: Res<Panels>,
    mut layers: Query<(&Patches, &Mesh2d, &MeshMaterial2d<ColorMaterial>, &mut Visibility)>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    for (patches, mesh, material, mut visibility) in &mut layers {
        let (corners, colour) = match patches {
            Patches::Reached if floor.is_endless => (&floor.corners, palette::CANVAS),
            Patches::Reached => (&floor.corners, palette::FLOOR),
            Patches::Ground => (&floor.ground, palette::FLOOR_OUT_OF_REACH),
        };
        visibility.set_if_neq(shown_if(panels.floor && !corners.is_empty()));
        if floor.is_changed() && !corners.is_empty() {
            let corners: Vec<Vec3> = corners.iter().map(|corner| corner.extend(0.0)).collect();
            let triangles =
                Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
                    .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners);
            // These fail only for a handle that has been dropped.
            meshes.insert(mesh, triangles).ok();
            materials.insert(material, colour.into()).ok();
        }
    }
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
