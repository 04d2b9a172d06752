//! History, packed into runs of ticks with the same intent.

use super::numbering::Numbering;
use super::v4::{Keyframe, Step};
use crate::app::timeline::history::History;
use crate::app::timeline::tick_record::{Correction, TickRecord};

const TICKS_PER_CHECKPOINT: usize = 16;

/// The fewest ticks between two keyframes.
const TICKS_PER_KEYFRAME: usize = 256;

/// A keyframe grows with the bodies and doors, so each one spaces keyframes out by this many ticks. They
/// then take about as much of a link as the checkpoints do.
const KEYFRAME_TICKS_PER_OBJECT: usize = 32;

impl Step {
    fn has_room_for(&self, tick: &TickRecord) -> bool {
        let is_closed = self.is_corrected || self.keyframe.is_some();
        let is_same_input = tick.changes.is_empty() && tick.intent == self.intent();
        !is_closed && is_same_input && self.ticks < TICKS_PER_CHECKPOINT
    }
}

/// All of `history`.
pub fn steps_of(history: &History, numbering: &mut Numbering) -> Vec<Step> {
    let mut steps: Vec<Step> = Vec::new();
    let mut ticks_since_keyframe = 0;
    for (index, tick) in history.ticks.iter().enumerate() {
        let mut step = steps.pop_if(|last| last.has_room_for(tick)).unwrap_or_else(|| Step {
            actions: numbering.renumber(&tick.changes),
            direction: tick.intent.direction,
            dash: tick.intent.dash,
            ..Step::default()
        });
        step.ticks += 1;
        step.checkpoint = Some(tick.after.player().position);
        step.is_corrected = tick.correction.is_some();

        ticks_since_keyframe += 1;
        let spacing = KEYFRAME_TICKS_PER_OBJECT * tick.after.size();
        let is_due = ticks_since_keyframe >= spacing.max(TICKS_PER_KEYFRAME);
        let is_last = index + 1 == history.ticks.len();
        if is_due || is_last || tick.correction == Some(Correction::Keyframe) {
            step.keyframe = Some(Box::new(numbering.renumber_state(Keyframe::of(&tick.after))));
            ticks_since_keyframe = 0;
        }
        steps.push(step);
    }
    if !history.pending.is_empty() {
        steps.push(Step { actions: numbering.renumber(&history.pending), ..Step::default() });
    }
    steps
}
