//! The door tool and the split tool.

use collision::{DVec2, Segment};

use super::doorway::{Doorway, Refusal};
use super::draft::Draft;
use super::geometry::project;
use super::joints;
use super::snapping::CATCH;
use super::state::{Editor, Effect, Pointer};
use super::tunnel::Tunnel;
use super::walls::LevelQuery;
use crate::app::numbers::tidy;
use crate::app::simulation::{Action, WallId};

/// What the door tool would cut.
pub enum Opening {
    InWall(Doorway),
    InGround(Tunnel),
}

impl Opening {
    /// From one side to the other.
    pub fn across(&self) -> Segment {
        match self {
            Self::InWall(doorway) => doorway.across,
            Self::InGround(tunnel) => tunnel.across,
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
                let tunnel = Tunnel::at(level, pointer.at, pointer.pixel, width).ok_or(None)?;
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
        match &opening {
            Opening::InWall(doorway) => doorway.cut(&mut draft),
            Opening::InGround(tunnel) => match tunnel.cut(&mut draft) {
                Ok(opening_tiles) => actions = opening_tiles,
                Err(error) => return Some(error.into()),
            },
        }
        let radius = level.edited.tuning.radius();
        if let Some(group) =
            self.door.leaf.and_then(|leaf| leaf.group(vec![opening.across()], radius))
        {
            draft.add_group(group);
        }
        joints::weld(&mut draft);
        actions.extend(draft.into_action());
        (!actions.is_empty()).then(|| Action::all(actions).into())
    }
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
