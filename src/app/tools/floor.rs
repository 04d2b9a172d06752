//! The floor that the player can reach from where it stands, kept up to date in the background.

use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};
use collision::{Bounds, DVec2, Layers, Segment, WallKind, Walls, WithKinds, ignoring};
use route::{Floor, Router};

use crate::app::panels::Panels;
use crate::app::simulation::{EditedLevel, LevelReplaced, Player};
use crate::sim::{Position, WallQuery};

/// As a share of the player's radius. One with no size would slip through every crack in a drawing.
const SMALL_BODY: f64 = 0.125;

pub fn plugin(app: &mut App) {
    app.init_resource::<ReachableFloor>()
        .init_resource::<Survey>()
        .add_observer(forget_old_floor)
        .add_systems(Update, find_floor);
}

/// Changes only when the floor does.
#[derive(Resource, Default)]
pub struct ReachableFloor {
    /// The corners of [`Floor::triangles`].
    pub corners: Vec<Vec2>,
    pub is_endless: bool,
    /// The same for all that a small body reaches from the start, which is floor even where the player
    /// cannot get to it now. Empty if that is endless.
    pub ground: Vec<Vec2>,
}

#[derive(Resource, Default)]
struct Survey {
    /// What was last asked, or is being.
    asked: Option<Question>,
    /// The task has the router while it runs.
    task: Option<Task<Option<Found>>>,
    found: Option<(Router, Floor)>,
}

#[derive(Clone, Copy)]
struct Question {
    walls: (Option<u64>, Layers),
    radius: f64,
    from: DVec2,
    start: DVec2,
}

struct Found {
    router: Router,
    floor: Floor,
    /// `None` if it is the floor that is shown already.
    shown: Option<ReachableFloor>,
}

impl Survey {
    fn is_current(&self, now: Question, has_one_way: bool) -> bool {
        let Some(asked) = self.asked else { return false };
        let is_on_floor = || self.found.as_ref().is_none_or(|(_, floor)| floor.contains(now.from));
        // Dropping through a one-way wall takes floor away, though the player never leaves it.
        let has_stayed = asked.from == now.from || (!has_one_way && is_on_floor());
        asked.walls == now.walls && asked.radius == now.radius && has_stayed
    }
}

fn find_floor(
    mut survey: ResMut<Survey>,
    mut shown: ResMut<ReachableFloor>,
    panels: Res<Panels>,
    level: Res<EditedLevel>,
    walls: WallQuery,
    player: Single<&Position, With<Player>>,
) {
    if let Some(found) = survey.task.as_mut().and_then(check_ready) {
        survey.task = None;
        match found {
            Some(Found { router, floor, shown: new }) => {
                survey.found = Some((router, floor));
                if let Some(new) = new {
                    *shown = new;
                }
            }
            None => *shown = default(),
        }
    }
    let reader = walls.reader();
    let (fixed, ignores) = (reader.fixed(), level.extras.ignores);
    let now = Question {
        walls: (fixed.revision(), ignores),
        radius: level.tuning.radius,
        from: player.0,
        start: level.start,
    };
    if !panels.floor || survey.task.is_some() || survey.is_current(now, fixed.has_one_way()) {
        return;
    }
    let has_same_walls = survey.asked.replace(now).is_some_and(|asked| asked.walls == now.walls);
    let old = survey.found.take().filter(|_| has_same_walls);
    let copy = if old.is_some() { default() } else { copy_of(&ignoring(fixed, ignores)) };
    survey.task = Some(AsyncComputeTaskPool::get().spawn(async move { find(old, copy, now) }));
}

fn copy_of(walls: &impl Walls) -> (Vec<Segment>, Vec<WallKind>) {
    let mut copy = (Vec::new(), Vec::new());
    walls.near(Bounds::EVERYTHING, |number, wall| copy.extend([(wall, walls.wall_kind(number))]));
    copy
}

/// `None` if the walls are past a limit.
fn find(
    old: Option<(Router, Floor)>,
    (walls, kinds): (Vec<Segment>, Vec<WallKind>),
    question: Question,
) -> Option<Found> {
    let (router, before) = old.unzip();
    let mut router = router.or_else(|| Router::new(&WithKinds::new(&walls, &kinds)).ok())?;
    let floor = router.floor(question.from, question.radius).ok()?;
    let shown = (before.as_ref() != Some(&floor)).then(|| {
        let ground = router.floor(question.start, SMALL_BODY * question.radius).ok();
        let ground = ground.filter(|ground| !ground.is_endless());
        ReachableFloor {
            corners: corners(&floor),
            is_endless: floor.is_endless(),
            ground: ground.as_ref().map(corners).unwrap_or_default(),
        }
    });
    Some(Found { router, floor, shown })
}

fn corners(floor: &Floor) -> Vec<Vec2> {
    floor.triangles().flatten().map(|corner| corner.as_vec2()).collect()
}

/// A large level takes a moment, and the last one's floor must not show under it.
fn forget_old_floor(
    _: On<LevelReplaced>,
    mut survey: ResMut<Survey>,
    mut shown: ResMut<ReachableFloor>,
) {
    *survey = default();
    *shown = default();
}

#[cfg(test)]
pub fn is_busy(world: &World) -> bool {
    world.resource::<Survey>().task.is_some()
}
