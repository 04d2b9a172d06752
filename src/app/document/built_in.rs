//! The levels that are compiled into the program.

use level::{Error, ErrorKind, Level};

/// Each name, and its file's text. The large maze is made when asked for.
const LEVELS: [(&str, Option<&str>); 9] = [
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

fn large_maze() -> Level {
    level::maze(399, 249, 1)
}
