//! From a destination to an intent.

use bevy::ecs::entity::EntityHashSet;
use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use collision::{DVec2, LayerFilter, Layers, OutOfRange};
use route::{Progress, Router, Step, Target, Walker, give_way};

use super::{ArriveWithin, AvoidLayers, Destination, DestinationReached, Journey, RouteQuery};
use crate::sim::body::{Body, CollisionFilter, Intent, Motion, Movement, Position, Solid};
use crate::sim::clock::TickLength;
use crate::sim::placement::Placements;
use crate::sim::spawn_order::SpawnOrder;

#[derive(QueryData)]
#[query_data(mutable)]
pub struct SteeredBody {
    entity: Entity,
    order: &'static SpawnOrder,
    body: &'static Body,
    position: &'static Position,
    destination: &'static Destination,
    within: Option<&'static ArriveWithin>,
    filter: CollisionFilter,
    avoids: Option<&'static AvoidLayers>,
    journey: &'static mut Journey,
    intent: &'static mut Intent,
}

#[derive(QueryData)]
pub struct OtherBody {
    entity: Entity,
    order: &'static SpawnOrder,
    body: &'static Body,
    position: &'static Position,
    motion: &'static Motion,
    filter: CollisionFilter,
}

#[derive(SystemParam)]
pub struct Targets<'w, 's> {
    bodies: Query<'w, 's, OtherBody>,
    markers: Query<'w, 's, (), With<Transform>>,
    placements: Placements<'w, 's>,
}

pub fn steer_to_destinations(
    tick: TickLength,
    mut routes: RouteQuery,
    mut steered: Query<SteeredBody>,
    targets: Targets,
    bystanders: Query<OtherBody, (With<Solid>, Without<Destination>)>,
    mut reached: MessageWriter<DestinationReached>,
) {
    let seconds = tick.seconds();
    let mut steered: Vec<_> = steered.iter_mut().collect();
    // Those with one router are asked together.
    steered.sort_by_key(|body| (body.router_key(), *body.order));
    let mut bystanders: Vec<_> = bystanders.iter().collect();
    bystanders.sort_by_key(|body| *body.order);
    let entities = steered.iter().map(|body| body.entity);
    let entities: Vec<_> = entities.chain(bystanders.iter().map(|body| body.entity)).collect();
    let standing = standing_bodies(&steered, &bystanders);

    let mut walkers = Vec::with_capacity(entities.len());
    for alike in steered.chunk_by_mut(|p, q| p.router_key() == q.router_key()) {
        let (ignores, layers) = alike[0].router_key();
        let mut router = routes.router_for(ignores, layers);
        if let Ok(router) = &mut router {
            let met = standing.iter().filter(|other| other.layers.meets(layers));
            router.set_standing(met.map(|other| (other.position, other.shape, other.solidity)));
        }
        for body in alike {
            walkers.push(body.walker(
                router.as_deref_mut().map_err(|error| *error),
                &targets,
                seconds,
            ));
        }
    }
    walkers.extend(bystanders.iter().map(|other| other.walker()));
    let map = &routes.walls.map;
    let blockers = give_way(&map.all(), &mut walkers);

    let steps: Vec<_> = walkers.into_iter().map(|walker| walker.step).collect();
    for ((body, mut step), blocker) in steered.iter_mut().zip(steps).zip(blockers) {
        if body.destination.entity().is_some_and(|target| !targets.markers.contains(target)) {
            step.progress = Progress::CutOff;
        }
        let blocker = blocker.map(|id| map.wall_ref(id, &entities).entity);
        reached.write_batch(body.apply_step(step, blocker, seconds));
    }
}

