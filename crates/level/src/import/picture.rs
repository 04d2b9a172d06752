//! What importers note of a map's looks. Its coordinates are the file's, with y down.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;
use std::path::PathBuf;

use collision::DVec2;
use kurbo::Affine;

use crate::Error;
use crate::model::too_many;

const MOST_STAMPS: usize = 4_000_000;

/// Of all the marks' outlines together. Any more marks are left out.
const MOST_MARK_POINTS: usize = 1_000_000;

/// Red, green, blue and alpha.
pub type Colour = [u8; 4];

pub const WHITE: Colour = [255; 4];

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ImageFile {
    pub path: PathBuf,
    /// The colour that stands for none.
    pub clear: Option<Colour>,
}

/// A part of an image, in pixels.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Cut {
    Whole,
    Area {
        corner: [u32; 2],
        size: [u32; 2],
    },
    /// Counted row by row.
    Tile {
        number: u32,
        size: [u32; 2],
        margin: u32,
        spacing: u32,
    },
}

/// Something that can be stamped on the picture.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sprite {
    /// One pixel.
    Plain(Colour),
    Cut {
        image: usize,
        cut: Cut,
        tint: Colour,
    },
}

pub struct Stamp {
    pub sprite: u32,
    pub opacity: f32,
    /// From the sprite's pixels to the map.
    pub placement: [f32; 6],
}

pub struct Outline {
    pub name: String,
    /// One point alone is a place. A closed outline ends with its first.
    pub points: Vec<DVec2>,
}

/// Things that are each kept once, and known by their number.
pub struct Numbered<T> {
    pub items: Vec<T>,
    numbers: HashMap<T, usize>,
}

impl<T> Default for Numbered<T> {
    fn default() -> Self {
        Self { items: Vec::new(), numbers: HashMap::new() }
    }
}

impl<T: Clone + Eq + Hash> Numbered<T> {
    pub fn number_of(&mut self, item: T) -> usize {
        *self.numbers.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() - 1
        })
    }
}

#[derive(Default)]
pub struct Picture {
    pub images: Numbered<ImageFile>,
    pub sprites: Numbered<Sprite>,
    /// From the bottom up.
    pub stamps: Vec<Stamp>,
    /// The sprite for each [`LayerTile`](crate::LayerTile), by its layer's name and its own.
    pub swatches: HashMap<String, HashMap<String, usize>>,
    pub objects: Vec<Outline>,
    pub levels: Vec<Outline>,
    /// What the map has that is not drawn.
    pub left_out: BTreeSet<&'static str>,
    mark_points: usize,
}

impl Picture {
    pub fn plain(&mut self, colour: Colour) -> usize {
        self.sprites.number_of(Sprite::Plain(colour))
    }

    pub fn cut(&mut self, image: ImageFile, cut: Cut, tint: Colour) -> usize {
        let image = self.images.number_of(image);
        self.sprites.number_of(Sprite::Cut { image, cut, tint })
    }

    pub fn stamp(&mut self, sprite: usize, placement: Affine, opacity: f64) -> Result<(), Error> {
        if self.stamps.len() == MOST_STAMPS {
            return Err(too_many(MOST_STAMPS, "tiles to draw"));
        }
        let placement = placement.as_coeffs().map(|value| value as f32);
        self.stamps.push(Stamp { sprite: sprite as u32, opacity: opacity as f32, placement });
        Ok(())
    }

    /// Stamps a box of one colour.
    pub fn fill(
        &mut self,
        colour: Colour,
        corner: DVec2,
        size: DVec2,
        opacity: f64,
    ) -> Result<(), Error> {
        let sprite = self.plain(colour);
        self.stamp(sprite, Affine::new([size.x, 0.0, 0.0, size.y, corner.x, corner.y]), opacity)
    }

    pub fn leave_out(&mut self, what: &'static str) {
        self.left_out.insert(what);
    }

    pub fn has_room_for_marks(&self) -> bool {
        self.mark_points < MOST_MARK_POINTS
    }

    pub fn mark(&mut self, name: &str, points: Vec<DVec2>) {
        if self.has_room_for_marks() {
            self.mark_points += points.len();
            self.objects.push(Outline { name: name.to_owned(), points });
        }
    }
}

/// The closed outline of a box.
pub fn box_outline(corner: DVec2, size: DVec2) -> Vec<DVec2> {
    [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y, DVec2::ZERO]
        .map(|unit| corner + unit * size)
        .into()
}

/// Reads `RRGGBB` or `AARRGGBB`, with or without a `#`.
pub fn colour(text: &str) -> Option<Colour> {
    let digits = text.trim_start_matches('#');
    let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some([red, green, blue, if digits.len() > 6 { alpha } else { 255 }])
}

/// One colour seen through another.
pub fn tinted(colour: Colour, tint: Colour) -> Colour {
    [0, 1, 2, 3].map(|channel| (u16::from(colour[channel]) * u16::from(tint[channel]) / 255) as u8)
}
