//! Keys and the pointer, turned into steering, commands and edits.

pub mod bindings;
mod steering;

use bevy::app::RunFixedMainLoopSystems;
use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.init_resource::<Focus>()
        .init_resource::<bindings::Pressed>()
        .init_resource::<crate::app::editor::Editor>()
        .add_systems(
            RunFixedMainLoop,
            (bindings::read_commands, steering::steer)
                .in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
        );
}

/// Who has the keys. The panels set it each frame.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub enum Focus {
    #[default]
    Player,
    Lab,
    /// A field is being typed in.
    Text,
    /// A question or a file dialog is open.
    Dialog,
}
