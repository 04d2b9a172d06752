//! The recorded input run again, with other tuning or by the plain projection rule.
//!
//! Each ghost is the player of a world of its own, which runs the same tick as the real one.

use std::time::Duration;

use bevy::prelude::*;
use collision::{DVec2, Shape, projection_step};
use level::Tuning;
use wallslide::{Body, IgnoreLayers, Motion, Position, WallQuery, WallslideSystems, WantedMove};

use crate::app::panels::{Panels, Tab};
use crate::app::simulation::{self, Action, EditedLevel, Tick, player, tick_length};
use crate::app::timeline::{History, TickRecord};

/// A ghost that is further behind than this catches up over several frames, so that none is long.
/// A tick counts once more for each body and moving group in it.
const MOST_WORK_PER_FRAME: usize = 2048;

pub fn plugin(app: &mut App) {
    app.init_resource::<Ghosts>().add_systems(Update, run_ghosts);
}

/// How a ghost differs from the player. What is `None` follows the recording.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Variation {
    shape: Option<Shape>,
    /// For each of the tuning's [`numbers`].
    numbers: [Option<f64>; 6],
    keep_speed_beyond: Option<Option<f64>>,
}

fn numbers(tuning: &mut Tuning) -> [&mut f64; 6] {
    let Tuning { speed, acceleration_time, braking_time, dash, dash_time, tick_rate, .. } = tuning;
    [speed, acceleration_time, braking_time, dash, dash_time, tick_rate]
}

impl Variation {
    /// What is the same as the player's follows the player's from then on.
    pub fn between(mut player: Tuning, mut ghost: Tuning) -> Self {
        fn unless_same<T: PartialEq>(own: T, players: T) -> Option<T> {
            (own != players).then_some(own)
        }
        let [own, players] =
            [&mut ghost, &mut player].map(|tuning| numbers(tuning).map(|number| *number));
        Self {
            shape: unless_same(ghost.shape, player.shape),
            numbers: std::array::from_fn(|index| unless_same(own[index], players[index])),
            keep_speed_beyond: unless_same(ghost.keep_speed_beyond, player.keep_speed_beyond),
        }
    }

    pub fn applied_to(&self, mut tuning: Tuning) -> Tuning {
        tuning.shape = self.shape.unwrap_or(tuning.shape);
        tuning.keep_speed_beyond = self.keep_speed_beyond.unwrap_or(tuning.keep_speed_beyond);
        for (number, own) in numbers(&mut tuning).into_iter().zip(self.numbers) {
            *number = own.unwrap_or(*number);
        }
        tuning
    }
}

/// How a ghost meets walls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rule {
    Slide,
    PlainProjection,
}

#[derive(Resource, Deref, DerefMut)]
pub struct Ghosts([Ghost; 2]);

impl Default for Ghosts {
    fn default() -> Self {
        Self([Rule::Slide, Rule::PlainProjection].map(Ghost::new))
    }
}

pub struct Ghost {
    pub rule: Rule,
    pub is_shown: bool,
    pub variation: Variation,
    /// Where it was at the end of each tick of the history.
    pub positions: Vec<DVec2>,
    /// The ticks on which it parted from the player: the first time after each restart.
    pub partings: Vec<usize>,
    run: Option<Run>,
}

impl Ghost {
    fn new(rule: Rule) -> Self {
        Self {
            rule,
            is_shown: true,
            variation: default(),
            positions: Vec::new(),
            partings: Vec::new(),
            run: None,
        }
    }

    /// Forgets the path, and returns the world that made it.
    fn stop(&mut self) -> Option<World> {
        self.positions.clear();
        self.partings.clear();
        self.run.take().map(|run| run.world)
    }

    fn catch_up(&mut self, history: &History, level: &EditedLevel) {
        let is_current = self.run.as_ref().is_some_and(|run| {
            run.history_revision == history.revision && run.variation == self.variation
        });
        if !is_current {
            // The old world has most of the walls already.
            let world = self.stop().unwrap_or_else(|| new_world(self.rule));
            self.run = Some(Run::new(world, self.variation, history, level));
        }
        let Some(run) = &mut self.run else { return };
        let mut work = 0;
        for tick in history.ticks.range(self.positions.len()..) {
            if work >= MOST_WORK_PER_FRAME {
                break;
            }
            work += run.follow(tick) * (1 + tick.after.size());
            if !run.has_parted && run.is_apart_from(tick.after.player().position) {
                run.has_parted = true;
                self.partings.push(self.positions.len());
            }
            self.positions.push(run.position());
        }
    }
}

