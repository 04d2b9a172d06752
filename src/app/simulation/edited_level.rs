//! The level as it is now, with an id for each wall.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem::replace;

use bevy::prelude::*;
use collision::limits::COORDINATE;
use collision::{Bounds, DVec2, Layers, Segment, SolidShape};
use level::{
    Error, ErrorKind, Goal, Group, Level, LevelBody, MAX_BODIES, MAX_GROUPS, MAX_WALLS, MAX_ZONES,
    Tiles, Tuning, Zone,
};

use super::action::{Action, BodyId, GridId, GroupId, SolidId, WallId, ZoneId};
use super::ground::{Ground, check_solid};
use super::groups::Groups;
use super::shared::{Shared, set_all};

/// Change it only through [`apply`](super::apply), which keeps the entities in step.
#[derive(Resource, Clone, Default, Deref, DerefMut)]
pub struct EditedLevel {
    #[deref]
    rest: Fingerprint,
    /// By id, whatever their groups. A removed wall leaves a hole.
    walls: Vec<Option<Segment>>,
    wall_count: usize,
    /// No group, body, zone, solid or grid has ever had this id or a later one. An id that is given out again
    /// would be written over by an edit that is waiting to be redone.
    first_fresh_id: usize,
}

/// All of a level, but with only a hash of its walls. So it is quick to copy, and equal for equal levels.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fingerprint {
    pub name: String,
    pub start: DVec2,
    pub goal: Option<Goal>,
    pub tuning: Tuning,
    pub ground: Ground,
    pub groups: Shared<Groups>,
    pub bodies: Shared<BTreeMap<BodyId, LevelBody>>,
    pub zones: Shared<BTreeMap<ZoneId, Zone>>,
    pub grid_step: Option<f64>,
    /// The layers that the player passes through.
    pub ignores: Layers,
    /// The sum of the walls' hashes, so that an edit costs no more in a large level.
    walls_hash: u64,
}

impl Fingerprint {
    /// Whether the two differ at most in their tuning, start, goal and grid.
    pub fn has_the_walls_and_bodies_of(&self, other: &Self) -> bool {
        let Self { tuning, start, goal, grid_step, .. } = *other;
        Self { tuning, start, goal, grid_step, ..self.clone() } == *other
    }
}

impl EditedLevel {
    pub fn new(level: Level) -> Self {
        let Level {
            name,
            start,
            goal,
            tuning,
            walls,
            solids,
            tiles,
            groups,
            bodies,
            zones,
            grid_step,
            ignores,
            ..
        } = level;
        let rest = Fingerprint { name, start, goal, tuning, grid_step, ignores, ..default() };
        let first_fresh_id =
            solids.len().max(tiles.len()).max(groups.len()).max(bodies.len()).max(zones.len());
        let mut edited = Self { rest, first_fresh_id, ..default() };
        edited.ground.solids.edit().extend((0..).map(SolidId).zip(solids));
        edited.ground.grids.edit().extend((0..).map(GridId).zip(tiles));
        for (index, wall) in walls.into_iter().enumerate() {
            edited.set_wall(WallId(index), Some(wall));
        }
        for (index, mut group) in groups.into_iter().enumerate() {
            let walls: Vec<_> = edited.unused_ids().zip(std::mem::take(&mut group.walls)).collect();
            for &(id, wall) in &walls {
                edited.set_wall(id, Some(wall));
            }
            let ids = walls.into_iter().map(|(id, _)| id).collect();
            edited.groups.edit().add(GroupId(index), group, ids);
        }
        edited.bodies.edit().extend((0..).map(BodyId).zip(bodies));
        edited.zones.edit().extend((0..).map(ZoneId).zip(zones));
        edited
    }

    /// The level to save. Walls are in the order of their ids, so undoing restores the same bytes.
    pub fn to_level(&self) -> Level {
        // No `..`, so that the compiler points out a new field that would not be saved.
        let Fingerprint {
            name,
            start,
            goal,
            tuning,
            ground,
            groups,
            bodies,
            zones,
            grid_step,
            ignores,
            walls_hash: _,
        } = &self.rest;
        let mut level = Level::new(*start, self.plain_walls().map(|(_, wall)| wall).collect());
        level.solids = ground.solids.values().cloned().collect();
        level.tiles = ground.grids.values().cloned().collect();
        level.groups = groups.keys().filter_map(|&id| self.group(id)).collect();
        level.bodies = bodies.values().copied().collect();
        level.zones = zones.values().cloned().collect();
        level.grid_step = *grid_step;
        level.ignores = *ignores;
        level.name.clone_from(name);
        level.goal = *goal;
        level.tuning = *tuning;
        level
    }

