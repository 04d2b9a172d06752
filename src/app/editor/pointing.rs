//! What a press, a release, a click and a keystroke do with each tool.

use collision::{Bounds, DVec2, Segment, SolidShape, Tile};
use level::{Goal, Zone, ZoneRule};

use super::aim::Plan;
use super::cutting::split;
use super::draft::Draft;
use super::geometry::without_all;
use super::gesture::{Gesture, Thing};
use super::painting::painting;
use super::presets::Preset;
use super::snapping::CATCH;
use super::state::{CLICK, Editor, Effect, Pointer};
use super::stroke::{MOST_CELLS, Stroke, StrokeShape};
use super::tool::{Material, Tool};
use super::typed::Keystroke;
use super::walls::LevelQuery;
use super::{joints, links, selected, things};
use crate::app::document::{EditCommand, EditGroup};
use crate::app::simulation::Action;

impl Editor {
    pub(super) fn press(&mut self, level: &LevelQuery, pointer: Pointer) -> Option<Effect> {
        self.pressed_at = pointer.at;
        match self.gesture {
            Some(Gesture::Chain { .. }) => return self.finish(level, pointer),
            Some(Gesture::Shape(_) | Gesture::Bend(_) | Gesture::Link(_)) => {
                self.is_second_press = true;
                return None;
            }
            _ => self.drop_gesture(),
        };
        let point = self.target(level, pointer, None);
        match self.tool {
            Tool::Select => self.gesture = Some(self.grab(level, pointer)),
            Tool::Crate | Tool::Enemy => return self.grab_or_add_body(level, pointer.at, point),
            Tool::Plate => return self.grab_or_add_plate(level, pointer.at, point),
            Tool::Start => return Some(Effect::PlaceStart(point)),
            Tool::Door if self.door.only_splits => return split(level, pointer),
            Tool::Door => return self.cut_door(level, pointer),
            Tool::Paint if self.paint.shape == StrokeShape::Fill => {
                let refusal = || {
                    Effect::Refuse("There is nothing round that place to hold a fill.".to_owned())
                };
                return Stroke::fill(level, pointer.at)
                    .map_or_else(|| Some(refusal()), |fill| paint(level, &fill, self.paint.tile));
            }
            Tool::Paint => {
                self.gesture = Some(Gesture::Paint(pointer.at));
                self.trail.push(pointer.at);
            }
            Tool::Line if self.draws_solids() => {
                self.gesture = Some(Gesture::Chain { first: point, last: point });
                self.trail.push(point);
            }
            Tool::Line => {
                self.gesture = Some(Gesture::Shape(point));
                return Some(Effect::Edit(EditCommand::EndGroup));
            }
            Tool::Rectangle
            | Tool::Circle
            | Tool::Arc
            | Tool::Ruler
            | Tool::Goal
            | Tool::Hazard => {
                self.ruler = None;
                self.gesture = Some(Gesture::Shape(point));
            }
        }
        None
    }

    /// A drag always draws its own shape, even if a stray click has begun another.
    pub(super) fn hover(&mut self, level: &LevelQuery, pointer: Pointer) {
        self.pointer = Some(pointer);
        if matches!(self.gesture, Some(Gesture::Paint(_))) && self.trail.last() != Some(&pointer.at)
        {
            self.trail.push(pointer.at);
        }
        if self.is_second_press
            && !self.is_click(pointer)
            && matches!(self.gesture, Some(Gesture::Shape(_)))
        {
            self.drop_gesture();
            let pressed = Pointer { at: self.pressed_at, ..pointer };
            self.gesture = Some(Gesture::Shape(self.target(level, pressed, None)));
        }
    }

    /// Whether letting go here ends the click that began a shape.
    pub fn is_first_click(&self, pointer: Pointer) -> bool {
        self.gesture.is_some() && !self.is_second_press && self.is_click(pointer)
    }

    fn is_click(&self, pointer: Pointer) -> bool {
        pointer.at.distance(self.pressed_at) < CLICK * pointer.pixel
    }

