//! Bullets, arrows and balls.

use bevy::ecs::entity::MapEntities;
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::utils::Parallel;
use collision::DVec2;
use collision::hits::{self, Response, ShotHit};
use collision::motion::WallSweeps;

use super::index::BodyMap;
use super::query::CastHit;
use crate::sim::announce::announce;
use crate::sim::body::{CollisionFilter, layers_of};
use crate::sim::clock::{FixedStep, TickLength};
use crate::sim::slide::WallPushes;
use crate::sim::spawn_order::SpawnOrder;
use crate::sim::threads::for_each_batch;
use crate::sim::walls::WallMap;

/// Flies straight, and sends a [`ProjectileHit`] for each wall and body that it meets, solid or not. It is no body itself:
/// nothing bumps into it, and no door waits for it.
///
/// ```
/// # use wallslide::prelude::*;
/// # let archer = bevy::prelude::Entity::PLACEHOLDER;
/// let arrow = Projectile::new([0.0, 0.0], [900.0, 0.0]).with_owner(archer).with_range(600.0);
/// let ball = Projectile::new([0.0, 0.0], [0.0, 300.0]).with_radius(4.0).bouncing_off([0]).with_lifetime(3.0);
/// ```
///
/// Its [`CollisionLayers`](crate::CollisionLayers) say what it meets. Its `Transform` is set from its `position`, so give it no parent
/// that moves. Once it is spent, its entity lasts until the next tick, and is then despawned.
#[derive(Component, Reflect, Clone, Debug, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[require(Transform, LastFlight, SpawnOrder)]
#[component(map_entities)]
#[doc(alias = "bullet")]
pub struct Projectile(pub hits::Projectile<Entity>);

impl Projectile {
    /// A point that goes on until anything stops it. Each is a `Vec2`, `DVec2` or `[f64; 2]`.
    pub fn new(position: impl Into<DVec2>, velocity: impl Into<DVec2>) -> Self {
        Self(hits::Projectile::new(position.into(), velocity.into()))
    }

    /// Makes it a circle.
    #[must_use]
    pub fn with_radius(mut self, radius: f64) -> Self {
        self.radius = radius;
        self
    }

    /// Sets the body that it never hits.
    #[must_use]
    pub fn with_owner(mut self, owner: Entity) -> Self {
        self.owner = Some(owner);
        self
    }

    /// Sets how far it goes.
    #[must_use]
    pub fn with_range(mut self, range: f64) -> Self {
        self.range = range;
        self
    }

    /// Sets how long it lasts.
    #[must_use]
    pub fn with_lifetime(mut self, seconds: f64) -> Self {
        self.lifetime = seconds;
        self
    }

    /// Sets the layers whose walls and bodies it bounces off.
    #[must_use]
    pub fn bouncing_off(mut self, layers: impl IntoIterator<Item = u8>) -> Self {
        self.bounces_off = layers_of(layers);
        self
    }

    /// Sets the layers whose walls and bodies it hits and goes through.
    #[must_use]
    pub fn piercing(mut self, layers: impl IntoIterator<Item = u8>) -> Self {
        self.pierces = layers_of(layers);
        self
    }

    /// Makes it stop at this many hits, whatever the last is on.
    #[must_use]
    pub fn with_most_hits(mut self, hits: u32) -> Self {
        self.hits_left = hits;
        self
    }
}

impl MapEntities for Projectile {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        self.0 = self.map_ids(|entity| Some(mapper.get_mapped(entity)));
    }
}

/// A [`Projectile`] has hit a wall or a body. Read it as a message, or observe it on what was hit.
///
/// A tick's hits come in the order in which they happened.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ProjectileHit {
    /// The body, or the entity with the walls.
    #[event_target]
    pub target: Entity,
    /// The projectile.
    pub projectile: Entity,
    /// Its owner.
    pub owner: Option<Entity>,
    /// Whether the target is a body.
    pub is_body: bool,
    /// The cell, if the target has [`TileWalls`](crate::TileWalls).
    pub tile: Option<IVec2>,
    /// The point of the target that was hit.
    pub point: DVec2,
    /// The unit vector out of the target there.
    pub normal: DVec2,
    /// The projectile's velocity as it hit.
    pub velocity: DVec2,
    /// Whether it stopped, bounced or went on.
    pub response: Response,
}

/// A [`Projectile`] has come to the end of its range or its lifetime. Read it as a message, or observe it on the projectile.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ProjectileExpired {
    /// The projectile.
    #[event_target]
    pub projectile: Entity,
    /// Where it ended.
    pub position: DVec2,
}

/// The ends of a projectile's last flight, and the fixed step that made it, for its drawing.
#[derive(Component, Reflect, Clone, Copy, Default)]
#[reflect(Component, Default)]
pub struct LastFlight {
    from: DVec2,
    to: DVec2,
    step: Option<u64>,
}

