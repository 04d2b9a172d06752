//! From a drawing to a level: merges what is solid, flips y, and decides the radius, the start and the goal.

use collision::limits::RADIUS;
use collision::{Bounds, DVec2, Segment, SolidShape, WallIndex, WallKind};

use super::blocks;
use super::drawing::{Drawing, GroupKey};
use super::placing::{self, clear_spot, fitting_radius, rounded};
use super::start::{Map, Start, Wish};
use super::words::listed;
use crate::merge::{Ground, solid_before_scaling};
use crate::model::too_many_walls;
use crate::{Error, ErrorKind, Goal, Group, Level, Loaded, MAX_WALLS, Tuning};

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

/// Every wall at its final size, where the limits apply.
struct Measured {
    /// The thin walls first.
    index: WallIndex,
    /// The shape that each thin wall belongs to.
    shapes: Vec<usize>,
}

impl Drawing {
    pub fn finish(mut self, name: String) -> Result<Loaded, Error> {
        let mut level =
            Level { name, objects: std::mem::take(&mut self.objects), ..Level::default() };
        for object in &mut level.objects {
            object.scale(DVec2::new(1.0, -1.0));
        }
        let mut has_tiles = false;
        let mut shapes = Vec::new();
        for key in self.groups() {
            self.draw_into(key.clone());
            has_tiles |= !self.part.ground.is_empty();
            let group = self.finish_part(&mut shapes)?;
            match key {
                None => (level.walls, level.solids) = (group.walls, group.solids),
                Some(_) if group.walls.is_empty() && group.solids.is_empty() => {}
                Some(GroupKey { name, layer, is_one_way }) => {
                    level.groups.push(Group {
                        name,
                        kind: WallKind::new(layer, is_one_way),
                        ..group
                    });
                }
            }
        }
        std::mem::take(&mut self.tiles).list_in(&mut self.report.layers);
        self.warn_of_doubtful_properties();
        match level.drawn_walls().count() {
            0 => return self.finish_without_walls(level),
            count if count > MAX_WALLS => return Err(too_many_walls()),
            _ => {}
        }

        let scale = self.scale;
        let scaled = |wall: Segment| Segment::new(wall.a * scale, wall.b * scale);
        let thin = level.walls.iter().chain(level.groups.iter().flat_map(|group| &group.walls));
        let solids = level.solids.iter().chain(level.groups.iter().flat_map(|group| &group.solids));
        let sides = solids.flat_map(SolidShape::sides).map(scaled);
        let index = WallIndex::build_with_solid(thin.copied().map(scaled), sides)?;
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
            None => self.guess_player(&Measured { index, shapes }, cell)?,
        };
        let goal = self.things.goal.map(|goal| {
            self.report.notes.push(format!("The goal is at {:?}.", goal.name));
            let drawn = 0.5 * goal.size.min_element();
            // Most maps only mark the goal, so it is made large enough to hit.
            let is_exact = stated.is_some() && drawn > 0.0;
            Goal::new(flip(goal.centre), if is_exact { drawn } else { drawn.max(radius) })
        });
        let level = Level { start, goal, tuning: Tuning::new(radius), ..level };
        let tile_size = cell.map(|cell| cell.min_element() / scale);
        Ok(Loaded { level, is_imported: true, tile_size, ..self.report })
    }

    fn finish_without_walls(mut self, mut level: Level) -> Result<Loaded, Error> {
        if !self.allows_no_walls {
            return Err(no_walls(&self.report));
        }
        self.warn("No layer gives any walls. Choose those that do.");
        let spawn = self.things.spawn.map(|spawn| spawn.centre);
        let middle = self.frames.first().map(|corners| corners[0].midpoint(corners[2]));
        level.start = flip(spawn.or(middle).unwrap_or_default());
        if let Some(cell) = self.any_cell {
            let radius = rounded(RADIUS_IN_TILES * cell * self.scale);
            level.tuning = Tuning::new(radius / self.scale);
        }
        Ok(Loaded {
            level,
            is_imported: true,
            is_doubtful: true,
            tile_size: self.any_cell,
            ..self.report
        })
    }

    /// The walls and solids of the part that is being drawn into, with y up. It adds each wall's shape to `shapes`.
    fn finish_part(&mut self, shapes: &mut Vec<usize>) -> Result<Group, Error> {
        let blocks = std::mem::take(&mut self.part.blocks);
        let lines = self.part.walls.iter().map(|(wall, _)| wall.bounds());
        let others = lines.chain(self.part.ground.bounds()).reduce(Bounds::union);
        let rooms = blocks::rooms(&blocks, self.things.player(), others);
        for (block, is_room) in blocks.into_iter().zip(rooms) {
            if is_room {
                self.add_room(block)?;
            } else {
                self.part.ground.add(block.corners)?;
            }
        }
        let part = std::mem::take(&mut self.part);
        let mut solids = Vec::new();
        for rings in part.solids {
            let flipped = rings.into_iter().map(|ring| ring.into_iter().map(flip).collect());
            solids.push(solid_before_scaling(flipped.collect(), self.scale)?);
        }
        solids.extend(part.ground.merged(self.scale)?.iter().map(|solid| solid.placed(flip)));
        shapes.extend(part.walls.iter().map(|&(_, shape)| shape));
        let walls = part.walls.iter().map(|(wall, _)| Segment::new(flip(wall.a), flip(wall.b)));
        Ok(Group { walls: walls.collect(), solids, ..Group::default() })
    }

    fn warn_of_doubtful_properties(&mut self) {
        let properties = &self.report.doubtful_properties;
        if !properties.is_empty() {
            let properties = listed(properties.iter().map(String::as_str));
            self.warn(format!(
                "These properties may be about blocking, and were not understood: {properties}. \
                 Name a property to make what has it solid."
            ));
        }
    }

    /// The start and the radius, before scaling.
    fn guess_player(
        &mut self,
        walls: &Measured,
        cell: Option<DVec2>,
    ) -> Result<(DVec2, f64), Error> {
        let radius = match cell {
            Some(cell) => rounded(RADIUS_IN_TILES * cell.min_element()),
            None => fitting_radius(&walls.index)?,
        };
        let (start, place) = self.start(walls, cell, radius)?;
        let note = format!("Starts at {place}, with a radius of {radius} to fit the corridors.");
        self.report.notes.push(note);
        Ok((start, radius / self.scale))
    }

    /// The start, and what it is in words.
    fn start(
        &mut self,
        walls: &Measured,
        cell: Option<DVec2>,
        radius: f64,
    ) -> Result<(DVec2, String), Error> {
        let spawn = self
            .things
            .spawn
            .as_ref()
            .map(|spawn| (flip(spawn.centre), format!("{:?}", spawn.name)));
        let frame = self.frame()?;
        let cell = cell.filter(|_| walls.index.len() <= MOST_WALLS_FOR_FLOORS);
        let on_a_floor = match (cell, &spawn) {
            (Some(cell), _) => self.start_on_a_floor(&walls.index, &frame, cell, radius)?,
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
            (None, _) => clear_spot(&walls.index, &walls.shapes, &frame, radius)?,
        };
        Ok((spot / self.scale, "a clear spot".to_owned()))
    }

    /// The ground that the map covers, as a solid at the final size. It is empty if the map does not say, or is
    /// past the limits.
    fn frame(&self) -> Result<WallIndex, Error> {
        let mut ground = Ground::default();
        for corners in &self.frames {
            ground.add(corners.map(|corner| placing::within_limits(flip(corner) * self.scale)))?;
        }
        let pieces = ground.merged(1.0).unwrap_or_default();
        Ok(WallIndex::build_with_solid([], pieces.iter().flat_map(SolidShape::sides))?)
    }

    /// At the final size, as `walls` and `frame` are.
    fn start_on_a_floor(
        &mut self,
        walls: &WallIndex,
        frame: &WallIndex,
        cell: DVec2,
        radius: f64,
    ) -> Result<Option<Start>, Error> {
        let placed = |point: DVec2| flip(point) * self.scale;
        let things = self.things.places.iter().map(|&place| placed(place)).collect();
        let player = self.things.player().map(placed).map(Wish::Player);
        let spawn = self.things.spawn.as_ref().map(|spawn| Wish::Spawn(placed(spawn.centre)));
        let mut map = Map::new(walls, frame, cell, radius, things)?;
        let start = map.start(player.or(spawn))?;
        if let Some(Start::Wished(start) | Start::Found(start)) = start
            && !frame.is_empty()
            && let Some(DVec2 { x, y }) = map.open_edge(start)?
        {
            self.warn(format!(
                "The map's edge is not a wall, so the player can leave it, as at ({x}, {y})."
            ));
        }
        Ok(start)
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
