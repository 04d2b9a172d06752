//! The one object to ask.

mod detours;
mod edit;
mod memory;
mod nearest;
mod reach;

use std::sync::Arc;

use collision::limits::COORDINATE;
use collision::motion::AsColliderId;
use collision::{Bounds, DVec2, OutOfRange, Segment, Shape, Walls};

use self::detours::Detours;
pub use self::detours::{Detour, Regard};
use self::memory::Memory;
pub use self::reach::Reach;
use crate::error::{End, NoWay};
use crate::recent::Recent;
use crate::rooms::{Floor, Gap, Rooms};
use crate::search::Terminus;
use crate::tolerance::{END_SLOPS, slop_at};
use crate::walls::{EditLog, WallStore, point_key, tidy, walls_in};
use crate::way::{Piece, Way};

/// The usual budget for what is learned, in bytes. A large level needs more to hold even one search.
const LEAST_BUDGET: usize = 64 << 20;
const BUDGET_PER_WALL: usize = 1024;

/// Answers questions about one set of walls, for a body of any [`Shape`]. A number is a circle of that radius.
///
/// It works out only what a question needs, and keeps that for the next. So keep one, and ask it about
/// all your bodies. Ways to the same goal share one search.
#[doc(alias = "NavMesh", alias = "Pathfinder")]
pub struct Router {
    pub(crate) walls: Arc<WallStore>,
    pub(crate) edits: EditLog,
    memory: Option<Result<Memory, OutOfRange>>,
    budget: Option<usize>,
    /// For each of the last few proportions of body.
    rooms: Recent<(Shape, Result<Arc<Rooms>, OutOfRange>), 4>,
    stand_ins: Recent<nearest::StandIn, 16>,
    detours: Detours,
}

impl Router {
    /// A router for a copy of these walls.
    pub fn new<W: Walls<Id: AsColliderId> + ?Sized>(walls: &W) -> Result<Self, OutOfRange> {
        Ok(Self::of(WallStore::new(&walls_in(walls, Bounds::EVERYTHING)?)?))
    }

    fn of(walls: WallStore) -> Self {
        let (edits, memory, budget, rooms, stand_ins, detours) = Default::default();
        Self { walls: Arc::new(walls), edits, memory, budget, rooms, stand_ins, detours }
    }

    /// Limits the bytes that it keeps from one search for the next. That is usually 64 MiB, or 1 KiB for each wall
    /// if that is more. Answers are the same with any budget.
    pub fn set_memory_budget(&mut self, bytes: usize) {
        self.budget = Some(bytes);
    }

    /// The bytes that it now keeps so. Its copy and its mesh of the walls are not counted.
    pub fn memory_bytes(&self) -> usize {
        self.memory.iter().flatten().map(Memory::bytes).sum()
    }

    /// The shortest way for a body's centre from one point to another.
    #[doc(alias = "find_path")]
    pub fn way(&mut self, from: DVec2, to: DVec2, shape: impl Into<Shape>) -> Result<Way, NoWay> {
        let shape = checked_shape(shape)?;
        let start = self.terminus(End::Start, from, shape)?;
        let goal = self.terminus(End::Goal, to, shape)?;
        self.way_between(start, goal, shape)?.ok_or(NoWay::CutOff)
    }

    /// The floor that a body can reach from a point. Whether it fits at that point is not asked, but
    /// from inside a solid there is no floor.
    pub fn floor(&mut self, from: DVec2, shape: impl Into<Shape>) -> Result<Floor, OutOfRange> {
        let shape = checked_shape(shape)?;
        let from = checked(End::Start, from)?;
        Ok(Floor::new(self.rooms(shape)?, self.walls.clone(), from, shape.inner_radius()))
    }

    /// The ends of walls that meet no other wall. Some are door jambs, and some are mistakes.
    pub fn open_ends(&mut self) -> Result<Vec<DVec2>, OutOfRange> {
        // Any will do, so take those that are at hand.
        let shape = self.rooms.latest().map_or(Shape::circle(1.0), |known| known.0);
        let mut ends: Vec<_> = self.rooms(shape)?.open_ends().collect();
        ends.retain(|&end| !self.is_in_solid(end));
        ends.sort_unstable_by_key(|&end| point_key(end));
        Ok(ends)
    }

    /// Every gap between walls, narrowest first, for bodies of this shape and any size.
    pub fn gaps(&mut self, shape: impl Into<Shape>) -> Result<Vec<Gap>, OutOfRange> {
        let mut gaps = self.rooms(checked_shape(shape)?)?.gaps();
        gaps.retain(|gap| !self.is_in_solid(gap.across.bounds().centre()));
        Ok(gaps)
    }

