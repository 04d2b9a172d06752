//! Keeps the entities that the tick reads in step with the edited level.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use collision::motion::Part;
use level::{Error, Level, LevelBody, Tuning};

use super::action::{Action, BodyId, GroupId, WallId};
use super::edited_level::{EditedLevel, SharedExtras};
use super::extras::differing;
use super::player::{self, PlayerState};
use super::race_clock::RaceClock;
use super::steering::{Steered, destination};
use super::surroundings::Surroundings;
use crate::sim::{
    Body, Crushes, Destination, IgnoreLayers, MovingWalls, Patrol, Position, Pushable, Solid, Wall,
    WallQuery, set_kind,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<LevelEntities>();
}

/// Each keeps its entity when it is changed.
#[derive(Resource, Default)]
pub struct LevelEntities {
    /// By id. A wall that moves has none of its own.
    walls: Vec<Option<Entity>>,
    /// The groups that move.
    pub groups: BTreeMap<GroupId, Entity>,
    pub bodies: BTreeMap<BodyId, Entity>,
}

/// On a moving group's entity.
#[derive(Component)]
pub struct MovingGroup {
    pub id: GroupId,
    /// In the order of its [`MovingWalls`].
    pub walls: Vec<WallId>,
}

/// The walls, and the id of each that a search names by number.
#[derive(SystemParam)]
pub struct IdentifiedWalls<'w, 's> {
    pub query: WallQuery<'w, 's>,
    ids: Query<'w, 's, &'static WallId>,
    groups: Query<'w, 's, &'static MovingGroup>,
}

impl IdentifiedWalls<'_, '_> {
    pub fn id(&self, number: usize) -> Option<WallId> {
        let entity = self.query.entity(number)?;
        match Part::of(number) {
            Part::Moving { wall, .. } => self.groups.get(entity).ok()?.walls.get(wall).copied(),
            Part::Fixed(_) | Part::Body(_) => self.ids.get(entity).ok().copied(),
        }
    }
}

/// Another level has taken the last one's place, so every [`WallId`] has a new meaning.
#[derive(Event)]
pub struct LevelReplaced;

pub fn replace_level(world: &mut World, level: Level) {
    // Emptied first, so that the index is laid out for the new level alone.
    restore_level(world, EditedLevel::default());
    restore_level(world, EditedLevel::new(level));
    Surroundings::at_start(world.resource()).restore(world);
    world.trigger(LevelReplaced);
    world.flush();
}

/// Goes to another state of the level, and touches only what differs.
pub fn restore_level(world: &mut World, level: EditedLevel) {
    let changed = level.differing_walls(world.resource());
    let before = std::mem::replace(&mut *world.resource_mut::<EditedLevel>(), level).extras;
    update(world, changed, &before);
    update_tuning(world);
}

/// Applies an action to the level and to the entities, and returns the action that undoes it.
pub fn apply(world: &mut World, action: &Action) -> Result<Action, Error> {
    let before = world.resource::<EditedLevel>().extras.clone();
    let inverse = world.resource_mut::<EditedLevel>().apply(action)?;
    if *player::get::<RaceClock>(world) != RaceClock::Ready {
        player::spoil_race(world);
    }
    let parts = action.parts();
    let mut changed = Vec::new();
    for part in &parts {
        if let Action::Walls(changes) = part {
            changed.extend(changes.iter().map(|&(id, _)| id));
        }
    }
    update(world, changed, &before);
    for part in parts {
        match part {
            Action::Tune(_) => update_tuning(world),
            Action::Restart => {
                let start = world.resource::<EditedLevel>().start;
                player::set_state(world, PlayerState::at(start));
                Surroundings::at_start(world.resource()).restore(world);
            }
            // A run counts only from the start, which the player is no longer at.
            Action::Start(_) => player::spoil_race(world),
            Action::Walls(_) | Action::Regroup(..) | Action::Bodies(_) | Action::Ignores(_) => {}
            Action::Goal(_) | Action::Name(_) | Action::All(_) => {}
        }
    }
    Ok(inverse)
}

pub fn tick_length(tuning: &Tuning) -> Duration {
    Duration::from_secs_f64(tuning.tick_rate.recip())
}

