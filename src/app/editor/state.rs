//! The tool in hand, the selection, and the gesture under way.

use bevy::prelude::*;
use collision::{DVec2, Segment};

use super::gesture::Gesture;
use super::presets::Preset;
use super::selection::Selection;
use super::tool::Tool;
use super::typed::Typed;
use crate::app::document::EditCommand;
use crate::app::simulation::{Action, BodyId};

/// A press that moves fewer pixels than this is a click.
pub const CLICK: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointer {
    pub at: DVec2,
    /// The size of a pixel, in units.
    pub pixel: f64,
    pub shift: bool,
}

/// What the editor wants done outside itself.
#[derive(Debug, PartialEq)]
pub enum Effect {
    Edit(EditCommand),
    /// Moves the start, and the player to it.
    PlaceStart(DVec2),
    /// Tells the user why nothing was done.
    Refuse(String),
}

impl From<Action> for Effect {
    fn from(action: Action) -> Self {
        Self::Edit(EditCommand::Single(action))
    }
}

/// What the door tool makes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DoorOptions {
    /// `None` for twice the player's width.
    pub width: Option<f64>,
    /// The kind of wall that is hung in the opening, if any is.
    pub leaf: Option<Preset>,
}

impl DoorOptions {
    pub fn width_for(self, radius: f64) -> f64 {
        self.width.unwrap_or(4.0 * radius)
    }
}

#[derive(Resource, Default)]
pub struct Editor {
    pub tool: Tool,
    pub door: DoorOptions,
    pub selection: Selection,
    /// Whether the selection moves by itself, and leaves the walls that it is joined to. A copy does.
    pub is_loose: bool,
    /// The body that is chosen. It may be one that undoing has taken away for now.
    pub body: Option<BodyId>,
    pub gesture: Option<Gesture>,
    pub typed: Typed,
    /// What the ruler last measured.
    pub ruler: Option<Segment>,
    /// `None` while it is over a panel.
    pub pointer: Option<Pointer>,
    pub(super) pressed_at: DVec2,
    /// Whether the button is down for the click that ends a shape, which an earlier click began.
    pub(super) is_second_press: bool,
}

impl Editor {
    /// Ends the gesture, if there is one, with nothing made.
    pub fn drop_gesture(&mut self) -> Option<Gesture> {
        self.typed = default();
        self.is_second_press = false;
        self.gesture.take()
    }

    pub(super) fn select(&mut self, walls: Selection, body: Option<BodyId>) {
        self.selection = walls;
        self.body = body;
        self.is_loose = false;
    }

    pub(super) fn use_tool(&mut self, tool: Tool) {
        self.drop_gesture();
        self.ruler = None;
        self.tool = tool;
        if tool != Tool::Select {
            self.select(default(), self.body.filter(|_| tool == Tool::Body));
        }
    }

    pub(super) fn cancel(&mut self) {
        if self.drop_gesture().is_none() && self.ruler.take().is_none() {
            self.select(default(), None);
        }
    }
}