    /// A click begins a shape, and leaves it to a second click or to Enter.
    pub(super) fn release(&mut self, level: &LevelQuery, pointer: Pointer) -> Option<Effect> {
        self.hover(level, pointer);
        let is_second = std::mem::take(&mut self.is_second_press);
        let is_idle = self.is_click(pointer) && !self.typed.is_begun();
        match self.gesture? {
            Gesture::Chain { .. } => None,
            Gesture::Bend(_) if !is_second => None,
            Gesture::Shape(centre) if is_idle && self.tool == Tool::Goal => {
                self.drop_gesture();
                Some(
                    Action::Goal(Some(Goal::new(centre, 2.0 * level.edited.tuning.radius())))
                        .into(),
                )
            }
            Gesture::Shape(_) | Gesture::Link(_) if is_idle && !is_second => None,
            Gesture::Shape(_) if is_second => self.finish_or_go_on(level, pointer),
            Gesture::Shape(_) | Gesture::Bend(_) | Gesture::Paint(_) | Gesture::Link(_) => {
                self.finish(level, pointer)
            }
            _ if is_idle => {
                self.drop_gesture();
                None
            }
            _ => self.finish(level, pointer),
        }
    }

    pub(super) fn type_key(&mut self, level: &LevelQuery, keystroke: Keystroke) -> Option<Effect> {
        let pointer =
            self.pointer.unwrap_or(Pointer { at: self.pressed_at, pixel: 1.0, shift: false });
        let measures = self.aim(level, pointer)?.measures.len();
        match keystroke {
            Keystroke::Enter if self.typed.is_begun() => {
                return self.finish_or_go_on(level, pointer);
            }
            Keystroke::Enter if self.draws_solids() && self.trail.len() > 2 => {
                let corners = std::mem::take(&mut self.trail);
                self.drop_gesture();
                return self.drawing_solid(level, corners);
            }
            Keystroke::Enter => drop(self.drop_gesture()),
            other => self.typed.take(other, measures),
        }
        None
    }

    /// A line that is clicked or typed, and not dragged, is the first of a chain.
    fn finish_or_go_on(&mut self, level: &LevelQuery, pointer: Pointer) -> Option<Effect> {
        if let (Tool::Line, Some(Gesture::Shape(first))) = (self.tool, self.gesture) {
            self.gesture = Some(Gesture::Chain { first, last: first });
        }
        self.finish(level, pointer)
    }

    /// Carries out the gesture's plan.
    fn finish(&mut self, level: &LevelQuery, pointer: Pointer) -> Option<Effect> {
        let aim = self.aim(level, pointer)?;
        if let Some(fault) = self.typed.fault(&aim.measures) {
            self.typed = Default::default();
            return Some(Effect::Refuse(fault));
        }
        let was_typed = self.typed.is_begun();
        let corners = std::mem::take(&mut self.trail);
        let gesture = self.drop_gesture()?;
        if let Gesture::Chain { first, last } = gesture {
            let is_at_first = !was_typed && pointer.at.distance(first) < CATCH * pointer.pixel;
            let to = if is_at_first { first } else { aim.point };
            return if self.draws_solids() {
                self.extend_solid(level, corners, to)
            } else {
                self.extend_chain(level, first, last, to)
            };
        }
        if gesture == Gesture::Shape(aim.point) {
            return None;
        }
        match aim.plan {
            Plan::Paint(Some(stroke)) => paint(level, &stroke, self.paint.tile),
            Plan::Paint(None) => {
                Some(Effect::Refuse(format!("At most {MOST_CELLS} tiles are painted at once.")))
            }
            Plan::Draw(sides) if self.draws_solids() => {
                self.drawing_solid(level, sides.iter().map(|side| side.a).collect())
            }
            Plan::Draw(walls) if self.tool == Tool::Rectangle => {
                self.drawing(level, unwalled(level, walls)).map(Effect::from)
            }
            Plan::Draw(walls) => self.drawing(level, walls).map(Effect::from),
            Plan::Chord(chord) => {
                self.gesture = Some(Gesture::Bend(chord));
                None
            }
            Plan::Measure(line) => {
                self.ruler = Some(line);
                None
            }
            Plan::Select(area) => {
                self.selection.add(level.inside(area));
                None
            }
            Plan::Reshape(reshape) => self.commit(self.reshaped(level, reshape)).map(Effect::from),
            Plan::MoveEnd { from, to } => {
                self.commit(self.with_end_moved(level, from, to)).map(Effect::from)
            }
            Plan::Goal(goal) => Some(Action::Goal(Some(goal)).into()),
            Plan::Place(Thing::Start, point) => Some(Effect::PlaceStart(point)),
            Plan::Place(thing, point) => {
                let (centre, _) = thing.place(&level.edited)?;
                thing.mapped(&level.edited, |old| point + (old - centre)).map(Effect::from)
            }
            Plan::Hazard(area) => {
                let hazard = Zone::new(area.centre(), area.size(), ZoneRule::Hazard);
                let (thing, action) = things::adding_zone(&level.edited, hazard)?;
                self.select(thing.into());
                Some(action.into())
            }
            Plan::Link(_) => {
                let Gesture::Link(plate) = gesture else { return None };
                let refusal = || {
                    Effect::Refuse(
                        "There is no door or wall there for the plate to open.".to_owned(),
                    )
                };
                Some(links::linking(level, plate, pointer).map_or_else(refusal, Effect::from))
            }
        }
    }

