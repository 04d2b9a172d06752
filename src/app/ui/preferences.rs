//! Panel and view settings, kept between runs. Nothing here affects a tick.

use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;
use collision::limits::Limit;
use serde::{Deserialize, Serialize};

use crate::app::editor::Editor;
use crate::app::editor::snapping::Snapping;
use crate::app::notices;
use crate::app::platform::storage::{self, Storage};
use crate::app::view::camera::View;
use crate::gizmos::GizmoLayers;

/// The range of [`GizmoLayers::stretch`] that can be set, or read from the file.
pub const STRETCH: Limit = Limit::new(0.1, 1000.0);

#[derive(Resource, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Panels {
    pub explain: bool,
    pub timeline: bool,
    pub ghosts: bool,
    pub check: bool,
    pub legend: bool,
    pub trail: bool,
    #[serde(skip)]
    pub help: bool,
}

impl Default for Panels {
    fn default() -> Self {
        Self {
            explain: false,
            timeline: false,
            ghosts: false,
            check: false,
            legend: true,
            trail: true,
            help: false,
        }
    }
}

#[derive(Resource, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct RecentFiles(pub Vec<PathBuf>);

impl RecentFiles {
    pub fn add(&mut self, file: &Path) {
        const KEPT: usize = 10;
        // A path that is not text could not be written to the file.
        if let Some(file) = std::path::absolute(file).ok().filter(|file| file.to_str().is_some()) {
            self.0.retain(|known| *known != file);
            self.0.insert(0, file);
            self.0.truncate(KEPT);
        }
    }
}

/// As last read or written. Missing fields take their defaults, and unknown ones are passed over.
#[derive(Resource, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Preferences {
    panels: Panels,
    gizmos: GizmoLayers,
    snapping: Snapping,
    camera_is_fixed: bool,
    recent_files: RecentFiles,
}

pub fn plugin(app: &mut App) {
    let world = app.world_mut();
    let preferences = read(world);
    world.insert_resource(preferences.panels);
    world.insert_resource(preferences.gizmos);
    world.insert_resource(preferences.recent_files.clone());
    world.resource_mut::<Editor>().snapping = preferences.snapping;
    world.resource_mut::<View>().follows = !preferences.camera_is_fixed;
    world.insert_resource(preferences);
    app.add_systems(
        Last,
        write.run_if(on_real_timer(Duration::from_secs(1)).or_else(on_message::<AppExit>)),
    );
}

fn file(world: &World) -> Option<PathBuf> {
    Some(world.resource::<Storage>().config.as_ref()?.join("preferences.ron"))
}

fn read(world: &mut World) -> Preferences {
    let Some(file) = file(world).filter(|file| file.exists()) else { return default() };
    let read = level::files::read_text(&file)
        .and_then(|text| level::files::from_ron::<Preferences>(&text));
    let mut preferences = read.unwrap_or_else(|error| {
        let aside = file.with_extension("damaged.ron");
        std::fs::rename(&file, &aside).ok();
        notices::tell(
            world,
            format!(
                "The preferences could not be read, and were set aside: {}",
                error.in_file(&aside)
            ),
        );
        default()
    });
    if STRETCH.check("the stretch", preferences.gizmos.stretch).is_err() {
        preferences.gizmos.stretch = GizmoLayers::default().stretch;
    }
    preferences
}

fn write(world: &mut World) {
    let now = Preferences {
        panels: Panels { help: false, ..*world.resource() },
        gizmos: *world.resource(),
        snapping: world.resource::<Editor>().snapping,
        camera_is_fixed: !world.resource::<View>().follows,
        recent_files: world.resource::<RecentFiles>().clone(),
    };
    if let Some(file) = file(world).filter(|_| now != *world.resource()) {
        storage::write_ron(&file, &now).unwrap_or_else(|error| warn!("{error}"));
        world.insert_resource(now);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_from(text: &str) -> (Preferences, tempfile::TempDir) {
        let (folder, mut world) = (tempfile::tempdir().unwrap(), World::new());
        std::fs::write(folder.path().join("preferences.ron"), text).unwrap();
        world.insert_resource(Storage { config: Some(folder.path().into()), data: None });
        world.init_resource::<notices::Notices>();
        (read(&mut world), folder)
    }

    #[test]
    fn the_first_release_s_preferences_open() {
        let (preferences, _) =
            read_from(include_str!("../../../tests/fixtures/v1.preferences.ron"));
        assert!(
            preferences.panels.timeline
                && !preferences.gizmos.normals
                && preferences.camera_is_fixed
        );
        assert_eq!((preferences.snapping.grid_step(), preferences.recent_files.0.len()), (32.0, 1));
    }

    #[test]
    fn damaged_preferences_are_set_aside() {
        let (preferences, folder) = read_from("(panels: (explain: tr");
        assert!(preferences == Preferences::default());
        assert!(folder.path().join("preferences.damaged.ron").exists());
    }
}
