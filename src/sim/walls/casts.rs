//! Casts and searches that name the entity of the wall that they find.

use bevy::prelude::*;
use collision::{DVec2, Feature, Hit, OutOfRange, Segment, Shape, Walls};

use super::map::WallRef;

/// The casts and searches of a [`WallQuery`](crate::WallQuery), filtered or not. Points and moves are each a
/// `Vec2`, `DVec2` or `[f64; 2]`. One past the limits is an error. For a [`Shape`], a number is a circle of that radius.
pub trait WallCasts: Walls<Id = WallRef> {
    /// The first wall on the line from `from` to `from + by`. `None` means a clear line of sight.
    /// A wall that the ray starts on and leaves does not stop it. From inside a solid, it hits at once.
    fn cast_ray(
        &self,
        from: impl Into<DVec2>,
        by: impl Into<DVec2>,
    ) -> Result<Option<WallHit>, OutOfRange> {
        Ok(collision::cast_ray(self, from.into(), by.into())?.map(|hit| WallHit::new(self, hit)))
    }

    /// The first wall that stops a shape moving from `from` by `by`. One that it only grazes, runs
    /// along or leaves does not.
    fn cast_shape(
        &self,
        from: impl Into<DVec2>,
        shape: Shape,
        by: impl Into<DVec2>,
    ) -> Result<Option<WallHit>, OutOfRange> {
        Ok(collision::cast_shape(self, from.into(), shape, by.into())?
            .map(|hit| WallHit::new(self, hit)))
    }

    /// The same for a circle.
    fn cast_circle(
        &self,
        from: impl Into<DVec2>,
        radius: f64,
        by: impl Into<DVec2>,
    ) -> Result<Option<WallHit>, OutOfRange> {
        self.cast_shape(from, Shape::circle(radius), by)
    }

    /// The wall nearest to `point`, if one is no further than `within`, which may be infinite.
    fn nearest_wall(
        &self,
        point: impl Into<DVec2>,
        within: f64,
    ) -> Result<Option<WallHit>, OutOfRange> {
        Ok(collision::nearest_wall(self, point.into(), within)?.map(|hit| WallHit::new(self, hit)))
    }

    /// The nearest place to `point` where a shape fits, however deep in solid ground that is. It is never across
    /// a thin wall, so there may be none.
    fn nearest_free_place(
        &self,
        point: impl Into<DVec2>,
        shape: impl Into<Shape>,
    ) -> Result<Option<DVec2>, OutOfRange> {
        collision::nearest_free_place(self, point.into(), shape)
    }

    /// The entity whose solid or tile has `point` inside it, if one does.
    fn solid_at(&self, point: impl Into<DVec2>) -> Option<Entity> {
        collision::solid_at(self, point.into()).map(|wall| wall.entity)
    }

    /// Whether a shape is clear of the walls, and outside every solid. One that only touches fits.
    fn fits(&self, centre: impl Into<DVec2>, shape: impl Into<Shape>) -> Result<bool, OutOfRange> {
        collision::fits(self, centre.into(), shape)
    }
}

impl<W: Walls<Id = WallRef>> WallCasts for W {}

/// A wall that a cast or a search found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WallHit {
    /// The entity with the walls.
    pub wall: Entity,
    /// Which of its segments was found, from 0.
    pub index: usize,
    /// The cell that was found, if the entity has [`TileWalls`](crate::TileWalls).
    pub tile: Option<IVec2>,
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

impl WallHit {
    fn new(walls: &(impl Walls<Id = WallRef> + ?Sized), hit: Hit<WallRef>) -> Self {
        let Hit { wall, segment, distance, point, normal, feature, .. } = hit;
        let tile = walls.tile_touched(wall, point);
        Self {
            wall: wall.entity,
            index: wall.index,
            tile,
            segment,
            distance,
            point,
            normal,
            feature,
        }
    }
}
