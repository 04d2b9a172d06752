//! What letting go would make of the gesture under way. The preview and the edit both come from here.

use collision::{Bounds, DVec2, Filtered, Segment};
use level::Goal;

use super::gesture::{Gesture, Thing};
use super::reshape::Reshape;
use super::selection;
use super::shapes::{self, direction};
use super::snapping::{ANGLE_STEP, nearest_end};
use super::state::{Editor, Pointer};
use super::stroke::{Stroke, StrokeShape};
use super::tool::Tool;
use super::walls::LevelQuery;

/// A larger selection is not searched for an end to snap by.
const MOST_SNAPPED_WALLS: usize = 300;

pub enum Plan {
    Draw(Vec<Segment>),
    /// `None` for more cells than are painted at once.
    Paint(Option<Stroke>),
    /// The ends of an arc, which is still to be bent.
    Chord(Segment),
    Measure(Segment),
    Select(Bounds),
    Reshape(Reshape),
    MoveEnd {
        from: DVec2,
        to: DVec2,
    },
    Place(Thing, DVec2),
    Goal(Goal),
    Hazard(Bounds),
    /// From a plate to the pointer.
    Link(Segment),
}

/// A plan, with what is shown of it beside the pointer.
pub struct Aim {
    pub plan: Plan,
    /// Where the pointer lands, after snapping and typing.
    pub point: DVec2,
    /// Those that can be typed, each with its name.
    pub measures: Vec<(&'static str, f64)>,
}

impl Editor {
    /// Where a press would land. Shift snaps a wall's angle, and frees a body from the middle of a cell.
    pub fn target(&self, level: &LevelQuery, pointer: Pointer, from: Option<DVec2>) -> DVec2 {
        let mut snapping = *level.snapping;
        snapping.to_angles |= pointer.shift;
        let is_round =
            matches!(self.tool, Tool::Start | Tool::Goal | Tool::Crate | Tool::Enemy | Tool::Plate);
        snapping.to_walls &= !is_round;
        let middle =
            level.cell_middle(pointer.at).filter(|_| is_round && from.is_none() && !pointer.shift);
        middle.unwrap_or_else(|| snapping.snap(&level.walls(), pointer.at, from, pointer.pixel))
    }

    /// `None` with nothing under way.
    pub fn aim(&self, level: &LevelQuery, pointer: Pointer) -> Option<Aim> {
        let dragged = pointer.at - self.pressed_at;
        let round = |point| level.snapping.round(point, pointer.pixel);
        Some(match self.gesture? {
            Gesture::Shape(from) | Gesture::Chain { last: from, .. } => {
                self.aim_shape(level, pointer, from)
            }
            Gesture::Bend(chord) => self.aim_bend(level, pointer, chord),
            Gesture::Paint(from) => self.aim_paint(level, pointer, from),
            Gesture::Box(from) => Aim {
                plan: Plan::Select(Bounds::spanning(from, pointer.at)),
                point: pointer.at,
                measures: Vec::new(),
            },
            Gesture::Link(plate) => {
                let line = Segment::new(level.edited.zones.get(&plate)?.centre, pointer.at);
                Aim { plan: Plan::Link(line), point: pointer.at, measures: Vec::new() }
            }
            Gesture::Move => {
                let by = self.joining_move(level, dragged, pointer.pixel).unwrap_or(round(dragged));
                self.aim_move(self.pressed_at, by, |by| Plan::Reshape(Reshape::Move(by)))
            }
            Gesture::Turn(centre) => self.aim_turn(level, pointer, centre),
            Gesture::Scale { anchor, corner } => self.aim_scale(level, pointer, anchor, corner),
            Gesture::End(from) => self.aim_end(level, pointer, from),
            Gesture::Carry(thing, from) => {
                let middle = level.cell_middle(from + dragged).filter(|_| !pointer.shift);
                self.aim_move(from, middle.unwrap_or(round(from + dragged)) - from, |by| {
                    Plan::Place(thing, from + by)
                })
            }
        })
    }

