//! Walls, solids and tiles that are not plain: on a layer, one-way, or moving.

use collision::limits::{COORDINATE, LAYER, Limit, WALLS_PER_GROUP};
use collision::motion::Pose;
use collision::{DVec2, OutOfRange, Segment, SolidShape, WallKind};

use crate::Tiles;
use crate::tiles::walls_with_kinds;

/// The most groups that a level may have.
pub const MAX_GROUPS: usize = 10_000;

/// Walls that share a layer, a side and a motion. They are given where they stand at time zero.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Group {
    /// A title, which may be empty.
    pub name: String,
    /// Their layer, and whether they are one-way.
    pub kind: WallKind,
    /// How they move, if they do.
    pub track: Option<Track>,
    /// Whether they pass through a body that has no room, instead of waiting.
    pub crushes: bool,
    /// The thin walls.
    pub walls: Vec<Segment>,
    /// The solids. In a one-way group they have no inside, and let bodies in but not out.
    pub solids: Vec<SolidShape>,
    /// The grids. Tiles that are on layer 0 take the group's layer.
    pub tiles: Vec<Tiles>,
}

impl Group {
    /// Checks every number against its limit.
    pub fn validate(&self) -> Result<(), OutOfRange> {
        LAYER.check("a layer", self.kind.layer.into())?;
        self.tiles.iter().try_for_each(|tiles| tiles.placed().map(drop))?;
        let mut drawn = walls_with_kinds(&self.walls, &self.solids, &[], self.kind);
        drawn.try_for_each(|(wall, _)| wall.checked().map(drop))?;
        let Some(track) = self.track else { return Ok(()) };
        track.checked()?;
        let walls: Vec<_> = self.walls_with_kinds().collect();
        WALLS_PER_GROUP.check("the number of walls in a moving group", walls.len() as f64)?;
        let unlike =
            walls.iter().filter(|(_, kind)| kind.with_solid(false) != self.kind.with_solid(false));
        Limit::new(0.0, 0.0).check(
            "the number of ledges and sides of water in a moving group",
            unlike.count() as f64,
        )?;
        walls.into_iter().try_for_each(|(wall, _)| track.motion.check_sweep(wall))
    }

    /// Its thin walls, the sides of its solids and then those of its tiles, where they stand at time zero.
    pub fn all_walls(&self) -> impl Iterator<Item = Segment> {
        self.walls_with_kinds().map(|(wall, _)| wall)
    }

    pub(crate) fn walls_with_kinds(&self) -> impl Iterator<Item = (Segment, WallKind)> {
        walls_with_kinds(&self.walls, &self.solids, &self.tiles, self.kind)
    }

    /// How far the point of it that moves most gets from where it starts.
    pub(crate) fn travel(&self) -> f64 {
        let (pivot, degrees) = match self.track.map(|track| track.motion) {
            None => return 0.0,
            Some(WallMotion::Shuttle { by, .. }) => return by.length(),
            Some(WallMotion::Swing { pivot, degrees, .. }) => (pivot, degrees.abs().min(180.0)),
            Some(WallMotion::Spin { degrees_per_second: 0.0, .. }) => return 0.0,
            Some(WallMotion::Spin { .. }) => return f64::INFINITY,
        };
        let ends = self.all_walls().flat_map(|wall| [wall.a, wall.b]);
        let reach = ends.map(|end| end.distance(pivot)).fold(0.0, f64::max);
        2.0 * reach * (0.5 * degrees).to_radians().sin()
    }

    /// [`all_walls`](Self::all_walls) as its track's poses place them: from the pivot, if it has one.
    pub fn local_walls(&self) -> impl Iterator<Item = Segment> {
        let origin = self.track.map_or(DVec2::ZERO, |track| track.motion.origin());
        self.all_walls().map(move |wall| Segment::new(wall.a - origin, wall.b - origin))
    }
}

/// How a group moves, at an even speed. Degrees are anticlockwise.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum WallMotion {
    /// To and fro along a line.
    Shuttle {
        /// From one end to the other.
        by: DVec2,
        /// The time each way.
        seconds: f64,
    },
    /// To and fro about a point.
    Swing {
        /// The hinge.
        pivot: DVec2,
        /// From one end to the other.
        degrees: f64,
        /// The time each way.
        seconds: f64,
    },
    /// Round and round.
    Spin {
        /// The axle.
        pivot: DVec2,
        /// The rate of turning.
        degrees_per_second: f64,
    },
}

impl WallMotion {
    /// The range of the time each way.
    pub const SECONDS: Limit = Limit::new(1e-3, 1e6);
    /// The range of a swing's angle, and of a spin's in a second.
    pub const DEGREES: Limit = Limit::new(-1e6, 1e6);

    /// The pivot or, for a shuttle, the world's origin.
    pub fn origin(self) -> DVec2 {
        match self {
            Self::Shuttle { .. } => DVec2::ZERO,
            Self::Swing { pivot, .. } | Self::Spin { pivot, .. } => pivot,
        }
    }

