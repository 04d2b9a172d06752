//! The size of the crowd, and what a tick and a frame cost.

use std::time::Duration;

use bevy_egui::egui::{Slider, SliderClamping, Ui};

use crate::app::tools::crowd::{Crowd, MAX_CROWD};

pub fn show(ui: &mut Ui, crowd: &mut Crowd, last_frame: Duration) {
    ui.collapsing("Crowd", |ui| {
        let last_frame = last_frame.as_secs_f32();
        let frame = ui.data_mut(|data| {
            let smoothed = data.get_temp_mut_or("frame time".into(), last_frame);
            *smoothed += (last_frame - *smoothed) / 32.0;
            *smoothed
        });
        ui.spacing_mut().slider_width = 110.0;
        ui.add(
            Slider::new(&mut crowd.wanted, 0..=MAX_CROWD)
                .logarithmic(true)
                .clamping(SliderClamping::Edits)
                .suffix(" bodies"),
        );
        ui.label(format!("A tick costs {:.3} ms", crowd.tick_cost.as_secs_f64() * 1e3));
        ui.weak(format!("A frame takes {:.1} ms", frame * 1e3));
    });
}
