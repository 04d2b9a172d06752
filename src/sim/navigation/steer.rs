//! From a destination to an intent.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use collision::Layers;
use route::{Progress, Router, Step, Target, Walker, give_way};

use super::{Destination, DestinationReached, Journey, RouteQuery};
use crate::sim::body::{Body, IgnoreLayers, Intent, Movement, Position, Solid};
use crate::sim::clock::TickLength;

#[derive(QueryData)]
#[query_data(mutable)]
pub struct Traveller {
    entity: Entity,
    body: &'static Body,
    position: &'static Position,
    destination: &'static Destination,
    ignores: Option<&'static IgnoreLayers>,
    is_solid: Has<Solid>,
    journey: &'static mut Journey,
    intent: &'static mut Intent,
}

type Targets<'w, 's> =
    Query<'w, 's, AnyOf<((&'static Position, &'static Body), &'static GlobalTransform)>>;

pub fn steer_to_destinations(
    tick: TickLength,
    mut routes: RouteQuery,
    mut travellers: Query<Traveller>,
    targets: Targets,
    bystanders: Query<(&Position, &Body), (With<Solid>, Without<Destination>)>,
    mut reached: MessageWriter<DestinationReached>,
) {
    let seconds = tick.seconds();
    let mut travellers: Vec<_> = travellers.iter_mut().collect();

    // The solid ones first, since only they give way. Those with one router are asked together.
    travellers.sort_by_key(|traveller| (!traveller.is_solid, traveller.layers().0));
    let mut walkers = Vec::with_capacity(travellers.len());
    for alike in travellers.chunk_by_mut(|p, q| p.layers() == q.layers()) {
        let mut router = routes.router(alike[0].layers()).ok();
        for traveller in alike {
            walkers.push(traveller.walker(router.as_deref_mut(), &targets, seconds));
        }
    }

    let solid = travellers.partition_point(|traveller| traveller.is_solid);
    if solid > 0 {
        let standing =
            bystanders.iter().map(|(position, body)| Walker::bystander(position.0, body.shape));
        let mut crowd: Vec<_> = walkers[..solid].iter().copied().chain(standing).collect();
        give_way(&routes.walls.map.all(), &mut crowd);
        walkers[..solid].copy_from_slice(&crowd[..solid]);
    }
    for (traveller, walker) in travellers.iter_mut().zip(walkers) {
        reached.write_batch(traveller.apply_step(walker, seconds));
    }
}

impl TravellerItem<'_, '_> {
    fn layers(&self) -> Layers {
        self.ignores.copied().unwrap_or_default().0
    }

    /// The body, with the step that it would take alone.
    fn walker(&mut self, router: Option<&mut Router>, targets: &Targets, seconds: f64) -> Walker {
        let (position, shape) = (self.position.0, self.body.shape);
        let mut walker = Walker::bystander(position, shape);
        if let Some((router, target)) = router.zip(self.target(targets)) {
            let stride = self.body.speed * seconds;
            let step = self.journey.follower.step(router, position, shape, target, stride);
            walker = Walker::following(position, shape, target, step);
        } else {
            walker.step.progress = Progress::CutOff;
        }
        walker.ignores = self.layers();
        walker
    }

    fn target(&self, targets: &Targets) -> Option<Target> {
        match *self.destination {
            Destination::Point(point) => Some(Target::fixed(point)),
            Destination::Entity(entity) => match targets.get(entity).ok()? {
                (Some((position, body)), _) => Some(Target::body(position.0, body.shape)),
                (None, placed) => Some(Target::moving(placed?.translation().xy().as_dvec2(), 0.0)),
            },
        }
    }

    fn apply_step(&mut self, walker: Walker, seconds: f64) -> Option<DestinationReached> {
        let Step { progress, remaining, .. } = walker.step;
        let has_just_arrived = progress == Progress::Arrived && self.journey.progress != progress;
        self.journey.progress = progress;
        self.journey.remaining = remaining;
        let direction = Intent::for_step(walker.step, self.body, seconds).direction;
        if self.intent.direction != direction {
            self.intent.direction = direction;
        }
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
