//! The count of ticks from the first move to the goal.

use bevy::prelude::*;
use collision::DVec2;
use level::Goal;
use serde::{Deserialize, Serialize};
use wallslide::SlideReport;
use wallslide::gizmos::shapes::lines_of;

/// How far a run to the goal has got, in ticks.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Clock")]
pub enum RaceClock {
    #[default]
    Ready,
    Running(usize),
    Finished(usize),
    /// The level or the tuning changed on the way, so the run does not count.
    Spoilt,
}

impl RaceClock {
    /// The clock after a tick with this move.
    #[must_use]
    pub fn after(self, slide: &SlideReport, goal: Option<Goal>) -> Self {
        let ticks = match self {
            Self::Ready if slide.wanted != DVec2::ZERO => 1,
            Self::Running(ticks) => ticks.saturating_add(1),
            Self::Ready | Self::Finished(_) | Self::Spoilt => return self,
        };
        if goal.is_some_and(|goal| enters(slide, goal)) {
            Self::Finished(ticks)
        } else {
            Self::Running(ticks)
        }
    }
}

/// The whole path is tested, so that a dash cannot jump the goal.
fn enters(slide: &SlideReport, goal: Goal) -> bool {
    slide.path().iter().flat_map(lines_of).any(|line| line.distance_to(goal.centre) <= goal.radius)
}
