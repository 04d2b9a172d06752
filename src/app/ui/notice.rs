//! The latest message, above the bottom of the window.

use bevy_egui::egui::{self, Align2, RichText, Ui};

use super::theme::colour;
use crate::app::commands::Command;
use crate::app::notices::Notice;
use crate::app::view::palette;

pub fn show(ui: &Ui, notice: &Notice) -> Option<Command> {
    let tint = if notice.is_error { palette::FAULT } else { palette::SKY };
    let area = egui::Area::new("notice".into())
        .anchor(Align2::CENTER_BOTTOM, [0.0, -64.0])
        .order(egui::Order::Tooltip)
        .interactable(notice.is_error);
    let mut is_dismissed = false;
    area.show(ui.ctx(), |ui| {
        let frame = egui::Frame::popup(ui.style()).stroke((1.0, colour(tint))).inner_margin(10.0);
        frame.show(ui, |ui| {
            ui.set_max_width((ui.ctx().viewport_rect().width() - 40.0).clamp(60.0, 560.0));
            ui.label(RichText::new(&notice.text).strong());
            is_dismissed = notice.is_error && ui.button("Dismiss").clicked();
        });
    });
    is_dismissed.then_some(Command::DismissNotice)
}
