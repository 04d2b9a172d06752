//! Finding the level's walls, solids and bodies by where they are.
//!
//! What moves is edited where it starts. It can be picked there, or where it is now.

use std::collections::BTreeSet;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use collision::{Bounds, DVec2, Filtered, Segment, Walls, nearest_wall};
use wallslide::{Position, WallRef};

use super::geometry::{is_on, tolerance};
use super::gesture::Thing;
use super::selection::{self, Selection, SolidKey};
use super::snapping::{CATCH, Snapping};
use crate::app::simulation::{BodyId, EditedLevel, IdentifiedWalls, LevelEntities, WallId};

/// All that the editor reads: the level, and how points snap to it.
#[derive(SystemParam)]
pub struct LevelQuery<'w, 's> {
    pub edited: Res<'w, EditedLevel>,
    pub snapping: Res<'w, Snapping>,
    walls: IdentifiedWalls<'w, 's>,
    entities: Res<'w, LevelEntities>,
    positions: Query<'w, 's, &'static Position>,
}

/// Every wall where it starts, by its id. The sides of fixed ground have none.
struct AtStart<'a, 'w, 's>(&'a LevelQuery<'w, 's>);

impl Walls for AtStart<'_, '_, '_> {
    type Id = Option<WallId>;

    fn near(&self, bounds: Bounds, mut visit: impl FnMut(Self::Id, Segment)) {
        let LevelQuery { edited, walls, .. } = self.0;
        walls.query.fixed().near(bounds, |found, wall| visit(walls.id(found), wall));
        for group in edited.groups.values().filter(|group| group.properties.track.is_some()) {
            for (id, wall) in selection::walls(edited, &group.walls) {
                if wall.bounds().overlaps(bounds) {
                    visit(Some(id), wall);
                }
            }
        }
    }
}

impl LevelQuery<'_, '_> {
    /// The walls as they are saved.
    pub fn walls(&self) -> impl Walls<Id = Option<WallId>> {
        AtStart(self)
    }

    /// The wall under the pointer, when a pixel is this many units.
    pub fn wall_at(&self, point: DVec2, pixel: f64) -> Option<WallId> {
        let thin = Filtered::new(&self.walls.query, |wall| self.walls.id(wall).is_some());
        if let Ok(Some(now)) = nearest_wall(&thin, point, CATCH * pixel) {
            return self.walls.id(now.wall);
        }
        let at_start = self.walls();
        nearest_wall(&Filtered::new(&at_start, |id| id.is_some()), point, CATCH * pixel).ok()??.wall
    }

    /// The smallest solid under the pointer.
    pub fn solid_at(&self, point: DVec2, pixel: f64) -> Option<SolidKey> {
        let reach = CATCH * pixel;
        let near = selection::all_solids(&self.edited)
            .filter(|(_, solid)| solid.bounds().overlaps(Bounds::around(point, reach)));
        let under = near.filter(|(_, solid)| {
            solid.contains(point) || solid.sides().any(|side| side.distance_to(point) <= reach)
        });
        let sizes = under.map(|(key, solid)| (key, solid.bounds().size().element_product()));
        sizes.min_by(|p, q| p.1.total_cmp(&q.1)).map(|(key, _)| key)
    }

    /// The walls and the ground that do not move.
    pub fn fixed(&self) -> impl Walls<Id = WallRef> {
        self.walls.query.fixed()
    }

    /// The body under the pointer, and its centre there.
    pub fn body_at(&self, point: DVec2) -> Option<(BodyId, DVec2)> {
        let places = self.edited.bodies.iter().flat_map(|(&id, body)| {
            let now =
                self.entities.bodies.get(&id).and_then(|&entity| self.positions.get(entity).ok());
            now.map(|now| now.0)
                .into_iter()
                .chain([body.start])
                .map(move |centre| (id, centre, body.shape))
        });
        let under =
            places.filter(|&(_, centre, shape)| shape.distance_to_point(point - centre) <= 0.0);
        under
            .map(|(id, centre, _)| (id, centre))
            .min_by(|p, q| p.1.distance(point).total_cmp(&q.1.distance(point)))
    }

    /// The thing under the pointer, and its centre there.
    pub fn thing_at(&self, point: DVec2) -> Option<(Thing, DVec2)> {
        let body = self.body_at(point).map(|(id, centre)| (Thing::Body(id), centre));
        let places =
            Thing::all(&self.edited).filter_map(|thing| Some((thing, thing.place(&self.edited)?)));
        let under =
            places.filter(|(_, (centre, shape))| shape.distance_to_point(point - centre) <= 0.0);
        let smallest =
            under.min_by(|(_, p), (_, q)| p.1.outer_radius().total_cmp(&q.1.outer_radius()));
        body.or(smallest.map(|(thing, (centre, _))| (thing, centre)))
    }

    /// What a click is on: a body, or else a wall, another thing or a solid.
    pub fn picked_at(&self, point: DVec2, pixel: f64) -> Selection {
        match (self.thing_at(point), self.wall_at(point, pixel)) {
            (Some((thing @ Thing::Body(_), _)), _) | (Some((thing, _)), None) => thing.into(),
            (_, Some(wall)) => [wall].into(),
            (None, None) => {
                Selection { solids: self.solid_at(point, pixel).into_iter().collect(), ..default() }
            }
        }
    }

    /// All that is wholly in an area.
    pub fn inside(&self, area: Bounds) -> Selection {
        let solids =
            selection::all_solids(&self.edited).filter(|(_, solid)| area.contains(solid.bounds()));
        let is_inside =
            |thing: &Thing| thing.bounds(&self.edited).is_some_and(|own| area.contains(own));
        Selection {
            walls: self.walls_where(area, |wall| area.contains(wall.bounds())),
            solids: solids.map(|(key, _)| key).collect(),
            things: Thing::all(&self.edited).filter(is_inside).collect(),
        }
    }

    /// The walls whose boxes reach into an area, in the order of their ids.
    pub fn walls_near(&self, area: Bounds) -> impl Iterator<Item = (WallId, Segment)> {
        let ids = self.walls_where(area, |wall| area.overlaps(wall.bounds()));
        ids.into_iter().filter_map(|id| Some((id, self.edited.wall(id)?)))
    }

    /// The walls of the same kind that this one is joined to, directly or through others, and the doors that hang in them.
    pub fn connected_to(&self, first: WallId) -> BTreeSet<WallId> {
        let group = self.edited.groups.id_of(first);
        let rests_on = |wall: Segment, other: Segment| is_on(other, wall.a) || is_on(other, wall.b);
        let mut found = BTreeSet::from([first]);
        let mut queue: Vec<_> = self.edited.wall(first).into_iter().collect();
        while let Some(wall) = queue.pop() {
            for (id, other) in self.walls_near(wall.bounds().grown(tolerance(wall))) {
                let is_joined = rests_on(wall, other) || rests_on(other, wall);
                let is_its_door = self.edited.groups.moves(id) && !self.edited.groups.moves(first);
                if is_joined
                    && (is_its_door || self.edited.groups.id_of(id) == group)
                    && found.insert(id)
                {
                    queue.push(other);
                }
            }
        }
        found
    }

    fn walls_where(&self, area: Bounds, test: impl Fn(Segment) -> bool) -> BTreeSet<WallId> {
        let mut ids = BTreeSet::new();
        self.walls().near(area, |id, wall| ids.extend(id.filter(|_| test(wall))));
        ids
    }
}