    /// Whether a point is inside solid ground.
    pub fn is_in_solid(&self, point: DVec2) -> bool {
        self.walls.is_in_solid(point)
    }

    fn terminus(&self, end: End, point: DVec2, shape: Shape) -> Result<Terminus, NoWay> {
        let point = checked(end, point)?;
        if self.is_in_solid(point) {
            return Err(NoWay::InSolid { end });
        }
        let Some((index, wall, depth)) = self.walls.deepest_overlap(point, shape) else {
            return Ok(Terminus { point, shape });
        };
        let slop = slop_at(point.abs().max(wall.a.abs()).max(wall.b.abs()), shape);
        if depth > END_SLOPS * slop {
            let in_wall = |wall| NoWay::InWall { end, wall, depth };
            return Err(self.walls.number_of(index).map_or(NoWay::InSolid { end }, in_wall));
        }
        Ok(Terminus { point, shape: if depth > 0.5 * slop { shape.grown(-depth) } else { shape } })
    }

    fn way_between(
        &mut self,
        start: Terminus,
        goal: Terminus,
        shape: Shape,
    ) -> Result<Option<Way>, OutOfRange> {
        if let Some(way) = self.search(start, goal, shape)? {
            return Ok(Some(way));
        }
        // A body that is part of the way out of a one-way wall may have to come clear of it first.
        let Some(clear) = self.clear_of_one_way(start.point, shape) else { return Ok(None) };
        let out = Segment::new(start.point, clear);
        let Ok(start) = self.terminus(End::Start, clear, shape) else { return Ok(None) };
        if !self.walls.is_clear(out, shape) {
            return Ok(None);
        }
        let join =
            |rest: Way| Way::new(out.a, [Piece::Line(out)].iter().chain(rest.pieces()).copied());
        Ok(self.search(start, goal, shape)?.map(join))
    }

    /// For a body that overlaps the front of a one-way wall, the place where it just touches that.
    fn clear_of_one_way(&self, point: DVec2, shape: Shape) -> Option<DVec2> {
        let mut touches = Vec::new();
        self.walls.one_way.near(shape.bounds(point), |_, wall| {
            touches.extend(wall.has_on_left(point).then(|| shape.grow_to(point, wall)));
        });
        touches.retain(|touch| touch.scale > 0.0 && touch.scale < 1.0);
        let deepest = touches
            .into_iter()
            .min_by_key(|touch| (touch.scale.to_bits(), point_key(touch.point)))?;
        Some(deepest.point + (point - deepest.point) / deepest.scale)
    }

    fn search(
        &mut self,
        start: Terminus,
        goal: Terminus,
        shape: Shape,
    ) -> Result<Option<Way>, OutOfRange> {
        let straight = Segment::new(start.point, goal.point);
        let smaller = if start.shape.inner_radius() < goal.shape.inner_radius() {
            start.shape
        } else {
            goal.shape
        };
        if self.walls.is_clear(straight, smaller) {
            return Ok(Some(Way::new(start.point, [Piece::Line(straight)])));
        }
        self.memory
            .take_if(|memory| memory.as_ref().is_ok_and(|memory| memory.is_cluttered(&self.walls)));
        let memory = self.memory.get_or_insert_with(|| Memory::new(&self.walls));
        let memory = memory.as_mut().map_err(|error| *error)?;
        let way = memory.search(&self.walls, &self.edits, [start, goal], shape);
        self.keep_to_budget();
        way
    }

    fn keep_to_budget(&mut self) {
        let budget = self.budget.unwrap_or(LEAST_BUDGET.max(BUDGET_PER_WALL * self.walls.count()));
        if let Some(Ok(memory)) = &mut self.memory {
            memory.shrink_to(budget);
        }
    }

    fn rooms(&mut self, shape: Shape) -> Result<Arc<Rooms>, OutOfRange> {
        let unit = shape.with_inner_radius(1.0);
        let make = |_| (unit, Rooms::new(&self.walls, unit).map(Arc::new));
        self.rooms.find_or_make(|known| known.0 == unit, make).1.clone()
    }
}

/// With the slide's own corners, so that the two agree on every door.
fn checked_shape(shape: impl Into<Shape>) -> Result<Shape, OutOfRange> {
    Ok(shape.into().checked()?.as_slid())
}

fn checked(end: End, point: DVec2) -> Result<DVec2, OutOfRange> {
    let name = match end {
        End::Start => "a coordinate of the start",
        End::Goal => "a coordinate of the goal",
    };
    COORDINATE.check_point(name, point).map(tidy)
}
