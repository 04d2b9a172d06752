//! A plot of wanted against achieved speed.

use std::ops::RangeInclusive;

use bevy_egui::egui::{self, Ui};
use egui_plot::{AxisHints, Line, Plot, VLine};

use crate::gizmos::palette;
use crate::inspector::paint::colour;

/// One tick's speeds, in units per second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Speeds {
    /// When the tick ended, in seconds.
    pub time: f64,
    /// What the body was asked for.
    pub wanted: f64,
    /// How fast it went.
    pub achieved: f64,
}

/// Shows these `seconds`, with a line at `now`. A speed far above the `top_speed`, as a dash has, is cut off. Returns the time
/// that the pointer has picked.
pub fn show(
    ui: &mut Ui,
    ticks: &[Speeds],
    seconds: RangeInclusive<f64>,
    now: f64,
    top_speed: f64,
) -> Option<f64> {
    let top = 1.15 * top_speed.max(1e-6);
    let line = |name, speed: fn(&Speeds) -> f64, tint| {
        let points = ticks.iter().map(|tick| [tick.time, speed(tick).min(top)]);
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
        plot.set_plot_bounds_x(seconds);
        plot.set_plot_bounds_y(-0.04 * top..=top);
        plot.line(line("wanted", |tick| tick.wanted, palette::WANTED).width(3.0));
        plot.line(line("achieved", |tick| tick.achieved, palette::ACHIEVED).width(1.5));
        plot.vline(VLine::new("now", now).color(egui::Color32::WHITE));
    });
    Some(shown.transform.value_from_position(shown.response.interact_pointer_pos()?).x)
}

/// Says which line is which.
pub fn key(ui: &mut Ui) {
    ui.colored_label(colour(palette::WANTED), "Speed wanted");
    ui.colored_label(colour(palette::ACHIEVED), "achieved");
}
