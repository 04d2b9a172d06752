//! Each body's own copy of the few fixed walls round it: a neighbour list, as in particle simulations.
//!
//! In a large level, a search of the index mostly waits for memory. A crowd's copies are read in order,
//! and each serves for several ticks, or for as long as its body stays put. No result depends on them.

use bevy::prelude::*;
use collision::{Bounds, DVec2, PreparedWall, Walls, prefetch};

use super::WallMap;

/// A body with more walls than this round it searches the index. Each costs every body 80 bytes.
const MOST_WALLS: usize = 4;

/// How far ahead of a moving body walls are copied.
const TICKS_AHEAD: f64 = 6.0;

/// The share of its width that an area is grown by, so that a body can turn on the spot within it.
const MARGIN: f64 = 0.02;

/// Enough copies that their waits for memory overlap, and few enough that their walls stay in the cache.
const BATCH_SIZE: usize = 32;

#[derive(Component, Reflect, Default)]
#[reflect(Component, Default)]
pub struct Neighbourhood {
    #[reflect(ignore)]
    extent: Extent,
    #[reflect(ignore)]
    numbers: [usize; MOST_WALLS],
    #[reflect(ignore)]
    entities: [Option<Entity>; MOST_WALLS],
    #[reflect(ignore)]
    walls: [Option<PreparedWall>; MOST_WALLS],
}

/// What was copied.
struct Extent {
    area: Bounds,
    /// The map's revision at the time.
    revision: u64,
    count: u8,
    /// Whether that is every wall in the area.
    is_complete: bool,
}

impl Default for Extent {
    fn default() -> Self {
        Self { area: Bounds::around(DVec2::ZERO, 0.0), revision: 0, count: 0, is_complete: false }
    }
}

impl Neighbourhood {
    /// Every fixed wall in these bounds, and perhaps others, with their numbers. `None` if some may be missing.
    #[inline]
    pub fn walls_in(
        &self,
        bounds: Bounds,
        map: &WallMap,
    ) -> Option<impl Iterator<Item = (usize, &PreparedWall)>> {
        let walls = self.walls.iter().map_while(Option::as_ref);
        let has_all = self.extent.is_complete && self.covers(bounds, map);
        has_all.then(|| self.numbers().iter().copied().zip(walls))
    }

    /// The entity of the wall with this number, if it is here.
    #[inline]
    pub fn entity(&self, number: usize, map: &WallMap) -> Option<Entity> {
        if self.extent.revision != map.revision {
            return None;
        }
        self.entities[self.numbers().iter().position(|&known| known == number)?]
    }

    /// Whether it was made for these bounds and the walls as they are. There may have been too many to copy.
    #[inline]
    pub fn covers(&self, bounds: Bounds, map: &WallMap) -> bool {
        self.extent.revision == map.revision && self.extent.area.contains(bounds)
    }

    #[inline]
    fn numbers(&self) -> &[usize] {
        &self.numbers[..usize::from(self.extent.count)]
    }

    fn prefetch(&self) {
        prefetch(&self.numbers);
        prefetch(&self.entities);
        self.walls.iter().for_each(prefetch);
    }

    fn copy_walls(&mut self, area: Bounds, map: &WallMap) {
        self.extent = Extent { area, revision: map.revision, count: 0, is_complete: true };
        map.index.prepared_near(area, |slot, wall| self.add(map.number(slot), wall));
    }

    #[inline]
    fn add(&mut self, number: usize, wall: &PreparedWall) {
        // The index often offers a wall twice.
        if self.numbers().contains(&number) {
            return;
        }
        let place = usize::from(self.extent.count);
        if place < MOST_WALLS {
            self.numbers[place] = number;
            self.walls[place] = Some(*wall);
            self.extent.count += 1;
        } else {
            self.extent.is_complete = false;
        }
    }

    fn copy_entities(&mut self, map: &WallMap) {
        for place in 0..self.numbers().len() {
            self.entities[place] = map.entity(self.numbers[place]);
        }
    }
}

/// Renews neighbourhoods a batch at a time, and the last of them when it is dropped.
pub struct Renewals<'a> {
    map: &'a WallMap,
    batch: Vec<Renewal<'a>>,
}

struct Renewal<'a> {
    neighbourhood: &'a mut Neighbourhood,
    needed: Bounds,
    /// With where the body is going.
    lasting: Bounds,
}

impl<'a> Renewals<'a> {
    pub fn new(map: &'a WallMap) -> Self {
        Self { map, batch: Vec::new() }
    }

    /// Has it cover the `needed` area, until its body has gone on for a while at this `drift` a tick.
    pub fn add(&mut self, neighbourhood: &'a mut Neighbourhood, needed: Bounds, drift: DVec2) {
        let width = needed.size().x;
        // Otherwise the move is past the limits, and will be refused.
        let is_usable = needed.size().is_finite() && width > 0.0;
        if !is_usable {
            return;
        }
        let ahead = (drift * TICKS_AHEAD).clamp_length_max(width);
        let later = Bounds::spanning(needed.min + ahead, needed.max + ahead);
        let lasting = needed.union(later).grown(MARGIN * width);
        neighbourhood.prefetch();
        self.batch.push(Renewal { neighbourhood, needed, lasting });
        if self.batch.len() == BATCH_SIZE {
            self.renew_batch();
        }
    }

    /// Each step is taken for all of the batch before the next, so that their waits for memory overlap.
    fn renew_batch(&mut self) {
        self.map.index.prefetch(self.batch.iter().map(|renewal| renewal.lasting));
        for Renewal { neighbourhood, needed, lasting } in &mut self.batch {
            neighbourhood.copy_walls(*lasting, self.map);
            if !neighbourhood.extent.is_complete {
                neighbourhood.copy_walls(*needed, self.map);
            }
            if !neighbourhood.extent.is_complete {
                // So that it is not tried again on every tick.
                neighbourhood.extent.area = *lasting;
            }
        }
        for renewal in self.batch.drain(..) {
            renewal.neighbourhood.copy_entities(self.map);
        }
    }
}

impl Drop for Renewals<'_> {
    fn drop(&mut self) {
        self.renew_batch();
    }
}
