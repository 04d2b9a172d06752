//! The one object to ask.

mod nearest;
mod reach;

use std::sync::Arc;

use collision::limits::{COORDINATE, RADIUS};
use collision::motion::AsColliderId;
use collision::{DVec2, OutOfRange, Segment, Walls, nearest_wall};

pub use self::reach::Reach;
use crate::clearance::{Clearance, WallList, point_key, tidy};
use crate::error::{End, NoWay};
use crate::recent::Recent;
use crate::rooms::{Floor, Gap, Rooms};
use crate::search::{Corners, Graph, Search, Terminus};
use crate::tolerance::{END_SLOPS, slop_at};
use crate::way::{Piece, Way};

/// How many radii a router keeps what it has learned for, and how many goals for each.
const RADII: usize = 16;
const GOALS: usize = 8;

/// Answers questions about one set of walls, for any radius.
///
/// It works out only what a question needs, and keeps that for the next. So keep one, and ask it about
/// all your bodies. Ways to the same goal share one search.
#[doc(alias = "NavMesh", alias = "Pathfinder")]
pub struct Router {
    list: WallList,
    pub(crate) clearance: Arc<Clearance>,
    corners: Option<Result<Arc<Corners>, OutOfRange>>,
    rooms: Option<Result<Arc<Rooms>, OutOfRange>>,
    sizes: Recent<Size, RADII>,
    stand_ins: Recent<nearest::StandIn, GOALS>,
}

/// What is known for one radius.
struct Size {
    radius: f64,
    graph: Result<Graph, OutOfRange>,
    searches: Recent<Search, GOALS>,
}

impl Router {
    /// A router for a copy of these walls.
    pub fn new<W: Walls<Id: AsColliderId> + ?Sized>(walls: &W) -> Result<Self, OutOfRange> {
        Self::of_list(WallList::of(walls)?)
    }

    fn of_list(list: WallList) -> Result<Self, OutOfRange> {
        Ok(Self {
            clearance: Arc::new(Clearance::new(&list)?),
            list,
            corners: None,
            rooms: None,
            sizes: Recent::default(),
            stand_ins: Recent::default(),
        })
    }

    /// Takes the walls again, after an edit, and returns whether they differ. If they do, what was learned
    /// is dropped, and each [`Follower`](crate::Follower) looks for its way afresh.
    pub fn update<W: Walls<Id: AsColliderId> + ?Sized>(
        &mut self,
        walls: &W,
    ) -> Result<bool, OutOfRange> {
        let list = WallList::of(walls)?;
        let differs = !list.has_the_walls_of(&self.list);
        if differs {
            *self = Self::of_list(list)?;
        } else {
            self.list = list;
        }
        Ok(differs)
    }

    /// The shortest way for a body's centre from one point to another.
    #[doc(alias = "find_path")]
    pub fn way(&mut self, from: DVec2, to: DVec2, radius: f64) -> Result<Way, NoWay> {
        RADIUS.check("the radius", radius)?;
        let start = self.terminus(End::Start, from, radius)?;
        let goal = self.terminus(End::Goal, to, radius)?;
        self.way_between(start, goal, radius)?.ok_or(NoWay::CutOff)
    }

    /// The floor that a body can reach from a point. Whether it fits at that point is not asked, but
    /// from inside a solid there is no floor.
    pub fn floor(&mut self, from: DVec2, radius: f64) -> Result<Floor, OutOfRange> {
        RADIUS.check("the radius", radius)?;
        let from = checked(End::Start, from)?;
        Ok(Floor::new(self.rooms()?, self.clearance.clone(), from, radius))
    }

    /// The ends of walls that meet no other wall. Some are door jambs, and some are mistakes.
    pub fn open_ends(&mut self) -> Result<Vec<DVec2>, OutOfRange> {
        let mut ends: Vec<_> = self.rooms()?.open_ends().collect();
        ends.retain(|&end| !self.is_in_solid(end));
        ends.sort_unstable_by_key(|&end| point_key(end));
        Ok(ends)
    }

