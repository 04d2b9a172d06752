//! The tool in hand, the selection, and the gesture under way.

use bevy::prelude::*;
use collision::{DVec2, Segment};

use super::gesture::Gesture;
use super::presets::Preset;
use super::selection::Selection;
use super::snapping::Snapping;
use super::stroke::PaintOptions;
use super::tool::Tool;
use super::typed::Typed;
use crate::app::document::EditCommand;
use crate::app::simulation::{Action, BodyId, EditedLevel};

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

impl From<level::Error> for Effect {
    fn from(error: level::Error) -> Self {
        Self::Refuse(format!("That cannot be made: {error}."))
    }
}

/// What the door tool makes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DoorOptions {
    /// `None` for twice the player's width or, among tiles, as few as the player fits.
    pub width: Option<f64>,
    /// The kind of wall that is hung in the opening, if any is.
    pub leaf: Option<Preset>,
}

impl DoorOptions {
    pub fn width_in(self, level: &EditedLevel, snapping: &Snapping) -> f64 {
        let body = level.tuning.shape.size().max_element();
        let tile = level
            .grids()
            .next()
            .map(|tiles| tiles.grid.tile_size().min_element())
            .or(snapping.map_step);
        self.width.unwrap_or(tile.map_or(2.0 * body, |tile| (body / tile).ceil() * tile))
    }
}

#[derive(Resource, Default)]
pub struct Editor {
    pub tool: Tool,
    pub door: DoorOptions,
    pub paint: PaintOptions,
    /// Whether a rectangle, a circle and a chain make solids, and not outlines.
    pub makes_solids: bool,
    pub selection: Selection,
    /// Whether the selection moves by itself, and leaves the walls that it is joined to. A copy does.
    pub is_loose: bool,
    /// The body that is chosen. It may be one that undoing has taken away for now.
    pub body: Option<BodyId>,
    pub gesture: Option<Gesture>,
    /// The points that a brush has passed, or the corners of a solid that is being drawn as a chain.
    pub trail: Vec<DVec2>,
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
        self.trail.clear();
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

    /// Asking for solids takes up a tool that can make them.
    pub(super) fn set_solid(&mut self, makes_solids: bool) {
        self.makes_solids = makes_solids;
        self.use_tool(if makes_solids && !self.draws_solids() {
            Tool::Rectangle
        } else {
            self.tool
        });
    }

    pub fn draws_solids(&self) -> bool {
        self.makes_solids && matches!(self.tool, Tool::Rectangle | Tool::Circle | Tool::Chain)
    }

    pub(super) fn cancel(&mut self) {
        if self.drop_gesture().is_none() && self.ruler.take().is_none() {
            self.select(default(), None);
        }
    }
}
