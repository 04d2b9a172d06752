//! The floor that the player can reach from where it stands, kept up to date in the background.

use std::collections::BTreeMap;

use bevy::prelude::*;
use collision::{Bounds, DVec2, Layers, Segment, Shape, WallKind, Walls, WithKinds};
use route::{Floor, Router};
use serde::{Deserialize, Serialize};
use wallslide::{ChangeCursor, Position, WallQuery};

use crate::app::panels::Panels;
use crate::app::platform::{Job, Worker};
use crate::app::simulation::{EditedLevel, LevelReplaced, Player};

/// As a share of the player's size. One with no size would slip through every crack in a drawing.
const SMALL_BODY: f64 = 0.125;

pub fn plugin(app: &mut App) {
    app.init_resource::<ReachableFloor>()
        .init_resource::<FloorFinder>()
        .add_observer(forget_old_floor)
        .add_systems(Update, find_floor);
}

/// Changes only when the floor does.
#[derive(Resource, Default, Serialize, Deserialize)]
pub struct ReachableFloor {
    /// The corners of [`Floor::triangles`].
    pub corners: Vec<Vec2>,
    pub is_endless: bool,
    /// The same for all that a small body reaches from the start, which is floor even where the player
    /// cannot get to it now. Empty if that is endless.
    pub ground: Vec<Vec2>,
}

#[derive(Resource, Default)]
struct FloorFinder {
    worker: Worker<FindFloor>,
    /// The wall changes that the worker has been given.
    cursor: ChangeCursor,
    /// The layers that were left out of its walls.
    ignored: Layers,
    asked: Option<Standpoint>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Standpoint {
    shape: Shape,
    position: DVec2,
    start: DVec2,
}

fn find_floor(
    mut finder: ResMut<FloorFinder>,
    mut shown: ResMut<ReachableFloor>,
    panels: Res<Panels>,
    level: Res<EditedLevel>,
    walls: WallQuery,
    player: Single<&Position, With<Player>>,
) {
    match finder.worker.poll() {
        Some(Ok(Some(floor))) => *shown = floor,
        Some(Err(_)) => *shown = default(),
        Some(Ok(None)) | None => {}
    }
    if !panels.floor || finder.worker.is_busy() {
        return;
    }
    let ignores = level.ignores;
    let has_new_walls = walls.has_changed(&mut finder.cursor, ignores) || finder.ignored != ignores;
    let standpoint =
        Standpoint { shape: level.tuning.shape, position: player.0, start: level.start };
    if has_new_walls || finder.asked != Some(standpoint) {
        finder.ignored = ignores;
        finder.asked = Some(standpoint);
        let new_walls =
            has_new_walls.then(|| WallList::copy_of(&walls.fixed().ignoring_layers(ignores)));
        finder.worker.ask((new_walls, standpoint));
    }
}

/// A large level takes a moment, and the last one's floor must not show under it.
fn forget_old_floor(
    _: On<LevelReplaced>,
    mut finder: ResMut<FloorFinder>,
    mut shown: ResMut<ReachableFloor>,
) {
    finder.worker.cancel();
    finder.cursor = default();
    *shown = default();
}

#[derive(Default, Serialize, Deserialize)]
pub struct WallList {
    segments: Vec<Segment>,
    kinds: Vec<WallKind>,
}

impl WallList {
    fn copy_of(walls: &impl Walls) -> Self {
        // A search may find a wall twice, and the side of a solid must count once.
        let mut found = BTreeMap::new();
        walls.near(Bounds::EVERYTHING, |id, wall| _ = found.insert(id, wall));
        let (segments, kinds) =
            found.into_iter().map(|(id, wall)| (wall, walls.wall_kind(id))).unzip();
        Self { segments, kinds }
    }
}

#[derive(Default)]
pub struct FindFloor {
    /// `None` if the walls are past a limit.
    router: Option<Router>,
    has_one_way: bool,
    /// The last floor that was found among these walls.
    found: Option<(Standpoint, Floor)>,
}

impl Job for FindFloor {
    const NAME: &'static str = "finding the floor";
    /// With the walls, if they have changed.
    type Question = (Option<WallList>, Standpoint);
    /// `None` if the floor is as it was.
    type Answer = Option<ReachableFloor>;

    fn answer(&mut self, (new_walls, standpoint): Self::Question) -> Self::Answer {
        if let Some(WallList { segments, kinds }) = new_walls {
            self.router = Router::new(&WithKinds::new(&segments, &kinds)).ok();
            self.has_one_way = kinds.iter().any(|kind| kind.is_one_way);
            self.found = None;
        }
        if self.has_stayed_on_floor(standpoint) {
            return None;
        }
        let before = self.found.take();
        let Standpoint { shape, position, start } = standpoint;
        let Some(router) = &mut self.router else { return Some(default()) };
        let Ok(floor) = router.floor(position, shape) else { return Some(default()) };
        let is_new = before.is_none_or(|(_, before)| before != floor);
        let answer = is_new.then(|| {
            let ground = router.floor(start, shape.scaled(SMALL_BODY)).ok();
            let ground = ground.filter(|ground| !ground.is_endless());
            ReachableFloor {
                corners: corners(&floor),
                is_endless: floor.is_endless(),
                ground: ground.as_ref().map(corners).unwrap_or_default(),
            }
        });
        self.found = Some((standpoint, floor));
        answer
    }
}

impl FindFloor {
    fn has_stayed_on_floor(&self, now: Standpoint) -> bool {
        let Some((before, floor)) = &self.found else { return false };
        // Dropping through a one-way wall takes floor away, though the player never leaves it.
        before.shape == now.shape && !self.has_one_way && floor.contains(now.position)
    }
}

fn corners(floor: &Floor) -> Vec<Vec2> {
    floor.triangles().flatten().map(|corner| corner.as_vec2()).collect()
}

#[cfg(test)]
pub fn is_busy(world: &World) -> bool {
    world.resource::<FloorFinder>().worker.is_busy()
}
