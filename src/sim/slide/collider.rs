//! From a body's components to the body that [`collision`] moves.

use collision::motion;

use crate::sim::body::{CollisionFilterItem, PlacedBodyItem, Touching};
use crate::sim::walls::WallMap;

/// The body at rest.
#[inline(always)]
pub fn collider_of(
    placed: &PlacedBodyItem,
    filter: &CollisionFilterItem,
    touching: &Touching,
    map: &WallMap,
) -> motion::Body {
    let mut collider = motion::Body::new(placed.position.0, placed.body.shape);
    collider.mover = placed.body.mover();
    collider.solidity = filter.solidity();
    collider.layers = filter.layers();
    collider.ignores = filter.ignored_layers();
    for &crusher in &touching.crushers {
        collider.crushed_by.extend(map.group(crusher));
    }
    collider
}
