//! Paints a map of tiles.

use std::collections::HashMap;

use collision::Bounds;
use image::{GenericImageView, RgbaImage};
use resvg::tiny_skia::{ColorU8, FilterQuality, Pixmap, PixmapPaint, Rect, Transform};

use super::canvas::{Canvas, Raster, bounds_of, shared_area};
use crate::import::images::{Images, MOST_PIXELS};
use crate::import::picture::{Colour, Cut, ImageFile, Picture, Sprite, Stamp, tinted};
use crate::sources::Sources;
use crate::{Error, ErrorKind};

/// A tile that is larger than this many pixels a side is made smaller for its swatch.
const MOST_SWATCH_SIDE: u32 = 128;

pub struct Tiles {
    /// Each is a copy, so that a tile's neighbours in its image never bleed into it. `None` if its image is
    /// missing, or too small for it.
    sprites: Vec<Option<Pixmap>>,
    stamps: Vec<Stamp>,
    swatches: HashMap<String, HashMap<String, usize>>,
    pub bounds: Option<Bounds>,
}

impl Tiles {
    pub fn new(
        picture: Picture,
        sources: &mut Sources,
        images: &mut Images,
    ) -> Result<Self, Error> {
        let open =
            |ImageFile { path, clear }| Some(with_clear(images.decode(&path, sources)?, clear));
        let decoded: Vec<_> = picture.images.items.into_iter().map(open).collect();
        let mut sprites = Vec::new();
        let mut pixels = 0;
        for sprite in picture.sprites.items {
            let pixmap = match sprite {
                Sprite::Plain(colour) => pixmap_of([1, 1], [colour]),
                Sprite::Cut { image, cut, tint } => {
                    decoded[image].as_ref().and_then(|image| cut_out(image, cut, tint))
                }
            };
            pixels += pixmap.as_ref().map_or(0, |pixmap| pixmap.pixels().len() as u64);
            if pixels > MOST_PIXELS {
                return Err(ErrorKind::TooLarge
                    .because("its tiles have more than the limit of 64 megapixels"));
            }
            sprites.push(pixmap);
        }
        let mut tiles =
            Self { sprites, stamps: picture.stamps, swatches: picture.swatches, bounds: None };
        tiles.bounds = tiles.placed().map(|placed| placed.bounds).reduce(Bounds::union);
        Ok(tiles)
    }

    /// How much of `area` is painted, counting each layer anew.
    pub fn covered(&self, area: Bounds) -> f64 {
        self.placed().map(|placed| shared_area(placed.bounds, area)).sum()
    }

    pub fn paint(&self, canvas: &mut Canvas) {
        let quality =
            if canvas.pixel > 1.0 { FilterQuality::Bilinear } else { FilterQuality::Nearest };
        let to_pixels = canvas.transform();
        for placed in self.placed().filter(|placed| placed.bounds.overlaps(canvas.area)) {
            let paint = PixmapPaint { opacity: placed.opacity, quality, ..PixmapPaint::default() };
            let placement = to_pixels.pre_concat(placed.placement);
            canvas.pixmap.draw_pixmap(0, 0, placed.sprite.as_ref(), &paint, placement, None);
        }
    }

    pub fn swatch(&self, layer: &str, tile: &str) -> Option<Raster> {
        let sprite = self.sprites[*self.swatches.get(layer)?.get(tile)?].as_ref()?;
        let step = sprite.width().max(sprite.height()).div_ceil(MOST_SWATCH_SIDE);
        let mut swatch =
            Pixmap::new(sprite.width().div_ceil(step), sprite.height().div_ceil(step))?;
        let shrink = Transform::from_scale(1.0 / step as f32, 1.0 / step as f32);
        swatch.draw_pixmap(0, 0, sprite.as_ref(), &PixmapPaint::default(), shrink, None);
        Some(Raster::of(&swatch))
    }

    /// The stamps that have a sprite, and a place with finite numbers.
    fn placed(&self) -> impl Iterator<Item = Placed<'_>> {
        self.stamps.iter().filter_map(
            |&Stamp { sprite, opacity, placement: [a, b, c, d, e, f] }| {
                let sprite = self.sprites[sprite as usize].as_ref()?;
                let placement = Transform::from_row(a, b, c, d, e, f);
                let own = Rect::from_xywh(0.0, 0.0, sprite.width() as f32, sprite.height() as f32)?;
                Some(Placed {
                    sprite,
                    placement,
                    opacity,
                    bounds: bounds_of(own.transform(placement)?),
                })
            },
        )
    }
}

struct Placed<'a> {
    sprite: &'a Pixmap,
    placement: Transform,
    opacity: f32,
    bounds: Bounds,
}

fn with_clear(mut image: RgbaImage, clear: Option<Colour>) -> RgbaImage {
    for pixel in image.pixels_mut().filter(|pixel| Some(pixel.0) == clear) {
        pixel.0 = [0; 4];
    }
    image
}

/// As much of the cut as is within the image.
fn cut_out(image: &RgbaImage, cut: Cut, tint: Colour) -> Option<Pixmap> {
    let ([left, top], [width, height]) = match cut {
        Cut::Whole => ([0, 0], [image.width(), image.height()]),
        Cut::Area { corner, size } => (corner, size),
        Cut::Tile { number, size, margin, spacing } => {
            let [across, down] = size.map(|side| side.saturating_add(spacing));
            let columns =
                image.width().saturating_add(spacing).checked_sub(margin)?.checked_div(across)?;
            let left = margin + number.checked_rem(columns)? * across;
            let top = margin.checked_add((number / columns).checked_mul(down)?)?;
            ([left, top], size)
        }
    };
    let width = width.min(image.width().checked_sub(left)?);
    let height = height.min(image.height().checked_sub(top)?);
    let part = image.view(left, top, width, height);
    pixmap_of([width, height], part.pixels().map(|(_, _, pixel)| tinted(pixel.0, tint)))
}

fn pixmap_of(
    [width, height]: [u32; 2],
    colours: impl IntoIterator<Item = Colour>,
) -> Option<Pixmap> {
    let mut pixmap = Pixmap::new(width, height)?;
    for (pixel, [red, green, blue, alpha]) in pixmap.pixels_mut().iter_mut().zip(colours) {
        *pixel = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
    }
    Some(pixmap)
}
