//! The levels that are compiled into the program.

use bevy::math::IVec2;
use collision::{DVec2, TileGrid};
use level::{Error, ErrorKind, Level, Tiles, Tuning};

/// Each name, and its file's text. The large maze is made when asked for.
const LEVELS: [(&str, Option<&str>); 10] = [
    ("tour", Some(include_str!("../../../assets/levels/tour.level.ron"))),
    ("playground", Some(include_str!("../../../assets/levels/playground.level.ron"))),
    ("one-wall", Some(include_str!("../../../assets/levels/one-wall.level.ron"))),
    ("maze", Some(include_str!("../../../assets/levels/maze.level.ron"))),
    ("maze-100k", None),
    ("course-slalom", Some(include_str!("../../../assets/levels/course-slalom.level.ron"))),
    ("course-funnels", Some(include_str!("../../../assets/levels/course-funnels.level.ron"))),
    ("course-switchback", Some(include_str!("../../../assets/levels/course-switchback.level.ron"))),
    ("course-clockwork", Some(include_str!("../../../assets/levels/course-clockwork.level.ron"))),
    ("course-hounds", Some(include_str!("../../../assets/levels/course-hounds.level.ron"))),
];

pub const DEFAULT: &str = LEVELS[0].0;

/// The races in order, each with its name, its title and what it is about.
pub const COURSES: [(&str, &str, &str); 5] = [
    ("course-slalom", "Slalom", "Lean on the walls"),
    ("course-funnels", "Funnels", "Gates exactly your width"),
    ("course-switchback", "Switchback", "Tight turns"),
    ("course-clockwork", "Clockwork", "Doors, ledges and crates"),
    ("course-hounds", "Hounds", "Short cuts that only you fit"),
];

/// A few words beside an exhibit.
pub struct Sign {
    pub centre: DVec2,
    pub title: &'static str,
    pub words: &'static str,
}

const fn sign(x: f64, y: f64, title: &'static str, words: &'static str) -> Sign {
    Sign { centre: DVec2::new(x, y), title, words }
}

const TOUR_SIGNS: [Sign; 5] = [
    sign(-412.0, 80.0, "The wedge", "Push in: no shaking"),
    sign(-160.0, 34.0, "The seams", "Eight walls, and no snag"),
    sign(140.0, 92.0, "The exact fit", "30 wide, as you are"),
    sign(110.0, -50.0, "The ledge", "One way only"),
    sign(-140.0, -50.0, "The door", "It pushes you, or waits"),
];

pub fn signs(level: Option<&str>) -> &'static [Sign] {
    if level == Some(DEFAULT) { &TOUR_SIGNS } else { &[] }
}

/// The name and the title of the course after this level. After any other level comes the first.
pub fn next_course(level: Option<&str>) -> (&'static str, &'static str) {
    let current = COURSES.iter().position(|&(name, ..)| level == Some(name));
    let (name, title, _) = COURSES[current.map_or(0, |place| (place + 1) % COURSES.len())];
    (name, title)
}

pub fn names() -> impl Iterator<Item = &'static str> {
    LEVELS.iter().map(|(name, _)| *name)
}

/// The text of a built-in level, as it would stand in a file.
pub fn text(name: &str) -> Result<String, Error> {
    match LEVELS.iter().find(|(known, _)| *known == name) {
        Some((_, Some(text))) => Ok((*text).to_owned()),
        Some((_, None)) => large_maze().to_ron(),
        None => Err(ErrorKind::NotFound.because(format!("there is no built-in level {name:?}"))),
    }
}

/// An empty room, with a player that walks through a gap of one tile.
pub fn tile_room(tile: f64) -> Result<Level, Error> {
    const SIZE: IVec2 = IVec2::new(32, 20);
    let is_border = |cell: IVec2| cell.min_element() == 0 || (SIZE - cell).min_element() == 1;
    let grid = TileGrid::from_fn(SIZE.as_uvec2(), DVec2::splat(tile), is_border)?;
    let mut level = Level::new(DVec2::new(3.5, -3.5) * tile, Vec::new());
    level.tuning = Tuning::new(0.375 * tile);
    level.tiles.push(Tiles::new(DVec2::ZERO, grid));
    Ok(level)
}

fn large_maze() -> Level {
    level::maze(399, 249, 1)
}
