//! The range of each kind of argument, within which the promises hold.

use glam::DVec2;

/// Each coordinate of a wall, a position or a move.
pub const COORDINATE: Limit = Limit::new(-1e7, 1e7);

/// A body's radius.
pub const RADIUS: Limit = Limit::new(1e-3, 1e5);

/// A wall's layer.
pub const LAYER: Limit = Limit::new(0.0, 31.0);

/// The angle of a group of moving walls, in radians. It counts whole turns.
pub const ANGLE: Limit = Limit::new(-1e12, 1e12);

/// How many groups of moving walls there may be.
pub const GROUPS: Limit = Limit::new(0.0, 10_000.0);

/// How many walls one such group may have.
pub const WALLS_PER_GROUP: Limit = Limit::new(0.0, 50_000.0);

/// How many columns, or rows, a grid of tiles may have.
pub const GRID_SIDE: Limit = Limit::new(0.0, 65_535.0);

/// How many tiles a grid may have: 8,192 by 8,192.
pub const GRID_TILES: Limit = Limit::new(0.0, 67_108_864.0);

/// A tile's width or height.
pub const TILE_SIZE: Limit = Limit::new(1e-3, 1e6);

/// The size of a non-zero coordinate for which segment verdicts are exact.
pub const EXACT_MAGNITUDE: Limit = Limit::new(1e-100, 1e100);

/// Whether both points are within [`COORDINATE`], in one branch.
#[inline(always)]
pub(crate) fn holds_both(p: DVec2, q: DVec2) -> bool {
    let most = DVec2::splat(COORDINATE.max);
    (p.abs().cmple(most) & q.abs().cmple(most)).all()
}

/// A closed range of numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limit {
    /// The smallest value allowed.
    pub min: f64,
    /// The largest value allowed.
    pub max: f64,
}

impl Limit {
    /// The range from `min` to `max`, both included.
    pub const fn new(min: f64, max: f64) -> Self {
        Self { min, max }
    }

    /// Returns `value` if it is in range, and otherwise an error that calls it `name`.
    #[inline]
    pub fn check(self, name: &'static str, value: f64) -> Result<f64, OutOfRange> {
        if value >= self.min && value <= self.max {
            Ok(value)
        } else {
            Err(OutOfRange { name, value, limit: self })
        }
    }

    /// [`check`](Self::check) for both coordinates of `point`.
    #[inline]
    pub fn check_point(self, name: &'static str, point: DVec2) -> Result<DVec2, OutOfRange> {
        self.check(name, point.x)?;
        self.check(name, point.y)?;
        Ok(point)
    }
}

/// A value that is not a number, or is past its [`Limit`].
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("{name} is {}, but must be from {} to {}", short(*value), short(limit.min), short(limit.max))]
#[non_exhaustive]
pub struct OutOfRange {
    /// What the value is, in words.
    pub name: &'static str,
    /// The value given.
    pub value: f64,
    /// The range it had to be in.
    pub limit: Limit,
}

/// Plain `Display` would write 1e100 out in full.
fn short(value: f64) -> String {
    if value == 0.0 || (1e-4..1e7).contains(&value.abs()) {
        value.to_string()
    } else {
        format!("{value:e}")
    }
}
