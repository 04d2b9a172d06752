//! The one rule between a body's `Position` and its `Transform`. [`Body`] states it.

use bevy::ecs::change_detection::Tick;
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::query::QueryData;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use collision::DVec2;

use super::body::{Body, Position};
use super::clock::FixedStep;
use super::path::LastMove;
use super::sync::{SyncSchedule, SyncSystems};

pub fn plugin(app: &mut App) {
    app.add_systems(SyncSchedule, take_in_teleports.in_set(SyncSystems::Teleports));
}

/// Once this body is spawned, writing its `Transform` never moves it: write its [`Position`].
///
/// So a game can snap it to pixels, shake it or bob it. Its x and y are set afresh every frame, so
/// such changes do not add up.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct DrawOnlyTransform;

/// How the plugin last left a body. Whatever differs from this, the game wrote.
#[derive(Component, Reflect, Clone, Default)]
#[reflect(Component, Default)]
pub struct Synced {
    #[reflect(ignore)]
    position: DVec2,
    /// Shows a write of the same value, as when a snapshot of a body at rest is restored. `None` for
    /// a new body.
    #[reflect(ignore)]
    position_changed: Option<Tick>,
    #[reflect(ignore)]
    translation: Vec2,
}

impl Synced {
    /// Notes a `Position` as the plugin's own, and puts it in the `Transform`.
    #[inline]
    pub fn settle(&mut self, position: &Mut<Position>, transform: &mut Mut<Transform>) {
        self.position = position.0;
        self.position_changed = Some(position.last_changed());
        self.draw_at(position.0, transform);
    }

    /// A place that is not finite is not drawn, so that the body can be seen where it was lost.
    #[inline]
    pub fn draw_at(&mut self, place: DVec2, transform: &mut Mut<Transform>) {
        let place = place.as_vec2();
        if place.is_finite() && place != transform.translation.xy() {
            transform.translation = place.extend(transform.translation.z);
        }
        self.translation = transform.translation.xy();
    }

    #[inline]
    fn is_written(&self, position: &Mut<Position>) -> bool {
        let is_touched = self.position_changed.is_some_and(|tick| tick != position.last_changed());
        is_touched || differing_axes(position.0, self.position).any()
    }

    #[inline]
    fn written_axes(&self, transform: &Transform) -> BVec2 {
        differing_axes(transform.translation.xy().as_dvec2(), self.translation.as_dvec2())
    }
}

/// A NaN that is left alone is no change.
#[inline]
fn differing_axes(now: DVec2, before: DVec2) -> BVec2 {
    now.cmpne(before) & !(now.is_nan_mask() & before.is_nan_mask())
}

#[derive(QueryData)]
#[query_data(mutable)]
pub struct PlacedBody {
    body: &'static Body,
    pub position: &'static mut Position,
    transform: &'static mut Transform,
    synced: &'static mut Synced,
    last_move: &'static mut LastMove,
    is_draw_only: Has<DrawOnlyTransform>,
}

impl PlacedBodyItem<'_, '_> {
    /// Whether all is as the plugin left it, as it nearly always is.
    #[inline]
    fn is_settled(&self) -> bool {
        self.synced.position_changed == Some(self.position.last_changed())
            && self.synced.position == self.position.0
            && self.synced.translation == self.transform.translation.xy()
    }

    pub fn apply_rule(&mut self, is_in_step: bool) {
        if self.synced.is_written(&self.position) {
            self.take_position(is_in_step);
        } else if !self.is_draw_only || self.synced.position_changed.is_none() {
            self.take_transform();
        }
        self.synced.settle(&self.position, &mut self.transform);
    }

    fn take_position(&mut self, is_in_step: bool) {
        let shift = self.position.0 - self.synced.position;
        if is_in_step && shift.length() <= self.body.radius {
            self.last_move.correct(shift);
        } else if shift != DVec2::ZERO {
            self.last_move.stop_easing(BVec2::TRUE);
        }
    }

    #[inline]
    fn take_transform(&mut self) {
        let written = self.synced.written_axes(&self.transform);
        if written.any() {
            // An axis that was lost to NaN has nothing better to keep.
            let taken = written | !self.position.is_finite_mask();
            let translation = self.transform.translation.xy().as_dvec2();
            self.position.0 = DVec2::select(taken, translation, self.position.0);
            self.last_move.stop_easing(taken);
        }
    }
}

fn take_in_teleports(step: Res<FixedStep>, mut bodies: Query<PlacedBody>) {
    let is_in_step = step.current().is_some();
    // On a query, `for_each` is several times as quick as a `for` loop.
    bodies.iter_mut().for_each(|mut body| {
        if !body.is_settled() {
            body.apply_rule(is_in_step);
        }
    });
}

/// So that a body is never seen or drawn at the origin, in whichever schedule it is spawned.
pub fn place_new_body(mut world: DeferredWorld, context: HookContext) {
    if let Ok(mut body) = world.entity_mut(context.entity).get_components_mut::<PlacedBody>() {
        body.apply_rule(false);
    }
}
