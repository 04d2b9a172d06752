//! Where an entity's `Transform`, and its ancestors', put it in the world.
//!
//! `GlobalTransform` would be a frame late, and only `f32`.

#![expect(deprecated, reason = "the derives of `FollowTransform` name it")]

use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::system::SystemParam;
use bevy::math::DAffine2;
use bevy::prelude::*;
use collision::motion::Pose;
use collision::{DVec2, Segment};

/// Does nothing: every wall and level follows its `Transform`.
#[deprecated = "every wall and level follows its `Transform`, so remove this"]
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Transform)]
pub struct FollowTransform;

/// A map from an entity's own coordinates to the world's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Placement {
    pub affine: DAffine2,
    /// The sum of the rotations that went into it. The matrix alone could not tell a mirror in x from a
    /// mirror in y with a half turn.
    pub angle: f64,
}

impl From<&Transform> for Placement {
    fn from(transform: &Transform) -> Self {
        // Normalised again in `f64`, so that turning a door does not change its width.
        let rotation = transform.rotation.as_dquat().normalize();
        let x_axis = (rotation * DVec2::X.extend(0.0)).xy();
        let y_axis = (rotation * DVec2::Y.extend(0.0)).xy();
        let scale = transform.scale.as_dvec3();
        let translation = transform.translation.xy().as_dvec2();
        Self {
            affine: DAffine2::from_cols(x_axis * scale.x, y_axis * scale.y, translation),
            // `libm` gives the same bits on every platform.
            angle: libm::atan2(x_axis.y, x_axis.x),
        }
    }
}

impl Placement {
    /// The placement of a child that has this placement within its parent.
    #[must_use]
    pub fn of_child(&self, local: Self) -> Self {
        Self { affine: self.affine * local.affine, angle: self.angle + self.sense() * local.angle }
    }

    pub fn is_mirrored(&self) -> bool {
        self.affine.matrix2.determinant() < 0.0
    }

    /// How much longer it makes things, on average over all directions.
    pub fn scale(&self) -> f64 {
        // Rounded as a `Transform` is, so that a rotation alone gives exactly 1.
        f64::from(self.affine.matrix2.determinant().abs().sqrt() as f32)
    }

    /// A mirror swaps the ends, so that a one-way wall blocks the mirror image of its side.
    pub fn place(&self, wall: Segment) -> Segment {
        let [a, b] = [wall.a, wall.b].map(|end| self.affine.transform_point2(end));
        if self.is_mirrored() { Segment::new(b, a) } else { Segment::new(a, b) }
    }

    pub fn pose_to_world(&self, local: Pose) -> Pose {
        let translation = self.affine.transform_point2(local.translation);
        Pose::new(translation, self.angle + self.sense() * local.angle)
    }

    pub fn pose_to_local(&self, world: Pose) -> Pose {
        let translation = self.affine.inverse().transform_point2(world.translation);
        Pose::new(translation, self.sense() * (world.angle - self.angle))
    }

    /// Under a mirror, an anticlockwise turn is clockwise.
    fn sense(&self) -> f64 {
        if self.is_mirrored() { -1.0 } else { 1.0 }
    }
}

/// Finds placements from the `Transform`s as they are now. An entity with none is where its parent is.
#[derive(SystemParam)]
pub struct Placements<'w, 's> {
    transforms: Query<'w, 's, &'static Transform, Allow<Disabled>>,
    parents: Query<'w, 's, &'static ChildOf, Allow<Disabled>>,
}

impl Placements<'_, '_> {
    pub fn of(&self, entity: Entity) -> Placement {
        let parent = self.of_parent(entity);
        match (parent, self.transforms.get(entity)) {
            (Some(parent), Ok(local)) => parent.of_child(local.into()),
            (None, Ok(local)) => local.into(),
            (parent, Err(_)) => parent.unwrap_or_default(),
        }
    }

    pub fn of_parent(&self, entity: Entity) -> Option<Placement> {
        Some(self.of(self.parents.get(entity).ok()?.parent()))
    }

    /// An entity, and then its ancestors.
    pub fn lineage(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        [entity].into_iter().chain(self.parents.iter_ancestors(entity))
    }

    /// Sorts entities so that each comes after its ancestors, and siblings are together.
    pub fn sort_parents_first(&self, entities: &mut [Entity]) {
        entities.sort_by_cached_key(|&entity| {
            (self.parents.iter_ancestors(entity).count(), self.parents.related(entity))
        });
    }
}
