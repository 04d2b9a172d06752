//! Edits that can be undone, one step a gesture.

use bevy::prelude::*;

use super::history::{self, History};
use super::layout::Action;
use super::notices;

/// Actions to apply, last first.
struct Step {
    actions: Vec<Action>,
    /// The tick after which it was made.
    tick: usize,
}

#[derive(Resource, Default)]
pub struct UndoStack {
    undo: Vec<Step>,
    redo: Vec<Step>,
    /// The gesture that the top step is still part of.
    gesture: Option<&'static str>,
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
    pub(super) fn rewind(&mut self, tick: usize, mut edits: Vec<Action>) {
        self.gesture = None;
        self.undo.retain(|step| step.tick < tick);
        edits.reverse();
        self.redo.extend((!edits.is_empty()).then_some(Step { actions: edits, tick }));
    }
}

/// Makes an edit as a step of its own. If it is refused, says why.
pub fn edit(world: &mut World, action: Action) {
    world.resource_mut::<UndoStack>().end_gesture();
    edit_during(world, "", action);
    world.resource_mut::<UndoStack>().end_gesture();
}

/// Makes an edit that is undone together with the others of the same drag, chain or typing.
pub fn edit_during(world: &mut World, gesture: &'static str, action: Action) {
    let was_rewound = world.resource::<History>().is_rewound();
    let result = history::act(world, action);
    let Some(inverse) = notices::shown(world, result) else { return };
    let tick = world.resource::<History>().tick();
    let stack = world.resource_mut::<UndoStack>().into_inner();
    if !was_rewound && stack.gesture != Some(gesture) {
        stack.redo.clear();
    }
    match stack.undo.last_mut() {
        Some(step) if stack.gesture == Some(gesture) => step.actions.push(inverse),
        _ => stack.undo.push(Step { actions: vec![inverse], tick }),
    }
    stack.gesture = Some(gesture);
}

pub fn undo(world: &mut World) {
    history::return_to_present(world);
    if let Some(step) = world.resource_mut::<UndoStack>().undo.pop() {
        let step = perform(world, step);
        world.resource_mut::<UndoStack>().redo.push(step);
    }
}

pub fn redo(world: &mut World) {
    history::return_to_present(world);
    if let Some(step) = world.resource_mut::<UndoStack>().redo.pop() {
        let step = perform(world, step);
        world.resource_mut::<UndoStack>().undo.push(step);
    }
}

/// Applies a step, and returns the one that reverses it.
fn perform(world: &mut World, step: Step) -> Step {
    world.resource_mut::<UndoStack>().end_gesture();
    let actions = step.actions.into_iter().rev().filter_map(|action| {
        let result = history::act(world, action);
        notices::shown(world, result)
    });
    Step { actions: actions.collect(), tick: world.resource::<History>().tick() }
}
