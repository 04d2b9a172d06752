//! The menu of courses, with the best time and the medal on each.

use bevy_egui::egui::{self, Align2, Atom, AtomExt, Color32, IntoAtoms, RichText, Ui};

use super::widgets::hint;
use crate::app::document::{Source, built_in};
use crate::app::tools::race::{Medal, PARS};

pub fn medal_text(medal: Medal) -> RichText {
    let (name, tint) = match medal {
        Medal::Gold => ("★ Gold", Color32::from_rgb(0xff, 0xd0, 0x4d)),
        Medal::Silver => ("★ Silver", Color32::from_rgb(0xd8, 0xde, 0xe8)),
        Medal::Bronze => ("★ Bronze", Color32::from_rgb(0xcd, 0x8b, 0x52)),
    };
    RichText::new(name).color(tint)
}

pub fn seconds(ticks: usize, tick_rate: f64) -> String {
    format!("{:.2} s", ticks as f64 / tick_rate)
}

/// `bests` has the ticks of the best run on each course.
pub fn show(ui: &mut Ui, current: &Source, bests: &[Option<usize>]) -> Option<Source> {
    let mut picked = None;
    ui.set_min_width(380f32.min(ui.ctx().viewport_rect().width() - 30.0));
    let mut row = |ui: &mut Ui, name, title: &str, about: &str, standing: Vec<RichText>| {
        let is_open = current.built_in() == Some(name);
        let title = title.atom_size(egui::vec2(84.0, 16.0)).atom_align(Align2::LEFT_CENTER);
        let about = if is_open { RichText::new(about) } else { RichText::new(about).weak() };
        let mut parts = (title, about, Atom::grow()).into_atoms();
        for part in standing {
            parts.push_right(part);
        }
        if ui.add(egui::Button::selectable(is_open, parts)).clicked() {
            picked = Some(Source::BuiltIn(name));
        }
    };
    for (par, best) in PARS.iter().zip(bests.iter().copied().chain(std::iter::repeat(None))) {
        let medal = best.and_then(|best| Medal::earned(best, par.ticks)).map(medal_text);
        let time = best.map(|best| RichText::new(seconds(best, par.level.tuning.tick_rate)));
        row(
            ui,
            par.course.name,
            par.course.title,
            par.course.about,
            medal.into_iter().chain(time).collect(),
        );
    }
    ui.separator();
    hint(ui, "To explore and build in");
    for (name, title, about) in built_in::SANDBOXES {
        row(ui, name, title, about, Vec::new());
    }
    picked
}
