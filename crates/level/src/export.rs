//! Writes a level for another editor: as SVG, or as a Tiled map of one object layer.

use std::fmt::Write;
use std::path::Path;

use collision::{Bounds, DVec2, Segment};

use crate::files::extension;
use crate::{Error, ErrorKind, Level, files};

/// The attribute of an SVG's root which says that it is an export: its view box is not meant to move the
/// walls, and its player's circle is the body itself.
pub(crate) const KEEP_ORIGIN: &str = "data-keep-origin";

/// The property of a Tiled map's start that gives the body's radius.
pub(crate) const RADIUS_PROPERTY: &str = "radius";

const PLAYER: &str = "Player";

/// The file extensions that [`Level::export`] writes, in lower case.
pub const EXPORT_EXTENSIONS: [&str; 2] = ["svg", "tmx"];

impl Level {
    /// Writes the walls, the start, the radius and the goal as `*.svg` or `*.tmx`. They read back the same.
    ///
    /// Groups become plain walls, where they start. A file that exists is never written over, since it may
    /// hold more than a level does.
    pub fn export(&self, path: &Path) -> Result<(), Error> {
        files::write_new(path, &self.export_text(path)?)
    }

    /// What [`export`](Self::export) would write to a file of this name.
    pub fn export_text(&self, path: &Path) -> Result<String, Error> {
        self.validate().map_err(|error| Error::from(error).in_file(path))?;
        match extension(path).as_str() {
            "svg" => Ok(self.to_svg()),
            "tmx" => Ok(self.to_tmx()),
            _ => {
                let cause = "a level is exported as *.svg or *.tmx";
                Err(ErrorKind::Unsupported.because(cause).in_file(path))
            }
        }
    }

    fn to_svg(&self) -> String {
        let view = self.picture_bounds();
        let (corner, size) = (view.min.floor(), view.max.ceil() - view.min.floor());
        let radius = self.tuning.radius;
        let mut text = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" viewBox=\"{} {} {0} {1}\" {KEEP_ORIGIN}=\"\">\n\
             <g id=\"Walls\" fill=\"none\" stroke=\"black\" stroke-width=\"{}\" stroke-linecap=\"round\">\n",
            size.x,
            size.y,
            corner.x,
            corner.y,
            radius / 5.0,
        );
        for chain in chains(self.all_walls()) {
            writeln!(text, "<path d=\"M{}\"/>", points(&chain)).ok();
        }
        text += "</g>\n";
        for (name, centre, radius) in self.places() {
            writeln!(
                text,
                "<circle id=\"{name}\" cx=\"{}\" cy=\"{}\" r=\"{radius}\" fill=\"gray\"/>",
                centre.x, centre.y
            )
            .ok();
        }
        text + "</svg>\n"
    }

    fn to_tmx(&self) -> String {
        // An import's radius is three eighths of a tile.
        let tile = (self.tuning.radius / 0.375).round().max(1.0);
        let cells = (self.picture_bounds().max / tile).ceil().max(DVec2::ONE);
        let mut text = format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map version=\"1.10\" orientation=\"orthogonal\" renderorder=\"right-down\" \
             width=\"{}\" height=\"{}\" tilewidth=\"{tile}\" tileheight=\"{tile}\" infinite=\"1\">\n<objectgroup id=\"1\" name=\"Collision\">\n",
            cells.x, cells.y,
        );
        let mut ids = 1..;
        for (chain, id) in chains(self.all_walls()).iter().zip(&mut ids) {
            writeln!(
                text,
                "<object id=\"{id}\" x=\"0\" y=\"0\"><polyline points=\"{}\"/></object>",
                points(chain)
            )
            .ok();
        }
        for ((name, centre, radius), id) in self.places().zip(ids) {
            let (corner, size) = (centre - radius, 2.0 * radius);
            let shape = if name == PLAYER {
                // A point, since the middle of an ellipse would not come back to the last digit.
                format!(
                    "x=\"{}\" y=\"{}\"><properties><property name=\"{RADIUS_PROPERTY}\" type=\"float\" \
                     value=\"{radius}\"/></properties><point/>",
                    centre.x, centre.y
                )
            } else {
                format!(
                    "x=\"{}\" y=\"{}\" width=\"{size}\" height=\"{size}\"><ellipse/>",
                    corner.x, corner.y
                )
            };
            writeln!(text, "<object id=\"{id}\" name=\"{name}\" {shape}</object>").ok();
        }
        text + "</objectgroup>\n</map>\n"
    }

    /// The name, the middle and the radius of the start and the goal, with y down.
    fn places(&self) -> impl Iterator<Item = (&'static str, DVec2, f64)> {
        let goal = self.goal.map(|goal| ("Goal", flip(goal.centre), goal.radius));
        [(PLAYER, flip(self.start), self.tuning.radius)].into_iter().chain(goal)
    }

    /// Round everything, with y down.
    fn picture_bounds(&self) -> Bounds {
        let walls = self.all_walls().map(|wall| Bounds::spanning(flip(wall.a), flip(wall.b)));
        let places = self.places().map(|(_, centre, radius)| Bounds::around(centre, radius));
        walls
            .chain(places)
            .fold(Bounds::around(flip(self.start), 0.0), Bounds::union)
            .grown(self.tuning.radius)
    }
}

/// Subtracting from zero avoids writing -0.
fn flip(point: DVec2) -> DVec2 {
    DVec2::new(point.x, 0.0 - point.y)
}

/// Runs of walls that join end to end. A post, and a wall that goes straight back, each begin a new one, since
/// reading would merge them with their neighbours.
fn chains(walls: impl Iterator<Item = Segment>) -> Vec<Vec<DVec2>> {
    let mut chains: Vec<Vec<DVec2>> = Vec::new();
    for Segment { a, b } in walls {
        let continues = |chain: &&mut Vec<DVec2>| matches!(chain[..], [.., before, last] if last == a && before != last && before != b && a != b);
        match chains.last_mut().filter(continues) {
            Some(chain) => chain.push(b),
            None => chains.push(vec![a, b]),
        }
    }
    chains
}

fn points(chain: &[DVec2]) -> String {
    let pairs: Vec<_> =
        chain.iter().map(|&point| format!("{},{}", point.x, flip(point).y)).collect();
    pairs.join(" ")
}
