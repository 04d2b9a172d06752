//! Hazards and plates: the areas of a level that block nothing, and have a rule.

use collision::limits::{COORDINATE, Limit};
use collision::{Bounds, DVec2, OutOfRange};

/// The most zones that a level may have.
pub const MAX_ZONES: usize = 10_000;

/// A rectangle that does something when a body comes to it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Zone {
    /// Its middle.
    pub centre: DVec2,
    /// Its width and height.
    pub size: DVec2,
    /// What it does.
    pub rule: ZoneRule,
}

/// What a [`Zone`] does.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum ZoneRule {
    /// It sends the player back to the start at a touch.
    Hazard,
    /// It holds doors open while the centre of any body is on it.
    Plate {
        /// The name of the groups that it opens.
        #[serde(default)]
        opens: String,
        /// Whether it stays down once it has been stepped on.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        latches: bool,
    },
}

impl Zone {
    /// The range of its width and of its height.
    pub const SIDE: Limit = Limit::new(1e-3, 1e7);

    /// The zone with this middle, size and rule.
    pub fn new(centre: DVec2, size: DVec2, rule: ZoneRule) -> Self {
        Self { centre, size, rule }
    }

    /// Its rectangle.
    pub fn bounds(&self) -> Bounds {
        Bounds::spanning(self.centre - 0.5 * self.size, self.centre + 0.5 * self.size)
    }

    /// The name of the groups that it opens, if it is a plate that has been given one.
    pub fn opens(&self) -> Option<&str> {
        let ZoneRule::Plate { opens, .. } = &self.rule else { return None };
        Some(opens.as_str()).filter(|name| !name.is_empty())
    }

    /// Checks every number against its limit.
    pub fn validate(&self) -> Result<(), OutOfRange> {
        Self::SIDE.check_point("a side of a zone", self.size)?;
        for corner in [self.centre - 0.5 * self.size, self.centre + 0.5 * self.size] {
            COORDINATE.check_point("a coordinate of a zone", corner)?;
        }
        Ok(())
    }
}
