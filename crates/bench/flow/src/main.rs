//! A thousand bodies with goals of their own, in rooms with doors, beside landmass. The other benchmarks run this.

#[path = "../../src/routes/herd.rs"]
mod herd;
#[path = "../../src/overlap.rs"]
mod overlap;
mod peer;
#[path = "../../src/report.rs"]
mod report;

use clap::Parser;
use collision::{DVec2, IVec2, Segment, WallIndex};
use fastrand::Rng;
use route::{Router, Target};

use self::herd::Herd;
use self::overlap::worst_overlap;
use self::peer::Landmass;
use self::report::{Contender, Report, time};

const BODIES: usize = 1000;
const RADIUS: f64 = 12.0;
const ROOMS: i32 = 8;
const ROOM: f64 = 400.0;

/// Ten seconds are timed, in which most are on their way, and arrivals are counted after a minute.
const TIMED_TICKS: usize = 640;
const TICKS: usize = 3840;

struct Scene {
    /// Its width. There is one in the middle of each wall between two rooms.
    door: f64,
    starts: Vec<DVec2>,
    goals: Vec<DVec2>,
}

trait FlowEngine {
    fn tick(&mut self);
    fn positions(&self) -> Vec<DVec2>;
}

fn main() {
    let report = &Report::parse();
    for (work, door) in [("flow-wide-doors", 8.0 * RADIUS), ("flow-narrow-doors", 4.5 * RADIUS)] {
        if !report.wants(work) {
            continue;
        }
        let rng = &mut Rng::with_seed(7);
        let scene = &Scene { door, starts: places(rng), goals: places(rng) };
        let contenders = &mut [
            Contender::new("wallslide", || timed(Ours::new(scene))),
            Contender::new("landmass", || timed(Landmass::new(scene))),
        ];
        // A round of the peer takes ten seconds.
        Report { rounds: report.rounds.min(3), ..report.clone() }.race(work, contenders);
        judge(report, [work, "wallslide"], scene, Ours::new(scene));
        judge(report, [work, "landmass"], scene, Landmass::new(scene));
    }
    if report.wants("flow-heap") {
        let spread: Vec<_> = (0..2000).map(|body| IVec2::new(body % 50, body / 50)).collect();
        let [ordinary, heaped] = [2.5 * RADIUS, 0.0]
            .map(|spacing| spread.iter().map(|cell| cell.as_dvec2() * spacing).collect::<Vec<_>>());
        let contenders = &mut [
            Contender::new("ordinary-mean", || setting_off(&ordinary).iter().sum::<f64>() / 128.0),
            Contender::new("wallslide-slowest", || {
                setting_off(&heaped).into_iter().fold(0.0, f64::max)
            }),
        ];
        report.race("flow-heap", contenders);
    }
}

/// The time of each of the first ticks, as bodies set off across open ground.
fn setting_off(starts: &[DVec2]) -> [f64; 128] {
    let walls = WallIndex::default();
    let mut router = Router::new(&walls).expect("no walls");
    let mut herd = Herd::new(starts, RADIUS);
    let mut tick = || herd.tick(&walls, &mut router, |_| Target::fixed(DVec2::splat(5000.0)));
    std::array::from_fn(|_| time(1, &mut tick))
}

fn timed(mut engine: impl FlowEngine) -> f64 {
    time(TIMED_TICKS, || (0..TIMED_TICKS).for_each(|_| engine.tick()))
}

/// A body has arrived if it ends within a radius of its goal.
fn judge(report: &Report, [work, name]: [&str; 2], scene: &Scene, mut engine: impl FlowEngine) {
    let mut overlap = 0.0f64;
    for _ in 0..TICKS {
        engine.tick();
        overlap = overlap.max(worst_overlap(&engine.positions(), RADIUS));
    }
    let ends = engine.positions().into_iter().zip(&scene.goals);
    let arrived = ends.filter(|&(end, &goal)| end.distance(goal) <= RADIUS).count();
    report.figure(work, name, "percent_arrived", 100.0 * arrived as f64 / BODIES as f64);
    report.figure(work, name, "worst_overlap_in_radii", overlap);
}

/// Random places, none of which touches a wall or another.
fn places(rng: &mut Rng) -> Vec<DVec2> {
    let mut places = Vec::<DVec2>::new();
    while places.len() < BODIES {
        let room = IVec2::new(rng.i32(0..ROOMS), rng.i32(0..ROOMS));
        let inside = DVec2::new(rng.f64(), rng.f64()) * (ROOM - 4.0 * RADIUS) + 2.0 * RADIUS;
        let place = room.as_dvec2() * ROOM + inside;
        if places.iter().all(|other| other.distance(place) > 2.5 * RADIUS) {
            places.push(place);
        }
    }
    places
}

impl Scene {
    fn walls(&self) -> Vec<Segment> {
        let mut walls = Vec::new();
        for (line, room) in (0..=ROOMS).flat_map(|line| (0..ROOMS).map(move |room| (line, room))) {
            let door = if line == 0 || line == ROOMS { 0.0 } else { self.door };
            let corner = IVec2::new(line, room).as_dvec2() * ROOM;
            for ends in [[0.0, 0.5 * (ROOM - door)], [0.5 * (ROOM + door), ROOM]] {
                let [a, b] = ends.map(|end| corner + DVec2::Y * end);
                walls.extend([Segment::new(a, b), Segment::new([a.y, a.x], [b.y, b.x])]);
            }
        }
        walls
    }
}

struct Ours<'a> {
    goals: &'a [DVec2],
    walls: WallIndex,
    router: Router,
    herd: Herd,
}

impl<'a> Ours<'a> {
    fn new(scene: &'a Scene) -> Self {
        let walls = WallIndex::build(scene.walls()).expect("walls within the limits");
        let router = Router::new(&walls).expect("walls within the limits");
        Self { goals: &scene.goals, walls, router, herd: Herd::new(&scene.starts, RADIUS) }
    }
}

impl FlowEngine for Ours<'_> {
    fn tick(&mut self) {
        self.herd.tick(&self.walls, &mut self.router, |body| Target::fixed(self.goals[body]));
    }

    fn positions(&self) -> Vec<DVec2> {
        self.herd.bodies.iter().map(|body| body.position).collect()
    }
}
