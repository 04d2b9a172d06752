//! What importers draw into. Its coordinates are the file's, with y down, until it is finished.

use std::collections::BTreeMap;

use collision::{DVec2, Segment};
use kurbo::{BezPath, PathEl, Shape};

use super::blocks::Block;
use super::things::Things;
use super::tile_choice::TileChoice;
use super::vector::vector;
use crate::merge::Ground;
use crate::model::too_many_walls;
use crate::{Error, Loaded, MAX_WALLS, MapObject, Options};

/// Of notes, and of warnings.
const MOST_REMARKS: usize = 100;
const MOST_DOUBTFUL_PROPERTIES: usize = 20;

#[derive(Default)]
pub struct Drawing {
    /// The part that is being drawn into, and its group.
    pub part: Part,
    group: Option<GroupKey>,
    other_parts: BTreeMap<Option<GroupKey>, Part>,
    pub things: Things,
    pub objects: Vec<MapObject>,
    pub tiles: TileChoice,
    /// The layers, notes and warnings so far.
    pub report: Loaded,
    /// Of the smallest grid that has walls on it.
    pub cell: Option<DVec2>,
    /// The width of a cell of any grid, for a map that has no walls yet.
    pub any_cell: Option<f64>,
    /// The corners of each piece of ground that the map covers, if it says.
    pub frames: Vec<[DVec2; 4]>,
    pub scale: f64,
    pub allows_no_walls: bool,
    /// The shapes so far, and their corners.
    shapes: usize,
    corners: usize,
}

/// What sets a group's walls apart from the plain ones.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct GroupKey {
    pub name: String,
    pub layer: u8,
    pub is_one_way: bool,
}

/// The shapes of one group, or the plain ones.
#[derive(Default)]
pub struct Part {
    /// Thin walls, each with the number of the shape or line that it belongs to.
    pub walls: Vec<(Segment, usize)>,
    /// What is to be merged.
    pub ground: Ground,
    /// The closed shapes that are merged too, unless they turn out to be rooms.
    pub blocks: Vec<Block>,
    /// The solids that are kept as they are, each as its outline and then its holes.
    pub solids: Vec<Vec<Vec<DVec2>>>,
}

/// Straight pieces that stand for part of a path.
pub struct Polyline {
    pub points: Vec<DVec2>,
    pub is_closed: bool,
}

impl Drawing {
    pub fn new(options: &Options) -> Self {
        Self {
            scale: options.scale.unwrap_or(1.0),
            allows_no_walls: options.allows_no_walls,
            tiles: TileChoice::new(options),
            ..Self::default()
        }
    }

