//! The door tool and the split tool.

use collision::{DVec2, Segment};

use super::doorway::{Doorway, Refusal};
use super::draft::Draft;
use super::geometry::project;
use super::joints;
use super::snapping::CATCH;
use super::state::{Editor, Effect, Pointer};
use super::walls::LevelQuery;
use crate::app::numbers::tidy;
use crate::app::simulation::WallId;

impl Editor {
    pub fn doorway(&self, level: &LevelQuery, pointer: Pointer) -> Result<Doorway, Refusal> {
        Doorway::at(
            level,
            pointer.at,
            pointer.pixel,
            self.door.width_for(level.edited.tuning.radius),
        )
    }

    pub(super) fn cut_door(&self, level: &LevelQuery, pointer: Pointer) -> Option<Effect> {
        let doorway = match self.doorway(level, pointer) {
            Ok(doorway) => doorway,
            Err(Refusal::NoWall) => return None,
            Err(Refusal::TooShort(length)) => {
                return Some(Effect::Refuse(format!(
                    "That wall is only {} long, so the door does not fit.",
                    tidy(length)
                )));
            }
        };
        let mut draft = Draft::new(level);
        doorway.cut(&mut draft);
        if let Some(group) = self
            .door
            .leaf
            .and_then(|leaf| leaf.group(vec![doorway.across], level.edited.tuning.radius))
        {
            draft.add_group(group);
        }
        joints::weld(&mut draft);
        draft.into_action().map(Effect::from)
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
