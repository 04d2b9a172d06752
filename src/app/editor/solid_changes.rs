//! The part of an edit that adds, changes and removes solids.

use std::collections::BTreeMap;

use collision::{Segment, SolidShape};
use level::{Group, StoredSolid};

use super::selection::{Selection, SolidKey};
use crate::app::simulation::{Action, EditedLevel, GroupId, SolidId};

#[derive(Default)]
pub struct SolidChanges {
    /// What takes the place of each solid. The first piece keeps its key.
    replaced: BTreeMap<SolidKey, Vec<SolidShape>>,
    added: Vec<SolidShape>,
}

impl SolidChanges {
    /// Removes the selected solids.
    pub fn removing(selection: &Selection) -> Self {
        Self {
            replaced: selection.solids.iter().map(|&key| (key, Vec::new())).collect(),
            added: Vec::new(),
        }
    }

    pub fn add(&mut self, solid: SolidShape) {
        self.added.push(solid);
    }

    /// With no pieces, the solid is removed.
    pub fn replace(&mut self, key: SolidKey, pieces: Vec<SolidShape>) {
        self.replaced.insert(key, pieces);
    }

    /// The sides of all that is new or changed.
    pub fn sides(&self) -> impl Iterator<Item = Segment> {
        self.replaced.values().flatten().chain(&self.added).flat_map(SolidShape::sides)
    }

    /// The keys that the added solids will have.
    pub fn added_keys(&self, level: &EditedLevel) -> impl Iterator<Item = SolidKey> {
        level.fresh_ids().take(self.added.len()).map(SolidId).map(SolidKey::Plain)
    }

    /// Returns the action for the plain solids, if any has changed. Each group whose solids change is put in
    /// `groups`, or changed there.
    pub fn finish(
        mut self,
        level: &EditedLevel,
        groups: &mut BTreeMap<GroupId, Group>,
    ) -> Option<Action> {
        let mut changes = Vec::new();
        // Last first, so that the places in a group's list stay right.
        for (key, mut pieces) in self.replaced.into_iter().rev() {
            match (key, key.shape(level)) {
                (_, None) => {}
                (_, Some(old)) if pieces == [old.clone()] => {}
                (SolidKey::Plain(id), _) => {
                    self.added.extend(pieces.drain(pieces.len().min(1)..));
                    changes.push((id, pieces.pop().map(StoredSolid)));
                }
                (SolidKey::Grouped(id, place), _) => {
                    let group =
                        groups.entry(id).or_insert_with(|| level.groups[&id].properties.clone());
                    group.solids.splice(place..=place, pieces);
                }
            }
        }
        let added = self.added.into_iter().map(StoredSolid).map(Some);
        changes.extend(level.fresh_ids().map(SolidId).zip(added));
        (!changes.is_empty()).then_some(Action::Solids(changes))
    }

    /// The same for an edit that changes nothing else.
    pub fn into_actions(self, level: &EditedLevel) -> Vec<Action> {
        let mut groups = BTreeMap::new();
        let plain = self.finish(level, &mut groups);
        let grouped = groups.into_iter().map(|group| Action::Regroup(Vec::new(), Some(group)));
        plain.into_iter().chain(grouped).collect()
    }
}
