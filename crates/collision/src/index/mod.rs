//! Finds the walls near a place without looking at the rest.

mod box_grid;
mod grid;
mod inside;
mod solids;

use glam::DVec2;

pub use self::box_grid::BoxGrid;
use self::grid::Grid;
pub use self::inside::Inside;
pub(crate) use self::inside::winding;
use self::solids::Solids;
use crate::prefetch::prefetch;
use crate::walls::PreparedWall;
use crate::{Bounds, OutOfRange, Segment, Sweep, WallKind, Walls};

/// What a slot holds once its wall is removed. No box contains it.
const VACANT: Segment = Segment { a: DVec2::NAN, b: DVec2::NAN };

/// Walls and solids that can be added and removed, and searched in a time that does not grow with the level.
///
/// It sizes itself, and rebuilds itself as it grows, like a `Vec`.
///
/// ```
/// use collision::{DVec2, Segment, WallIndex, fits};
///
/// let mut walls = WallIndex::new();
/// let door = walls.insert(Segment::new([0.0, -20.0], [0.0, 20.0]))?;
/// assert!(!fits(&walls, DVec2::ZERO, 15.0)?);
/// walls.remove(door);
/// assert!(fits(&walls, DVec2::ZERO, 15.0)?);
/// # Ok::<(), collision::OutOfRange>(())
/// ```
#[doc(alias = "broad_phase")]
#[derive(Clone, Debug, Default)]
pub struct WallIndex {
    walls: Vec<PreparedWall>,
    /// The indices of removed walls, to be used again.
    vacant: Vec<usize>,
    /// The main grid, then one for walls since added outside it. A wall is in the first that holds it.
    grids: Vec<Grid>,
    /// How many walls are outside the main grid.
    outliers: usize,
    /// Walls added or removed since the main grid was built.
    edits: usize,
    solids: Solids,
}

impl WallIndex {
    /// An index with no walls.
    pub fn new() -> Self {
        Self::default()
    }

    /// An index of these walls, with indices from 0. Faster than inserting them one by one.
    pub fn build(walls: impl IntoIterator<Item = Segment>) -> Result<Self, OutOfRange> {
        let walls: Vec<PreparedWall> = walls.into_iter().map(PreparedWall::new).collect();
        if let Some(invalid) = walls.iter().find(|prepared| !prepared.is_within_limits) {
            invalid.given().checked()?;
        }
        let mut index = Self { walls, ..Self::default() };
        index.rebuild();
        Ok(index)
    }

    /// The same, with the sides of solid ground after the walls. They are as for
    /// [`insert_solid`](Self::insert_solid).
    pub fn build_with_solid(
        walls: impl IntoIterator<Item = Segment>,
        sides: impl IntoIterator<Item = Segment>,
    ) -> Result<Self, OutOfRange> {
        let sides: Vec<_> = sides.into_iter().collect();
        let mut index = Self::build(walls.into_iter().chain(sides.iter().copied()))?;
        index.solids.insert((index.len() - sides.len()..index.len()).collect(), &sides);
        Ok(index)
    }

    /// Adds solid ground, and returns the indices of its sides. They must make closed rings with the solid on
    /// their left, as do the [`sides`](crate::SolidShape::sides) of any number of shapes together.
    pub fn insert_solid(
        &mut self,
        sides: impl IntoIterator<Item = Segment>,
    ) -> Result<Vec<usize>, OutOfRange> {
        let sides: Vec<_> = sides.into_iter().map(Segment::checked).collect::<Result<_, _>>()?;
        let walls: Vec<_> =
            sides.iter().map(|&side| self.insert(side)).collect::<Result<_, _>>()?;
        self.solids.insert(walls.clone(), &sides);
        Ok(walls)
    }

    /// Adds a wall and returns its index. The index of a removed wall is used again.
    pub fn insert(&mut self, wall: Segment) -> Result<usize, OutOfRange> {
        let wall = wall.checked()?;
        let id = self.vacant.pop().unwrap_or_else(|| {
            self.walls.push(PreparedWall::new(VACANT));
            self.walls.len() - 1
        });
        self.walls[id] = PreparedWall::new(wall);
        self.edits += 1;
        let home = self.home_of(wall);
        self.outliers += usize::from(home != Some(0));
        if let Some(home) = home {
            self.grids[home].insert(id, &self.walls);
        }
        if 2 * self.outliers > self.len() || self.grids[0].is_outgrown() {
            self.rebuild();
        } else if home.is_none_or(|home| self.grids[home].is_outgrown()) {
            self.rebuild_outliers();
        }
        Ok(id)
    }

    /// Removes the wall at this index and returns it, if there is one. A side of a solid takes the whole
    /// solid with it.
    pub fn remove(&mut self, id: usize) -> Option<Segment> {
        let wall = self.get(id)?;
        if let Some(sides) = self.solids.remove(id) {
            // Last first, so that a solid which is put back gets the same indices.
            for side in sides.into_iter().rev() {
                self.remove(side);
            }
            return Some(wall);
        }
        let home = self.home_of(wall)?;
        self.grids[home].remove(id, &self.walls);
        self.outliers -= usize::from(home != 0);
        self.edits += 1;
        self.walls[id] = PreparedWall::new(VACANT);
        self.vacant.push(id);
        if self.is_empty() {
            // The next level need not be shaped like the last.
            *self = Self::new();
        }
        Some(wall)
    }

    /// Rebuilds the index if much has been added or removed since it last was, and is free
    /// otherwise. Never needed, but searches are quicker for it after many changes.
    pub fn rebuild_if_stale(&mut self) {
        if 8 * self.edits > self.len() {
            self.rebuild();
        }
    }

