//! Who has the keys, and when a run of edits is over.

use bevy::prelude::*;

use crate::app::document::{FileDialogs, UndoStack};
use crate::app::editor::Editor;
use crate::app::lab::Lab;
use crate::app::sharing::Sharing;

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub enum Focus {
    #[default]
    Player,
    /// A shape is being drawn or dragged, and digits are its measures.
    Gesture,
    Lab,
    /// A field is being typed in.
    Text,
    /// A question or a file dialog is open.
    Dialog,
}

impl Focus {
    pub fn steers(self) -> bool {
        matches!(self, Self::Player | Self::Gesture)
    }
}

/// What the user is doing with the panels. They set it each frame.
#[derive(Resource, Default)]
pub struct WidgetUse {
    pub is_typing: bool,
    pub is_pointer_down: bool,
    pub has_menu_open: bool,
}

pub fn update(
    mut focus: ResMut<Focus>,
    widgets: Res<WidgetUse>,
    dialogs: FileDialogs,
    sharing: Res<Sharing>,
    lab: Res<Lab>,
    editor: Res<Editor>,
) {
    *focus = if dialogs.any_is_up() || sharing.question.is_some() {
        Focus::Dialog
    } else if widgets.is_typing {
        Focus::Text
    } else if lab.is_open {
        Focus::Lab
    } else if editor.gesture.is_some() {
        Focus::Gesture
    } else {
        Focus::Player
    };
}

/// A drag, a chain or a bout of typing is one step to undo.
pub fn end_edit_group(widgets: Res<WidgetUse>, editor: Res<Editor>, mut undo: ResMut<UndoStack>) {
    if !widgets.is_typing && !widgets.is_pointer_down && editor.gesture.is_none() {
        undo.end_group();
    }
}
