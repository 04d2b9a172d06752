//! Everything that a key, a panel or the pointer can ask for, and who carries it out.
//!
//! Commands are one kind of message, so that they are carried out in the order asked, however slow the
//! frame.

use bevy::ecs::message::MessageCursor;
use bevy::prelude::*;
use collision::DVec2;

use super::document::{
    Document, EditCommand, EditGroup, FileCommand, LevelOpened, Opening, file_commands, undo,
};
use super::editor::{self, Editor, EditorCommand, Effect};
use super::lab::{self, Lab, LabCommand};
use super::notices::Notices;
use super::panels::{Panel, Panels};
use super::sharing::{self, ShareCommand};
use super::simulation::Action;
use super::timeline::{self, TimelineCommand, playback};
use super::tools::crowd;
use super::tools::walk::Walk;
use super::view::{ViewCommand, ViewSystems, camera};

pub fn plugin(app: &mut App) {
    app.add_message::<Command>()
        .add_observer(show_what_the_file_needs)
        .configure_sets(PostUpdate, CommandSystems.before(ViewSystems))
        .add_systems(PostUpdate, apply_commands.in_set(CommandSystems));
}

/// Carries out the frame's commands.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CommandSystems;

#[derive(Message, Clone, Debug, PartialEq)]
pub enum Command {
    File(FileCommand),
    Share(ShareCommand),
    Edit(EditCommand),
    Editor(EditorCommand),
    Timeline(TimelineCommand),
    View(ViewCommand),
    Lab(LabCommand),
    Toggle(Panel),
    /// Gives the level this many wandering bodies.
    SolidCrowd(usize),
    /// Walks the player to this point or, with none, to the pointer.
    Walk(Option<DVec2>),
    DismissNotice,
    /// Closes the key list or the lab or, with neither open, ends what the editor is doing.
    Back,
}

fn apply_commands(world: &mut World, mut cursor: Local<MessageCursor<Command>>) -> Result {
    let commands: Vec<Command> = cursor.read(world.resource()).cloned().collect();
    for command in commands {
        if world.resource::<Opening>().is_under_way() && concerns_the_level(&command) {
            continue;
        }
        if !world.resource::<Lab>().is_open {
            apply(world, command)?;
        } else if let Some(command) = meaning_in_lab(command) {
            apply(world, command)?;
        }
    }
    Ok(())
}

/// Such a command would be lost with a level that is being replaced, or upset a recording that is being opened.
fn concerns_the_level(command: &Command) -> bool {
    match command {
        Command::Edit(_)
        | Command::Editor(_)
        | Command::Timeline(_)
        | Command::Share(_)
        | Command::SolidCrowd(_)
        | Command::Walk(_)
        | Command::Back => true,
        Command::File(_)
        | Command::View(_)
        | Command::Lab(_)
        | Command::Toggle(_)
        | Command::DismissNotice => false,
    }
}

/// The level is out of sight there, so it must not be changed.
fn meaning_in_lab(command: Command) -> Option<Command> {
    match command {
        Command::View(ViewCommand::FitLevel) => Some(Command::Lab(LabCommand::Refit)),
        Command::File(_)
        | Command::Share(_)
        | Command::Lab(_)
        | Command::Toggle(Panel::Help)
        | Command::Back
        | Command::DismissNotice => Some(command),
        Command::Edit(_)
        | Command::Editor(_)
        | Command::Timeline(_)
        | Command::View(_)
        | Command::SolidCrowd(_)
        | Command::Walk(_)
        | Command::Toggle(_) => None,
    }
}

/// Fails only if a plugin is missing.
fn apply(world: &mut World, command: Command) -> Result {
    match command {
        Command::File(command) => file_commands::apply(world, command),
        Command::Share(command) => world.run_system_cached_with(sharing::apply, command)?,
        Command::Edit(command) => {
            // A drag that is under way may be of walls that these take away.
            if matches!(command, EditCommand::Undo | EditCommand::Redo) {
                world.resource_mut::<Editor>().drop_gesture();
            }
            undo::apply(world, command);
        }
        Command::Editor(command) => {
            if let EditorCommand::Release(pointer) = command {
                world.run_system_cached_with(lab::open_clicked_fault, pointer)?;
            }
            if let Some(effect) = world.run_system_cached_with(editor::apply, command)? {
                apply_effect(world, effect)?;
            }
        }
        Command::Timeline(command) => {
            // A walk would otherwise take over from the playback, or set off again from the start.
            if !matches!(command, TimelineCommand::TogglePause | TimelineCommand::SetSpeed(_)) {
                world.resource_mut::<Walk>().stop();
            }
            timeline::apply(world, command);
        }
        Command::Walk(point) => {
            let pointer = world.resource::<Editor>().pointer.map(|pointer| pointer.at);
            if let Some(point) = point.or(pointer) {
                world.resource_mut::<Walk>().go_to(point);
            }
        }
        Command::View(command) => world.run_system_cached_with(camera::apply, command)?,
        Command::Lab(command) => world.run_system_cached_with(lab::apply, command)?,
        Command::Toggle(panel) => world.resource_mut::<Panels>().toggle(panel),
        Command::SolidCrowd(count) => {
            if let Some(action) = world.run_system_cached_with(crowd::resize_solid, count)? {
                undo::apply(world, EditCommand::Grouped(EditGroup::Crowd, action));
            }
        }
        Command::DismissNotice => world.resource_mut::<Notices>().clear(),
        Command::Back => {
            let was_open = std::mem::take(&mut world.resource_mut::<Panels>().help)
                || std::mem::take(&mut world.resource_mut::<Lab>().is_open);
            if !was_open {
                apply(world, Command::Editor(EditorCommand::Cancel))?;
            }
        }
    }
    Ok(())
}

fn apply_effect(world: &mut World, effect: Effect) -> Result {
    match effect {
        Effect::Edit(command) => undo::apply(world, command),
        Effect::PlaceStart(start) => {
            undo::apply(world, EditCommand::Single(Action::Start(start)));
            playback::act(world, Action::Restart)?;
            world.resource_mut::<Walk>().stop();
        }
        Effect::Refuse(reason) => world.resource_mut::<Notices>().tell(reason),
    }
    Ok(())
}

fn show_what_the_file_needs(
    opened: On<LevelOpened>,
    document: Res<Document>,
    mut panels: ResMut<Panels>,
) {
    panels.timeline |= opened.is_recording;
    panels.wall_choice |= document.reading.is_doubtful;
    panels.wall_choice &= document.reading.is_imported;
}
