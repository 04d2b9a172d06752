//! Walks the player to a point. It only works the stick, so a walk is recorded like any other play.

use bevy::prelude::*;
use collision::DVec2;
use route::{Follower, Progress, Target, Walker, Way, give_way};
use wallslide::{Body, Intent, Position, RouteQuery, Solid, WallQuery};

use crate::app::notices::Notices;
use crate::app::simulation::{EditedLevel, LevelReplaced, Player, RaceClock};
use crate::app::timeline::{History, Steering, playback};

pub fn plugin(app: &mut App) {
    app.init_resource::<Walk>()
        .add_observer(|_: On<LevelReplaced>, mut walk: ResMut<Walk>| walk.stop())
        .add_systems(FixedUpdate, steer.before(playback::play_tick));
}

#[derive(Resource, Default)]
pub struct Walk {
    pub target: Option<DVec2>,
    follower: Follower,
    /// Whether any of the present run was walked. Such a run is not the user's own, so it is no best.
    pub has_helped: bool,
}

impl Walk {
    pub fn go_to(&mut self, point: DVec2) {
        self.target = Some(point);
    }

    pub fn stop(&mut self) {
        self.target = None;
        self.follower = default();
    }

    pub fn way(&self) -> Option<&Way> {
        self.follower.way()
    }
}

#[expect(clippy::too_many_arguments, reason = "it is one short step, from many sources")]
fn steer(
    mut walk: ResMut<Walk>,
    mut steering: ResMut<Steering>,
    (mut routes, walls): (RouteQuery, WallQuery),
    mut notices: ResMut<Notices>,
    time: Res<Time<Fixed>>,
    history: Res<History>,
    level: Res<EditedLevel>,
    player: Single<(&Body, &Position, &RaceClock), With<Player>>,
    others: Query<(&Position, &Body), (With<Solid>, Without<Player>)>,
) {
    let (body, &Position(position), &clock) = *player;
    walk.has_helped &= clock != RaceClock::Ready;
    let Some(target) = walk.target.filter(|_| !history.is_paused).map(Target::fixed) else {
        return;
    };
    let Ok(router) = routes.router(level.ignores) else { return walk.stop() };
    let seconds = time.timestep().as_secs_f64();
    let step = walk.follower.step(router, position, body.shape, target, body.speed * seconds);

    let mut walkers = vec![Walker::following(position, body.shape, target, step)];
    walkers[0].ignores = level.ignores;
    walkers.extend(others.iter().map(|(position, body)| Walker::bystander(position.0, body.shape)));
    give_way(&walls, &mut walkers);
    let step = walkers[0].step;
    steering.direction = Intent::for_step(step, body, seconds).direction;
    walk.has_helped |= step.progress == Progress::Going;
    if step.progress == Progress::CutOff {
        notices.tell("The player cannot get there. This is as near as it comes.");
    }
    if step.progress != Progress::Going {
        walk.stop();
    }
}
