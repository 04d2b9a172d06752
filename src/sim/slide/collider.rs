//! From a body's components to the circle that [`collision`] moves.

use collision::motion;

use crate::sim::body::{CollisionFilterItem, PlacedBodyItem, Touching};
use crate::sim::walls::WallMap;

/// The body at rest.
#[inline(always)]
pub fn circle_of(
    placed: &PlacedBodyItem,
    filter: &CollisionFilterItem,
    touching: &Touching,
    map: &WallMap,
) -> motion::Body {
    let mut circle = motion::Body::new(placed.position.0, placed.body.radius);
    circle.mover = placed.body.mover();
    circle.solidity = filter.solidity();
    circle.ignores = filter.ignored_layers();
    for &crusher in &touching.crushers {
        circle.crushed_by.extend(map.group(crusher));
    }
    circle
}