    fn aim_shape(&self, level: &LevelQuery, pointer: Pointer, from: DVec2) -> Aim {
        let [first, second] = self.typed.values();
        match self.tool {
            Tool::Rectangle | Tool::Hazard => {
                let to = self.target(level, pointer, None);
                let side = |typed: Option<f64>, axis: usize| {
                    typed.map_or(to[axis], |size| from[axis] + size * (to - from)[axis].signum())
                };
                let point = DVec2::new(side(first, 0), side(second, 1));
                let size = (point - from).abs();
                let measures = vec![("width", size.x), ("height", size.y)];
                let plan = if self.tool == Tool::Hazard {
                    Plan::Hazard(Bounds::spanning(from, point))
                } else {
                    Plan::Draw(shapes::rectangle(from, point))
                };
                Aim { plan, point, measures }
            }
            Tool::Circle | Tool::Goal => {
                let point = first.map_or_else(
                    || self.target(level, pointer, Some(from)),
                    |radius| from + DVec2::X * radius,
                );
                let radius = from.distance(point);
                let plan = if self.tool == Tool::Goal {
                    Plan::Goal(Goal::new(from, radius))
                } else {
                    Plan::Draw(shapes::circle(from, point, level.edited.tuning.radius()))
                };
                Aim { plan, point, measures: vec![("radius", radius)] }
            }
            _ => {
                let line = Segment::new(from, self.end_of_line(level, pointer, from));
                let plan = match self.tool {
                    Tool::Arc => Plan::Chord(line),
                    Tool::Ruler => Plan::Measure(line),
                    _ => Plan::Draw(vec![line]),
                };
                let degrees = (line.b - line.a).to_angle().to_degrees();
                Aim {
                    plan,
                    point: line.b,
                    measures: vec![("length", line.length()), ("angle", degrees)],
                }
            }
        }
    }

    fn aim_paint(&self, level: &LevelQuery, pointer: Pointer, from: DVec2) -> Aim {
        let lattice = level.lattice(from);
        let stroke = match self.paint.shape {
            StrokeShape::Rectangle => {
                Stroke::rectangle(lattice, Bounds::spanning(from, pointer.at))
            }
            StrokeShape::Brush | StrokeShape::Fill => Stroke::brush(lattice, &self.trail),
        };
        Aim { plan: Plan::Paint(stroke), point: pointer.at, measures: Vec::new() }
    }

    /// A length that is typed alone goes at the nearest round angle, since the hand has left the mouse.
    fn end_of_line(&self, level: &LevelQuery, pointer: Pointer, from: DVec2) -> DVec2 {
        let [length, degrees] = self.typed.values();
        if length.is_none() && degrees.is_none() {
            return self.target(level, pointer, Some(from));
        }
        let pointed = pointer.at - from;
        let degrees =
            degrees.unwrap_or((pointed.to_angle().to_degrees() / ANGLE_STEP).round() * ANGLE_STEP);
        let length =
            length.unwrap_or(level.snapping.round(DVec2::X * pointed.length(), pointer.pixel).x);
        from + direction(degrees) * length
    }

    /// An arc bulges to the pointer's side, whatever size is typed.
    fn aim_bend(&self, level: &LevelQuery, pointer: Pointer, chord: Segment) -> Aim {
        let pointed = shapes::degrees_through(chord, pointer.at);
        let typed = self.typed.values()[0].map(|degrees| degrees * pointed.signum());
        let degrees = typed.unwrap_or(round_angle(level, pointer, pointed));
        let plan = Plan::Draw(shapes::arc(chord, degrees, level.edited.tuning.radius()));
        Aim { plan, point: pointer.at, measures: vec![("degrees", degrees)] }
    }

