//! What is shown on reaching the goal.

use bevy_egui::egui::{self, Align2, Button, RichText, Ui};
use wallslide::inspector::paint::colour;

use super::courses::{medal_text, seconds};
use super::widgets::{add_with_key, card, hint};
use crate::app::commands::Command;
use crate::app::input::bindings;
use crate::app::tools::race::{Help, Medal, Race};
use crate::app::view::{View, palette};

pub fn show(
    ui: &Ui,
    view: View,
    ticks: usize,
    tick_rate: f64,
    race: &Race,
    next_course: &str,
) -> Vec<Command> {
    let place = egui::pos2(view.canvas.center().x, view.canvas.min.y + 14.0);
    card(ui, "finish", Align2::CENTER_TOP, place, |ui| {
        ui.set_width(250.0);
        ui.vertical_centered(|ui| result(ui, ticks, tick_rate, race));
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
        let is_forgotten = race.best.is_some()
            && ui
                .add(Button::new(RichText::new("Forget my best").small().weak()).frame(false))
                .clicked();
        asked.into_iter().flatten().chain(is_forgotten.then_some(Command::ForgetBestRun)).collect()
    })
}

fn result(ui: &mut Ui, ticks: usize, tick_rate: f64, race: &Race) {
    ui.label(RichText::new(seconds(ticks, tick_rate)).size(32.0).color(colour(palette::GOAL)));
    if let Some(help) = race.help {
        ui.label(match help {
            Help::Walked => "It does not count, since part of it was walked to the pointer.",
            Help::Rewound => "It does not count, since part of it was played back.",
            Help::Slowed => "It does not count, since part of it was slowed or stepped.",
        });
        return;
    }
    if let Some(par) = race.par {
        if let Some(medal) = Medal::earned(ticks, par.ticks) {
            ui.label(medal_text(medal).size(19.0));
        }
        if let Some(next) = Medal::ALL.into_iter().rfind(|medal| ticks > medal.ticks(par.ticks)) {
            hint(ui, format!("{next:?} is {}.", seconds(next.ticks(par.ticks), tick_rate)));
        }
    }
    match race.best.as_ref().map(Vec::len) {
        Some(best) if best == ticks => drop(ui.label("Your best run!")),
        Some(best) => drop(ui.label(format!("Your best is {}.", seconds(best, tick_rate)))),
        None => {}
    }
}
