//! Everything that a key, a panel or the pointer can ask for, and who carries it out.
//!
//! Commands are one kind of message, so that they are carried out in the order asked, however slow the
//! frame.

use bevy::ecs::message::MessageCursor;
use bevy::prelude::*;
use collision::DVec2;

use super::document::{
    Document, EditCommand, EditGroup, FileCommand, LevelOpened, Opening, Source, file_commands,
    undo,
};
use super::editor::{self, Editor, EditorCommand, Effect};
use super::lab::{self, Lab, LabCommand};
use super::notices::Notices;
use super::panels::{Panel, Panels, Tab};
use super::sharing::{self, ShareCommand};
use super::simulation::{Action, EditedLevel};
use super::timeline::{self, TimelineCommand, playback};
use super::tools::walk::Walk;
use super::tools::{crowd, race};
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
    ForgetBestRun,
    DismissNotice,
    /// Closes the key list, the lab or the play view or, with none open, ends what the editor is doing.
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
        | Command::ForgetBestRun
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
        | Command::ForgetBestRun
        | Command::Toggle(_) => None,
    }
}

/// Such a command ends the play view, so that nothing is changed unseen.
fn is_building(command: &Command) -> bool {
    match command {
        Command::Editor(
            EditorCommand::Hover(_) | EditorCommand::Steered | EditorCommand::Cancel,
        ) => false,
        Command::Editor(_) | Command::Edit(_) => true,
        _ => false,
    }
}

/// Fails only if a plugin is missing.
fn apply(world: &mut World, command: Command) -> Result {
    if is_building(&command) {
        world.resource_mut::<Panels>().is_playing = false;
    }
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
        Command::Toggle(panel) => {
            world.resource_mut::<Panels>().toggle(panel);
            if panel == Panel::PlayView {
                world.resource_mut::<Editor>().drop_gesture();
            }
            // Only the timeline shows that time is slowed.
            if !world.resource::<Panels>().shows_timeline() {
                timeline::apply(world, TimelineCommand::SetSpeed(1.0));
            }
        }
        Command::ForgetBestRun => world.run_system_cached(race::forget_best)?,
        Command::SolidCrowd(count) => {
            if let Some(action) = world.run_system_cached_with(crowd::resize_solid, count)? {
                undo::apply(world, EditCommand::Grouped(EditGroup::Crowd, action));
            }
        }
        Command::DismissNotice => world.resource_mut::<Notices>().clear(),
        Command::Back => {
            let was_open = std::mem::take(&mut world.resource_mut::<Panels>().help)
                || std::mem::take(&mut world.resource_mut::<Lab>().is_open)
                || std::mem::take(&mut world.resource_mut::<Panels>().is_playing);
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
    level: Res<EditedLevel>,
    mut panels: ResMut<Panels>,
    mut time: ResMut<Time<Virtual>>,
) {
    time.set_relative_speed(1.0);
    let is_course = race::Par::of_level(&level).is_some() && document.source.file().is_none();
    let is_sent_to_race = matches!(document.source, Source::Link(_)) && level.goal.is_some();
    panels.is_playing = (is_course || is_sent_to_race) && !opened.is_recording;
    panels.timeline |= opened.is_recording;
    let has_questions = document.reading.is_doubtful || !document.reading.warnings.is_empty();
    if has_questions || !document.reading.levels.is_empty() {
        panels.tab = Some(Tab::Map);
    } else if document.art().is_none() {
        panels.tab.take_if(|tab| *tab == Tab::Map);
    }
}
