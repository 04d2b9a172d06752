//! The tool in hand, the selection, and the gesture under way.

use bevy::prelude::*;
use collision::{Bounds, DVec2, Segment};
use level::Goal;

use super::bodies;
use super::selection::{self, Selection};
use super::snapping::{CATCH, nearest_end};
use super::tool::Tool;
use super::walls::LevelQuery;
use crate::app::document::{EditCommand, EditGroup};
use crate::app::simulation::{Action, BodyId, WallId};
use crate::gizmos::shapes::polygon;

/// A press that moves fewer pixels than this is a click.
pub const CLICK: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointer {
    pub at: DVec2,
    /// The size of a pixel, in units.
    pub pixel: f64,
    pub shift: bool,
}

/// What is under way, and the point where it began.
#[derive(Clone, Copy, PartialEq)]
pub enum Gesture {
    /// Drawing with the tool in hand.
    Shape(DVec2),
    Chain {
        first: DVec2,
        last: DVec2,
    },
    /// Boxing walls to select them.
    Box(DVec2),
    /// Dragging the selection.
    Move(DVec2),
    /// Dragging an end, and so every wall that has it.
    End(DVec2),
    /// Dragging a body, whose centre was here.
    Body(BodyId, DVec2),
}

/// What the editor wants done outside itself.
#[derive(Debug, PartialEq)]
pub enum Effect {
    Edit(EditCommand),
    /// Moves the start, and the player to it.
    PlaceStart(DVec2),
    /// A click that the tool had no use for.
    UnusedClick(Pointer),
}

impl From<Action> for Effect {
    fn from(action: Action) -> Self {
        Self::Edit(EditCommand::Single(action))
    }
}

#[derive(Resource, Default)]
pub struct Editor {
    pub tool: Tool,
    pub selection: Selection,
    /// The body that is chosen. It may be one that undoing has taken away for now.
    pub body: Option<BodyId>,
    pub gesture: Option<Gesture>,
    /// `None` while it is over a panel.
    pub pointer: Option<Pointer>,
    pressed_at: DVec2,
}

impl Editor {
    /// The point that the gesture measures from.
    pub fn anchor(&self) -> Option<DVec2> {
        match self.gesture? {
            Gesture::Shape(from)
            | Gesture::Chain { last: from, .. }
            | Gesture::Box(from)
            | Gesture::Move(from)
            | Gesture::End(from)
            | Gesture::Body(_, from) => Some(from),
        }
    }

    /// Where the pointer lands, after snapping. Shift snaps a wall's angle.
    pub fn target(&self, level: &LevelQuery, pointer: Pointer) -> DVec2 {
        let mut snapping = *level.snapping;
        snapping.to_angles |= pointer.shift;
        match self.gesture {
            Some(Gesture::Box(_)) => pointer.at,
            Some(Gesture::Body(_, from)) => {
                snapping.round(from + pointer.at - self.pressed_at, pointer.pixel)
            }
            None if self.tool == Tool::Body => snapping.round(pointer.at, pointer.pixel),
            Some(Gesture::Move(from)) => from + snapping.round(pointer.at - from, pointer.pixel),
            Some(Gesture::Shape(_) | Gesture::Chain { .. } | Gesture::End(_)) | None => {
                let is_drawing_wall = matches!(self.tool, Tool::Wall | Tool::Chain);
                let from = if is_drawing_wall { self.anchor() } else { None };
                snapping.snap(&level.walls(), pointer.at, from, pointer.pixel)
            }
        }
    }

    /// The lines that letting go at `to` would make.
    pub fn preview(&self, level: &LevelQuery, to: DVec2) -> Vec<Segment> {
        match (self.gesture, self.tool) {
            (Some(Gesture::Box(from)), _) | (Some(Gesture::Shape(from)), Tool::Rectangle) => {
                rectangle(from, to)
            }
            (Some(Gesture::Body(id, _)), _) => {
                let radius = level.edited.extras.bodies.get(&id).map_or(0.0, |body| body.radius);
                polygon(to, DVec2::X * radius, 32).collect()
            }
            (Some(Gesture::Shape(from)), Tool::Circle | Tool::Goal) => {
                ring(from, from.distance(to), level.edited.tuning.radius)
            }
            (Some(Gesture::Shape(from) | Gesture::Chain { last: from, .. }), _) => {
                vec![Segment::new(from, to)]
            }
            (Some(Gesture::Move(_) | Gesture::End(_)) | None, _) => {
                self.dragged_walls(level, to).into_iter().map(|(_, wall)| wall).collect()
            }
        }
    }

