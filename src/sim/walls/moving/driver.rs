//! Where moving walls are to go, and how their `Transform` shows where they are.
//!
//! The map holds rigid groups, which only slide and turn. So an entity's placement is split in two: a
//! pose, and a *stretch* with the scale and mirror, which is applied to the segments beforehand.

use std::f64::consts::{PI, TAU};

use bevy::ecs::query::QueryData;
use bevy::math::{DAffine2, DMat2};
use bevy::prelude::*;
use collision::Segment;
use collision::motion::{GroupMove, Pose};

use super::{Patrol, TargetPose, WallPose};
use crate::sim::placement::Placement;
use crate::sim::spawn_order::SpawnOrder;

/// Turns and shears below this are rounding errors.
const ROUNDING: f64 = 1e-9;

/// The seconds for which it is better to wait at a door than to go round.
const WORTH_WAITING: f64 = 2.0;

/// Where [`MovingWalls`](crate::MovingWalls) are drawn in this frame, for drawing them yourself.
#[derive(Component, Reflect, Clone, Copy, Default)]
#[reflect(Component, Default)]
pub struct DrawnPose {
    #[reflect(ignore)]
    pose: Pose,
    #[reflect(ignore)]
    stretch: Placement,
}

impl DrawnPose {
    /// One of the entity's segments, in world space.
    pub fn place(&self, wall: Segment) -> Segment {
        self.pose.place(self.stretch.place(wall))
    }
}

#[derive(Component, Reflect, Clone, Copy, Default)]
#[reflect(Component, Default)]
pub struct Driver {
    /// Saved with a scene, so that loaded walls keep their pose.
    pub(super) has_pose: bool,
    #[reflect(ignore)]
    pub(super) parent: Placement,
    /// That of the group in the map.
    #[reflect(ignore)]
    pub(super) stretch: Option<Placement>,
    /// The fixed step that made the last move and the pose that it began at, until a teleport.
    #[reflect(ignore)]
    pub(super) last_move: Option<(u64, Pose)>,
    /// Whether a pose past the limits has been warned of.
    #[reflect(ignore)]
    is_refused: bool,
}

impl Driver {
    /// Walls that are not placed yet go to their target at once.
    pub fn is_placed(&self, pose: Pose) -> bool {
        self.has_pose || pose != Pose::default()
    }

