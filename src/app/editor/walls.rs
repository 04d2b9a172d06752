//! Finding the level's walls by where they are.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use collision::{Bounds, DVec2, Segment, Walls, nearest_wall};

use super::selection::{self, Selection};
use super::snapping::{CATCH, Snapping};
use crate::app::simulation::{EditedLevel, WallId};
use crate::sim::WallQuery;

/// All that the editor reads: the level, and how points snap to it.
#[derive(SystemParam)]
pub struct LevelQuery<'w, 's> {
    pub edited: Res<'w, EditedLevel>,
    pub snapping: Res<'w, Snapping>,
    pub walls: WallQuery<'w, 's>,
    ids: Query<'w, 's, &'static WallId>,
}

impl LevelQuery<'_, '_> {
    /// The wall under the pointer, when a pixel is this many units.
    pub fn wall_at(&self, point: DVec2, pixel: f64) -> Option<WallId> {
        let hit = nearest_wall(&self.walls, point, CATCH * pixel).ok()??;
        self.id(hit.wall)
    }

    pub fn walls_inside(&self, area: Bounds) -> Selection {
        self.walls_where(area, |wall| area.contains(wall.bounds()))
    }

    /// Every wall with an end at `from`, with that end at `to`.
    pub fn with_end_moved(&self, from: DVec2, to: DVec2) -> Vec<(WallId, Segment)> {
        let has_end = |wall: Segment| wall.a == from || wall.b == from;
        let ids = self.walls_where(Bounds::around(from, 0.0), has_end);
        let moved = |end: DVec2| if end == from { to } else { end };
        selection::walls(&self.edited, &ids)
            .map(|(id, wall)| (id, Segment::new(moved(wall.a), moved(wall.b))))
            .collect()
    }

    fn walls_where(&self, area: Bounds, test: impl Fn(Segment) -> bool) -> Selection {
        let mut ids = Selection::new();
        self.walls.near(area, |slot, wall| {
            if test(wall) {
                ids.extend(self.id(slot));
            }
        });
        ids
    }

    fn id(&self, slot: usize) -> Option<WallId> {
        self.ids.get(self.walls.entity(slot)?).ok().copied()
    }
}
