//! History, packed into runs of ticks with the same intent.

use std::collections::HashMap;

use collision::DVec2;

use crate::app::simulation::{Action, EditedLevel, WallId};
use crate::app::timeline::history::{Change, History};
use crate::sim::Intent;

const TICKS_A_CHECKPOINT: usize = 16;

/// Some actions, then some ticks with the same intent.
#[derive(Default)]
pub struct Step {
    pub actions: Vec<Action>,
    pub ticks: usize,
    pub intent: Intent,
    /// Where the player was after them.
    pub checkpoint: Option<DVec2>,
}

/// All of `history`, which began on the level `first`.
pub fn steps_of(history: &History, first: &EditedLevel) -> Vec<Step> {
    let mut numbering = Numbering::new(first);
    let mut steps: Vec<Step> = Vec::new();
    for tick in &history.ticks {
        let checkpoint = Some(tick.after.player.position);
        if let Some(last) = steps.last_mut()
            && tick.changes.is_empty()
            && tick.intent == last.intent
            && last.ticks < TICKS_A_CHECKPOINT
        {
            last.ticks += 1;
            last.checkpoint = checkpoint;
        } else {
            let actions = numbering.renumber(&tick.changes);
            steps.push(Step { actions, ticks: 1, intent: tick.intent, checkpoint });
        }
    }
    if !history.pending.is_empty() {
        steps.push(Step { actions: numbering.renumber(&history.pending), ..Step::default() });
    }
    steps
}

/// The walls' ids in a recording, which has no holes: first the level's walls in order, and then each
/// other as it is first named.
struct Numbering(HashMap<WallId, WallId>);

impl Numbering {
    fn new(first: &EditedLevel) -> Self {
        Self(first.walls().map(|(id, _)| id).zip((0..).map(WallId)).collect())
    }

    fn renumber(&mut self, changes: &[Change]) -> Vec<Action> {
        let mut actions: Vec<_> = changes.iter().map(|change| change.action.clone()).collect();
        for action in &mut actions {
            let Action::Walls(walls) = action else { continue };
            for (id, _) in walls {
                let next = WallId(self.0.len());
                *id = *self.0.entry(*id).or_insert(next);
            }
        }
        actions
    }
}
