//! A hundred moving walls among a hundred thousand fixed ones: is any tick much slower than the rest?

use collision::Segment;
use collision::motion::{Body, Crowd, MovingWalls, OneThread, WallGroup, WallPath, push};
use level::{Track, WallMotion};

use crate::report::{Report, time};
use crate::work::{TICKS, TICKS_PER_HEADING, Work};

const WORK: &str = "moving-100";
const TICK: f64 = 1.0 / 64.0;

/// The nanoseconds of each tick. Each door is beside one of a thousand wandering bodies.
fn run(work: &Work) -> Vec<f64> {
    let fixed = work.index();
    let wanderers = work.wanderers(1000, work.level.bounds());
    let mut bodies: Vec<_> = wanderers.iter().map(|body| Body::new(body.start, 15.0)).collect();
    let mut moving = MovingWalls::default();
    let mut doors = Vec::new();
    for (number, body) in wanderers.iter().take(100).enumerate() {
        let pivot = body.start + 17.0;
        let track = Track::new(if number % 2 == 0 {
            WallMotion::Spin { pivot, degrees_per_second: 90.0 }
        } else {
            WallMotion::Swing { pivot, degrees: -120.0, seconds: 0.7 }
        });
        let door = WallGroup::new([Segment::new([-40.0, 0.0], [40.0, 0.0])])
            .and_then(|door| moving.insert(door));
        let door = door.expect("a door within the limits");
        moving.teleport(door, track.pose_at(0.0)).expect("a pose within the limits");
        doors.push((door, track, 0.0));
    }
    let mut crowd = Crowd::default();
    let next_tick = |tick: usize| {
        time(1, || {
            let paths: Vec<_> = doors
                .iter()
                .map(|(door, track, clock)| WallPath::new(*door, [track.pose_at(clock + TICK)]))
                .collect();
            let pushed = push(&fixed, &mut moving, &paths, &mut bodies);
            for ((.., clock), moved) in doors.iter_mut().zip(&pushed.moves) {
                *clock += TICK * moved.progress;
            }
            for (body, wanderer) in bodies.iter_mut().zip(&wanderers) {
                body.wanted = wanderer.moves[tick / TICKS_PER_HEADING];
            }
            crowd.slide(&moving.with(&fixed), &mut bodies, &OneThread);
        })
    };
    (0..TICKS).map(next_tick).collect()
}

pub fn measure(report: &Report, maze: &Work) {
    if !report.wants(WORK) {
        return;
    }
    // Every run is the same, so each tick's least time is its own cost, without the host's hiccups.
    let least = |first: Vec<f64>, second: Vec<f64>| {
        first.iter().zip(second).map(|(p, q)| p.min(q)).collect()
    };
    let mut ticks = (0..report.rounds).map(|_| run(maze)).reduce(least).unwrap_or_default();
    ticks.sort_by(f64::total_cmp);
    let median = ticks[TICKS / 2];
    report.figure(WORK, "wallslide", "ns", median);
    report.figure(WORK, "wallslide", "slowest_over_median", ticks[TICKS - 1] / median);
}
