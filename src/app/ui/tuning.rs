//! The tuning of the player, or of a ghost.

use bevy_egui::egui::Ui;
use collision::limits::RADIUS;
use level::Tuning;

use super::body_shape;
use super::widgets::{Dial, heading};

/// Returns the new tuning, if the user has changed it. Sliders are scaled to the `original` that the
/// level was opened with, and reset to it.
pub fn show(ui: &mut Ui, current: Tuning, original: &Tuning) -> Option<Tuning> {
    let mut tuning = current;
    heading(ui, "Tuning");
    Dials { radius: original.radius(), reset_to: original }.show(ui, &mut tuning);
    (tuning != current).then_some(tuning)
}

pub struct Dials<'a> {
    /// The size of body that the sliders are scaled to.
    pub radius: f64,
    pub reset_to: &'a Tuning,
}

impl Dials<'_> {
    pub fn show(&self, ui: &mut Ui, tuning: &mut Tuning) {
        let Self { radius: size, reset_to } = *self;
        let mut radius = tuning.radius();
        Dial::new("Radius", " units", size / 7.5..=size * 8.0, RADIUS, reset_to.radius())
            .show(ui, &mut radius);
        if radius != tuning.radius() {
            tuning.shape = body_shape::resized(tuning.shape, radius);
        }
        Dial::new("Speed", " units/s", size..=size * 400.0, Tuning::SPEED, reset_to.speed)
            .show(ui, &mut tuning.speed);
        body_shape::show(ui, &mut tuning.shape);
        Dial::new("Dash", " units", size..=size * 1000.0, Tuning::DASH, reset_to.dash)
            .show(ui, &mut tuning.dash);
        ui.collapsing("Feel and timing", |ui| self.finer_dials(ui, tuning));
    }

    fn finer_dials(&self, ui: &mut Ui, tuning: &mut Tuning) {
        let reset_to = self.reset_to;
        for (name, seconds, reset_to) in [
            ("Acceleration time", &mut tuning.acceleration_time, reset_to.acceleration_time),
            ("Braking time", &mut tuning.braking_time, reset_to.braking_time),
            ("Dash time", &mut tuning.dash_time, reset_to.dash_time),
        ] {
            Dial::new(name, " s", 0.0..=2.0, Tuning::RAMP_TIME, reset_to).show(ui, seconds);
        }
        Dial::new("Tick rate", " Hz", 4.0..=480.0, Tuning::TICK_RATE, reset_to.tick_rate)
            .show(ui, &mut tuning.tick_rate);

        let usual_angle = reset_to.keep_speed_beyond.unwrap_or(15.0);
        let mut keeps_speed = tuning.keep_speed_beyond.is_some();
        if ui.checkbox(&mut keeps_speed, "Keep full speed along walls").changed() {
            tuning.keep_speed_beyond = keeps_speed.then_some(usual_angle);
        }
        if let Some(angle) = &mut tuning.keep_speed_beyond {
            Dial::new("From head-on, beyond", "°", 0.0..=90.0, Tuning::ANGLE, usual_angle)
                .show(ui, angle);
        }
    }
}