    fn dragged_walls(&self, level: &LevelQuery, to: DVec2) -> Vec<(WallId, Segment)> {
        match self.gesture {
            Some(Gesture::Move(from)) => {
                selection::shifted(&level.edited, &self.selection, to - from)
            }
            Some(Gesture::End(from)) => level.with_end_moved(from, to),
            Some(
                Gesture::Shape(_) | Gesture::Chain { .. } | Gesture::Box(_) | Gesture::Body(..),
            )
            | None => Vec::new(),
        }
    }

    pub(super) fn press(&mut self, level: &LevelQuery, pointer: Pointer) -> Option<Effect> {
        self.pressed_at = pointer.at;
        let to = self.target(level, pointer);
        if matches!(self.tool, Tool::Select | Tool::Body)
            && let Some((id, centre)) = level.body_at(pointer.at)
        {
            self.selection.clear();
            self.body = Some(id);
            self.gesture = Some(Gesture::Body(id, centre));
            return None;
        }
        let like = self.body.take();
        match self.tool {
            Tool::Body => {
                let (id, action) = bodies::adding(&level.edited, like, to)?;
                self.selection.clear();
                self.body = Some(id);
                return Some(action.into());
            }
            Tool::Chain => return self.add_corner(level, pointer, to),
            Tool::Start => return Some(Effect::PlaceStart(to)),
            Tool::Select => self.gesture = Some(self.grab(level, pointer)),
            Tool::Wall | Tool::Rectangle | Tool::Circle | Tool::Goal => {
                self.gesture = Some(Gesture::Shape(to));
            }
        }
        None
    }

    /// Begins a chain, or adds to it. Its first corner closes it, and its last ends it.
    fn add_corner(&mut self, level: &LevelQuery, pointer: Pointer, to: DVec2) -> Option<Effect> {
        let Some(Gesture::Chain { first, last }) = self.gesture.take() else {
            self.gesture = Some(Gesture::Chain { first: to, last: to });
            return Some(Effect::Edit(EditCommand::EndGroup));
        };
        let closes = first != last && pointer.at.distance(first) < CATCH * pointer.pixel;
        let to = if closes { first } else { to };
        if to == last {
            return None;
        }
        if !closes {
            self.gesture = Some(Gesture::Chain { first, last: to });
        }
        let action = level.edited.adding([Segment::new(last, to)]);
        Some(Effect::Edit(EditCommand::Grouped(EditGroup::Chain, action)))
    }

    /// Changes the selection as a press there does, and says what a drag from there would be.
    fn grab(&mut self, level: &LevelQuery, pointer: Pointer) -> Gesture {
        let wall = level.wall_at(pointer.at, pointer.pixel);
        let was_selected = wall.is_some_and(|wall| self.selection.contains(&wall));
        if !pointer.shift && !was_selected {
            self.selection.clear();
        }
        let Some(wall) = wall else { return Gesture::Box(pointer.at) };
        if pointer.shift && was_selected {
            self.selection.remove(&wall);
        } else {
            self.selection.insert(wall);
        }
        // On short walls an end is always near, so a group that is selected moves as a whole.
        if self.selection.len() < 2
            && let Some(end) = nearest_end(&level.walls(), pointer.at, pointer.pixel)
        {
            return Gesture::End(end);
        }
        Gesture::Move(pointer.at)
    }

