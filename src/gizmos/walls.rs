//! The walls as lines, and the trigger zones as dashes.

use bevy::prelude::*;
use collision::Verdict;

use super::chunks::WallChunks;
use super::layers::GizmoLayers;
use super::moving::DrawnMovingWalls;
use super::palette;
use super::shapes::{DebugLines, dashes, draw, marker, one_way_arrows};
use super::visible_area::VisibleArea;
use crate::sim::{Placements, TriggerZone, WallQuery};

pub fn draw_walls(
    mut gizmos: Gizmos<DebugLines>,
    walls: WallQuery,
    visible: Res<VisibleArea>,
    layers: Res<GizmoLayers>,
    mut chunks: ResMut<WallChunks>,
    moving: DrawnMovingWalls,
) {
    if !layers.walls {
        return;
    }
    let fixed = chunks.walls_in(&visible.views, &walls).flat_map(|(_, walls)| walls);
    let fixed = fixed.map(|(wall, kind)| (wall, kind.is_one_way));
    let moving = moving.within(&visible).map(|wall| (wall.segment, wall.is_one_way));
    for (wall, is_one_way) in fixed.chain(moving) {
        // A post has no length to show, so it gets a ring.
        if wall.a == wall.b {
            let ring = marker(Verdict::Touching, wall.a, 2.5 * visible.pixel);
            draw(&mut gizmos, ring, palette::WALL);
        }
        if is_one_way {
            draw(&mut gizmos, one_way_arrows(wall, visible.pixel), palette::WALL);
        }
        draw(&mut gizmos, [wall], palette::WALL);
    }
}

pub fn draw_zones(
    mut gizmos: Gizmos<DebugLines>,
    zones: Query<(Entity, &TriggerZone)>,
    placements: Placements,
    visible: Res<VisibleArea>,
    layers: Res<GizmoLayers>,
) {
    if !layers.walls {
        return;
    }
    for (entity, zone) in &zones {
        let placement = placements.of(entity);
        for side in zone.segments().map(|side| placement.place(side)) {
            if side.checked().is_ok() && visible.overlaps(side.bounds()) {
                draw(&mut gizmos, dashes(side, visible.pixel), palette::ZONE);
            }
        }
    }
}
