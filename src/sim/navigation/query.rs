//! Asking about routes, with routers that keep up with the walls.

use bevy::ecs::change_detection::Tick;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use collision::{DVec2, LayerFilter, Layers, OutOfRange, Shape, ignoring};
use route::{NoWay, Regard, Router, Way};

use crate::sim::walls::{ChangeCursor, WallQuery};

/// One for each set of layers that has been asked about.
#[derive(Resource, Default)]
pub struct Routers(Vec<KeptRouter>);

struct KeptRouter {
    ignores: Layers,
    /// Those of the bodies that use it, which decide what stands in their way.
    layers: LayerFilter,
    cursor: ChangeCursor,
    /// When the walls had last been synced, as it was given the doors.
    doors_of: Option<Tick>,
    router: Router,
}

/// Finds routes among the [`Wall`](crate::Wall)s, [`WallShape`](crate::WallShape)s and
/// [`TileWalls`](crate::TileWalls) as they are now. It shares what it learns with every [`Destination`](crate::Destination).
///
/// Routes go round [`MovingWalls`](crate::MovingWalls) that have come to rest, if they can. Those that are moving, or
/// whose [`Patrol`](crate::Patrol) goes on within two seconds, are taken to be open.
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
        let (router, shape) = (self.router(Layers::NONE)?, shape.into());
        let way = router.way(from.into(), to.into(), shape)?;
        Ok(router.way_round(way, shape, Regard::Doors)?.way)
    }

    /// The router for bodies that ignore these layers, for any other question.
    pub fn router(&mut self, ignores: Layers) -> Result<&mut Router, OutOfRange> {
        self.router_for(ignores, LayerFilter::default())
    }

    pub(super) fn router_for(
        &mut self,
        ignores: Layers,
        layers: LayerFilter,
    ) -> Result<&mut Router, OutOfRange> {
        let routers = &mut self.routers.0;
        let index = routers
            .iter()
            .position(|kept| (kept.ignores, kept.layers) == (ignores, layers))
            .unwrap_or(routers.len());
        if index == routers.len() {
            routers.push(KeptRouter::new(&self.walls, ignores, layers)?);
        }
        routers[index].catch_up(&self.walls)?;
        Ok(&mut routers[index].router)
    }
}

impl KeptRouter {
    fn new(walls: &WallQuery, ignores: Layers, layers: LayerFilter) -> Result<Self, OutOfRange> {
        let mut cursor = ChangeCursor::default();
        walls.changes(&mut cursor);
        let router = Router::new(&ignoring(&walls.map.fixed, ignores))?;
        Ok(Self { ignores, layers, cursor, doors_of: None, router })
    }

    fn catch_up(&mut self, walls: &WallQuery) -> Result<(), OutOfRange> {
        let fixed = ignoring(&walls.map.fixed, self.ignores);
        match walls.changes(&mut self.cursor) {
            Some(changes) => {
                for change in changes.filter(|change| change.layers.0 & !self.ignores.0 != 0) {
                    self.router.update_within(&fixed, change.bounds)?;
                }
            }
            None => drop(self.router.update(&fixed)?),
        }
        let synced = Some(walls.map.last_changed());
        if std::mem::replace(&mut self.doors_of, synced) != synced {
            // With a door that reaches past the limits, routes take all doors to be open.
            self.router.set_doors(&ignoring(&walls.map.at_rest(), self.ignores)).ok();
        }
        Ok(())
    }
}
