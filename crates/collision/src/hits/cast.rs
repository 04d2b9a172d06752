//! Casts among walls and bodies together.

use glam::{DVec2, IVec2};

use super::walls::{first_wall, walls_entered};
use super::{BodyIndex, IndexedBody};
use crate::motion::{BodyHit, check_cast, share_to_touch, touch_on, vector_order};
use crate::obstacle::Body;
use crate::tolerance::SEARCH_MARGIN;
use crate::{Bounds, Hit, OutOfRange, Walls, cast_ray, solid_at};

/// A long line is searched in pieces of about this many bodies' widths, so that the cost follows its length and not
/// the area of its box.
const WIDTHS_PER_PIECE: f64 = 8.0;
const MOST_PIECES: f64 = 1024.0;

/// A wall or a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Struck<W, T> {
    /// By its id in the [`Walls`].
    Wall(W),
    /// By its id in the [`BodyIndex`].
    Body(T),
}

/// A hit on a wall or on a body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Strike<W, T> {
    /// What was hit.
    pub struck: Struck<W, T>,
    /// The cell, if that is a tile.
    pub tile: Option<IVec2>,
    /// How far the cast had gone.
    pub distance: f64,
    /// The point that was hit.
    pub point: DVec2,
    /// The unit vector out of the wall or the body there.
    pub normal: DVec2,
    /// Breaks ties: 0 for a wall, and otherwise the body's rank.
    rank: u32,
}

impl<W: Copy, T> Strike<W, T> {
    pub(super) fn on_wall(walls: &(impl Walls<Id = W> + ?Sized), hit: Hit<W>) -> Self {
        let Hit { wall, distance, point, normal, .. } = hit;
        Self {
            struck: Struck::Wall(wall),
            tile: walls.tile_touched(wall, point),
            distance,
            point,
            normal,
            rank: 0,
        }
    }

    /// The hit, if it is on a body.
    pub fn on_body(self) -> Option<BodyHit<T>> {
        let Self { struck: Struck::Body(body), distance, point, normal, .. } = self else {
            return None;
        };
        Some(BodyHit { body, distance, point, normal })
    }

    /// The same hit, with another id for its wall.
    pub fn map_wall<New>(self, rename: impl FnOnce(W) -> New) -> Strike<New, T> {
        let Self { struck, tile, distance, point, normal, rank } = self;
        let struck = match struck {
            Struck::Wall(wall) => Struck::Wall(rename(wall)),
            Struck::Body(body) => Struck::Body(body),
        };
        Strike { struck, tile, distance, point, normal, rank }
    }

    pub(super) fn order(&self, other: &Self) -> std::cmp::Ordering {
        let by_distance = self.distance.total_cmp(&other.distance);
        by_distance.then(vector_order(self.point, other.point)).then(self.rank.cmp(&other.rank))
    }
}

/// A circle that goes straight between two times of a tick.
#[derive(Clone, Copy)]
pub(super) struct Flight {
    pub from: DVec2,
    pub by: DVec2,
    pub radius: f64,
    /// `None` for a cast, which takes no time, and is not stopped by a body that it is leaving.
    pub times: Option<[f64; 2]>,
}

impl Flight {
    fn cast(from: DVec2, radius: f64, by: DVec2) -> Result<Self, OutOfRange> {
        check_cast(from, radius, by)?;
        Ok(Self { from, by, radius, times: None })
    }

    /// Whether it is short, and nothing comes into its box. That holds for most shots in most ticks, and asking
    /// it first makes a tick of shots 1.7 times as fast.
    #[inline]
    pub fn is_surely_clear<T: Copy>(&self, walls: &impl Walls, bodies: &BodyIndex<T>) -> bool {
        if bodies.is_empty() || self.by.abs().max_element() > WIDTHS_PER_PIECE * bodies.mean_width()
        {
            return false;
        }
        let bounds =
            Bounds::spanning(self.from, self.from + self.by).grown(self.radius + SEARCH_MARGIN);
        let mut is_clear = solid_at(walls, self.from).is_none();
        walls.prepared_near(bounds, |_, _| is_clear = false);
        bodies.near(bounds, |_| is_clear = false);
        is_clear
    }

