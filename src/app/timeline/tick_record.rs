//! What history keeps of one tick.

use collision::DVec2;
use wallslide::Intent;

use crate::app::simulation::{Action, GameState};

#[derive(Clone)]
pub struct Change {
    pub action: Action,
    pub(super) inverse: Action,
}

#[derive(Clone)]
pub struct TickRecord {
    /// Made before the tick.
    pub changes: Vec<Change>,
    pub intent: Intent,
    pub after: GameState,
    /// Where a long move turned on its way.
    pub bends: Vec<DVec2>,
    pub wanted_speed: f64,
    pub achieved_speed: f64,
    /// Whether a crusher or a hazard sent the player to the start.
    pub is_sent_back: bool,
    /// Set if `after` came from a recording, and is not what running the tick gives.
    pub correction: Option<Correction>,
}

/// How much of a tick's result was replaced by what a recording had stored.
#[derive(Clone, Copy, PartialEq)]
pub enum Correction {
    /// The player's position.
    Checkpoint,
    /// All of it.
    Keyframe,
}

impl TickRecord {
    pub fn restarts(&self) -> bool {
        self.changes.iter().any(|change| change.action == Action::Restart)
    }

    pub(super) fn speed_kept(&self) -> f64 {
        if self.wanted_speed > 0.0 { self.achieved_speed / self.wanted_speed } else { 1.0 }
    }
}
