//! A set of picked walls.

use std::collections::{BTreeMap, BTreeSet};

use collision::{DVec2, Segment};
use level::{Group, WallMotion};

use crate::app::simulation::{Action, EditedLevel, GroupId, WallId};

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

/// The selected walls of each group that has any.
pub fn by_group(level: &EditedLevel, ids: &Selection) -> BTreeMap<GroupId, Vec<WallId>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for &wall in ids {
        if let Some(group) = level.extras.group_id(wall) {
            groups.entry(group).or_default().push(wall);
        }
    }
    groups
}

/// The edit that moves the selected walls. A group that is selected whole takes its pivot along.
pub fn moving(level: &EditedLevel, ids: &Selection, by: DVec2) -> Action {
    let mut actions = vec![Action::set_walls(shifted(level, ids, by))];
    for (id, walls) in by_group(level, ids) {
        let group = &level.extras.groups[&id];
        if walls.len() == group.walls.len() && group.properties.track.is_some() {
            actions.push(Action::Regroup(
                Vec::new(),
                Some((id, with_pivot_moved(&group.properties, by))),
            ));
        }
    }
    Action::all(actions)
}

/// The edit that copies the selected walls to the unused ids. Copies of a group's walls make a new group.
pub fn copying(level: &EditedLevel, ids: &Selection, by: DVec2) -> Action {
    let copies = shifted(level, ids, by);
    let new_ids: BTreeMap<_, _> =
        copies.iter().map(|&(id, _)| id).zip(level.unused_ids()).collect();
    let mut actions = vec![level.adding(copies.into_iter().map(|(_, wall)| wall))];
    for ((old, walls), new) in by_group(level, ids).into_iter().zip(level.extras.unused_group_ids())
    {
        let properties = with_pivot_moved(&level.extras.groups[&old].properties, by);
        actions.push(Action::Regroup(
            walls.iter().map(|wall| new_ids[wall]).collect(),
            Some((new, properties)),
        ));
    }
    Action::all(actions)
}

fn with_pivot_moved(group: &Group, by: DVec2) -> Group {
    let mut group = group.clone();
    if let Some(track) = &mut group.track
        && let WallMotion::Swing { pivot, .. } | WallMotion::Spin { pivot, .. } = &mut track.motion
    {
        *pivot += by;
    }
    group
}