    pub fn fingerprint(&self) -> Fingerprint {
        self.rest.clone()
    }

    pub fn wall(&self, id: WallId) -> Option<Segment> {
        *self.walls.get(id.0)?
    }

    /// In the order of their ids.
    pub fn walls(&self) -> impl Iterator<Item = (WallId, Segment)> {
        self.walls.iter().enumerate().filter_map(|(index, wall)| Some((WallId(index), (*wall)?)))
    }

    /// Those that are in no group.
    pub fn plain_walls(&self) -> impl Iterator<Item = (WallId, Segment)> {
        self.walls().filter(|&(id, _)| self.groups.id_of(id).is_none())
    }

    /// A group with its walls.
    pub fn group(&self, id: GroupId) -> Option<Group> {
        let edited = self.groups.get(&id)?;
        let mut group = edited.properties.clone();
        group.walls = edited.walls.iter().filter_map(|&wall| self.wall(wall)).collect();
        Some(group)
    }

    /// In or out of groups.
    pub fn solids(&self) -> impl Iterator<Item = &SolidShape> {
        self.ground
            .solids
            .values()
            .chain(self.groups.values().flat_map(|group| &group.properties.solids))
    }

    /// In or out of groups.
    pub fn grids(&self) -> impl Iterator<Item = &Tiles> {
        self.ground
            .grids
            .values()
            .chain(self.groups.values().flat_map(|group| &group.properties.tiles))
    }

    /// The box round the walls, the solids and the grids, if there are any.
    pub fn bounds(&self) -> Option<Bounds> {
        let ground = self.solids().map(SolidShape::bounds).chain(self.grids().map(Tiles::bounds));
        self.walls().map(|(_, wall)| wall.bounds()).chain(ground).reduce(Bounds::union)
    }

    pub fn wall_count(&self) -> usize {
        self.wall_count
    }

    pub fn first_unused_id(&self) -> WallId {
        WallId(self.walls.len())
    }

    /// The ids that have never been used, in order.
    pub fn unused_ids(&self) -> impl Iterator<Item = WallId> + use<> {
        (self.first_unused_id().0..).map(WallId)
    }

    /// The same for groups, bodies, zones, solids and grids.
    pub fn fresh_ids(&self) -> impl Iterator<Item = usize> + use<> {
        self.first_fresh_id..usize::MAX
    }

    /// The ids whose walls are not the same in both levels.
    pub fn differing_walls(&self, other: &Self) -> Vec<WallId> {
        let ids = (0..self.walls.len().max(other.walls.len())).map(WallId);
        ids.filter(|&id| self.wall(id) != other.wall(id)).collect()
    }

    /// Makes the change, or none of it, and returns the action that undoes it.
    pub fn apply(&mut self, action: &Action) -> Result<Action, Error> {
        let mut inverses = Vec::new();
        let parts = action.parts();
        let made = parts
            .iter()
            .try_for_each(|part| self.apply_part(part).map(|inverse| inverses.push(inverse)));
        inverses.reverse();
        // Only now, since a door's walls and its pivot may each be out of reach of the other's old place.
        if let Err(error) = made.and_then(|()| self.check_groups_and_counts(&parts)) {
            for inverse in inverses.iter().flat_map(Action::parts) {
                // It only puts back what was there.
                self.apply_part(inverse).ok();
            }
            return Err(error);
        }
        Ok(Action::all(inverses))
    }

    fn apply_part(&mut self, action: &Action) -> Result<Action, Error> {
        self.first_fresh_id =
            self.first_fresh_id.max(action.last_id().map_or(0, |id| id.saturating_add(1)));
        Ok(match action {
            Action::Walls(changes) => self.set_walls(changes)?,
            Action::Regroup(walls, group) => {
                if let Some(missing) = walls.iter().find(|&&wall| self.wall(wall).is_none()) {
                    return Err(ErrorKind::Malformed.because(format!("there is no wall {missing}")));
                }
                group.iter().flat_map(|(_, group)| &group.solids).try_for_each(check_solid)?;
                Action::All(self.groups.edit().regroup(walls, group.as_ref()))
            }
            Action::Bodies(changes) => {
                changes
                    .iter()
                    .filter_map(|(_, body)| *body)
                    .try_for_each(|body| body.checked().map(drop))?;
                Action::Bodies(set_all(self.bodies.edit(), changes.clone()))
            }
            Action::Zones(changes) => {
                changes
                    .iter()
                    .filter_map(|(_, zone)| zone.as_ref())
                    .try_for_each(Zone::validate)?;
                Action::Zones(set_all(self.zones.edit(), changes.clone()))
            }
            Action::GridStep(step) => {
                step.map(|step| Level::GRID_STEP.check("the grid's step", step)).transpose()?;
                Action::GridStep(replace(&mut self.grid_step, *step))
            }
            Action::Solids(changes) => self.ground.set_solids(changes)?,
            Action::Grids(changes) => self.ground.set_grids(changes)?,
            Action::Cells(grid, runs) => self.ground.set_cells(*grid, runs)?,
            Action::Ignores(layers) => Action::Ignores(replace(&mut self.ignores, *layers)),
            Action::All(_) => self.apply(action)?,
            Action::Tune(tuning) => Action::Tune(replace(&mut self.tuning, tuning.checked()?)),
            Action::Start(start) => {
                COORDINATE.check_point("a coordinate of the start", *start)?;
                Action::Start(replace(&mut self.start, *start))
            }
            Action::Goal(goal) => {
                let goal = goal.map(Goal::checked).transpose()?;
                Action::Goal(replace(&mut self.goal, goal))
            }
            Action::Name(name) => Action::Name(replace(&mut self.name, name.clone())),
            Action::Restart => Action::Restart,
        })
    }

