//! The one source of walls, for the slide and for games.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use collision::motion::ColliderId;
use collision::{Bounds, DVec2, Layers, Segment, Sweep, TileGrid, WallKind, Walls};

use super::changes::{ChangeCursor, WallChange};
use super::kinds::KindOfWalls;
use super::map::{WallMap, WallRef};
use super::{MovingWalls, Wall, WallShape};

/// All the [`Wall`]s, [`WallShape`]s, [`TileWalls`](crate::TileWalls) and [`MovingWalls`], in world space. It has the methods of
/// [`WallCasts`](crate::WallCasts), and can be passed to any function of [`collision`].
#[derive(SystemParam)]
#[doc(alias = "SpatialQuery")]
pub struct WallQuery<'w, 's> {
    pub(crate) map: Res<'w, WallMap>,
    walls: Query<'w, 's, KindOfWalls, Or<(With<Wall>, With<WallShape>, With<MovingWalls>)>>,
}

impl<'w, 's> WallQuery<'w, 's> {
    /// All the walls but this entity's.
    pub fn ignoring(&self, wall: Entity) -> FilteredWalls<'_, impl Fn(Entity) -> bool> {
        self.filter(move |other| other != wall)
    }

    /// The walls that are on none of these layers: those that a body with that
    /// [`IgnoreLayers`](crate::IgnoreLayers) meets.
    pub fn ignoring_layers(&self, layers: Layers) -> FilteredWalls<'_, impl Fn(Entity) -> bool> {
        self.filter(|_| true).ignoring_layers(layers)
    }

    /// The walls of the entities that `keep` accepts.
    pub fn filter<F: Fn(Entity) -> bool>(&self, keep: F) -> FilteredWalls<'_, F> {
        FilteredWalls { walls: self, keep, ignored: Layers::NONE, has_moving: true }
    }

    /// All but the [`MovingWalls`].
    pub fn fixed(&self) -> FilteredWalls<'_, impl Fn(Entity) -> bool> {
        FilteredWalls { has_moving: false, ..self.filter(|_| true) }
    }

    /// All the walls, with the ids that [`give_way`](route::give_way) and [`collision::motion`] need. Those hold
    /// until the walls next change.
    pub fn colliders(&self) -> impl Walls<Id = ColliderId> {
        self.map.all()
    }

    /// This entity's [`TileWalls`](crate::TileWalls) where they stand in the world, as they were at the last tick:
    /// for finding the cell at a point, the middle of a cell, or the cells in an area.
    pub fn grid(&self, entity: Entity) -> Option<&TileGrid> {
        self.map.fixed.tiles.grid(entity)
    }

    /// The changes to fixed walls since this cursor was last used, for keeping something that is made from
    /// them up to date. `None` means that anything may have changed: the cursor is new, or far behind.
    pub fn changes(
        &self,
        cursor: &mut ChangeCursor,
    ) -> Option<impl Iterator<Item = WallChange> + use<'_, 'w, 's>> {
        self.map.fixed.changes.read(cursor)
    }

    /// Whether any of those [`changes`](Self::changes) is on a layer that is not `ignored`.
    pub fn has_changed(&self, cursor: &mut ChangeCursor, ignored: Layers) -> bool {
        self.changes(cursor)
            .is_none_or(|mut changes| changes.any(|change| change.layers.0 & !ignored.0 != 0))
    }
}

impl Walls for WallQuery<'_, '_> {
    type Id = WallRef;

    #[inline]
    fn near(&self, bounds: Bounds, visit: impl FnMut(WallRef, Segment)) {
        self.filter(|_| true).near(bounds, visit);
    }

    fn along(&self, sweep: Sweep, visit: impl FnMut(WallRef, Segment) -> f64) {
        self.filter(|_| true).along(sweep, visit);
    }

    fn solids_at(&self, point: DVec2, visit: impl FnMut(WallRef)) {
        self.filter(|_| true).solids_at(point, visit);
    }

    fn tile_touched(&self, wall: WallRef, point: DVec2) -> Option<IVec2> {
        self.grid(wall.entity)?.tile_touched(wall.tile?, point)
    }

    fn wall_kind(&self, wall: WallRef) -> WallKind {
        if let Some((grid, tile)) = wall.tile.and_then(|tile| Some((self.grid(wall.entity)?, tile)))
        {
            return grid.wall_kind(tile);
        }
        let kind = self.walls.get(wall.entity).map(|kind| kind.get()).unwrap_or_default();
        kind.with_solid(self.map.is_solid_side(wall))
    }

    #[inline]
    fn has_one_way(&self) -> bool {
        self.map.all().has_one_way()
    }
}

/// Some of a [`WallQuery`]'s walls. It is used in the same ways.
pub struct FilteredWalls<'a, F> {
    walls: &'a WallQuery<'a, 'a>,
    keep: F,
    ignored: Layers,
    has_moving: bool,
}

impl<F: Fn(Entity) -> bool> FilteredWalls<'_, F> {
    /// Leaves out the walls on these layers too.
    #[must_use]
    pub fn ignoring_layers(mut self, layers: Layers) -> Self {
        self.ignored.0 |= layers.0;
        self
    }

    #[inline]
    fn kept(&self, id: ColliderId) -> Option<WallRef> {
        let map = &self.walls.map;
        let wall = map.wall_ref(id, &[]);
        let is_kept = (self.has_moving || id.group().is_none())
            && !self.ignored.contains(map.all().wall_kind(id).layer)
            && (self.keep)(wall.entity);
        is_kept.then_some(wall)
    }
}

impl<F: Fn(Entity) -> bool> Walls for FilteredWalls<'_, F> {
    type Id = WallRef;

    fn near(&self, bounds: Bounds, mut visit: impl FnMut(WallRef, Segment)) {
        self.walls.map.all().near(bounds, |id, segment| {
            if let Some(wall) = self.kept(id) {
                visit(wall, segment);
            }
        });
    }

    fn along(&self, sweep: Sweep, mut visit: impl FnMut(WallRef, Segment) -> f64) {
        self.walls.map.all().along(sweep, |id, segment| {
            self.kept(id).map_or(sweep.length, |wall| visit(wall, segment))
        });
    }

    fn solids_at(&self, point: DVec2, mut visit: impl FnMut(WallRef)) {
        self.walls.map.all().solids_at(point, |id| {
            if let Some(wall) = self.kept(id) {
                visit(wall);
            }
        });
    }

    fn tile_touched(&self, wall: WallRef, point: DVec2) -> Option<IVec2> {
        self.walls.tile_touched(wall, point)
    }

    fn wall_kind(&self, wall: WallRef) -> WallKind {
        self.walls.wall_kind(wall)
    }

    fn has_one_way(&self) -> bool {
        self.walls.has_one_way()
    }
}
