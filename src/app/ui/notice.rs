//! The latest message, above the bottom of the window.

use super::theme::colour;
use crate::app::notices::Notices;
use crate::app::view::palette;
use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, RichText, Ui};

pub fn show(ui: &Ui, world: &mut World) {
    const SECONDS_SHOWN: u64 = 5;
    let notices = world.resource_mut::<Notices>().into_inner();
    notices
        .0
        .take_if(|notice| !notice.is_error && notice.since.elapsed().as_secs() >= SECONDS_SHOWN);
    let Some(notice) = &notices.0 else { return };
    let tint = if notice.is_error { palette::FAULT } else { palette::SKY };
    let area = egui::Area::new("notice".into())
        .anchor(Align2::CENTER_BOTTOM, [0.0, -64.0])
        .order(egui::Order::Tooltip);
    let shown = area.interactable(notice.is_error).show(ui.ctx(), |ui| {
        egui::Frame::popup(ui.style()).stroke((1.0, colour(tint))).inner_margin(10.0).show(
            ui,
            |ui| {
                ui.set_max_width((ui.ctx().viewport_rect().width() - 40.0).clamp(60.0, 560.0));
                ui.label(RichText::new(&notice.text).strong());
                notice.is_error && ui.button("Dismiss").clicked()
            },
        )
    });
    if shown.inner.inner {
        notices.0 = None;
    }
}
