//! The store of moving walls. Each group is indexed in its own frame, so moving it rebuilds nothing.

use glam::DVec2;

use super::pose::Frame;
use super::{AsColliderId, ColliderId, Pose};
use crate::index::BoxGrid;
use crate::limits::{COORDINATE, GROUPS, WALLS_PER_GROUP};
use crate::{Bounds, OutOfRange, Segment, Shape, Union, WallIndex, WallKind, Walls, cast_ray};

/// Walls that move as one.
#[derive(Clone, Debug)]
pub struct WallGroup {
    pub(super) walls: WallIndex,
    /// The box round the walls, in the group's own frame.
    pub(super) bounds: Bounds,
    /// How far the furthest end is from the group's origin.
    pub(super) reach: f64,
    pub(super) kind: WallKind,
    pub(super) crushes: bool,
    pub(super) frame: Frame,
}

impl WallGroup {
    /// These walls, in the group's own frame: it turns about their origin.
    pub fn new(walls: impl IntoIterator<Item = Segment>) -> Result<Self, OutOfRange> {
        Self::from_index(WallIndex::build(walls)?)
    }

    /// The same from an index, which may have solids in it.
    pub fn from_index(walls: WallIndex) -> Result<Self, OutOfRange> {
        WALLS_PER_GROUP.check("the number of walls in a moving group", walls.len() as f64)?;
        let bounds = walls.iter().map(|(_, wall)| wall.bounds()).reduce(Bounds::union);
        let ends = walls.iter().flat_map(|(_, wall)| [wall.a, wall.b]);
        Ok(Self {
            bounds: bounds.unwrap_or(Bounds::around(DVec2::ZERO, 0.0)),
            reach: ends.map(DVec2::length).fold(0.0, f64::max),
            walls,
            kind: WallKind::default(),
            crushes: false,
            frame: Pose::default().into(),
        })
    }

    /// Sets the layer of all its walls, and whether they are one-way.
    #[must_use]
    pub fn with_kind(mut self, kind: WallKind) -> Self {
        self.kind = kind;
        self
    }

    /// Sets whether it passes through a body that has no room, instead of waiting.
    #[must_use]
    pub fn with_crushing(mut self, crushes: bool) -> Self {
        self.crushes = crushes;
        self
    }

    /// Where it is.
    pub fn pose(&self) -> Pose {
        self.frame.pose
    }

    /// Its layer, and whether it is one-way.
    pub fn kind(&self) -> WallKind {
        self.kind
    }

    /// Whether it crushes.
    pub fn crushes(&self) -> bool {
        self.crushes
    }

    /// How far its walls are from a shape at `centre`, or `within` if that is less. An overlap's depth is negative.
    pub(super) fn distance_to(&self, shape: Shape, centre: DVec2, within: f64) -> f64 {
        let mut least = within;
        self.near(shape.bounds(centre).grown(within), |_, wall| {
            least = least.min(shape.distance_to(centre, wall))
        });
        least
    }

    /// Whether it has walls on all four sides of a point in its own frame.
    pub(super) fn surrounds(&self, point: DVec2) -> bool {
        let length = self.bounds.size().min(DVec2::splat(COORDINATE.max));
        let is_shut =
            |way: DVec2| matches!(cast_ray(&self.walls, point, way * length), Ok(Some(_)));
        [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].into_iter().all(is_shut)
    }

    /// Visits the walls that may have a point in `bounds`, in the world and with their indices.
    pub(super) fn near(&self, bounds: Bounds, mut visit: impl FnMut(usize, Segment)) {
        // Cut down first, since an infinite box has no centre to turn about.
        if let Some(part) = bounds.intersection(self.frame.bounds_to_world(self.bounds)) {
            let local = self.frame.bounds_to_local(part);
            self.walls.near(local, |index, wall| visit(index, self.frame.place(wall)));
        }
    }
}

