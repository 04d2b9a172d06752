//! An order of entities that is the same on every peer, which their ids and a query's order are not.

use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.init_resource::<SpawnCount>().register_type::<SpawnOrder>();
}

/// Decides ties, such as which way two bodies on one point part, and the order of a tick's messages.
///
/// Bodies, moving walls, zones, projectiles and hitboxes are numbered from 1 as they are spawned. If your
/// peers may spawn them in different orders, give each a number of your own. A 0 is replaced by the next number.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[component(on_insert = number)]
pub struct SpawnOrder(pub u64);

/// The highest number so far.
#[derive(Resource, Default)]
pub struct SpawnCount(pub u64);

fn number(mut world: DeferredWorld, context: HookContext) {
    let given = world.get::<SpawnOrder>(context.entity).map_or(0, |order| order.0);
    let Some(mut count) = world.get_resource_mut::<SpawnCount>() else { return };
    let number = if given == 0 { count.0.saturating_add(1) } else { given };
    count.0 = count.0.max(number);
    if let Some(mut order) = world.get_mut::<SpawnOrder>(context.entity) {
        order.0 = number;
    }
}
