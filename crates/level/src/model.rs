//! What a level holds.

use collision::limits::{COORDINATE, GRID_TILES, Limit, RADIUS};
use collision::{Bounds, DVec2, Layers, OutOfRange, Segment, SolidShape, WallKind};
use serde::{Deserialize, Serialize};

use crate::error::{Error, ErrorKind};
use crate::tiles::walls_with_kinds;
use crate::{
    ArtSource, Group, LevelBody, MAX_BODIES, MAX_GROUPS, MAX_ZONES, MapObject, Tiles, Tuning, Zone,
};

/// The most walls that a level may have, counting the sides of its solids but not its tiles.
pub const MAX_WALLS: usize = 2_000_000;

pub(crate) fn too_many_walls() -> Error {
    too_many(MAX_WALLS, "walls")
}

/// How the cause of every such error begins.
pub(crate) const TOO_MANY: &str = "more than the limit of";

/// `limit` is a whole number of thousands.
pub(crate) fn too_many(limit: usize, things: &str) -> Error {
    let limit = match limit / 1000 {
        thousands @ ..1000 => format!("{thousands},000"),
        thousands => format!("{},{:03},000", thousands / 1000, thousands % 1000),
    };
    ErrorKind::TooLarge.because(format!("{TOO_MANY} {limit} {things}"))
}

/// Walls, a place to start, and how the player moves. The y axis points up.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Level {
    /// A title, which may be empty.
    pub name: String,
    /// Where the player's centre starts.
    pub start: DVec2,
    /// Where a run ends, if the level is a course.
    pub goal: Option<Goal>,
    /// The player's shape and movement.
    pub tuning: Tuning,
    /// Each blocks from both sides, and is on layer 0. One with no length is a post.
    pub walls: Vec<Segment>,
    /// Solid ground on layer 0. Solids and tiles that touch or overlap act as one.
    pub solids: Vec<SolidShape>,
    /// Grids of tiles.
    pub tiles: Vec<Tiles>,
    /// The walls, solids and tiles that are on another layer, one-way or moving.
    pub groups: Vec<Group>,
    /// The bodies besides the player.
    pub bodies: Vec<LevelBody>,
    /// The hazards and the plates.
    pub zones: Vec<Zone>,
    /// The step of the grid that it is drawn on, if it has one of its own.
    pub grid_step: Option<f64>,
    /// The layers whose walls the player passes through.
    pub ignores: Layers,
    /// The picture that goes under the walls. An import has none until it is given one.
    pub art: Option<ArtSource>,
    /// An imported map's objects or entities. They belong to the map, and are not saved in a level file.
    pub objects: Vec<MapObject>,
}

impl Level {
    /// The range of [`grid_step`](Self::grid_step).
    pub const GRID_STEP: Limit = Limit::new(1e-3, 1e5);

    /// A level with these walls and the default tuning.
    pub fn new(start: DVec2, walls: Vec<Segment>) -> Self {
        Self { start, walls, ..Self::default() }
    }

    /// Every wall where it stands at time zero: the thin ones, the sides of solids and then those of tiles,
    /// and then the same for each group. Walls are numbered in this order.
    pub fn all_walls(&self) -> impl Iterator<Item = Segment> {
        self.plain_walls()
            .map(|(wall, _)| wall)
            .chain(self.groups.iter().flat_map(Group::all_walls))
    }

    /// How many of them are in no group, which is the number of the first group's first wall.
    pub fn plain_wall_count(&self) -> usize {
        self.plain_walls().count()
    }

    /// Those of them that are in no group.
    pub(crate) fn plain_walls(&self) -> impl Iterator<Item = (Segment, WallKind)> {
        walls_with_kinds(&self.walls, &self.solids, &self.tiles, WallKind::default())
    }

    /// The thin walls and the sides of solids, in or out of groups.
    pub(crate) fn drawn_walls(&self) -> impl Iterator<Item = Segment> {
        let grouped = self.groups.iter().map(|group| (&group.walls, &group.solids));
        let parts = [(&self.walls, &self.solids)].into_iter().chain(grouped);
        parts.flat_map(|(walls, solids)| {
            walls.iter().copied().chain(solids.iter().flat_map(SolidShape::sides))
        })
    }

    /// Every grid, in or out of groups.
    pub fn all_tiles(&self) -> impl Iterator<Item = &Tiles> {
        self.tiles.iter().chain(self.groups.iter().flat_map(|group| &group.tiles))
    }

