//! Spreads bodies that are heaped, as when many are spawned on one point.
//!
//! Easing them apart pair by pair would cost the square of their number, on each of hundreds of ticks. So each slides
//! at once to its place on a spiral round the heap. Until there is room for that, they stop nobody.

use std::collections::BTreeMap;

use glam::DVec2;

use super::{Crowd, Pace, parting};
use crate::motion::{Body, ColliderId, Solidity};
use crate::{Bounds, LayerFilter, Walls};

/// A cell is from one to two bodies wide. It has no room for this many centres.
const HEAPED: usize = 10;

/// Each body of a spiral is turned this far from the last: the cosine and sine of the golden angle.
const TURN: DVec2 = DVec2::new(-0.737_368_878_078_319_7, 0.675_490_294_261_523_8);

/// The nth body is this many radii times the root of n from the middle. No two are then within two radii.
const SPACING: f64 = 1.3;

/// After a place that is taken, the spiral goes this many radii further out. So it soon outgrows a narrow passage.
const SKIP: f64 = 0.25;

/// When this many places in a row are taken, there is no room.
const MOST_TRIES: usize = 64;

/// The bits of a cell's width with the layers of its bodies, and its column and row.
type Cell = ((u64, LayerFilter), i64, i64);

/// The indices of the bodies in each heap. A body is given as its centre, inner radius and layers, or `None` to leave it out.
pub fn find_heaps(
    bodies: impl ExactSizeIterator<Item = Option<(DVec2, f64, LayerFilter)>> + Clone,
) -> Vec<Vec<usize>> {
    let cells = bodies.map(|body| body.filter(|&(.., layers)| layers.meets(layers)).map(cell_of));
    // Counting by hash is enough to show that there is no heap, which is usual.
    let mut counts = vec![0u8; (4 * cells.len()).next_power_of_two().max(2)];
    let shift = u64::BITS - counts.len().ilog2();
    let bucket = |((width, _), x, y): Cell| {
        let mixed = (x as u64 ^ width).wrapping_mul(0x9e37_79b9_7f4a_7c15)
            ^ (y as u64).wrapping_mul(0xc2b2_ae3d_27d4_eb4f);
        (mixed >> shift) as usize
    };
    let mut most = 0;
    for index in cells.clone().flatten().map(bucket) {
        counts[index] = counts[index].saturating_add(1);
        most = counts[index].max(most);
    }
    if usize::from(most) < HEAPED {
        return Vec::new();
    }
    let mut members = BTreeMap::<Cell, Vec<usize>>::new();
    for (id, cell) in cells.enumerate() {
        if let Some(cell) = cell.filter(|&cell| usize::from(counts[bucket(cell)]) >= HEAPED) {
            members.entry(cell).or_default().push(id);
        }
    }
    members.retain(|_, members| members.len() >= HEAPED);
    join_neighbours(members)
}

#[inline]
fn cell_of((centre, radius, layers): (DVec2, f64, LayerFilter)) -> Cell {
    const EXPONENT: u64 = 0x7ff << 52;
    let width = (4.0 * radius).to_bits() & EXPONENT;
    // Shifted so that casting rounds down, and so that round numbers are not on a border.
    let place = centre / f64::from_bits(width) + (f64::from(u32::MAX) + 0.4);
    ((width, layers), place.x as i64, place.y as i64)
}

fn join_neighbours(mut cells: BTreeMap<Cell, Vec<usize>>) -> Vec<Vec<usize>> {
    let mut heaps = Vec::new();
    while let Some((first, mut heap)) = cells.pop_first() {
        let mut pending = vec![first];
        while let Some((class, x, y)) = pending.pop() {
            for next in (x - 1..=x + 1).flat_map(|x| (y - 1..=y + 1).map(move |y| (class, x, y))) {
                if let Some(members) = cells.remove(&next) {
                    heap.extend(members);
                    pending.push(next);
                }
            }
        }
        heaps.push(heap);
    }
    heaps
}

impl Crowd {
    /// Makes ghosts of the paces that are heaped, and returns the heaps.
    pub(super) fn leave_out_heaps(&mut self) -> Vec<Vec<usize>> {
        let solid = |pace: &Pace| {
            (pace.solidity != Solidity::Ghost).then_some((
                pace.position,
                pace.body.size,
                pace.layers,
            ))
        };
        let heaps = find_heaps(self.paces.iter().map(solid));
        for &id in heaps.iter().flatten() {
            self.paces[id].solidity = Solidity::Ghost;
        }
        heaps
    }

    pub(super) fn spread(
        &mut self,
        walls: &(impl Walls<Id = ColliderId> + ?Sized),
        bodies: &mut [Body],
        mut heap: Vec<usize>,
    ) {
        let Some(area) = Bounds::of_points(heap.iter().map(|&id| bodies[id].position)) else {
            return;
        };
        let middle = area.centre();
        let radius = heap.iter().map(|&id| bodies[id].shape().outer_radius()).fold(0.0, f64::max);
        let distance = |id: usize| bodies[id].position.distance_squared(middle);
        heap.sort_by(|&p, &q| {
            distance(p).total_cmp(&distance(q)).then_with(|| bodies[p].order(&bodies[q]))
        });

        let (mut outward, mut count, mut skipped) = (DVec2::X, 0.5_f64, 0.0);
        for id in heap {
            let body = &bodies[id];
            let free = (0..MOST_TRIES).find_map(|_| {
                let place = middle + outward * radius * (SPACING * count.sqrt() + skipped);
                (outward, count) = (TURN.rotate(outward), count + 1.0);
                let slide = body
                    .mover
                    .slide(&body.blocking(walls), body.position, place - body.position)
                    .ok()?;
                let pace =
                    Pace { position: slide.position, solidity: body.solidity, ..self.paces[id] };
                let is_taken = self.is_taken(&pace);
                skipped += if is_taken { SKIP } else { 0.0 };
                (!is_taken).then_some(pace)
            });
            let Some(pace) = free else { return };
            bodies[id].position = pace.position;
            self.paces[id] = pace;
            self.grid.set(id, pace.area());
            self.grid.rebuild_if_stale();
        }
    }

    fn is_taken(&self, place: &Pace) -> bool {
        let mut is_taken = false;
        self.grid.near(place.body.bounds(place.position, 0.0), |other| {
            is_taken |= parting::overlap(place, &self.paces[other])
        });
        is_taken
    }
}
