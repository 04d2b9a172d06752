//! The tick that is being explained: the present one or, once the keys are let go, the last that met a wall.

use bevy::prelude::*;
use collision::{Bounds, DVec2, Outcome, Segment, Walls};
use wallslide::{DrawnPose, MovingWalls, SlideReport, WallQuery};

use super::tick::{explain_tick, thing_name};
use crate::app::simulation::{
    EditedLevel, Fingerprint, GroupWalls, LevelEntities, TickEvents, TouchedWalls, WallId,
};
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

/// Finds a wall where it is now, even if it moves.
#[derive(bevy::ecs::system::SystemParam)]
pub struct PlacedWalls<'w, 's> {
    level: Res<'w, EditedLevel>,
    entities: Res<'w, LevelEntities>,
    moving: Query<'w, 's, (&'static GroupWalls, &'static MovingWalls, &'static DrawnPose)>,
}

impl PlacedWalls<'_, '_> {
    fn get(&self, id: WallId) -> Option<Segment> {
        let group = self.level.groups.id_of(id);
        let entity = group.and_then(|group| self.entities.groups.get(&group));
        let Some(Ok((group, local, pose))) = entity.map(|&entity| self.moving.get(entity)) else {
            return self.level.wall(id);
        };
        Some(pose.place(*local.0.get(group.binary_search(&id).ok()?)?))
    }
}

pub fn update(
    mut explained: ResMut<Explained>,
    placed: PlacedWalls,
    walls: WallQuery,
    history: Res<History>,
    events: Res<TickEvents>,
    player: Single<(&SlideReport, &TouchedWalls)>,
) {
    let (report, touched) = *player;
    let level = &placed.level;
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
    met_walls.sort_unstable_by_key(|&met| (touched.id(met), met));
    met_walls.dedup();
    let named = |met| Some((thing_name(met, touched, level), placed.get(touched.id(met)?)?));
    let mut surroundings = Vec::new();
    walls.near(Bounds::around(report.position, SURROUNDINGS * level.tuning.radius), |_, wall| {
        surroundings.extend((surroundings.len() < MOST_WALLS).then_some(wall));
    });
    *explained = Explained {
        tick_number: history.tick_number(),
        report: report.clone(),
        touched: touched.clone(),
        sentence: explain_tick(report, touched, &events, level),
        is_past: false,
        walls: met_walls.into_iter().filter_map(named).collect(),
        surroundings,
        level: Some(level.fingerprint()),
    };
}
