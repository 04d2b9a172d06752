//! A level's walls, as routes see them.

use collision::limits::Limit;
use collision::{Filtered, OutOfRange, Segment, SolidShape, WallKind, WithKinds};
use route::Router;

use crate::{Group, Level, MAX_WALLS, ZoneRule};

/// Where to take those doors to be that move less than the player's width, and so never get out of its way.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum StiffDoors {
    Shut,
    Open,
}

impl Level {
    /// A router for the player, to which hazards are solid. It leaves out the layers that the player ignores and, since they
    /// may be open when it gets there, the walls that move by its width or more. It numbers walls as
    /// [`all_walls`](Self::all_walls) does, and then the sides of the hazards.
    pub fn router(&self) -> Result<Router, OutOfRange> {
        router_among(&self.blocking_walls(StiffDoors::Shut)?, |_| true)
    }

    pub(crate) fn is_stiff_door(&self, group: &Group) -> bool {
        group.track.is_some() && group.travel() < 2.0 * self.tuning.radius()
    }

    /// Every wall, with its kind unless it gets out of the player's way or the player passes through it.
    pub(crate) fn blocking_walls(
        &self,
        stiff_doors: StiffDoors,
    ) -> Result<Vec<(Segment, Option<WallKind>)>, OutOfRange> {
        let blocking =
            |kind: WallKind| Some(kind).filter(|kind| !self.ignores.contains(kind.layer));
        let mut walls: Vec<_> =
            self.plain_walls().map(|(wall, kind)| (wall, blocking(kind))).collect();
        for group in &self.groups {
            let stays = group.track.is_none() || self.is_stiff_door(group);
            let opened = group.track.filter(|_| stiff_doors == StiffDoors::Open);
            let far_end = opened.and_then(|track| Some(track.pose_at(track.seconds()?)));
            for ((wall, kind), local) in group.walls_with_kinds().zip(group.local_walls()) {
                let wall = far_end.map_or(wall, |pose| pose.place(local));
                walls.push((wall, blocking(kind).filter(|_| stays)));
            }
        }
        let hazards = self.zones.iter().filter(|zone| zone.rule == ZoneRule::Hazard);
        for hazard in hazards.filter_map(|zone| SolidShape::new(zone.bounds().corners()).ok()) {
            walls.extend(
                hazard.sides().map(|side| (side, Some(WallKind::default().with_solid(true)))),
            );
        }
        Limit::new(0.0, MAX_WALLS as f64)
            .check("the number of walls to search among", walls.len() as f64)?;
        Ok(walls)
    }
}

/// A router for those of the [`Level::blocking_walls`] whose kinds `keep` accepts.
pub(crate) fn router_among(
    walls: &[(Segment, Option<WallKind>)],
    keep: impl Fn(WallKind) -> bool,
) -> Result<Router, OutOfRange> {
    let (segments, kinds): (Vec<_>, Vec<_>) =
        walls.iter().map(|&(wall, kind)| (wall, kind.unwrap_or_default())).unzip();
    Router::new(&Filtered::new(&WithKinds::new(&segments, &kinds), |wall| {
        walls[wall].1.is_some_and(&keep)
    }))
}
