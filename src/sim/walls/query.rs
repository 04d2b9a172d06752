//! The one source of walls, for the slide and for games.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use collision::{Bounds, PreparedWall, Segment, Sweep, Walls};

use super::{Wall, WallMap};

/// All the [`Wall`]s, for any function of [`collision`].
///
/// ```
/// use bevy::prelude::*;
/// use wallslide::{Position, WallQuery, collision::cast_ray};
///
/// fn look_at_the_origin(walls: WallQuery, guards: Query<&Position>) -> Result {
///     for guard in &guards {
///         let in_the_way = cast_ray(&walls, guard.0, -guard.0)?;
///         println!("{:?}", in_the_way.and_then(|hit| walls.entity(hit.wall)));
///     }
///     Ok(())
/// }
/// # bevy::ecs::system::assert_is_system::<_, (), _>(look_at_the_origin);
/// ```
#[derive(SystemParam)]
pub struct WallQuery<'w, 's> {
    map: Res<'w, WallMap>,
    walls: Query<'w, 's, &'static Wall>,
}

impl WallQuery<'_, '_> {
    /// The entity of the wall that a result names by number. Ask before the walls next change.
    #[inline]
    pub fn entity(&self, wall: usize) -> Option<Entity> {
        self.map.entity(wall)
    }

    /// Decides how the walls are read, once for any number of searches.
    ///
    /// A `Wall` is immutable, so the index's copy of it is always right. The query is asked about each
    /// only if it hides some, since that costs two cache misses a wall.
    #[inline]
    pub(crate) fn reader(&self) -> WallReader<'_> {
        let hides_some = self.walls.count() != self.map.entity_count();
        WallReader { map: &self.map, filter: hides_some.then_some(&self.walls) }
    }
}

impl Walls for WallQuery<'_, '_> {
    #[inline]
    fn near(&self, bounds: Bounds, visit: impl FnMut(usize, Segment)) {
        self.reader().near(bounds, visit);
    }

    fn along(&self, sweep: Sweep, visit: impl FnMut(usize, Segment) -> f64) {
        self.reader().along(sweep, visit);
    }
}

/// The walls of a [`WallQuery`].
pub struct WallReader<'a> {
    map: &'a WallMap,
    /// The query, if a disabling component hides some of the index's walls from it.
    filter: Option<&'a Query<'a, 'a, &'static Wall>>,
}

impl WallReader<'_> {
    #[inline]
    pub fn entity(&self, slot: usize) -> Option<Entity> {
        self.map.entity(slot)
    }

    /// Starts fetching the memory that searches of these areas will read.
    pub fn prefetch(&self, areas: impl Iterator<Item = Bounds> + Clone) {
        self.map.index.prefetch(areas);
    }

    fn is_enabled(&self, slot: usize) -> bool {
        self.filter.is_none_or(|walls| self.entity(slot).is_some_and(|wall| walls.contains(wall)))
    }
}

impl Walls for WallReader<'_> {
    #[inline]
    fn near(&self, bounds: Bounds, mut visit: impl FnMut(usize, Segment)) {
        self.map.index.near(bounds, |slot, wall| {
            if self.is_enabled(slot) {
                visit(slot, wall);
            }
        });
    }

    fn along(&self, sweep: Sweep, mut visit: impl FnMut(usize, Segment) -> f64) {
        self.map.index.along(sweep, |slot, wall| {
            if self.is_enabled(slot) { visit(slot, wall) } else { sweep.length }
        });
    }

    #[inline(always)]
    fn prepared_near(&self, bounds: Bounds, mut visit: impl FnMut(usize, &PreparedWall)) {
        if self.filter.is_none() {
            self.map.index.prepared_near(bounds, visit);
        } else {
            self.near(bounds, |slot, wall| visit(slot, &PreparedWall::new(wall)));
        }
    }
}
