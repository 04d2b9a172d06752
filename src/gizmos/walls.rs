//! The walls, as lines.

use bevy::prelude::*;
use collision::Verdict;

use super::chunks::Chunks;
use super::layers::GizmoLayers;
use super::palette;
use super::shapes::{DebugLines, draw, marker};
use super::visible_area::VisibleArea;
use crate::sim::WallMap;

pub fn draw_walls(
    mut gizmos: Gizmos<DebugLines>,
    map: Res<WallMap>,
    visible: Res<VisibleArea>,
    layers: Res<GizmoLayers>,
    mut chunks: ResMut<Chunks>,
) {
    chunks.catch_up(&map.index);
    if !layers.walls {
        return;
    }
    for &(_, wall) in chunks.walls_in(visible.bounds, &map.index).flat_map(|(_, walls)| walls) {
        // A post has no length to show, so it gets a ring.
        if wall.a == wall.b {
            draw(
                &mut gizmos,
                marker(Verdict::Touching, wall.a, 2.5 * visible.pixel),
                palette::WALL,
            );
        }
        draw(&mut gizmos, [wall], palette::WALL);
    }
}
