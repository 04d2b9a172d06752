//! The one source of walls, for the slide and for games.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use collision::{Bounds, DVec2, Feature, Hit, Layers, OutOfRange, Segment, Sweep, WallKind, Walls};

use super::{HasWalls, WallMap, WallReader};

/// All the [`Wall`](crate::Wall)s, [`WallShape`](crate::WallShape)s and
/// [`MovingWalls`](crate::MovingWalls). Ask it, or pass it to any
/// function of [`collision`].
///
/// Points and moves are each a `Vec2`, `DVec2` or `[f64; 2]`. One past the limits is an error.
///
/// ```
/// use bevy::prelude::*;
/// use wallslide::prelude::*;
///
/// fn bounce_a_laser(walls: WallQuery) -> Result {
///     let beam = DVec2::new(600.0, 800.0);
///     if let Some(hit) = walls.cast_ray(Vec2::ZERO, beam)? {
///         let next = walls.cast_ray(hit.point, beam.reflect(hit.normal))?;
///         println!("{}, then {next:?}", hit.wall);
///     }
///     Ok(())
/// }
/// # bevy::ecs::system::assert_is_system::<_, (), _>(bounce_a_laser);
/// ```
#[derive(SystemParam)]
#[doc(alias = "SpatialQuery")]
pub struct WallQuery<'w, 's> {
    map: Res<'w, WallMap>,
    walls: Query<'w, 's, (), HasWalls>,
}

/// A wall that a [`WallQuery`] found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WallHit {
    /// The entity with the [`Wall`](crate::Wall) or [`WallShape`](crate::WallShape).
    pub wall: Entity,
    /// The wall, or that side of the shape, in world space.
    pub segment: Segment,
    /// How far away the wall is, or how far the cast got.
    pub distance: f64,
    /// The point of the wall that is nearest, or was hit.
    pub point: DVec2,
    /// The unit vector out of the wall at that point, on the side asked from.
    pub normal: DVec2,
    /// Whether the point is on the face or at an end.
    pub feature: Feature,
}

impl WallQuery<'_, '_> {
    /// The first wall on the line from `from` to `from + by`. `None` means a clear line of sight.
    pub fn cast_ray(
        &self,
        from: impl Into<DVec2>,
        by: impl Into<DVec2>,
    ) -> Result<Option<WallHit>, OutOfRange> {
        self.filter(|_| true).cast_ray(from, by)
    }

    /// The first wall that stops a circle moving from `from` by `by`. One that it only grazes, runs
    /// along or leaves does not.
    pub fn cast_circle(
        &self,
        from: impl Into<DVec2>,
        radius: f64,
        by: impl Into<DVec2>,
    ) -> Result<Option<WallHit>, OutOfRange> {
        self.filter(|_| true).cast_circle(from, radius, by)
    }

    /// The wall nearest to `point`, if one is no further than `within`, which may be infinite.
    pub fn nearest_wall(
        &self,
        point: impl Into<DVec2>,
        within: f64,
    ) -> Result<Option<WallHit>, OutOfRange> {
        self.filter(|_| true).nearest_wall(point, within)
    }

    /// Whether a circle is clear of the walls. One that only touches fits.
    pub fn fits(&self, centre: impl Into<DVec2>, radius: f64) -> Result<bool, OutOfRange> {
        self.filter(|_| true).fits(centre, radius)
    }

    /// All the walls but this entity's.
    pub fn ignoring(&self, wall: Entity) -> FilteredWalls<'_, impl Fn(Entity) -> bool> {
        self.filter(move |other| other != wall)
    }

    /// The walls that are on none of these layers: those that a body with that
    /// [`IgnoreLayers`](crate::IgnoreLayers) meets.
    pub fn ignoring_layers(&self, layers: Layers) -> FilteredWalls<'_, impl Fn(Entity) -> bool> {
        self.filter(|_| true).ignoring_layers(layers)
    }

    /// The walls of the entities that `keep` accepts.
    pub fn filter<F: Fn(Entity) -> bool>(&self, keep: F) -> FilteredWalls<'_, F> {
        FilteredWalls { walls: self.reader(), keep, ignored: Layers::NONE }
    }

    /// The entity of the wall that a result of [`collision`] names by number. `None` once that wall
    /// has gone.
    #[inline]
    pub fn entity(&self, wall: usize) -> Option<Entity> {
        self.map.entity(wall)
    }

    #[inline]
    pub(crate) fn reader(&self) -> WallReader<'_> {
        WallReader::new(&self.map, &self.walls)
    }
}

