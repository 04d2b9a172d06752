//! An edit to the walls and solids that is built up in several steps, and then made as one.

use std::collections::BTreeMap;

use collision::{Bounds, Segment};
use level::Group;

use super::geometry::{tolerance, without_all};
use super::selection::Selection;
use super::solid_changes::SolidChanges;
use super::walls::LevelQuery;
use crate::app::simulation::{Action, GroupId, WallId};

pub struct Draft<'a> {
    pub level: &'a LevelQuery<'a, 'a>,
    pub solids: SolidChanges,
    /// Edits of bodies, zones, the start and the goal.
    pub things: Vec<Action>,
    /// `None` for a wall that is removed.
    changes: BTreeMap<WallId, Option<Segment>>,
    added: usize,
    /// For each new piece of a wall, that wall.
    origins: BTreeMap<WallId, WallId>,
    /// The group of each new wall that has one.
    memberships: BTreeMap<WallId, GroupId>,
    /// The groups that are new or changed.
    groups: BTreeMap<GroupId, Group>,
}

impl<'a> Draft<'a> {
    pub fn new(level: &'a LevelQuery<'a, 'a>) -> Self {
        Self {
            level,
            solids: SolidChanges::default(),
            things: Vec::new(),
            changes: BTreeMap::new(),
            added: 0,
            origins: BTreeMap::new(),
            memberships: BTreeMap::new(),
            groups: BTreeMap::new(),
        }
    }

    /// The wall as the draft has it.
    pub fn wall(&self, id: WallId) -> Option<Segment> {
        self.changes.get(&id).copied().unwrap_or_else(|| self.level.edited.wall(id))
    }

    pub fn is_changed(&self, id: WallId) -> bool {
        self.changes.contains_key(&id)
    }

    /// The walls that are new or changed.
    pub fn changed(&self) -> impl Iterator<Item = (WallId, Segment)> {
        self.changes.iter().filter_map(|(&id, &wall)| Some((id, wall?)))
    }

    /// Those, and the sides of the solids that are new or changed.
    pub fn lines(&self) -> Vec<Segment> {
        self.changed().map(|(_, wall)| wall).chain(self.solids.sides()).collect()
    }

    /// The walls that are new or changed, and those that may touch them.
    pub fn neighbourhood(&self) -> Vec<(WallId, Segment)> {
        let area = self
            .changed()
            .map(|(_, wall)| wall.bounds().grown(tolerance(wall)))
            .reduce(Bounds::union);
        let others = area.into_iter().flat_map(|area| self.level.walls_near(area));
        self.changed().chain(others.filter(|&(id, _)| !self.is_changed(id))).collect()
    }

    /// Whether the wall is a door, or anything else with a track.
    pub fn moves(&self, id: WallId) -> bool {
        self.group_id(id)
            .and_then(|group| self.group(group))
            .is_some_and(|group| group.track.is_some())
    }

    fn group_id(&self, id: WallId) -> Option<GroupId> {
        self.memberships.get(&id).copied().or_else(|| self.level.edited.groups.id_of(id))
    }

    fn group(&self, id: GroupId) -> Option<&Group> {
        self.groups.get(&id).or_else(|| Some(&self.level.edited.groups.get(&id)?.properties))
    }

    pub fn set(&mut self, id: WallId, wall: Segment) {
        self.changes.insert(id, Some(wall));
    }

    pub fn add(&mut self, wall: Segment) -> WallId {
        let id = WallId(self.level.edited.first_unused_id().0 + self.added);
        self.added += 1;
        self.set(id, wall);
        id
    }

    /// Adds a new group of new walls.
    pub fn add_group(&mut self, mut group: Group) -> GroupId {
        let last_new = self.groups.keys().last().copied();
        let first_unused = self.level.edited.fresh_ids().map(GroupId).next();
        let id = last_new.map(|last| GroupId(last.0 + 1)).max(first_unused).unwrap_or(GroupId(0));
        for wall in std::mem::take(&mut group.walls) {
            let wall = self.add(wall);
            self.memberships.insert(wall, id);
        }
        self.groups.insert(id, group);
        id
    }

    pub fn set_group(&mut self, id: GroupId, properties: Group) {
        self.groups.insert(id, properties);
    }

    /// Puts pieces in a wall's place, each of its kind. With none, the wall is removed.
    pub fn replace(&mut self, id: WallId, pieces: &[Segment]) {
        self.changes.insert(id, pieces.first().copied());
        let origin = self.origins.get(&id).copied().unwrap_or(id);
        for &piece in pieces.iter().skip(1) {
            let new = self.add(piece);
            self.origins.insert(new, origin);
            self.memberships.extend(self.group_id(id).map(|group| (new, group)));
        }
    }

    /// Takes out of a wall each stretch that it shares with one of these.
    pub fn take_out(&mut self, id: WallId, covers: impl IntoIterator<Item = Segment>) {
        let Some(wall) = self.wall(id) else { return };
        let left = without_all(wall, covers);
        if left != [wall] {
            self.replace(id, &left);
        }
    }

    /// These walls, and the new pieces of them.
    pub fn with_pieces(&self, ids: &Selection) -> Selection {
        let pieces = self.origins.iter().filter(|(_, origin)| ids.contains(origin));
        let mut selection = ids.clone();
        selection.extend(pieces.map(|(piece, _)| piece));
        selection
    }

    /// `None` if it would change nothing.
    pub fn into_action(mut self) -> Option<Action> {
        let solids = std::mem::take(&mut self.solids).finish(&self.level.edited, &mut self.groups);
        let mut members: BTreeMap<_, Vec<_>> =
            self.groups.keys().map(|&id| (id, Vec::new())).collect();
        for (&wall, &group) in &self.memberships {
            members.entry(group).or_default().extend(self.wall(wall).map(|_| wall));
        }
        let regroupings: Vec<_> = members
            .into_iter()
            .filter_map(|(id, walls)| {
                Some(Action::Regroup(walls, Some((id, self.group(id)?.clone()))))
            })
            .collect();
        let is_idle = self.changes.iter().all(|(&id, &wall)| wall == self.level.edited.wall(id));
        let is_idle =
            is_idle && self.groups.is_empty() && solids.is_none() && self.things.is_empty();
        let walls =
            (!self.changes.is_empty()).then(|| Action::Walls(self.changes.into_iter().collect()));
        (!is_idle).then(|| {
            Action::all(
                walls.into_iter().chain(solids).chain(regroupings).chain(self.things).collect(),
            )
        })
    }
}
