//! The components that make walls, and the one store that holds them all in world space.

mod casts;
mod changes;
mod fixed;
mod kinds;
mod map;
mod moving;
mod query;
mod sync;
mod tile_map;
mod tiles;

use bevy::prelude::*;
use collision::{DVec2, Segment};

pub use self::casts::{WallCasts, WallHit};
pub use self::changes::{ChangeCursor, WallChange};
#[cfg(feature = "gizmos")]
pub use self::fixed::FixedWalls;
#[cfg(feature = "inspector")]
pub use self::kinds::KindOfWalls;
pub use self::kinds::{OneWay, WallLayer};
pub use self::map::{WallMap, WallRef};
pub use self::moving::{
    Crushes, DrawnPose, DrivenWalls, Driver, MovingWalls, Patrol, TargetPose, TeleportWalls,
    WallPose, sync_moving_walls,
};
pub use self::query::{FilteredWalls, WallQuery};
pub use self::sync::sync_fixed_walls;
pub use self::tiles::TileWalls;
use super::outline::Outline;

pub fn plugin(app: &mut App) {
    app.init_resource::<WallMap>().add_plugins((sync::plugin, moving::plugin));
    app.register_type::<(Wall, WallShape, TileWalls, WallLayer, OneWay)>();
}

/// One straight wall. It blocks from both sides, and one with no length is a post.
///
/// Like all walls, it is placed by the entity's `Transform` and its ancestors', with their scale and
/// mirror. Changing those, or inserting a new `Wall`, teleports it: only
/// [`MovingWalls`] push bodies on their way.
///
/// A `Disabled` wall does not block. One past the limits is ignored, with a warning.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[component(immutable)]
pub struct Wall(pub Segment);

impl Wall {
    /// The wall from `a` to `b`, each a `Vec2`, `DVec2` or `[f64; 2]`.
    pub fn new(a: impl Into<DVec2>, b: impl Into<DVec2>) -> Self {
        Self(Segment::new(a, b))
    }
}

/// Many walls on one entity, which act as one [`Wall`]: contacts and casts name this entity.
///
/// Make a room with [`new`](Self::new), and an obstacle with [`solid`](Self::solid).
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Deref)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[component(immutable)]
#[require(Transform)]
#[doc(alias = "collider")]
pub struct WallShape(pub Outline);

impl WallShape {
    /// The outline of one of Bevy's shapes, or an [`Outline`], as thin walls. Bodies can be inside it.
    pub fn new(shape: impl Into<Outline>) -> Self {
        Self(shape.into().hollow())
    }

    /// The same shape as solid ground. A body that is spawned in it, or has it put on top, goes to the nearest
    /// free place. For holes, give a [`SolidShape`](collision::SolidShape).
    ///
    /// A shape that is open or crosses itself is logged as an error, and stays thin walls.
    pub fn solid(shape: impl Into<Outline>) -> Self {
        Self(shape.into().filled())
    }
}
