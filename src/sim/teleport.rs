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
    #[reflect(ignore)]
    translation: Vec2,
    /// False for a new body.
    #[reflect(ignore)]
    is_placed: bool,
}

/// When a body's components had last been changed, as the plugin left them. It is apart from [`Synced`]
/// so that looking over a crowd for writes reads little memory.
#[derive(Component, Reflect, Clone, Default)]
#[reflect(Component, Default)]
pub struct Seen {
    /// Shows a write of the same value, as when a snapshot of a body at rest is restored.
    #[reflect(ignore)]
    position: Tick,
    #[reflect(ignore)]
    transform: Tick,
    /// That of the `WantedMove` which the last slide used.
    #[reflect(ignore)]
    pub wanted: Tick,
}

/// A body's `Transform`, and the record of what the plugin put there.
#[derive(QueryData)]
#[query_data(mutable)]
pub struct DrawnBody {
    transform: &'static mut Transform,
    synced: &'static mut Synced,
    pub seen: &'static mut Seen,
}

impl DrawnBodyItem<'_, '_> {
    /// A place that is not finite is not drawn, so that the body can be seen where it was lost.
    #[inline(always)]
    pub fn draw_at(&mut self, place: DVec2) {
        let place = place.as_vec2();
        if place.is_finite() && place != self.transform.translation.xy() {
            self.transform.translation = place.extend(self.transform.translation.z);
        }
        self.synced.translation = self.transform.translation.xy();
        self.seen.transform = self.transform.last_changed();
    }

    /// Whether the values are as the plugin left them. The sync looks only at change ticks, so it misses
    /// a write that bypasses those.
    #[inline(always)]
    pub fn is_settled(&self, position: DVec2) -> bool {
        self.synced.position == position
            && self.synced.translation == self.transform.translation.xy()
    }

    /// Has the next sync look at the body, by noting a tick that its `Transform` cannot have.
    pub fn leave_to_next_sync(&mut self) {
        self.seen.transform = Tick::new(self.transform.last_changed().get().wrapping_sub(1));
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
pub struct PlacedBody {
    pub body: &'static Body,
    pub position: &'static mut Position,
    pub last_move: &'static mut LastMove,
    pub drawn: DrawnBody,
    is_draw_only: Has<DrawOnlyTransform>,
}

impl PlacedBodyItem<'_, '_> {
    /// Takes in a write that the sync has missed, before the body is moved.
    #[inline(always)]
    pub fn catch_up(&mut self, is_in_step: bool) {
        if !self.drawn.is_settled(self.position.0) {
            self.apply_rule(is_in_step);
        }
    }

    pub fn apply_rule(&mut self, is_in_step: bool) {
        if self.is_position_written() {
            self.take_position(is_in_step);
        } else if !self.is_draw_only || !self.drawn.synced.is_placed {
            self.take_transform();
        }
        self.settle();
    }

    /// Notes the `Position` as the plugin's own, and puts it in the `Transform`.
    #[inline(always)]
    pub fn settle(&mut self) {
        self.drawn.synced.position = self.position.0;
        self.drawn.synced.is_placed = true;
        self.drawn.seen.position = self.position.last_changed();
        self.drawn.draw_at(self.position.0);
    }

    fn is_position_written(&self) -> bool {
        let DrawnBodyItem { synced, seen, .. } = &self.drawn;
        let is_touched = synced.is_placed && seen.position != self.position.last_changed();
        is_touched || differing_axes(self.position.0, synced.position).any()
    }

    fn take_position(&mut self, is_in_step: bool) {
        let shift = self.position.0 - self.drawn.synced.position;
        if is_in_step && shift.length() <= self.body.radius {
            self.last_move.correct(shift);
        } else if shift != DVec2::ZERO {
            self.last_move.stop_easing(BVec2::TRUE);
        }
    }

    fn take_transform(&mut self) {
        let translation = self.drawn.transform.translation.xy().as_dvec2();
        let written = differing_axes(translation, self.drawn.synced.translation.as_dvec2());
        if written.any() {
            // An axis that was lost to NaN has nothing better to keep.
            let taken = written | !self.position.is_finite_mask();
            self.position.0 = DVec2::select(taken, translation, self.position.0);
            self.last_move.stop_easing(taken);
        }
    }
}

/// A NaN that is left alone is no change.
fn differing_axes(now: DVec2, before: DVec2) -> BVec2 {
    now.cmpne(before) & !(now.is_nan_mask() & before.is_nan_mask())
}

#[derive(QueryData)]
struct WatchedBody {
    entity: Entity,
    position: Ref<'static, Position>,
    transform: Ref<'static, Transform>,
    seen: &'static Seen,
}

fn take_in_teleports(
    step: Res<FixedStep>,
    mut bodies: ParamSet<(Query<WatchedBody>, Query<PlacedBody>)>,
) {
    let mut written = Vec::new();
    // On a query, `for_each` is several times as quick as a `for` loop.
    bodies.p0().iter().for_each(|body| {
        if body.seen.position != body.position.last_changed()
            || body.seen.transform != body.transform.last_changed()
        {
            written.push(body.entity);
        }
    });
    let mut placed = bodies.p1();
    for entity in written {
        if let Ok(mut body) = placed.get_mut(entity) {
            body.apply_rule(step.current().is_some());
        }
    }
}

/// So that a body is never seen or drawn at the origin, in whichever schedule it is spawned.
pub fn place_new_body(mut world: DeferredWorld, context: HookContext) {
    if let Ok(mut body) = world.entity_mut(context.entity).get_components_mut::<PlacedBody>() {
        body.apply_rule(false);
        // A write that follows at once has the same change tick.
        body.drawn.leave_to_next_sync();
    }
}