    /// Its first corner closes a chain, and its last ends it.
    fn extend_chain(
        &mut self,
        level: &LevelQuery,
        first: DVec2,
        last: DVec2,
        to: DVec2,
    ) -> Option<Effect> {
        if to == last {
            return None;
        }
        self.gesture = (to != first).then_some(Gesture::Chain { first, last: to });
        let action = self.drawing(level, vec![Segment::new(last, to)])?;
        Some(Effect::Edit(EditCommand::Grouped(EditGroup::Chain, action)))
    }

    /// A solid is made only when its chain is closed.
    fn extend_solid(
        &mut self,
        level: &LevelQuery,
        mut corners: Vec<DVec2>,
        to: DVec2,
    ) -> Option<Effect> {
        let first = *corners.first()?;
        if to == first && corners.len() > 2 {
            return self.drawing_solid(level, corners);
        }
        corners.push(to);
        corners.dedup();
        self.trail = corners;
        self.gesture = Some(Gesture::Chain { first, last: to });
        None
    }

    /// Ends what is under way or, failing that, removes whatever is under the pointer.
    pub(super) fn right_click(&mut self, level: &LevelQuery, pointer: Pointer) -> Option<Effect> {
        if self.drop_gesture().is_some() {
            return None;
        }
        if self.tool == Tool::Paint && level.body_at(pointer.at).is_none() {
            return paint(
                level,
                &Stroke::brush(level.lattice(pointer.at), &[pointer.at])?,
                Tile::OPEN,
            );
        }
        selected::removing(&level.edited, &level.picked_at(pointer.at, pointer.pixel))
            .map(Effect::from)
    }

    fn drawing(&self, level: &LevelQuery, walls: Vec<Segment>) -> Option<Action> {
        let mut draft = Draft::new(level);
        if self.material == Material::Ledge {
            draft.add_group(Preset::Ledge.group(walls, level.edited.tuning.radius())?);
        } else {
            for wall in walls {
                draft.add(wall);
            }
        }
        joints::weld(&mut draft);
        draft.into_action()
    }

    fn drawing_solid(&self, level: &LevelQuery, corners: Vec<DVec2>) -> Option<Effect> {
        let solid = match SolidShape::new(corners) {
            Ok(solid) => solid,
            Err(error) => return Some(level::Error::from(error).into()),
        };
        let mut draft = Draft::new(level);
        if self.material == Material::Water {
            let mut pool =
                Preset::Water.group(solid.sides().collect(), level.edited.tuning.radius())?;
            pool.walls.clear();
            pool.solids.push(solid);
            draft.add_group(pool);
        } else {
            draft.solids.add(solid);
        }
        draft.into_action().map(Effect::from)
    }
}

fn paint(level: &LevelQuery, stroke: &Stroke, tile: Tile) -> Option<Effect> {
    painting(&level.edited, stroke, tile)
        .map_or_else(|error| Some(error.into()), |action| action.map(Effect::from))
}

/// The stretches that have no plain wall yet, so that two rooms side by side share one.
fn unwalled(level: &LevelQuery, walls: Vec<Segment>) -> Vec<Segment> {
    let plain = |area: Bounds| {
        level
            .walls_near(area)
            .filter(|&(id, _)| level.edited.groups.id_of(id).is_none())
            .map(|(_, wall)| wall)
    };
    walls.into_iter().flat_map(|wall| without_all(wall, plain(wall.bounds()))).collect()
}
