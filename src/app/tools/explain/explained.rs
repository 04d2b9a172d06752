//! The tick that is being explained: the present one or, once the keys are let go, the last that met a wall.

use bevy::prelude::*;
use collision::{Bounds, DVec2, Outcome, Segment, Walls};
use wallslide::{SlideReport, WallQuery};

use super::tick::{explain_tick, thing_name};
use crate::app::simulation::{EditedLevel, Fingerprint, TickEvents, TouchedWalls};
use crate::app::timeline::History;

/// How far round the body the walls are kept for drawing, in radii.
const SURROUNDINGS: f64 = 6.0;
const MOST_WALLS: usize = 500;

#[derive(Resource, Default)]
pub struct Explained {
    pub tick_number: usize,
    pub report: SlideReport,
    pub touched: TouchedWalls,
    pub sentence: String,
    /// Whether the player has stood still since.
    pub is_past: bool,
    /// The walls that the move met, each with its name.
    pub walls: Vec<(String, Segment)>,
    /// All the walls close by.
    pub surroundings: Vec<Segment>,
    level: Option<Fingerprint>,
}

pub fn update(
    mut explained: ResMut<Explained>,
    level: Res<EditedLevel>,
    walls: WallQuery,
    history: Res<History>,
    events: Res<TickEvents>,
    player: Single<(&SlideReport, &TouchedWalls)>,
) {
    let (report, touched) = *player;
    let is_at_rest = report.wanted == DVec2::ZERO && report.position == explained.report.position;
    let was_hindered =
        explained.report.wanted != DVec2::ZERO && explained.report.outcome != Outcome::Free;
    let is_same_scene = !history.is_rewound() && explained.level == Some(level.fingerprint());
    if is_at_rest && was_hindered && is_same_scene && events.waiting_for_player.is_none() {
        explained.is_past = true;
        return;
    }

    let met = report.holding().iter().chain(report.contacts()).chain(&report.pushes);
    let mut met_walls: Vec<_> = met.map(|contact| contact.wall).take(MOST_WALLS).collect();
    met_walls.sort_unstable_by_key(|&met| (touched.wall(met).and_then(|wall| wall.id), met));
    met_walls.dedup();
    let named = |met| Some((thing_name(met, touched, &level), touched.wall(met)?.segment?));
    let mut surroundings = Vec::new();
    walls.near(
        Bounds::around(report.position, SURROUNDINGS * level.tuning.shape.outer_radius()),
        |_, wall| {
            surroundings.extend((surroundings.len() < MOST_WALLS).then_some(wall));
        },
    );
    *explained = Explained {
        tick_number: history.tick_number(),
        report: report.clone(),
        touched: touched.clone(),
        sentence: explain_tick(report, touched, &events, &level),
        is_past: false,
        walls: met_walls.into_iter().filter_map(named).collect(),
        surroundings,
        level: Some(level.fingerprint()),
    };
}
