//! What each step of a tick costs.

#![allow(
    clippy::disallowed_types,
    clippy::disallowed_methods,
    reason = "Bevy's `Instant` works in a browser too"
)]

use bevy::diagnostic::{
    Diagnostic, DiagnosticMeasurement, DiagnosticPath, DiagnosticsStore, RegisterDiagnostic,
};
use bevy::ecs::schedule::InternedScheduleLabel;
use bevy::platform::time::Instant;
use bevy::prelude::*;

use super::state::Inspector;
use crate::sim::WallslideSystems;

/// Each step of a tick: what it does, and the path of Bevy's diagnostic that has its time in milliseconds. They are measured while
/// the inspector is open, or [always](super::Inspector::always_measures). Any of your systems that runs among them is counted too.
pub const TICK_STEPS: [(&str, DiagnosticPath); 6] = [
    ("Taking in changes", DiagnosticPath::const_new("wallslide/sync")),
    ("Paths and steering", DiagnosticPath::const_new("wallslide/move")),
    ("Moving walls", DiagnosticPath::const_new("wallslide/move_walls")),
    ("Solid bodies", DiagnosticPath::const_new("wallslide/slide_solids")),
    ("Other bodies", DiagnosticPath::const_new("wallslide/slide_others")),
    ("Shots, zones and contacts", DiagnosticPath::const_new("wallslide/detect")),
];

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Timers;

#[derive(Resource)]
struct StepBegan(Instant);

pub fn add_timers(app: &mut App, tick: InternedScheduleLabel) {
    use WallslideSystems::*;
    let is_measuring = |inspector: Res<Inspector>| inspector.is_open || inspector.always_measures;
    app.insert_resource(StepBegan(Instant::now()))
        .configure_sets(tick, Timers.run_if(is_measuring));
    let begin = |mut began: ResMut<StepBegan>| began.0 = Instant::now();
    app.add_systems(tick, begin.before(Sync).in_set(Timers).ambiguous_with_all());

    let steps = [Sync, Move, MoveWalls, SlideSolids, SlideOthers, Detect];
    for (index, (_, path)) in TICK_STEPS.into_iter().enumerate() {
        app.register_diagnostic(Diagnostic::new(path.clone()).with_suffix(" ms"));
        let end = move |mut began: ResMut<StepBegan>, mut store: ResMut<DiagnosticsStore>| {
            let time = Instant::now();
            let value = 1e3 * (time - std::mem::replace(&mut began.0, time)).as_secs_f64();
            if let Some(diagnostic) = store.get_mut(&path) {
                diagnostic.add_measurement(DiagnosticMeasurement { time, value });
            }
        };
        let end = end.after(steps[index]).in_set(Timers).ambiguous_with_all();
        match steps.get(index + 1) {
            Some(&next) => app.add_systems(tick, end.before(next)),
            None => app.add_systems(tick, end.in_set(Slide)),
        };
    }
}
