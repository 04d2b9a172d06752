//! Choosing walls, solids and bodies with the pointer.

use collision::DVec2;

use super::bodies;
use super::gesture::{Gesture, Thing};
use super::handles::Handles;
use super::selection::{self, Selection};
use super::snapping::nearest_end;
use super::state::{Editor, Effect, Pointer};
use super::tool::Tool;
use super::walls::LevelQuery;

impl Editor {
    /// Changes the selection as a press there does, and says what a drag from there would be.
    pub(super) fn grab(&mut self, level: &LevelQuery, pointer: Pointer) -> Gesture {
        let handles = Handles::of(&level.edited, &self.selection, pointer.pixel);
        if let Some(gesture) = handles.and_then(|handles| handles.gesture_at(pointer)) {
            return gesture;
        }
        let wall = level.wall_at(pointer.at, pointer.pixel);
        let solid = level.solid_at(pointer.at, pointer.pixel).filter(|_| wall.is_none());
        match level.thing_at(pointer.at) {
            Some((Thing::Body(id), centre)) => {
                self.select(Default::default(), Some(id));
                return Gesture::Carry(Thing::Body(id), centre);
            }
            Some((thing, centre)) if wall.is_none() => {
                self.select(Default::default(), None);
                return Gesture::Carry(thing, centre);
            }
            _ => self.pick(
                Selection {
                    walls: wall.into_iter().collect(),
                    solids: solid.into_iter().collect(),
                },
                pointer.shift,
            ),
        }
        if wall.is_none() && solid.is_none() {
            return Gesture::Box(pointer.at);
        }
        // On short walls an end is always near, so a group that is selected moves as a whole.
        let lines: Vec<_> = selection::lines(&level.edited, &self.selection).collect();
        let end =
            nearest_end(&lines, pointer.at, pointer.pixel).filter(|_| self.selection.count() < 2);
        end.map_or(Gesture::Move, Gesture::End)
    }

    /// `picked` is one wall, one solid or nothing.
    fn pick(&mut self, picked: Selection, is_adding: bool) {
        self.body = None;
        let Selection { walls, solids } = &mut self.selection;
        let is_selected = !picked.walls.is_disjoint(walls) || !picked.solids.is_disjoint(solids);
        if is_adding {
            *walls = &*walls ^ &picked.walls;
            *solids = &*solids ^ &picked.solids;
        } else if !is_selected {
            self.select(picked, None);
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
