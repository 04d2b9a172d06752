//! The player's trail, the ghosts, the best run and the par.

use bevy::prelude::*;
use collision::DVec2;
use wallslide::gizmos::shapes::{outline, polygon, polyline};

use crate::app::panels::Panels;
use crate::app::simulation::{EditedLevel, RaceClock};
use crate::app::timeline::{History, TickRecord};
use crate::app::tools::ghosts::{Ghosts, Rule};
use crate::app::tools::race::Race;
use crate::app::view::{LevelCamera, Sketch, palette};

const TRAIL_SECONDS: f64 = 6.0;

pub fn trail(mut sketch: ResMut<Sketch>, panels: Res<Panels>, history: Res<History>) {
    if panels.trail {
        let place = |tick: usize| Some(history.ticks[tick].after.player().position);
        draw_trail(
            &mut sketch,
            &history,
            place,
            |tick| &history.ticks[tick].bends,
            palette::ACHIEVED,
        );
    }
}

/// A fading line through the `place` at each recent tick, by way of its `bends`. It is broken where
/// there is no place.
fn draw_trail<'a>(
    sketch: &mut Sketch,
    history: &History,
    place: impl Fn(usize) -> Option<DVec2>,
    bends: impl Fn(usize) -> &'a [DVec2],
    colour: Color,
) {
    let recent = history.cursor_at(history.now().seconds() - TRAIL_SECONDS)..history.cursor;
    for tick in recent.clone().skip(1) {
        if let Some(from) = place(tick - 1)
            && let Some(to) = place(tick)
            && !history.ticks[tick].restarts()
            && !history.ticks[tick].is_sent_back
        {
            let strength = (tick - recent.start) as f32 / recent.len() as f32;
            let points = [&[from], bends(tick), &[to]].concat();
            sketch.thin(polyline(&points), colour.with_alpha(0.7 * strength));
        }
    }
}

pub fn ghosts(
    mut sketch: ResMut<Sketch>,
    camera: Res<LevelCamera>,
    ghosts: Res<Ghosts>,
    history: Res<History>,
    level: Res<EditedLevel>,
) {
    let pixel = camera.view.pixel;
    // A ghost is a frame behind when the recorded future has just been dropped.
    let player_at = |tick: usize| Some(history.ticks.get(tick)?.after.player().position);
    for ghost in ghosts.iter() {
        let colour = palette::of_ghost(ghost.rule);
        let Some(&position) = ghost.positions.get(history.cursor.saturating_sub(1)) else {
            continue;
        };
        // Only where it differs, so that it does not hide the player's own trail.
        let place_if_apart = |tick: usize| {
            let place = *ghost.positions.get(tick)?;
            (place.distance(player_at(tick)?) > pixel).then_some(place)
        };
        draw_trail(&mut sketch, &history, place_if_apart, |_| &[], colour);
        let shape = ghost.variation.applied_to(level.tuning).shape;
        sketch.thin(outline(position, shape, pixel), colour);

        let last_parting = ghost.partings.iter().rfind(|&&tick| tick < history.cursor);
        let is_of_this_run = |&&tick: &&usize| {
            !history.ticks.range(tick + 1..history.cursor).any(TickRecord::restarts)
        };
        if let Some(place) = last_parting.filter(is_of_this_run).and_then(|&tick| player_at(tick)) {
            // One label above and one below, since both ghosts may part at once.
            let side = match ghost.rule {
                Rule::Slide => DVec2::Y,
                Rule::PlainProjection => DVec2::NEG_Y,
            };
            sketch.thin(polygon(place, DVec2::X * 7.0 * pixel, 4), colour);
            sketch.label(
                place + side * (level.tuning.shape.half_size().y + 28.0 * pixel),
                "paths part",
                colour,
            );
        }
    }
}

pub fn rivals(
    mut sketch: ResMut<Sketch>,
    camera: Res<LevelCamera>,
    race: Res<Race>,
    clock: Single<&RaceClock>,
    history: Res<History>,
    level: Res<EditedLevel>,
    time: Res<Time<Fixed>>,
) {
    let RaceClock::Running(ticks) = **clock else { return };
    // Interpolated between its last two ticks, as the player is.
    let share = if history.is_paused { 1.0 } else { time.overstep_fraction_f64() };
    let (shape, pixel) = (level.tuning.shape, camera.view.pixel);
    let par = race.par_ghost.as_ref().map(|ghost| &ghost.positions[..]);
    for (run, name, side) in [(par, "par", 1.0), (race.best.as_deref(), "your best", -1.0)] {
        let Some(run @ [.., last]) = run else { continue };
        let at = |tick: usize| *run.get(tick).unwrap_or(last);
        let position = at(ticks.saturating_sub(2)).lerp(at(ticks.saturating_sub(1)), share);
        sketch.thin(outline(position, shape, pixel), palette::GHOST);
        sketch.label(
            position + DVec2::Y * side * (shape.half_size().y + 11.0 * pixel),
            name,
            palette::GHOST,
        );
    }
}
