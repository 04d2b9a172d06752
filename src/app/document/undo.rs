//! Edits that can be undone, one step a gesture.

use bevy::prelude::*;

use crate::app::document::undo_stack::{Step, UndoStack};
use crate::app::notices;
use crate::app::simulation::edited_level::Action;
use crate::app::timeline::history::History;
use crate::app::timeline::playback;

/// Makes an edit as a step of its own. If it is refused, says why.
pub fn edit(world: &mut World, action: Action) {
    world.resource_mut::<UndoStack>().end_gesture();
    edit_during(world, "", action);
    world.resource_mut::<UndoStack>().end_gesture();
}

/// Makes an edit that is undone together with the others of the same drag, chain or typing.
pub fn edit_during(world: &mut World, gesture: &'static str, action: Action) {
    let was_rewound = world.resource::<History>().is_rewound();
    let result = playback::act(world, action);
    let Some(inverse) = notices::report_error(world, result) else { return };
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
    playback::return_to_present(world);
    if let Some(step) = world.resource_mut::<UndoStack>().undo.pop() {
        let step = perform(world, step);
        world.resource_mut::<UndoStack>().redo.push(step);
    }
}

pub fn redo(world: &mut World) {
    playback::return_to_present(world);
    if let Some(step) = world.resource_mut::<UndoStack>().redo.pop() {
        let step = perform(world, step);
        world.resource_mut::<UndoStack>().undo.push(step);
    }
}

/// Applies a step, and returns the one that reverses it.
fn perform(world: &mut World, step: Step) -> Step {
    world.resource_mut::<UndoStack>().end_gesture();
    let actions = step.actions.into_iter().rev().filter_map(|action| {
        let result = playback::act(world, action);
        notices::report_error(world, result)
    });
    Step { actions: actions.collect(), tick: world.resource::<History>().tick() }
}
