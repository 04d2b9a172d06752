//! The level check, kept up to date in the background while its panel is open.

use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};
use level::Finding;

use crate::app::panels::Panels;
use crate::app::simulation::{EditedLevel, Fingerprint};

pub fn plugin(app: &mut App) {
    app.init_resource::<LevelCheck>().add_systems(Update, check_level);
}

#[derive(Resource, Default)]
pub struct LevelCheck {
    pub findings: Vec<Finding>,
    /// The level that was last checked, or is being.
    checked: Option<Fingerprint>,
    task: Option<Task<Vec<Finding>>>,
}

impl LevelCheck {
    pub fn is_busy(&self) -> bool {
        self.task.is_some()
    }
}

fn check_level(level: Res<EditedLevel>, panels: Res<Panels>, mut check: ResMut<LevelCheck>) {
    if let Some(findings) = check.task.as_mut().and_then(check_ready) {
        check.findings = findings;
        check.task = None;
    }
    if !panels.check || check.is_busy() || check.checked == Some(level.fingerprint()) {
        return;
    }
    check.checked = Some(level.fingerprint());
    let level = level.to_level();
    let task = async move { level::check(&level).unwrap_or_default() };
    check.task = Some(AsyncComputeTaskPool::get().spawn(task));
}