impl LastFlight {
    /// Where a projectile that is now at `position` is drawn, this `share` of the way through a fixed step.
    pub fn interpolated(&self, position: DVec2, step: u64, share: f64) -> DVec2 {
        let is_latest = self.step == Some(step) && self.to == position;
        if is_latest { self.from.lerp(position, share) } else { position }
    }
}

#[derive(SystemParam)]
pub struct Surroundings<'w> {
    walls: Res<'w, WallMap>,
    pushes: Res<'w, WallPushes>,
    bodies: Res<'w, BodyMap>,
    tick: TickLength<'w>,
    step: Res<'w, FixedStep>,
}

/// What one thread has to report.
#[derive(Default)]
pub struct Outcomes {
    hits: Vec<(SpawnOrder, Entity, Option<Entity>, ShotHit<Entity>)>,
    expired: Vec<(SpawnOrder, ProjectileExpired)>,
    spent: Vec<(SpawnOrder, Entity)>,
}

pub fn fly_projectiles(
    around: Surroundings,
    mut projectiles: Query<(
        Entity,
        &SpawnOrder,
        &mut Projectile,
        &mut LastFlight,
        &mut Transform,
        CollisionFilter,
    )>,
    mut outcomes: Local<Parallel<Outcomes>>,
    mut commands: Commands,
) {
    let Surroundings { walls, bodies, .. } = &around;
    let sweeps = WallSweeps::new(&walls.moving, around.pushes.poses_before.iter().copied());
    let seconds = around.tick.seconds();
    for_each_batch(&mut projectiles, |batch| {
        let outcomes = &mut *outcomes.borrow_local_mut();
        let mut hits = Vec::new();
        for (entity, order, projectile, flight, transform, filter) in batch {
            if projectile.is_spent() {
                outcomes.spent.push((**order, *entity));
                continue;
            }
            let from = projectile.position;
            let (layers, ignored) = (filter.layers(), filter.ignored_layers());
            let scene = hits::Scene { walls: &walls.fixed, sweeps: &sweeps, bodies: &bodies.index };
            if let Err(error) = projectile.fly(scene, layers, ignored, seconds, &mut hits) {
                log::warn!("projectile {entity} is removed: {error}");
                projectile.hits_left = 0;
            }
            let position = projectile.position;
            outcomes
                .hits
                .extend(hits.drain(..).map(|hit| (**order, *entity, projectile.owner, hit)));
            if projectile.is_spent() && projectile.hits_left > 0 {
                outcomes
                    .expired
                    .push((**order, ProjectileExpired { projectile: *entity, position }));
            }
            **flight = LastFlight { from, to: position, step: around.step.current() };
            draw_at(transform, position);
        }
    });
    let mut all = Outcomes::default();
    for of_thread in outcomes.iter_mut() {
        all.hits.append(&mut of_thread.hits);
        all.expired.append(&mut of_thread.expired);
        all.spent.append(&mut of_thread.spent);
    }
    all.announce(walls, &mut commands);
}

impl Outcomes {
    /// They are sorted, so that neither threads nor the ids of entities change their order.
    fn announce(mut self, walls: &WallMap, commands: &mut Commands) {
        self.hits.sort_by_key(|&(order, .., hit)| (hit.time.to_bits(), order));
        for (_, projectile, owner, ShotHit { strike, response, velocity, .. }) in self.hits {
            let CastHit { entity: target, is_body, tile, point, normal, .. } =
                CastHit::new(strike.map_wall(|wall| walls.wall_ref(wall, &[])));
            announce(
                commands,
                ProjectileHit {
                    target,
                    projectile,
                    owner,
                    is_body,
                    tile,
                    point,
                    normal,
                    velocity,
                    response,
                },
            );
        }
        self.expired.sort_by_key(|&(order, _)| order);
        for (_, expired) in self.expired {
            announce(commands, expired);
        }
        self.spent.sort_unstable();
        for (_, projectile) in self.spent {
            commands.entity(projectile).try_despawn();
        }
    }
}

pub fn draw_at(transform: &mut Mut<Transform>, position: DVec2) {
    if position.is_finite() && transform.translation.xy() != position.as_vec2() {
        transform.translation = position.as_vec2().extend(transform.translation.z);
    }
}

/// So that it is never seen at the origin.
pub fn place_new_projectile(
    inserted: On<Insert, Projectile>,
    mut projectiles: Query<(&Projectile, &mut Transform), Allow<Disabled>>,
) {
    if let Ok((projectile, mut transform)) = projectiles.get_mut(inserted.entity) {
        draw_at(&mut transform, projectile.position);
    }
}
