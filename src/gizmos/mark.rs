//! One verdict, and where its marker goes.

use collision::{DVec2, Intersection, Segment};

#[derive(Clone, Copy)]
pub struct Mark {
    pub pair: [Segment; 2],
    pub intersection: Intersection,
    pub point: DVec2,
}

impl Mark {
    pub fn new(pair: [Segment; 2], intersection: Intersection) -> Self {
        let point = match intersection {
            Intersection::Apart => pair[1].closest_point(pair[0].b),
            Intersection::Crossing(point) | Intersection::Touching(point) => point,
            Intersection::Overlapping(stretch) => stretch.bounds().centre(),
        };
        Self { pair, intersection, point }
    }
}
