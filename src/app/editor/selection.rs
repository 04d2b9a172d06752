//! A set of picked walls.

use std::collections::{BTreeMap, BTreeSet};

use collision::{Bounds, Segment};

use crate::app::simulation::{EditedLevel, GroupId, WallId};

/// It may name walls that undoing or rewinding has taken away for now.
pub type Selection = BTreeSet<WallId>;

/// Those of the selected walls that exist.
pub fn walls(level: &EditedLevel, ids: &Selection) -> impl Iterator<Item = (WallId, Segment)> {
    ids.iter().filter_map(|&id| Some((id, level.wall(id)?)))
}

/// The box round the selected walls, if there are any.
pub fn bounds(level: &EditedLevel, ids: &Selection) -> Option<Bounds> {
    walls(level, ids).map(|(_, wall)| wall.bounds()).reduce(Bounds::union)
}

/// The selected walls of each group that has any.
pub fn by_group(level: &EditedLevel, ids: &Selection) -> BTreeMap<GroupId, Vec<WallId>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for &wall in ids {
        if let Some(group) = level.groups.id_of(wall) {
            groups.entry(group).or_default().push(wall);
        }
    }
    groups
}
