//! The router's own copy of the walls.

mod clearance;
mod list;
mod log;

use collision::{Bounds, DVec2, Inside, OutOfRange, Segment, Sweep, WallIndex, WallKind, Walls};

pub use self::list::{Entry, Kind, differences, point_key, tidy, touches, walls_in};
use self::list::{MARGIN, sort};
pub use self::log::{EditLog, Revision};

/// As [`Walls`], it is those that block from both sides.
#[derive(Clone)]
pub struct WallStore {
    two_sided: WallIndex,
    /// By the index of each of those.
    entries: Vec<Entry>,
    pub one_way: WallIndex,
    inside: Inside,
    edits_since_built: usize,
}

impl WallStore {
    pub fn new(all: &[Entry]) -> Result<Self, OutOfRange> {
        let of_kind =
            |kind| all.iter().filter(move |entry| entry.kind == kind).map(|entry| entry.wall);
        let entries: Vec<_> =
            all.iter().copied().filter(|entry| entry.kind != Kind::OneWay).collect();
        Ok(Self {
            two_sided: WallIndex::build(entries.iter().map(|entry| entry.wall))?,
            entries,
            one_way: WallIndex::build(of_kind(Kind::OneWay))?,
            inside: Inside::new(&of_kind(Kind::Side).collect::<Vec<_>>()),
            edits_since_built: 0,
        })
    }

    pub fn count(&self) -> usize {
        self.two_sided.len() + self.one_way.len()
    }

    pub fn number_of(&self, index: usize) -> Option<usize> {
        self.entries[index].number
    }

    /// The walls that touch an area, in the order of their keys.
    pub fn entries_in(&self, area: Bounds) -> Vec<Entry> {
        let mut entries: Vec<_> =
            indices_in(&self.two_sided, area).map(|(index, _)| self.entries[index]).collect();
        entries.extend(
            indices_in(&self.one_way, area).map(|(_, wall)| Entry::new(wall, Kind::OneWay)),
        );
        sort(&mut entries);
        entries
    }

    /// Takes the numbers of these walls, which it has already.
    pub fn renumber(&mut self, area: Bounds, entries: &[Entry]) {
        for (index, _) in indices_in(&self.two_sided, area) {
            let key = self.entries[index].key();
            let same = entries.get(entries.partition_point(|entry| entry.key() < key));
            self.entries[index].number = same.and_then(|entry| entry.number);
        }
    }

    pub fn edit(&mut self, removed: &[Entry], added: &[Entry]) -> Result<(), OutOfRange> {
        for &entry in removed {
            self.remove(entry);
        }
        for &entry in added {
            self.insert(entry)?;
        }
        self.edits_since_built += removed.len() + added.len();
        // By now the level may have grown, or moved, far from what the store was made for.
        if self.edits_since_built > 1024 + self.count() / 2 {
            *self = Self::new(&self.entries_in(Bounds::EVERYTHING))?;
        }
        Ok(())
    }

    fn insert(&mut self, entry: Entry) -> Result<(), OutOfRange> {
        if entry.kind == Kind::OneWay {
            return self.one_way.insert(entry.wall).map(drop);
        }
        let index = self.two_sided.insert(entry.wall)?;
        self.entries.resize(self.entries.len().max(index + 1), entry);
        self.entries[index] = entry;
        if entry.kind == Kind::Side {
            self.inside.insert(entry.wall);
        }
        Ok(())
    }

    fn remove(&mut self, entry: Entry) {
        let is_one_way = entry.kind == Kind::OneWay;
        let walls = if is_one_way { &mut self.one_way } else { &mut self.two_sided };
        let mut found = None;
        walls.near(Bounds::around(entry.wall.a, MARGIN), |index, wall| {
            if wall == entry.wall && (is_one_way || self.entries[index].kind == entry.kind) {
                found = Some(index);
            }
        });
        if found.and_then(|index| walls.remove(index)).is_some() && entry.kind == Kind::Side {
            self.inside.remove(entry.wall);
        }
    }

    pub fn is_in_solid(&self, point: DVec2) -> bool {
        self.inside.contains(point)
    }
}

/// Each once.
fn indices_in(walls: &WallIndex, area: Bounds) -> impl Iterator<Item = (usize, Segment)> + use<> {
    let mut found = Vec::new();
    walls.near(area.grown(MARGIN), |index, wall| found.push((index, wall)));
    found.sort_unstable_by_key(|&(index, _)| index);
    found.dedup_by_key(|&mut (index, _)| index);
    found.into_iter().filter(move |&(_, wall)| touches(wall, area))
}

/// Stands for any of the solid ground.
const SOME_SIDE: usize = usize::MAX;

impl Walls for WallStore {
    type Id = usize;

    #[inline]
    fn near(&self, bounds: Bounds, visit: impl FnMut(usize, Segment)) {
        self.two_sided.near(bounds, visit);
    }

    #[inline]
    fn along(&self, sweep: Sweep, visit: impl FnMut(usize, Segment) -> f64) {
        self.two_sided.along(sweep, visit);
    }

    fn solids_at(&self, point: DVec2, mut visit: impl FnMut(usize)) {
        if self.is_in_solid(point) {
            visit(SOME_SIDE);
        }
    }

    fn wall_kind(&self, index: usize) -> WallKind {
        WallKind::default()
            .with_solid(self.entries.get(index).is_none_or(|entry| entry.kind == Kind::Side))
    }
}
