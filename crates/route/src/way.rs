//! A way, as lines and arcs.

use std::f64::consts::TAU;
use std::sync;

use collision::limits::COORDINATE;
use collision::{Bounds, DVec2, Segment, Shape};

use crate::walls::WallStore;

/// The path of a body's centre.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "(DVec2, Vec<Piece>)", into = "(DVec2, Vec<Piece>)"))]
pub struct Way {
    start: DVec2,
    end: DVec2,
    length: f64,
    /// Shared, so that a copy for rollback is cheap.
    pieces: sync::Arc<[Piece]>,
    /// How far along the way each piece ends.
    distances: sync::Arc<[f64]>,
}

/// A part of a [`Way`]. Each begins where the last ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Piece {
    /// Straight, from `a` to `b`.
    Line(Segment),
    /// Round a wall's end.
    Arc(Arc),
}

/// A part of a circle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Arc {
    /// The wall's end that it goes round.
    pub centre: DVec2,
    /// Where it begins.
    pub from: DVec2,
    /// Where it ends.
    pub to: DVec2,
    /// Radians, anticlockwise.
    pub turn: f64,
}

impl Arc {
    /// The distance from the centre.
    pub fn radius(&self) -> f64 {
        self.centre.distance(self.from)
    }
}

impl Piece {
    /// The distance along it.
    pub fn length(&self) -> f64 {
        match self {
            Self::Line(line) => line.length(),
            Self::Arc(arc) => arc.radius() * arc.turn.abs(),
        }
    }

    /// Where it ends.
    pub fn end(&self) -> DVec2 {
        match self {
            Self::Line(line) => line.b,
            Self::Arc(arc) => arc.to,
        }
    }

    /// The point at this share of its length, from 0 to 1.
    pub fn point_at(&self, share: f64) -> DVec2 {
        match self {
            _ if share >= 1.0 => self.end(),
            Self::Line(line) => line.a + (line.b - line.a) * share,
            Self::Arc(arc) => arc.centre + unit(share * arc.turn).rotate(arc.from - arc.centre),
        }
    }

    /// The way that it is going at that share, as a unit vector.
    pub(crate) fn heading_at(&self, share: f64) -> DVec2 {
        let heading = match self {
            Self::Line(line) => line.b - line.a,
            Self::Arc(arc) => (self.point_at(share) - arc.centre).perp() * arc.turn.signum(),
        };
        heading.normalize_or_zero()
    }

    /// The share at which it is nearest to `point`.
    pub(crate) fn share_nearest(&self, point: DVec2) -> f64 {
        let share = match self {
            Self::Line(line) => {
                (point - line.a).dot(line.b - line.a) / line.a.distance_squared(line.b)
            }
            Self::Arc(arc) => {
                0.5 + angle_between(self.point_at(0.5) - arc.centre, point - arc.centre) / arc.turn
            }
        };
        share.clamp(0.0, 1.0)
    }
}

impl Way {
    /// Pieces with no length are left out.
    pub(crate) fn new(start: DVec2, pieces: impl IntoIterator<Item = Piece>) -> Self {
        let pieces: sync::Arc<[Piece]> =
            pieces.into_iter().filter(|piece| piece.length() > 0.0).collect();
        let mut length = 0.0;
        let ends = pieces.iter().map(|piece| {
            length += piece.length();
            length
        });
        let distances = ends.collect();
        Self { start, end: pieces.last().map_or(start, Piece::end), length, pieces, distances }
    }

    /// The distance along it, arcs included.
    pub fn length(&self) -> f64 {
        self.length
    }

    /// Where it begins.
    pub fn start(&self) -> DVec2 {
        self.start
    }

    /// Where it ends.
    pub fn end(&self) -> DVec2 {
        self.end
    }

    /// Its lines and arcs, in order.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The point this far along it. Past either end, it is that end.
    pub fn point_at(&self, distance: f64) -> DVec2 {
        let stretch = self.stretches_from(distance).next();
        stretch.map_or(self.end, |stretch| stretch.piece.point_at(stretch.share_at(distance)))
    }

