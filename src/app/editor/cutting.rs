//! The door tool, which also splits walls.

use collision::{Bounds, DVec2, Intersection, Segment, Walls, intersect};
use wallslide::inspector::numbers::tidy;

use super::doorway::{Doorway, Refusal};
use super::draft::Draft;
use super::geometry::project;
use super::joints;
use super::presets::Preset;
use super::snapping::CATCH;
use super::state::{Editor, Effect, Pointer};
use super::tunnel::Tunnel;
use super::walls::LevelQuery;
use crate::app::simulation::{Action, WallId};

/// An opening of more door widths than this is a room.
const WIDEST_OPENING: f64 = 3.0;

/// What the door tool would cut.
pub enum Opening {
    InWall(Doorway),
    InGround(Tunnel),
    /// One that is there already, and only needs a door.
    Existing(Segment),
}

impl Opening {
    /// From one side to the other.
    pub fn across(&self) -> Segment {
        match self {
            Self::InWall(doorway) => doorway.across,
            Self::InGround(tunnel) => tunnel.across,
            Self::Existing(across) => *across,
        }
    }
}

impl Editor {
    /// The error is why no door fits, or `None` if there is nothing to cut.
    pub fn opening(&self, level: &LevelQuery, pointer: Pointer) -> Result<Opening, Option<String>> {
        let width = self.door.width_in(&level.edited, &level.snapping);
        match Doorway::at(level, pointer.at, pointer.pixel, width) {
            Ok(doorway) => Ok(Opening::InWall(doorway)),
            Err(Refusal::TooShort(length)) => Err(Some(format!(
                "That wall is only {} long, so the door does not fit.",
                tidy(length)
            ))),
            Err(Refusal::NoWall) => {
                let refusal = "No door fits there: it needs ground on both sides, and a way out at the far end.";
                let Some(tunnel) = Tunnel::at(level, pointer.at, pointer.pixel, width) else {
                    return gap_at(level, pointer, WIDEST_OPENING * width)
                        .map(Opening::Existing)
                        .ok_or(None);
                };
                tunnel.map(Opening::InGround).ok_or(Some(refusal.to_owned()))
            }
        }
    }

    pub(super) fn cut_door(&self, level: &LevelQuery, pointer: Pointer) -> Option<Effect> {
        let opening = match self.opening(level, pointer) {
            Ok(opening) => opening,
            Err(refusal) => return refusal.map(Effect::Refuse),
        };
        let mut draft = Draft::new(level);
        let mut actions = Vec::new();
        let mut leaf = self.door.leaf;
        match &opening {
            Opening::Existing(_) => leaf = leaf.or(Some(Preset::Swinging)),
            Opening::InWall(doorway) => doorway.cut(&mut draft),
            Opening::InGround(tunnel) => match tunnel.cut(&mut draft) {
                Ok(opening_tiles) => actions = opening_tiles,
                Err(error) => return Some(error.into()),
            },
        }
        let radius = level.edited.tuning.radius();
        if let Some(group) = leaf.and_then(|leaf| leaf.group(vec![opening.across()], radius)) {
            draft.add_group(group);
        }
        joints::weld(&mut draft);
        actions.extend(draft.into_action());
        (!actions.is_empty()).then(|| Action::all(actions).into())
    }
}

/// The shortest line from the end of a wall to another wall that passes close by the pointer.
fn gap_at(level: &LevelQuery, pointer: Pointer, widest: f64) -> Option<Segment> {
    const MOST_WALLS: usize = 64;
    let mut walls = Vec::new();
    level.fixed().near(Bounds::around(pointer.at, widest), |_, wall| walls.push(wall));
    walls.sort_by(|p, q| p.distance_to(pointer.at).total_cmp(&q.distance_to(pointer.at)));
    walls.truncate(MOST_WALLS);
    let ends = walls.iter().flat_map(|wall| [wall.a, wall.b]);
    let lines = ends
        .flat_map(|end| walls.iter().map(move |wall| Segment::new(end, wall.closest_point(end))));
    let is_open = |line: &Segment| {
        let inner = Segment::new(line.a.lerp(line.b, 0.01), line.a.lerp(line.b, 0.99));
        walls.iter().all(|&wall| intersect(inner, wall) == Ok(Intersection::Apart))
    };
    let is_at_pointer = |line: &Segment| {
        let is_between_ends = (pointer.at - line.a).dot(pointer.at - line.b) < 0.0;
        is_between_ends
            && line.length() <= widest
            && line.distance_to(pointer.at) < 2.0 * CATCH * pointer.pixel
    };
    let gaps = lines.filter(is_at_pointer).filter(is_open);
    let shortest = gaps.min_by(|p, q| p.length().total_cmp(&q.length()))?;
    let has_door = level.wall_at(shortest.a.midpoint(shortest.b), pointer.pixel).is_some();
    (!has_door).then_some(shortest)
}

/// The wall that a click would split, and where. `None` at an end.
pub fn split_point(level: &LevelQuery, pointer: Pointer) -> Option<(WallId, Segment, DVec2)> {
    let id = level.wall_at(pointer.at, pointer.pixel)?;
    let wall = level.edited.wall(id)?;
    let middle = wall.a.midpoint(wall.b);
    let is_centred = middle.distance(pointer.at) < CATCH * pointer.pixel;
    let point = if is_centred {
        middle
    } else {
        project(wall, level.snapping.round(pointer.at, pointer.pixel))
    };
    (point != wall.a && point != wall.b).then_some((id, wall, point))
}

pub(super) fn split(level: &LevelQuery, pointer: Pointer) -> Option<Effect> {
    let (id, wall, point) = split_point(level, pointer)?;
    let mut draft = Draft::new(level);
    draft.replace(id, &[Segment::new(wall.a, point), Segment::new(point, wall.b)]);
    joints::weld(&mut draft);
    draft.into_action().map(Effect::from)
}
