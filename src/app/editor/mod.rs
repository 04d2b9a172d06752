//! The pointer's tools. A drag is only a preview until it is let go, and then one edit.

mod aim;
mod clipboard;
mod cutting;
mod doorway;
mod draft;
mod geometry;
mod gesture;
mod handles;
mod joints;
pub mod lattice;
pub mod links;
pub mod painting;
mod picking;
mod pointing;
pub mod presets;
mod reshape;
mod selected;
pub mod selection;
pub mod shapes;
pub mod snapping;
mod solid_changes;
mod state;
pub mod stroke;
#[cfg(test)]
mod tests;
pub mod things;
mod tool;
mod tunnel;
mod typed;
mod walls;

use bevy::prelude::*;
use collision::DVec2;

pub use self::aim::{Aim, Plan};
pub use self::clipboard::Clipboard;
pub use self::cutting::{Opening, split_point};
pub use self::gesture::{Gesture, Thing};
pub use self::handles::Handles;
pub use self::reshape::Reshape;
pub use self::snapping::Snapping;
pub use self::state::{CLICK, DoorOptions, Editor, Effect, Pointer};
pub use self::tool::{Material, Tool};
pub use self::typed::{Keystroke, Typed};
pub use self::walls::LevelQuery;
use super::document::{Document, EditCommand, EditGroup};
use super::simulation::{EditedLevel, LevelReplaced};

pub fn plugin(app: &mut App) {
    app.init_resource::<Editor>()
        .init_resource::<Snapping>()
        .init_resource::<Clipboard>()
        .add_observer(forget_old_walls)
        .add_systems(Update, take_grid_from_level);
}

#[derive(Clone, Debug, PartialEq)]
pub enum EditorCommand {
    Use(Tool),
    /// Takes up the tool that last drew this.
    Draw(Material),
    NextForm,
    SetEnemy(things::EnemyKind),
    SetDoor(DoorOptions),
    SetPaint(stroke::PaintOptions),
    SetLoose(bool),
    /// Makes the selection a group of this kind.
    Convert(presets::Preset),
    SelectAll,
    Duplicate,
    Delete,
    Cut,
    Copy,
    /// Asks the window for the clipboard's text, which comes back as [`PasteText`](Self::PasteText).
    Paste,
    PasteText(String),
    Reshape(Reshape),
    /// The same from a number field, where a run of them is one step to undo.
    Adjust(Reshape),
    /// From a number field too.
    MoveEnd {
        from: DVec2,
        to: DVec2,
    },
    RemoveOverlaps,
    /// Ends what is under way or, with nothing under way, the selection.
    Cancel,
    /// The user has gone back to playing, so a shape that a stray click began is let go.
    Steered,
    Type(Keystroke),
    /// `None` while the pointer is over a panel.
    Hover(Option<Pointer>),
    Press(Pointer),
    Release(Pointer),
    DoubleClick(Pointer),
    RightClick(Pointer),
}

/// The editor changes only itself. What it wants done to the level is returned.
pub fn apply(
    In(command): In<EditorCommand>,
    mut editor: ResMut<Editor>,
    mut clipboard: ResMut<Clipboard>,
    level: LevelQuery,
) -> Option<Effect> {
    let from_field = |action| Effect::Edit(EditCommand::Grouped(EditGroup::Coordinates, action));
    match command {
        EditorCommand::Use(tool) => editor.use_tool(tool),
        EditorCommand::SetDoor(door) => editor.door = door,
        EditorCommand::SetPaint(paint) => editor.paint = paint,
        EditorCommand::Draw(material) => editor.draw(material),
        EditorCommand::NextForm => editor.next_form(),
        EditorCommand::SetEnemy(kind) => editor.enemy = kind,
        EditorCommand::Convert(preset) => {
            let action = preset.action(&level.edited, &editor.selection)?;
            editor.selection = preset.selection_after(&level.edited, &editor.selection);
            return Some(action.into());
        }
        EditorCommand::SetLoose(is_loose) => editor.is_loose = is_loose,
        EditorCommand::SelectAll => editor.select_all(&level),
        EditorCommand::Cancel => editor.cancel(),
        EditorCommand::Hover(Some(pointer)) => editor.hover(&level, pointer),
        EditorCommand::Steered if editor.is_idly_begun() => {
            editor.drop_gesture();
        }
        EditorCommand::Steered => {}
        EditorCommand::Hover(None) => editor.pointer = None,
        EditorCommand::DoubleClick(pointer) => editor.double_click(&level, pointer),
        EditorCommand::Paste => clipboard.is_text_wanted = true,
        EditorCommand::Copy | EditorCommand::Cut => {
            clipboard.to_write = Some(editor.clip(&level)?.to_ron().ok()?);
            if command == EditorCommand::Cut {
                return editor.delete(&level);
            }
        }
        EditorCommand::PasteText(text) => return editor.paste(&level, &text),
        EditorCommand::Duplicate => return editor.duplicate(&level),
        EditorCommand::Delete => return editor.delete(&level),
        EditorCommand::RemoveOverlaps => return editor.remove_overlaps(&level),
        EditorCommand::Reshape(reshape) => {
            let draft = editor.reshaped(&level, reshape);
            return editor.commit(draft).map(Effect::from);
        }
        EditorCommand::Adjust(reshape) => {
            let draft = editor.reshaped(&level, reshape);
            return editor.commit(draft).map(from_field);
        }
        EditorCommand::MoveEnd { from, to } => {
            let draft = editor.with_end_moved(&level, from, to);
            return editor.commit(draft).map(from_field);
        }
        EditorCommand::Type(keystroke) => return editor.type_key(&level, keystroke),
        EditorCommand::Press(pointer) => return editor.press(&level, pointer),
        EditorCommand::Release(pointer) => return editor.release(&level, pointer),
        EditorCommand::RightClick(pointer) => return editor.right_click(&level, pointer),
    }
    None
}

fn forget_old_walls(_: On<LevelReplaced>, mut editor: ResMut<Editor>) {
    let Editor { tool, material, forms, enemy, door, paint, .. } = *editor;
    *editor = Editor { tool, material, forms, enemy, door, paint, ..default() };
}

fn take_grid_from_level(
    level: Res<EditedLevel>,
    document: Res<Document>,
    mut snapping: ResMut<Snapping>,
) {
    snapping.map_step = level.grid_step.or(document.reading.tile_size);
}
