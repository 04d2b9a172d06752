//! Each mover behind one small trait, set up as its own experts would.

mod avian;
mod box2d;
mod ours;
mod rapier;

use collision::{DVec2, Segment};

pub use self::avian::Avian;
pub use self::box2d::{Box2d, vector as box2d_vector};
pub use self::ours::{OneLine, Wallslide};
pub use self::rapier::Rapier;

pub trait Engine {
    const NAME: &'static str;

    fn new(walls: &[Segment], radius: f64) -> Self;

    /// A function from a body's position and its move to where it ends. What a game would set up once
    /// a tick, and not for each body, is set up here.
    fn mover(&mut self) -> impl FnMut(DVec2, DVec2) -> DVec2;
}

/// An engine that can move a box.
pub trait BoxEngine: Engine {
    /// The same, for the square that just holds its circle.
    fn with_square(self) -> Self;
}
