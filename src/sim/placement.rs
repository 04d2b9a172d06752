//! Where an entity's `Transform`, and its ancestors', put it in the world.

use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::math::{DAffine2, DAffine3};
use bevy::prelude::*;
use collision::Segment;

/// Places this entity's [`Wall`](crate::Wall) or [`LevelWalls`](crate::LevelWalls) by its `Transform`
/// and its ancestors', as a room prefab needs. Without this, they are in world space.
///
/// Changing a `Transform` teleports the walls: they do not push bodies on their way.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[require(Transform, Placement)]
pub struct FollowTransform;

/// From an entity's own coordinates to the world's. It is inserted again whenever it changes.
///
/// `GlobalTransform` would be a frame late, and only `f32`.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, Deref)]
#[reflect(Component, Default)]
#[component(on_add = place_at_once)]
pub struct Placement {
    #[deref]
    #[reflect(ignore)]
    own: DAffine2,
    #[reflect(ignore)]
    parent: DAffine2,
}

impl Placement {
    /// That of an entity with [`FollowTransform`]. Any other is in world space.
    pub fn if_followed(entity: EntityRef) -> Option<Self> {
        if entity.contains::<FollowTransform>() { entity.get().copied() } else { None }
    }

    fn of(world: &World, entity: Entity) -> Self {
        let local = |entity| world.get::<Transform>(entity).map_or(DAffine3::IDENTITY, precise);
        let parent_of = |&child: &Entity| world.get::<ChildOf>(child).map(ChildOf::parent);
        let mut parent = DAffine3::IDENTITY;
        for ancestor in std::iter::successors(parent_of(&entity), parent_of) {
            parent = local(ancestor) * parent;
        }
        let flat = |whole: DAffine3| {
            DAffine2::from_cols(whole.x_axis.xy(), whole.y_axis.xy(), whole.translation.xy())
        };
        Self { own: flat(parent * local(entity)), parent: flat(parent) }
    }

    /// How far its x axis is turned, with `libm`, so that it is the same on every platform.
    pub fn angle(&self) -> f64 {
        libm::atan2(self.x_axis.y, self.x_axis.x)
    }

    /// From the world's coordinates to those that the entity's `Transform` is in.
    pub fn to_parent_frame(self) -> Self {
        Self { own: self.parent.inverse(), parent: DAffine2::IDENTITY }
    }

    pub fn place(&self, wall: Segment) -> Segment {
        Segment::new(self.transform_point2(wall.a), self.transform_point2(wall.b))
    }
}

/// By bits, so that one with a NaN is not placed again on every tick.
impl PartialEq for Placement {
    fn eq(&self, other: &Self) -> bool {
        let bits =
            |of: &Self| [of.own, of.parent].map(|affine| affine.to_cols_array().map(f64::to_bits));
        bits(self) == bits(other)
    }
}

/// The rotation is normalised again in `f64`, so that turning a door does not change its width.
fn precise(transform: &Transform) -> DAffine3 {
    DAffine3::from_scale_rotation_translation(
        transform.scale.as_dvec3(),
        transform.rotation.as_dquat().normalize(),
        transform.translation.as_dvec3(),
    )
}

fn place_at_once(mut world: DeferredWorld, context: HookContext) {
    let now = Placement::of(&world, context.entity);
    if let Some(mut placement) = world.get_mut::<Placement>(context.entity) {
        *placement = now;
    }
}

pub fn update_placements(
    world: &World,
    placed: Query<(Entity, &Placement)>,
    mut commands: Commands,
) {
    for (entity, before) in &placed {
        let now = Placement::of(world, entity);
        if now != *before {
            commands.entity(entity).insert(now);
        }
    }
}
