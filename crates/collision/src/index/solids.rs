//! The insides of an index's solids.

use glam::DVec2;

use super::BoxGrid;
use crate::{Bounds, Segment};

/// A solid is cut into as many bands as list each of its sides about this many times, on average.
const BANDS_PER_SIDE: f64 = 4.0;

#[derive(Clone, Debug, Default)]
pub struct Solids {
    solids: Vec<Option<Solid>>,
    vacant: Vec<usize>,
    boxes: BoxGrid,
    /// By wall. It ends after the last wall that has been a side.
    solid_of: Vec<Option<u32>>,
}

#[derive(Clone, Debug)]
struct Solid {
    /// The indices of its sides among the walls.
    walls: Vec<usize>,
    bounds: Bounds,
    /// Level strips of equal height. Each lists the sides that a level line in it may cross.
    bands: Vec<Vec<Segment>>,
}

impl Solids {
    /// `walls` has the index of each of the `sides`.
    pub fn insert(&mut self, walls: Vec<usize>, sides: &[Segment]) {
        let Some(bounds) = sides.iter().map(|side| side.bounds()).reduce(Bounds::union) else {
            return;
        };
        let index = self.vacant.pop().unwrap_or(self.solids.len());
        self.solids.resize(self.solids.len().max(index + 1), None);
        for &wall in &walls {
            self.solid_of.resize(self.solid_of.len().max(wall + 1), None);
            self.solid_of[wall] = Some(index as u32);
        }
        self.solids[index] = Some(Solid::new(walls, sides, bounds));
        self.boxes.set(index, Some(bounds));
        self.boxes.rebuild_if_stale();
    }

    /// Removes the solid that this wall is a side of, and returns all its sides.
    pub fn remove(&mut self, wall: usize) -> Option<Vec<usize>> {
        let index = (*self.solid_of.get(wall)?)? as usize;
        let solid = self.solids[index].take()?;
        for &wall in &solid.walls {
            self.solid_of[wall] = None;
        }
        self.vacant.push(index);
        self.boxes.set(index, None);
        self.boxes.rebuild_if_stale();
        Some(solid.walls)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.solids.len() == self.vacant.len()
    }

    #[inline]
    pub fn is_side(&self, wall: usize) -> bool {
        self.solid_of.get(wall).is_some_and(Option::is_some)
    }

    /// Visits the first side of each solid that has `point` inside it.
    pub fn at(&self, point: DVec2, mut visit: impl FnMut(usize)) {
        self.boxes.near(Bounds::around(point, 0.0), |index| {
            if let Some(solid) = &self.solids[index]
                && winding(solid.bands[solid.band_at(point.y)].iter().copied(), point) != 0
            {
                visit(solid.walls[0]);
            }
        });
    }

    pub fn memory_bytes(&self) -> usize {
        let of_solid = |solid: &Solid| {
            let listed: usize = solid.bands.iter().map(Vec::capacity).sum();
            size_of_val(&*solid.walls) + size_of_val(&*solid.bands) + listed * size_of::<Segment>()
        };
        size_of_val(&*self.solid_of) + self.solids.iter().flatten().map(of_solid).sum::<usize>()
    }
}

impl Solid {
    fn new(walls: Vec<usize>, sides: &[Segment], bounds: Bounds) -> Self {
        let sloping = sides.iter().filter(|side| side.a.y != side.b.y);
        let heights: f64 = sloping.clone().map(|side| (side.b.y - side.a.y).abs()).sum();
        let bands = BANDS_PER_SIDE * sloping.clone().count() as f64 * bounds.size().y / heights;
        let bands = (bands as usize).clamp(1, sides.len().div_ceil(8));
        let mut solid = Self { walls, bounds, bands: vec![Vec::new(); bands] };
        for &side in sloping {
            for band in solid.band_at(side.bounds().min.y)..=solid.band_at(side.bounds().max.y) {
                solid.bands[band].push(side);
            }
        }
        solid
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
