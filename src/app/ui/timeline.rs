//! Pausing, stepping and scrubbing, over a plot of wanted against achieved speed.

use bevy_egui::egui::{self, Slider, Ui};
use egui_plot::{AxisHints, Line, Plot, VLine};

use super::theme::colour;
use super::widgets::command_button;
use crate::app::commands::Command;
use crate::app::input::bindings;
use crate::app::timeline::{History, TickRecord, TimelineCommand};
use crate::app::view::palette;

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
        (bindings::PREVIOUS_LOSS, "⏮ Loss"),
        (bindings::STEP_BACK, "⏴"),
        (bindings::PAUSE, if history.is_paused { "▶ Play" } else { "⏸ Pause" }),
        (bindings::STEP_ON, "⏵"),
        (bindings::NEXT_LOSS, "Loss ⏭"),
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
    ui.weak("Speed:");
    ui.colored_label(colour(palette::WANTED), "wanted");
    ui.colored_label(colour(palette::ACHIEVED), "achieved");
    asked
}

/// Returns the cursor that the pointer has picked on the plot.
fn plot(ui: &mut Ui, history: &History, top_speed: f64) -> Option<usize> {
    let right = right_edge(ui, history);
    let left = right - PLOT_SECONDS;
    let ticks = history.ticks.range(history.cursor_at(left)..history.cursor_at(right));
    // A dash has many times the speed, and would flatten the rest.
    let walked = ticks
        .clone()
        .filter(|tick| !tick.after.player().motion.is_dashing())
        .map(|tick| tick.wanted_speed);
    let top = 1.15 * walked.fold(top_speed.max(1e-6), f64::max);
    let line = |name, speed: fn(&TickRecord) -> f64, tint| {
        let points = ticks.clone().map(|tick| [tick.after.seconds(), speed(tick).min(top)]);
        Line::new(name, points.collect::<Vec<_>>()).color(colour(tint))
    };

    let plot = Plot::new("speeds")
        .height(104.0)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_drag(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .show_x(false)
        .show_y(false)
        .show_grid(false)
        // By default the seconds are left out of a narrow plot.
        .custom_x_axes(vec![AxisHints::new_x().label_spacing(20.0..=24.0)])
        .y_axis_min_width(34.0);
    let shown = plot.show(ui, |plot| {
        plot.set_plot_bounds_x(left..=right);
        plot.set_plot_bounds_y(-0.04 * top..=top);
        plot.line(line("wanted", |tick| tick.wanted_speed, palette::WANTED).width(3.0));
        plot.line(line("achieved", |tick| tick.achieved_speed, palette::ACHIEVED).width(1.5));
        plot.vline(VLine::new("now", history.now().seconds()).color(egui::Color32::WHITE));
    });
    let picked = shown.transform.value_from_position(shown.response.interact_pointer_pos()?).x;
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
