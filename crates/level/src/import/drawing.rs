//! What importers draw into. Its coordinates are the file's, with y down, until it is finished.

use collision::{Bounds, DVec2, Segment};
use kurbo::{BezPath, PathEl, Shape};

use super::blocks::Block;
use super::placing::Part;
use super::things::Things;
use super::tile_choice::TileChoice;
use super::vector::vector;
use crate::merge::Ground;
use crate::model::too_many_walls;
use crate::{Error, Loaded, MAX_WALLS, Options};

/// Of notes, and of warnings.
const MOST_REMARKS: usize = 100;

#[derive(Default)]
pub struct Drawing {
    pub ground: Ground,
    pub things: Things,
    pub tiles: TileChoice,
    /// The layers, notes and warnings so far.
    pub report: Loaded,
    pub walls: Vec<Segment>,
    /// What each wall belongs to.
    pub parts: Vec<Part>,
    /// The closed shapes that are solid, unless they turn out to be rooms.
    pub blocks: Vec<Block>,
    /// Of the smallest grid that has walls on it.
    pub cell: Option<DVec2>,
    /// The width of a cell of any grid, for a map that has no walls yet.
    pub any_cell: Option<f64>,
    /// The ground that the map covers, if it says.
    pub frame: Option<Bounds>,
    pub scale: f64,
    pub allows_no_walls: bool,
    /// The shapes so far, and the blocks' corners.
    shapes: usize,
    corners: usize,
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

    pub fn note_frame(&mut self, frame: Bounds) {
        if frame.size().cmpgt(DVec2::ZERO).all() {
            self.frame = Some(self.frame.map_or(frame, |known| known.union(frame)));
        }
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
            self.corners += line.points.len();
            if self.corners > MAX_WALLS {
                return Err(too_many_walls());
            }
            self.blocks.push(Block { corners: line.points });
        }
        Ok(())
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
        self.walls.extend(points.windows(2).map(|pair| Segment::new(pair[0], pair[1])));
        self.parts.resize(self.walls.len(), Part::Shape(self.shapes));
        if self.walls.len() > MAX_WALLS { Err(too_many_walls()) } else { Ok(()) }
    }
}
