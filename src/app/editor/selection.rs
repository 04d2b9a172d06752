//! Picking walls, and what can be done to the picked ones.

use std::collections::BTreeSet;

use bevy::prelude::*;
use collision::{Bounds, DVec2, Segment, Walls, nearest_wall};

use super::snapping::CATCH;
use crate::app::document::undo;
use crate::app::simulation::edited_level::Action;
use crate::app::simulation::entities::{self as stage, LevelEntities};
use crate::sim::WallMap;

/// The id of the wall under the pointer.
pub fn wall_at(world: &World, point: DVec2, pixel: f64) -> Option<usize> {
    stage::wall_id(
        world,
        nearest_wall(&world.resource::<WallMap>().index, point, CATCH * pixel).ok()??.wall,
    )
}

/// The ids of the walls near `bounds` that pass `test`.
pub fn walls_where(
    world: &World,
    bounds: Bounds,
    test: impl Fn(Segment) -> bool,
) -> BTreeSet<usize> {
    let mut ids = BTreeSet::new();
    world.resource::<WallMap>().index.near(bounds, |number, wall| {
        ids.extend(test(wall).then(|| stage::wall_id(world, number)).flatten())
    });
    ids
}

pub fn segments<'a>(
    world: &'a World,
    ids: &'a BTreeSet<usize>,
) -> impl Iterator<Item = (usize, Segment)> + 'a {
    ids.iter().filter_map(|&id| Some((id, world.resource::<LevelEntities>().layout.wall(id)?)))
}

pub fn shifted(world: &World, ids: &BTreeSet<usize>, by: DVec2) -> Vec<(usize, Segment)> {
    segments(world, ids).map(|(id, wall)| (id, Segment::new(wall.a + by, wall.b + by))).collect()
}

/// Every wall with an end at `from`, with that end at `to`.
pub fn with_end_moved(world: &World, from: DVec2, to: DVec2) -> Vec<(usize, Segment)> {
    let ids =
        walls_where(world, Bounds::around(from, 0.0), |wall| wall.a == from || wall.b == from);
    let moved = |end: DVec2| if end == from { to } else { end };
    segments(world, &ids)
        .map(|(id, wall)| (id, Segment::new(moved(wall.a), moved(wall.b))))
        .collect()
}

pub fn setting(walls: Vec<(usize, Segment)>) -> Action {
    Action::Walls(walls.into_iter().map(|(id, wall)| (id, Some(wall))).collect())
}

pub fn delete(world: &mut World, ids: &BTreeSet<usize>) {
    let removals: Vec<_> = segments(world, ids).map(|(id, _)| (id, None)).collect();
    if !removals.is_empty() {
        undo::edit(world, Action::Walls(removals));
    }
}

/// Copies walls a step to the side, and returns the copies' ids.
pub fn duplicate(world: &mut World, ids: &BTreeSet<usize>, step: f64) -> BTreeSet<usize> {
    let copies = shifted(world, ids, DVec2::new(step, -step)).into_iter().map(|(_, wall)| wall);
    let action = world.resource::<LevelEntities>().layout.adding(copies);
    let Action::Walls(added) = &action else { return BTreeSet::new() };
    let ids: BTreeSet<_> = added.iter().map(|(id, _)| *id).collect();
    if !ids.is_empty() {
        undo::edit(world, action);
    }
    ids
}
