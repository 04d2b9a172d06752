//! The player's tuning.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use collision::limits::RADIUS;
use level::Tuning;

use super::widgets::{Dial, heading};
use crate::app::document::Document;
use crate::app::document::undo;
use crate::app::simulation::edited_level::Action;
use crate::app::simulation::entities as stage;

/// The tuning that the level was opened with. Sliders are scaled to it, and reset to it.
pub fn original(world: &World) -> Tuning {
    world.resource::<Document>().loaded.level.tuning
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

pub fn show(ui: &mut Ui, world: &mut World) {
    let (mut tuning, original) = (stage::tuning(world), original(world));
    let ramp = |name, reset_to| Dial {
        name,
        unit: " s",
        usual: 0.0..=2.0,
        limit: Tuning::RAMP_TIME,
        reset_to,
    };
    let dash = Dial {
        name: "Dash",
        unit: " units",
        usual: original.radius..=original.radius * 1000.0,
        limit: Tuning::DASH,
        reset_to: original.dash,
    };
    heading(ui, "Tuning");
    radius_dial(&original).show(ui, &mut tuning.radius);
    speed_dial(&original).show(ui, &mut tuning.speed);
    ramp("Acceleration time", original.acceleration_time).show(ui, &mut tuning.acceleration_time);
    ramp("Braking time", original.braking_time).show(ui, &mut tuning.braking_time);
    dash.show(ui, &mut tuning.dash);
    tick_rate_dial(&original).show(ui, &mut tuning.tick_rate);
    let (mut keeps_speed, usual_angle) =
        (tuning.keep_speed_beyond.is_some(), original.keep_speed_beyond.unwrap_or(15.0));
    if ui.checkbox(&mut keeps_speed, "Keep full speed along walls").changed() {
        tuning.keep_speed_beyond = keeps_speed.then_some(usual_angle);
    }
    if let Some(angle) = &mut tuning.keep_speed_beyond {
        Dial {
            name: "From head-on, beyond",
            unit: "°",
            usual: 0.0..=90.0,
            limit: Tuning::ANGLE,
            reset_to: usual_angle,
        }
        .show(ui, angle);
    }
    if tuning != stage::tuning(world) {
        undo::edit_during(world, "tuning", Action::Tune(tuning));
    }
}
