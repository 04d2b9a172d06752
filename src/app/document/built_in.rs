//! The levels that are compiled into the program.

use std::io;
use std::path::Path;

use bevy::math::IVec2;
use collision::{DVec2, TileGrid};
use level::{Error, ErrorKind, Level, Tiles, Tuning};

pub const DEFAULT: &str = "tour";
const LARGE_MAZE: &str = "maze-100k";
/// The name of the Tiled map.
pub const MAP: &str = "garden";
/// The file that it is read from, which no disk need have. A level that is saved from it names this for its picture.
pub const MAP_FILE: &str = "wallslide-garden.tmx";

/// Those that are not races: each name, its title, and what it is about.
pub const SANDBOXES: [(&str, &str, &str); 6] = [
    (DEFAULT, "Tour", "What other movers get wrong"),
    (MAP, "Garden", "A Tiled map, with its art"),
    ("playground", "Playground", "Every kind of awkward wall"),
    ("one-wall", "One wall", "The least that slides"),
    ("maze", "Maze", "A small one"),
    (LARGE_MAZE, "Huge maze", "100,000 walls"),
];

/// A race.
pub struct Course {
    pub name: &'static str,
    pub title: &'static str,
    pub about: &'static str,
    level: &'static str,
    /// A recording, whose time is the par.
    pub run: &'static str,
}

macro_rules! course {
    ($name:literal, $title:literal, $about:literal) => {
        Course {
            name: $name,
            title: $title,
            about: $about,
            level: include_str!(concat!("../../../assets/levels/", $name, ".level.ron")),
            run: include_str!(concat!("../../../assets/runs/", $name, ".recording.ron")),
        }
    };
}

/// From the easiest.
pub static COURSES: [Course; 7] = [
    course!("course-slalom", "Slalom", "Lean on the walls"),
    course!("course-funnels", "Funnels", "Gates exactly your width"),
    course!("course-switchback", "Switchback", "Full speed round the bends"),
    course!("course-dungeon", "Dungeon", "Crates, plates and turrets"),
    course!("course-clockwork", "Clockwork", "Doors, ledges and crushers"),
    course!("course-hounds", "Hounds", "Short cuts that only you fit"),
    course!("course-stampede", "Stampede", "Let the herd out, and get in"),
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

/// The course after this level. After any other level comes the first.
pub fn next_course(level: Option<&str>) -> &'static Course {
    let current = COURSES.iter().position(|course| level == Some(course.name));
    &COURSES[current.map_or(0, |place| (place + 1) % COURSES.len())]
}

pub fn names() -> impl Iterator<Item = &'static str> {
    SANDBOXES.iter().map(|(name, ..)| *name).chain(COURSES.iter().map(|course| course.name))
}

/// The text of a built-in level other than the map, as it would stand in a file.
pub(super) fn text(name: &str) -> Result<String, Error> {
    let text = match name {
        DEFAULT => include_str!("../../../assets/levels/tour.level.ron"),
        "playground" => include_str!("../../../assets/levels/playground.level.ron"),
        "one-wall" => include_str!("../../../assets/levels/one-wall.level.ron"),
        "maze" => include_str!("../../../assets/levels/maze.level.ron"),
        LARGE_MAZE => return level::maze(399, 249, 1).to_ron(),
        _ => match COURSES.iter().find(|course| course.name == name) {
            Some(course) => course.level,
            None => {
                return Err(
                    ErrorKind::NotFound.because(format!("there is no built-in level {name:?}"))
                );
            }
        },
    };
    Ok(text.to_owned())
}

pub fn is_map(file: &Path) -> bool {
    file.ends_with(MAP_FILE)
}

/// Reads the Tiled map, or its image.
pub fn read_map_file(file: &Path) -> io::Result<Vec<u8>> {
    match file.file_name().and_then(|name| name.to_str()) {
        Some(MAP_FILE) => Ok(include_bytes!("../../../assets/maps/garden.tmx").to_vec()),
        Some("garden.png") => Ok(include_bytes!("../../../assets/maps/garden.png").to_vec()),
        _ => Err(io::ErrorKind::NotFound.into()),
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
