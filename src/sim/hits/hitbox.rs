//! Swords, claws and blasts.

use std::f64::consts::{PI, TAU};

use bevy::ecs::entity::MapEntities;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use collision::hits::{Area, IndexedBody, Swing, Trajectory};
use collision::motion::Pose;
use collision::{DVec2, Filtered, Walls};

use super::index::BodyMap;
use crate::sim::announce::announce;
use crate::sim::body::{Body, CollisionFilter, LastMove, Position};
use crate::sim::clock::TickLength;
use crate::sim::placement::Placements;
use crate::sim::spawn_order::SpawnOrder;
use crate::sim::walls::WallMap;

/// An area that sends a [`HitboxHit`] for each body that it reaches, solid or not, once. Insert another for the next swing.
///
/// ```
/// # use wallslide::prelude::*;
/// let slash = Hitbox::sector(40.0, 120.0).aimed_at([0.0, 1.0]).lasting(0.15);
/// ```
///
/// On a [`Body`], it is centred on that body. On a descendant of one, its `Transform` places it from that body, which is
/// its owner and is never hit. With neither, it stands where its `Transform` says. It turns and mirrors with the `Transform`, but
/// keeps its size.
///
/// It is swept from where it was in the last tick, by the shorter turn, so it misses nothing at any speed or frame rate. The
/// [`CollisionLayers`](crate::CollisionLayers) of its entity say which bodies it hits, and which walls shield them.
#[derive(Component, Reflect, MapEntities, Clone, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[require(Transform, SpawnOrder)]
#[non_exhaustive]
pub struct Hitbox {
    /// What it covers.
    pub area: Area,
    /// The direction of the area's x axis, in the entity's own coordinates.
    pub aim: DVec2,
    /// Whether it hits a body that has a wall between it and the owner.
    pub goes_through_walls: bool,
    /// The seconds after which it is removed.
    pub lifetime: f64,
    /// Whether its entity is then despawned. A body never is.
    pub despawns: bool,
    #[entities]
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) struck: Vec<Entity>,
    /// From its owner or, with none, in the world.
    last_pose: Option<Pose>,
    /// Whether it is past the limits, so that the warning is given once.
    is_refused: bool,
}

impl Hitbox {
    /// One that lasts until it is removed.
    pub fn new(area: Area) -> Self {
        let (struck, last_pose, is_refused) = default();
        Self {
            area,
            aim: DVec2::X,
            goes_through_walls: false,
            lifetime: f64::MAX,
            despawns: true,
            struck,
            last_pose,
            is_refused,
        }
    }

    /// A circle.
    pub fn circle(radius: f64) -> Self {
        Self::new(Area::Circle(radius))
    }

    /// A box of this size, whose width is along its aim.
    pub fn rectangle(size: impl Into<DVec2>) -> Self {
        Self::new(Area::Rectangle(size.into()))
    }

    /// A slice of a circle, this many degrees wide, whose middle points along its aim.
    pub fn sector(radius: f64, degrees: f64) -> Self {
        Self::new(Area::Sector { radius, radians: degrees.to_radians() })
    }

    /// Points it in a direction, such as a body's [`facing`](crate::Motion::facing).
    #[must_use]
    pub fn aimed_at(mut self, direction: impl Into<DVec2>) -> Self {
        self.aim = direction.into();
        self
    }

    /// Sets how long it lasts. Zero is one tick. Its entity is then despawned, unless that is a body.
    #[must_use]
    pub fn lasting(mut self, seconds: f64) -> Self {
        self.lifetime = seconds;
        self
    }

    /// Leaves its entity when its time is up, as for a sword that is still to be seen.
    #[must_use]
    pub fn keeping_entity(mut self) -> Self {
        self.despawns = false;
        self
    }

    /// Lets it hit through walls.
    #[must_use]
    pub fn through_walls(mut self) -> Self {
        self.goes_through_walls = true;
        self
    }

    /// The bodies that it has hit, in order.
    pub fn struck(&self) -> &[Entity] {
        &self.struck
    }

    /// Lets it hit them again, as for damage that repeats.
    pub fn rearm(&mut self) {
        self.struck.clear();
    }
}

/// A [`Hitbox`] has reached a body. Read it as a message, or observe it on that body.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HitboxHit {
    /// The body that was hit.
    #[event_target]
    pub target: Entity,
    /// The entity with the hitbox.
    pub hitbox: Entity,
    /// The body that holds it.
    pub owner: Option<Entity>,
    /// The point of the target's outline that was nearest to the owner, or else to the hitbox.
    pub point: DVec2,
    /// The unit vector out of the target there. Knock it back the other way.
    pub normal: DVec2,
}

