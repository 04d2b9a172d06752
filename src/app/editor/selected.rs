//! What can be done with the selection.

use collision::{Bounds, DVec2, Segment};
use level::{Level, WallMotion};

use super::clipboard::{self, Pasted};
use super::draft::Draft;
use super::geometry::tolerance;
use super::gesture::Thing;
use super::reshape::Reshape;
use super::selection::Selection;
use super::solid_changes::SolidChanges;
use super::state::{Editor, Effect};
use super::tool::Tool;
use super::walls::LevelQuery;
use super::{joints, selection};
use crate::app::simulation::{Action, EditedLevel, WallId};

impl Editor {
    pub(super) fn select_all(&mut self, level: &LevelQuery) {
        self.use_tool(Tool::Select);
        let walls = level.edited.walls().map(|(id, _)| id).collect();
        let solids = selection::all_solids(&level.edited).map(|(key, _)| key).collect();
        self.select(Selection { walls, solids, things: Thing::all(&level.edited).collect() });
    }

    pub fn reshaped<'a>(&self, level: &'a LevelQuery, reshape: Reshape) -> Draft<'a> {
        let mut draft = Draft::new(level);
        if let Some(bounds) = selection::bounds(&level.edited, &self.selection) {
            reshape.mapping(bounds).apply(&mut draft, &self.selection);
        }
        if !self.is_loose && reshape.takes_joints_along() {
            joints::follow(&mut draft);
        }
        draft
    }

    /// Moves a corner of the selection and, unless they are loose, of every wall that shares it.
    pub fn with_end_moved<'a>(&self, level: &'a LevelQuery, from: DVec2, to: DVec2) -> Draft<'a> {
        let mut draft = Draft::new(level);
        let moved = |end: DVec2| if end == from { to } else { end };
        for (id, wall) in level.walls_near(Bounds::around(from, 0.0)) {
            if (wall.a == from || wall.b == from)
                && (!self.is_loose || self.selection.contains(&id))
            {
                draft.set(id, Segment::new(moved(wall.a), moved(wall.b)));
                move_hinge(&mut draft, id, from, to);
            }
        }
        for (key, solid) in selection::solids(&level.edited, &self.selection) {
            draft.solids.replace(key, vec![solid.placed(moved)]);
        }
        if !self.is_loose {
            joints::follow(&mut draft);
        }
        draft
    }

    /// Finishes an edit of the selection, whose walls stay selected even if they are split.
    pub(super) fn commit(&mut self, mut draft: Draft) -> Option<Action> {
        joints::weld(&mut draft);
        self.selection = draft.with_pieces(&self.selection);
        draft.into_action()
    }

    /// Takes out of the selected walls each stretch that another wall of their kind has too.
    pub(super) fn remove_overlaps(&mut self, level: &LevelQuery) -> Option<Effect> {
        let groups = &level.edited.groups;
        let mut draft = Draft::new(level);
        for (id, wall) in selection::walls(&level.edited, &self.selection) {
            // Of two that are selected, the earlier keeps the stretch.
            let keeps = |other| other < id || !self.selection.contains(&other);
            let others = level.walls_near(wall.bounds().grown(tolerance(wall)));
            let covers = others
                .filter(|&(other, _)| keeps(other) && groups.id_of(other) == groups.id_of(id));
            draft.take_out(id, covers.map(|(_, cover)| cover));
        }
        let refusal =
            || Effect::Refuse("None of the selected walls lies along another.".to_owned());
        Some(self.commit(draft).map_or_else(refusal, Effect::from))
    }

    pub(super) fn clip(&self, level: &LevelQuery) -> Option<Level> {
        clipboard::clip(&level.edited, &self.selection)
    }

    /// Puts a copy of the selection a little to its side.
    pub(super) fn duplicate(&mut self, level: &LevelQuery) -> Option<Effect> {
        let clip = self.clip(level)?;
        let step = level.snapping.grid_step();
        let only_thing = self.selection.only_thing().and_then(|thing| thing.place(&level.edited));
        let by = only_thing.map_or(DVec2::new(step, -step), |(_, shape)| shape.size().with_y(0.0));
        Some(self.add_copy(level, &clip, by))
    }

    /// Puts a level's walls and bodies under the pointer or, with that on a panel, where they were.
    pub(super) fn paste(&mut self, level: &LevelQuery, text: &str) -> Option<Effect> {
        let Ok(clip) = Level::from_ron(text) else {
            return Some(Effect::Refuse(
                "There are no walls to paste. Copy some, or the text of a level.".to_owned(),
            ));
        };
        let centre = clipboard::bounds(&clip)?.centre();
        let by = self.pointer.map_or(DVec2::ZERO, |pointer| {
            level.snapping.round(pointer.at - centre, pointer.pixel)
        });
        Some(self.add_copy(level, &clip, by))
    }

    fn add_copy(&mut self, level: &LevelQuery, clip: &Level, by: DVec2) -> Effect {
        let Pasted { action, selection } = clipboard::paste(Draft::new(level), clip, by);
        self.use_tool(Tool::Select);
        self.select(selection);
        self.is_loose = true;
        action.into()
    }

    pub(super) fn delete(&mut self, level: &LevelQuery) -> Option<Effect> {
        self.drop_gesture();
        removing(&level.edited, &std::mem::take(&mut self.selection)).map(Effect::from)
    }
}

fn move_hinge(draft: &mut Draft, wall: WallId, from: DVec2, to: DVec2) {
    let groups = &draft.level.edited.groups;
    let Some((id, door)) = groups.id_of(wall).zip(groups.of_wall(wall)) else { return };
    let mut door = door.properties.clone();
    if let Some(WallMotion::Swing { pivot, .. } | WallMotion::Spin { pivot, .. }) =
        door.track.as_mut().map(|track| &mut track.motion)
        && *pivot == from
    {
        *pivot = to;
        draft.set_group(id, door);
    }
}

/// `None` if none of it exists.
pub fn removing(level: &EditedLevel, selection: &Selection) -> Option<Action> {
    let mut actions = SolidChanges::removing(selection).into_actions(level);
    let walls: Vec<_> = selection::walls(level, selection).map(|(id, _)| id).collect();
    actions.extend((!walls.is_empty()).then(|| Action::remove_walls(walls)));
    actions.extend(selection.things.iter().filter_map(|thing| thing.removal(level)));
    (!actions.is_empty()).then(|| Action::all(actions))
}
