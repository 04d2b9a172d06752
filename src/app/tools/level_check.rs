//! The level check, kept up to date on another thread while it is wanted.

use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};
use level::Finding;

use crate::app::simulation::entities::LevelEntities;

#[derive(Resource, Default)]
pub struct LevelCheck {
    pub is_wanted: bool,
    pub findings: Vec<Finding>,
    checked: Option<u64>,
    task: Option<Task<Vec<Finding>>>,
}

impl LevelCheck {
    pub fn is_busy(&self) -> bool {
        self.task.is_some()
    }
}

pub fn check_level(stage: Res<LevelEntities>, mut survey: ResMut<LevelCheck>) {
    if let Some(findings) = survey.task.as_mut().and_then(check_ready) {
        (survey.findings, survey.task) = (findings, None);
    }
    let hash = Some(stage.layout.hash());
    if survey.is_wanted && survey.task.is_none() && survey.checked != hash {
        let level = stage.layout.to_level();
        survey.checked = hash;
        survey.task = Some(
            AsyncComputeTaskPool::get()
                .spawn(async move { level::check(&level).unwrap_or_default() }),
        );
    }
}
