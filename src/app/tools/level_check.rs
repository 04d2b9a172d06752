//! The level check, kept up to date in the background while its panel is open.

use bevy::prelude::*;
use collision::{DVec2, Segment, WallIndex, nearest_wall};
use level::{Finding, Level};
use route::Way;
use serde::{Deserialize, Serialize};

use super::answers::{Answer, reach_answers};
use crate::app::panels::{Panels, Tab};
use crate::app::platform::{Job, Worker};
use crate::app::simulation::{EditedLevel, Fingerprint};

pub fn plugin(app: &mut App) {
    app.init_resource::<LevelCheck>().add_systems(Update, check_level);
}

#[derive(Resource, Default, Deref)]
pub struct LevelCheck {
    #[deref]
    pub report: Report,
    /// The level that was last checked, or is being.
    checked: Option<Fingerprint>,
    worker: Worker<CheckLevel>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Report {
    pub answers: Vec<Answer>,
    /// The gaps that cut off floor, the worst first.
    pub shut_gaps: Vec<Segment>,
    /// All the other faults.
    pub findings: Vec<Finding>,
    /// Whether the check could not be made, so that an empty list does not mean a sound level.
    pub has_failed: bool,
    pub open_ends: Vec<DVec2>,
    /// The gap that cuts the goal off.
    pub bottleneck: Option<Segment>,
    /// The ledge that does.
    pub ledge: Option<Segment>,
    /// The holes that the player can leave by, the nearest first.
    pub holes: Vec<Segment>,
    /// As polylines. Each is empty if there is none.
    pub way_to_goal: Vec<DVec2>,
    pub way_out: Vec<DVec2>,
}

impl Report {
    pub fn of(level: &Level) -> Self {
        let findings = match level::check(level) {
            Ok(findings) => findings,
            Err(error) => return Self::failed(error),
        };
        let reach = match level::check_reach(level) {
            Ok(reach) => reach,
            Err(error) => {
                let text = format!("Where the player can go is not known: {error}.");
                return Self { answers: vec![Answer::fault(text, None)], findings, ..default() };
            }
        };
        let goal = reach.goal.as_ref();
        let holes: Vec<_> = reach.leaks.iter().filter_map(|leak| leak.opening).collect();
        let shut_gaps: Vec<_> = reach.shut_gaps.iter().map(|gap| gap.across).collect();
        Self {
            answers: reach_answers(&reach, level),
            findings: without_gaps(findings, &shut_gaps),
            has_failed: false,
            shut_gaps,
            bottleneck: goal
                .filter(|goal| goal.way.is_none())
                .and_then(|goal| goal.reach.bottleneck),
            ledge: goal.and_then(|goal| goal.ledge).map(|ledge| ledge.line),
            way_to_goal: goal
                .and_then(|goal| goal.way.as_ref())
                .map(Way::points)
                .unwrap_or_default(),
            way_out: holes.first().and_then(|&hole| path_to(level, hole)).unwrap_or_default(),
            holes,
            open_ends: reach.open_ends,
        }
    }

    fn failed(error: impl std::fmt::Display) -> Self {
        let text = format!("The level cannot be checked: {error}.");
        Self { answers: vec![Answer::fault(text, None)], has_failed: true, ..default() }
    }
}

fn path_to(level: &Level, hole: Segment) -> Option<Vec<DVec2>> {
    let mut router = level.router().ok()?;
    let path = router.way_towards(level.start, hole.bounds().centre(), level.tuning.shape).ok()?;
    Some(path.points())
}

/// Leaves out the tight gaps that are at one of these, so that none is listed twice.
fn without_gaps(mut findings: Vec<Finding>, gaps: &[Segment]) -> Vec<Finding> {
    let gaps = WallIndex::build(gaps.iter().copied()).unwrap_or_default();
    findings.retain(|finding| match finding {
        Finding::TightGap { across, .. } => {
            nearest_wall(&gaps, finding.point(), 0.25 * across.length()) == Ok(None)
        }
        _ => true,
    });
    findings
}

impl LevelCheck {
    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }
}

fn check_level(level: Res<EditedLevel>, panels: Res<Panels>, mut check: ResMut<LevelCheck>) {
    if let Some(report) = check.worker.poll() {
        check.report = report.unwrap_or_else(Report::failed);
    }
    if !panels.shows(Tab::Check) || check.is_busy() || check.checked == Some(level.fingerprint()) {
        return;
    }
    check.checked = Some(level.fingerprint());
    check.worker.ask(level.to_level());
}

#[derive(Default)]
pub struct CheckLevel;

impl Job for CheckLevel {
    const NAME: &'static str = "checking the level";
    type Question = Level;
    type Answer = Report;

    fn answer(&mut self, level: Level) -> Report {
        Report::of(&level)
    }
}
