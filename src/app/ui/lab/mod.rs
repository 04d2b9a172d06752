//! The intersection lab's screen.

mod drawing;
mod panel;

use bevy_egui::egui::{Panel, Ui};

use super::navigation::{Navigation, PointerEvent};
use super::widgets::{has_room_for_panel, side_panel};
use crate::app::lab::Lab;

pub fn show(ui: &mut Ui, lab: &mut Lab, navigation: &mut Navigation) {
    if has_room_for_panel(ui) {
        side_panel(ui, Panel::left("lab").exact_size(340.0), |ui| panel::show(ui, lab));
    }
    let events = navigation.navigate(ui, &mut lab.view);
    lab.fit_if_needed();
    for event in events {
        match event {
            PointerEvent::Press(pointer) => lab.press(pointer),
            PointerEvent::Hover(Some(pointer)) => lab.drag_to(pointer),
            PointerEvent::Release(pointer) | PointerEvent::RightClick(pointer) => {
                lab.release(pointer)
            }
            PointerEvent::Hover(None)
            | PointerEvent::DoubleClick(_)
            | PointerEvent::PinchBegan
            | PointerEvent::MiddleClick(_) => {}
        }
    }
    drawing::show(ui, lab);
}
