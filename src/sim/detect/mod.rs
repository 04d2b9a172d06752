//! The end of a tick: zones and contacts send their messages.
//!
//! Bodies take their turns in their `SpawnOrder`, so that neither threads nor the order of a query can
//! change the order of the messages.

mod contact_messages;
mod contacts;
mod zone_overlap;
mod zones;

use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;

pub use self::contact_messages::{
    BodyContact, BodyContactBegan, BodyContactEnded, WallContact, WallContactBegan,
    WallContactEnded,
};
pub use self::contacts::send_contacts;
pub use self::zones::{ByCentre, TriggerZone, ZoneEntered, ZoneExited, detect_zones};
use super::body::Body;

pub fn plugin(app: &mut App) {
    app.add_message::<WallContact>()
        .add_message::<WallContactBegan>()
        .add_message::<WallContactEnded>()
        .add_message::<BodyContact>()
        .add_message::<BodyContactBegan>()
        .add_message::<BodyContactEnded>()
        .add_message::<ZoneEntered>()
        .add_message::<ZoneExited>()
        .add_observer(|removed: On<Remove, Body>, world: DeferredWorld| {
            let_go(world, removed.entity)
        })
        .add_observer(|added: On<Add, Disabled>, world: DeferredWorld| let_go(world, added.entity))
        .register_type::<(TriggerZone, ByCentre)>();
}

fn let_go(mut world: DeferredWorld, body: Entity) {
    contacts::end_all(&mut world, body);
    zones::exit_all(&mut world, body);
}
