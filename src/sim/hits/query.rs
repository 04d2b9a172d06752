//! Asking about bodies, and about bodies and walls together.

use bevy::ecs::query::QueryFilter;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use collision::hits::{Area, IndexedBody, Strike, Struck};
use collision::motion::{BodyHit, Pose};
use collision::{DVec2, LayerFilter, Layers, OutOfRange, Walls};

use super::index::BodyMap;
use crate::sim::body::{Body, CollisionLayers, Solid, layers_of};
use crate::sim::walls::{WallQuery, WallRef};

/// The [`Solid`] bodies or, with another filter, any that you choose: `BodyQuery<()>` has them all. It has the
/// methods of [`BodySearch`].
///
/// Bodies are where the last tick, or the last [`Sync`](crate::WallslideSystems::Sync), left them. So it can be used in a
/// system that writes their [`Position`](crate::Position)s.
#[derive(SystemParam)]
#[doc(alias = "SpatialQuery")]
pub struct BodyQuery<'w, 's, F: QueryFilter + 'static = With<Solid>> {
    map: Res<'w, BodyMap>,
    walls: WallQuery<'w, 's>,
    chosen: Query<'w, 's, (), (With<Body>, F)>,
}

/// Some of a [`BodyQuery`]'s bodies and walls. It is used in the same ways.
pub struct FilteredBodies<'a, K> {
    map: &'a BodyMap,
    walls: &'a WallQuery<'a, 'a>,
    /// It is given an entity, and whether that is a body.
    keep: K,
    mask: Layers,
    /// What a body's own mask must have, if it is asked.
    memberships: Option<Layers>,
}

/// A wall or a body that was hit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CastHit {
    /// The body, or the entity with the walls.
    pub entity: Entity,
    /// Whether it is a body.
    pub is_body: bool,
    /// The cell, if the entity has [`TileWalls`](crate::TileWalls).
    pub tile: Option<IVec2>,
    /// How far the cast had gone.
    pub distance: f64,
    /// The point that was hit.
    pub point: DVec2,
    /// The unit vector out of the wall or the body there.
    pub normal: DVec2,
}

impl CastHit {
    pub(super) fn new(
        Strike { struck, tile, distance, point, normal, .. }: Strike<WallRef, Entity>,
    ) -> Self {
        let (Struck::Wall(WallRef { entity, .. }) | Struck::Body(entity)) = struck;
        Self { entity, is_body: matches!(struck, Struck::Body(_)), tile, distance, point, normal }
    }
}

/// The questions that a [`BodyQuery`] answers, filtered or not. Points and moves are each a `Vec2`, `DVec2` or
/// `[f64; 2]`. One past the limits is an error. Lists have the nearest first.
pub trait BodySearch {
    /// The same bodies and walls, with no further filter.
    fn view(&self) -> FilteredBodies<'_, impl Fn(Entity, bool) -> bool>;

