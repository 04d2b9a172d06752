//! From a drawing to a level: merges what is solid, flips y, and decides the radius, the start and the goal.

use collision::limits::RADIUS;
use collision::{Bounds, DVec2, Segment, WallIndex};

use super::blocks::{self, Block};
use super::drawing::{Drawing, Polyline};
use super::placing::{self, Part, clear_spot, fitting_radius, rounded};
use super::start::{Map, Start, Wish};
use super::words::listed;
use crate::model::too_many_walls;
use crate::{Error, ErrorKind, Goal, Level, Loaded, MAX_WALLS, Tuning};

/// A body this share of a tile wide walks a corridor of one tile with room to spare.
const RADIUS_IN_TILES: f64 = 0.375;

/// A map of shapes alone that is more tiles across than this is not drawn to its grid.
const MOST_TILES_FOR_SHAPES: f64 = 1000.0;

/// Weighing the floors of a map with more walls than this would take longer than reading it.
const MOST_WALLS_FOR_FLOORS: usize = 100_000;

/// Subtracting from zero avoids writing -0.0.
fn flip(point: DVec2) -> DVec2 {
    DVec2::new(point.x + 0.0, 0.0 - point.y)
}

impl Drawing {
    pub fn finish(mut self, name: String) -> Result<Loaded, Error> {
        let has_tiles = !self.ground.is_empty();
        self.merge_blocks()?;
        // Turned round, so that the ground is still on their left after the flip.
        let outline = std::mem::take(&mut self.ground).outline()?;
        self.walls.extend(outline.into_iter().map(|wall| Segment::new(wall.b, wall.a)));
        self.parts.resize(self.walls.len(), Part::Ground);
        let walls: Vec<_> =
            self.walls.iter().map(|wall| Segment::new(flip(wall.a), flip(wall.b))).collect();
        if walls.len() > MAX_WALLS {
            return Err(too_many_walls());
        }
        std::mem::take(&mut self.tiles).list_in(&mut self.report.layers);
        if walls.is_empty() {
            return self.finish_without_walls(name);
        }

        // Measured at the final size, where the limits apply.
        let scale = self.scale;
        let index = WallIndex::build(
            walls.iter().map(|wall| Segment::new(wall.a * scale, wall.b * scale)),
        )?;
        let extent = placing::bounds(&index).size().max_element();
        let cell = self.cell.map(|cell| cell * scale);
        let cell =
            cell.filter(|cell| has_tiles || extent <= MOST_TILES_FOR_SHAPES * cell.min_element());
        let stated = self
            .things
            .stated_player()
            .filter(|&(_, radius)| RADIUS.check("", radius * scale).is_ok());
        let (start, radius) = match stated {
            Some((start, radius)) => (flip(start), radius),
            None => self.guess_player(&index, cell)?,
        };
        let goal = self.things.goal.map(|goal| {
            self.report.notes.push(format!("The goal is at {:?}.", goal.name));
            let drawn = 0.5 * goal.size.min_element();
            // Most maps only mark the goal, so it is made large enough to hit.
            let is_exact = stated.is_some() && drawn > 0.0;
            Goal::new(flip(goal.centre), if is_exact { drawn } else { drawn.max(radius) })
        });
        let level =
            Level { name, goal, tuning: Tuning::for_radius(radius), ..Level::new(start, walls) };
        let tile_size = cell.map(|cell| cell.min_element() / scale);
        Ok(Loaded { level, is_imported: true, tile_size, ..self.report })
    }

    fn finish_without_walls(mut self, name: String) -> Result<Loaded, Error> {
        if !self.allows_no_walls {
            return Err(no_walls(&self.report));
        }
        self.warn("No layer gives any walls. Choose those that do.");
        let spawn = self.things.spawn.map(|spawn| spawn.centre);
        let start = spawn.or(self.frame.map(Bounds::centre)).unwrap_or_default();
        let mut level = Level { name, ..Level::new(flip(start), Vec::new()) };
        if let Some(cell) = self.any_cell {
            let radius = rounded(RADIUS_IN_TILES * cell * self.scale);
            level.tuning = Tuning::for_radius(radius / self.scale);
        }
        Ok(Loaded {
            level,
            is_imported: true,
            is_doubtful: true,
            tile_size: self.any_cell,
            ..self.report
        })
    }

    fn merge_blocks(&mut self) -> Result<(), Error> {
        let blocks = std::mem::take(&mut self.blocks);
        let others = self
            .walls
            .iter()
            .map(|wall| wall.bounds())
            .chain(self.ground.bounds())
            .reduce(Bounds::union);
        let rooms = blocks::rooms(&blocks, self.things.player(), others);
        for (Block { corners }, is_room) in blocks.into_iter().zip(rooms) {
            if is_room {
                self.add_line(Polyline { points: corners, is_closed: true })?;
            } else {
                self.ground.add(corners)?;
            }
        }
        Ok(())
    }

    /// The start and the radius, before scaling.
    fn guess_player(
        &mut self,
        index: &WallIndex,
        cell: Option<DVec2>,
    ) -> Result<(DVec2, f64), Error> {
        let radius = match cell {
            Some(cell) => rounded(RADIUS_IN_TILES * cell.min_element()),
            None => fitting_radius(index)?,
        };
        let (start, place) = self.start(index, cell, radius)?;
        let note = format!("Starts at {place}, with a radius of {radius} to fit the corridors.");
        self.report.notes.push(note);
        Ok((start, radius / self.scale))
    }

    /// The start, and what it is in words.
    fn start(
        &mut self,
        index: &WallIndex,
        cell: Option<DVec2>,
        radius: f64,
    ) -> Result<(DVec2, String), Error> {
        let spawn = self
            .things
            .spawn
            .as_ref()
            .map(|spawn| (flip(spawn.centre), format!("{:?}", spawn.name)));
        let cell = cell.filter(|_| index.len() <= MOST_WALLS_FOR_FLOORS);
        let on_a_floor = match (cell, &spawn) {
            (Some(cell), _) => self.start_on_a_floor(index, cell, radius)?,
            (None, Some(spawn)) => return Ok(spawn.clone()),
            (None, None) => None,
        };
        let spot = match (on_a_floor, spawn) {
            (Some(Start::Wished(start)), Some((_, name))) => return Ok((start / self.scale, name)),
            (Some(Start::Found(start)), Some((_, name))) => {
                self.warn(format!(
                    "{name} is not the start, since it is in a wall or off the main floor."
                ));
                start
            }
            (Some(Start::Found(start) | Start::Wished(start)), None) => start,
            (None, _) => clear_spot(index, &self.parts, radius)?,
        };
        Ok((spot / self.scale, "a clear spot".to_owned()))
    }

    /// At the final size, as `index` is.
    fn start_on_a_floor(
        &self,
        index: &WallIndex,
        cell: DVec2,
        radius: f64,
    ) -> Result<Option<Start>, Error> {
        let placed = |point: DVec2| flip(point) * self.scale;
        let frame = self.frame.map(|frame| Bounds::spanning(placed(frame.min), placed(frame.max)));
        let map = Map {
            walls: index,
            first_of_ground: self.parts.partition_point(|&part| part != Part::Ground),
            frame: frame.unwrap_or_else(|| placing::bounds(index)),
            cell,
            radius,
            things: self.things.places.iter().map(|&place| placed(place)).collect(),
        };
        let player = self.things.player().map(placed).map(Wish::Player);
        let spawn = self.things.spawn.as_ref().map(|spawn| Wish::Spawn(placed(spawn.centre)));
        Ok(map.start(player.or(spawn))?)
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
