//! Layers and one-way walls.

use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::query::QueryData;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use collision::{Layers, WallKind};

/// Puts this entity's walls on a layer from 0 to 31. Without it, they are on layer 0.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[component(immutable, on_insert = check_layer)]
pub struct WallLayer(pub u8);

/// This entity's walls block only a body whose centre is on their left, looking from each one's first
/// point to its second. So a closed shape that goes anticlockwise, as Bevy's do, lets bodies in but not out.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct OneWay;

/// The components that say how an entity's walls block.
#[derive(QueryData)]
pub struct KindOfWalls {
    layer: Option<&'static WallLayer>,
    is_one_way: Has<OneWay>,
}

impl KindOfWallsItem<'_, '_> {
    pub fn get(&self) -> WallKind {
        WallKind::new(self.layer.map_or(0, |layer| layer.0), self.is_one_way)
    }
}

/// No body can ignore a layer above 31, which would otherwise be hard to find out.
fn check_layer(world: DeferredWorld, context: HookContext) {
    if let Some(Err(error)) = world.get(context.entity).map(|&WallLayer(layer)| Layers::of([layer]))
    {
        log::error!("the WallLayer of {}: {error}", context.entity);
    }
}
