//! A level being edited, and the actions that change it.

use collision::limits::COORDINATE;
use collision::{DVec2, Segment};
use level::{Error, Goal, Level, MAX_WALLS, Tuning};
use serde::{Deserialize, Serialize};

/// Anything that changes the level, the tuning or the player's place. Part of the recording format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    /// Sets, or with `None` removes, the wall of each id.
    Walls(Vec<(usize, Option<Segment>)>),
    Tune(Tuning),
    Start(DVec2),
    Goal(Option<Goal>),
    Name(String),
    /// Returns the player to the start.
    Restart,
}

/// A level whose walls keep their ids through edits, undo and rewinding.
#[derive(Clone, Default)]
pub struct EditedLevel {
    /// Everything but the walls.
    pub level: Level,
    walls: Vec<Option<Segment>>,
    count: usize,
    walls_hash: u64,
}

impl EditedLevel {
    pub fn new(mut level: Level) -> Self {
        let walls = std::mem::take(&mut level.walls);
        let mut layout = Self { level, ..Self::default() };
        walls.into_iter().enumerate().for_each(|(id, wall)| _ = layout.set_wall(id, Some(wall)));
        layout
    }

    /// The level to save. Walls are in the order of their ids, so undoing restores the same bytes.
    pub fn to_level(&self) -> Level {
        let mut level = self.level.clone();
        level.walls = self.walls().map(|(_, wall)| wall).collect();
        level
    }

    pub fn wall(&self, id: usize) -> Option<Segment> {
        *self.walls.get(id)?
    }

    pub fn walls(&self) -> impl Iterator<Item = (usize, Segment)> {
        self.walls.iter().enumerate().filter_map(|(id, wall)| Some((id, (*wall)?)))
    }

    pub fn wall_count(&self) -> usize {
        self.count
    }

    /// The action that adds these walls, under ids never used before.
    pub fn adding(&self, walls: impl IntoIterator<Item = Segment>) -> Action {
        Action::Walls((self.walls.len()..).zip(walls.into_iter().map(Some)).collect())
    }

    /// Changes if the walls, start, goal or name do. The same in every run of the program.
    pub fn shape_hash(&self) -> u64 {
        let Level { start, goal, name, .. } = &self.level;
        let goal = goal.iter().flat_map(|goal| [goal.centre.x, goal.centre.y, goal.radius]);
        self.walls_hash
            ^ hash(start.to_array().into_iter().chain(goal).chain(name.bytes().map(f64::from)))
    }

    /// [`shape_hash`](Self::shape_hash), with the tuning.
    pub fn hash(&self) -> u64 {
        let t = self.level.tuning;
        let feel = [t.radius, t.speed, t.acceleration_time, t.braking_time, t.dash, t.tick_rate];
        self.shape_hash() ^ hash(feel.into_iter().chain(t.keep_speed_beyond))
    }

    /// Makes the change, or none of it, and returns the action that undoes it.
    pub fn apply(&mut self, action: &Action) -> Result<Action, Error> {
        use std::mem::replace;
        let level = &mut self.level;
        Ok(match action {
            Action::Walls(changes) => {
                self.check_walls(changes)?;
                let mut old: Vec<_> =
                    changes.iter().map(|&(id, wall)| (id, self.set_wall(id, wall))).collect();
                old.reverse();
                Action::Walls(old)
            }
            Action::Tune(tuning) => Action::Tune(replace(&mut level.tuning, tuning.checked()?)),
            Action::Start(start) => Action::Start(replace(
                &mut level.start,
                COORDINATE.check_point("a coordinate of the start", *start)?,
            )),
            Action::Goal(goal) => {
                Action::Goal(replace(&mut level.goal, goal.map(Goal::checked).transpose()?))
            }
            Action::Name(name) => Action::Name(replace(&mut level.name, name.clone())),
            Action::Restart => Action::Restart,
        })
    }

    fn check_walls(&self, changes: &[(usize, Option<Segment>)]) -> Result<(), Error> {
        let mut count = self.count;
        for &(id, wall) in changes {
            if id >= self.walls.len() + changes.len() {
                return Err(Error::new(format!("there is no wall {id}")));
            }
            wall.map(Segment::checked).transpose()?;
            count += usize::from(wall.is_some() && self.wall(id).is_none());
        }
        if count > MAX_WALLS {
            Err(Error::new(format!("a level can have at most {MAX_WALLS} walls")))
        } else {
            Ok(())
        }
    }

    fn set_wall(&mut self, id: usize, wall: Option<Segment>) -> Option<Segment> {
        self.walls.resize(self.walls.len().max(id + 1), None);
        let old = std::mem::replace(&mut self.walls[id], wall);
        let hash = |wall: Option<Segment>| {
            wall.map_or(0, |wall| hash([wall.a.x, wall.a.y, wall.b.x, wall.b.y]))
        };
        self.walls_hash = self.walls_hash.wrapping_sub(hash(old)).wrapping_add(hash(wall));
        self.count = self.count + usize::from(wall.is_some()) - usize::from(old.is_some());
        old
    }
}

/// Best runs are filed under this, so it cannot be the standard hasher, which may change.
fn hash(numbers: impl IntoIterator<Item = f64>) -> u64 {
    numbers.into_iter().fold(1, |hash, number| {
        let product = u128::from(hash ^ number.to_bits()) * 0x9e37_79b9_7f4a_7c15;
        (product >> 64) as u64 ^ product as u64
    })
}
