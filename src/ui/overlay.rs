//! What floats over the canvas: labels, the legend, hints, the race clock and notices.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, FontId, RichText, Ui};
use collision::{DVec2, Segment, Verdict};

use super::explanation;
use super::paint::Pen;
use super::preferences::Panels;
use super::theme::colour;
use crate::gizmos::GizmoLayers;
use crate::gizmos::shapes::{arrow, dashes, marker};
use crate::session::history::History;
use crate::session::notices::Notices;
use crate::session::race::Race;
use crate::session::stage::{self, Clock, Stage};
use crate::view::camera::View;
use crate::view::{Sketch, palette};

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
        legend(ui, pen.view.canvas, world.resource());
    }
}

fn headline(world: &World) -> Option<(String, Color)> {
    let (history, stage) = (world.resource::<History>(), world.resource::<Stage>());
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
        (Clock::Ready, Some(_)) => (format!("Race to the goal. The clock starts when you move.{best}"), palette::WALL),
        (Clock::Running(ticks), Some(_)) => (format!("{}{best}", seconds(ticks)), palette::WALL),
        (Clock::Finished(ticks), Some(_)) => (format!("Finished in {}{best}    R to race again", seconds(ticks)), palette::GOAL),
        (Clock::Spoilt, Some(_)) => ("The level or the tuning changed. R starts a run.".to_owned(), palette::QUIET),
        (Clock::Ready, None) => ("Move with the arrows or WASD  ·  Space dashes  ·  Drag to draw a wall  ·  H for all keys".to_owned(), palette::WALL),
        _ => return None,
    })
}

/// One row along the bottom, with the same shapes as the gizmos.
fn legend(ui: &Ui, canvas: Rect, layers: &GizmoLayers) {
    let verdicts = [Verdict::Crossing, Verdict::Touching, Verdict::Overlapping, Verdict::Apart];
    let (left, right) = (DVec2::NEG_X * 9.0, DVec2::X * 9.0);
    let markers = verdicts.map(|verdict| {
        let is_shown = layers.move_verdicts || (layers.wall_verdicts && verdict != Verdict::Apart);
        (is_shown, verdict.name(), marker(verdict, DVec2::ZERO, 5.5), palette::of_verdict(verdict))
    });
    let lines = [
        (layers.moves, "wanted", arrow(left, right, 0.7).to_vec(), palette::WANTED),
        (layers.moves, "achieved", arrow(left, right, 0.7).to_vec(), palette::ACHIEVED),
        (layers.normals, "normal", arrow(left, right, 0.7).to_vec(), palette::NORMAL),
        (
            layers.closest_point,
            "closest wall",
            dashes(Segment::new(left, right), 0.7).collect(),
            palette::CLOSEST,
        ),
    ];
    let strip = Rect::new(
        canvas.min.x,
        (canvas.max.y - 26.0).max(canvas.min.y),
        canvas.max.x,
        canvas.max.y,
    );
    let mut pen = Pen::new(ui, View { canvas: strip, ..default() });
    pen.painter.rect_filled(pen.painter.clip_rect(), 0.0, colour(palette::CANVAS));
    pen.view.centre.x = f64::from(strip.width()) / 2.0 - 20.0;
    for (_, name, shape, tint) in markers.into_iter().chain(lines).filter(|entry| entry.0) {
        pen.lines(shape, 1.8, tint);
        let text = pen.painter.text(
            pen.place(DVec2::X * 13.0),
            Align2::LEFT_CENTER,
            name,
            FontId::proportional(12.0),
            ui.visuals().text_color(),
        );
        pen.view.centre.x -= f64::from(text.width()) + 36.0;
    }
}

pub fn notice(ui: &Ui, world: &mut World) {
    const SECONDS_SHOWN: u64 = 5;
    let notices = world.resource_mut::<Notices>().into_inner();
    notices
        .0
        .take_if(|notice| !notice.is_error && notice.since.elapsed().as_secs() >= SECONDS_SHOWN);
    let Some(notice) = &notices.0 else { return };
    let tint = if notice.is_error { palette::FAULT } else { palette::SKY };
    let area = egui::Area::new("notice".into())
        .anchor(Align2::CENTER_BOTTOM, [0.0, -64.0])
        .order(egui::Order::Tooltip);
    let shown = area.interactable(notice.is_error).show(ui.ctx(), |ui| {
        egui::Frame::popup(ui.style()).stroke((1.0, colour(tint))).inner_margin(10.0).show(
            ui,
            |ui| {
                ui.set_max_width((ui.ctx().viewport_rect().width() - 40.0).clamp(60.0, 560.0));
                ui.label(RichText::new(&notice.text).strong());
                notice.is_error && ui.button("Dismiss").clicked()
            },
        )
    });
    if shown.inner.inner {
        notices.0 = None;
    }
}
