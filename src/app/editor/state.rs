//! The tool in hand, the selection, and the gesture under way.

use bevy::prelude::*;
use collision::{DVec2, Segment, Tile};

use super::gesture::Gesture;
use super::presets::Preset;
use super::selection::Selection;
use super::snapping::Snapping;
use super::stroke::PaintOptions;
use super::things::EnemyKind;
use super::tool::{Material, Tool};
use super::typed::Typed;
use crate::app::document::EditCommand;
use crate::app::simulation::{Action, EditedLevel};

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
    /// Whether it only makes a wall into two, with no opening.
    pub only_splits: bool,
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
    pub material: Material,
    /// The tool that last drew each material.
    pub(super) forms: [Option<Tool>; 4],
    pub enemy: EnemyKind,
    pub selection: Selection,
    /// Whether the selection moves by itself, and leaves the walls that it is joined to. A copy does.
    pub is_loose: bool,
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

    pub(super) fn select(&mut self, selection: Selection) {
        self.selection = selection;
        self.is_loose = false;
    }

    pub(super) fn use_tool(&mut self, tool: Tool) {
        self.drop_gesture();
        self.ruler = None;
        self.tool = tool;
        if tool != Tool::Select {
            self.select(default());
        }
        let mut materials = [self.material].into_iter().chain(Material::ALL);
        if let Some(material) = materials.find(|material| material.forms().contains(&tool)) {
            self.material = material;
            self.forms[material as usize] = Some(tool);
        }
    }

    pub(super) fn draw(&mut self, material: Material) {
        self.material = material;
        self.paint.tile = self.material_tile();
        self.use_tool(self.forms[material as usize].unwrap_or(material.forms()[0]));
    }

    pub fn material_tile(&self) -> Tile {
        if self.material == Material::Water { Tile::WATER } else { Tile::SOLID }
    }

    pub(super) fn next_form(&mut self) {
        let forms = self.material.forms();
        match forms.iter().position(|&form| form == self.tool) {
            Some(place) => self.use_tool(forms[(place + 1) % forms.len()]),
            None => self.draw(self.material),
        }
    }

    pub fn draws_solids(&self) -> bool {
        self.material.is_filled()
            && matches!(self.tool, Tool::Rectangle | Tool::Circle | Tool::Line)
    }

    /// Whether a gesture is waiting for a click, and ending it would lose nothing.
    pub(super) fn is_idly_begun(&self) -> bool {
        matches!(self.gesture, Some(Gesture::Shape(_) | Gesture::Chain { .. } | Gesture::Link(_)))
            && self.trail.len() < 2
    }

    pub(super) fn cancel(&mut self) {
        if self.drop_gesture().is_none() && self.ruler.take().is_none() {
            self.select(default());
        }
    }
}
