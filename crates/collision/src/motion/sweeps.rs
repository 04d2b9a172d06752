//! How moving walls have moved in a tick, for things that they do not push.

use glam::DVec2;

use super::pose::Frame;
use super::{MovingWalls, Pose};
use crate::Bounds;

/// Moving walls, and where they were at the start of the tick. With that, a door cannot sweep past a projectile.
pub struct WallSweeps<'a> {
    pub(crate) walls: &'a MovingWalls,
    /// By group, for those that have moved.
    before: Vec<Option<Frame>>,
    /// The furthest that any point of a wall has gone.
    longest: f64,
}

impl<'a> WallSweeps<'a> {
    /// `before` has the index and the earlier pose of each group that may have moved.
    pub fn new(walls: &'a MovingWalls, before: impl IntoIterator<Item = (usize, Pose)>) -> Self {
        let mut sweeps = Self { walls, before: Vec::new(), longest: 0.0 };
        for (index, pose) in before {
            let has_moved =
                |group: &&super::WallGroup| group.pose() != pose && pose.checked().is_ok();
            let Some(group) = walls.get(index).filter(has_moved) else { continue };
            let now = group.pose();
            let chord = (now.angle - pose.angle).abs().min(2.0) * group.reach;
            sweeps.longest = sweeps.longest.max(now.translation.distance(pose.translation) + chord);
            sweeps.before.resize(sweeps.before.len().max(index + 1), None);
            sweeps.before[index] = Some(pose.into());
        }
        sweeps
    }

    /// Visits each group that may have swept over a circle, with where that would be had it ridden along.
    #[inline]
    pub(crate) fn near(&self, centre: DVec2, radius: f64, mut visit: impl FnMut(usize, DVec2)) {
        if self.before.is_empty() {
            return;
        }
        self.walls.groups_near(Bounds::around(centre, radius + self.longest), |index, group| {
            if let Some(&Some(before)) = self.before.get(index) {
                visit(index, group.frame.to_world(before.to_local(centre)));
            }
        });
    }
}
