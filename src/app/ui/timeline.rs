//! Pausing, stepping and scrubbing, over a plot of wanted against achieved speed.

use bevy_egui::egui::{self, Slider, Ui};
use wallslide::inspector::panels::speed_plot::{self, Speeds};

use super::widgets::command_button;
use crate::app::commands::Command;
use crate::app::input::bindings;
use crate::app::timeline::{History, TimelineCommand};

const PLOT_SECONDS: f64 = 10.0;

/// `playback_speed` is 1 unless in slow motion. The plot has room for at least `top_speed`.
pub fn show(ui: &mut Ui, history: &History, playback_speed: f32, top_speed: f64) -> Vec<Command> {
    ui.add_space(4.0);
    let mut asked = ui.horizontal_wrapped(|ui| controls(ui, history, playback_speed)).inner;

    let mut cursor = history.cursor;
    ui.spacing_mut().slider_width = ui.available_width();
    ui.add(Slider::new(&mut cursor, 0..=history.ticks.len()).show_value(false).smart_aim(false));
    let cursor = plot(ui, history, top_speed).unwrap_or(cursor);
    if cursor != history.cursor {
        asked.push(Command::Timeline(TimelineCommand::Seek(cursor)));
    }
    asked
}

fn controls(ui: &mut Ui, history: &History, playback_speed: f32) -> Vec<Command> {
    let mut asked = Vec::new();
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    for (command, label) in [
        (bindings::PREVIOUS_LOSS, "⏮ Snag"),
        (bindings::STEP_BACK, "⏴"),
        (bindings::PAUSE, if history.is_paused { "▶ Play" } else { "⏸ Pause" }),
        (bindings::STEP_ON, "⏵"),
        (bindings::NEXT_LOSS, "Snag ⏭"),
    ] {
        asked.extend(command_button(ui, command, label));
    }
    asked.extend(command_button(ui, bindings::RUN_AGAIN, "Run again"));
    ui.separator();
    for (speed, label) in [(1.0, "1×"), (0.25, "¼×"), (0.0625, "1/16×")] {
        let button = ui.selectable_label(playback_speed == speed, label);
        if button.on_hover_text("Slow motion").clicked() {
            asked.push(Command::Timeline(TimelineCommand::SetSpeed(speed)));
        }
    }
    ui.separator();
    ui.label(format!("{:.2} of {:.2} s", history.now().seconds(), history.end().seconds()));
    ui.separator();
    speed_plot::key(ui);
    asked
}

/// Returns the cursor that the pointer has picked on the plot.
fn plot(ui: &mut Ui, history: &History, top_speed: f64) -> Option<usize> {
    let right = right_edge(ui, history);
    let left = right - PLOT_SECONDS;
    let ticks = history.ticks.range(history.cursor_at(left)..history.cursor_at(right));
    let speeds: Vec<_> = ticks
        .map(|tick| Speeds {
            time: tick.after.seconds(),
            wanted: tick.wanted_speed,
            achieved: tick.achieved_speed,
        })
        .collect();
    let picked = speed_plot::show(ui, &speeds, left..=right, history.now().seconds(), top_speed)?;
    // Not quite to the left edge, where the plot would move on under the pointer.
    Some(history.cursor_at(picked.clamp(left + 0.05, right)))
}

/// The time at the plot's right edge. It moves only when the present leaves the plot, so that the
/// plot holds still under the pointer.
fn right_edge(ui: &Ui, history: &History) -> f64 {
    let now = history.now().seconds();
    let end = history.end().seconds();
    ui.data_mut(|data| {
        let right = data.get_temp_mut_or("plot's right edge".into(), 0.0f64);
        let shows_now = (*right - PLOT_SECONDS..=*right).contains(&now);
        let least = history.start.seconds() + PLOT_SECONDS;
        if !shows_now || *right < least || *right > end + PLOT_SECONDS {
            *right = (now + PLOT_SECONDS / 2.0).min(end).max(least);
        }
        *right
    })
}
