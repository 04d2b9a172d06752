//! Projectiles, hitboxes and questions about bodies, all served by one index.

mod hitbox;
mod index;
mod projectile;
mod query;

use bevy::prelude::*;

#[cfg(feature = "gizmos")]
pub use self::hitbox::Holders;
pub use self::hitbox::{Hitbox, HitboxHit, swing_hitboxes};
pub use self::index::{index_changed_bodies, index_moved_bodies};
pub use self::projectile::{
    LastFlight, Projectile, ProjectileExpired, ProjectileHit, draw_at, fly_projectiles,
};
pub use self::query::{BodyQuery, BodySearch, CastHit, FilteredBodies};

pub fn plugin(app: &mut App) {
    app.init_resource::<index::BodyMap>().add_observer(projectile::place_new_projectile);
    app.add_message::<ProjectileHit>()
        .add_message::<ProjectileExpired>()
        .add_message::<HitboxHit>();
    app.register_type::<(Projectile, Hitbox, LastFlight)>();
}
