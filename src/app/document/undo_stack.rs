//! The steps that can be undone and redone.

use crate::app::simulation::edited_level::Action;
use bevy::prelude::*;

/// Actions to apply, last first.
pub struct Step {
    pub actions: Vec<Action>,
    /// The tick after which it was made.
    pub tick: usize,
}

#[derive(Resource, Default)]
pub struct UndoStack {
    pub undo: Vec<Step>,
    pub redo: Vec<Step>,
    /// The gesture that the top step is still part of.
    pub gesture: Option<&'static str>,
}

impl UndoStack {
    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }

    /// Time has gone back to `tick`, taking these edits with it. They become one step to redo.
    pub fn rewind(&mut self, tick: usize, mut edits: Vec<Action>) {
        self.gesture = None;
        self.undo.retain(|step| step.tick < tick);
        edits.reverse();
        self.redo.extend((!edits.is_empty()).then_some(Step { actions: edits, tick }));
    }
}