    /// Starts fetching the memory that searches of these areas will read. It changes no result.
    ///
    /// Thousands of bodies in a large level spend most of their moves waiting for memory. Call this
    /// for a few dozen at a time, just before moving them, and those waits overlap. It does nothing
    /// for a small level, or on a processor other than x86-64.
    pub fn prefetch(&self, areas: impl Iterator<Item = Bounds> + Clone) {
        // Fewer walls than this stay in the cache anyway.
        let is_worthwhile = cfg!(target_arch = "x86_64") && self.walls.len() >= 8192;
        if is_worthwhile && let Some(grid) = self.grids.first() {
            let squares = areas.filter_map(|area| grid.square(area));
            // The cells first, and then the walls that those cells name.
            squares.clone().flat_map(|square| square.blocks).for_each(prefetch);
            let walls = squares.flat_map(|square| square.likely_walls());
            walls.filter_map(|id| self.walls.get(id)).for_each(prefetch);
        }
    }

    /// The wall at this index, if there is one.
    #[inline]
    pub fn get(&self, id: usize) -> Option<Segment> {
        self.walls.get(id).filter(|prepared| prepared.is_within_limits).map(PreparedWall::given)
    }

    /// Every wall with its index, in order.
    pub fn iter(&self) -> impl Iterator<Item = (usize, Segment)> + Clone {
        (0..self.walls.len()).filter_map(|id| Some((id, self.get(id)?)))
    }

    /// How many walls there are.
    pub fn len(&self) -> usize {
        self.walls.len() - self.vacant.len()
    }

    /// Whether there are no walls.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The heap memory in use, the walls themselves included.
    pub fn memory_bytes(&self) -> usize {
        self.walls.capacity() * size_of::<PreparedWall>()
            + self.vacant.capacity() * size_of::<usize>()
            + self.grids.iter().map(Grid::memory_bytes).sum::<usize>()
            + self.solids.memory_bytes()
    }

    /// Checks the index's own structure, for tests. It takes a few times as long as building it.
    ///
    /// An error, which says what is wrong, is a bug in this crate.
    pub fn validate(&self) -> Result<(), &'static str> {
        let mut vacant = self.vacant.clone();
        vacant.sort_unstable();
        let empty_slots = (0..self.walls.len()).filter(|&id| self.get(id).is_none());
        if !empty_slots.eq(vacant) {
            return Err("the vacant numbers are not those with no wall");
        }
        let mut members = vec![Vec::new(); self.grids.len()];
        for (id, wall) in self.iter() {
            members[self.home_of(wall).ok_or("a wall is outside every grid")?].push(id);
        }
        if members.iter().skip(1).map(Vec::len).sum::<usize>() != self.outliers {
            return Err("the count of outliers is wrong");
        }
        for (grid, members) in self.grids.iter().zip(&members) {
            grid.validate(&self.walls, members)?;
        }
        Ok(())
    }

    /// The grid that lists a wall, or would.
    fn home_of(&self, wall: Segment) -> Option<usize> {
        self.grids.iter().position(|grid| grid.holds(wall))
    }

    /// The search for an area of any size, in any grid.
    #[inline(never)]
    fn search(&self, bounds: Bounds, mut visit: impl FnMut(usize, &PreparedWall)) {
        for grid in &self.grids {
            grid.near(bounds, &mut |id| visit(id, &self.walls[id]));
        }
    }

    fn rebuild(&mut self) {
        self.grids = self.grid_of(self.iter(), 0.0).into_iter().collect();
        self.outliers = 0;
        self.edits = 0;
    }

    /// The outliers get room to spare, so that a level growing outward is seldom rebuilt.
    fn rebuild_outliers(&mut self) {
        let outside = self.iter().filter(|&(_, wall)| !self.grids[0].holds(wall));
        let outliers = self.grid_of(outside, 0.5);
        self.grids.truncate(1);
        self.grids.extend(outliers);
    }

    /// A grid round `members`, with a margin of `spare` times their extent. `None` if there are none.
    fn grid_of(
        &self,
        members: impl Iterator<Item = (usize, Segment)> + Clone,
        spare: f64,
    ) -> Option<Grid> {
        let bounds = members.clone().map(|(_, wall)| wall.bounds()).reduce(Bounds::union)?;
        // The least margin gives even a single post an area.
        let bounds = bounds.grown((spare * bounds.size().max_element()).max(1e-3));
        Some(Grid::new(bounds, &self.walls, members.map(|(id, _)| id)))
    }
}

impl Walls for WallIndex {
    type Id = usize;

    #[inline]
    fn near(&self, bounds: Bounds, mut visit: impl FnMut(usize, Segment)) {
        self.prepared_near(bounds, |id, prepared| visit(id, prepared.given()));
    }

    #[inline(always)]
    fn prepared_near(&self, bounds: Bounds, mut visit: impl FnMut(usize, &PreparedWall)) {
        let walls = self.walls.as_slice();
        if let [only] = self.grids.as_slice()
            && let Some(square) = only.square(bounds)
        {
            let finished = square.search(
                #[inline(always)]
                |id| visit(id, &walls[id]),
            );
            if finished.is_some() {
                return;
            }
        }
        self.search(bounds, visit);
    }

    #[inline]
    fn solids_at(&self, point: DVec2, visit: impl FnMut(usize)) {
        if !self.solids.is_empty() {
            self.solids.at(point, visit);
        }
    }

    #[inline]
    fn wall_kind(&self, wall: usize) -> WallKind {
        WallKind::default().with_solid(self.solids.is_side(wall))
    }

    fn along(&self, mut sweep: Sweep, mut visit: impl FnMut(usize, Segment) -> f64) {
        for grid in &self.grids {
            grid.along(sweep, &mut |id| {
                sweep.length = sweep.length.min(visit(id, self.walls[id].given()));
                sweep.length
            });
        }
    }
}