    /// The piece that this distance falls in, and those after it.
    pub(crate) fn stretches_from(&self, distance: f64) -> impl Iterator<Item = Stretch<'_>> {
        let first = self.distances.partition_point(|&end| end <= distance);
        (first..self.pieces.len()).map(|index| Stretch {
            piece: &self.pieces[index],
            begins: index.checked_sub(1).map_or(0.0, |before| self.distances[before]),
            ends: self.distances[index],
        })
    }

    /// The way as a polyline, which cuts inside no arc by more than 0.001 of its radius.
    pub fn points(&self) -> Vec<DVec2> {
        // The angle of a chord that sags by just under that.
        const MOST_TURN: f64 = 0.089;
        let mut points = vec![self.start];
        for piece in self.pieces() {
            let chords = match piece {
                Piece::Line(_) => 1,
                Piece::Arc(arc) => (arc.turn.abs() / MOST_TURN).ceil() as u32,
            };
            let shares = (1..=chords).map(|chord| f64::from(chord) / f64::from(chords));
            points.extend(shares.map(|share| piece.point_at(share)));
        }
        points
    }

    /// The same way, with a straight line to it from `start` and one from it to `end`.
    pub(crate) fn between(&self, start: DVec2, end: DVec2) -> Self {
        if (start, end) == (self.start, self.end) {
            return self.clone();
        }
        let [first, last] =
            [(start, self.start), (self.end, end)].map(|ends| Piece::Line(ends.into()));
        Self::new(start, [first].iter().chain(self.pieces()).chain([&last]).copied())
    }

    /// Whether its numbers are such as a router gives. One that was read from a file may have any.
    pub(crate) fn is_within_limits(&self) -> bool {
        let is_near = |point: DVec2| point.abs().cmple(DVec2::splat(2.0 * COORDINATE.max)).all();
        is_near(self.start)
            && self.pieces.iter().all(|piece| match *piece {
                Piece::Line(line) => is_near(line.a) && is_near(line.b),
                Piece::Arc(arc) => {
                    [arc.centre, arc.from, arc.to].into_iter().all(is_near)
                        && arc.turn.abs() <= 2.0 * TAU
                }
            })
    }

    /// Whether a body can follow it among these walls, but for a graze. Only the pieces whose boxes are
    /// `in_doubt` are tested.
    pub(crate) fn is_clear_of(
        &self,
        walls: &WallStore,
        shape: Shape,
        in_doubt: impl Fn(Bounds) -> bool,
    ) -> bool {
        const GRAZE: f64 = 0.02;
        let slim = shape.scaled(1.0 - GRAZE);
        let is_clear = |piece: &Piece| {
            let area = match piece {
                Piece::Line(line) => line.bounds(),
                Piece::Arc(arc) => Bounds::around(arc.centre, arc.radius()),
            };
            let is_passable = || match *piece {
                Piece::Line(line) => walls.is_clear(line, slim),
                Piece::Arc(_) => (1..8)
                    .all(|eighth| walls.is_clear_at(piece.point_at(f64::from(eighth) / 8.0), slim)),
            };
            !in_doubt(area.grown(shape.outer_radius()))
                || (walls.is_clear_at(piece.end(), slim) && is_passable())
        };
        !(in_doubt(Bounds::around(self.end, 0.0)) && walls.is_in_solid(self.end))
            && self.pieces.iter().all(is_clear)
    }

    /// The first part of the way, up to this distance along it.
    #[must_use]
    pub fn cut_at(&self, distance: f64) -> Self {
        let kept = self.stretches_from(0.0).take_while(|stretch| stretch.begins < distance);
        let cut = kept.map(|stretch| {
            let share = stretch.share_at(distance);
            let to = stretch.piece.point_at(share);
            match *stretch.piece {
                Piece::Line(line) => Piece::Line(Segment::new(line.a, to)),
                Piece::Arc(arc) => Piece::Arc(Arc { to, turn: share * arc.turn, ..arc }),
            }
        });
        Self::new(self.start, cut)
    }

    /// Another way, which ends this far along this one, and then the rest of this one.
    pub(crate) fn joined_by(&self, other: &Self, distance: f64) -> Self {
        let rest = self.stretches_from(distance).map(|stretch| {
            let share = stretch.share_at(distance);
            let from = stretch.piece.point_at(share);
            match *stretch.piece {
                Piece::Line(line) => Piece::Line(Segment::new(from, line.b)),
                Piece::Arc(arc) => Piece::Arc(Arc { from, turn: (1.0 - share) * arc.turn, ..arc }),
            }
        });
        Self::new(other.start, other.pieces.iter().copied().chain(rest))
    }
}

impl From<(DVec2, Vec<Piece>)> for Way {
    fn from((start, pieces): (DVec2, Vec<Piece>)) -> Self {
        Self::new(start, pieces)
    }
}

impl From<Way> for (DVec2, Vec<Piece>) {
    fn from(way: Way) -> Self {
        (way.start, way.pieces.to_vec())
    }
}

/// A piece, and the distances along its way between which it lies.
#[derive(Clone, Copy)]
pub(crate) struct Stretch<'a> {
    pub piece: &'a Piece,
    pub begins: f64,
    pub ends: f64,
}

impl Stretch<'_> {
    pub fn share_at(&self, distance: f64) -> f64 {
        if distance >= self.ends {
            return 1.0;
        }
        ((distance - self.begins) / (self.ends - self.begins)).max(0.0)
    }

    pub fn distance_at(&self, share: f64) -> f64 {
        self.begins + share * (self.ends - self.begins)
    }
}

/// The unit vector at this angle. With `libm`, it is the same on every platform.
pub(crate) fn unit(radians: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(radians);
    DVec2::new(cos, sin)
}

/// Radians anticlockwise from one direction to another, from -π to π.
pub(crate) fn angle_between(from: DVec2, to: DVec2) -> f64 {
    libm::atan2(from.perp_dot(to), from.dot(to))
}
