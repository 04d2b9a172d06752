//! A quiet grid. It is a mesh, since gizmos would be drawn over the player.

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
use bevy::sprite_render::AlphaMode2d;

use super::camera::LevelCamera;
use super::{depth, palette, shown_if};
use crate::app::editor::Snapping;
use crate::app::panels::Panels;

/// Lines are never closer than this many pixels.
const LEAST_SPACING: f64 = 24.0;
/// Lines each way from the middle: enough for a canvas 4,600 pixels across.
const LINES: i32 = 200;
/// Every this many lines is stronger.
const MAJOR: i32 = 4;

#[derive(Component)]
pub struct Grid;

pub fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    let reach = LINES as f32;
    let mut ends = Vec::new();
    let mut colours = Vec::new();
    for line in -LINES..=LINES {
        let at = line as f32;
        ends.extend([[at, -reach, 0.0], [at, reach, 0.0], [-reach, at, 0.0], [reach, at, 0.0]]);
        let colour = if line % MAJOR == 0 { palette::GRID_MAJOR } else { palette::GRID };
        colours.extend([colour.to_linear().to_f32_array(); 4]);
    }
    let mesh = Mesh::new(PrimitiveTopology::LineList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, ends)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours);
    commands.spawn((
        Grid,
        Mesh2d(meshes.add(mesh)),
        MeshMaterial2d(
            materials.add(ColorMaterial { alpha_mode: AlphaMode2d::Blend, ..default() }),
        ),
        NoFrustumCulling,
    ));
}

/// Moves the grid by whole major squares, and scales it by powers of two, so that it seems to stay put.
pub fn draw(
    camera: Res<LevelCamera>,
    snapping: Res<Snapping>,
    panels: Res<Panels>,
    grid: Single<(&mut Transform, &mut Visibility), With<Grid>>,
) {
    let (mut grid, mut visibility) = grid.into_inner();
    visibility.set_if_neq(shown_if(!panels.is_playing));
    let doublings = (LEAST_SPACING * camera.view.pixel / snapping.grid_step()).log2().ceil();
    // While points snap to it, every line is shown that can be, and none that they do not snap to.
    let doublings = if snapping.to_grid { (doublings - 1.0).max(0.0) } else { doublings };
    let step = snapping.grid_step() * doublings.exp2();
    let major = step * f64::from(MAJOR);
    let centre = (camera.view.centre / major).round() * major;
    grid.translation = centre.as_vec2().extend(depth::GRID);
    grid.scale = Vec2::splat(step as f32).extend(1.0);
}
