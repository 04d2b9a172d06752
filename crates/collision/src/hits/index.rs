//! One index of bodies, for every question about them.

use std::sync::OnceLock;

use glam::DVec2;

use super::{Area, Trajectory};
use crate::index::BoxGrid;
use crate::limits::{COORDINATE, Limit};
use crate::motion::{Pose, vector_order};
use crate::{Bounds, LayerFilter, OutOfRange, Shape};

/// Bodies, each under an id of your own. Filling it is cheap: it is sorted only if a question is asked.
///
/// Each question takes a closure, which says which bodies count.
#[derive(Clone, Debug)]
#[doc(alias = "broad_phase")]
pub struct BodyIndex<T> {
    bodies: Vec<IndexedBody<T>>,
    grid: OnceLock<BoxGrid>,
    total_width: f64,
}

/// A body in a [`BodyIndex`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct IndexedBody<T> {
    /// Its id.
    pub id: T,
    /// How it moved in the last tick. Only projectiles and swings go by that; other questions take it where it ended.
    pub trajectory: Trajectory,
    /// Its shape.
    pub shape: Shape,
    /// Its layers and its mask.
    pub layers: LayerFilter,
    /// Counts from 1, in the order of insertion.
    pub(super) rank: u32,
}

impl<T> Default for BodyIndex<T> {
    fn default() -> Self {
        Self { bodies: Vec::new(), grid: OnceLock::new(), total_width: 0.0 }
    }
}

impl<T: Copy> BodyIndex<T> {
    /// Empties it, and keeps its memory.
    pub fn clear(&mut self) {
        self.bodies.clear();
        self.grid.take();
        self.total_width = 0.0;
    }

    /// Adds a body that stands at a point, or has moved along a [`Trajectory`]. One past the limits is left out.
    #[inline]
    pub fn insert(
        &mut self,
        id: T,
        trajectory: impl Into<Trajectory>,
        shape: impl Into<Shape>,
        layers: LayerFilter,
    ) -> Result<(), OutOfRange> {
        let (trajectory, shape) = (trajectory.into(), shape.into().checked()?);
        trajectory.check()?;
        self.grid.take();
        self.total_width += shape.size().max_element();
        let rank = self.bodies.len() as u32 + 1;
        self.bodies.push(IndexedBody { id, trajectory, shape, layers, rank });
        Ok(())
    }

    /// The bodies that overlap an area, the nearest to its origin first.
    pub fn in_area(
        &self,
        area: Area,
        pose: Pose,
        keep: impl Fn(&IndexedBody<T>) -> bool,
    ) -> Result<Vec<T>, OutOfRange> {
        let origin = COORDINATE.check_point("a coordinate of the position", pose.translation)?;
        crate::limits::ANGLE.check("the angle", pose.angle)?;
        let mut found = Vec::new();
        self.near(Bounds::around(origin, area.checked()?.reach()), |body| {
            if area.distance_to(pose, body.trajectory.end(), body.shape) < 0.0 && keep(body) {
                found.push(body);
            }
        });
        found.sort_by(|p, q| p.order_from(origin, q));
        Ok(found.into_iter().map(|body| body.id).collect())
    }

    /// The body whose outline is nearest to a point, and that distance, if it is no more than `within`.
    pub fn nearest(
        &self,
        point: DVec2,
        within: f64,
        keep: impl Fn(&IndexedBody<T>) -> bool,
    ) -> Result<Option<(T, f64)>, OutOfRange> {
        COORDINATE.check_point("a coordinate of the position", point)?;
        Limit::new(0.0, f64::INFINITY).check("the distance to search", within)?;
        let within = within.min(4.0 * COORDINATE.max);
        // Start small and widen, so that the cost follows the distance found and not `within`.
        let mut reach = within.min(self.mean_width());
        loop {
            let mut nearest: Option<&IndexedBody<T>> = None;
            self.near(Bounds::around(point, reach), |body| {
                if nearest.is_none_or(|known| body.order_from(point, known).is_lt()) && keep(body) {
                    nearest = Some(body);
                }
            });
            let found = nearest.map(|body| (body.id, body.distance_from(point).max(0.0)));
            match found.filter(|&(_, distance)| distance <= reach) {
                None if reach < within => reach = within.min(2.0 * reach),
                found => return Ok(found),
            }
        }
    }

    /// Visits each body that has been in a box during the tick, and some that have not.
    #[inline]
    pub(super) fn near<'a>(&'a self, bounds: Bounds, mut visit: impl FnMut(&'a IndexedBody<T>)) {
        let grid = self.grid.get_or_init(|| {
            let mut grid = BoxGrid::default();
            grid.reset(
                self.bodies.iter().map(|body| Some(body.trajectory.swept_bounds(body.shape))),
            );
            grid
        });
        grid.near(bounds, |index| visit(&self.bodies[index]));
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.bodies.is_empty()
    }

    /// With no bodies, any width will do.
    #[inline]
    pub(super) fn mean_width(&self) -> f64 {
        if self.is_empty() { COORDINATE.max } else { self.total_width / self.bodies.len() as f64 }
    }
}

impl<T> IndexedBody<T> {
    #[inline]
    pub(super) fn distance_from(&self, point: DVec2) -> f64 {
        self.shape.distance_to_point(point - self.trajectory.end())
    }

    fn order_from(&self, point: DVec2, other: &Self) -> std::cmp::Ordering {
        let by_distance = self.distance_from(point).total_cmp(&other.distance_from(point));
        let by_place = vector_order(self.trajectory.end(), other.trajectory.end());
        by_distance.then(by_place).then(self.rank.cmp(&other.rank))
    }
}