    /// The same motion, for walls that have been moved, turned, scaled or mirrored by `place`.
    #[must_use]
    pub fn placed(self, place: impl Fn(DVec2) -> DVec2) -> Self {
        let direction = |vector| place(vector) - place(DVec2::ZERO);
        let sense = direction(DVec2::X).perp_dot(direction(DVec2::Y)).signum();
        match self {
            Self::Shuttle { by, seconds } => Self::Shuttle { by: direction(by), seconds },
            Self::Swing { pivot, degrees, seconds } => {
                Self::Swing { pivot: place(pivot), degrees: sense * degrees, seconds }
            }
            Self::Spin { pivot, degrees_per_second } => {
                Self::Spin { pivot: place(pivot), degrees_per_second: sense * degrees_per_second }
            }
        }
    }

    /// Checks that a wall stays within the limits wherever this may take it.
    fn check_sweep(self, wall: Segment) -> Result<(), OutOfRange> {
        for end in [wall.a, wall.b] {
            let furthest = match self {
                Self::Shuttle { by, .. } => end + by,
                Self::Swing { pivot, .. } | Self::Spin { pivot, .. } => {
                    pivot.abs() + end.distance(pivot)
                }
            };
            COORDINATE.check_point("a coordinate that a moving wall reaches", furthest)?;
        }
        Ok(())
    }
}

/// A motion, and what happens at its ends. It is run by a clock, which stops while the walls wait.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub struct Track {
    /// How it moves.
    pub motion: WallMotion,
    /// Whether a shuttle or a swing stops at its far end for good.
    pub once: bool,
    /// The seconds that a shuttle or a swing rests on reaching each end.
    pub wait: f64,
}

impl Track {
    /// The range of [`wait`](Self::wait).
    pub const WAIT: Limit = Limit::new(0.0, 1e6);

    /// To and fro without a rest, or round and round.
    pub fn new(motion: WallMotion) -> Self {
        Self { motion, once: false, wait: 0.0 }
    }

    /// Returns the track if its numbers are within their limits.
    pub fn checked(self) -> Result<Self, OutOfRange> {
        Self::WAIT.check("wait", self.wait)?;
        COORDINATE.check_point("a coordinate of the pivot", self.motion.origin())?;
        match self.motion {
            WallMotion::Shuttle { by, seconds } => {
                COORDINATE.check_point("a coordinate of a shuttle's `by`", by)?;
                WallMotion::SECONDS.check("seconds", seconds)?
            }
            WallMotion::Swing { degrees, seconds, .. } => {
                WallMotion::DEGREES.check("degrees", degrees)?;
                WallMotion::SECONDS.check("seconds", seconds)?
            }
            WallMotion::Spin { degrees_per_second, .. } => {
                WallMotion::DEGREES.check("degrees_per_second", degrees_per_second)?
            }
        };
        Ok(self)
    }

    /// How far the walls have slid, and how many degrees they have turned, when the clock shows `time`.
    pub fn offset_and_degrees(&self, time: f64) -> (DVec2, f64) {
        match self.motion {
            WallMotion::Shuttle { by, seconds } => (by * self.share(seconds, time), 0.0),
            WallMotion::Swing { degrees, seconds, .. } => {
                (DVec2::ZERO, degrees * self.share(seconds, time))
            }
            WallMotion::Spin { degrees_per_second, .. } => (DVec2::ZERO, degrees_per_second * time),
        }
    }

    /// The pose of [`Group::local_walls`] when the clock shows `time`.
    pub fn pose_at(&self, time: f64) -> Pose {
        let (offset, degrees) = self.offset_and_degrees(time);
        Pose::new(self.motion.origin() + offset, degrees.to_radians())
    }

    /// The times after `from`, ending with `to`, between which the walls go at an even speed. Past a few
    /// thousand, the list stops short.
    pub fn stages(&self, from: f64, to: f64) -> Vec<f64> {
        const MOST: usize = 4096;
        let mut times = Vec::new();
        if let Some(seconds) = self.seconds() {
            let lap = seconds + self.wait;
            let (first, laps) = if self.once { (0.0, 1) } else { ((from / lap).floor(), MOST / 2) };
            let starts = (0..laps).map(|count| (first + count as f64) * lap);
            let turns = starts.flat_map(|start| [start + seconds, start + lap]);
            times.extend(turns.take_while(|&time| time < to).filter(|&time| time > from));
            times.dedup();
            if !self.once && (first + laps as f64) * lap < to {
                return times;
            }
        }
        times.push(to);
        times
    }

    /// The seconds that a shuttle or a swing takes each way.
    pub fn seconds(&self) -> Option<f64> {
        match self.motion {
            WallMotion::Shuttle { seconds, .. } | WallMotion::Swing { seconds, .. } => {
                Some(seconds)
            }
            WallMotion::Spin { .. } => None,
        }
    }

    /// The time on its first way out at which a shuttle or a swing is where it is at `time`.
    pub fn first_time_like(&self, time: f64) -> f64 {
        match self.seconds() {
            Some(seconds) if !(0.0..=seconds).contains(&time) => {
                seconds * self.share(seconds, time)
            }
            _ => time,
        }
    }

    /// The share of the way to the far end.
    fn share(&self, seconds: f64, time: f64) -> f64 {
        if self.once {
            return (time / seconds).clamp(0.0, 1.0);
        }
        let lap = seconds + self.wait;
        let time = time.rem_euclid(2.0 * lap);
        if time < lap { (time / seconds).min(1.0) } else { (1.0 - (time - lap) / seconds).max(0.0) }
    }
}