/// The bodies that routes go round. One that is being chased is not among them.
fn standing_bodies(
    steered: &[SteeredBodyItem],
    bystanders: &[OtherBodyItem],
) -> Vec<Walker<'static>> {
    let chased: EntityHashSet =
        steered.iter().filter_map(|body| body.destination.entity()).collect();
    bystanders
        .iter()
        .filter(|other| {
            other.motion.achieved_velocity == DVec2::ZERO && !chased.contains(&other.entity)
        })
        .map(|other| other.walker())
        .collect()
}

impl OtherBodyItem<'_, '_> {
    fn walker(&self) -> Walker<'static> {
        let mut walker = Walker::new(self.position.0, self.body.shape, self.filter.solidity());
        walker.layers = self.filter.layers();
        walker
    }
}

impl Targets<'_, '_> {
    /// `None` if it is an entity that is gone.
    fn of(&self, destination: Destination, seconds: f64) -> Option<Target> {
        let entity = match destination {
            Destination::Point(point) => return Some(Target::fixed(point)),
            Destination::Entity(entity) => entity,
        };
        let Ok(other) = self.bodies.get(entity) else {
            let marker = || Target::moving(self.placements.of(entity).affine.translation, 0.0);
            return self.markers.contains(entity).then(marker);
        };
        let mut target = Target::body(other.position.0, other.body.shape);
        target.drift = other.motion.achieved_velocity * seconds;
        Some(target)
    }
}

impl SteeredBodyItem<'_, '_> {
    fn router_key(&self) -> (Layers, LayerFilter) {
        let avoided = self.avoids.map_or(Layers::NONE, |avoids| avoids.0);
        (Layers(self.filter.ignored_layers().0 & !avoided.0), self.filter.layers())
    }

    /// The body, with the step that it would take alone.
    fn walker(
        &mut self,
        router: Result<&mut Router, OutOfRange>,
        targets: &Targets,
        seconds: f64,
    ) -> Walker<'_> {
        let mut walker = Walker::new(self.position.0, self.body.shape, self.filter.solidity());
        (walker.ignores, walker.layers) = self.router_key();
        // With nowhere to go, it still gives way.
        let mut target =
            targets.of(*self.destination, seconds).unwrap_or(Target::fixed(self.position.0));
        target.within = self.within.map_or(0.0, |within| within.0);
        match router {
            Ok(router) => walker.going_to(
                target,
                self.body.speed * seconds,
                &mut self.journey.traveller,
                router,
            ),
            Err(error) => {
                walker.step.error = Some(error);
                walker
            }
        }
    }

    fn apply_step(
        &mut self,
        step: Step,
        blocker: Option<Entity>,
        seconds: f64,
    ) -> Option<DestinationReached> {
        let direction = Intent::for_step(step, self.body, seconds).direction;
        if self.intent.direction != direction {
            self.intent.direction = direction;
        }
        let journey = &mut *self.journey;
        if let (Some(error), None) = (step.error, journey.error) {
            log::warn!("body {} cannot look for a route: {error}", self.entity);
        }
        let has_just_arrived =
            step.progress == Progress::Arrived && journey.progress != step.progress;
        journey.progress = step.progress;
        journey.remaining = step.remaining;
        journey.blocked_by = blocker;
        journey.error = step.error;
        has_just_arrived
            .then_some(DestinationReached { body: self.entity, destination: *self.destination })
    }
}

impl Intent {
    /// The intent that makes a [`Follower`](route::Follower)'s step in a tick of so many `seconds`, for
    /// steering a body along a route yourself. A body with inertia slows in time to stop at the end.
    pub fn for_step(step: Step, movement: &Movement, seconds: f64) -> Self {
        let mut stick = step.by / (movement.speed * seconds);
        let ramp_time = movement.acceleration_time.max(movement.braking_time);
        if ramp_time > 0.0 {
            // From this share of top speed, it stops in half of what is left.
            stick = stick.clamp_length_max((step.remaining / (movement.speed * ramp_time)).sqrt());
        }
        Self::towards(if stick.is_finite() { stick.as_vec2() } else { Vec2::ZERO })
    }
}
