//! Wallslide, as three kinds of caller use it.

use std::hint::black_box;

use collision::{DVec2, Mover, Segment, Shape, Slide, WallIndex};

use super::{BoxEngine, Engine};

/// As in a game's hot loop, and in the plugin: one report, written over by each move.
pub struct Wallslide {
    walls: WallIndex,
    shape: Shape,
}

impl Wallslide {
    /// Starts fetching the walls that a short move from each position could meet.
    pub fn prefetch(&self, positions: &[DVec2]) {
        let area = |&position| self.shape.bounds(position).grown(2.0);
        self.walls.prefetch(positions.iter().map(area));
    }

    pub fn slide_into(&self, from: DVec2, by: DVec2, report: &mut Slide) -> DVec2 {
        let moved = Mover::new(self.shape).slide_into(&self.walls, from, by, report);
        moved.map_or(from, |()| report.position)
    }

    fn slide(&self, from: DVec2, by: DVec2) -> DVec2 {
        let moved = collision::slide(&self.walls, from, self.shape, by);
        // So that the whole report is made, and not just its position.
        black_box(&moved).as_ref().map_or(from, |moved| moved.position)
    }
}

impl Engine for Wallslide {
    const NAME: &'static str = "wallslide";

    fn new(walls: &[Segment], radius: f64) -> Self {
        let walls = WallIndex::build(walls.iter().copied()).expect("walls within the limits");
        Self { walls, shape: radius.into() }
    }

    fn mover(&mut self) -> impl FnMut(DVec2, DVec2) -> DVec2 {
        let mut report = Slide::default();
        move |from, by| self.slide_into(from, by, &mut report)
    }
}

impl BoxEngine for Wallslide {
    fn with_square(self) -> Self {
        Self { shape: Shape::rectangle(self.shape.size()), ..self }
    }
}

/// The one-line call, which returns a new report each time. With `F32`, the caller keeps positions and moves
/// in `f32`, as the peers' users do.
pub struct OneLine<const F32: bool>(Wallslide);

impl<const F32: bool> Engine for OneLine<F32> {
    const NAME: &'static str = if F32 { "wallslide-f32" } else { "wallslide-one-line" };

    fn new(walls: &[Segment], radius: f64) -> Self {
        Self(Wallslide::new(walls, radius))
    }

    fn mover(&mut self) -> impl FnMut(DVec2, DVec2) -> DVec2 {
        let stored = |vector: DVec2| if F32 { vector.as_vec2().as_dvec2() } else { vector };
        move |from, by| self.0.slide(stored(from), stored(by))
    }
}
