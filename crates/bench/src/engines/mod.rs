//! Each mover behind one small trait, set up as its own experts would.

mod box2d;
mod rapier;

use std::cell::RefCell;

use collision::{Bounds, DVec2, Mover, Segment, Slide, WallIndex};

pub use self::box2d::Box2d;
pub use self::rapier::Rapier;

pub trait Engine {
    const NAME: &'static str;

    fn new(walls: &[Segment], radius: f64) -> Self;

    /// Where a body at `from` ends when asked to move by `by`.
    fn slide(&self, from: DVec2, by: DVec2) -> DVec2;
}

/// As in a game's hot loop, and in the plugin: one report, written over by each move.
pub struct Wallslide {
    walls: WallIndex,
    radius: f64,
    report: RefCell<Slide>,
}

impl Wallslide {
    /// Starts fetching the walls that a short move from each position could meet.
    pub fn prefetch(&self, positions: &[DVec2]) {
        let area = |&position| Bounds::around(position, self.radius + 2.0);
        self.walls.prefetch(positions.iter().map(area));
    }
}

impl Engine for Wallslide {
    const NAME: &'static str = "wallslide";

    fn new(walls: &[Segment], radius: f64) -> Self {
        let walls =
            WallIndex::build(walls.iter().copied()).expect("a level's walls are within the limits");
        Self { walls, radius, report: RefCell::default() }
    }

    fn slide(&self, from: DVec2, by: DVec2) -> DVec2 {
        let report = &mut *self.report.borrow_mut();
        Mover::new(self.radius)
            .slide_into(&self.walls, from, by, report)
            .map_or(from, |()| report.position)
    }
}

/// The one-line call, which returns a new report each time.
pub struct OneLine(Wallslide);

impl Engine for OneLine {
    const NAME: &'static str = "wallslide-one-line";

    fn new(walls: &[Segment], radius: f64) -> Self {
        Self(Wallslide::new(walls, radius))
    }

    fn slide(&self, from: DVec2, by: DVec2) -> DVec2 {
        let moved = collision::slide(&self.0.walls, from, self.0.radius, by);
        std::hint::black_box(&moved).as_ref().map_or(from, |moved| moved.position)
    }
}
