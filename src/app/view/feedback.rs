//! A moment's flourish for a dash, a bump, an edit and a finish. None of it affects a tick.

use std::f64::consts::TAU;

use bevy::prelude::*;
use collision::{DVec2, Segment};
use level::Goal;
use wallslide::gizmos::shapes::{circle, lines_of, outline};
use wallslide::{Motion, SlideReport};

use super::{LevelCamera, Sketch, palette};
use crate::app::document::WallsEdited;
use crate::app::simulation::{EditedLevel, LevelReplaced, Player};
use crate::app::timeline::{History, RunFinished, playback};

/// A touch that costs less of the speed than this is no bump.
const BUMP_LOSS: f64 = 0.15;
const MOST_IMAGES: usize = 40;

pub fn plugin(app: &mut App) {
    app.init_resource::<Flourishes>()
        .add_observer(|_: On<LevelReplaced>, mut all: ResMut<Flourishes>| all.0.clear())
        .add_observer(|edited: On<WallsEdited>, mut all: ResMut<Flourishes>| {
            all.add(Flourish::Edit(edited.0.clone()))
        })
        .add_observer(|_: On<RunFinished>, mut all: ResMut<Flourishes>| all.add(Flourish::Finish))
        .add_systems(FixedUpdate, watch_player.after(playback::play_tick));
}

/// Each with its age in seconds.
#[derive(Resource, Default)]
pub struct Flourishes(Vec<(Flourish, f32)>);

impl Flourishes {
    fn add(&mut self, flourish: Flourish) {
        self.0.push((flourish, 0.0));
    }
}

enum Flourish {
    /// The places that a dash passed.
    Dash(Vec<DVec2>),
    Bump {
        point: DVec2,
        normal: DVec2,
    },
    Edit(Vec<Segment>),
    Finish,
}

impl Flourish {
    fn seconds(&self) -> f32 {
        match self {
            Self::Bump { .. } => 0.25,
            Self::Dash(_) | Self::Edit(_) => 0.45,
            Self::Finish => 1.1,
        }
    }
}

fn watch_player(
    mut flourishes: ResMut<Flourishes>,
    history: Res<History>,
    level: Res<EditedLevel>,
    player: Single<(&SlideReport, &Motion), With<Player>>,
    mut last_speed_kept: Local<f64>,
) {
    let (report, motion) = *player;
    if history.is_paused {
        return;
    }
    let Some(tick) = history.ticks.range(..history.cursor).next_back() else { return };
    if tick.intent.dash || motion.is_dashing() {
        flourishes.add(Flourish::Dash(places_along(report, level.tuning.radius())));
    }
    if let Some(contact) = report.contacts().last()
        && *last_speed_kept - report.speed_kept() > BUMP_LOSS
    {
        flourishes.add(Flourish::Bump { point: contact.point, normal: contact.normal });
    }
    // Pushing again at a wall that was only let go of is no new bump.
    if report.wanted != DVec2::ZERO {
        *last_speed_kept = report.speed_kept();
    }
}

fn places_along(report: &SlideReport, spacing: f64) -> Vec<DVec2> {
    let mut places = Vec::new();
    let mut to_next = 0.0;
    for line in report.path().iter().flat_map(lines_of) {
        while to_next < line.length() && places.len() < MOST_IMAGES {
            places.push(line.a.lerp(line.b, to_next / line.length()));
            to_next += spacing;
        }
        to_next -= line.length();
    }
    places
}

pub fn draw(
    mut flourishes: ResMut<Flourishes>,
    mut sketch: ResMut<Sketch>,
    camera: Res<LevelCamera>,
    level: Res<EditedLevel>,
    time: Res<Time<Real>>,
) {
    let (radius, pixel) = (level.tuning.radius(), camera.view.pixel);
    for (flourish, age) in &mut flourishes.0 {
        let left = 1.0 - *age / flourish.seconds();
        // Quick at first, and slowing.
        let spread = f64::from(1.0 - left * left);
        match flourish {
            Flourish::Dash(places) => {
                for (number, &place) in (1..).zip(places.iter()) {
                    let strength = left * left * number as f32 / places.len() as f32;
                    sketch.thin(
                        outline(place, level.tuning.shape.scaled(1.0 - 0.5 * spread), pixel),
                        palette::ACHIEVED.with_alpha(strength),
                    );
                }
            }
            Flourish::Bump { point, normal } => {
                let ways =
                    [-1.4, -1.0, 1.0, 1.4].map(|angle| DVec2::from_angle(angle).rotate(*normal));
                let sparks =
                    ways.map(|way| ray(*point, way * radius, 0.7 + spread, 0.5 * f64::from(left)));
                sketch.thin(sparks, palette::CONTACT.with_alpha(left));
            }
            Flourish::Edit(walls) => {
                sketch.bold(walls.iter().copied(), palette::SELECTED.with_alpha(left * left))
            }
            Flourish::Finish => {
                let goal = level.goal.unwrap_or(Goal::new(level.start, radius));
                let ways = (0..20).map(|number| DVec2::from_angle(TAU * f64::from(number) / 20.0));
                let rays = ways.map(|way| {
                    ray(goal.centre, way * goal.radius, 1.0 + 2.0 * spread, 0.7 * f64::from(left))
                });
                sketch.bold(rays, palette::GOAL.with_alpha(left));
                sketch.thin(
                    circle(goal.centre, goal.radius * (1.0 + 1.5 * spread), pixel),
                    palette::GOAL.with_alpha(left),
                );
            }
        }
        *age += time.delta_secs();
    }
    flourishes.0.retain(|(flourish, age)| *age < flourish.seconds());
}

/// A line that begins `from` steps out from a centre, and is `length` steps long.
fn ray(centre: DVec2, step: DVec2, from: f64, length: f64) -> Segment {
    Segment::new(centre + step * from, centre + step * (from + length))
}
