//! Moving walls' part of a snapshot.

use bevy::prelude::*;
use collision::motion::Pose;

use crate::sim::walls::{Driver, MovingWalls, Patrol, TargetPose, WallPose};

/// [`MovingWalls`] in a [`Snapshot`](crate::Snapshot).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct MovingWallsState<Id = Entity> {
    /// Which walls.
    pub id: Id,
    /// What drives them.
    pub driver: DriverState,
}

/// What drives [`MovingWalls`], and where they are.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum DriverState {
    /// The clock of a [`Patrol`], which decides the pose.
    Patrol(f64),
    /// A [`WallPose`], unless they are yet to be placed, and the [`TargetPose`].
    Target(Option<Pose>, Pose),
    /// The same, and the `Transform`'s translation, rotation and scale.
    Transform(Option<Pose>, Vec3, Quat, Vec3),
}

impl MovingWallsState {
    pub(super) fn of(entity: EntityRef) -> Option<Self> {
        entity.get::<MovingWalls>()?;
        let pose = entity.get::<WallPose>()?.0;
        let pose = entity.get::<Driver>()?.is_placed(pose).then_some(pose);
        let &Transform { translation, rotation, scale } = entity.get()?;
        let driver = match (entity.get::<Patrol>(), entity.get::<TargetPose>()) {
            (Some(patrol), _) => DriverState::Patrol(patrol.time),
            (None, Some(target)) => DriverState::Target(pose, target.0),
            (None, None) => DriverState::Transform(pose, translation, rotation, scale),
        };
        Some(Self { id: entity.id(), driver })
    }

    pub(super) fn restore(&self, mut entity: EntityWorldMut) {
        let pose = match self.driver {
            DriverState::Patrol(time) => {
                if let Some(mut patrol) = entity.get_mut::<Patrol>() {
                    patrol.time = time;
                }
                return;
            }
            DriverState::Target(pose, target) => {
                entity.insert(TargetPose(target));
                pose
            }
            DriverState::Transform(pose, translation, rotation, scale) => {
                entity.insert(Transform { translation, rotation, scale });
                pose
            }
        };
        entity.insert(WallPose(pose.unwrap_or_default()));
        if let Some(mut driver) = entity.get_mut::<Driver>() {
            driver.start_again(pose.is_some());
        }
    }
}
