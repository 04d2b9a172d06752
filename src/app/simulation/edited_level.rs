//! The level as it is now, with an id for each wall.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem::replace;

use bevy::prelude::*;
use collision::limits::COORDINATE;
use collision::{DVec2, Segment};
use level::{Error, ErrorKind, Goal, Level, MAX_WALLS, Tuning};

use super::action::{Action, WallId};

/// Change it only through [`apply`](super::apply), which keeps the entities in step.
#[derive(Resource, Clone, Default)]
pub struct EditedLevel {
    pub name: String,
    pub start: DVec2,
    pub goal: Option<Goal>,
    pub tuning: Tuning,
    /// By id. A removed wall leaves a hole.
    walls: Vec<Option<Segment>>,
    wall_count: usize,
    /// The sum of the walls' hashes, so that an edit costs no more in a large level.
    walls_hash: u64,
}

/// Equal for levels with the same content, and quick to take. It means nothing in another run.
#[derive(Clone, Debug, PartialEq)]
pub struct Fingerprint {
    name: String,
    start: DVec2,
    goal: Option<Goal>,
    tuning: Tuning,
    walls_hash: u64,
}

impl Fingerprint {
    pub fn equals_but_for_tuning(&self, other: &Self) -> bool {
        Self { tuning: other.tuning, ..self.clone() } == *other
    }
}

impl EditedLevel {
    pub fn new(level: Level) -> Self {
        let Level { name, start, goal, tuning, walls, .. } = level;
        let mut edited = Self { name, start, goal, tuning, ..default() };
        for (number, wall) in walls.into_iter().enumerate() {
            edited.set_wall(WallId(number), Some(wall));
        }
        edited
    }

    /// The level to save. Walls are in the order of their ids, so undoing restores the same bytes.
    pub fn to_level(&self) -> Level {
        // No `..`, so that the compiler points out a new field that would not be saved.
        let Self { name, start, goal, tuning, walls, wall_count: _, walls_hash: _ } = self;
        let mut level = Level::new(*start, walls.iter().flatten().copied().collect());
        level.name.clone_from(name);
        level.goal = *goal;
        level.tuning = *tuning;
        level
    }

    pub fn fingerprint(&self) -> Fingerprint {
        // No `..`, so that the compiler points out a new field whose changes would go unseen.
        let Self { name, start, goal, tuning, walls: _, wall_count: _, walls_hash } = self;
        Fingerprint {
            name: name.clone(),
            start: *start,
            goal: *goal,
            tuning: *tuning,
            walls_hash: *walls_hash,
        }
    }

    pub fn wall(&self, id: WallId) -> Option<Segment> {
        *self.walls.get(id.0)?
    }

    /// In the order of their ids.
    pub fn walls(&self) -> impl Iterator<Item = (WallId, Segment)> {
        self.walls.iter().enumerate().filter_map(|(number, wall)| Some((WallId(number), (*wall)?)))
    }

    pub fn wall_count(&self) -> usize {
        self.wall_count
    }

    /// The ids that have never been used, in order.
    pub fn unused_ids(&self) -> impl Iterator<Item = WallId> + use<> {
        (self.walls.len()..).map(WallId)
    }

    /// The action that adds these walls.
    pub fn adding(&self, walls: impl IntoIterator<Item = Segment>) -> Action {
        Action::set_walls(self.unused_ids().zip(walls))
    }

    /// The ids whose walls are not the same in both levels.
    pub fn differing_walls(&self, other: &Self) -> Vec<WallId> {
        let ids = (0..self.walls.len().max(other.walls.len())).map(WallId);
        ids.filter(|&id| self.wall(id) != other.wall(id)).collect()
    }

    /// Makes the change, or none of it, and returns the action that undoes it.
    pub fn apply(&mut self, action: &Action) -> Result<Action, Error> {
        Ok(match action {
            Action::Walls(changes) => {
                self.check_walls(changes)?;
                let mut inverse: Vec<_> =
                    changes.iter().map(|&(id, wall)| (id, self.set_wall(id, wall))).collect();
                // Last first, in case one wall is changed twice.
                inverse.reverse();
                Action::Walls(inverse)
            }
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
