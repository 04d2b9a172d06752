//! A level's walls, as routes see them.

use collision::{Filtered, OutOfRange, WallKind, WithKinds};
use route::Router;

use crate::Level;

impl Level {
    /// A router for the player. It leaves out the layers that the player ignores and, since they may be
    /// open when it gets there, the walls that move. It numbers walls as [`all_walls`](Self::all_walls) does.
    pub fn router(&self) -> Result<Router, OutOfRange> {
        let walls: Vec<_> = self.all_walls().collect();
        let blocking: Vec<_> = self.blocking_kinds().collect();
        let kinds: Vec<_> = blocking.iter().map(|kind| kind.unwrap_or_default()).collect();
        Router::new(&Filtered::new(&WithKinds::new(&walls, &kinds), |wall| {
            blocking[wall].is_some()
        }))
    }

    /// The kind of each wall, or `None` for one that moves or that the player passes through.
    pub(crate) fn blocking_kinds(&self) -> impl Iterator<Item = Option<WallKind>> {
        let plain = std::iter::repeat_n(Some(WallKind::default()), self.walls.len());
        let grouped = self.groups.iter().flat_map(|group| {
            std::iter::repeat_n(group.track.is_none().then_some(group.kind), group.walls.len())
        });
        plain.chain(grouped).map(|kind| kind.filter(|kind| !self.ignores.contains(kind.layer)))
    }
}
