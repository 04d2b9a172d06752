//! A set of picked walls.

use std::collections::BTreeSet;

use collision::{DVec2, Segment};

use crate::app::simulation::{EditedLevel, WallId};

/// It may name walls that undoing or rewinding has taken away for now.
pub type Selection = BTreeSet<WallId>;

/// Those of the selected walls that exist.
pub fn walls(level: &EditedLevel, ids: &Selection) -> impl Iterator<Item = (WallId, Segment)> {
    ids.iter().filter_map(|&id| Some((id, level.wall(id)?)))
}

/// The selected walls, as they would be if moved.
pub fn shifted(level: &EditedLevel, ids: &Selection, by: DVec2) -> Vec<(WallId, Segment)> {
    walls(level, ids).map(|(id, wall)| (id, Segment::new(wall.a + by, wall.b + by))).collect()
}