    /// Ends a drag.
    pub(super) fn release(&mut self, level: &LevelQuery, pointer: Pointer) -> Option<Effect> {
        let to = self.target(level, pointer);
        let is_click = pointer.at.distance(self.pressed_at) < CLICK * pointer.pixel;
        let effect = match self.gesture? {
            Gesture::Chain { .. } => return None,
            Gesture::Shape(centre) if self.tool == Tool::Goal => {
                let usual = 2.0 * level.edited.tuning.radius;
                let radius = if is_click { usual } else { centre.distance(to) };
                Some(Action::Goal(Some(Goal::new(centre, radius))).into())
            }
            Gesture::Shape(_) if is_click => Some(Effect::UnusedClick(pointer)),
            _ if is_click || self.anchor() == Some(to) => None,
            Gesture::Shape(_) => Some(level.edited.adding(self.preview(level, to)).into()),
            Gesture::Move(from) => {
                Some(selection::moving(&level.edited, &self.selection, to - from).into())
            }
            Gesture::End(_) => Some(Action::set_walls(self.dragged_walls(level, to)).into()),
            Gesture::Body(id, _) => bodies::moving(&level.edited, id, to).map(Effect::from),
            Gesture::Box(from) => {
                self.selection.extend(level.walls_inside(Bounds::spanning(from, to)));
                None
            }
        };
        self.gesture = None;
        effect
    }

    /// Ends what is under way or, failing that, removes the body, the wall or the goal under the pointer.
    pub(super) fn right_click(&mut self, level: &LevelQuery, pointer: Pointer) -> Option<Effect> {
        if self.gesture.take().is_some() {
            return None;
        }
        if let Some((id, _)) = level.body_at(pointer.at) {
            return Some(bodies::removing(id).into());
        }
        if let Some(wall) = level.wall_at(pointer.at, pointer.pixel) {
            return Some(Action::remove_walls([wall]).into());
        }
        let removes_goal = self.tool == Tool::Goal && level.edited.goal.is_some();
        removes_goal.then(|| Action::Goal(None).into())
    }

    pub(super) fn use_tool(&mut self, tool: Tool) {
        self.gesture = None;
        self.tool = tool;
    }

    pub(super) fn cancel(&mut self) {
        if self.gesture.take().is_none() {
            self.selection.clear();
            self.body = None;
        }
    }

    pub(super) fn select_all(&mut self, level: &LevelQuery) {
        self.gesture = None;
        self.body = None;
        self.selection = level.edited.walls().map(|(id, _)| id).collect();
    }

    /// Copies the selected walls a grid step to the side, and selects the copies.
    pub(super) fn duplicate(&mut self, level: &LevelQuery) -> Option<Effect> {
        self.gesture = None;
        let step = level.snapping.grid_step();
        if let Some(body) = self.body.and_then(|id| level.edited.extras.bodies.get(&id)) {
            let (id, action) = bodies::adding(
                &level.edited,
                self.body,
                body.start + DVec2::X * 2.0 * body.radius,
            )?;
            self.body = Some(id);
            return Some(action.into());
        }
        let count = selection::walls(&level.edited, &self.selection).count();
        let action = selection::copying(&level.edited, &self.selection, DVec2::new(step, -step));
        self.selection = level.edited.unused_ids().take(count).collect();
        (count > 0).then(|| action.into())
    }

    pub(super) fn delete(&mut self, level: &LevelQuery) -> Option<Effect> {
        self.gesture = None;
        if let Some(id) = self.body.take().filter(|id| level.edited.extras.bodies.contains_key(id))
        {
            return Some(bodies::removing(id).into());
        }
        let mut ids = std::mem::take(&mut self.selection);
        ids.retain(|&id| level.edited.wall(id).is_some());
        if ids.is_empty() {
            return None;
        }
        Some(Action::remove_walls(ids).into())
    }
}

/// The rectangle with these opposite corners. One with no area is a single wall.
fn rectangle(a: DVec2, c: DVec2) -> Vec<Segment> {
    if a.x == c.x || a.y == c.y {
        return vec![Segment::new(a, c)];
    }
    let b = DVec2::new(c.x, a.y);
    let d = DVec2::new(a.x, c.y);
    [(a, b), (b, c), (c, d), (d, a)].map(Segment::from).to_vec()
}

/// A circle with enough sides to feel round to a body of this size.
fn ring(centre: DVec2, radius: f64, body_radius: f64) -> Vec<Segment> {
    let quarter = (4.0 * (radius / body_radius).sqrt()).ceil().clamp(3.0, 64.0) as u32;
    polygon(centre, DVec2::X * radius, 4 * quarter).collect()
}