/// Finds where hitboxes are.
#[derive(SystemParam)]
pub struct Holders<'w, 's> {
    bodies: Query<'w, 's, (&'static Body, &'static Position, &'static LastMove)>,
    placements: Placements<'w, 's>,
}

impl Holders<'_, '_> {
    fn owner_of(&self, entity: Entity) -> Option<Entity> {
        self.placements.lineage(entity).find(|&entity| self.bodies.contains(entity))
    }

    /// Its pose as the `Transform`s now have it, which are interpolated between ticks.
    pub fn drawn_pose(&self, entity: Entity, hitbox: &Hitbox) -> Pose {
        let placement = self.placements.of(entity).affine;
        let aim = placement.matrix2 * hitbox.aim;
        let offset = self.bodies.get(entity).map_or(DVec2::ZERO, |(body, ..)| body.offset);
        Pose::new(placement.translation + offset, libm::atan2(aim.y, aim.x))
    }

    /// This tick's swing, from the pose that the last one left.
    fn swing(&self, entity: Entity, owner: Option<Entity>, hitbox: &mut Hitbox) -> Swing {
        let mut pose = self.drawn_pose(entity, hitbox);
        let held = owner.and_then(|owner| Some((owner, self.bodies.get(owner).ok()?)));
        if let Some((owner, (body, ..))) = held {
            pose.translation -= self.placements.of(owner).affine.translation + body.offset;
        }
        let before = hitbox.last_pose.filter(|last| last.checked().is_ok()).unwrap_or(pose);
        hitbox.last_pose = Some(pose);
        pose.angle = before.angle + (pose.angle - before.angle + PI).rem_euclid(TAU) - PI;
        let (holder, poses) = match held {
            Some((_, (_, position, last_move))) => {
                (last_move.path.trajectory_to(position.0), [before, pose])
            }
            None => (
                Trajectory::straight(before.translation, pose.translation),
                [before, pose].map(|pose| Pose::new(DVec2::ZERO, pose.angle)),
            ),
        };
        Swing { area: hitbox.area, holder, poses }
    }
}

pub fn swing_hitboxes(
    walls: Res<WallMap>,
    bodies: Res<BodyMap>,
    tick: TickLength,
    holders: Holders,
    mut hitboxes: Query<(Entity, &SpawnOrder, &mut Hitbox, CollisionFilter)>,
    mut commands: Commands,
) {
    let all = walls.all();
    let (mut hits, mut ended) = (Vec::new(), Vec::new());
    for (entity, _, mut hitbox, filter) in hitboxes.iter_mut().sort::<&SpawnOrder>() {
        let owner = holders.owner_of(entity);
        let swing = holders.swing(entity, owner, &mut hitbox);
        let shields = |wall| {
            !hitbox.goes_through_walls
                && !filter.ignored_layers().contains(all.wall_kind(wall).layer)
        };
        let counts = |body: &IndexedBody<Entity>| {
            filter.layers().meets(body.layers)
                && Some(body.id) != owner
                && !hitbox.struck.contains(&body.id)
        };
        let found = swing.hits(&Filtered::new(&all, shields), &bodies.index, counts);
        if let (Err(error), false) = (&found, hitbox.is_refused) {
            log::warn!("hitbox {entity} hits nothing: {error}");
        }
        hitbox.is_refused = found.is_err();
        for hit in found.into_iter().flatten() {
            hitbox.struck.push(hit.body);
            hits.push((
                hit.time,
                HitboxHit {
                    target: hit.body,
                    hitbox: entity,
                    owner,
                    point: hit.point,
                    normal: hit.normal,
                },
            ));
        }
        hitbox.lifetime -= tick.seconds();
        // Tick lengths are rounded, so a last sliver of one is not worth another.
        if hitbox.lifetime < 1e-3 * tick.seconds() {
            ended.push((entity, hitbox.despawns && owner != Some(entity)));
        }
    }
    hits.sort_by_key(|(time, hit)| [*time, hit.point.x, hit.point.y].map(f64::to_bits));
    for (_, hit) in hits {
        announce(&mut commands, hit);
    }
    // After the hits, whose observers may want the entity's other components.
    for (entity, despawns) in ended {
        if despawns {
            commands.entity(entity).try_despawn();
        } else {
            commands.entity(entity).try_remove::<Hitbox>();
        }
    }
}
