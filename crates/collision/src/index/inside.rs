//! Whether a point is inside closed rings of sides.

use glam::DVec2;

use crate::{Bounds, Segment};

/// The rings are cut into as many bands as list each side about this many times, on average.
const BANDS_PER_SIDE: f64 = 4.0;

/// The inside of some solid ground, which is on the left of each of its sides.
#[derive(Clone, Debug)]
pub struct Inside {
    /// Of the sides that it was made with. The first and the last band go on beyond that.
    bounds: Bounds,
    /// Level strips of equal height. Each lists the sides that a level line in it may cross.
    bands: Vec<Vec<Segment>>,
}

impl Inside {
    /// The sides must make closed rings.
    pub fn new(sides: &[Segment]) -> Self {
        let bounds = sides.iter().map(|side| side.bounds()).reduce(Bounds::union);
        let bounds = bounds.unwrap_or(Bounds::around(DVec2::ZERO, 0.0));
        let sloping = sides.iter().filter(|side| side.a.y != side.b.y);
        let heights: f64 = sloping.clone().map(|side| (side.b.y - side.a.y).abs()).sum();
        let bands = BANDS_PER_SIDE * sloping.count() as f64 * bounds.size().y / heights;
        let bands = (bands as usize).min(sides.len().div_ceil(8)).max(1);
        let mut inside = Self { bounds, bands: vec![Vec::new(); bands] };
        for &side in sides {
            inside.insert(side);
        }
        inside
    }

    /// Adds a side. The rings must be closed again before the next question.
    pub fn insert(&mut self, side: Segment) {
        for band in self.bands_of(side) {
            band.push(side);
        }
    }

    /// Removes one.
    pub fn remove(&mut self, side: Segment) {
        for band in self.bands_of(side) {
            if let Some(index) = band.iter().rposition(|&listed| listed == side) {
                band.swap_remove(index);
            }
        }
    }

    /// Whether a point is inside.
    pub fn contains(&self, point: DVec2) -> bool {
        winding(self.bands[self.band_at(point.y)].iter().copied(), point) != 0
    }

    pub(super) fn memory_bytes(&self) -> usize {
        let listed: usize = self.bands.iter().map(Vec::capacity).sum();
        size_of_val(&*self.bands) + listed * size_of::<Segment>()
    }

    fn bands_of(&mut self, side: Segment) -> &mut [Vec<Segment>] {
        if side.a.y == side.b.y {
            return &mut [];
        }
        let range = self.band_at(side.bounds().min.y)..=self.band_at(side.bounds().max.y);
        &mut self.bands[range]
    }

    fn band_at(&self, y: f64) -> usize {
        let share = (y - self.bounds.min.y) / self.bounds.size().y;
        ((share * self.bands.len() as f64) as usize).min(self.bands.len() - 1)
    }
}

/// How many times closed rings of `sides` go anticlockwise round a point. It counts their crossings of the
/// ray to its right, exactly, so a point on the seam between two solids is in one of them.
pub fn winding(sides: impl Iterator<Item = Segment>, point: DVec2) -> i32 {
    let crossing = |Segment { a, b }: Segment| {
        if (a.y <= point.y) == (b.y <= point.y) || a.x.max(b.x) < point.x {
            return 0;
        }
        let sense = if a.y < b.y { 1 } else { -1 };
        let [a, b, point] = [a, b, point].map(|p| robust::Coord { x: p.x, y: p.y });
        let is_to_the_right =
            a.x.min(b.x) > point.x || robust::orient2d(a, b, point) * f64::from(sense) > 0.0;
        if is_to_the_right { sense } else { 0 }
    };
    sides.map(crossing).sum()
}
