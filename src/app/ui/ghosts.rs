//! The ghosts' switches and tuning.

use bevy::prelude::*;
use bevy_egui::egui::{RichText, Ui};

use super::theme::colour;
use super::tuning::{original, radius_dial, speed_dial, tick_rate_dial};
use super::widgets::{Dial, heading};
use crate::app::simulation::entities as stage;
use crate::app::timeline::history::History;
use crate::app::timeline::playback;
use crate::app::tools::ghosts::Ghosts;
use crate::app::view::palette;

pub fn show(ui: &mut Ui, world: &mut World) {
    heading(ui, "Ghosts");
    ui.label(
        RichText::new("Your recorded input, run again. R brings them back to the start with you.")
            .small()
            .weak(),
    );
    let (tuning, original) = (stage::tuning(world), original(world));
    let cursor = world.resource::<History>().cursor;
    let mut parting = None;
    for (ghost, tint) in world.resource_mut::<Ghosts>().each.iter_mut().zip(palette::GHOSTS) {
        let variation = &mut ghost.variation;
        let name = if variation.uses_plain_rule {
            "By the plain projection rule"
        } else {
            "With other tuning"
        };
        ui.checkbox(&mut ghost.is_shown, RichText::new(name).color(colour(tint)));
        if !ghost.is_shown {
            continue;
        } else if variation.uses_plain_rule {
            ui.label(
                RichText::new(
                    "One step a tick, against one wall. Dash at a wall, or push into a wedge.",
                )
                .small()
                .weak(),
            );
        } else {
            let dials = [
                (radius_dial(&original), &mut variation.radius, tuning.radius),
                (speed_dial(&original), &mut variation.speed, tuning.speed),
                (tick_rate_dial(&original), &mut variation.tick_rate, tuning.tick_rate),
            ];
            for (dial, own, players) in dials {
                let mut value = own.unwrap_or(players);
                Dial { reset_to: players, ..dial }.show(ui, &mut value);
                *own = (value != players).then_some(value);
            }
        }
        match ghost.partings.iter().rfind(|&&frame| frame < cursor).or(ghost.partings.first()) {
            Some(frame) if ui.button("Go to where the paths part").clicked() => {
                parting = Some(frame + 1)
            }
            Some(_) => {}
            None => _ = ui.weak("It has kept to your path."),
        }
    }
    parting.into_iter().for_each(|cursor| playback::seek(world, cursor));
    ui.separator();
}
