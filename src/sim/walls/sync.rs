//! Keeps the map in step with the entities that have walls.
//!
//! Observers apply an insertion or a removal at once. A `Transform` that is written in place has no
//! observer, so a system looks for those.

use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use collision::Segment;

use super::kinds::{KindOfWalls, OneWay, WallLayer};
use super::map::WallMap;
use super::moving::MovingWalls;
use super::{Wall, WallShape};
use crate::sim::placement::Placements;

pub fn plugin(app: &mut App) {
    app.add_observer(
        |on: On<Insert, (Wall, WallShape, WallLayer, OneWay, Disabled)>, mut walls: WallSync| {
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

type HasFixedWalls = Or<(With<Wall>, With<WallShape>)>;
type MayPlaceWalls = (Or<(HasFixedWalls, With<MovingWalls>, With<Children>)>, Allow<Disabled>);

/// An entity's fixed walls, in its own coordinates.
#[derive(QueryData)]
struct Collider {
    wall: Option<&'static Wall>,
    shape: Option<&'static WallShape>,
    kind: KindOfWalls,
}

impl ColliderItem<'_, '_> {
    fn segments(&self) -> impl Iterator<Item = Segment> + Clone {
        let of_shape = self.shape.into_iter().flat_map(|shape| shape.segments());
        self.wall.map(|wall| wall.0).into_iter().chain(of_shape)
    }
}

#[derive(SystemParam)]
pub struct WallSync<'w, 's> {
    map: ResMut<'w, WallMap>,
    colliders: Query<'w, 's, Collider, HasFixedWalls>,
    moving: Query<'w, 's, (), With<MovingWalls>>,
    children: Query<'w, 's, &'static Children, Allow<Disabled>>,
    placements: Placements<'w, 's>,
}

impl WallSync<'_, '_> {
    /// Gives the map the walls that the entity has now. One that is gone or disabled has none.
    fn update(&mut self, entity: Entity) {
        if let Ok(collider) = self.colliders.get(entity) {
            let placement = self.placements.of(entity);
            let placed = collider.segments().map(|wall| placement.place(wall));
            self.map.fixed.set(entity, placed, collider.kind.get());
        } else {
            self.map.fixed.remove(entity);
        }
        if !self.moving.contains(entity) {
            self.map.remove_group(entity);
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
        (Wall, WallShape, MovingWalls, WallLayer, OneWay, Disabled, Transform, ChildOf),
    >,
    concerned: Query<(), MayPlaceWalls>,
    mut commands: Commands,
) {
    if concerned.contains(removed.entity) {
        commands.trigger(WallsOutdated(removed.entity));
    }
}

pub fn sync_fixed_walls(
    moved: Query<Entity, (Or<(Changed<Transform>, Changed<ChildOf>)>, MayPlaceWalls)>,
    mut walls: WallSync,
) {
    for entity in &moved {
        walls.update_tree(entity);
    }
    walls.map.fixed.index.rebuild_if_stale();
}
