//! Writes a level for another editor: as SVG, or as a Tiled map of object layers.

mod chains;
mod parts;
mod svg;
mod tmx;

use std::path::Path;

use crate::files::extension;
use crate::{Error, ErrorKind, Level, Tuning, files};

/// The attribute of an SVG's root which says that it is an export: its view box is not meant to move the
/// walls, and its player's circle is the body itself.
pub(crate) const KEEP_ORIGIN: &str = "data-keep-origin";

/// The property of a Tiled map's start that gives the body's radius.
pub(crate) const RADIUS_PROPERTY: &str = "radius";

/// The property of a closed shape that says what it is: [`SOLID`], [`HOLE`] or [`OUTLINE`]. In an SVG, each of
/// these properties is an attribute with `data-` before it.
pub(crate) const SHAPE_PROPERTY: &str = "wallslide";
pub(crate) const SOLID: &str = "solid";
/// In the last solid before it.
pub(crate) const HOLE: &str = "hole";
pub(crate) const OUTLINE: &str = "outline";

/// The properties that put shapes in a group: its layer, its name, and whether it is one-way.
pub(crate) const LAYER_PROPERTY: &str = "wallslide-layer";
pub(crate) const GROUP_PROPERTY: &str = "wallslide-group";
pub(crate) const ONE_WAY_PROPERTY: &str = "one-way";

/// The file extensions that [`Level::export`] writes, in lower case.
pub const EXPORT_EXTENSIONS: [&str; 2] = ["svg", "tmx"];

impl Level {
    /// Writes the walls and solids with their layers, the start, the radius and the goal as `*.svg` or `*.tmx`.
    /// They read back the same. [`export_warning`](Self::export_warning) says what does not.
    ///
    /// A file that exists is never written over, since it may hold more than a level does.
    pub fn export(&self, path: &Path) -> Result<(), Error> {
        files::write_new(path, &self.export_text(path)?)
    }

    /// What [`export`](Self::export) would write to a file of this name.
    pub fn export_text(&self, path: &Path) -> Result<String, Error> {
        let write = match extension(path).as_str() {
            "svg" => svg::write,
            "tmx" => tmx::write,
            _ => {
                return Err(ErrorKind::Unsupported
                    .because("a level is exported as *.svg or *.tmx")
                    .in_file(path));
            }
        };
        let drawing = self.validate().map_err(Error::from).and_then(|()| parts::Export::of(self));
        Ok(write(&drawing.map_err(|error| error.in_file(path))?))
    }

    /// A sentence that says what an export of this level leaves out, if it leaves out anything.
    pub fn export_warning(&self) -> Option<String> {
        let lost = [
            (!self.bodies.is_empty(), "the bodies"),
            (!self.zones.is_empty(), "the hazards and plates"),
            (self.groups.iter().any(|group| group.track.is_some()), "how walls move"),
            (self.all_tiles().next().is_some(), "the grids, whose tiles become solid shapes"),
            (self.ignores != collision::Layers::NONE, "the layers that the player ignores"),
            (!self.tuning.shape.is_circle(), "the player's shape, which becomes a circle"),
            (self.tuning != Tuning::new(self.tuning.shape), "the tuning, except for the radius"),
        ];
        let lost: Vec<_> =
            lost.into_iter().filter_map(|(is_lost, what)| is_lost.then_some(what)).collect();
        (!lost.is_empty()).then(|| format!("An export leaves out: {}.", lost.join("; ")))
    }
}
