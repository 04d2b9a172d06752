//! The entities that stand for the edited level's walls, ground, groups, bodies and zones.

use std::collections::BTreeMap;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use level::LevelBody;
use wallslide::{
    Position, SpawnOrder, TileWalls, Wall, WallQuery, WallRef, WallShape, insert_body,
    insert_group, insert_zone,
};

use super::action::{BodyId, GridId, GroupId, ObjectId, SolidId, WallId, ZoneId};
use super::edited_level::EditedLevel;

/// Each keeps its entity when it is changed.
#[derive(Resource, Default)]
pub struct LevelEntities {
    /// By id. A wall that is in a group has none of its own.
    walls: Vec<Option<Entity>>,
    solids: BTreeMap<SolidId, Entity>,
    grids: BTreeMap<GridId, Entity>,
    pub groups: BTreeMap<GroupId, Entity>,
    pub bodies: BTreeMap<BodyId, Entity>,
    pub zones: BTreeMap<ZoneId, Entity>,
}

/// On a group's entity: its walls, in the order of its segments.
#[derive(Component, Deref)]
pub struct GroupWalls(Vec<WallId>);

/// The walls, and the id of each that a search finds.
#[derive(SystemParam)]
pub struct IdentifiedWalls<'w, 's> {
    pub query: WallQuery<'w, 's>,
    ids: Query<'w, 's, AnyOf<(&'static WallId, &'static GroupWalls)>>,
}

impl IdentifiedWalls<'_, '_> {
    pub fn id(&self, wall: WallRef) -> Option<WallId> {
        let (own, group) = self.ids.get(wall.entity).ok()?;
        own.or_else(|| group?.get(wall.index)).copied()
    }
}

impl LevelEntities {
    pub(super) fn update_wall(&mut self, world: &mut World, id: WallId) {
        let level = world.resource::<EditedLevel>();
        let wall = level.wall(id).filter(|_| level.groups.id_of(id).is_none());
        self.walls.resize(self.walls.len().max(id.0 + 1), None);
        match (self.walls[id.0], wall) {
            (None, Some(wall)) => self.walls[id.0] = Some(world.spawn((Wall(wall), id)).id()),
            (Some(entity), Some(wall)) => {
                world.entity_mut(entity).insert(Wall(wall));
            }
            (Some(entity), None) => {
                world.despawn(entity);
                self.walls[id.0] = None;
            }
            (None, None) => {}
        }
    }

    pub(super) fn update_solid(&mut self, world: &mut World, id: SolidId) {
        let solid = world.resource::<EditedLevel>().ground.solids.get(&id).cloned();
        set(world, &mut self.solids, id, solid.map(WallShape::solid));
    }

    pub(super) fn update_grid(&mut self, world: &mut World, id: GridId) {
        let tiles = world.resource::<EditedLevel>().ground.grids.get(&id);
        let grid = tiles.and_then(|tiles| tiles.placed().ok());
        set(world, &mut self.grids, id, grid.map(TileWalls::new));
    }

    pub(super) fn update_group(&mut self, world: &mut World, id: GroupId) {
        let level = world.resource::<EditedLevel>();
        let Some((group, edited)) = level.group(id).zip(level.groups.get(&id)) else {
            return remove(world, &mut self.groups, id);
        };
        let walls = GroupWalls(edited.walls.iter().copied().collect());
        let entity =
            *self.groups.entry(id).or_insert_with(|| spawn(world, ObjectId::Group(id), id.0));
        insert_group(world.entity_mut(entity).insert(walls), &group);
    }

    pub(super) fn update_zone(&mut self, world: &mut World, id: ZoneId) {
        let Some(zone) = world.resource::<EditedLevel>().zones.get(&id).cloned() else {
            return remove(world, &mut self.zones, id);
        };
        let entity =
            *self.zones.entry(id).or_insert_with(|| spawn(world, ObjectId::Zone(id), id.0));
        insert_zone(&mut world.entity_mut(entity), id.0, &zone);
    }

    /// A body that is changed stays where it is, unless its start has moved.
    pub(super) fn update_body(
        &mut self,
        world: &mut World,
        id: BodyId,
        before: Option<&LevelBody>,
    ) {
        let Some(&body) = world.resource::<EditedLevel>().bodies.get(&id) else {
            return remove(world, &mut self.bodies, id);
        };
        let entity =
            *self.bodies.entry(id).or_insert_with(|| spawn(world, ObjectId::Body(id), id.0));
        let mut entity = world.entity_mut(entity);
        if before.is_none_or(|before| before.start != body.start) {
            entity.insert(Position(body.start));
        }
        insert_body(&mut entity, id.0, body);
    }
}

/// One that an undo brings back takes its old place in the order, which comes after the player's.
fn spawn(world: &mut World, id: ObjectId, number: usize) -> Entity {
    world.spawn((id, SpawnOrder((number as u64).saturating_add(2)))).id()
}

fn set<Id: Ord>(
    world: &mut World,
    entities: &mut BTreeMap<Id, Entity>,
    id: Id,
    parts: Option<impl Bundle>,
) {
    let Some(parts) = parts else { return remove(world, entities, id) };
    let entity = *entities.entry(id).or_insert_with(|| world.spawn_empty().id());
    world.entity_mut(entity).insert(parts);
}

fn remove<Id: Ord>(world: &mut World, entities: &mut BTreeMap<Id, Entity>, id: Id) {
    if let Some(entity) = entities.remove(&id) {
        world.despawn(entity);
    }
}
