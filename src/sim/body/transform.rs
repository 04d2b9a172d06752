//! Keeps a body's `Position` and its `Transform` in step, by the rule that [`Body`] states.

use bevy::ecs::change_detection::Tick;
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use collision::DVec2;

use super::{Body, LastMove, Position};
use crate::sim::clock::FixedStep;
use crate::sim::placement::{Placement, Placements};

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
pub struct TransformRecord {
    #[reflect(ignore)]
    position: DVec2,
    /// Shows a write of the same value, as when a body at rest is rolled back. `None` for a new body.
    #[reflect(ignore)]
    position_tick: Option<Tick>,
    #[reflect(ignore)]
    translation: Vec2,
    /// Boxed, so that the many bodies with no parent stay small.
    #[reflect(ignore)]
    parent: Option<Box<Placement>>,
}

impl TransformRecord {
    pub fn parent(&self) -> Placement {
        self.parent.as_deref().copied().unwrap_or_default()
    }

    /// The centre of a body that has this translation.
    #[inline]
    pub fn to_world(&self, translation: DVec2, body: &Body) -> DVec2 {
        let parent = self.parent.as_ref();
        parent.map_or(translation, |parent| parent.affine.transform_point2(translation))
            + body.offset
    }

    #[inline]
    fn to_local(&self, centre: DVec2, body: &Body) -> DVec2 {
        let origin = centre - body.offset;
        self.parent
            .as_ref()
            .map_or(origin, |parent| parent.affine.inverse().transform_point2(origin))
    }
}

/// A body's position and `Transform`. A system that moves or draws a body calls `apply_writes` first, since one of the
/// game's systems may have run just before it.
#[derive(QueryData)]
#[query_data(mutable)]
pub struct PlacedBody {
    pub body: &'static Body,
    pub position: &'static mut Position,
    pub last_move: &'static mut LastMove,
    transform: &'static mut Transform,
    record: &'static mut TransformRecord,
    is_draw_only: Has<DrawOnlyTransform>,
}

impl PlacedBodyItem<'_, '_> {
    /// Teleports the body if the game has written its `Position` or its `Transform`.
    #[inline]
    pub fn apply_writes(&mut self, step: &FixedStep) {
        let is_position_written = self.is_position_written();
        let is_new = self.record.position_tick.is_none();
        if is_position_written
            || is_new
            || self.transform.translation.xy() != self.record.translation
        {
            self.teleport(is_position_written, step);
        }
    }

    /// Sets the `Position`, and puts the `Transform` on it.
    #[inline]
    pub fn move_to(&mut self, position: DVec2) {
        self.position.set_if_neq(Position(position));
        self.record.position = position;
        self.record.position_tick = Some(self.position.last_changed());
        self.draw_at(position);
    }

    /// Sets the `Transform` alone. A centre that is not finite is not drawn, so that the body can be seen
    /// where it was lost.
    #[inline]
    pub fn draw_at(&mut self, centre: DVec2) {
        let translation = self.record.to_local(centre, self.body).as_vec2();
        if translation.is_finite() && translation != self.transform.translation.xy() {
            self.transform.translation = translation.extend(self.transform.translation.z);
        }
        self.record.translation = self.transform.translation.xy();
    }

    #[inline]
    fn is_position_written(&self) -> bool {
        self.record.position_tick.is_some_and(|tick| tick != self.position.last_changed())
            || differing_axes(self.position.0, self.record.position).any()
    }

    #[cold]
    fn teleport(&mut self, is_position_written: bool, step: &FixedStep) {
        let target = if is_position_written { self.position.0 } else { self.transform_target() };
        let shift = target - self.record.position;
        match step.current().filter(|_| shift.length() <= self.body.radius()) {
            Some(step) => self.last_move.path.add_correction(shift, step),
            None => self.last_move.path.note_teleport(shift.cmpne(DVec2::ZERO)),
        }
        self.move_to(target);
    }

    /// The position, with each axis that the game has changed taken from the `Transform`.
    fn transform_target(&self) -> DVec2 {
        let translation = self.transform.translation.xy().as_dvec2();
        if self.record.position_tick.is_none() {
            return self.record.to_world(translation, self.body);
        }
        let written = differing_axes(translation, self.record.translation.as_dvec2());
        if self.is_draw_only || !written.any() {
            return self.position.0;
        }
        let local = self.record.to_local(self.position.0, self.body);
        // An axis that was lost to NaN has nothing better to keep.
        let taken = written | !local.is_finite_mask();
        self.record.to_world(DVec2::select(taken, translation, local), self.body)
    }

    /// Takes the body along with its parent, unless the game has just said where it is.
    fn follow_parent(&mut self, parent: Option<Placement>) {
        // A parent that is scaled to nothing would lose the body's position for good.
        let is_usable = parent.is_none_or(|parent| parent.affine.inverse().is_finite());
        if !is_usable || parent.as_ref() == self.record.parent.as_deref() {
            return;
        }
        let local = self.record.to_local(self.position.0, self.body);
        self.record.parent = parent.map(Box::new);
        if self.record.position_tick.is_some() && !self.is_position_written() {
            self.position.0 = self.record.to_world(local, self.body);
            self.record.position = self.position.0;
            self.record.position_tick = Some(self.position.last_changed());
        }
    }

    /// Applies the game's changes, and puts an interpolated `Transform` back on the `Position`.
    #[inline(always)]
    fn sync(&mut self, parent: Option<Placement>, step: &FixedStep) {
        if parent.is_some() || self.record.parent.is_some() {
            self.follow_parent(parent);
        }
        self.apply_writes(step);
        self.draw_at(self.position.0);
    }
}

/// A NaN that is left alone is no change.
#[inline]
fn differing_axes(now: DVec2, before: DVec2) -> BVec2 {
    now.cmpne(before) & !(now.is_nan_mask() & before.is_nan_mask())
}

pub fn sync_root_bodies(step: Res<FixedStep>, mut bodies: Query<PlacedBody, Without<ChildOf>>) {
    for mut body in &mut bodies {
        body.sync(None, &step);
    }
}

/// After the slide, each `Transform` is on its `Position` already, unless the game has written one.
pub fn apply_late_writes(step: Res<FixedStep>, mut bodies: Query<PlacedBody, Without<ChildOf>>) {
    for mut body in &mut bodies {
        body.apply_writes(&step);
    }
}

pub fn sync_child_bodies(
    step: Res<FixedStep>,
    children: Query<Entity, (With<Body>, With<ChildOf>)>,
    parents: Query<&ChildOf>,
    mut world: ParamSet<(Placements, Query<PlacedBody>)>,
) {
    let mut children: Vec<_> = children.iter().collect();
    world.p0().sort_parents_first(&mut children);
    for siblings in children.chunk_by(|&p, &q| parents.related(p) == parents.related(q)) {
        let parent = world.p0().of_parent(siblings[0]);
        let mut bodies = world.p1();
        let mut bodies = bodies.iter_many_mut(siblings);
        while let Some(mut body) = bodies.fetch_next() {
            body.sync(parent, &step);
        }
    }
}

/// Places a body at once, so that it is never seen at the origin, in whichever schedule it is spawned.
pub fn place_new_body(
    added: On<Add, Body>,
    mut world: ParamSet<(Placements, Query<PlacedBody, Allow<Disabled>>)>,
) {
    let parent = world.p0().of_parent(added.entity);
    if let Ok(mut body) = world.p1().get_mut(added.entity) {
        body.sync(parent, &FixedStep::default());
    }
}
