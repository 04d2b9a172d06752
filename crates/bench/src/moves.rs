//! The cost of a move.

use collision::{Bounds, DVec2};

use crate::engines::{Box2d, Engine, OneLine, Rapier, Wallslide};
use crate::report::{Contender, Report, time};
use crate::work::{TICKS, TICKS_A_HEADING, Wanderer, Work};

/// Moves every body each tick, as a game does, and returns the nanoseconds a move.
pub fn run(engine: &impl Engine, bodies: &[Wanderer]) -> f64 {
    let mut positions: Vec<DVec2> = bodies.iter().map(|body| body.start).collect();
    time(TICKS * bodies.len(), || {
        for tick in 0..TICKS {
            for (position, body) in positions.iter_mut().zip(bodies) {
                *position = engine.slide(*position, body.moves[tick / TICKS_A_HEADING]);
            }
        }
        positions
    })
}

pub fn against_peers(report: &Report, work: &Work, alone: bool) {
    let (level, bodies) = (&work.level, &work.wanderers(1000, work.level.bounds()));
    let (walls, radius) = (&level.walls, level.tuning.radius);
    let (ours, box2d, rapier) =
        (Wallslide::new(walls, radius), Box2d::new(walls, radius), Rapier::new(walls, radius));
    let one_line = OneLine::new(walls, radius);
    let all: &mut [Contender] = &mut [
        (Wallslide::NAME, &mut || run(&ours, bodies)),
        (Box2d::NAME, &mut || run(&box2d, bodies)),
        (Rapier::NAME, &mut || run(&rapier, bodies)),
        (OneLine::NAME, &mut || run(&one_line, bodies)),
    ];
    report.race(&work.name, &mut all[..if alone { 1 } else { 4 }]);
}

/// The same hundred bodies among the same thousand walls, alone and in the midst of a million.
pub fn at_two_sizes(report: &Report) {
    if !report.wants("level-size") {
        return;
    }
    let large = Work::maze("", 999, 999);
    let area = Bounds::around(large.level.start, 16.0 * 64.0);
    let mut near = large.level.walls.clone();
    let distance =
        |wall: &collision::Segment| (wall.bounds().centre() - area.centre()).abs().max_element();
    near.sort_by(|p, q| distance(p).total_cmp(&distance(q)));
    let bodies = &large.wanderers(100, area.grown(-6.0 * 64.0));
    let (small, large) =
        (Wallslide::new(&near[..1000], 15.0), Wallslide::new(&large.level.walls, 15.0));
    let repeated = |engine| (0..10).map(|_| run(engine, bodies)).sum::<f64>() / 10.0;
    report.race(
        "level-size",
        &mut [
            ("wallslide-1k", &mut || repeated(&small)),
            ("wallslide-1m", &mut || repeated(&large)),
        ],
    );
}
