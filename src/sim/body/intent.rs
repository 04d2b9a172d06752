//! What a body is asked to do.

use bevy::prelude::*;
use collision::DVec2;

/// What a body is trying to do. Write it from input or AI, in any schedule. Without one, a body
/// stands still.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Intent {
    /// The direction to go in. A length of 1 or more is top speed, so diagonals are no faster.
    pub direction: Vec2,
    /// Set this to dash. The tick that starts the dash clears it. One frame is enough: if no tick
    /// falls in that frame, the dash waits for the next, whatever is written here meanwhile.
    pub dash: bool,
}

impl Intent {
    /// Heading in this direction, without a dash.
    pub fn towards(direction: Vec2) -> Self {
        Self { direction, dash: false }
    }

    /// Sets whether to dash.
    #[must_use]
    pub fn with_dash(mut self, dash: bool) -> Self {
        self.dash = dash;
        self
    }
}

/// This tick's move, before walls. To move a body by rules of your own, change this between
/// [`Move`](crate::WallslideSystems::Move) and [`Slide`](crate::WallslideSystems::Slide).
///
/// The slide uses it up, and leaves zero.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct WantedMove(pub DVec2);

impl WantedMove {
    /// By this `Vec2`, `DVec2` or `[f64; 2]`.
    pub fn new(by: impl Into<DVec2>) -> Self {
        Self(by.into())
    }
}

impl From<Vec2> for WantedMove {
    fn from(by: Vec2) -> Self {
        Self::new(by)
    }
}

impl std::ops::AddAssign<Vec2> for WantedMove {
    fn add_assign(&mut self, by: Vec2) {
        self.0 += by.as_dvec2();
    }
}
