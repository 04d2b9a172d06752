//! Choosing and placing things with the pointer.

use collision::DVec2;

use super::gesture::{Gesture, Thing};
use super::handles::Handles;
use super::selection::{self, Selection};
use super::snapping::nearest_end;
use super::state::{Editor, Effect, Pointer};
use super::things;
use super::tool::Tool;
use super::walls::LevelQuery;

impl Editor {
    /// Changes the selection as a press there does, and says what a drag from there would be.
    pub(super) fn grab(&mut self, level: &LevelQuery, pointer: Pointer) -> Gesture {
        let handles = Handles::of(&level.edited, &self.selection, pointer.pixel);
        if let Some(gesture) = handles.and_then(|handles| handles.gesture_at(pointer)) {
            return gesture;
        }
        let picked = level.picked_at(pointer.at, pointer.pixel);
        let is_on_nothing = picked.count() == 0;
        self.pick(picked, pointer.shift);
        if is_on_nothing {
            return Gesture::Box(pointer.at);
        }
        if let Some((thing, centre)) = level
            .thing_at(pointer.at)
            .filter(|&(thing, _)| self.selection.only_thing() == Some(thing))
        {
            return Gesture::Carry(thing, centre);
        }
        // On short walls an end is always near, so a group that is selected moves as a whole.
        let lines: Vec<_> = selection::lines(&level.edited, &self.selection).collect();
        let end =
            nearest_end(&lines, pointer.at, pointer.pixel).filter(|_| self.selection.count() < 2);
        end.map_or(Gesture::Move, Gesture::End)
    }

    /// `picked` is one wall, one solid, one thing or nothing.
    fn pick(&mut self, picked: Selection, is_adding: bool) {
        let Selection { walls, solids, things } = &mut self.selection;
        let is_selected = !picked.walls.is_disjoint(walls)
            || !picked.solids.is_disjoint(solids)
            || !picked.things.is_disjoint(things);
        if is_adding {
            *walls = &*walls ^ &picked.walls;
            *solids = &*solids ^ &picked.solids;
            *things = &*things ^ &picked.things;
        } else if !is_selected {
            self.select(picked);
        }
    }

    /// Selects the shape that the wall under the pointer is part of.
    pub(super) fn double_click(&mut self, level: &LevelQuery, pointer: Pointer) {
        let wall = level
            .wall_at(pointer.at, pointer.pixel)
            .filter(|_| matches!(self.tool, Tool::Select | Tool::Line));
        let Some(wall) = wall else { return };
        self.use_tool(Tool::Select);
        if !pointer.shift {
            self.select(Default::default());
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
            self.select(Thing::Body(id).into());
            self.gesture = Some(Gesture::Carry(Thing::Body(id), centre));
            return None;
        }
        let body = if self.tool == Tool::Crate {
            things::new_crate(&level.edited, point)
        } else {
            things::new_enemy(&level.edited, self.enemy, point)
        };
        let (thing, action) = things::adding_body(&level.edited, body)?;
        self.select(thing.into());
        Some(action.into())
    }

    /// Either way, it then asks what the plate is to open.
    pub(super) fn grab_or_add_plate(
        &mut self,
        level: &LevelQuery,
        pointer: DVec2,
        point: DVec2,
    ) -> Option<Effect> {
        let is_plate = |thing: &Thing| matches!(thing, Thing::Zone(id) if level.edited.zones[id].rule != level::ZoneRule::Hazard);
        let (thing, action) = match level.thing_at(pointer).map(|(thing, _)| thing).filter(is_plate)
        {
            Some(plate) => (plate, None),
            None => things::adding_zone(&level.edited, things::new_plate(&level.edited, point))
                .map(|(plate, action)| (plate, Some(action)))?,
        };
        self.select(thing.into());
        if let Thing::Zone(plate) = thing {
            self.gesture = Some(Gesture::Link(plate));
        }
        action.map(Effect::from)
    }
}