/// Follows a change to these walls, and any to the extras since they were as `before`.
fn update(world: &mut World, mut walls: Vec<WallId>, before: &SharedExtras) {
    world.resource_scope(|world, mut entities: Mut<LevelEntities>| {
        let now = world.resource::<EditedLevel>().extras.clone();
        let mut groups: BTreeSet<_> = walls.iter().filter_map(|&wall| now.group_id(wall)).collect();
        if now != *before {
            for id in differing(&before.groups, &now.groups) {
                groups.insert(id);
                let versions =
                    [before, &now].into_iter().filter_map(|extras| extras.groups.get(&id));
                walls.extend(versions.flat_map(|group| &group.walls));
            }
            for id in differing(&before.bodies, &now.bodies) {
                entities.update_body(world, id, before.bodies.get(&id), now.bodies.get(&id));
            }
            player::set_build(world, now.ignores, !now.bodies.is_empty());
        }
        for id in walls {
            entities.update_wall(world, id);
        }
        for id in groups {
            entities.update_group(world, id);
        }
    });
}

impl LevelEntities {
    fn update_wall(&mut self, world: &mut World, id: WallId) {
        let level = world.resource::<EditedLevel>();
        let wall = level.wall(id).filter(|_| !level.extras.moves(id));
        let kind = level.extras.group_of(id).map(|group| group.properties.kind).unwrap_or_default();
        self.walls.resize(self.walls.len().max(id.0 + 1), None);
        match (self.walls[id.0], wall) {
            (None, Some(wall)) => {
                let mut entity = world.spawn((Wall(wall), id));
                if kind != default() {
                    set_kind(&mut entity, kind);
                }
                self.walls[id.0] = Some(entity.id());
            }
            (Some(entity), Some(wall)) => {
                set_kind(world.entity_mut(entity).insert(Wall(wall)), kind)
            }
            (Some(entity), None) => {
                world.despawn(entity);
                self.walls[id.0] = None;
            }
            (None, None) => {}
        }
    }

    /// A group that is changed keeps its clock.
    fn update_group(&mut self, world: &mut World, id: GroupId) {
        let level = world.resource::<EditedLevel>();
        let moving = level.extras.groups.get(&id).and_then(|edited| {
            Some((
                edited.properties.track?,
                level.group(id)?,
                edited.walls.iter().copied().collect(),
            ))
        });
        let Some((track, group, walls)) = moving else {
            if let Some(entity) = self.groups.remove(&id) {
                world.despawn(entity);
            }
            return;
        };
        let entity = *self.groups.entry(id).or_insert_with(|| world.spawn_empty().id());
        let mut entity = world.entity_mut(entity);
        let mut patrol = Patrol::new(track);
        patrol.time = entity.get::<Patrol>().map_or(0.0, |old| old.time);
        entity.insert((
            MovingWalls(group.local_walls().collect()),
            patrol,
            MovingGroup { id, walls },
        ));
        set_kind(&mut entity, group.kind);
        set_marker(&mut entity, Crushes, group.crushes);
    }

    /// A body that is changed stays where it is, unless its start has moved.
    fn update_body(
        &mut self,
        world: &mut World,
        id: BodyId,
        before: Option<&LevelBody>,
        now: Option<&LevelBody>,
    ) {
        let Some(&body) = now else {
            if let Some(entity) = self.bodies.remove(&id) {
                world.despawn(entity);
            }
            return;
        };
        let entity = *self.bodies.entry(id).or_insert_with(|| world.spawn(Solid).id());
        let destination = destination(&body, player::entity(world));
        let mut entity = world.entity_mut(entity);
        let size = Body::new(body.radius).with_speed(body.speed);
        entity.insert((size, IgnoreLayers(body.ignores), Steered(body)));
        match destination {
            Some(destination) => entity.insert(destination),
            None => entity.remove::<Destination>(),
        };
        set_marker(&mut entity, Pushable, body.is_pushable);
        if before.is_none_or(|before| before.start != body.start) {
            entity.insert(Position(body.start));
        }
    }
}

fn set_marker<C: Component>(entity: &mut EntityWorldMut, marker: C, is_on: bool) {
    if is_on {
        entity.insert(marker);
    } else {
        entity.remove::<C>();
    }
}

fn update_tuning(world: &mut World) {
    let tuning = world.resource::<EditedLevel>().tuning;
    player::set_tuning(world, tuning);
    world.resource_mut::<Time<Fixed>>().set_timestep(tick_length(&tuning));
}
