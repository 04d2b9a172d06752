//! Pausing, stepping and scrubbing, over a plot of wanted against achieved speed.

use bevy::prelude::*;
use bevy_egui::egui::{self, Slider, Ui};
use egui_plot::{Line, Plot, VLine};

use super::commands::command_button;
use super::theme::colour;
use crate::app::input::bindings::Command;
use crate::app::simulation::entities as stage;
use crate::app::timeline::history::{History, TickRecord};
use crate::app::timeline::playback;
use crate::app::view::palette;

const PLOT_SECONDS: f64 = 10.0;

pub fn show(ui: &mut Ui, world: &mut World) {
    ui.add_space(4.0);
    ui.horizontal_wrapped(|ui| {
        let play = if world.resource::<History>().is_paused { "▶ Play" } else { "⏸ Pause" };
        let buttons = [
            (Command::PreviousLoss, "⏮ Loss"),
            (Command::StepBack, "⏴"),
            (Command::Pause, play),
            (Command::StepOn, "⏵"),
            (Command::NextLoss, "Loss ⏭"),
        ];
        buttons
            .into_iter()
            .for_each(|(command, label)| command_button(ui, world, command, label, None));
        ui.separator();
        let mut time = world.resource_mut::<Time<Virtual>>();
        for (speed, label) in [(1.0, "1×"), (0.25, "¼×"), (0.0625, "1/16×")] {
            if ui
                .selectable_label(time.relative_speed() == speed, label)
                .on_hover_text("Slow motion")
                .clicked()
            {
                time.set_relative_speed(speed);
            }
        }
        ui.separator();
        let history = world.resource::<History>();
        ui.label(format!(
            "{:.2} of {:.2} s",
            history.at(history.cursor).1,
            history.at(history.frames.len()).1
        ));
        ui.separator();
        ui.weak("Speed:");
        ui.colored_label(colour(palette::WANTED), "wanted");
        ui.colored_label(colour(palette::ACHIEVED), "achieved");
    });
    let history = world.resource::<History>();
    let mut cursor = history.cursor;
    ui.spacing_mut().slider_width = ui.available_width();
    let is_scrubbed = ui
        .add(Slider::new(&mut cursor, 0..=history.frames.len()).show_value(false).smart_aim(false))
        .changed();
    if let Some(cursor) = plot(ui, history, stage::tuning(world).speed)
        .or(is_scrubbed.then_some(cursor))
        .filter(|&cursor| cursor != history.cursor)
    {
        playback::seek(world, cursor);
    }
}

/// Returns the cursor that the pointer has picked on the plot.
fn plot(ui: &mut Ui, history: &History, top_speed: f64) -> Option<usize> {
    let (now, end) = (history.at(history.cursor).1, history.at(history.frames.len()).1);
    // The window moves only when the cursor leaves it, so that it holds still under the pointer.
    let right = ui.data_mut(|data| {
        let right = data.get_temp_mut_or("plot's right edge".into(), 0.0f64);
        if !(*right - PLOT_SECONDS..=*right).contains(&now) || *right > end + PLOT_SECONDS {
            *right = (now + PLOT_SECONDS / 2.0).min(end).max(history.base.1 + PLOT_SECONDS);
        }
        *right
    });
    let frames =
        || history.frames.range(history.cursor_at(right - PLOT_SECONDS)..history.cursor_at(right));
    // A dash is one tick at many times the speed, and would flatten the rest.
    let top = frames()
        .filter(|frame| !frame.intent.dash)
        .map(|frame| frame.wanted_speed)
        .fold(top_speed.max(1e-6), f64::max)
        * 1.15;
    let line = |name, speed: fn(&TickRecord) -> f64, tint| {
        Line::new(
            name,
            frames().map(|frame| [frame.time, speed(frame).min(top)]).collect::<Vec<_>>(),
        )
        .color(colour(tint))
    };
    let plot = Plot::new("speeds")
        .height(104.0)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_drag(false)
        .allow_boxed_zoom(false);
    let shown = plot
        .allow_axis_zoom_drag(false)
        .show_x(false)
        .show_y(false)
        .show_grid(false)
        .y_axis_min_width(34.0)
        .show(ui, |plot| {
            plot.set_plot_bounds_x(right - PLOT_SECONDS..=right);
            plot.set_plot_bounds_y(-0.04 * top..=top);
            plot.line(line("wanted", |frame| frame.wanted_speed, palette::WANTED).width(3.0));
            plot.line(line("achieved", |frame| frame.achieved_speed, palette::ACHIEVED).width(1.5));
            plot.vline(VLine::new("now", now).color(egui::Color32::WHITE));
        });
    let picked =
        shown.response.interact_pointer_pos().map(|at| shown.transform.value_from_position(at).x);
    picked.map(|time| history.cursor_at(time.clamp(right - PLOT_SECONDS + 0.05, right)))
}
