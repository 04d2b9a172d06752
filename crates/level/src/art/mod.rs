//! An imported map's own picture, painted for any part of it and at any size.

mod canvas;
mod tiles;
mod vectors;

use std::path::{Path, PathBuf};

use collision::{Bounds, DVec2};
use serde::{Deserialize, Serialize};

pub use self::canvas::Raster;
use self::canvas::{Canvas, overlap};
use self::tiles::Tiles;
use self::vectors::Vectors;
use crate::files::extension;
use crate::import::images::Images;
use crate::import::picture::Outline;
use crate::import::{self, ldtk, svg, tiled};
use crate::load::checked_scale;
use crate::sources::{Disk, FileSystem, Sources};
use crate::{Error, Options};

/// A picture of many layers is painted more coarsely, so that no more pixels than this are written.
const MOST_WORK: f64 = 2e8;

/// What a Tiled map, an LDtk project or an SVG looks like in its own editor, in the level's units.
///
/// It is read apart from the walls, which never wait for it or fail with it.
#[non_exhaustive]
pub struct Art {
    /// The objects that are not walls.
    pub objects: Vec<Mark>,
    /// The levels of an LDtk project.
    pub levels: Vec<Mark>,
    /// What is not drawn and why, a sentence each.
    pub notes: Vec<String>,
    /// Every file that was read.
    pub sources: Vec<PathBuf>,
    content: Content,
    /// From the file's coordinates, with y down, to the level's.
    scale: DVec2,
}

enum Content {
    Tiles(Tiles),
    Vectors(Box<Vectors>),
}

/// Something on a map, with its name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mark {
    /// It may be empty.
    pub name: String,
    /// One point alone is a place. A closed outline ends with its first.
    pub outline: Vec<DVec2>,
    /// The box round the outline.
    pub bounds: Bounds,
}

/// A part of the picture.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Painting {
    /// What the pixels cover.
    pub area: Bounds,
    /// The pixels.
    pub raster: Raster,
}

impl Art {
    /// Reads the picture of a file that is imported with these options.
    pub fn load(path: &Path, options: &Options) -> Result<Self, Error> {
        Self::load_in(&Disk { may_be_piped: None }, path, options)
    }

    /// [`load`](Self::load), with these files in place of the disk's.
    pub fn load_in(files: &dyn FileSystem, path: &Path, options: &Options) -> Result<Self, Error> {
        let mut sources = Sources::new(files);
        let art =
            Self::read_content(path, options, &mut sources).map_err(|error| error.in_file(path))?;
        Ok(Self { sources: sources.paths, ..art })
    }

    fn read_content(path: &Path, options: &Options, sources: &mut Sources) -> Result<Self, Error> {
        let scale = checked_scale(options)? * DVec2::new(1.0, -1.0);
        let extension = extension(path);
        let text = import::read_text(path, &extension, sources)?;
        let mut images = Images::default();
        let mut objects = Vec::new();
        let mut levels = Vec::new();
        let content = if extension.starts_with("svg") {
            let (tree, corner) = svg::picture::picture(path, &text, sources, &mut images)?;
            Content::Vectors(Box::new(Vectors::new(tree, corner)?))
        } else {
            let read = if import::is_ldtk(&extension, &text) {
                ldtk::picture::picture
            } else {
                tiled::picture::picture
            };
            let mut picture = read(path, &text, options, sources)?;
            images.notes.extend(
                picture.left_out.iter().map(|what| format!("The picture leaves out {what}.")),
            );
            objects = marks(std::mem::take(&mut picture.objects), scale);
            levels = marks(std::mem::take(&mut picture.levels), scale);
            Content::Tiles(Tiles::new(picture, sources, &mut images)?)
        };
        Ok(Self { objects, levels, notes: images.notes, sources: Vec::new(), content, scale })
    }

    /// The box round the picture. `None` if there is nothing to paint.
    pub fn bounds(&self) -> Option<Bounds> {
        Some(scaled(self.own_bounds()?, self.scale))
    }

    /// The size of a pixel of the tiles. A drawing has none, and can be painted at any size.
    pub fn own_pixel(&self) -> Option<f64> {
        matches!(self.content, Content::Tiles(_)).then_some(self.scale.x)
    }

    /// Paints as much of `area` as has art, with pixels of about this size. `None` if none of it has.
    ///
    /// The pixels are larger where the painting would otherwise be slow, or over 4,096 of them a side.
    pub fn paint(&self, area: Bounds, pixel: f64) -> Option<Painting> {
        let whole = self.own_bounds()?;
        let area = overlap(scaled(area, self.scale.recip()), whole)?;
        let (covered, finest) = match &self.content {
            Content::Tiles(tiles) => (tiles.covered(area), 1.0),
            Content::Vectors(vectors) => (vectors.covered(area), 0.0),
        };
        let pixel = (pixel / self.scale.x).max(finest).max((covered / MOST_WORK).sqrt());
        let mut canvas = Canvas::new(area, pixel)?;
        match &self.content {
            Content::Tiles(tiles) => tiles.paint(&mut canvas),
            Content::Vectors(vectors) => vectors.paint(&mut canvas),
        }
        Some(Painting { area: scaled(canvas.area, self.scale), raster: Raster::of(&canvas.pixmap) })
    }

    /// What a [`LayerTile`](crate::LayerTile) looks like, by its layer's name and its own.
    pub fn swatch(&self, layer: &str, tile: &str) -> Option<Raster> {
        match &self.content {
            Content::Tiles(tiles) => tiles.swatch(layer, tile),
            Content::Vectors(_) => None,
        }
    }

    fn own_bounds(&self) -> Option<Bounds> {
        match &self.content {
            Content::Tiles(tiles) => tiles.bounds,
            Content::Vectors(vectors) => Some(vectors.bounds),
        }
    }
}

fn marks(outlines: Vec<Outline>, scale: DVec2) -> Vec<Mark> {
    let mark = |Outline { name, points }| {
        let outline: Vec<_> = points.into_iter().map(|point| point * scale).collect();
        let bounds = Bounds::of_points(outline.iter().copied())?;
        outline.iter().all(|point| point.is_finite()).then_some(Mark { name, outline, bounds })
    };
    outlines.into_iter().filter_map(mark).collect()
}

fn scaled(bounds: Bounds, scale: DVec2) -> Bounds {
    Bounds::spanning(bounds.min * scale, bounds.max * scale)
}
