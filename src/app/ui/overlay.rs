//! What floats over the canvas: labels, hints and the race clock.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, FontId, Ui};
use collision::DVec2;
use wallslide::inspector::paint::{Pen, colour};

use super::courses::seconds;
use crate::app::document::WallsEdited;
use crate::app::simulation::{EditedLevel, RaceClock};
use crate::app::timeline::{History, Steering};
use crate::app::tools::race::Race;
use crate::app::view::{Sketch, View, palette};

/// A player with a radius of fewer pixels would be hidden by the gizmos.
const LEAST_PLAYER_PIXELS: f64 = 6.0;

/// What the user has done so far. Each hint stays until it has been tried.
#[derive(Resource, Default)]
pub struct Tried {
    moving: bool,
    dashing: bool,
    drawing: bool,
}

pub fn note_wall(edited: On<WallsEdited>, mut tried: ResMut<Tried>) {
    tried.drawing |= !edited.0.is_empty();
}

pub fn note_steering(steering: Res<Steering>, history: Res<History>, mut tried: ResMut<Tried>) {
    tried.moving |= steering.direction != Vec2::ZERO;
    tried.dashing |= history.ticks.iter().rev().take(16).any(|tick| tick.intent.dash);
}

impl Tried {
    pub fn hints(&self, level: &EditedLevel, is_playing: bool, is_touched: bool) -> Option<Line> {
        let hints = [
            (!self.moving && !is_touched, "Arrows or WASD move"),
            (!self.dashing && !is_touched && level.tuning.dash > 0.0, "Space dashes"),
            (!self.drawing && !is_playing, "Drag to drop a wall"),
            (!self.drawing && !is_playing && is_touched, "Two fingers pan and zoom"),
        ];
        let left: Vec<_> =
            hints.into_iter().filter_map(|(is_due, hint)| is_due.then_some(hint)).collect();
        (!left.is_empty()).then(|| Line { text: left.join("  ·  "), tint: palette::WALL })
    }
}

/// A line at the top of the canvas.
pub struct Line {
    text: String,
    tint: Color,
}

pub fn labels(ui: &Ui, view: View, sketch: &Sketch) {
    let pen = Pen::new(ui, view);
    for label in &sketch.labels {
        pen.label(label.centre, &label.text, label.colour);
    }
    for label in &sketch.lesser_labels {
        pen.label_if_clear(label.centre, &label.text, label.colour);
    }
}

pub fn small_player(ui: &Ui, view: View, centre: DVec2, radius: f64) {
    if radius < LEAST_PLAYER_PIXELS * view.pixel {
        let pen = Pen::new(ui, view);
        pen.dot(centre, LEAST_PLAYER_PIXELS as f32, Color::WHITE);
        pen.dot(centre, LEAST_PLAYER_PIXELS as f32 - 1.5, palette::PLAYER);
    }
}

pub fn show(ui: &Ui, view: View, lines: impl IntoIterator<Item = Line>) {
    let painter = Pen::new(ui, view).painter;
    let area = painter.clip_rect();
    let mut top = area.center_top() + egui::vec2(0.0, 12.0);
    for Line { text, tint } in lines {
        let text =
            painter.layout(text, FontId::proportional(15.0), colour(tint), area.width() - 40.0);
        let place = Align2::CENTER_TOP.anchor_size(top, text.size());
        painter.rect_filled(place.expand2(egui::vec2(12.0, 5.0)), 6.0, colour(palette::PANEL));
        painter.galley(place.min, text, colour(tint));
        top.y = place.max.y + 14.0;
    }
}

/// What time is doing, unless it is simply going on.
pub fn playback(history: &History, is_recording: bool) -> Option<Line> {
    let text = match (history.is_paused, history.is_rewound()) {
        (true, _) if history.rerun.has_input() => {
            "Paused. Press I to run the same input again with your edit, or P to play on."
        }
        (true, true) if is_recording && history.cursor == 0 => {
            "A recorded run. Press P to watch it."
        }
        (true, true) => {
            "Rewound. Press P to play back, or I to run the same input with your edits."
        }
        (_, false) if history.rerun.is_running() => {
            "Running the same input again. Steer to take over."
        }
        (true, false) => "Paused. P plays on; comma and full stop step a tick.",
        (false, true) => "Playing back. Steer to take over.",
        (false, false) => return None,
    };
    Some(Line { text: text.to_owned(), tint: palette::WALL })
}

/// The clock, in a level with a goal.
pub fn race(level: &EditedLevel, clock: RaceClock, race: &Race, is_tour: bool) -> Option<Line> {
    level.goal?;
    let time = |name, ticks| format!("    {name} {}", seconds(ticks, level.tuning.tick_rate));
    let times = [
        race.par.map(|par| time("Par", par.ticks)),
        race.best.as_ref().map(|best| time("Best", best.len())),
    ];
    let times: String = times.into_iter().flatten().collect();
    let (text, tint) = match clock {
        RaceClock::Running(ticks) if !is_tour => {
            (seconds(ticks, level.tuning.tick_rate) + &times, palette::WALL)
        }
        RaceClock::Ready if !is_tour => (format!("Race to the goal.{times}"), palette::WALL),
        RaceClock::Spoilt if !is_tour => {
            ("Free play. R starts a timed run.".to_owned(), palette::QUIET)
        }
        _ => return None,
    };
    Some(Line { text, tint })
}

/// For a moment after a crusher or a hazard has got the player.
pub fn sent_back(history: &History) -> Option<Line> {
    let lately = history.cursor_at(history.now().seconds() - 1.5)..history.cursor;
    let is_recent = history.ticks.range(lately).any(|tick| tick.is_sent_back);
    is_recent.then(|| Line { text: "Back to the start!".to_owned(), tint: palette::DANGER })
}
