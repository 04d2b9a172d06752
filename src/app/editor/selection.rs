//! A set of picked walls, solids and other things.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::{Deref, DerefMut};
use collision::{Bounds, Segment, SolidShape};

use super::gesture::Thing;
use crate::app::simulation::{EditedLevel, GroupId, SolidId, WallId};

/// It may name things that undoing or rewinding has taken away for now.
#[derive(Clone, Debug, Default, PartialEq, Deref, DerefMut)]
pub struct Selection {
    #[deref]
    pub walls: BTreeSet<WallId>,
    pub solids: BTreeSet<SolidKey>,
    pub things: BTreeSet<Thing>,
}

/// Where a solid is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SolidKey {
    Plain(SolidId),
    /// With its place in the group's list.
    Grouped(GroupId, usize),
}

impl SolidKey {
    pub fn group(self) -> Option<GroupId> {
        if let Self::Grouped(group, _) = self { Some(group) } else { None }
    }

    pub fn shape(self, level: &EditedLevel) -> Option<&SolidShape> {
        match self {
            Self::Plain(id) => level.ground.solids.get(&id),
            Self::Grouped(group, place) => level.groups.get(&group)?.properties.solids.get(place),
        }
    }
}

impl FromIterator<WallId> for Selection {
    fn from_iter<I: IntoIterator<Item = WallId>>(walls: I) -> Self {
        Self { walls: walls.into_iter().collect(), ..Self::default() }
    }
}

impl<const N: usize> From<[WallId; N]> for Selection {
    fn from(walls: [WallId; N]) -> Self {
        walls.into_iter().collect()
    }
}

impl From<Thing> for Selection {
    fn from(thing: Thing) -> Self {
        Self { things: [thing].into(), ..Self::default() }
    }
}

impl Selection {
    /// How many walls, solids and things it names.
    pub fn count(&self) -> usize {
        self.walls.len() + self.solids.len() + self.things.len()
    }

    /// The thing that is selected, if nothing else is.
    pub fn only_thing(&self) -> Option<Thing> {
        self.things.first().copied().filter(|_| self.count() == 1)
    }

    pub(super) fn add(&mut self, other: Self) {
        self.walls.extend(other.walls);
        self.solids.extend(other.solids);
        self.things.extend(other.things);
    }
}

/// Every solid of the level.
pub fn all_solids(level: &EditedLevel) -> impl Iterator<Item = (SolidKey, &SolidShape)> {
    let plain = level.ground.solids.iter().map(|(&id, solid)| (SolidKey::Plain(id), solid));
    plain.chain(level.groups.iter().flat_map(|(&id, group)| {
        (0..).map(move |place| SolidKey::Grouped(id, place)).zip(&group.properties.solids)
    }))
}

/// Those of the selected walls that exist.
pub fn walls(
    level: &EditedLevel,
    ids: &BTreeSet<WallId>,
) -> impl Iterator<Item = (WallId, Segment)> {
    ids.iter().filter_map(|&id| Some((id, level.wall(id)?)))
}

/// The same for its solids.
pub fn solids<'a>(
    level: &'a EditedLevel,
    selection: &'a Selection,
) -> impl Iterator<Item = (SolidKey, &'a SolidShape)> {
    selection.solids.iter().filter_map(|&key| Some((key, key.shape(level)?)))
}

/// Its walls, and the sides of its solids.
pub fn lines<'a>(
    level: &'a EditedLevel,
    selection: &'a Selection,
) -> impl Iterator<Item = Segment> {
    let sides = solids(level, selection).flat_map(|(_, solid)| solid.sides());
    walls(level, selection).map(|(_, wall)| wall).chain(sides)
}

/// The box round the selection, if there is any.
pub fn bounds(level: &EditedLevel, selection: &Selection) -> Option<Bounds> {
    let things = selection.things.iter().filter_map(|thing| thing.bounds(level));
    lines(level, selection).map(Segment::bounds).chain(things).reduce(Bounds::union)
}

/// The selected part of each group that has one.
pub fn by_group(level: &EditedLevel, selection: &Selection) -> BTreeMap<GroupId, Selection> {
    let mut groups = BTreeMap::<_, Selection>::new();
    for &wall in &selection.walls {
        if let Some(group) = level.groups.id_of(wall) {
            groups.entry(group).or_default().insert(wall);
        }
    }
    for (key, _) in solids(level, selection) {
        if let Some(group) = key.group() {
            groups.entry(group).or_default().solids.insert(key);
        }
    }
    groups
}
