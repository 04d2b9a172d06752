//! The cost of a move.

use collision::{Bounds, DVec2, Shape, fits};

use crate::engines::{Avian, Box2d, BoxEngine, Engine, OneLine, Rapier, Wallslide};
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
    let mut engine = E::new(&work.level.walls, work.level.tuning.radius());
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

fn box_contender<'a, E: BoxEngine + 'a>(work: &Work, bodies: &'a [Wanderer]) -> Contender<'a> {
    let mut engine = E::new(&work.level.walls, work.level.tuning.radius()).with_square();
    Contender::new(E::NAME, move || run(engine.mover(), bodies))
}

/// The same work for a sharp square as wide as the circle, which goes from the same starts.
pub fn of_boxes(report: &Report, work: &Work, alone: bool) {
    let name = format!("box-{}", work.name);
    if !report.wants(&name) {
        return;
    }
    let (index, radius) = (work.index(), work.level.tuning.radius());
    let mut bodies = work.wanderers(2000, work.level.bounds());
    bodies.retain(|body| fits(&index, body.start, Shape::rectangle([2.1 * radius; 2])) == Ok(true));
    let bodies = &bodies[..bodies.len().min(1000)];
    let mut circle = Wallslide::new(&work.level.walls, radius);
    let mut contenders = vec![
        box_contender::<Wallslide>(work, bodies),
        Contender::new("wallslide-circle", move || run(circle.mover(), bodies)),
    ];
    if !alone {
        contenders.push(box_contender::<Rapier>(work, bodies));
        contenders.push(box_contender::<Avian>(work, bodies));
    }
    report.race(&name, &mut contenders);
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