    fn aim_turn(&self, level: &LevelQuery, pointer: Pointer, centre: DVec2) -> Aim {
        let [from, to] =
            [self.pressed_at, pointer.at].map(|point| (point - centre).normalize_or(DVec2::Y));
        let pointed = from.angle_to(to).to_degrees();
        let degrees = self.typed.values()[0].unwrap_or(round_angle(level, pointer, pointed));
        let plan = Plan::Reshape(Reshape::Turn(degrees));
        Aim { plan, point: pointer.at, measures: vec![("degrees", degrees)] }
    }

    /// It is the longer side that is rounded to the grid.
    fn aim_scale(&self, level: &LevelQuery, pointer: Pointer, anchor: DVec2, corner: DVec2) -> Aim {
        let size = corner - anchor;
        let longer = size.abs().max_position();
        let pulled = (size + pointer.at - self.pressed_at).project_onto(size);
        let pointed = level.snapping.round(pulled, pointer.pixel)[longer] / size[longer];
        let factor = self.typed.values()[0].unwrap_or(pointed);
        // At zero it would vanish.
        let factor = if factor > 0.0 { factor } else { 1.0 };
        let plan = Plan::Reshape(Reshape::Scale { by: DVec2::splat(factor), anchor });
        Aim { plan, point: pointer.at, measures: vec![("times", factor)] }
    }

    fn aim_end(&self, level: &LevelQuery, pointer: Pointer, from: DVec2) -> Aim {
        let has_end = |wall: Segment| wall.a == from || wall.b == from;
        let walls = level.walls();
        let others = Filtered::new(&walls, |id| match id {
            Some(id) => !level.edited.wall(id).is_some_and(has_end),
            None => self.selection.solids.is_empty(),
        });
        let snapped = level.snapping.snap(&others, pointer.at, None, pointer.pixel);
        // Adding a dragged move again could miss the end that it has snapped to.
        let to = |by| if self.typed.is_begun() { from + by } else { snapped };
        self.aim_move(from, snapped - from, |by| Plan::MoveEnd { from, to: to(by) })
    }

    /// Once either part of a move is typed, the other is zero until it is too.
    fn aim_move(&self, from: DVec2, dragged: DVec2, plan: impl Fn(DVec2) -> Plan) -> Aim {
        let typed = DVec2::from(self.typed.values().map(Option::unwrap_or_default));
        let by = if self.typed.is_begun() { typed } else { dragged };
        Aim { plan: plan(by), point: from + by, measures: vec![("x", by.x), ("y", by.y)] }
    }

    /// The move nearest to a drag that puts an end of the selection on an end of another wall.
    fn joining_move(&self, level: &LevelQuery, dragged: DVec2, pixel: f64) -> Option<DVec2> {
        let selected =
            selection::lines(&level.edited, &self.selection).take(MOST_SNAPPED_WALLS + 1);
        let ends: Vec<_> = selected.flat_map(|wall| [wall.a, wall.b]).collect();
        if !level.snapping.to_walls || ends.len() > 2 * MOST_SNAPPED_WALLS {
            return None;
        }
        let walls = level.walls();
        let others = Filtered::new(&walls, |id| id.is_none_or(|id| !self.selection.contains(&id)));
        let moves = ends.iter().filter_map(|&end| {
            let other = nearest_end(&others, end + dragged, pixel)?;
            let is_following =
                (!self.is_loose || !self.selection.solids.is_empty()) && ends.contains(&other);
            (!is_following).then_some(other - end)
        });
        moves.min_by(|p, q| p.distance(dragged).total_cmp(&q.distance(dragged)))
    }
}

/// To a degree or, with anything that snaps, to a round angle.
fn round_angle(level: &LevelQuery, pointer: Pointer, degrees: f64) -> f64 {
    let is_snapped = level.snapping.to_angles || level.snapping.to_grid || pointer.shift;
    let step = if is_snapped { ANGLE_STEP } else { 1.0 };
    (degrees / step).round() * step
}
