//! Moving, turning, mirroring and scaling walls and solids.

use bevy::math::DMat2;
use collision::{Bounds, DVec2, Segment, SolidShape};
use level::{Group, WallMotion};

use super::draft::Draft;
use super::selection::{self, Selection};
use super::shapes::direction;

/// A change to the selection as a whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reshape {
    Move(DVec2),
    /// By this many degrees anticlockwise, about its middle.
    Turn(f64),
    MirrorLeftRight,
    MirrorUpDown,
    /// By these factors, away from a point.
    Scale {
        by: DVec2,
        anchor: DVec2,
    },
}

impl Reshape {
    /// Turning or mirroring a room would wring the walls that are joined to it, so those are left.
    pub fn takes_joints_along(self) -> bool {
        matches!(self, Self::Move(_) | Self::Scale { .. })
    }

    pub fn mapping(self, bounds: Bounds) -> Mapping {
        let about = |centre, matrix| Mapping { centre, matrix, shift: DVec2::ZERO };
        let scaling = DMat2::from_diagonal;
        match self {
            Self::Move(shift) => Mapping::shift(shift),
            Self::Turn(degrees) => about(
                bounds.centre(),
                DMat2::from_cols(direction(degrees), direction(degrees).perp()),
            ),
            Self::MirrorLeftRight => about(bounds.centre(), scaling(DVec2::new(-1.0, 1.0))),
            Self::MirrorUpDown => about(bounds.centre(), scaling(DVec2::new(1.0, -1.0))),
            Self::Scale { by, anchor } => about(anchor, scaling(by)),
        }
    }
}

/// Kept as these three, and not as one affine map, so that round numbers stay round.
#[derive(Clone, Copy)]
pub struct Mapping {
    centre: DVec2,
    matrix: DMat2,
    shift: DVec2,
}

impl Mapping {
    pub fn shift(shift: DVec2) -> Self {
        Self { centre: DVec2::ZERO, matrix: DMat2::IDENTITY, shift }
    }

    pub fn point(self, point: DVec2) -> DVec2 {
        self.centre + self.matrix * (point - self.centre) + self.shift
    }

    pub fn wall(self, wall: Segment) -> Segment {
        Segment::new(self.point(wall.a), self.point(wall.b))
    }

    pub fn solid(self, solid: &SolidShape) -> SolidShape {
        solid.placed(|corner| self.point(corner))
    }

    fn is_mirror(self) -> bool {
        self.matrix.determinant() < 0.0
    }

    /// A door goes the way that its image would.
    pub fn group(self, group: &Group) -> Group {
        let mut group = group.clone();
        group.walls = group.walls.iter().map(|&wall| self.wall(wall)).collect();
        group.solids = group.solids.iter().map(|solid| self.solid(solid)).collect();
        match group.track.as_mut().map(|track| &mut track.motion) {
            Some(WallMotion::Shuttle { by, .. }) => *by = self.matrix * *by + 0.0,
            Some(
                WallMotion::Swing { pivot, degrees, .. }
                | WallMotion::Spin { pivot, degrees_per_second: degrees },
            ) => {
                *pivot = self.point(*pivot);
                *degrees *= if self.is_mirror() { -1.0 } else { 1.0 };
            }
            _ => {}
        }
        group
    }

    /// Maps all that is selected. A group that is selected whole takes its track along.
    pub fn apply(self, draft: &mut Draft, ids: &Selection) {
        let level = &draft.level.edited;
        for (id, wall) in selection::walls(level, ids) {
            let Segment { a, b } = self.wall(wall);
            // A mirror swaps left and right, and a one-way wall blocks from its left.
            let is_one_way =
                level.groups.of_wall(id).is_some_and(|group| group.properties.kind.is_one_way);
            draft.set(
                id,
                if is_one_way && self.is_mirror() {
                    Segment::new(b, a)
                } else {
                    Segment::new(a, b)
                },
            );
        }
        for (key, solid) in selection::solids(level, ids) {
            draft.solids.replace(key, vec![self.solid(solid)]);
        }
        draft.things.extend(
            ids.things.iter().filter_map(|thing| thing.mapped(level, |point| self.point(point))),
        );
        for (id, part) in selection::by_group(level, ids) {
            let group = &level.groups[&id];
            let is_whole = part.count() == group.walls.len() + group.properties.solids.len();
            if is_whole && group.properties.track.is_some() {
                draft.set_group(id, self.group(&group.properties));
            }
        }
    }
}
