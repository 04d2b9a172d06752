//! An area that is swept through a tick, as a sword is.

use glam::DVec2;

use super::{Area, BodyIndex, IndexedBody, Trajectory};
use crate::limits::{ANGLE, COORDINATE};
use crate::motion::{Frame, Pose, touch_on, vector_order};
use crate::obstacle::Body;
use crate::{OutOfRange, Walls, cast_ray};

/// The least step, in a body's radii, by which the area and that body are moved on. A graze may fall between two.
const LEAST_STEP: f64 = 0.01;

/// The step while they overlap and a wall is between them.
const HIDDEN_STEP: f64 = 0.25;

/// No step is shorter than this share of the tick.
const LEAST_TIME: f64 = 1.0 / 65_536.0;

/// An [`Area`] that is held by something that moves.
#[derive(Clone, Debug, PartialEq)]
pub struct Swing {
    /// What it covers.
    pub area: Area,
    /// How its holder moves.
    pub holder: Trajectory,
    /// Its pose at the start and at the end of the tick, measured from the holder. Between them, it goes round the holder.
    pub poses: [Pose; 2],
}

/// A body that a [`Swing`] reaches.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SwingHit<T> {
    /// Its id.
    pub body: T,
    /// The share of the tick that had passed.
    pub time: f64,
    /// The point of its outline that was then nearest to the holder.
    pub point: DVec2,
    /// The unit vector out of it there.
    pub normal: DVec2,
}

impl Swing {
    /// The area's pose in the world, at a share of the tick.
    pub fn pose_at(&self, time: f64) -> Pose {
        let [first, last] = self.poses;
        let [near, far] = [first, last].map(|pose| pose.translation.length());
        let heading = first.translation.normalize_or(last.translation.normalize_or_zero());
        let orbit = Frame::from(Pose::new(self.holder.at(time), time * self.orbit()));
        Pose::new(
            orbit.to_world(heading * (near + time * (far - near))),
            first.lerp(last, time).angle,
        )
    }

    /// The radians by which its origin goes round the holder.
    fn orbit(&self) -> f64 {
        let [first, last] = self.poses.map(|pose| pose.translation);
        let has_headings = first != DVec2::ZERO && last != DVec2::ZERO;
        if has_headings { libm::atan2(first.perp_dot(last), first.dot(last)) } else { 0.0 }
    }

    fn longest_arm(&self) -> f64 {
        self.poses[0].translation.length().max(self.poses[1].translation.length())
    }

    /// The most that any of its points moves in the tick, as the holder sees it.
    fn travel(&self) -> f64 {
        let [first, last] = self.poses;
        let stretch = (last.translation.length() - first.translation.length()).abs();
        stretch
            + self.orbit().abs() * self.longest_arm()
            + (last.angle - first.angle).abs() * self.area.reach()
    }

    /// The bodies that it reaches with no wall between them and the holder, in the order met.
    pub fn hits<W: Walls + ?Sized, T: Copy>(
        &self,
        walls: &W,
        bodies: &BodyIndex<T>,
        keep: impl Fn(&IndexedBody<T>) -> bool,
    ) -> Result<Vec<SwingHit<T>>, OutOfRange> {
        self.holder.check()?;
        for pose in self.poses {
            COORDINATE.check_point("a coordinate of the area's offset", pose.translation)?;
            ANGLE.check("the area's angle", pose.angle)?;
        }
        let reach = self.longest_arm() + self.area.checked()?.reach();
        let mut hits = Vec::new();
        bodies.near(self.holder.bounds().grown(reach), |body| {
            let hit = keep(body).then(|| self.first_hit(walls, body)).flatten();
            hits.extend(hit.map(|hit| (hit, body.rank)));
        });
        hits.sort_by(|(p, p_rank), (q, q_rank)| {
            p.time.total_cmp(&q.time).then(vector_order(p.point, q.point)).then(p_rank.cmp(q_rank))
        });
        Ok(hits.into_iter().map(|(hit, _)| hit).collect())
    }

    /// Conservative advancement: the two are moved on by as much as cannot close the gap between them.
    fn first_hit<W: Walls + ?Sized, T: Copy>(
        &self,
        walls: &W,
        body: &IndexedBody<T>,
    ) -> Option<SwingHit<T>> {
        let (travel, radius) = (self.travel(), body.shape.inner_radius());
        let offset_at = |time| body.trajectory.at(time) - self.holder.at(time);
        let mut time = 0.0;
        loop {
            let (holder, centre) = (self.holder.at(time), body.trajectory.at(time));
            let gap = self.area.distance_to(self.pose_at(time), centre, body.shape);
            if gap < 0.0 {
                let (point, normal) = touch_on(Body::of(body.shape), centre, holder);
                // A body may rest on a wall, so the ray stops a little inside it.
                let is_seen = |to: DVec2| cast_ray(walls, holder, to - holder) == Ok(None);
                if is_seen(centre) || is_seen(point.lerp(centre, LEAST_STEP)) {
                    return Some(SwingHit { body: body.id, time, point, normal });
                }
            }
            if time >= 1.0 {
                return None;
            }
            let turn = body.trajectory.next_turn(time).min(self.holder.next_turn(time));
            let speed = travel + offset_at(turn).distance(offset_at(time)) / (turn - time);
            let step = if gap < 0.0 { HIDDEN_STEP * radius } else { gap.max(LEAST_STEP * radius) };
            time = turn.min(time + (step / speed).max(LEAST_TIME));
        }
    }
}
