//! Where a group is to go, and how its `Transform` shows where it is.

use std::f64::consts::{PI, TAU};

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use collision::motion::{GroupMove, Pose};

use super::{MovingWalls, Patrol, TargetPose, WallPose};
use crate::sim::clock::FixedStep;
use crate::sim::interpolation::NoEasing;
use crate::sim::placement::Placement;

/// A group's last move, kept for drawing it.
#[derive(Component, Reflect, Clone, Copy, Default)]
#[reflect(Component, Default)]
pub struct LastSweep {
    #[reflect(ignore)]
    from: Pose,
    /// The fixed step that made it, if one did and there has been no teleport since.
    #[reflect(ignore)]
    step: Option<u64>,
    /// Where it is drawn in this frame.
    #[reflect(ignore)]
    pub drawn: Pose,
    /// Whether a pose past the limits has been warned of.
    #[reflect(ignore)]
    is_refused: bool,
}

#[derive(QueryData)]
#[query_data(mutable)]
pub struct Driven {
    pub entity: Entity,
    pub pose: &'static mut WallPose,
    target: Option<&'static TargetPose>,
    patrol: Option<&'static mut Patrol>,
    transform: &'static mut Transform,
    placement: &'static Placement,
    last_sweep: &'static mut LastSweep,
}

impl DrivenItem<'_, '_> {
    /// Where its driver puts it now.
    pub fn target(&self) -> Pose {
        if let Some(patrol) = &self.patrol {
            return patrol.track.pose_at(patrol.time);
        }
        if let Some(target) = self.target {
            return target.0;
        }
        let angle = self.placement.angle();
        let turn = (angle - self.pose.angle + PI).rem_euclid(TAU) - PI;
        // Rounding must not make a door that is at rest tremble.
        let turn = if turn.abs() < 1e-9 { 0.0 } else { turn };
        Pose::new(self.placement.translation, self.pose.angle + turn)
    }

    pub fn has_patrol(&self) -> bool {
        self.patrol.is_some()
    }

    /// The poses to go through in a tick.
    pub fn path(&self, seconds: f64) -> Vec<Pose> {
        let Some(patrol) = &self.patrol else { return vec![self.target()] };
        let times = patrol.track.stages(patrol.time, patrol.time + seconds);
        times.into_iter().map(|time| patrol.track.pose_at(time)).collect()
    }

    /// Notes how far along its [`path`](Self::path) it got, which was to `pose`.
    pub fn arrive(&mut self, pose: Pose, moved: &GroupMove, seconds: f64, step: Option<u64>) {
        if let Some(error) = moved.error
            && !self.last_sweep.is_refused
        {
            log::warn!("the walls {} are not moved: {error}", self.entity);
        }
        *self.last_sweep =
            LastSweep { from: self.pose.0, step, drawn: pose, is_refused: moved.error.is_some() };
        self.pose.set_if_neq(WallPose(pose));
        if let Some(patrol) = &mut self.patrol {
            let mut times = vec![patrol.time];
            times.extend(patrol.track.stages(patrol.time, patrol.time + seconds));
            let reached = moved.progress as usize;
            let next = times.get(reached + 1).unwrap_or(&times[reached]);
            patrol.time = times[reached] + (next - times[reached]) * moved.progress.fract();
            // So that the clock alone says where it is, to the last bit.
            let exact = WallPose(patrol.track.pose_at(patrol.time));
            self.pose.set_if_neq(exact);
        }
        let has_fallen_short = moved.progress < 1.0 && moved.error.is_none();
        if has_fallen_short || !self.follows_transform() {
            self.show(self.pose.0);
        }
    }

    pub fn stop_easing(&mut self) {
        self.last_sweep.step = None;
    }

    pub fn follows_transform(&self) -> bool {
        self.patrol.is_none() && self.target.is_none()
    }

    /// Sets the `Transform` that puts the entity at this pose in the world.
    pub fn show(&mut self, pose: Pose) {
        let from_world = self.placement.to_parent_frame();
        let translation = from_world.transform_point2(pose.translation).as_vec2();
        let angle = (pose.angle + from_world.angle()).rem_euclid(TAU) as f32;
        if translation.is_finite() && angle.is_finite() {
            let translation = translation.extend(self.transform.translation.z);
            let shown = Transform {
                translation,
                rotation: Quat::from_rotation_z(angle),
                ..*self.transform
            };
            self.transform.set_if_neq(shown);
        }
    }
}

pub fn interpolate(
    time: Res<Time<Fixed>>,
    step: Res<FixedStep>,
    mut groups: Query<(Driven, Has<NoEasing>), With<MovingWalls>>,
) {
    for (mut group, has_no_easing) in &mut groups {
        let is_eased = group.last_sweep.step == Some(step.latest) && !has_no_easing;
        let share = if is_eased { time.overstep_fraction_f64() } else { 1.0 };
        let drawn = group.last_sweep.from.lerp(group.pose.0, share);
        group.last_sweep.drawn = drawn;
        if !group.follows_transform() {
            group.show(drawn);
        }
    }
}
