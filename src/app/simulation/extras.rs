//! What an edited level has besides plain walls: groups, bodies, and the layers that the player ignores.

use std::collections::{BTreeMap, BTreeSet};

use collision::Layers;
use level::{Group, LevelBody};

use super::action::{Action, BodyId, GroupId, WallId};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Extras {
    pub groups: BTreeMap<GroupId, EditedGroup>,
    group_of: BTreeMap<WallId, GroupId>,
    pub bodies: BTreeMap<BodyId, LevelBody>,
    pub ignores: Layers,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct EditedGroup {
    /// With no walls of its own.
    pub properties: Group,
    pub walls: BTreeSet<WallId>,
}

impl Extras {
    pub fn group_id(&self, wall: WallId) -> Option<GroupId> {
        self.group_of.get(&wall).copied()
    }

    pub fn group_of(&self, wall: WallId) -> Option<&EditedGroup> {
        self.groups.get(&self.group_id(wall)?)
    }

    pub fn moves(&self, wall: WallId) -> bool {
        self.group_of(wall).is_some_and(|group| group.properties.track.is_some())
    }

    /// The ids after all those in use, in order.
    pub fn unused_group_ids(&self) -> impl Iterator<Item = GroupId> + use<> {
        ids_after(self.groups.keys().last().map(|id| id.0)).map(GroupId)
    }

    pub fn unused_body_ids(&self) -> impl Iterator<Item = BodyId> + use<> {
        ids_after(self.bodies.keys().last().map(|id| id.0)).map(BodyId)
    }

    /// Carries out an [`Action::Regroup`], and returns the actions that undo it.
    pub(super) fn regroup(
        &mut self,
        walls: &[WallId],
        to: Option<&(GroupId, Group)>,
    ) -> Vec<Action> {
        // What each group concerned was, and which of the walls it had.
        let mut before = BTreeMap::new();
        for id in walls.iter().map(|&wall| self.group_id(wall)).chain([to.map(|(id, _)| *id)]) {
            let group = id.and_then(|id| Some((id, self.groups.get(&id)?.properties.clone())));
            before.entry(group.as_ref().map(|(id, _)| *id)).or_insert((Vec::new(), group));
        }
        for &wall in walls {
            before.entry(self.group_id(wall)).or_default().0.push(wall);
        }

        for &wall in walls {
            self.take_out(wall);
        }
        if let Some((id, properties)) = to
            && (!walls.is_empty() || self.groups.contains_key(id))
        {
            let group = self.groups.entry(*id).or_default();
            group.properties = properties.clone();
            group.properties.walls.clear();
            group.walls.extend(walls);
            self.group_of.extend(walls.iter().map(|&wall| (wall, *id)));
        }
        before.into_values().map(|(walls, group)| Action::Regroup(walls, group)).collect()
    }

    fn take_out(&mut self, wall: WallId) {
        let Some(id) = self.group_of.remove(&wall) else { return };
        let Some(group) = self.groups.get_mut(&id) else { return };
        group.walls.remove(&wall);
        if group.walls.is_empty() {
            self.groups.remove(&id);
        }
    }

    /// Adds a group of a level as it is read, even one with no walls.
    pub(super) fn add_group(&mut self, id: GroupId, properties: Group, walls: BTreeSet<WallId>) {
        self.group_of.extend(walls.iter().map(|&wall| (wall, id)));
        self.groups.insert(id, EditedGroup { properties, walls });
    }

    /// Returns the body that was there.
    pub(super) fn set_body(&mut self, id: BodyId, body: Option<LevelBody>) -> Option<LevelBody> {
        match body {
            Some(body) => self.bodies.insert(id, body),
            None => self.bodies.remove(&id),
        }
    }
}

fn ids_after(last: Option<usize>) -> impl Iterator<Item = usize> {
    last.map_or(0, |last| last.saturating_add(1))..usize::MAX
}

/// The keys whose values are not the same in both maps.
pub fn differing<K: Copy + Ord, V: PartialEq>(
    first: &BTreeMap<K, V>,
    second: &BTreeMap<K, V>,
) -> BTreeSet<K> {
    first
        .keys()
        .chain(second.keys())
        .copied()
        .filter(|key| first.get(key) != second.get(key))
        .collect()
}
