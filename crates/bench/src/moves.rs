//! The cost of a move.

use collision::{Bounds, DVec2};

use crate::engines::{Avian, Box2d, Engine, OneLine, Rapier, Wallslide};
use crate::report::{Contender, Report, time};
use crate::work::{TICKS, TICKS_PER_HEADING, Wanderer, Work};

/// Moves every body each tick, as a game does, and returns the nanoseconds a move.
pub fn run(mut slide: impl FnMut(DVec2, DVec2) -> DVec2, bodies: &[Wanderer]) -> f64 {
    let mut positions: Vec<DVec2> = bodies.iter().map(|body| body.start).collect();
    time(TICKS * bodies.len(), || {
        for tick in 0..TICKS {
            for (position, body) in positions.iter_mut().zip(bodies) {
                *position = slide(*position, body.moves[tick / TICKS_PER_HEADING]);
            }
        }
        positions
    })
}

fn contender<'a, E: Engine + 'a>(work: &Work, bodies: &'a [Wanderer]) -> Contender<'a> {
    let mut engine = E::new(&work.level.walls, work.level.tuning.radius);
    Contender::new(E::NAME, move || run(engine.mover(), bodies))
}

pub fn against_peers(report: &Report, work: &Work, alone: bool) {
    let bodies = &work.wanderers(1000, work.level.bounds());
    let mut contenders = vec![
        contender::<Wallslide>(work, bodies),
        contender::<OneLine<false>>(work, bodies),
        contender::<OneLine<true>>(work, bodies),
    ];
    if !alone {
        contenders.push(contender::<Box2d>(work, bodies));
        contenders.push(contender::<Rapier>(work, bodies));
        contenders.push(contender::<Avian>(work, bodies));
    }
    report.race(&work.name, &mut contenders);
}

/// The same hundred bodies among the same thousand walls, alone and in the midst of a million.
pub fn at_two_sizes(report: &Report) {
    if !report.wants("level-size") {
        return;
    }
    let maze = Work::maze("", 999, 999);
    let area = Bounds::around(maze.level.start, 16.0 * 64.0);
    let distance =
        |wall: &collision::Segment| (wall.bounds().centre() - area.centre()).abs().max_element();
    let mut nearest_first = maze.level.walls.clone();
    nearest_first.sort_by(|p, q| distance(p).total_cmp(&distance(q)));
    let bodies = &maze.wanderers(100, area.grown(-6.0 * 64.0));
    let among = |name, walls| {
        let mut engine = Wallslide::new(walls, 15.0);
        Contender::new(name, move || {
            (0..10).map(|_| run(engine.mover(), bodies)).sum::<f64>() / 10.0
        })
    };
    let small = among("wallslide-1k", &nearest_first[..1000]);
    let large = among("wallslide-1m", &maze.level.walls);
    report.race("level-size", &mut [small, large]);
}
