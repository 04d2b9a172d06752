//! Choosing walls and bodies with the pointer.

use collision::DVec2;

use super::bodies;
use super::gesture::{Gesture, Thing};
use super::handles::Handles;
use super::snapping::nearest_end;
use super::state::{Editor, Effect, Pointer};
use super::tool::Tool;
use super::walls::LevelQuery;
use crate::app::simulation::WallId;

impl Editor {
    /// Changes the selection as a press there does, and says what a drag from there would be.
    pub(super) fn grab(&mut self, level: &LevelQuery, pointer: Pointer) -> Gesture {
        let handles = Handles::of(&level.edited, &self.selection, pointer.pixel);
        if let Some(gesture) = handles.and_then(|handles| handles.gesture_at(pointer)) {
            return gesture;
        }
        let wall = level.wall_at(pointer.at, pointer.pixel);
        match level.thing_at(pointer.at) {
            Some((Thing::Body(id), centre)) => {
                self.select(Default::default(), Some(id));
                return Gesture::Carry(Thing::Body(id), centre);
            }
            Some((thing, centre)) if wall.is_none() => {
                self.select(Default::default(), None);
                return Gesture::Carry(thing, centre);
            }
            _ => self.pick(wall, pointer.shift),
        }
        if wall.is_none() {
            return Gesture::Box(pointer.at);
        }
        // On short walls an end is always near, so a group that is selected moves as a whole.
        let end = nearest_end(&level.walls(), pointer.at, pointer.pixel)
            .filter(|_| self.selection.len() < 2);
        end.map_or(Gesture::Move, Gesture::End)
    }

    fn pick(&mut self, wall: Option<WallId>, is_adding: bool) {
        self.body = None;
        match wall.filter(|wall| self.selection.contains(wall)) {
            Some(selected) if is_adding => drop(self.selection.remove(&selected)),
            Some(_) => {}
            None if is_adding => self.selection.extend(wall),
            None => self.select(wall.into_iter().collect(), None),
        }
    }

    /// Selects the shape that the wall under the pointer is part of.
    pub(super) fn double_click(&mut self, level: &LevelQuery, pointer: Pointer) {
        let wall = level
            .wall_at(pointer.at, pointer.pixel)
            .filter(|_| matches!(self.tool, Tool::Select | Tool::Wall));
        let Some(wall) = wall else { return };
        self.use_tool(Tool::Select);
        if !pointer.shift {
            self.select(Default::default(), None);
        }
        self.selection.extend(level.connected_to(wall));
    }

    pub(super) fn grab_or_add_body(
        &mut self,
        level: &LevelQuery,
        pointer: DVec2,
        point: DVec2,
    ) -> Option<Effect> {
        if let Some((id, centre)) = level.body_at(pointer) {
            self.body = Some(id);
            self.gesture = Some(Gesture::Carry(Thing::Body(id), centre));
            return None;
        }
        let (id, action) = bodies::adding(&level.edited, self.body, point)?;
        self.body = Some(id);
        Some(action.into())
    }
}
