//! Asking about routes, with routers that keep up with the walls.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use collision::{DVec2, Layers, OutOfRange, Shape, ignoring};
use route::{NoWay, Router, Way};

use crate::sim::walls::{ChangeCursor, WallQuery};

/// One for each set of layers that has been asked about.
#[derive(Resource, Default)]
pub struct Routers(Vec<KeptRouter>);

struct KeptRouter {
    ignores: Layers,
    cursor: ChangeCursor,
    router: Router,
}

/// Finds routes among the [`Wall`](crate::Wall)s, [`WallShape`](crate::WallShape)s and
/// [`TileWalls`](crate::TileWalls) as they are now. It shares what it learns with every [`Destination`](crate::Destination).
///
/// [`MovingWalls`](crate::MovingWalls) are taken to be open. To have routes go round a locked door, make it a
/// `Wall` while it is locked.
#[derive(SystemParam)]
#[doc(alias = "NavMesh")]
pub struct RouteQuery<'w, 's> {
    pub(super) walls: WallQuery<'w, 's>,
    routers: ResMut<'w, Routers>,
}

impl RouteQuery<'_, '_> {
    /// The shortest route for a body that ignores no layers. Points are each a `Vec2`, `DVec2` or `[f64; 2]`.
    pub fn way(
        &mut self,
        from: impl Into<DVec2>,
        to: impl Into<DVec2>,
        shape: impl Into<Shape>,
    ) -> Result<Way, NoWay> {
        self.router(Layers::NONE)?.way(from.into(), to.into(), shape)
    }

    /// The router for bodies that ignore these layers, for any other question.
    pub fn router(&mut self, ignores: Layers) -> Result<&mut Router, OutOfRange> {
        let walls = ignoring(&self.walls.map.fixed, ignores);
        let routers = &mut self.routers.0;
        let index =
            routers.iter().position(|kept| kept.ignores == ignores).unwrap_or(routers.len());
        if index == routers.len() {
            let mut cursor = ChangeCursor::default();
            self.walls.changes(&mut cursor);
            routers.push(KeptRouter { ignores, cursor, router: Router::new(&walls)? });
        }
        let kept = &mut routers[index];
        if self.walls.has_changed(&mut kept.cursor, ignores) {
            kept.router.update(&walls)?;
        }
        Ok(&mut kept.router)
    }
}