    /// Makes a map's [`tile_size`](crate::Loaded::tile_size) the step of the grid, so that it is saved.
    /// A level that has a step, or tiles to take one from, needs none.
    pub fn keep_tile_size(&mut self, tile_size: Option<f64>) {
        if self.grid_step.is_none() && self.all_tiles().next().is_none() {
            self.grid_step = tile_size.filter(|&step| Self::GRID_STEP.check("", step).is_ok());
        }
    }

    /// The smallest box that holds the walls, the grids and the start.
    pub fn bounds(&self) -> Bounds {
        let boxes =
            self.drawn_walls().map(Segment::bounds).chain(self.all_tiles().map(Tiles::bounds));
        boxes.fold(Bounds::around(self.start, 0.0), Bounds::union)
    }

    /// Checks every number against its limit.
    pub fn validate(&self) -> Result<(), OutOfRange> {
        COORDINATE.check_point("a coordinate of the start", self.start)?;
        self.goal.map(Goal::checked).transpose()?;
        self.tuning.checked()?;
        self.art.iter().try_for_each(ArtSource::validate)?;
        Limit::new(0.0, MAX_GROUPS as f64)
            .check("the number of groups", self.groups.len() as f64)?;
        Limit::new(0.0, MAX_BODIES as f64)
            .check("the number of bodies", self.bodies.len() as f64)?;
        Limit::new(0.0, MAX_ZONES as f64).check("the number of zones", self.zones.len() as f64)?;
        self.zones.iter().try_for_each(Zone::validate)?;
        self.grid_step.map(|step| Self::GRID_STEP.check("the grid's step", step)).transpose()?;
        self.groups.iter().try_for_each(Group::validate)?;
        self.bodies.iter().try_for_each(|body| body.checked().map(drop))?;
        let tiles = self.all_tiles().map(|tiles| tiles.grid.size().as_dvec2().element_product());
        GRID_TILES.check("the number of tiles", tiles.sum())?;
        self.tiles.iter().try_for_each(|tiles| tiles.placed().map(drop))?;
        self.drawn_walls().try_for_each(|wall| wall.checked().map(drop))
    }

    /// Multiplies every length, and the speed, by `factor`.
    pub(crate) fn scale(&mut self, factor: f64) -> Result<(), OutOfRange> {
        self.start *= factor;
        self.goal = self
            .goal
            .map(|goal| Goal { centre: goal.centre * factor, radius: goal.radius * factor });
        self.tuning.shape = self.tuning.shape.scaled(factor);
        self.tuning.speed *= factor;
        self.tuning.dash *= factor;
        let grouped = self
            .groups
            .iter_mut()
            .map(|group| (&mut group.walls, &mut group.solids, &mut group.tiles));
        for (walls, solids, grids) in
            grouped.chain([(&mut self.walls, &mut self.solids, &mut self.tiles)])
        {
            for wall in walls {
                *wall = Segment::new(wall.a * factor, wall.b * factor);
            }
            for solid in solids {
                *solid = solid.placed(|corner| corner * factor);
            }
            for tiles in grids {
                *tiles = tiles.scaled(factor)?;
            }
        }
        for object in &mut self.objects {
            object.scale(DVec2::splat(factor));
        }
        for track in self.groups.iter_mut().filter_map(|group| group.track.as_mut()) {
            track.motion = track.motion.placed(|point| point * factor);
        }
        for body in &mut self.bodies {
            body.scale(factor);
        }
        for zone in &mut self.zones {
            zone.centre *= factor;
            zone.size *= factor;
        }
        self.grid_step = self.grid_step.map(|step| step * factor);
        if let Some(art) = &mut self.art {
            art.scale *= factor;
        }
        Ok(())
    }
}

/// A circle that the player's centre must reach.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Goal {
    /// The circle's middle.
    pub centre: DVec2,
    /// The circle's radius.
    pub radius: f64,
}

impl Goal {
    /// The circle with this middle and radius.
    pub fn new(centre: DVec2, radius: f64) -> Self {
        Self { centre, radius }
    }

    /// Returns the goal if its numbers are within their limits.
    pub fn checked(self) -> Result<Self, OutOfRange> {
        COORDINATE.check_point("a coordinate of the goal", self.centre)?;
        Limit::new(RADIUS.min, COORDINATE.max).check("the goal's radius", self.radius)?;
        Ok(self)
    }
}
