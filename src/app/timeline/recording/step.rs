//! History, packed into runs of ticks with the same intent.

use collision::DVec2;

use super::numbering::Numbering;
use crate::app::simulation::Action;
use crate::app::timeline::history::History;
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

/// All of `history`.
pub fn steps_of(history: &History, numbering: &mut Numbering) -> Vec<Step> {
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
