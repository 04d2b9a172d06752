//! What importers draw into. Its coordinates are the file's, with y down, until it is finished.

use collision::{DVec2, Segment, WallIndex};
use kurbo::{BezPath, PathEl, Point, Shape};

use super::ground::Ground;
use super::placing::{Part, clear_spot, fitting_radius, rounded};
use super::words::{listed, spawn_score};
use crate::model::too_many_walls;
use crate::{Error, ErrorKind, Level, Loaded, MAX_WALLS, Tuning};

/// A body this share of a tile wide walks a corridor of one tile with room to spare.
const RADIUS_IN_TILES: f64 = 0.375;

pub struct Drawing {
    pub ground: Ground,
    /// The layers, notes and warnings so far.
    pub report: Loaded,
    walls: Vec<Segment>,
    /// What each wall belongs to.
    parts: Vec<Part>,
    shapes: usize,
    smallest_tile: f64,
    spawn: Option<Spawn>,
    scale: f64,
}

/// A named thing that may be the start.
struct Spawn {
    score: u8,
    point: DVec2,
    name: String,
}

/// Straight pieces that stand for part of a path.
pub struct Polyline {
    pub points: Vec<DVec2>,
    pub is_closed: bool,
}

impl Drawing {
    pub fn new(scale: f64) -> Self {
        Self {
            ground: Ground::default(),
            report: Loaded::default(),
            walls: Vec::new(),
            parts: Vec::new(),
            shapes: 0,
            smallest_tile: f64::INFINITY,
            spawn: None,
            scale,
        }
    }

    pub fn warn(&mut self, warning: impl Into<String>) {
        const MOST: usize = 100;
        let warning = warning.into();
        let warnings = &mut self.report.warnings;
        if warnings.len() < MOST && !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    pub fn note_tile_size(&mut self, size: DVec2) {
        self.smallest_tile = self.smallest_tile.min(size.min_element());
    }

    /// Offers a named thing as the start. The first with the most telling name is used.
    pub fn offer_spawn(&mut self, name: &str, point: DVec2) {
        let score = spawn_score(name);
        if score > self.spawn.as_ref().map_or(0, |spawn| spawn.score) {
            self.spawn = Some(Spawn { score, point, name: name.to_owned() });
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

    /// Makes the level: flips y, and settles the radius and the start.
    pub fn finish(mut self, name: String) -> Result<Loaded, Error> {
        // Subtracting from zero avoids writing -0.0.
        let flip = |point: DVec2| DVec2::new(point.x + 0.0, 0.0 - point.y);
        // Turned round, so that the ground is still on their left after the flip.
        self.walls
            .extend(self.ground.outline()?.into_iter().map(|wall| Segment::new(wall.b, wall.a)));
        self.parts.resize(self.walls.len(), Part::Ground);
        let walls: Vec<_> =
            self.walls.iter().map(|wall| Segment::new(flip(wall.a), flip(wall.b))).collect();
        let mut report = self.report;
        if walls.len() > MAX_WALLS {
            return Err(too_many_walls());
        }
        if walls.is_empty() {
            return Err(no_walls(&report));
        }
        // Measured at the final size, where the limits apply.
        let index = WallIndex::build(
            walls.iter().map(|wall| Segment::new(wall.a * self.scale, wall.b * self.scale)),
        )?;
        let radius = match self.parts.last() {
            Some(Part::Ground) => rounded(RADIUS_IN_TILES * self.smallest_tile * self.scale),
            _ => fitting_radius(&index)?,
        };
        let start = match &self.spawn {
            Some(spawn) => flip(spawn.point),
            None => clear_spot(&index, &self.parts, radius)? / self.scale,
        };
        let place =
            self.spawn.map_or("a clear spot".to_owned(), |spawn| format!("{:?}", spawn.name));
        report
            .notes
            .push(format!("Starts at {place}, with a radius of {radius} to fit the corridors."));
        let level = Level {
            name,
            tuning: Tuning::for_radius(radius / self.scale),
            ..Level::new(start, walls)
        };
        Ok(Loaded { level, is_imported: true, ..report })
    }
}

fn no_walls(report: &Loaded) -> Error {
    let names = |is_solid: bool| {
        let layers = report.layers.iter().filter(|layer| layer.is_solid == is_solid);
        listed(layers.map(|layer| layer.name.as_str()))
    };
    let layers = format!("Layers used: {}. Other layers: {}", names(true), names(false));
    let warnings: String = report.warnings.iter().map(|warning| format!(" {warning}")).collect();
    ErrorKind::NoWalls.because(format!("the file gives no walls. {layers}.{warnings}"))
}

pub fn vector(point: Point) -> DVec2 {
    DVec2::new(point.x, point.y)
}
