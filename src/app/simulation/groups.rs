//! An edited level's groups of walls.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::Deref;
use level::Group;

use super::action::{Action, GroupId, WallId};

#[derive(Clone, Debug, Default, PartialEq, Deref)]
pub struct Groups {
    #[deref]
    groups: BTreeMap<GroupId, EditedGroup>,
    group_of: BTreeMap<WallId, GroupId>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct EditedGroup {
    /// With no walls of its own.
    pub properties: Group,
    pub walls: BTreeSet<WallId>,
}

impl Groups {
    pub fn id_of(&self, wall: WallId) -> Option<GroupId> {
        self.group_of.get(&wall).copied()
    }

    pub fn of_wall(&self, wall: WallId) -> Option<&EditedGroup> {
        self.groups.get(&self.id_of(wall)?)
    }

    pub fn moves(&self, wall: WallId) -> bool {
        self.of_wall(wall).is_some_and(|group| group.properties.track.is_some())
    }

    /// Carries out an [`Action::Regroup`], and returns the actions that undo it.
    pub(super) fn regroup(
        &mut self,
        walls: &[WallId],
        to: Option<&(GroupId, Group)>,
    ) -> Vec<Action> {
        let is_new_with_ground =
            |(id, group): &&(GroupId, Group)| has_ground(group) && !self.groups.contains_key(id);
        let new_with_ground = to.filter(is_new_with_ground).map(|(id, _)| *id);
        // What each group concerned was, and which of the walls it had.
        let mut before = BTreeMap::new();
        for id in walls.iter().map(|&wall| self.id_of(wall)).chain([to.map(|(id, _)| *id)]) {
            let group = id.and_then(|id| Some((id, self.groups.get(&id)?.properties.clone())));
            before.entry(group.as_ref().map(|(id, _)| *id)).or_insert((Vec::new(), group));
        }
        for &wall in walls {
            before.entry(self.id_of(wall)).or_default().0.push(wall);
        }

        for &wall in walls {
            self.take_out(wall);
        }
        if let Some((id, properties)) = to
            && (!walls.is_empty() || has_ground(properties) || self.groups.contains_key(id))
        {
            let group = self.groups.entry(*id).or_default();
            let loses_its_ground = has_ground(&group.properties) && !has_ground(properties);
            group.properties = properties.clone();
            group.properties.walls.clear();
            group.walls.extend(walls);
            self.group_of.extend(walls.iter().map(|&wall| (wall, *id)));
            if loses_its_ground && group.walls.is_empty() {
                self.groups.remove(id);
            }
        }
        let mut inverses: Vec<_> =
            before.into_values().map(|(walls, group)| Action::Regroup(walls, group)).collect();
        // Taking its walls back out does not end a new group that has ground.
        inverses.extend(
            new_with_ground.map(|id| Action::Regroup(Vec::new(), Some((id, Group::default())))),
        );
        inverses
    }

    fn take_out(&mut self, wall: WallId) {
        let Some(id) = self.group_of.remove(&wall) else { return };
        let Some(group) = self.groups.get_mut(&id) else { return };
        group.walls.remove(&wall);
        if group.walls.is_empty() && !has_ground(&group.properties) {
            self.groups.remove(&id);
        }
    }

    /// Adds a group of a level as it is read, even one with no walls.
    pub(super) fn add(&mut self, id: GroupId, properties: Group, walls: BTreeSet<WallId>) {
        self.group_of.extend(walls.iter().map(|&wall| (wall, id)));
        self.groups.insert(id, EditedGroup { properties, walls });
    }
}

fn has_ground(group: &Group) -> bool {
    !group.solids.is_empty() || !group.tiles.is_empty()
}
