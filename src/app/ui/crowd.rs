//! The size of the crowd, and what a tick and a frame cost.

use std::time::Duration;

use bevy_egui::egui::{Slider, SliderClamping, Ui};

use super::widgets::hint;
use crate::app::tools::crowd::{Crowd, MAX_CROWD};

/// `solid` is how many wandering bodies the level has. Returns how many it is to have, if that has changed.
pub fn show(ui: &mut Ui, crowd: &mut Crowd, solid: usize, last_frame: Duration) -> Option<usize> {
    let mut is_solid = crowd.is_solid || solid > 0;
    let mut count = if is_solid { solid } else { crowd.wanted };
    ui.collapsing("Crowd", |ui| {
        let last_frame = last_frame.as_secs_f32();
        let frame = ui.data_mut(|data| {
            let smoothed = data.get_temp_mut_or("frame time".into(), last_frame);
            *smoothed += (last_frame - *smoothed) / 32.0;
            *smoothed
        });
        ui.spacing_mut().slider_width = 110.0;
        ui.add(
            Slider::new(&mut count, 0..=MAX_CROWD)
                .logarithmic(true)
                .clamping(SliderClamping::Edits)
                .suffix(" bodies"),
        );
        ui.checkbox(&mut is_solid, "Solid");
        if is_solid {
            hint(ui, "They bump, hold doors, and are saved with the level.");
        }
        ui.label(format!("A tick costs {:.3} ms", crowd.tick_cost.as_secs_f64() * 1e3));
        ui.weak(format!("A frame takes {:.1} ms", frame * 1e3));
    });
    crowd.is_solid = is_solid;
    crowd.wanted = if is_solid { 0 } else { count };
    let wanted_solid = if is_solid { count } else { 0 };
    (wanted_solid != solid).then_some(wanted_solid)
}
