//! What is shown on reaching the goal.

use bevy_egui::egui::{self, Align2, Button, RichText, Ui};

use super::theme::colour;
use super::widgets::{add_with_key, card};
use crate::app::commands::Command;
use crate::app::input::bindings;
use crate::app::view::{View, palette};

/// Times are in seconds. The best is this run's own, if it is the best.
pub fn show(ui: &Ui, view: View, time: f64, best: Option<f64>, next_course: &str) -> Vec<Command> {
    let place = egui::pos2(view.canvas.center().x, view.canvas.min.y + 14.0);
    card(ui, "finish", Align2::CENTER_TOP, place, |ui| {
        ui.set_width(250.0);
        ui.vertical_centered(|ui| {
            ui.label(RichText::new(format!("{time:.2} s")).size(32.0).color(colour(palette::GOAL)));
            ui.label(match best {
                Some(best) if best == time => "Your best run!".to_owned(),
                Some(best) => format!("Your best is {best:.2} s."),
                None => "Finished.".to_owned(),
            });
        });
        ui.add_space(4.0);
        let buttons = [
            (bindings::RESTART, "Race again".to_owned()),
            (bindings::NEXT_COURSE, format!("Next course: {next_course}")),
        ];
        let asked = buttons.map(|(command, label)| {
            let (key, _) = bindings::key_and_name(&command);
            add_with_key(
                ui,
                command,
                Button::new(label).shortcut_text(key).min_size(egui::vec2(250.0, 24.0)),
            )
        });
        asked.into_iter().flatten().collect()
    })
}
