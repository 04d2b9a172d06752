//! The latest message, near the bottom of the canvas.

use bevy::math::Rect;
use bevy_egui::egui::{self, Align2, RichText, Ui};
use wallslide::inspector::paint::colour;

use crate::app::commands::Command;
use crate::app::notices::Notice;
use crate::app::view::palette;

pub fn show(ui: &Ui, canvas: Rect, notice: &Notice) -> Option<Command> {
    let tint = if notice.is_error { palette::FAULT } else { palette::SKY };
    let area = egui::Area::new("notice".into())
        .pivot(Align2::CENTER_BOTTOM)
        .fixed_pos([canvas.center().x, canvas.max.y - 30.0])
        .order(egui::Order::Tooltip)
        .interactable(notice.is_error);
    let mut is_dismissed = false;
    area.show(ui.ctx(), |ui| {
        let frame = egui::Frame::popup(ui.style()).stroke((1.0, colour(tint))).inner_margin(10.0);
        frame.show(ui, |ui| {
            ui.set_max_width((canvas.width() - 40.0).clamp(60.0, 560.0));
            ui.label(RichText::new(&notice.text).strong());
            is_dismissed = notice.is_error && ui.button("Dismiss").clicked();
        });
    });
    is_dismissed.then_some(Command::DismissNotice)
}