    /// The share of it at which it first touches a body, and where that body then is.
    #[inline]
    fn meeting<T>(&self, body: &IndexedBody<T>) -> Option<(f64, DVec2)> {
        let both = Body::of(body.shape).plus(Body::new(self.radius));
        let Some([first, last]) = self.times else {
            let centre = body.trajectory.end();
            return Some((share_to_touch(centre - self.from, self.by, both)?, centre));
        };
        let share_at = |time: f64| if last > first { (time - first) / (last - first) } else { 0.0 };
        let offset_at = |time| body.trajectory.at(time) - (self.from + self.by * share_at(time));
        let mut time = first;
        loop {
            let next = body.trajectory.next_turn(time).min(last);
            let offset = offset_at(time);
            let is_inside = both.core_distance(offset) < both.radius;
            let part = if is_inside {
                Some(0.0)
            } else {
                share_to_touch(offset, offset - offset_at(next), both)
            };
            if let Some(then) = part.map(|part| time + part * (next - time)) {
                return Some((share_at(then), body.trajectory.at(then)));
            }
            if next >= last {
                return None;
            }
            time = next;
        }
    }
}

impl<T: Copy> BodyIndex<T> {
    /// The first wall or body that stops a circle moving from `from` by `by`. With no radius, that is a ray. One that it
    /// only grazes or is leaving does not stop it, so a cast from a body's own centre never hits that body.
    pub fn cast<W: Walls + ?Sized>(
        &self,
        walls: &W,
        from: DVec2,
        radius: f64,
        by: DVec2,
        keep: impl Fn(&IndexedBody<T>) -> bool,
    ) -> Result<Option<Strike<W::Id, T>>, OutOfRange> {
        let flight = Flight::cast(from, radius, by)?;
        let mut first = first_wall(walls, from, radius, by)?.map(|hit| Strike::on_wall(walls, hit));
        let limit = first.map_or(f64::INFINITY, |first| first.distance);
        self.along(flight, limit, keep, |_, _, strike| {
            let best = first.filter(|first| first.order(&strike).is_le()).unwrap_or(strike);
            first.insert(best).distance
        });
        Ok(first)
    }

    /// Every wall and body that it goes into, in order. Walls that it is in at once, such as a thick rock's, are one hit.
    pub fn cast_all<W: Walls + ?Sized>(
        &self,
        walls: &W,
        from: DVec2,
        radius: f64,
        by: DVec2,
        keep: impl Fn(&IndexedBody<T>) -> bool,
    ) -> Result<Vec<Strike<W::Id, T>>, OutOfRange> {
        let flight = Flight::cast(from, radius, by)?;
        let on_walls = walls_entered(walls, from, radius, by)?.into_iter();
        let mut all: Vec<_> = on_walls.map(|hit| Strike::on_wall(walls, hit)).collect();
        self.along(flight, f64::INFINITY, keep, |_, _, strike| {
            all.push(strike);
            f64::INFINITY
        });
        all.sort_by(Strike::order);
        Ok(all)
    }

    /// Whether no wall or body is between two points. A body that either point is in does not count.
    #[doc(alias = "line_of_sight")]
    pub fn sees<W: Walls + ?Sized>(
        &self,
        walls: &W,
        from: DVec2,
        to: DVec2,
        keep: impl Fn(&IndexedBody<T>) -> bool,
    ) -> Result<bool, OutOfRange> {
        if cast_ray(walls, from, to - from)?.is_some() {
            return Ok(false);
        }
        let is_between = |body: &IndexedBody<T>| {
            body.distance_from(from) > 0.0 && body.distance_from(to) > 0.0 && keep(body)
        };
        Ok(self.cast(&[], from, 0.0, to - from, is_between)?.is_none())
    }

    /// Visits each body that a flight meets within a distance, once, with the share of the flight at which it does.
    /// `visit` returns the distance that is still of interest.
    #[inline]
    pub(super) fn along<W>(
        &self,
        flight: Flight,
        mut limit: f64,
        keep: impl Fn(&IndexedBody<T>) -> bool,
        mut visit: impl FnMut(&IndexedBody<T>, f64, Strike<W, T>) -> f64,
    ) {
        let Flight { from, by, radius, .. } = flight;
        let length = by.length();
        let pieces =
            (length / (WIDTHS_PER_PIECE * self.mean_width())).ceil().clamp(1.0, MOST_PIECES);
        for piece in (0..pieces as u32).map(f64::from) {
            let [first, last] = [piece / pieces, (piece + 1.0) / pieces];
            if first * length > limit {
                return;
            }
            let bounds = Bounds::spanning(from + by * first, from + by * last);
            self.near(bounds.grown(radius + SEARCH_MARGIN), |body| {
                let is_in_piece = |share: f64| share >= first && (share < last || last == 1.0);
                if let Some((share, centre)) = flight.meeting(body)
                    && is_in_piece(share)
                    && share * length <= limit
                    && keep(body)
                {
                    let (point, normal) = touch_on(Body::of(body.shape), centre, from + by * share);
                    let (struck, distance) = (Struck::Body(body.id), share * length);
                    limit = limit.min(visit(
                        body,
                        share,
                        Strike { struck, tile: None, distance, point, normal, rank: body.rank },
                    ));
                }
            });
        }
    }
}
