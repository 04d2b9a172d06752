//! The end of a tick: zones and contacts send their messages.
//!
//! Bodies take their turns in the order of their entities, so that neither threads nor the order of a
//! query can change the order of the messages.

mod contact_messages;
mod contacts;
mod zone_overlap;
mod zones;

use bevy::prelude::*;

pub use self::contact_messages::{
    BodyContact, BodyContactBegan, BodyContactEnded, WallContact, WallContactBegan,
    WallContactEnded,
};
pub use self::contacts::send_contacts;
pub use self::zones::{TriggerZone, ZoneEntered, ZoneExited, detect_zones};

pub fn plugin(app: &mut App) {
    app.add_message::<WallContact>()
        .add_message::<WallContactBegan>()
        .add_message::<WallContactEnded>()
        .add_message::<BodyContact>()
        .add_message::<BodyContactBegan>()
        .add_message::<BodyContactEnded>()
        .add_message::<ZoneEntered>()
        .add_message::<ZoneExited>()
        .add_observer(contacts::end_contacts_of_removed_body)
        .add_observer(zones::exit_on_removal)
        .register_type::<TriggerZone>();
}
