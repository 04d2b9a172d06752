//! The recorded input run again, with other tuning or by the plain projection rule.

use bevy::prelude::*;
use collision::{DVec2, Slide, WallIndex, projection_step};
use level::Tuning;

use crate::app::simulation::edited_level::Action;
use crate::app::simulation::entities::{self as stage, LevelEntities};
use crate::app::timeline::history::{History, TickRecord};
use crate::sim::{Intent, Motion};

/// How a ghost differs from the player. What is `None` follows the recording.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Variation {
    pub radius: Option<f64>,
    pub speed: Option<f64>,
    pub tick_rate: Option<f64>,
    pub uses_plain_rule: bool,
}

impl Variation {
    pub fn applied_to(&self, mut tuning: Tuning) -> Tuning {
        tuning.radius = self.radius.unwrap_or(tuning.radius);
        tuning.speed = self.speed.unwrap_or(tuning.speed);
        tuning.tick_rate = self.tick_rate.unwrap_or(tuning.tick_rate);
        tuning
    }
}

#[derive(Resource)]
pub struct Ghosts {
    /// Whether their panel is open.
    pub are_wanted: bool,
    pub each: [Ghost; 2],
}

impl Default for Ghosts {
    fn default() -> Self {
        let ghost = |uses_plain_rule| Ghost {
            is_shown: true,
            variation: Variation { uses_plain_rule, ..default() },
            ..default()
        };
        Self { are_wanted: false, each: [false, true].map(ghost) }
    }
}

#[derive(Default)]
pub struct Ghost {
    pub is_shown: bool,
    pub variation: Variation,
    /// Where it was at the end of each frame of the history.
    pub positions: Vec<DVec2>,
    /// The frames at which it parted from the player: the first time after each restart.
    pub partings: Vec<usize>,
    run: Option<Run>,
}

/// A ghost's own copy of the level, and its state. It moves by the same functions as any body.
struct Run {
    made_for: (u64, Variation),
    walls: WallIndex,
    /// Each wall's number in `walls`, by its id.
    numbers: Vec<Option<usize>>,
    tuning: Tuning,
    start: DVec2,
    position: DVec2,
    motion: Motion,
    /// Recorded time that its own ticks have not yet used.
    owed: std::time::Duration,
    dash: bool,
    has_parted: bool,
}

pub fn run_ghosts(history: Res<History>, stage: Res<LevelEntities>, mut ghosts: ResMut<Ghosts>) {
    let are_wanted = ghosts.are_wanted;
    for ghost in &mut ghosts.each {
        let is_shown = are_wanted && ghost.is_shown;
        let made_for = (history.revision, ghost.variation);
        if !is_shown || ghost.run.as_ref().is_some_and(|run| run.made_for != made_for) {
            (ghost.run, ghost.positions, ghost.partings) = default();
        }
        if is_shown {
            let run = ghost.run.get_or_insert_with(|| Run::new(made_for, &history, &stage));
            for frame in history.frames.range(ghost.positions.len()..) {
                run.follow(frame);
                let has_parted = run.position.distance(frame.after.position)
                    > 0.5 * run.tuning.radius + run.lag();
                if has_parted && !std::mem::replace(&mut run.has_parted, true) {
                    ghost.partings.push(ghost.positions.len());
                }
                ghost.positions.push(run.position);
            }
        }
    }
}

impl Run {
    fn new(made_for: (u64, Variation), history: &History, stage: &LevelEntities) -> Self {
        let (layout, player) = (history.first_layout(stage.layout.clone()), history.base.0);
        let mut numbers = Vec::new();
        for (number, (id, _)) in layout.walls().enumerate() {
            numbers.resize(id, None);
            numbers.push(Some(number));
        }
        Self {
            made_for,
            walls: WallIndex::build(layout.walls().map(|(_, wall)| wall)).unwrap_or_default(),
            numbers,
            tuning: layout.level.tuning,
            start: layout.level.start,
            position: player.position,
            motion: player.motion(),
            owed: default(),
            dash: false,
            has_parted: false,
        }
    }

