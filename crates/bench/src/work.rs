//! The levels, and the bodies that wander in them.

use std::f64::consts::TAU;
use std::path::Path;

use collision::{
    Bounds, DVec2, IVec2, OutOfRange, Segment, TileGrid, WallIndex, fits, nearest_wall,
};
use fastrand::Rng;
use level::Level;

pub const TICKS: usize = 256;
pub const TICKS_PER_HEADING: usize = 64;

pub struct Work {
    pub name: String,
    pub level: Level,
}

pub struct Wanderer {
    pub start: DVec2,
    /// One tick's move, for each stretch of ticks.
    pub moves: [DVec2; TICKS / TICKS_PER_HEADING],
}

pub fn direction(rng: &mut Rng) -> DVec2 {
    DVec2::from_angle(TAU * rng.f64())
}

impl Work {
    pub fn maze(name: &str, columns: usize, rows: usize) -> Self {
        Self { name: name.to_owned(), level: level::maze(columns, rows, 1) }
    }

    /// Walls from 2 to 2,000 units long, evenly spread on a log scale, at any angle.
    pub fn scatter() -> Self {
        let rng = &mut Rng::with_seed(1);
        let walls = (0..10_000).map(|_| {
            let from = DVec2::new(rng.f64(), rng.f64()) * 20_000.0;
            Segment::new(from, from + direction(rng) * 2.0 * 1000f64.powf(rng.f64()))
        });
        Self { name: "scatter-10k".to_owned(), level: Level::new(DVec2::ZERO, walls.collect()) }
    }

    pub fn from_file(file: &Path) -> Result<Self, level::Error> {
        let name =
            file.file_name().unwrap_or_default().to_string_lossy().replace(level::EXTENSION, "");
        let loaded = level::load(file, &Default::default())?.level;
        // The peers are given segments, so the sides of solids count as walls.
        let mut level = Level::new(loaded.start, loaded.all_walls().collect());
        level.tuning = loaded.tuning;
        Ok(Self { name, level })
    }

    pub fn index(&self) -> WallIndex {
        WallIndex::build(self.level.walls.iter().copied())
            .expect("a level's walls are within the limits")
    }

    /// Bodies that start clear, but within eight radii of a wall, so that none is out in the void.
    pub fn wanderers(&self, count: usize, area: Bounds) -> Vec<Wanderer> {
        let rng = &mut Rng::with_seed(2);
        let index = self.index();
        let radius = self.level.tuning.radius();
        let is_good = |start| {
            fits(&index, start, 1.05 * radius) == Ok(true)
                && matches!(nearest_wall(&index, start, 8.0 * radius), Ok(Some(_)))
        };
        let tries = (0..1000 * count).filter_map(|_| {
            let start = area.min + DVec2::new(rng.f64(), rng.f64()) * area.size();
            is_good(start)
                .then(|| Wanderer { start, moves: std::array::from_fn(|_| direction(rng) * 4.0) })
        });
        tries.take(count).collect()
    }
}

/// Tiles of 16. A third are rock, in blocks of 3 by 3 and in single tiles, with rock all round.
pub fn cave(side: u32) -> Result<TileGrid, OutOfRange> {
    let chance = |cell: IVec2| Rng::with_seed((cell.x as u64) << 32 | cell.y as u64).f64();
    let is_edge = |cell: IVec2| cell.min_element() == 0 || cell.max_element() == side as i32 - 1;
    let is_rock =
        |cell: IVec2| is_edge(cell) || chance(cell / 3) < 0.3 || chance(cell + 9999) < 0.05;
    TileGrid::from_fn([side; 2], [16.0; 2], is_rock)
}