/// Every group of moving walls.
#[derive(Clone, Debug, Default)]
pub struct MovingWalls {
    groups: Vec<Option<WallGroup>>,
    vacant: Vec<usize>,
    grid: BoxGrid,
    one_way_groups: usize,
}

impl MovingWalls {
    /// Adds a group at the origin and returns its index. That of a removed group is used again.
    pub fn insert(&mut self, group: WallGroup) -> Result<usize, OutOfRange> {
        GROUPS.check("the number of moving groups", self.len() as f64 + 1.0)?;
        let id = self.vacant.pop().unwrap_or(self.groups.len());
        if id == self.groups.len() {
            self.groups.push(None);
        }
        self.one_way_groups += usize::from(group.kind.is_one_way);
        let frame = group.frame;
        self.groups[id] = Some(group);
        self.set_frame(id, frame);
        Ok(id)
    }

    /// Removes the group with this index and returns it, if there is one.
    pub fn remove(&mut self, id: usize) -> Option<WallGroup> {
        let group = self.groups.get_mut(id)?.take()?;
        self.one_way_groups -= usize::from(group.kind.is_one_way);
        self.vacant.push(id);
        self.grid.set(id, None);
        self.grid.rebuild_if_stale();
        Some(group)
    }

    /// The group with this index.
    #[inline]
    pub fn get(&self, id: usize) -> Option<&WallGroup> {
        self.groups.get(id)?.as_ref()
    }

    /// How many groups there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.groups.len() - self.vacant.len()
    }

    /// Whether there are no groups.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Puts a group at a pose, and pushes nothing on the way. To push, use [`push`](super::push()).
    pub fn teleport(&mut self, id: usize, pose: Pose) -> Result<(), OutOfRange> {
        self.set_frame(id, pose.checked()?.into());
        Ok(())
    }

    /// These and the `fixed` walls, as one store.
    #[inline]
    pub fn with<'a, W: Walls<Id: AsColliderId> + ?Sized>(
        &'a self,
        fixed: &'a W,
    ) -> AllWalls<'a, W> {
        Union::new(fixed, self)
    }

    #[inline]
    pub(super) fn groups_near(&self, bounds: Bounds, mut visit: impl FnMut(usize, &WallGroup)) {
        if !self.is_empty() {
            self.grid.near(bounds, |index| {
                if let Some(group) = self.get(index) {
                    visit(index, group);
                }
            });
        }
    }

    pub(super) fn set_frame(&mut self, id: usize, frame: Frame) {
        if let Some(Some(group)) = self.groups.get_mut(id) {
            group.frame = frame;
            self.grid.set(id, Some(frame.bounds_to_world(group.bounds)));
            self.grid.rebuild_if_stale();
        }
    }
}

impl Walls for MovingWalls {
    type Id = ColliderId;

    #[inline]
    fn near(&self, bounds: Bounds, mut visit: impl FnMut(ColliderId, Segment)) {
        self.groups_near(bounds, |index, group| {
            group.near(bounds, |wall, placed| visit(ColliderId::moving_wall(index, wall), placed));
        });
    }

    #[inline]
    fn solids_at(&self, point: DVec2, mut visit: impl FnMut(ColliderId)) {
        self.groups_near(Bounds::around(point, 0.0), |index, group| {
            let local = group.frame.to_local(point);
            group.walls.solids_at(local, |wall| visit(ColliderId::moving_wall(index, wall)));
        });
    }

    #[inline]
    fn wall_kind(&self, id: ColliderId) -> WallKind {
        if let ColliderId::MovingWall { group, wall } = id
            && let Some(group) = self.get(group as usize)
        {
            return group.kind.with_solid(group.walls.wall_kind(wall as usize).is_solid);
        }
        WallKind::default()
    }

    #[inline]
    fn has_one_way(&self) -> bool {
        self.one_way_groups > 0
    }
}

/// Fixed and moving walls together.
pub type AllWalls<'a, W> = Union<'a, W, MovingWalls>;
