//! One verdict, and where its marker goes.

use bevy::prelude::*;
use collision::{DVec2, Intersection, Segment, Verdict};

use super::palette;
use super::shapes::marker;

/// The verdict on two segments, as it is marked on screen.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Mark {
    /// Two walls, or a move and then a wall.
    pub pair: [Segment; 2],
    /// What the two share.
    pub intersection: Intersection,
    /// Where the marker goes.
    pub point: DVec2,
    /// What it is about.
    pub kind: MarkKind,
}

/// What a marker is about, and its verdict.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MarkKind {
    /// A body's move against a wall.
    Move(Verdict),
    /// A wall against another.
    Walls(Verdict),
}

impl Mark {
    pub(super) fn of_walls(pair: [Segment; 2], intersection: Intersection) -> Self {
        let point = match intersection {
            Intersection::Apart => pair[1].closest_point(pair[0].b),
            Intersection::Crossing(point) | Intersection::Touching(point) => point,
            Intersection::Overlapping(stretch) => stretch.bounds().centre(),
        };
        Self { pair, intersection, point, kind: MarkKind::Walls(intersection.verdict()) }
    }

    pub(super) fn of_move(line: Segment, wall: Segment, intersection: Intersection) -> Self {
        Self {
            kind: MarkKind::Move(intersection.verdict()),
            ..Self::of_walls([line, wall], intersection)
        }
    }

    /// Whether it is of two walls that cross or overlap.
    pub fn is_fault(&self) -> bool {
        matches!(self.kind, MarkKind::Walls(Verdict::Crossing | Verdict::Overlapping))
    }
}

impl MarkKind {
    /// Walls that touch are as they should be, so they get the least mark that can be seen.
    pub const JOINT: Self = Self::Walls(Verdict::Touching);

    /// The marker's lines, when a pixel is this many units.
    pub fn shape(self, centre: DVec2, pixel: f64) -> Vec<Segment> {
        let (Self::Move(verdict) | Self::Walls(verdict)) = self;
        let pixels = match verdict {
            _ if self == Self::JOINT => 2.0,
            Verdict::Apart => 3.5,
            Verdict::Touching | Verdict::Crossing | Verdict::Overlapping => 6.0,
        };
        marker(verdict, centre, pixels * pixel)
    }

    /// The marker's colour.
    pub fn colour(self) -> Color {
        match self {
            Self::JOINT => palette::JOINT,
            Self::Move(Verdict::Apart) => palette::QUIET,
            Self::Move(_) => palette::CONTACT,
            Self::Walls(verdict) => palette::of_verdict(verdict),
        }
    }
}
