//! Keeps the map in step with the entities that have walls.
//!
//! Observers apply an insertion or a removal at once. A `Transform` or a tile that is written in place has no
//! observer, so a system looks for those.

use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use collision::Segment;

use super::fixed::FixedWalls;
use super::kinds::{KindOfWalls, OneWay, WallLayer};
use super::map::WallMap;
use super::moving::MovingWalls;
use super::{TileWalls, Wall, WallShape};
use crate::sim::placement::Placements;

pub fn plugin(app: &mut App) {
    app.add_observer(
        |on: On<Insert, (Wall, WallShape, TileWalls, WallLayer, OneWay, Disabled)>,
         mut walls: WallSync| {
            walls.update(on.entity);
        },
    );
    app.add_observer(wait_for_removal);
    app.add_observer(|on: On<WallsOutdated>, mut walls: WallSync| walls.update_tree(on.0));

    // Walls may have been spawned before the plugin was added.
    let world = app.world_mut();
    let earlier: Vec<_> = world.query_filtered::<Entity, HasFixedWalls>().iter(world).collect();
    for entity in earlier {
        world.trigger(WallsOutdated(entity));
    }
}

type HasFixedWalls = Or<(With<Wall>, With<WallShape>, With<TileWalls>)>;
type MayPlaceWalls = (Or<(HasFixedWalls, With<MovingWalls>, With<Children>)>, Allow<Disabled>);

/// An entity's fixed walls, in its own coordinates.
#[derive(QueryData)]
struct Collider {
    wall: Option<&'static Wall>,
    shape: Option<&'static WallShape>,
    kind: KindOfWalls,
}

impl ColliderItem<'_, '_> {
    /// Its thin walls, and its sides of solid ground.
    fn thin_and_solid(&self) -> [impl Iterator<Item = Segment> + Clone; 2] {
        let (thin, sides) = self.shape.map(|shape| shape.thin_and_solid()).unwrap_or_default();
        [(self.wall, thin), (None, sides)]
            .map(|(wall, rest)| wall.map(|wall| wall.0).into_iter().chain(rest.iter().copied()))
    }
}

#[derive(SystemParam)]
pub struct WallSync<'w, 's> {
    map: ResMut<'w, WallMap>,
    colliders: Query<'w, 's, Collider, HasFixedWalls>,
    tiles: Query<'w, 's, (Entity, &'static mut TileWalls)>,
    moving: Query<'w, 's, (), With<MovingWalls>>,
    children: Query<'w, 's, &'static Children, Allow<Disabled>>,
    placements: Placements<'w, 's>,
}

impl WallSync<'_, '_> {
    /// Gives the map the walls that the entity has now. One that is gone or disabled has none.
    fn update(&mut self, entity: Entity) {
        let fixed = &mut self.map.fixed;
        if let Ok(collider) = self.colliders.get(entity) {
            let placement = self.placements.of(entity);
            let [thin, sides] =
                collider.thin_and_solid().map(|walls| walls.map(move |wall| placement.place(wall)));
            fixed.set(entity, thin, sides, collider.kind.get());
        } else {
            fixed.remove(entity);
        }
        self.update_tiles(entity);
        if !self.moving.contains(entity) {
            self.map.remove_group(entity);
        }
    }

    fn update_tiles(&mut self, entity: Entity) {
        let FixedWalls { tiles: map, changes, .. } = &mut self.map.fixed;
        if let (Ok((_, mut tiles)), Ok(collider)) =
            (self.tiles.get_mut(entity), self.colliders.get(entity))
        {
            let placement = self.placements.of(entity);
            map.set(
                entity,
                tiles.bypass_change_detection(),
                placement,
                collider.kind.get(),
                changes,
            );
        } else {
            map.remove(entity, changes);
        }
    }

    fn update_tree(&mut self, root: Entity) {
        self.update(root);
        for descendant in self.children.iter_descendants(root).collect::<Vec<_>>() {
            self.update(descendant);
        }
    }
}

/// The entity's walls, and its descendants', must be looked at again.
#[derive(Event)]
struct WallsOutdated(Entity);

/// An observer still sees the component, so this waits until it has gone, and perhaps the entity too.
fn wait_for_removal(
    removed: On<
        Remove,
        (Wall, WallShape, TileWalls, MovingWalls, WallLayer, OneWay, Disabled, Transform, ChildOf),
    >,
    mut world: DeferredWorld,
) {
    // A query would miss an entity that is hidden by another plugin's disabling component.
    let entity = world.entity(removed.entity);
    let has_walls = entity.contains::<Wall>()
        || entity.contains::<WallShape>()
        || entity.contains::<TileWalls>()
        || entity.contains::<MovingWalls>();
    if has_walls || entity.contains::<Children>() {
        world.commands().trigger(WallsOutdated(removed.entity));
    }
}

pub fn sync_fixed_walls(
    moved: Query<Entity, (Or<(Changed<Transform>, Changed<ChildOf>)>, MayPlaceWalls)>,
    mut walls: WallSync,
) {
    for entity in &moved {
        walls.update_tree(entity);
    }
    let edited =
        walls.tiles.iter_mut().filter(|(_, tiles)| tiles.is_changed()).map(|(entity, _)| entity);
    for entity in edited.collect::<Vec<_>>() {
        walls.update_tiles(entity);
    }
    walls.map.fixed.index.rebuild_if_stale();
}