    /// Forgets the last move and the last scale, which did not lead to a pose that has been restored.
    pub fn start_again(&mut self, has_pose: bool) {
        *self = Self { has_pose, is_refused: self.is_refused, ..default() };
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
pub struct DrivenWalls {
    pub entity: Entity,
    pub order: &'static SpawnOrder,
    pub pose: &'static mut WallPose,
    pub(super) patrol: Option<&'static mut Patrol>,
    pub(super) driver: &'static mut Driver,
    target: Option<&'static TargetPose>,
    transform: &'static mut Transform,
    drawn: &'static mut DrawnPose,
}

impl DrivenWallsItem<'_, '_> {
    /// The poses to go through in a tick.
    pub fn path(&self, seconds: f64) -> Vec<Pose> {
        let Some(patrol) = &self.patrol else { return vec![self.target()] };
        let pose_at = |time| self.driver.parent.pose_to_world(patrol.track.pose_at(time));
        patrol.times(seconds).into_iter().skip(1).map(pose_at).collect()
    }

    /// Whether they are where they are to be, and will stay there for a while as far as is known.
    pub(super) fn is_at_rest(&self) -> bool {
        let Some(patrol) = &self.patrol else { return self.target() == self.pose.0 };
        let pose = patrol.track.pose_at(patrol.time);
        patrol.times(WORTH_WAITING).into_iter().all(|time| patrol.track.pose_at(time) == pose)
    }

    /// Notes how far along their [`path`](Self::path) the walls got, which was to `reached`.
    pub fn arrive(&mut self, reached: Pose, moved: &GroupMove, seconds: f64, step: Option<u64>) {
        if let Some(error) = moved.error
            && !self.driver.is_refused
        {
            log::warn!("the walls {} are not moved: {error}", self.entity);
        }
        self.driver.is_refused = moved.error.is_some();
        self.driver.last_move = step.zip(Some(self.pose.0));
        if let Some(patrol) = &mut self.patrol {
            patrol.time = time_reached(patrol, seconds, moved.progress);
        }
        // A patrol's clock alone must say where its walls are, to the last bit.
        let pose = if self.patrol.is_some() { self.target() } else { reached };
        self.pose.set_if_neq(WallPose(pose));
        self.draw_at(pose);
        let has_fallen_short = moved.progress < 1.0 && moved.error.is_none();
        if has_fallen_short {
            self.set_transform(pose);
        }
    }

    /// The pose this `share` of the way through a fixed step.
    pub fn interpolated(&self, step: u64, share: f64) -> Pose {
        let last_move = self.driver.last_move.filter(|&(made_in, _)| made_in == step);
        last_move.map_or(self.pose.0, |(_, from)| from.lerp(self.pose.0, share))
    }

    /// A `Transform` that drives the walls is left as the game wrote it.
    pub fn draw_at(&mut self, pose: Pose) {
        *self.drawn = DrawnPose { pose, stretch: self.driver.stretch.unwrap_or_default() };
        if self.patrol.is_some() || self.target.is_some() {
            self.set_transform(pose);
        }
    }

    /// Where the driver puts the walls now.
    pub(super) fn target(&self) -> Pose {
        let parent = self.driver.parent;
        if let Some(patrol) = &self.patrol {
            return parent.pose_to_world(patrol.track.pose_at(patrol.time));
        }
        if let Some(target) = self.target {
            return target.0;
        }
        let placement = parent.of_child((&*self.transform).into());
        let turn = (placement.angle - self.pose.angle + PI).rem_euclid(TAU) - PI;
        // Rounding must not make a door that is at rest tremble.
        let turn = if turn.abs() < ROUNDING { 0.0 } else { turn };
        Pose::new(placement.affine.translation, self.pose.angle + turn)
    }

    /// What is left of the entity's placement once its pose is taken out.
    pub(super) fn stretch(&self) -> Placement {
        let parent = self.driver.parent;
        let own = Placement::from(&*self.transform);
        let local_angle = parent.pose_to_local(self.pose.0).angle;
        let local = rotation(local_angle - own.angle) * own.affine.matrix2;
        let stretch = rotation(-self.pose.angle) * parent.affine.matrix2 * local;
        // Rounded as a `Transform` is, so that turning alone never changes it.
        let least = ROUNDING * stretch.x_axis.length().max(stretch.y_axis.length());
        let round = |entry: f64| if entry.abs() < least { 0.0 } else { f64::from(entry as f32) };
        let matrix = DMat2::from_cols_array(&stretch.to_cols_array().map(round));
        Placement { affine: DAffine2::from_mat2(matrix), angle: 0.0 }
    }

    fn set_transform(&mut self, pose: Pose) {
        let local = self.driver.parent.pose_to_local(pose);
        let translation = local.translation.as_vec2().extend(self.transform.translation.z);
        let rotation = Quat::from_rotation_z(local.angle.rem_euclid(TAU) as f32);
        if translation.is_finite() && rotation.is_finite() {
            let shown = Transform { translation, rotation, ..*self.transform };
            self.transform.set_if_neq(shown);
        }
    }
}

/// `progress` counts the stages of the tick that were passed.
fn time_reached(patrol: &Patrol, seconds: f64, progress: f64) -> f64 {
    let times = patrol.times(seconds);
    let passed = times[progress as usize];
    let next = times.get(progress as usize + 1).unwrap_or(&passed);
    passed + (next - passed) * progress.fract()
}

fn rotation(angle: f64) -> DMat2 {
    let (sin, cos) = libm::sincos(angle);
    DMat2::from_cols_array(&[cos, sin, -sin, cos])
}
