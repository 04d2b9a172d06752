//! Bodies that follow ways among each other, moved by the real slide.

use collision::motion::{Body, ColliderId, Crowd, OneThread, Solidity};
use collision::{DVec2, Segment, Shape, WallIndex};
use route::{Progress, Router, Target, Traveller, Walker, give_way};

pub struct Game {
    pub walls: WallIndex,
    pub router: Router,
    pub bodies: Vec<Body>,
    pub minds: Vec<Mind>,
    /// Of any two bodies, at the end of any tick.
    pub deepest_overlap: f64,
    crowd: Crowd,
}

#[derive(Clone, Default)]
pub struct Mind {
    pub target: Option<Target>,
    pub stride: f64,
    pub traveller: Traveller,
    pub progress: Progress,
    pub blocker: Option<ColliderId>,
    pub last_move: DVec2,
    /// How often it has made two brisk moves in a row that are more than a right angle apart.
    pub reversals: usize,
}

impl Game {
    pub fn new(walls: Vec<Segment>) -> Self {
        let (bodies, minds, deepest_overlap, crowd) = Default::default();
        Self {
            router: Router::new(&walls).unwrap(),
            walls: WallIndex::build(walls).unwrap(),
            bodies,
            minds,
            deepest_overlap,
            crowd,
        }
    }

    pub fn set_walls(&mut self, walls: Vec<Segment>) {
        self.router.update(&walls).unwrap();
        self.walls = WallIndex::build(walls).unwrap();
    }

    /// A firm body, which goes a quarter of a radius of 15 on each tick.
    pub fn add(
        &mut self,
        position: DVec2,
        shape: impl Into<Shape>,
        target: Option<Target>,
    ) -> &mut Mind {
        self.bodies.push(Body::new(position, shape).with_solidity(Solidity::Firm));
        self.minds.push_mut(Mind { target, stride: 3.75, ..Mind::default() })
    }

    pub fn run(&mut self, ticks: usize) {
        for _ in 0..ticks {
            self.tick();
        }
    }

    /// Runs until nothing has moved for a second, and returns the tick of the last move.
    pub fn run_to_rest(&mut self, most_ticks: usize) -> Option<usize> {
        let mut last_move = 0;
        for tick in 0..most_ticks {
            self.tick();
            if self.minds.iter().any(|mind| mind.last_move != DVec2::ZERO) {
                last_move = tick;
            } else if tick > last_move + 64 {
                return Some(last_move);
            }
        }
        None
    }

    fn tick(&mut self) {
        let is_chased = |body: &Body| {
            let mut targets = self.minds.iter().filter_map(|mind| mind.target);
            targets.any(|target| target.point == body.position && target.shape.is_some())
        };
        let standing = self.bodies.iter().zip(&self.minds).filter(|(body, mind)| {
            mind.target.is_none() && mind.last_move == DVec2::ZERO && !is_chased(body)
        });
        self.router
            .set_standing(standing.map(|(body, _)| (body.position, body.shape(), body.solidity)));
        let mut walkers = Vec::new();
        for (body, mind) in self.bodies.iter().zip(&mut self.minds) {
            let walker = Walker::new(body.position, body.shape(), body.solidity);
            walkers.push(match mind.target {
                Some(target) => {
                    walker.going_to(target, mind.stride, &mut mind.traveller, &mut self.router)
                }
                None => walker,
            });
        }
        let blockers = give_way(&self.walls, &mut walkers);
        let steps: Vec<_> = walkers.iter().map(|walker| walker.step).collect();
        let before = self.positions();
        for (body, step) in self.bodies.iter_mut().zip(&steps) {
            body.wanted = step.by;
        }
        self.crowd.slide(&self.walls, &mut self.bodies, &OneThread);
        for (index, mind) in self.minds.iter_mut().enumerate() {
            let body = &self.bodies[index];
            for other in &self.bodies[..index] {
                let gap = body
                    .shape()
                    .plus(other.shape())
                    .distance_to_point(body.position - other.position);
                self.deepest_overlap = self.deepest_overlap.max(-gap);
            }
            let moved = self.bodies[index].position - before[index];
            let is_brisk = moved.length().min(mind.last_move.length()) > 0.05 * mind.stride;
            mind.reversals += usize::from(is_brisk && moved.dot(mind.last_move) < 0.0);
            (mind.progress, mind.blocker, mind.last_move) =
                (steps[index].progress, blockers[index], moved);
        }
    }

    pub fn positions(&self) -> Vec<DVec2> {
        self.bodies.iter().map(|body| body.position).collect()
    }

    pub fn is_at(&self, body: usize, place: DVec2) -> bool {
        self.bodies[body].position.distance(place) < 0.02
    }

    /// The indices of the bodies that have a target, and are not there.
    pub fn late(&self) -> Vec<usize> {
        let is_late = |mind: &Mind| mind.target.is_some() && mind.progress != Progress::Arrived;
        (0..self.minds.len()).filter(|&index| is_late(&self.minds[index])).collect()
    }
}

pub fn to(x: f64, y: f64) -> Option<Target> {
    Some(Target::fixed(DVec2::new(x, y)))
}
