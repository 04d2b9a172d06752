//! The pointer on the level's canvas.

use bevy_egui::egui::Ui;

use super::navigation::{Navigation, PointerEvent};
use crate::app::commands::Command;
use crate::app::editor::EditorCommand;
use crate::app::view::View;

/// Takes the rest of `ui` as the canvas, and returns what the pointer did there besides move the view.
pub fn interact(
    ui: &mut Ui,
    view: &mut View,
    navigation: &mut Navigation,
) -> impl Iterator<Item = Command> + use<> {
    navigation.navigate(ui, view).into_iter().map(|event| match event {
        PointerEvent::Press(pointer) => Command::Editor(EditorCommand::Press(pointer)),
        PointerEvent::Release(pointer) => Command::Editor(EditorCommand::Release(pointer)),
        PointerEvent::DoubleClick(pointer) => Command::Editor(EditorCommand::DoubleClick(pointer)),
        PointerEvent::RightClick(pointer) => Command::Editor(EditorCommand::RightClick(pointer)),
        PointerEvent::MiddleClick(pointer) => Command::Walk(Some(pointer.at)),
        PointerEvent::PinchBegan => Command::Editor(EditorCommand::Cancel),
        PointerEvent::Hover(pointer) => Command::Editor(EditorCommand::Hover(pointer)),
    })
}