    /// How far behind it may be only because its next tick has not come.
    fn lag(&self) -> f64 {
        if self.dash { f64::INFINITY } else { self.tuning.speed * self.owed.as_secs_f64() }
    }

    fn follow(&mut self, frame: &TickRecord) {
        frame.changes.iter().for_each(|change| self.apply(&change.action));
        let variation = self.made_for.1;
        let tuning = variation.applied_to(self.tuning);
        let (tick, mut report) = (stage::tick_length(&tuning), Slide::default());
        self.owed += stage::tick_length(&self.tuning);
        self.dash |= frame.intent.dash;
        while let Some(left) = self.owed.checked_sub(tick) {
            self.owed = left;
            let intent = Intent { dash: std::mem::take(&mut self.dash), ..frame.intent };
            let (from, by) =
                (self.position, self.motion.steer(&tuning, intent, tick.as_secs_f64()));
            let moved = match variation.uses_plain_rule {
                true => projection_step(&self.walls, from, tuning.radius, by),
                false => self
                    .motion
                    .slide(&tuning, &self.walls, from, by, &mut report)
                    .map(|()| report.position),
            };
            self.position = moved.unwrap_or(from);
        }
    }

    fn apply(&mut self, action: &Action) {
        match action {
            Action::Walls(changes) => {
                for &(id, wall) in changes {
                    self.numbers.resize(self.numbers.len().max(id + 1), None);
                    self.numbers[id].and_then(|old| self.walls.remove(old));
                    self.numbers[id] = wall.and_then(|wall| self.walls.insert(wall).ok());
                }
            }
            Action::Tune(tuning) => self.tuning = *tuning,
            Action::Start(start) => self.start = *start,
            Action::Restart => {
                (self.position, self.motion, self.has_parted) = (self.start, default(), false)
            }
            Action::Goal(_) | Action::Name(_) => {}
        }
    }
}
impl Motion {
    /// Advances the velocity by one tick, and returns that tick's wanted move.
    #[inline]
    pub(crate) fn steer(&mut self, tuning: &Tuning, intent: Intent, seconds: f64) -> DVec2 {
        let stick = intent.direction.as_dvec2();
        let tilt = stick.length();
        // Also false for NaN, which normalising a zero vector gives.
        let (target, ramp_time) = if tilt > 0.0 && tilt.is_finite() {
            self.facing = stick / tilt;
            (self.facing * (tilt.min(1.0) * tuning.speed), tuning.acceleration_time)
        } else {
            (DVec2::ZERO, tuning.braking_time)
        };
        self.velocity = if ramp_time > 0.0 {
            let step = tuning.speed.max(self.velocity.length()) * seconds / ramp_time;
            self.velocity + (target - self.velocity).clamp_length_max(step)
        } else {
            target
        };
        self.velocity * seconds + if intent.dash { self.facing * tuning.dash } else { DVec2::ZERO }
    }
}
impl Motion {
    /// Makes one tick's move, and takes from the velocity what the walls did.
    #[inline]
    pub(crate) fn slide(
        &mut self,
        tuning: &Tuning,
        walls: &impl collision::Walls,
        from: DVec2,
        by: DVec2,
        report: &mut Slide,
    ) -> Result<(), collision::OutOfRange> {
        tuning.mover().was_wedged(self.is_wedged).slide_into(walls, from, by, report)?;
        self.is_wedged = report.outcome == collision::Outcome::Wedged;
        // Where walls cost no speed, the velocity stays pointed at the wall so that it stays whole.
        if !report.holding().is_empty()
            && (tuning.keep_speed_beyond.is_none() || report.outcome == collision::Outcome::Held)
        {
            self.velocity = report.velocity_left(self.velocity);
        }
        Ok(())
    }
}
