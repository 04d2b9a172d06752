//! The named things of a map that are not walls: the start, the goal, and the rest.

use collision::DVec2;

use super::words::{is_goal, spawn_score};

#[derive(Default)]
pub struct Things {
    pub spawn: Option<Thing>,
    /// How surely that is the player's.
    score: u8,
    pub goal: Option<Thing>,
    /// Where every thing is. They stand on the floor that is played on.
    pub places: Vec<DVec2>,
}

pub struct Thing {
    pub name: String,
    pub centre: DVec2,
    pub size: DVec2,
    /// The radius of the body, if the file states it.
    pub radius: Option<f64>,
}

/// How surely a thing is the player's start. One of the class "spawn" that has a name of its own spawns that.
pub fn start_score(name: &str, class: &str) -> u8 {
    let spawns_another = spawn_score(class) == 1 && !name.is_empty();
    spawn_score(name).max(if spawns_another { 0 } else { spawn_score(class) })
}

impl Things {
    /// The first with the most telling name is the start, and the first with a goal's name is the goal.
    pub fn offer(
        &mut self,
        name: &str,
        class: &str,
        centre: DVec2,
        size: DVec2,
        radius: Option<f64>,
    ) {
        self.places.push(centre);
        let thing = || {
            Some(Thing {
                name: if name.is_empty() { class } else { name }.to_owned(),
                centre,
                size,
                radius,
            })
        };
        if start_score(name, class) > self.score {
            self.score = start_score(name, class);
            self.spawn = thing();
        } else if self.goal.is_none() && is_goal(if class.is_empty() { name } else { class }) {
            self.goal = thing();
        }
    }

    /// The start and the radius, if the file states both. Neither is then guessed or moved.
    pub fn stated_player(&self) -> Option<(DVec2, f64)> {
        self.player().zip(self.spawn.as_ref()?.radius)
    }

    /// The start, if its name says that it is the player's and not just anyone's.
    pub fn player(&self) -> Option<DVec2> {
        self.spawn.as_ref().filter(|_| self.score > 1).map(|spawn| spawn.centre)
    }
}