fn run_ghosts(
    history: Res<History>,
    level: Res<EditedLevel>,
    panels: Res<Panels>,
    mut ghosts: ResMut<Ghosts>,
) {
    for ghost in ghosts.iter_mut() {
        if panels.shows(Tab::Ghosts) && ghost.is_shown {
            ghost.catch_up(&history, &level);
        } else {
            ghost.stop();
        }
    }
}

fn new_world(rule: Rule) -> World {
    let mut app = simulation::headless_app();
    if rule == Rule::PlainProjection {
        use WallslideSystems::{Detect, MoveWalls, SlideOthers, SlideSolids};
        app.configure_sets(Tick, (SlideSolids, SlideOthers).run_if(|| false));
        app.add_systems(Tick, project.after(MoveWalls).before(Detect));
    }
    std::mem::take(app.world_mut())
}

/// Takes the place of the wall slide, and uses up the move as that does.
fn project(
    walls: WallQuery,
    mut bodies: Query<(&Body, Option<&IgnoreLayers>, &mut WantedMove, &mut Position)>,
) {
    for (body, ignores, mut wanted, mut position) in &mut bodies {
        let wanted = std::mem::take(&mut wanted.0);
        let walls = walls.ignoring_layers(ignores.copied().unwrap_or_default().0);
        if let Ok(to) = projection_step(&walls, position.0, body.shape, wanted) {
            position.0 = to;
        }
    }
}

/// One pass through the history.
struct Run {
    world: World,
    variation: Variation,
    history_revision: u64,
    /// The player's own tuning, at the tick that has been reached.
    recorded_tuning: Tuning,
    /// Recorded time that the ghost's own ticks have not yet used.
    time_owed: Duration,
    /// Whether a recorded dash is waiting for the ghost's next tick.
    is_dash_owed: bool,
    has_parted: bool,
}

impl Run {
    fn new(mut world: World, variation: Variation, history: &History, level: &EditedLevel) -> Self {
        let mut first = history.first_level(level);
        let recorded_tuning = first.tuning;
        first.tuning = variation.applied_to(recorded_tuning);
        simulation::restore_level(&mut world, first);
        history.start.restore(&mut world);
        world.insert_resource(history.bodies_wait);
        Self {
            world,
            variation,
            history_revision: history.revision,
            recorded_tuning,
            time_owed: Duration::ZERO,
            is_dash_owed: false,
            has_parted: false,
        }
    }

    fn position(&self) -> DVec2 {
        player::get::<Position>(&self.world).0
    }

    /// Whether it is further from the player than waiting for its next tick explains.
    fn is_apart_from(&self, player: DVec2) -> bool {
        let lag = self.recorded_tuning.speed * self.time_owed.as_secs_f64();
        let allowed = 0.5 * self.recorded_tuning.radius() + lag;
        let is_dashing = self.is_dash_owed || player::get::<Motion>(&self.world).dash.seconds > 0.0;
        !is_dashing && self.position().distance(player) > allowed
    }

    /// Uses up one recorded tick, and returns how many ticks of its own that took.
    fn follow(&mut self, tick: &TickRecord) -> usize {
        for change in &tick.changes {
            self.apply(&change.action);
        }
        self.time_owed += tick_length(&self.recorded_tuning);
        self.is_dash_owed |= tick.intent.dash;
        let own_tick = tick_length(&self.variation.applied_to(self.recorded_tuning));
        let mut count = 0;
        while self.time_owed >= own_tick {
            simulation::run_tick(&mut self.world, tick.intent.with_dash(self.is_dash_owed));
            self.time_owed -= own_tick;
            self.is_dash_owed = false;
            count += 1;
        }
        count
    }

    fn apply(&mut self, action: &Action) {
        let mut action = action.clone();
        if let Action::Tune(tuning) = &mut action {
            self.recorded_tuning = *tuning;
            *tuning = self.variation.applied_to(*tuning);
        }
        if action == Action::Restart {
            self.has_parted = false;
        }
        // The player's world accepted it, and a variation is kept within the limits.
        simulation::apply(&mut self.world, &action).ok();
    }
}
