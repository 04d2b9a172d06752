//! The pointer's tools. A drag is only a preview until it is let go, and then one edit.

pub mod selection;
pub mod snapping;

use std::collections::BTreeSet;

use bevy::prelude::*;
use collision::{Bounds, DVec2, Segment};
use level::Goal;

use self::snapping::{CATCH, Snapping, nearest_end};
use crate::app::document::undo;
use crate::app::document::undo_stack::UndoStack;
use crate::app::simulation::edited_level::Action;
use crate::app::simulation::entities::{self as stage, LevelEntities};
use crate::app::timeline::playback;
use crate::gizmos::shapes::polygon;
use crate::sim::WallMap;

/// A press that moves fewer pixels than this is a click.
pub const CLICK: f64 = 4.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tool {
    #[default]
    Wall,
    Chain,
    Rectangle,
    Circle,
    Select,
    Start,
    Goal,
}

impl Tool {
    pub const ALL: [Self; 7] = [
        Self::Wall,
        Self::Chain,
        Self::Rectangle,
        Self::Circle,
        Self::Select,
        Self::Start,
        Self::Goal,
    ];

    pub fn hint(self) -> &'static str {
        match self {
            Self::Wall => "Drag to draw a wall. Right-click removes one.",
            Self::Chain => "Click each corner. Escape or a right-click ends the chain.",
            Self::Rectangle => "Drag from corner to corner.",
            Self::Circle => "Drag out from the centre.",
            Self::Select => "Click or box walls; Shift adds. Drag them, or drag an end.",
            Self::Start => "Click where the player starts.",
            Self::Goal => "Click to place the goal, or drag to size it.",
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Pointer {
    pub at: DVec2,
    /// The size of a pixel, in units.
    pub pixel: f64,
    pub shift: bool,
}

/// What is under way, and the point where it began.
#[derive(Clone, Copy, PartialEq)]
pub enum Gesture {
    Shape(DVec2),
    Chain { first: DVec2, last: DVec2 },
    Box(DVec2),
    Move(DVec2),
    End(DVec2),
}

#[derive(Resource, Default)]
pub struct Editor {
    pub tool: Tool,
    pub snapping: Snapping,
    pub selection: BTreeSet<usize>,
    pub gesture: Option<Gesture>,
    /// `None` while it is over a panel.
    pub pointer: Option<Pointer>,
    pressed_at: DVec2,
    generation: u64,
}

impl Editor {
    /// Drops the selection and the gesture once another level has taken the stage.
    pub fn keep_to_level(&mut self, generation: u64) {
        if std::mem::replace(&mut self.generation, generation) != generation {
            (self.selection, self.gesture) = default();
        }
    }

    /// The point that the gesture measures from.
    pub fn anchor(&self) -> Option<DVec2> {
        match self.gesture? {
            Gesture::Shape(from)
            | Gesture::Chain { last: from, .. }
            | Gesture::Box(from)
            | Gesture::Move(from)
            | Gesture::End(from) => Some(from),
        }
    }

    /// Where the pointer lands, after snapping. Shift snaps a wall's angle.
    pub fn target(&self, world: &World, pointer: Pointer) -> DVec2 {
        let snapping =
            Snapping { to_angles: self.snapping.to_angles || pointer.shift, ..self.snapping };
        let from = self.anchor().filter(|_| matches!(self.tool, Tool::Wall | Tool::Chain));
        match self.gesture {
            Some(Gesture::Box(_)) => pointer.at,
            Some(Gesture::Move(from)) => from + snapping.round(pointer.at - from, pointer.pixel),
            _ => snapping.snap(&world.resource::<WallMap>().index, pointer.at, from, pointer.pixel),
        }
    }

    /// The lines that letting go at `to` would make.
    pub fn preview(&self, world: &World, to: DVec2) -> Vec<Segment> {
        match (self.gesture, self.tool) {
            (Some(Gesture::Box(from)), _) | (Some(Gesture::Shape(from)), Tool::Rectangle) => {
                rectangle(from, to)
            }
            (Some(Gesture::Shape(from)), Tool::Circle | Tool::Goal) => {
                ring(from, from.distance(to), stage::tuning(world).radius)
            }
            (Some(Gesture::Shape(from) | Gesture::Chain { last: from, .. }), _) => {
                vec![Segment::new(from, to)]
            }
            _ => self.changed_walls(world, to).into_iter().map(|(_, wall)| wall).collect(),
        }
    }

    fn changed_walls(&self, world: &World, to: DVec2) -> Vec<(usize, Segment)> {
        match self.gesture {
            Some(Gesture::Move(from)) => selection::shifted(world, &self.selection, to - from),
            Some(Gesture::End(from)) => selection::with_end_moved(world, from, to),
            _ => Vec::new(),
        }
    }

    pub fn press(&mut self, world: &mut World, pointer: Pointer) {
        self.pressed_at = pointer.at;
        let to = self.target(world, pointer);
        self.gesture = match (self.tool, self.gesture) {
            (Tool::Chain, Some(Gesture::Chain { first, last })) => {
                let closes = first != last && pointer.at.distance(first) < CATCH * pointer.pixel;
                let to = if closes { first } else { to };
                if to != last {
                    let action =
                        world.resource::<LevelEntities>().layout.adding([Segment::new(last, to)]);
                    undo::edit_during(world, "chain", action);
                }
                (!closes && to != last).then_some(Gesture::Chain { first, last: to })
            }
            (Tool::Chain, _) => {
                world.resource_mut::<UndoStack>().end_gesture();
                Some(Gesture::Chain { first: to, last: to })
            }
            (Tool::Select, _) => Some(self.grab(world, pointer)),
            (Tool::Start, _) => {
                undo::edit(world, Action::Start(to));
                playback::act(world, Action::Restart).ok();
                None
            }
            _ => Some(Gesture::Shape(to)),
        };
    }

    fn grab(&mut self, world: &World, pointer: Pointer) -> Gesture {
        let wall = selection::wall_at(world, pointer.at, pointer.pixel);
        let was_selected = wall.is_some_and(|wall| self.selection.contains(&wall));
        if !pointer.shift && !was_selected {
            self.selection.clear();
        }
        match wall {
            Some(wall) if pointer.shift && was_selected => _ = self.selection.remove(&wall),
            wall => self.selection.extend(wall),
        }
        // On short walls an end is always near, so a group that is selected moves as a whole.
        let end = nearest_end(&world.resource::<WallMap>().index, pointer.at, pointer.pixel)
            .filter(|_| self.selection.len() < 2);
        match (wall, end) {
            (None, _) => Gesture::Box(pointer.at),
            (_, Some(end)) => Gesture::End(end),
            _ => Gesture::Move(pointer.at),
        }
    }

    /// Ends a drag. Returns whether it was only a click that did nothing.
    pub fn release(&mut self, world: &mut World, pointer: Pointer) -> bool {
        let (to, is_click) = (
            self.target(world, pointer),
            pointer.at.distance(self.pressed_at) < CLICK * pointer.pixel,
        );
        let action = match self.gesture {
            None | Some(Gesture::Chain { .. }) => return false,
            Some(Gesture::Shape(centre)) if self.tool == Tool::Goal => {
                let radius =
                    if is_click { 2.0 * stage::tuning(world).radius } else { centre.distance(to) };
                Some(Action::Goal(Some(Goal::new(centre, radius))))
            }
            _ if is_click || self.anchor() == Some(to) => None,
            Some(Gesture::Shape(_)) => {
                Some(world.resource::<LevelEntities>().layout.adding(self.preview(world, to)))
            }
            Some(Gesture::Move(_) | Gesture::End(_)) => {
                Some(selection::setting(self.changed_walls(world, to)))
            }
            Some(Gesture::Box(from)) => {
                let area = Bounds::spanning(from, to);
                self.selection.extend(selection::walls_where(world, area, |wall| {
                    area.contains(wall.bounds())
                }));
                None
            }
        };
        self.gesture = None;
        let did_nothing = is_click && action.is_none() && self.tool != Tool::Select;
        action.into_iter().for_each(|action| undo::edit(world, action));
        did_nothing
    }

    /// Ends what is under way or, failing that, removes the wall or the goal under the pointer.
    pub fn right_click(&mut self, world: &mut World, pointer: Pointer) {
        if self.gesture.take().is_some() {
            return;
        }
        match selection::wall_at(world, pointer.at, pointer.pixel) {
            Some(wall) => selection::delete(world, &[wall].into()),
            None if self.tool == Tool::Goal && stage::level(world).goal.is_some() => {
                undo::edit(world, Action::Goal(None))
            }
            None => {}
        }
    }
}

fn rectangle(a: DVec2, c: DVec2) -> Vec<Segment> {
    let (b, d) = (DVec2::new(c.x, a.y), DVec2::new(a.x, c.y));
    match a.x == c.x || a.y == c.y {
        true => vec![Segment::new(a, c)],
        false => [(a, b), (b, c), (c, d), (d, a)].map(Segment::from).to_vec(),
    }
}

/// A circle with enough sides to feel round to a body of this size.
fn ring(centre: DVec2, radius: f64, body: f64) -> Vec<Segment> {
    let quarter = (4.0 * (radius / body).sqrt()).ceil().clamp(3.0, 64.0) as u32;
    polygon(centre, DVec2::X * radius, 4 * quarter).collect()
}

#[cfg(test)]
mod tests;