impl Walls for WallQuery<'_, '_> {
    #[inline]
    fn near(&self, bounds: Bounds, visit: impl FnMut(usize, Segment)) {
        self.reader().near(bounds, visit);
    }

    fn along(&self, sweep: Sweep, visit: impl FnMut(usize, Segment) -> f64) {
        self.reader().along(sweep, visit);
    }

    #[inline]
    fn wall_kind(&self, wall: usize) -> WallKind {
        self.reader().wall_kind(wall)
    }

    #[inline]
    fn has_one_way(&self) -> bool {
        self.reader().has_one_way()
    }
}

/// Some of a [`WallQuery`]'s walls. Ask it, or pass it to any function of [`collision`].
pub struct FilteredWalls<'a, F> {
    walls: WallReader<'a>,
    keep: F,
    ignored: Layers,
}

impl<F: Fn(Entity) -> bool> FilteredWalls<'_, F> {
    /// Leaves out the walls on these layers too.
    #[must_use]
    pub fn ignoring_layers(mut self, layers: Layers) -> Self {
        self.ignored.0 |= layers.0;
        self
    }

    /// [`WallQuery::cast_ray`], among these walls.
    pub fn cast_ray(
        &self,
        from: impl Into<DVec2>,
        by: impl Into<DVec2>,
    ) -> Result<Option<WallHit>, OutOfRange> {
        Ok(self.named(collision::cast_ray(self, from.into(), by.into())?))
    }

    /// [`WallQuery::cast_circle`], among these walls.
    pub fn cast_circle(
        &self,
        from: impl Into<DVec2>,
        radius: f64,
        by: impl Into<DVec2>,
    ) -> Result<Option<WallHit>, OutOfRange> {
        Ok(self.named(collision::cast_circle(self, from.into(), radius, by.into())?))
    }

    /// [`WallQuery::nearest_wall`], among these walls.
    pub fn nearest_wall(
        &self,
        point: impl Into<DVec2>,
        within: f64,
    ) -> Result<Option<WallHit>, OutOfRange> {
        Ok(self.named(collision::nearest_wall(self, point.into(), within)?))
    }

    /// [`WallQuery::fits`], among these walls.
    pub fn fits(&self, centre: impl Into<DVec2>, radius: f64) -> Result<bool, OutOfRange> {
        collision::fits(self, centre.into(), radius)
    }

    fn keeps(&self, number: usize) -> bool {
        !self.ignored.contains(self.walls.wall_kind(number).layer)
            && self.walls.entity(number).is_some_and(&self.keep)
    }

    fn named(&self, hit: Option<Hit>) -> Option<WallHit> {
        let Hit { wall, segment, distance, point, normal, feature, .. } = hit?;
        Some(WallHit { wall: self.walls.entity(wall)?, segment, distance, point, normal, feature })
    }
}

impl<F: Fn(Entity) -> bool> Walls for FilteredWalls<'_, F> {
    fn near(&self, bounds: Bounds, mut visit: impl FnMut(usize, Segment)) {
        self.walls.near(bounds, |number, wall| {
            if self.keeps(number) {
                visit(number, wall);
            }
        });
    }

    fn along(&self, sweep: Sweep, mut visit: impl FnMut(usize, Segment) -> f64) {
        self.walls.along(sweep, |number, wall| {
            if self.keeps(number) { visit(number, wall) } else { sweep.length }
        });
    }

    fn wall_kind(&self, wall: usize) -> WallKind {
        self.walls.wall_kind(wall)
    }

    fn has_one_way(&self) -> bool {
        self.walls.has_one_way()
    }
}