    /// Only the bodies and walls of the entities that `keep` accepts.
    fn filter(
        &self,
        keep: impl Fn(Entity) -> bool,
    ) -> FilteredBodies<'_, impl Fn(Entity, bool) -> bool> {
        let FilteredBodies { map, walls, keep: earlier, mask, memberships } = self.view();
        let keep = move |entity, is_body| earlier(entity, is_body) && keep(entity);
        FilteredBodies { map, walls, keep, mask, memberships }
    }

    /// Only those that are on one of these layers.
    fn on_layers(
        &self,
        layers: impl IntoIterator<Item = u8>,
    ) -> FilteredBodies<'_, impl Fn(Entity, bool) -> bool> {
        let view = self.view();
        FilteredBodies { mask: Layers(view.mask.0 & layers_of(layers).0), ..view }
    }

    /// Only those that something with these layers would meet.
    fn met_by(&self, layers: CollisionLayers) -> FilteredBodies<'_, impl Fn(Entity, bool) -> bool> {
        let (view, LayerFilter { memberships, mask }) = (self.view(), layers.0);
        FilteredBodies {
            mask: Layers(view.mask.0 & mask.0),
            memberships: Some(memberships),
            ..view
        }
    }

    /// The bodies that overlap a circle.
    fn in_circle(&self, centre: impl Into<DVec2>, radius: f64) -> Result<Vec<Entity>, OutOfRange> {
        self.in_area(Area::Circle(radius), centre, DVec2::X)
    }

    /// The bodies that overlap a circle, a box or a sector, whose x axis points along `aim`.
    fn in_area(
        &self,
        area: Area,
        origin: impl Into<DVec2>,
        aim: impl Into<DVec2>,
    ) -> Result<Vec<Entity>, OutOfRange> {
        let (view, aim) = (self.view(), aim.into());
        view.map
            .index
            .in_area(area, Pose::new(origin, libm::atan2(aim.y, aim.x)), |body| view.has(body))
    }

    /// The body whose outline is nearest to a point, if one is no further than `within`, which may be infinite.
    fn nearest(&self, point: impl Into<DVec2>, within: f64) -> Result<Option<Entity>, OutOfRange> {
        let view = self.view();
        Ok(view
            .map
            .index
            .nearest(point.into(), within, |body| view.has(body))?
            .map(|(body, _)| body))
    }

    /// The first wall or body that stops a circle moving from `from` by `by`. With no radius, that is a ray. A body that is
    /// centred at `from`, as the shooter is, does not.
    fn cast(
        &self,
        from: impl Into<DVec2>,
        radius: f64,
        by: impl Into<DVec2>,
    ) -> Result<Option<CastHit>, OutOfRange> {
        let view = self.view();
        let first = view
            .map
            .index
            .cast(&view.walls(), from.into(), radius, by.into(), |body| view.has(body))?;
        Ok(first.map(CastHit::new))
    }

    /// Every wall and body that it goes into. Walls that it is in at once, such as a thick rock's, are one hit.
    fn cast_all(
        &self,
        from: impl Into<DVec2>,
        radius: f64,
        by: impl Into<DVec2>,
    ) -> Result<Vec<CastHit>, OutOfRange> {
        let view = self.view();
        let all =
            view.map
                .index
                .cast_all(&view.walls(), from.into(), radius, by.into(), |body| view.has(body))?;
        Ok(all.into_iter().map(CastHit::new).collect())
    }

    /// The first body that [`cast`](Self::cast) would find if there were no walls.
    fn cast_circle(
        &self,
        from: impl Into<DVec2>,
        radius: f64,
        by: impl Into<DVec2>,
    ) -> Result<Option<BodyHit<Entity>>, OutOfRange> {
        let view = self.view();
        let first =
            view.map.index.cast(&[], from.into(), radius, by.into(), |body| view.has(body))?;
        Ok(first.and_then(Strike::on_body))
    }

    /// Whether no wall or body is between two points. A body that either point is in does not count.
    #[doc(alias = "line_of_sight")]
    fn sees(&self, from: impl Into<DVec2>, to: impl Into<DVec2>) -> Result<bool, OutOfRange> {
        let view = self.view();
        view.map.index.sees(&view.walls(), from.into(), to.into(), |body| view.has(body))
    }
}

impl<F: QueryFilter> BodySearch for BodyQuery<'_, '_, F> {
    fn view(&self) -> FilteredBodies<'_, impl Fn(Entity, bool) -> bool> {
        let keep = |entity, is_body: bool| !is_body || self.chosen.contains(entity);
        FilteredBodies {
            map: &self.map,
            walls: &self.walls,
            keep,
            mask: Layers::ALL,
            memberships: None,
        }
    }
}

impl<K: Fn(Entity, bool) -> bool> BodySearch for FilteredBodies<'_, K> {
    fn view(&self) -> FilteredBodies<'_, impl Fn(Entity, bool) -> bool> {
        let Self { map, walls, ref keep, mask, memberships } = *self;
        FilteredBodies { map, walls, keep, mask, memberships }
    }
}

impl<K: Fn(Entity, bool) -> bool> FilteredBodies<'_, K> {
    fn has(&self, body: &IndexedBody<Entity>) -> bool {
        (self.mask == Layers::ALL || self.mask.intersects(body.layers.memberships))
            && self.memberships.is_none_or(|own| body.layers.mask.intersects(own))
            && (self.keep)(body.id, true)
    }

    fn walls(&self) -> impl Walls<Id = WallRef> {
        self.walls.filter(|entity| (self.keep)(entity, false)).ignoring_layers(!self.mask)
    }
}
