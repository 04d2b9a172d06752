//! Solid bodies that follow ways, as a game without Bevy runs them.

use collision::motion::{AsColliderId, Body, Crowd, OneThread, Solidity};
use collision::{DVec2, Walls};
use route::{Router, Target, Traveller, Walker, give_way};

/// A tick's move, in radii: the default speed.
pub const STRIDE: f64 = 0.25;

pub struct Herd {
    pub bodies: Vec<Body>,
    travellers: Vec<Traveller>,
    crowd: Crowd,
}

impl Herd {
    pub fn new(starts: &[DVec2], radius: f64) -> Self {
        let solid = |&start| Body::new(start, radius).with_solidity(Solidity::Firm);
        Self {
            bodies: starts.iter().map(solid).collect(),
            travellers: vec![Traveller::default(); starts.len()],
            crowd: Crowd::default(),
        }
    }

    /// Finds ways, gives way, and slides. `target` is asked for each body's, by its index.
    pub fn tick(
        &mut self,
        walls: &(impl Walls<Id: AsColliderId> + Sync),
        router: &mut Router,
        target: impl Fn(usize) -> Target,
    ) {
        let mut walkers = Vec::with_capacity(self.bodies.len());
        for (index, (body, traveller)) in self.bodies.iter().zip(&mut self.travellers).enumerate() {
            let walker = Walker::new(body.position, body.shape(), body.solidity);
            let stride = STRIDE * body.shape().inner_radius();
            walkers.push(walker.going_to(target(index), stride, traveller, router));
        }
        give_way(walls, &mut walkers);
        for (body, walker) in self.bodies.iter_mut().zip(&walkers) {
            body.wanted = walker.step.by;
        }
        self.crowd.slide(walls, &mut self.bodies, &OneThread);
    }
}
