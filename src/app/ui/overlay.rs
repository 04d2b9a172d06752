//! What floats over the canvas: labels, hints and the race clock.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, FontId, Ui};

use super::paint::Pen;
use super::preferences::Panels;
use super::theme::colour;
use super::{explanation, legend};
use crate::app::simulation::entities::{self as stage, LevelEntities, RaceClock};
use crate::app::timeline::history::History;
use crate::app::tools::race::Race;
use crate::app::view::camera::View;
use crate::app::view::{Sketch, palette};

pub fn show(ui: &mut Ui, world: &mut World) {
    let (pen, panels) = (Pen::new(ui, *world.resource::<View>()), world.resource::<Panels>());
    let slide = stage::last_slide(world);
    // While playing, the stretched gizmos say more than a move a few pixels long.
    if panels.explain && world.resource::<History>().is_paused {
        explanation::paint(&pen, &slide);
    }
    world
        .resource::<Sketch>()
        .labels
        .iter()
        .for_each(|(at, text, tint)| pen.label(*at, text, *tint));
    if let Some((text, tint)) = headline(world) {
        let area = pen.painter.clip_rect();
        let text =
            pen.painter.layout(text, FontId::proportional(15.0), colour(tint), area.width() - 40.0);
        let place =
            Align2::CENTER_TOP.anchor_size(area.center_top() + egui::vec2(0.0, 14.0), text.size());
        pen.painter.rect_filled(place.expand2(egui::vec2(12.0, 6.0)), 6.0, colour(palette::PANEL));
        pen.painter.galley(place.min, text, colour(tint));
    }
    if panels.legend {
        legend::show(ui, pen.view.canvas, world.resource());
    }
}

fn headline(world: &World) -> Option<(String, Color)> {
    let (history, stage) = (world.resource::<History>(), world.resource::<LevelEntities>());
    let seconds =
        |ticks: usize| format!("{:.2} s", ticks as f64 / stage.layout.level.tuning.tick_rate);
    let best = world
        .resource::<Race>()
        .best
        .as_ref()
        .map_or(String::new(), |best| format!("    Best {}", seconds(best.positions.len())));
    Some(match (stage.clock, stage.layout.level.goal) {
        _ if history.is_paused => ("Paused. P plays on; comma and full stop step a tick.".to_owned(), palette::ORANGE),
        _ if history.is_rewound() => ("Playing back. Steer to take over.".to_owned(), palette::ORANGE),
        (RaceClock::Ready, Some(_)) => (format!("Race to the goal. The clock starts when you move.{best}"), palette::WALL),
        (RaceClock::Running(ticks), Some(_)) => (format!("{}{best}", seconds(ticks)), palette::WALL),
        (RaceClock::Finished(ticks), Some(_)) => (format!("Finished in {}{best}    R to race again", seconds(ticks)), palette::GOAL),
        (RaceClock::Spoilt, Some(_)) => ("The level or the tuning changed. R starts a run.".to_owned(), palette::QUIET),
        (RaceClock::Ready, None) => ("Move with the arrows or WASD  ·  Space dashes  ·  Drag to draw a wall  ·  H for all keys".to_owned(), palette::WALL),
        _ => return None,
    })
}
