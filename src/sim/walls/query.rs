//! The one source of walls, for the slide and for games.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use collision::motion::ColliderId;
use collision::{Bounds, DVec2, Feature, Hit, Layers, OutOfRange, Segment, Sweep, WallKind, Walls};

use super::changes::{ChangeCursor, WallChange};
use super::kinds::KindOfWalls;
use super::map::{WallMap, WallRef};
use super::{MovingWalls, Wall, WallShape};

/// All the [`Wall`]s, [`WallShape`]s and [`MovingWalls`], in world space. Ask it, or pass it to any
/// function of [`collision`].
///
/// Points and moves are each a `Vec2`, `DVec2` or `[f64; 2]`. One past the limits is an error.
#[derive(SystemParam)]
#[doc(alias = "SpatialQuery")]
pub struct WallQuery<'w, 's> {
    pub(crate) map: Res<'w, WallMap>,
    walls: Query<'w, 's, KindOfWalls, Or<(With<Wall>, With<WallShape>, With<MovingWalls>)>>,
}

/// A wall that a [`WallQuery`] found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WallHit {
    /// The entity with the walls.
    pub wall: Entity,
    /// Which of its segments was found, from 0.
    pub index: usize,
    /// That segment, in world space.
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

impl<'w, 's> WallQuery<'w, 's> {
    /// The first wall on the line from `from` to `from + by`. `None` means a clear line of sight.
    /// A wall that the ray starts on and leaves does not stop it.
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
        FilteredWalls { walls: self, keep, ignored: Layers::NONE, has_moving: true }
    }

    /// All but the [`MovingWalls`].
    pub fn fixed(&self) -> FilteredWalls<'_, impl Fn(Entity) -> bool> {
        FilteredWalls { has_moving: false, ..self.filter(|_| true) }
    }

    /// The changes to fixed walls since this cursor was last used, for keeping something that is made from
    /// them up to date. `None` means that anything may have changed: the cursor is new, or far behind.
    pub fn changes(
        &self,
        cursor: &mut ChangeCursor,
    ) -> Option<impl Iterator<Item = WallChange> + use<'_, 'w, 's>> {
        self.map.fixed.changes.read(cursor)
    }

    /// Whether any of those [`changes`](Self::changes) is on a layer that is not `ignored`.
    pub fn has_changed(&self, cursor: &mut ChangeCursor, ignored: Layers) -> bool {
        self.changes(cursor)
            .is_none_or(|mut changes| changes.any(|change| !ignored.contains(change.layer)))
    }
}

impl Walls for WallQuery<'_, '_> {
    type Id = WallRef;

    #[inline]
    fn near(&self, bounds: Bounds, visit: impl FnMut(WallRef, Segment)) {
        self.filter(|_| true).near(bounds, visit);
    }

    fn along(&self, sweep: Sweep, visit: impl FnMut(WallRef, Segment) -> f64) {
        self.filter(|_| true).along(sweep, visit);
    }

    fn wall_kind(&self, wall: WallRef) -> WallKind {
        self.walls.get(wall.entity).map(|kind| kind.get()).unwrap_or_default()
    }

    #[inline]
    fn has_one_way(&self) -> bool {
        self.map.all().has_one_way()
    }
}

/// Some of a [`WallQuery`]'s walls. Ask it, or pass it to any function of [`collision`].
pub struct FilteredWalls<'a, F> {
    walls: &'a WallQuery<'a, 'a>,
    keep: F,
    ignored: Layers,
    has_moving: bool,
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
        Ok(collision::cast_ray(self, from.into(), by.into())?.map(WallHit::from))
    }

    /// [`WallQuery::cast_circle`], among these walls.
    pub fn cast_circle(
        &self,
        from: impl Into<DVec2>,
        radius: f64,
        by: impl Into<DVec2>,
    ) -> Result<Option<WallHit>, OutOfRange> {
        Ok(collision::cast_circle(self, from.into(), radius, by.into())?.map(WallHit::from))
    }

    /// [`WallQuery::nearest_wall`], among these walls.
    pub fn nearest_wall(
        &self,
        point: impl Into<DVec2>,
        within: f64,
    ) -> Result<Option<WallHit>, OutOfRange> {
        Ok(collision::nearest_wall(self, point.into(), within)?.map(WallHit::from))
    }

    /// [`WallQuery::fits`], among these walls.
    pub fn fits(&self, centre: impl Into<DVec2>, radius: f64) -> Result<bool, OutOfRange> {
        collision::fits(self, centre.into(), radius)
    }

    #[inline]
    fn kept(&self, id: ColliderId) -> Option<WallRef> {
        let map = &self.walls.map;
        let wall = map.wall_ref(id, &[]);
        let is_kept = (self.has_moving || id.group().is_none())
            && !self.ignored.contains(map.all().wall_kind(id).layer)
            && (self.keep)(wall.entity);
        is_kept.then_some(wall)
    }
}

impl<F: Fn(Entity) -> bool> Walls for FilteredWalls<'_, F> {
    type Id = WallRef;

    fn near(&self, bounds: Bounds, mut visit: impl FnMut(WallRef, Segment)) {
        self.walls.map.all().near(bounds, |id, segment| {
            if let Some(wall) = self.kept(id) {
                visit(wall, segment);
            }
        });
    }

    fn along(&self, sweep: Sweep, mut visit: impl FnMut(WallRef, Segment) -> f64) {
        self.walls.map.all().along(sweep, |id, segment| {
            self.kept(id).map_or(sweep.length, |wall| visit(wall, segment))
        });
    }

    fn wall_kind(&self, wall: WallRef) -> WallKind {
        self.walls.wall_kind(wall)
    }

    fn has_one_way(&self) -> bool {
        self.walls.has_one_way()
    }
}

impl From<Hit<WallRef>> for WallHit {
    fn from(hit: Hit<WallRef>) -> Self {
        let Hit { wall, segment, distance, point, normal, feature, .. } = hit;
        Self { wall: wall.entity, index: wall.index, segment, distance, point, normal, feature }
    }
}
