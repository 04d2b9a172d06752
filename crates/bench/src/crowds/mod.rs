//! A tick of ten thousand solid bodies, beside the peers' dynamic circles with the same velocities.

mod box2d;
mod ours;
mod rapier;

use collision::{DVec2, Segment};
use fastrand::Rng;

use self::box2d::Box2dCrowd;
use self::ours::OurCrowd;
use self::rapier::RapierCrowd;
use crate::overlap::worst_overlap;
use crate::report::{Contender, Report, time};
use crate::work::direction;

const SIDE: usize = 100;
const RADIUS: f64 = 15.0;
const SPEED: f64 = 240.0;
const TICK: f64 = 1.0 / 64.0;
const TICKS_PER_ROUND: usize = 16;
/// Ticks before any is timed, in which contacts form and the peers' caches warm.
const FIRST_TICKS: usize = 48;

/// A square room, and where its bodies start.
struct Scene {
    walls: Vec<Segment>,
    starts: Vec<DVec2>,
    /// Whether they all head for the middle. Otherwise each goes a new way every second.
    is_packed: bool,
}

impl Scene {
    /// Wandering, they cover a fifth of the floor. Packed, they start a unit apart.
    fn new(is_packed: bool) -> Self {
        let rng = &mut Rng::with_seed(3);
        let spacing = if is_packed { DVec2::new(31.0, 27.0) } else { DVec2::splat(60.0) };
        let jitter = if is_packed { 0.4 } else { 14.0 };
        let place = |number: usize| {
            let (row, column) = (number / SIDE, number % SIDE);
            let cell = DVec2::new(column as f64 + 0.5 * (row % 2) as f64, row as f64);
            (cell - 0.5 * SIDE as f64) * spacing + direction(rng) * jitter
        };
        let mut starts: Vec<_> = (0..SIDE * SIDE).map(place).collect();
        // As in a game, neighbours in the world are not neighbours in the list.
        rng.shuffle(&mut starts);
        let half = spacing * (0.5 * SIDE as f64 + 1.5);
        let corners = [half, half * DVec2::new(-1.0, 1.0), -half, half * DVec2::new(1.0, -1.0)];
        let walls =
            (0..4).map(|side| Segment::new(corners[side], corners[(side + 1) % 4])).collect();
        Self { walls, starts, is_packed }
    }

    fn velocities(&self, tick: usize) -> Vec<DVec2> {
        let rng = &mut Rng::with_seed(tick as u64 / 64);
        let heading =
            |start: &DVec2| if self.is_packed { -start.normalize() } else { direction(rng) };
        self.starts.iter().map(heading).map(|heading| heading * SPEED).collect()
    }
}

trait CrowdEngine {
    /// Gives each body its velocity, steps, and reads every position back.
    fn tick(&mut self, velocities: &[DVec2], positions: &mut [DVec2]);
}

struct Run<'a> {
    name: &'static str,
    engine: Box<dyn CrowdEngine + 'a>,
    positions: Vec<DVec2>,
    ticks: usize,
    /// In radii, over the ends of all rounds.
    worst_overlap: f64,
}

impl Run<'_> {
    /// The nanoseconds a tick.
    fn advance(&mut self, scene: &Scene, ticks: usize) -> f64 {
        let velocities = scene.velocities(self.ticks);
        self.ticks += ticks;
        let cost = time(ticks, || {
            for _ in 0..ticks {
                self.engine.tick(&velocities, &mut self.positions);
            }
        });
        self.worst_overlap = self.worst_overlap.max(worst_overlap(&self.positions, RADIUS));
        cost
    }
}

pub fn measure(report: &Report) -> Result<(), &'static str> {
    for (work, is_packed) in [("crowd-10k-wandering", false), ("crowd-10k-packed", true)] {
        if !report.wants(work) {
            continue;
        }
        let scene = &Scene::new(is_packed);
        let engines: [(_, Box<dyn CrowdEngine>); 4] = [
            ("wallslide", Box::new(OurCrowd::new(scene, 1))),
            ("wallslide-2-threads", Box::new(OurCrowd::new(scene, 2))),
            ("box2d", Box::new(Box2dCrowd::new(scene))),
            ("rapier", Box::new(RapierCrowd::new(scene))),
        ];
        let mut runs = engines.map(|(name, engine)| Run {
            name,
            engine,
            positions: scene.starts.clone(),
            ticks: 0,
            worst_overlap: 0.0,
        });
        let mut contenders = runs.each_mut().map(|run| {
            run.advance(scene, FIRST_TICKS);
            Contender::new(run.name, move || run.advance(scene, TICKS_PER_ROUND))
        });
        report.race(work, &mut contenders);
        drop(contenders);
        for run in &runs {
            report.figure(work, run.name, "worst_overlap_percent", 100.0 * run.worst_overlap);
        }
        if runs[0].positions != runs[1].positions {
            return Err("one thread and two gave different positions");
        }
    }
    Ok(())
}
