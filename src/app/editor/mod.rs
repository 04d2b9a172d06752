//! The pointer's tools. A drag is only a preview until it is let go, and then one edit.

pub mod bodies;
pub mod presets;
pub mod selection;
pub mod snapping;
mod state;
#[cfg(test)]
mod tests;
mod tool;
mod walls;

use bevy::prelude::*;

pub use self::snapping::Snapping;
pub use self::state::{CLICK, Editor, Effect, Gesture, Pointer};
pub use self::tool::Tool;
pub use self::walls::LevelQuery;
use super::simulation::LevelReplaced;

pub fn plugin(app: &mut App) {
    app.init_resource::<Editor>().init_resource::<Snapping>().add_observer(forget_old_walls);
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EditorCommand {
    Use(Tool),
    SelectAll,
    Duplicate,
    Delete,
    /// Ends what is under way or, with nothing under way, the selection.
    Cancel,
    /// `None` while the pointer is over a panel.
    Hover(Option<Pointer>),
    Press(Pointer),
    Release(Pointer),
    RightClick(Pointer),
}

/// The editor changes only itself. What it wants done to the level is returned.
pub fn apply(
    In(command): In<EditorCommand>,
    mut editor: ResMut<Editor>,
    level: LevelQuery,
) -> Option<Effect> {
    match command {
        EditorCommand::Use(tool) => editor.use_tool(tool),
        EditorCommand::SelectAll => editor.select_all(&level),
        EditorCommand::Cancel => editor.cancel(),
        EditorCommand::Hover(pointer) => editor.pointer = pointer,
        EditorCommand::Duplicate => return editor.duplicate(&level),
        EditorCommand::Delete => return editor.delete(&level),
        EditorCommand::Press(pointer) => return editor.press(&level, pointer),
        EditorCommand::Release(pointer) => return editor.release(&level, pointer),
        EditorCommand::RightClick(pointer) => return editor.right_click(&level, pointer),
    }
    None
}

fn forget_old_walls(_: On<LevelReplaced>, mut editor: ResMut<Editor>) {
    editor.selection.clear();
    editor.body = None;
    editor.gesture = None;
}