    fn set_walls(&mut self, changes: &[(WallId, Option<Segment>)]) -> Result<Action, Error> {
        self.check_walls(changes)?;
        let mut inverse: Vec<_> =
            changes.iter().map(|&(id, wall)| (id, self.set_wall(id, wall))).collect();
        // Last first, in case one wall is changed twice.
        inverse.reverse();
        let has_left_group =
            |&id: &WallId| self.wall(id).is_none() && self.groups.id_of(id).is_some();
        let ungrouped: Vec<_> = changes.iter().map(|&(id, _)| id).filter(has_left_group).collect();
        if ungrouped.is_empty() {
            return Ok(Action::Walls(inverse));
        }
        let mut inverses = vec![Action::Walls(inverse)];
        inverses.extend(self.groups.edit().regroup(&ungrouped, None));
        Ok(Action::All(inverses))
    }

    /// Checks the counts, and each group that these actions have changed.
    fn check_groups_and_counts(&self, actions: &[&Action]) -> Result<(), Error> {
        let counts = [
            (self.groups.len(), MAX_GROUPS, "groups"),
            (self.bodies.len(), MAX_BODIES, "bodies"),
            (self.zones.len(), MAX_ZONES, "zones"),
        ];
        if let Some((_, most, things)) = counts.into_iter().find(|(count, most, _)| count > most) {
            return Err(
                ErrorKind::TooLarge.because(format!("a level can have at most {most} {things}"))
            );
        }
        let mut changed = BTreeSet::new();
        for action in actions {
            if let Action::Walls(walls) = action {
                changed.extend(walls.iter().filter_map(|&(wall, _)| self.groups.id_of(wall)));
            } else if let Action::Regroup(_, Some((group, _))) = action {
                changed.insert(*group);
            }
        }
        Ok(changed
            .into_iter()
            .filter_map(|id| self.group(id))
            .try_for_each(|group| group.validate())?)
    }

    fn check_walls(&self, changes: &[(WallId, Option<Segment>)]) -> Result<(), Error> {
        let mut count = self.wall_count;
        for &(id, wall) in changes {
            // An id from a file must not decide how much memory is taken.
            if id.0 >= self.walls.len() + changes.len() {
                return Err(ErrorKind::Malformed.because(format!("there is no wall {id}")));
            }
            if let Some(wall) = wall {
                wall.checked()?;
                count += usize::from(self.wall(id).is_none());
            }
        }
        if count > MAX_WALLS {
            let cause = format!("a level can have at most {MAX_WALLS} walls");
            return Err(ErrorKind::TooLarge.because(cause));
        }
        Ok(())
    }

    /// Returns the wall that was there.
    fn set_wall(&mut self, id: WallId, wall: Option<Segment>) -> Option<Segment> {
        self.walls.resize(self.walls.len().max(id.0 + 1), None);
        let old = replace(&mut self.walls[id.0], wall);
        if let Some(old) = old {
            self.wall_count -= 1;
            self.walls_hash = self.walls_hash.wrapping_sub(hash(old));
        }
        if let Some(wall) = wall {
            self.wall_count += 1;
            self.walls_hash = self.walls_hash.wrapping_add(hash(wall));
        }
        old
    }
}

fn hash(Segment { a, b }: Segment) -> u64 {
    let mut hasher = DefaultHasher::new();
    [a.x, a.y, b.x, b.y].map(f64::to_bits).hash(&mut hasher);
    hasher.finish()
}
