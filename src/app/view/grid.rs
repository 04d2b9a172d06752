//! A quiet grid. It is a mesh, since gizmos would be drawn over the player.

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;

use super::camera::View;
use super::palette;
use crate::app::editor::Editor;

/// Lines are never closer than this many pixels.
const LEAST_SPACING: f64 = 24.0;
/// Lines each way from the middle: enough for a canvas 4,600 pixels across.
const LINES: i32 = 100;
/// Every this many lines is stronger.
const MAJOR: i32 = 4;

#[derive(Component)]
pub struct Grid;

pub fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    let (mut ends, mut colours, reach) = (Vec::new(), Vec::new(), LINES as f32);
    for line in -LINES..=LINES {
        let at = line as f32;
        ends.extend([[at, -reach, 0.0], [at, reach, 0.0], [-reach, at, 0.0], [reach, at, 0.0]]);
        colours.extend(
            [if line % MAJOR == 0 { palette::GRID_MAJOR } else { palette::GRID }
                .to_linear()
                .to_f32_array(); 4],
        );
    }
    let mesh = Mesh::new(PrimitiveTopology::LineList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, ends)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours);
    commands.spawn((
        Grid,
        Mesh2d(meshes.add(mesh)),
        MeshMaterial2d(materials.add(Color::WHITE)),
        NoFrustumCulling,
    ));
}

/// Moves the grid by whole major squares, and scales it by powers of two, so that it seems to stay put.
pub fn draw(view: Res<View>, editor: Res<Editor>, mut grid: Single<&mut Transform, With<Grid>>) {
    let least = (LEAST_SPACING * view.pixel).log2().ceil().exp2();
    let step =
        if editor.snapping.to_grid { editor.snapping.grid_step().max(least / 2.0) } else { least };
    let major = step * f64::from(MAJOR);
    **grid = Transform::from_translation(
        ((view.centre / major).round() * major).as_vec2().extend(-10.0),
    )
    .with_scale(Vec3::new(step as f32, step as f32, 1.0));
}
