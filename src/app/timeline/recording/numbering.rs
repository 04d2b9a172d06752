//! The ids in a recording, which have no holes: first those of its level in the file's order, and then
//! each other as it is first named.

use std::collections::HashMap;

use super::v4::Keyframe;
use crate::app::simulation::{Action, EditedLevel};
use crate::app::timeline::tick_record::Change;

pub struct Numbering {
    walls: Numbers,
    groups: Numbers,
    bodies: Numbers,
    zones: Numbers,
    solids: Numbers,
    grids: Numbers,
}

struct Numbers(HashMap<usize, usize>);

impl Numbers {
    fn new(ids: impl Iterator<Item = usize>) -> Self {
        Self(ids.zip(0..).collect())
    }

    fn renumber(&mut self, id: &mut usize) {
        let next = self.0.len();
        *id = *self.0.entry(*id).or_insert(next);
    }
}

impl Numbering {
    pub fn new(first: &EditedLevel) -> Self {
        let grouped = first.groups.values().flat_map(|group| &group.walls).copied();
        let walls = first.plain_walls().map(|(id, _)| id).chain(grouped);
        Self {
            walls: Numbers::new(walls.map(|id| id.0)),
            groups: Numbers::new(first.groups.keys().map(|id| id.0)),
            bodies: Numbers::new(first.bodies.keys().map(|id| id.0)),
            zones: Numbers::new(first.zones.keys().map(|id| id.0)),
            solids: Numbers::new(first.ground.solids.keys().map(|id| id.0)),
            grids: Numbers::new(first.ground.grids.keys().map(|id| id.0)),
        }
    }

    pub fn renumber(&mut self, changes: &[Change]) -> Vec<Action> {
        let mut actions: Vec<_> = changes.iter().map(|change| change.action.clone()).collect();
        for action in &mut actions {
            self.renumber_action(action);
        }
        actions
    }

    /// The lists come out in the order of the new ids, as a replay has them.
    pub fn renumber_state(&mut self, mut keyframe: Keyframe) -> Keyframe {
        let state = &mut keyframe.surroundings;
        for (group, _) in &mut state.clocks {
            self.groups.renumber(group);
        }
        for body in &mut state.bodies {
            self.bodies.renumber(&mut body.body);
            for group in &mut body.crushed_by {
                self.groups.renumber(group);
            }
        }
        for zone in &mut state.plates_down {
            self.zones.renumber(zone);
        }
        for turret in state.shots.iter_mut().filter_map(|shot| shot.turret.as_mut()) {
            self.bodies.renumber(turret);
        }
        state.plates_down.sort_unstable();
        state.clocks.sort_by_key(|&(group, _)| group);
        state.bodies.sort_by_key(|body| body.body);
        keyframe
    }

    fn renumber_action(&mut self, action: &mut Action) {
        match action {
            Action::Walls(walls) => {
                for (wall, _) in walls {
                    self.walls.renumber(&mut wall.0);
                }
            }
            Action::Regroup(walls, group) => {
                for wall in walls {
                    self.walls.renumber(&mut wall.0);
                }
                if let Some((group, _)) = group {
                    self.groups.renumber(&mut group.0);
                }
            }
            Action::Bodies(bodies) => {
                for (body, _) in bodies {
                    self.bodies.renumber(&mut body.0);
                }
            }
            Action::Zones(zones) => {
                for (zone, _) in zones {
                    self.zones.renumber(&mut zone.0);
                }
            }
            Action::Solids(solids) => {
                for (solid, _) in solids {
                    self.solids.renumber(&mut solid.0);
                }
            }
            Action::Grids(grids) => {
                for (grid, _) in grids {
                    self.grids.renumber(&mut grid.0);
                }
            }
            Action::Cells(grid, _) => self.grids.renumber(&mut grid.0),
            Action::All(actions) => {
                for action in actions {
                    self.renumber_action(action);
                }
            }
            Action::Ignores(_) | Action::Tune(_) | Action::Start(_) | Action::Goal(_) => {}
            Action::Name(_) | Action::GridStep(_) | Action::Restart => {}
        }
    }
}
