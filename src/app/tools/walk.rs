//! Walks the player to a point. It only works the stick, so a walk is recorded like any other play.

use bevy::prelude::*;
use collision::DVec2;
use collision::motion::Solidity;
use route::{Progress, Target, Traveller, Walker, Way, give_way};
use wallslide::inspector::explain::Explanation;
use wallslide::{Body, Intent, Journey, Motion, Position, Pushable, RouteQuery, Solid, WallQuery};

use crate::app::notices::Notices;
use crate::app::simulation::{EditedLevel, LevelReplaced, Player, TickEvents};
use crate::app::timeline::{History, Steering, playback};

pub fn plugin(app: &mut App) {
    app.init_resource::<Walk>()
        .add_observer(|_: On<LevelReplaced>, mut walk: ResMut<Walk>| walk.stop())
        .add_systems(FixedUpdate, steer.before(playback::play_tick))
        .add_systems(Update, report_refused_paths);
}

#[derive(Resource, Default)]
pub struct Walk {
    pub target: Option<DVec2>,
    traveller: Traveller,
    is_blocked: bool,
}

impl Walk {
    pub fn go_to(&mut self, point: DVec2) {
        self.target = Some(point);
    }

    pub fn stop(&mut self) {
        self.target = None;
        self.traveller = default();
        self.is_blocked = false;
    }

    pub fn way(&self) -> Option<&Way> {
        self.traveller.follower.way()
    }
}

#[expect(clippy::too_many_arguments, reason = "it is one short step, from many sources")]
pub(super) fn steer(
    mut walk: ResMut<Walk>,
    mut steering: ResMut<Steering>,
    (mut routes, walls): (RouteQuery, WallQuery),
    mut notices: ResMut<Notices>,
    time: Res<Time<Fixed>>,
    (history, events): (Res<History>, Res<TickEvents>),
    level: Res<EditedLevel>,
    player: Single<(&Body, &Position, &mut Explanation), With<Player>>,
    others: Query<(&Position, &Body, &Motion, Has<Pushable>), (With<Solid>, Without<Player>)>,
) {
    let (body, &Position(position), mut explanation) = player.into_inner();
    // It would only walk into the same hazard again.
    if events.is_sent_back {
        walk.stop();
    }
    let Some(point) = walk.target.filter(|_| !history.is_paused) else { return };
    let target = Target::fixed(point);
    let Ok(router) = routes.router(level.ignores) else { return walk.stop() };
    let seconds = time.timestep().as_secs_f64();
    let solidity = |is_pushable| if is_pushable { Solidity::Pushable } else { Solidity::Firm };
    let standing =
        others.iter().filter(|(_, _, motion, _)| motion.achieved_velocity == DVec2::ZERO);
    router.set_standing(
        standing.map(|(at, body, _, is_pushable)| (at.0, body.shape, solidity(is_pushable))),
    );

    let mut own = Walker::new(position, body.shape, Solidity::Firm);
    own.ignores = level.ignores;
    let mut walkers = vec![own.going_to(target, body.speed * seconds, &mut walk.traveller, router)];
    walkers.extend(
        others
            .iter()
            .map(|(at, body, _, is_pushable)| Walker::new(at.0, body.shape, solidity(is_pushable))),
    );
    give_way(&walls.colliders(), &mut walkers);
    let step = walkers[0].step;
    steering.direction = Intent::for_step(step, body, seconds).direction;
    match step.progress {
        Progress::Going => {}
        // A door may open, or a body move on.
        Progress::Blocked => {
            if !std::mem::replace(&mut walk.is_blocked, true) {
                notices.tell("Something is in the player's way. It will go on if that moves.");
            }
        }
        Progress::CutOff => {
            let reach = router.reach_for(position, point, body.shape).ok();
            match (step.error, reach.and_then(|reach| reach.bottleneck)) {
                (Some(error), _) => notices.tell(format!("No path can be looked for: {error}.")),
                (None, Some(gap)) => explanation.tell_of_gap(gap),
                (None, None) => explanation
                    .tell_of("Cut off: no way leads there, and this is as near as the body comes."),
            }
            walk.stop();
        }
        _ => walk.stop(),
    }
}

fn report_refused_paths(
    journeys: Query<&Journey>,
    mut was_refused: Local<bool>,
    mut notices: ResMut<Notices>,
) {
    let error = journeys.iter().find_map(Journey::error);
    if let Some(error) = error.filter(|_| !*was_refused) {
        notices.report_error(format!("A body cannot look for a path: {error}."));
    }
    *was_refused = error.is_some();
}
