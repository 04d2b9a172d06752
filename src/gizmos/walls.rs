//! The walls as lines, and the trigger zones as dashes.

use bevy::prelude::*;
use collision::Verdict;

use super::chunks::Chunks;
use super::layers::GizmoLayers;
use super::palette;
use super::shapes::{DebugLines, dashes, draw, marker};
use super::visible_area::VisibleArea;
use crate::sim::{Placement, TriggerZone, WallMap};

pub fn draw_walls(
    mut gizmos: Gizmos<DebugLines>,
    mut map: ResMut<WallMap>,
    visible: Res<VisibleArea>,
    layers: Res<GizmoLayers>,
    mut chunks: ResMut<Chunks>,
) {
    chunks.catch_up(&mut map);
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

pub fn draw_zones(
    mut gizmos: Gizmos<DebugLines>,
    zones: Query<(&TriggerZone, &Placement)>,
    visible: Res<VisibleArea>,
    layers: Res<GizmoLayers>,
) {
    if !layers.walls {
        return;
    }
    for (zone, placement) in &zones {
        for side in zone.segments().map(|side| placement.place(side)) {
            if side.checked().is_ok() && side.bounds().overlaps(visible.bounds) {
                draw(&mut gizmos, dashes(side, visible.pixel), palette::ZONE);
            }
        }
    }
}
