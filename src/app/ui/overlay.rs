//! What floats over the canvas: labels, hints and the race clock.

use bevy::color::Color;
use bevy_egui::egui::{self, Align2, FontId, Ui};

use super::paint::Pen;
use super::theme::colour;
use crate::app::simulation::{EditedLevel, RaceClock};
use crate::app::timeline::History;
use crate::app::tools::race::Race;
use crate::app::view::{Sketch, View, palette};

const KEY_HINT: &str = "Arrows or WASD move  ·  Space dashes  ·  Drag to drop a wall";
const TOUCH_HINT: &str = "Drag to drop a wall  ·  Two fingers pan and zoom";

/// The line at the top of the canvas.
pub struct Headline {
    text: String,
    tint: Color,
}

pub fn show(ui: &Ui, view: View, sketch: &Sketch, headline: Option<Headline>) {
    let pen = Pen::new(ui, view);
    labels(&pen, sketch);
    let Some(Headline { text, tint }) = headline else { return };
    let area = pen.painter.clip_rect();
    let text =
        pen.painter.layout(text, FontId::proportional(15.0), colour(tint), area.width() - 40.0);
    let place =
        Align2::CENTER_TOP.anchor_size(area.center_top() + egui::vec2(0.0, 14.0), text.size());
    pen.painter.rect_filled(place.expand2(egui::vec2(12.0, 6.0)), 6.0, colour(palette::PANEL));
    pen.painter.galley(place.min, text, colour(tint));
}

fn labels(pen: &Pen, sketch: &Sketch) {
    let mut covered = Vec::new();
    for label in &sketch.labels {
        covered.push(pen.label(label.centre, &label.text, label.colour));
    }
    for label in &sketch.lesser_labels {
        let area = pen.label_area(label.centre, &label.text);
        if !covered.iter().any(|other| other.intersects(area)) {
            covered.push(pen.label(label.centre, &label.text, label.colour));
        }
    }
}

pub fn headline(
    history: &History,
    level: &EditedLevel,
    clock: RaceClock,
    race: &Race,
    is_tour: bool,
    is_touched: bool,
) -> Option<Headline> {
    let say = |text: &str, tint| Some(Headline { text: text.to_owned(), tint });
    if history.is_paused && history.rerun.has_input() {
        return say(
            "Paused. Press I to run the same input again with your edit, or P to play on.",
            palette::WALL,
        );
    }
    if history.is_paused && history.is_rewound() {
        return say(
            "Rewound. Press P to play back, or I to run the same input with your edits.",
            palette::WALL,
        );
    }
    if history.rerun.is_running() && !history.is_rewound() {
        return say("Running the same input again. Steer to take over.", palette::WALL);
    }
    if history.is_paused {
        return say("Paused. P plays on; comma and full stop step a tick.", palette::WALL);
    }
    if history.is_rewound() {
        return say("Playing back. Steer to take over.", palette::WALL);
    }
    let lately = history.cursor_at(history.now().seconds() - 1.5)..history.cursor;
    if history.ticks.range(lately).any(|tick| tick.is_crushed) {
        return say("Crushed! Back to the start.", palette::CRUSHER);
    }
    if level.goal.is_none() || (is_tour && clock == RaceClock::Ready) {
        let hint = if is_touched { TOUCH_HINT } else { KEY_HINT };
        return if clock == RaceClock::Ready { say(hint, palette::WALL) } else { None };
    }
    let seconds = |ticks: usize| format!("{:.2} s", ticks as f64 / level.tuning.tick_rate);
    let best = race.best.as_ref().map(|best| format!("    Best {}", seconds(best.len())));
    let best = best.unwrap_or_default();
    match clock {
        RaceClock::Ready => {
            say(&format!("Race to the goal. The clock starts when you move.{best}"), palette::WALL)
        }
        RaceClock::Running(ticks) => say(&format!("{}{best}", seconds(ticks)), palette::WALL),
        RaceClock::Finished(_) => None,
        RaceClock::Spoilt => say("Free play. R starts a timed run.", palette::QUIET),
    }
}