    pub fn warn(&mut self, warning: impl Into<String>) {
        let warning = warning.into();
        let warnings = &mut self.report.warnings;
        if warnings.len() < MOST_REMARKS && !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    pub fn note(&mut self, note: String) {
        if self.report.notes.len() < MOST_REMARKS && !self.report.notes.contains(&note) {
            self.report.notes.push(note);
        }
    }

    pub fn note_tile_size(&mut self, size: DVec2) {
        if size.cmpgt(DVec2::ZERO).all()
            && self.cell.is_none_or(|cell| size.min_element() < cell.min_element())
        {
            self.cell = Some(size);
        }
    }

    pub fn note_frame(&mut self, corners: [DVec2; 4]) {
        let [a, b, c, _] = corners;
        if (b - a).perp_dot(c - a).abs() > 0.0 {
            self.frames.push(corners);
        }
    }

    /// Warns, once, of a property that may be about blocking. It is given as `NAME=VALUE`.
    pub fn doubt_property(&mut self, property: Option<String>) {
        let Some(property) = property else { return };
        let known = &mut self.report.doubtful_properties;
        if known.len() < MOST_DOUBTFUL_PROPERTIES && !known.contains(&property) {
            known.push(property);
        }
    }

    /// From now on, shapes go into this group or, with none, are plain.
    pub fn draw_into(&mut self, group: Option<GroupKey>) {
        if group != self.group {
            let mut next = self.other_parts.remove(&group).unwrap_or_default();
            next.ground.count_with(&self.part.ground);
            let last = (
                std::mem::replace(&mut self.group, group),
                std::mem::replace(&mut self.part, next),
            );
            self.other_parts.extend([last]);
        }
    }

    /// The groups that have been drawn into, the plain part first.
    pub fn groups(&mut self) -> Vec<Option<GroupKey>> {
        self.draw_into(None);
        [None].into_iter().chain(self.other_parts.keys().cloned()).collect()
    }

    /// Flattens a path to within a quarter of a unit, both before and after scaling.
    pub fn flatten(&self, path: &BezPath) -> Result<Vec<Polyline>, Error> {
        let bounds = path.control_box();
        // Checked first, since an enormous curve would take an enormous number of pieces.
        let any_nan = if path.is_nan() { f64::NAN } else { 0.0 };
        for value in [bounds.x0, bounds.y0, bounds.x1, bounds.y1, any_nan] {
            collision::limits::Limit::new(-1e8, 1e8)
                .check("a shape's coordinate", value * self.scale)?;
        }
        // The flattening is an estimate, so aim lower; and keep a small curve looking like one.
        let size = path.bounding_box().size().max_side();
        let tolerance = (0.2 / self.scale.max(1.0)).min(size / 32.0).max(size * 1e-9).max(1e-12);
        let mut lines = Vec::<Polyline>::new();
        let mut count = 0;
        kurbo::flatten(path.iter().take(4 * MAX_WALLS), tolerance, |element| {
            match (element, lines.last_mut()) {
                (PathEl::MoveTo(to), _) => {
                    lines.push(Polyline { points: vec![vector(to)], is_closed: false })
                }
                (PathEl::LineTo(to), Some(line)) if count <= MAX_WALLS => {
                    count += 1;
                    line.points.push(vector(to));
                }
                (PathEl::ClosePath, Some(line)) => line.is_closed = true,
                _ => {}
            }
        });
        if count > MAX_WALLS { Err(too_many_walls()) } else { Ok(lines) }
    }

    /// Adds the edges of a shape as they are drawn, since it may be a room as well as a block.
    pub fn add_path(&mut self, path: &BezPath) -> Result<(), Error> {
        self.flatten(path)?.into_iter().try_for_each(|line| self.add_line(line))
    }

    /// Adds a shape of a collision layer. A closed one is merged with those that it touches.
    pub fn add_solid_path(&mut self, path: &BezPath) -> Result<(), Error> {
        let has_area = path.area() != 0.0;
        for line in self.flatten(path)? {
            if !(line.is_closed && has_area) {
                self.add_line(line)?;
                continue;
            }
            self.count_corners(line.points.len())?;
            self.part.blocks.push(Block { corners: line.points });
        }
        Ok(())
    }

    /// Adds a solid that is kept as it is, or holes in the last one. A path's first ring is the outline.
    pub fn add_exact_solid(&mut self, path: &BezPath, is_hole: bool) -> Result<(), Error> {
        let rings: Vec<_> = self.flatten(path)?.into_iter().map(|line| line.points).collect();
        self.count_corners(rings.iter().map(Vec::len).sum())?;
        match self.part.solids.last_mut() {
            Some(last) if is_hole => last.extend(rings),
            None if is_hole => {
                self.warn("A hole has no solid before it in its layer, and is left out.")
            }
            _ => self.part.solids.push(rings),
        }
        Ok(())
    }

    fn count_corners(&mut self, more: usize) -> Result<(), Error> {
        self.corners += more;
        if self.corners > MAX_WALLS { Err(too_many_walls()) } else { Ok(()) }
    }

    pub fn add_line(&mut self, Polyline { mut points, is_closed }: Polyline) -> Result<(), Error> {
        let is_drawn = points.len() > 1;
        points.dedup();
        // Flat shapes would otherwise give the same wall twice.
        if is_closed && points.len() > 2 && points.first() != points.last() {
            points.push(points[0]);
        } else if points.len() == 3 && points[0] == points[2] {
            points.pop();
        } else if is_drawn && points.len() == 1 {
            points.push(points[0]);
        }
        self.shapes += 1;
        let walls = points.windows(2).map(|pair| (Segment::new(pair[0], pair[1]), self.shapes));
        self.part.walls.extend(walls);
        self.count_corners(points.len().saturating_sub(1))
    }

    /// Adds a closed shape that has been counted as a block, and has turned out to be a room.
    pub fn add_room(&mut self, Block { corners }: Block) -> Result<(), Error> {
        self.corners -= corners.len();
        self.add_line(Polyline { points: corners, is_closed: true })
    }
}
