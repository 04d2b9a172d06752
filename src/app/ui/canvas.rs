//! The pointer on the level's canvas.

use bevy_egui::egui::{Order, Pos2, Ui};
use wallslide::inspector::paint::point;

use super::navigation::{Navigation, PointerEvent};
use crate::app::commands::Command;
use crate::app::editor::EditorCommand;
use crate::app::view::View;

/// Call this before the panels are drawn. A press on the canvas then ends the typing in a field, which takes effect before
/// the press can change what the field is about.
pub fn end_typing_on_press(ui: &Ui, view: View) {
    let press = ui.input(|input| {
        input
            .pointer
            .press_origin()
            .or(input.pointer.interact_pos())
            .filter(|_| input.pointer.any_pressed())
    });
    let is_on_canvas = |at: Pos2| {
        let is_covered =
            ui.ctx().layer_id_at(at).is_some_and(|layer| layer.order != Order::Background);
        view.canvas.contains(point(at)) && !is_covered
    };
    if press.is_some_and(is_on_canvas) {
        ui.memory_mut(|memory| memory.stop_text_input());
    }
}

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