    /// Every gap between walls, narrowest first.
    pub fn gaps(&mut self) -> Result<Vec<Gap>, OutOfRange> {
        let mut gaps = self.rooms()?.gaps();
        gaps.retain(|gap| !self.is_in_solid(gap.across.bounds().centre()));
        Ok(gaps)
    }

    /// Whether a point is inside solid ground.
    pub fn is_in_solid(&self, point: DVec2) -> bool {
        self.clearance.is_in_solid(point)
    }

    fn terminus(&self, end: End, point: DVec2, radius: f64) -> Result<Terminus, NoWay> {
        let point = checked(end, point)?;
        if self.is_in_solid(point) {
            return Err(NoWay::InSolid { end });
        }
        let Some(hit) = nearest_wall(&self.clearance.two_sided, point, radius)? else {
            return Ok(Terminus { point, radius });
        };
        let depth = radius - hit.distance;
        let slop = slop_at(point.abs().max(hit.segment.a.abs()).max(hit.segment.b.abs()), radius);
        if depth > END_SLOPS * slop {
            let in_wall = |wall| NoWay::InWall { end, wall, depth };
            return Err(self.list.numbers[hit.wall].map_or(NoWay::InSolid { end }, in_wall));
        }
        Ok(Terminus { point, radius: if depth > 0.5 * slop { hit.distance } else { radius } })
    }

    fn way_between(
        &mut self,
        start: Terminus,
        goal: Terminus,
        radius: f64,
    ) -> Result<Option<Way>, OutOfRange> {
        if let Some(way) = self.search(start, goal, radius)? {
            return Ok(Some(way));
        }
        // A body that is part of the way out of a one-way wall may have to come clear of it first.
        let Some(clear) = self.clear_of_one_way(start.point, radius)? else { return Ok(None) };
        let out = Segment::new(start.point, clear);
        let Ok(start) = self.terminus(End::Start, clear, radius) else { return Ok(None) };
        if !self.clearance.is_clear(out, radius) {
            return Ok(None);
        }
        let join =
            |rest: Way| Way::new(out.a, [Piece::Line(out)].iter().chain(rest.pieces()).copied());
        Ok(self.search(start, goal, radius)?.map(join))
    }

    /// For a point less than a radius in front of a one-way wall, the place where a body just touches it.
    fn clear_of_one_way(&self, point: DVec2, radius: f64) -> Result<Option<DVec2>, OutOfRange> {
        let nearest = nearest_wall(&self.clearance.one_way, point, radius)?;
        let in_front = nearest.filter(|hit| hit.segment.has_on_left(point));
        Ok(in_front.map(|hit| hit.point + hit.normal * radius))
    }

    fn search(
        &mut self,
        start: Terminus,
        goal: Terminus,
        radius: f64,
    ) -> Result<Option<Way>, OutOfRange> {
        let straight = Segment::new(start.point, goal.point);
        if self.clearance.is_clear(straight, start.radius.min(goal.radius)) {
            return Ok(Some(Way::new(start.point, [Piece::Line(straight)])));
        }
        let Self { list, clearance, corners, sizes, .. } = self;
        let size = sizes.find_or_make(
            |size| size.radius == radius,
            |_| {
                let make = || Corners::new(list, radius).map(Arc::new);
                let is_shared = list.one_way.is_empty();
                let corners =
                    if is_shared { corners.get_or_insert_with(make).clone() } else { make() };
                let graph = corners.map(|corners| Graph::new(radius, clearance.clone(), corners));
                Size { radius, graph, searches: Recent::default() }
            },
        );
        let graph = size.graph.as_mut().map_err(|error| *error)?;
        let search = size
            .searches
            .find_or_make(|search| search.goal == goal, |old| Search::new(graph, goal, old));
        Ok(search.way_from(graph, start))
    }

    fn rooms(&mut self) -> Result<Arc<Rooms>, OutOfRange> {
        self.rooms.get_or_insert_with(|| Rooms::new(&self.list).map(Arc::new)).clone()
    }
}

fn checked(end: End, point: DVec2) -> Result<DVec2, OutOfRange> {
    let name = match end {
        End::Start => "a coordinate of the start",
        End::Goal => "a coordinate of the goal",
    };
    COORDINATE.check_point(name, point).map(tidy)
}
