//! The size of the crowd, and what a tick and a frame cost.

use crate::app::tools::crowd::{Crowd, MAX_CROWD};
use bevy::prelude::*;
use bevy_egui::egui::{Slider, SliderClamping, Ui};

pub fn show(ui: &mut Ui, world: &mut World) {
    ui.collapsing("Crowd", |ui| {
        let last = world.resource::<Time<Real>>().delta_secs();
        let frame = ui.data_mut(|data| {
            let smoothed = data.get_temp_mut_or("frame time".into(), last);
            *smoothed += (last - *smoothed) / 32.0;
            *smoothed
        });
        let crowd = world.resource_mut::<Crowd>().into_inner();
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
