//! Edits that can be undone. A step to undo is the inverses of its actions.

use bevy::prelude::*;
use collision::Segment;

use crate::app::notices::Notices;
use crate::app::simulation::{Action, LevelReplaced};
use crate::app::timeline::playback;

pub fn plugin(app: &mut App) {
    app.init_resource::<UndoStack>().add_observer(forget_steps);
}

#[derive(Clone, Debug, PartialEq)]
pub enum EditCommand {
    /// An edit that is a step of its own.
    Single(Action),
    /// An edit that is undone together with those of the same group just before it.
    Grouped(EditGroup, Action),
    /// The next grouped edit begins a new step.
    EndGroup,
    Undo,
    Redo,
    /// After rewinding, keeps every edit and runs the recorded input again from here.
    RunAgain,
}

/// What a run of edits is part of: one drag, one chain or one bout of typing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EditGroup {
    Tuning,
    Chain,
    Coordinates,
    Name,
    Start,
    Goal,
    Properties,
    Crowd,
    Grid,
}

/// The user has drawn or changed walls. Of very many, these are only some.
#[derive(Event)]
pub struct WallsEdited(pub Vec<Segment>);

impl WallsEdited {
    const MOST: usize = 2000;

    fn by(action: &Action) -> Self {
        let changes = action.parts().into_iter().flat_map(|part| match part {
            Action::Walls(changes) => changes.as_slice(),
            _ => &[],
        });
        Self(changes.filter_map(|&(_, wall)| wall).take(Self::MOST).collect())
    }
}

/// Actions, to be applied last first.
type Step = Vec<Action>;

#[derive(Resource, Default)]
pub struct UndoStack {
    undo: Vec<Step>,
    redo: Vec<Step>,
    /// The group that the top step is still open to.
    open_group: Option<EditGroup>,
}

impl UndoStack {
    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn end_group(&mut self) {
        self.open_group = None;
    }
}

pub fn apply(world: &mut World, command: EditCommand) {
    match command {
        EditCommand::Single(action) => edit(world, None, action),
        EditCommand::Grouped(group, action) => edit(world, Some(group), action),
        EditCommand::EndGroup => world.resource_mut::<UndoStack>().end_group(),
        EditCommand::Undo => {
            playback::return_to_present(world);
            if let Some(step) = world.resource_mut::<UndoStack>().undo.pop() {
                let reverse = perform(world, step);
                world.resource_mut::<UndoStack>().redo.push(reverse);
            }
        }
        EditCommand::Redo => {
            playback::return_to_present(world);
            if let Some(step) = world.resource_mut::<UndoStack>().redo.pop() {
                let reverse = perform(world, step);
                world.resource_mut::<UndoStack>().undo.push(reverse);
            }
        }
        EditCommand::RunAgain => run_again(world),
    }
}

fn run_again(world: &mut World) {
    playback::branch(world);
    if !playback::run_again(world) {
        world
            .resource_mut::<Notices>()
            .tell("First rewind, with [ or the timeline, to where it should begin.");
    }
}

fn edit(world: &mut World, group: Option<EditGroup>, action: Action) {
    let edited = WallsEdited::by(&action);
    let Some(inverse) = act_or_report(world, action) else { return };
    // A number that is dragged makes an edit each frame, which would be a smear.
    if group != Some(EditGroup::Coordinates) {
        world.trigger(edited);
    }
    world.resource_mut::<Notices>().clear_error();
    let stack = world.resource_mut::<UndoStack>().into_inner();
    if group.is_some()
        && group == stack.open_group
        && let Some(step) = stack.undo.last_mut()
    {
        step.push(inverse);
        return;
    }
    stack.redo.clear();
    stack.undo.push(vec![inverse]);
    stack.open_group = group;
}

/// Applies a step, and returns the one that reverses it.
fn perform(world: &mut World, step: Step) -> Step {
    world.resource_mut::<UndoStack>().end_group();
    step.into_iter().rev().filter_map(|action| act_or_report(world, action)).collect()
}

/// Returns the action's inverse or, if it is refused, says why.
fn act_or_report(world: &mut World, action: Action) -> Option<Action> {
    playback::act(world, action)
        .inspect_err(|error| world.resource_mut::<Notices>().report_error(error))
        .ok()
}

fn forget_steps(_: On<LevelReplaced>, mut stack: ResMut<UndoStack>) {
    *stack = default();
}
