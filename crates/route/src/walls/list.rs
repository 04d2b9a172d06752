//! Walls as plain lists, in an order that depends on their geometry alone.

use collision::motion::AsColliderId;
use collision::{Bounds, DVec2, OutOfRange, Segment, Shape, Walls};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Thin,
    /// With solid ground on its left.
    Side,
    OneWay,
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub wall: Segment,
    pub kind: Kind,
    /// What the caller numbers it. A tile's wall has no number.
    pub number: Option<usize>,
}

impl Entry {
    pub fn new(Segment { a, b }: Segment, kind: Kind) -> Self {
        let (a, b) = (tidy(a), tidy(b));
        let is_reversed = kind == Kind::Thin && point_key(b) < point_key(a);
        Self {
            wall: if is_reversed { Segment::new(b, a) } else { Segment::new(a, b) },
            kind,
            number: None,
        }
    }

    /// One of some `Walls`. A one-way post has no left, so it blocks nothing and has no entry.
    fn of<W: Walls + ?Sized>(walls: &W, id: W::Id, wall: Segment) -> Option<Self> {
        let entry = Self::new(
            wall,
            match walls.wall_kind(id) {
                kind if kind.is_solid => Kind::Side,
                kind if kind.is_one_way && walls.has_one_way() => Kind::OneWay,
                _ => Kind::Thin,
            },
        );
        (entry.kind != Kind::OneWay || entry.wall.a != entry.wall.b).then_some(entry)
    }

    pub fn key(&self) -> (Kind, [u64; 2], [u64; 2]) {
        (self.kind, point_key(self.wall.a), point_key(self.wall.b))
    }
}

/// The walls that touch an area, in the order of their keys.
pub fn walls_in<W: Walls<Id: AsColliderId> + ?Sized>(
    walls: &W,
    area: Bounds,
) -> Result<Vec<Entry>, OutOfRange> {
    let mut found = Vec::new();
    walls.near(area.grown(MARGIN), |id, wall| found.push((id, wall)));
    // A search may offer a wall more than once.
    found.sort_unstable_by_key(|&(id, _)| id);
    found.dedup();
    let mut entries = Vec::with_capacity(found.len());
    for (id, wall) in found {
        let number = usize::from_collider_id(id.to_collider_id());
        entries
            .extend(Entry::of(walls, id, wall.checked()?).map(|entry| Entry { number, ..entry }));
    }
    entries.retain(|entry| touches(entry.wall, area));
    sort(&mut entries);
    // A side that two solids share is kept twice, since each needs it to close its ring.
    entries.dedup_by(|later, first| later.kind != Kind::Side && later.key() == first.key());
    Ok(entries)
}

pub fn sort(entries: &mut [Entry]) {
    entries.sort_unstable_by_key(|entry| (entry.key(), entry.number));
}

/// A length above the rounding of any wall within the limits.
pub const MARGIN: f64 = 1e-6;

/// Whether a wall is in an area, or within rounding of it.
pub fn touches(wall: Segment, area: Bounds) -> bool {
    let area = area.grown(0.25 * MARGIN);
    wall.bounds().intersection(area).is_some_and(|shared| {
        let left = (wall.b - wall.a).perp().normalize_or_zero();
        left.dot(shared.centre() - wall.a).abs()
            <= Shape::rectangle(shared.size()).extent(left) + 0.25 * MARGIN
    })
}

/// What one sorted list has that another has not, and the other way round.
pub fn differences<T: Copy, K: Ord>(
    old: &[T],
    new: &[T],
    key: impl Fn(&T) -> K,
) -> (Vec<T>, Vec<T>) {
    let (mut removed, mut added) = (Vec::new(), Vec::new());
    let mut new = new.iter().peekable();
    for item in old {
        added.extend(std::iter::from_fn(|| new.next_if(|next| key(next) < key(item))));
        if new.next_if(|next| key(next) == key(item)).is_none() {
            removed.push(*item);
        }
    }
    added.extend(new);
    (removed, added)
}

/// Makes zero of -0, and of coordinates too small for the mesh's exact arithmetic.
pub fn tidy(point: DVec2) -> DVec2 {
    point.map(|value| if value.abs() < 1e-30 { 0.0 } else { value })
}

/// Sorts by x, then y.
pub fn point_key(point: DVec2) -> [u64; 2] {
    point.to_array().map(|value| {
        let bits = value.to_bits();
        if value.is_sign_negative() { !bits } else { bits | 1 << 63 }
    })
}
