//! The tuning of a body.

use bevy_egui::egui::Ui;
use collision::limits::RADIUS;
use level::Tuning;

use super::body_shape;
use crate::inspector::widgets::Dial;

/// The sliders for a [`Tuning`].
pub struct Dials<'a> {
    /// The size of body that the sliders are scaled to.
    pub radius: f64,
    /// What each slider's arrow puts back.
    pub reset_to: &'a Tuning,
    /// Whether the tick rate can be changed.
    pub has_tick_rate: bool,
}

impl<'a> Dials<'a> {
    /// Sliders that are scaled to this tuning, and reset to it.
    pub fn around(original: &'a Tuning) -> Self {
        Self { radius: original.radius(), reset_to: original, has_tick_rate: true }
    }

    /// Radius and speed, with the rest folded away.
    pub fn show(&self, ui: &mut Ui, tuning: &mut Tuning) {
        let Self { radius: size, reset_to, .. } = *self;
        let mut radius = tuning.radius();
        Dial::new("Radius", " units", size / 7.5..=size * 8.0, RADIUS, reset_to.radius())
            .show(ui, &mut radius);
        if radius != tuning.radius() {
            tuning.shape = body_shape::resized(tuning.shape, radius);
        }
        Dial::new("Speed", " units/s", size..=size * 400.0, Tuning::SPEED, reset_to.speed)
            .show(ui, &mut tuning.speed);
        ui.collapsing("Shape, dash and feel", |ui| self.finer_dials(ui, tuning));
    }

    fn finer_dials(&self, ui: &mut Ui, tuning: &mut Tuning) {
        let Self { radius: size, reset_to, .. } = *self;
        body_shape::show(ui, &mut tuning.shape);
        Dial::new("Dash", " units", size..=size * 1000.0, Tuning::DASH, reset_to.dash)
            .show(ui, &mut tuning.dash);
        for (name, seconds, reset_to) in [
            ("Speeds up in", &mut tuning.acceleration_time, reset_to.acceleration_time),
            ("Stops in", &mut tuning.braking_time, reset_to.braking_time),
            ("A dash takes", &mut tuning.dash_time, reset_to.dash_time),
        ] {
            Dial::new(name, " s", 0.0..=2.0, Tuning::RAMP_TIME, reset_to).show(ui, seconds);
        }
        if self.has_tick_rate {
            Dial::new("Tick rate", " Hz", 4.0..=480.0, Tuning::TICK_RATE, reset_to.tick_rate)
                .show(ui, &mut tuning.tick_rate);
        }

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
