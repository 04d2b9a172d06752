//! The kinds of wall that one click makes, sized to the walls and the player.

use collision::{Bounds, DVec2, Segment, Tile, WallKind};
use level::{Group, Track, WallMotion};

use super::selection::{self, Selection, SolidKey};
use super::solid_changes::SolidChanges;
use crate::app::simulation::{Action, EditedLevel, GroupId, SolidId};

pub const WATER_LAYER: u8 = Tile::WATER.layer();
/// Seconds. Without a rest, a door that is little wider than the player is never open enough.
const DOOR_REST: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Preset {
    Plain,
    Water,
    Ledge,
    Sliding,
    Swinging,
    Spinning,
    Crusher,
}

impl Preset {
    pub const ALL: [Self; 7] = [
        Self::Plain,
        Self::Water,
        Self::Ledge,
        Self::Sliding,
        Self::Swinging,
        Self::Spinning,
        Self::Crusher,
    ];

    pub fn name_and_hint(self) -> (&'static str, &'static str) {
        match self {
            Self::Plain => ("Wall", "Fixed, and blocks everything from both sides"),
            Self::Water => ("Water", "Stops those who cannot swim, and not shots"),
            Self::Ledge => ("Ledge", "Lets bodies through the way that its arrows point"),
            Self::Sliding => {
                ("Sliding", "A door that slides to and fro, and waits for a body with no room")
            }
            Self::Swinging => ("Swinging", "A door that swings about one end"),
            Self::Spinning => ("Spinning", "A door that turns about its middle"),
            Self::Crusher => ("Crusher", "Slides face first, and crushes a body with no room"),
        }
    }

    /// The one that is most like a group.
    pub fn of(group: Option<&Group>) -> Self {
        let Some(group) = group else { return Self::Plain };
        match group.track.map(|track| track.motion) {
            Some(_) if group.crushes => Self::Crusher,
            Some(WallMotion::Swing { .. }) => Self::Swinging,
            Some(WallMotion::Spin { .. }) => Self::Spinning,
            Some(_) => Self::Sliding,
            None if group.kind.is_one_way => Self::Ledge,
            None if group.kind.layer != 0 => Self::Water,
            None => Self::Plain,
        }
    }

    /// The edit that makes the selected walls and solids a new group of this kind.
    pub fn action(self, level: &EditedLevel, selected: &Selection) -> Option<Action> {
        let lines: Vec<_> = selection::lines(level, selected).collect();
        let id = level.fresh_ids().next().map(GroupId).filter(|_| !lines.is_empty())?;
        let solids = selection::solids(level, selected).map(|(_, solid)| solid.clone());
        let mut changes = SolidChanges::removing(selected);
        let mut group = self.group(lines, level.tuning.radius());
        if let Some(group) = &mut group {
            // The action names them by their ids.
            group.walls.clear();
            group.solids.extend(solids);
        } else {
            solids.for_each(|solid| changes.add(solid));
        }
        let walls = selection::walls(level, selected).map(|(id, _)| id).collect();
        let mut actions = changes.into_actions(level);
        actions.push(Action::Regroup(walls, group.map(|group| (id, group))));
        Some(Action::all(actions))
    }

    /// What that edit makes of the selection: its solids get new keys.
    pub fn selection_after(self, level: &EditedLevel, selected: &Selection) -> Selection {
        let count = selection::solids(level, selected).count();
        let first = level.fresh_ids().next().unwrap_or_default();
        let key = |place| match self {
            Self::Plain => SolidKey::Plain(SolidId(first + place)),
            _ => SolidKey::Grouped(GroupId(first), place),
        };
        Selection { solids: (0..count).map(key).collect(), ..selected.clone() }
    }

    /// A group of these walls, for a player of this radius. Plain walls have none.
    pub fn group(self, walls: Vec<Segment>, radius: f64) -> Option<Group> {
        let longest = walls.iter().copied().max_by(|p, q| p.length().total_cmp(&q.length()))?;
        let bounds = walls.iter().copied().map(Segment::bounds).reduce(Bounds::union)?;
        let along = (longest.b - longest.a).normalize_or(DVec2::X);
        let slide = |by: DVec2, seconds| WallMotion::Shuttle { by, seconds };

        let mut group = Group::default();
        let motion = match self {
            Self::Plain => return None,
            Self::Water | Self::Ledge => None,
            Self::Sliding => Some(slide(along * longest.length(), 1.5)),
            Self::Swinging => {
                Some(WallMotion::Swing { pivot: longest.a, degrees: 90.0, seconds: 1.5 })
            }
            Self::Spinning => {
                Some(WallMotion::Spin { pivot: bounds.centre(), degrees_per_second: 60.0 })
            }
            Self::Crusher => Some(slide(along.perp() * 8.0 * radius, 1.0)),
        };
        if self == Self::Water {
            group.name = "Water".to_owned();
        }
        group.kind =
            WallKind::new(if self == Self::Water { WATER_LAYER } else { 0 }, self == Self::Ledge);
        group.track = motion.map(Track::new);
        if let Some(track) = &mut group.track
            && matches!(self, Self::Sliding | Self::Swinging)
        {
            track.wait = DOOR_REST;
        }
        group.crushes = self == Self::Crusher;
        group.walls = walls;
        Some(group)
    }
}
