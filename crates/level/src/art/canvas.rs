//! Pixels, and the part of a map that they stand for.

use collision::{Bounds, DVec2};
use resvg::tiny_skia::{Pixmap, Rect, Transform};
use serde::{Deserialize, Serialize};

/// What any graphics card takes as one texture.
const MOST_SIDE: f64 = 4096.0;

/// An image.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Raster {
    /// Its width and height.
    pub size: [u32; 2],
    /// Red, green, blue and alpha for each pixel, row by row from the top. They are sRGB, and not
    /// premultiplied.
    #[serde(with = "serde_bytes")]
    pub rgba: Vec<u8>,
}

impl Raster {
    pub(super) fn of(pixmap: &Pixmap) -> Self {
        Self { size: [pixmap.width(), pixmap.height()], rgba: pixmap.clone().take_demultiplied() }
    }
}

pub struct Canvas {
    pub pixmap: Pixmap,
    pub area: Bounds,
    pub pixel: f64,
}

impl Canvas {
    /// Its pixels are a power of two wide and on a fixed grid, so that tiles fall on whole pixels and a
    /// second painting lies exactly over the first. `None` if the numbers are not finite.
    pub fn new(area: Bounds, least_pixel: f64) -> Option<Self> {
        // Less two, for rounding each edge outward.
        let pixel =
            least_pixel.max(area.size().max_element() / (MOST_SIDE - 2.0)).log2().ceil().exp2();
        let first = (area.min / pixel).floor();
        let last = (area.max / pixel).ceil();
        let size = (last - first).min(DVec2::splat(MOST_SIDE)).as_uvec2();
        let pixmap = Pixmap::new(size.x, size.y).filter(|_| (last - first).is_finite())?;
        Some(Self { pixmap, area: Bounds::spanning(first * pixel, last * pixel), pixel })
    }

    /// From the map to the pixels.
    pub fn transform(&self) -> Transform {
        let corner = (-self.area.min / self.pixel).as_vec2();
        let scale = self.pixel.recip() as f32;
        Transform::from_row(scale, 0.0, 0.0, scale, corner.x, corner.y)
    }
}

pub fn bounds_of(rect: Rect) -> Bounds {
    let corner = |x: f32, y: f32| DVec2::new(x.into(), y.into());
    Bounds::spanning(corner(rect.left(), rect.top()), corner(rect.right(), rect.bottom()))
}

/// What two boxes share.
pub fn overlap(one: Bounds, other: Bounds) -> Option<Bounds> {
    one.overlaps(other).then(|| Bounds::spanning(one.min.max(other.min), one.max.min(other.max)))
}

/// The area that two boxes share.
pub fn shared_area(one: Bounds, other: Bounds) -> f64 {
    overlap(one, other).map_or(0.0, |shared| shared.size().element_product())
}
