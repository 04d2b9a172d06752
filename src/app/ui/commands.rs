//! What each key and menu item does.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use super::files::{self, PendingFileAction};
use super::lab::Lab;
use super::preferences::Panels;
use crate::app::document::Source;
use crate::app::document::undo;
use crate::app::editor::Editor;
use crate::app::editor::selection;
use crate::app::input::bindings::Command;
use crate::app::notices;
use crate::app::simulation::edited_level::Action;
use crate::app::simulation::entities::{self as stage, LevelEntities};
use crate::app::timeline::history::History;
use crate::app::timeline::playback;
use crate::app::view::camera::View;
use crate::sim::Position;

pub fn run(world: &mut World, command: Command) {
    let toggle = |flag: &mut bool| *flag = !*flag;
    let in_lab = world.resource::<Lab>().is_open;
    match command {
        Command::Lab => toggle(&mut world.resource_mut::<Lab>().is_open),
        Command::Help => toggle(&mut world.resource_mut::<Panels>().help),
        Command::New => files::begin(world, PendingFileAction::Open(Source::Nowhere)),
        Command::Open => files::choose_file_to_open(world),
        Command::Save => files::save(world, false),
        Command::SaveAs => files::save(world, true),
        Command::SaveRecording => files::choose_recording_file(world),
        Command::Quit => files::begin(world, PendingFileAction::Quit),
        Command::LabView if in_lab => world.resource_mut::<Lab>().next_view(),
        Command::FitLevel if in_lab => world.resource_mut::<Lab>().refit(),
        // The level is out of sight, so it must not be changed.
        _ if in_lab => {}
        Command::LabView => {}
        Command::Explain => toggle(&mut world.resource_mut::<Panels>().explain),
        Command::Timeline => toggle(&mut world.resource_mut::<Panels>().timeline),
        Command::Ghosts => toggle(&mut world.resource_mut::<Panels>().ghosts),
        Command::Check => toggle(&mut world.resource_mut::<Panels>().check),
        Command::FitLevel => {
            world.resource_scope(|world, mut view: Mut<View>| view.fit_level(world.resource()))
        }
        Command::Follow => {
            let (position, radius) =
                (stage::player::<Position>(world).0, stage::tuning(world).radius);
            world.resource_mut::<View>().visit(position, radius);
        }
        Command::Restart => {
            playback::return_to_present(world);
            playback::act(world, Action::Restart).ok();
            world.resource_mut::<History>().is_paused = false;
        }
        Command::Pause => toggle(&mut world.resource_mut::<History>().is_paused),
        Command::StepBack => {
            playback::seek(world, world.resource::<History>().cursor.saturating_sub(1))
        }
        Command::StepOn => playback::step(world),
        Command::PreviousLoss | Command::NextLoss => {
            match world.resource::<History>().loss_of_speed(command == Command::NextLoss) {
                Some(cursor) => playback::seek(world, cursor),
                None => notices::tell(world, "No loss of speed that way."),
            }
        }
        Command::Undo
        | Command::Redo
        | Command::Use(_)
        | Command::SelectAll
        | Command::Duplicate
        | Command::Delete
        | Command::Cancel => {
            world
                .resource_scope(|world, mut editor: Mut<Editor>| edit(world, &mut editor, command));
        }
    }
}

fn edit(world: &mut World, editor: &mut Editor, command: Command) {
    let was_under_way = editor.gesture.take().is_some();
    match command {
        Command::Undo => undo::undo(world),
        Command::Redo => undo::redo(world),
        Command::Use(tool) => editor.tool = tool,
        Command::SelectAll => {
            editor.selection =
                world.resource::<LevelEntities>().layout.walls().map(|(id, _)| id).collect()
        }
        Command::Duplicate => {
            editor.selection =
                selection::duplicate(world, &editor.selection, editor.snapping.grid_step())
        }
        Command::Delete => selection::delete(world, &std::mem::take(&mut editor.selection)),
        Command::Cancel if !was_under_way => editor.selection.clear(),
        _ => {}
    }
}

/// A button for a command, which names its key when hovered.
pub fn command_button(
    ui: &mut Ui,
    world: &mut World,
    command: Command,
    label: &str,
    is_on: Option<bool>,
) {
    let (key, name) = command.key_and_name();
    let button = is_on
        .map_or_else(|| egui::Button::new(label), |is_on| egui::Button::selectable(is_on, label));
    if ui.add(button).on_hover_text(format!("{name}  ({key})")).clicked() {
        run(world, command);
    }
}
