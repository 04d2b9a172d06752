//! The plugin's components that a game sets, and that name no entity.

use bevy::prelude::*;

use crate::sim::body::{
    Body, CollisionLayers, DrawOnlyTransform, IgnoreLayers, IgnoredByMovingWalls, Pushable, Solid,
};
use crate::sim::detect::{ByCentre, TriggerZone};
use crate::sim::interpolation::NoEasing;
use crate::sim::levels::{
    GroupGrid, Hazard, LevelPlayer, LevelWall, LevelZone, Plate, SpawnedBody,
};
use crate::sim::navigation::{ArriveWithin, AvoidLayers};
use crate::sim::spawn_order::SpawnOrder;
use crate::sim::walls::{
    Crushes, MovingWalls, OneWay, Patrol, TargetPose, TeleportWalls, TileWalls, Wall, WallLayer,
    WallShape,
};

/// Declares the enum with a variant for each component, so that the list is written once.
macro_rules! settings {
    ($($component:ident),* $(,)?) => {
        #[derive(Clone, Debug, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub enum Setting {
            $($component($component)),*
        }

        impl Setting {
            pub fn all_of(entity: EntityRef) -> Vec<Self> {
                let mut settings = Vec::new();
                $(settings.extend(entity.get().cloned().map(Self::$component));)*
                settings
            }

            /// Leaves the entity with these settings, and no others.
            pub fn restore_all(settings: &[Self], entity: &mut EntityWorldMut) {
                for setting in settings {
                    match setting {
                        $(Self::$component(component) => insert_if_different(entity, component)),*
                    }
                }
                $(if !settings.iter().any(|setting| matches!(setting, Self::$component(_))) {
                    entity.remove::<$component>();
                })*
            }
        }
    };
}

// What a component requires comes before it, and so does what says how walls block.
settings![
    SpawnOrder,
    Body,
    Solid,
    Pushable,
    CollisionLayers,
    IgnoreLayers,
    IgnoredByMovingWalls,
    DrawOnlyTransform,
    NoEasing,
    ArriveWithin,
    AvoidLayers,
    WallLayer,
    OneWay,
    Wall,
    WallShape,
    TileWalls,
    MovingWalls,
    Patrol,
    TargetPose,
    TeleportWalls,
    Crushes,
    TriggerZone,
    ByCentre,
    Plate,
    Hazard,
    LevelPlayer,
    LevelZone,
    LevelWall,
    GroupGrid,
    SpawnedBody,
];

/// So that walls which have not changed are not indexed again, and the game's observers stay quiet.
pub fn insert_if_different<C: Component + Clone + PartialEq>(
    entity: &mut EntityWorldMut,
    component: &C,
) {
    if entity.get() != Some(component) {
        entity.insert(component.clone());
    }
}
