//! Whether the inspector is open, and on which body.

use bevy::prelude::*;

/// The state of [`WallslideInspectorPlugin`](super::WallslideInspectorPlugin). A game may change any of it.
#[derive(Resource, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Inspector {
    /// Whether its window is up.
    pub is_open: bool,
    /// The body that it shows.
    pub chosen: Option<Entity>,
    /// The key that opens and closes it, which is F3 at first. The game still hears that key.
    pub key: Option<KeyCode>,
    /// Whether the [`TICK_STEPS`](super::TICK_STEPS) are measured while it is closed too.
    pub always_measures: bool,
    /// The folder that "Save as level" writes in, which is the current one at first.
    pub folder: std::path::PathBuf,
    /// Whether it was the inspector that paused the game, and so should let it go on.
    pub(super) has_paused: bool,
}

impl Default for Inspector {
    fn default() -> Self {
        let (is_open, chosen, always_measures, folder, has_paused) = default();
        Self { is_open, chosen, key: Some(KeyCode::F3), always_measures, folder, has_paused }
    }
}

pub fn is_open(inspector: Res<Inspector>) -> bool {
    inspector.is_open
}

pub fn is_key_pressed(keys: Res<ButtonInput<KeyCode>>, inspector: Res<Inspector>) -> bool {
    inspector.key.is_some_and(|key| keys.just_pressed(key))
}

pub fn toggle(mut inspector: ResMut<Inspector>) {
    inspector.is_open = !inspector.is_open;
}

pub fn unpause_on_closing(mut inspector: ResMut<Inspector>, mut time: ResMut<Time<Virtual>>) {
    if inspector.has_paused && !inspector.is_open {
        inspector.has_paused = false;
        time.unpause();
    }
}
