//! The ghosts' switches and tuning.

use bevy_egui::egui::{RichText, Ui};
use level::Tuning;
use wallslide::inspector::paint::colour;
use wallslide::inspector::panels::tuning::Dials;

use super::widgets::hint;
use crate::app::tools::ghosts::{Ghosts, Rule, Variation};
use crate::app::view::palette;

/// Returns the cursor to seek to, if the user asks to see where a ghost parts from the player.
pub fn show(
    ui: &mut Ui,
    ghosts: &mut Ghosts,
    tuning: &Tuning,
    original: &Tuning,
    cursor: usize,
) -> Option<usize> {
    hint(ui, "Your recorded input, run again. R brings them back to the start with you.");
    let mut seek = None;
    for ghost in ghosts.iter_mut() {
        let name = match ghost.rule {
            Rule::Slide => "With other tuning",
            Rule::PlainProjection => "By the plain projection rule",
        };
        let tint = colour(palette::of_ghost(ghost.rule));
        ui.checkbox(&mut ghost.is_shown, RichText::new(name).color(tint));
        if !ghost.is_shown {
            continue;
        }
        match ghost.rule {
            Rule::Slide => {
                let mut own = ghost.variation.applied_to(*tuning);
                Dials { radius: original.radius(), ..Dials::around(tuning) }.show(ui, &mut own);
                ghost.variation = Variation::between(*tuning, own);
            }
            Rule::PlainProjection => {
                hint(
                    ui,
                    "One step a tick, against one wall. Dash at a wall, or push into a wedge.",
                );
            }
        }
        let last_so_far = ghost.partings.iter().rfind(|&&tick| tick < cursor);
        let Some(parting) = last_so_far.or(ghost.partings.first()) else {
            ui.weak("It has kept to your path.");
            continue;
        };
        if ui.button("Go to where the paths part").clicked() {
            seek = Some(parting + 1);
        }
    }
    seek
}
