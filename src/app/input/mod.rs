//! Keys, gamepads and touches, turned into steering and commands.

pub mod bindings;
mod focus;
mod keys;
mod steering;

use bevy::app::RunFixedMainLoopSystems;
use bevy::prelude::*;

pub use self::focus::{Focus, WidgetUse};
pub use self::keys::TypedShortcuts;
pub use self::steering::TouchIntent;
use super::commands::CommandSystems;

pub fn plugin(app: &mut App) {
    app.init_resource::<Focus>()
        .init_resource::<WidgetUse>()
        .init_resource::<TypedShortcuts>()
        .init_resource::<TouchIntent>()
        .add_systems(
            RunFixedMainLoop,
            (keys::read_commands, steering::steer)
                .in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
        )
        .add_systems(PostUpdate, (focus::update, focus::end_edit_group).after(CommandSystems));
}
