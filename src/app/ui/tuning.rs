//! The player's tuning.

use bevy_egui::egui::Ui;
use collision::limits::RADIUS;
use level::Tuning;

use super::widgets::{Dial, heading};

/// Returns the new tuning, if the user has changed it. Sliders are scaled to the `original` that the
/// level was opened with, and reset to it.
pub fn show(ui: &mut Ui, current: Tuning, original: &Tuning) -> Option<Tuning> {
    let mut tuning = current;
    heading(ui, "Tuning");
    radius_dial(original).show(ui, &mut tuning.radius);
    speed_dial(original).show(ui, &mut tuning.speed);
    dash_dial(original).show(ui, &mut tuning.dash);
    ui.collapsing("Feel and timing", |ui| finer_dials(ui, &mut tuning, original));
    (tuning != current).then_some(tuning)
}

fn finer_dials(ui: &mut Ui, tuning: &mut Tuning, original: &Tuning) {
    time_dial("Acceleration time", original.acceleration_time)
        .show(ui, &mut tuning.acceleration_time);
    time_dial("Braking time", original.braking_time).show(ui, &mut tuning.braking_time);
    time_dial("Dash time", original.dash_time).show(ui, &mut tuning.dash_time);
    tick_rate_dial(original).show(ui, &mut tuning.tick_rate);

    let angle_dial = angle_dial(original);
    let mut keeps_speed = tuning.keep_speed_beyond.is_some();
    if ui.checkbox(&mut keeps_speed, "Keep full speed along walls").changed() {
        tuning.keep_speed_beyond = keeps_speed.then_some(angle_dial.reset_to);
    }
    if let Some(angle) = &mut tuning.keep_speed_beyond {
        angle_dial.show(ui, angle);
    }
}

pub fn radius_dial(original: &Tuning) -> Dial {
    let size = original.radius;
    Dial {
        name: "Radius",
        unit: " units",
        usual: size / 7.5..=size * 8.0,
        limit: RADIUS,
        reset_to: size,
    }
}

pub fn speed_dial(original: &Tuning) -> Dial {
    let size = original.radius;
    Dial {
        name: "Speed",
        unit: " units/s",
        usual: size..=size * 400.0,
        limit: Tuning::SPEED,
        reset_to: original.speed,
    }
}

pub fn tick_rate_dial(original: &Tuning) -> Dial {
    Dial {
        name: "Tick rate",
        unit: " Hz",
        usual: 4.0..=480.0,
        limit: Tuning::TICK_RATE,
        reset_to: original.tick_rate,
    }
}

fn time_dial(name: &'static str, reset_to: f64) -> Dial {
    Dial { name, unit: " s", usual: 0.0..=2.0, limit: Tuning::RAMP_TIME, reset_to }
}

fn dash_dial(original: &Tuning) -> Dial {
    Dial {
        name: "Dash",
        unit: " units",
        usual: original.radius..=original.radius * 1000.0,
        limit: Tuning::DASH,
        reset_to: original.dash,
    }
}

fn angle_dial(original: &Tuning) -> Dial {
    Dial {
        name: "From head-on, beyond",
        unit: "°",
        usual: 0.0..=90.0,
        limit: Tuning::ANGLE,
        reset_to: original.keep_speed_beyond.unwrap_or(15.0),
    }
}
