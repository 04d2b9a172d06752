//! A stick and a dash button, which appear once the screen has been touched.

use bevy::math::Vec2;
use bevy_egui::egui::{self, Align2, Event, FontId, Pos2, Rect, TouchId, TouchPhase, Ui};
use wallslide::inspector::paint::colour;

use crate::app::input::TouchIntent;
use crate::app::view::palette;

const STICK_RADIUS: f32 = 56.0;
const KNOB_RADIUS: f32 = 24.0;
const DASH_RADIUS: f32 = 34.0;
/// From the canvas's side and from its bottom, where the legend is, to the middle of each.
const INSET: egui::Vec2 = egui::vec2(72.0, 104.0);
/// A trembling thumb would otherwise make each tick a step of its own in a recording.
const STICK_STEPS: f32 = 6.0;

#[derive(Default)]
pub struct TouchControls {
    pub is_shown: bool,
    /// The finger on the stick, and where it is.
    thumb: Option<(TouchId, Pos2)>,
}

impl TouchControls {
    pub fn is_steering(&self) -> bool {
        self.thumb.is_some()
    }

    /// Each finger is followed by itself, since egui's pointer is only the first.
    pub fn show(&mut self, ui: &Ui, canvas: Rect) -> TouchIntent {
        let stick = canvas.left_bottom() + egui::vec2(INSET.x, -INSET.y);
        let dash = canvas.right_bottom() - INSET;
        let mut intent = TouchIntent::default();
        for event in ui.input(|input| input.events.clone()) {
            let Event::Touch { id, phase, pos, .. } = event else { continue };
            let is_thumb = self.thumb.is_some_and(|(thumb, _)| thumb == id);
            match phase {
                TouchPhase::Start if !self.is_shown => self.is_shown = true,
                TouchPhase::Start if square(stick, STICK_RADIUS).contains(pos) => {
                    self.thumb = Some((id, pos));
                }
                TouchPhase::Start => intent.dash |= square(dash, DASH_RADIUS).contains(pos),
                TouchPhase::Move if is_thumb => self.thumb = Some((id, pos)),
                TouchPhase::End | TouchPhase::Cancel if is_thumb => self.thumb = None,
                TouchPhase::Move | TouchPhase::End | TouchPhase::Cancel => {}
            }
        }
        // The finger may have lifted while the canvas was out of sight.
        self.thumb = self.thumb.filter(|_| ui.input(|input| input.any_touches()));
        if let Some((_, thumb)) = self.thumb {
            intent.direction = direction(thumb - stick);
        }
        if self.is_shown {
            let Vec2 { x, y } = intent.direction * (STICK_RADIUS - KNOB_RADIUS);
            let knob = colour(palette::SKY).gamma_multiply(0.7);
            pad(ui, "stick", stick, STICK_RADIUS).circle_filled(
                stick + egui::vec2(x, -y),
                KNOB_RADIUS,
                knob,
            );
            let (font, tint) = (FontId::proportional(15.0), colour(palette::WALL));
            pad(ui, "dash", dash, DASH_RADIUS).text(
                dash,
                Align2::CENTER_CENTER,
                "Dash",
                font,
                tint,
            );
        }
        intent
    }
}

/// Full speed comes where the knob meets the rim.
fn direction(offset: egui::Vec2) -> Vec2 {
    let push = Vec2::new(offset.x, -offset.y) / (STICK_RADIUS - KNOB_RADIUS);
    let stepped = (push.clamp_length_max(1.2) * STICK_STEPS).round() / STICK_STEPS;
    stepped.clamp_length_max(1.0)
}

fn square(centre: Pos2, radius: f32) -> Rect {
    Rect::from_center_size(centre, egui::Vec2::splat(2.0 * radius))
}

/// A disc on a layer of its own, so that a finger on it draws no wall.
fn pad(ui: &Ui, name: &str, centre: Pos2, radius: f32) -> egui::Painter {
    let area = square(centre, radius);
    let layer = egui::Area::new(egui::Id::new(("pad", name))).fixed_pos(area.min);
    let shown = layer.show(ui.ctx(), |ui| {
        ui.allocate_rect(area, egui::Sense::drag());
        ui.painter().clone()
    });
    let fill = colour(palette::PANEL).gamma_multiply(0.7);
    shown.inner.circle(centre, radius - 1.0, fill, (1.5, colour(palette::QUIET)));
    shown.inner
}
