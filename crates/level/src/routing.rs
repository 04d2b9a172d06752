//! A level's walls, as routes see them.

use collision::limits::Limit;
use collision::{Filtered, OutOfRange, Segment, WallKind, WithKinds};
use route::Router;

use crate::{Level, MAX_WALLS};

impl Level {
    /// A router for the player. It leaves out the layers that the player ignores and, since they may be
    /// open when it gets there, the walls that move. It numbers walls as [`all_walls`](Self::all_walls) does.
    pub fn router(&self) -> Result<Router, OutOfRange> {
        router_among(&self.blocking_walls()?, |_| true)
    }

    /// Every wall, with its kind unless it moves or the player passes through it.
    pub(crate) fn blocking_walls(&self) -> Result<Vec<(Segment, Option<WallKind>)>, OutOfRange> {
        let plain = self.plain_walls().map(|(wall, kind)| (wall, Some(kind)));
        let grouped = self.groups.iter().flat_map(|group| {
            group
                .walls_with_kinds()
                .map(|(wall, kind)| (wall, group.track.is_none().then_some(kind)))
        });
        let blocks = |kind: &WallKind| !self.ignores.contains(kind.layer);
        let walls: Vec<_> =
            plain.chain(grouped).map(|(wall, kind)| (wall, kind.filter(blocks))).collect();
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
