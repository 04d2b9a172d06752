//! A tick's steering for a thousand chasers of one runner, against a single query.

use std::error::Error;

use collision::WallIndex;
use collision::motion::{Body, Crowd, OneThread, Solidity};
use route::{Follower, Router, Target, Walker, give_way};

use super::Course;
use crate::report::{Report, time};

const CHASERS: usize = 1000;
const TICKS: usize = 640;

/// A tick's move, in radii: the default speed.
const STRIDE: f64 = 0.25;

/// The mean nanoseconds a tick, of finding and following ways, and of giving way.
fn run(
    course: &Course,
    router: &mut Router,
    index: &WallIndex,
) -> Result<[f64; 2], Box<dyn Error>> {
    let radius = course.radius;
    let stride = STRIDE * radius;
    let ways = course.queries.iter().filter_map(|&[from, to]| router.way(from, to, radius).ok());
    let track = ways.max_by(|p, q| p.length().total_cmp(&q.length())).ok_or("no way")?;

    let solid = |&place| {
        let mut body = Body::new(place, radius);
        body.solidity = Solidity::Firm;
        body
    };
    let mut bodies: Vec<Body> =
        course.queries.as_flattened().iter().take(CHASERS).map(solid).collect();
    let mut followers = vec![Follower::default(); bodies.len()];
    let mut crowd = Crowd::default();
    let mut walkers = Vec::new();
    let mut times = [0.0; 2];
    for tick in 0..TICKS {
        let target = Target::moving(track.point_at(tick as f64 * stride), 2.0 * radius);
        times[0] += time(TICKS, || {
            walkers.clear();
            walkers.extend(bodies.iter().zip(&mut followers).map(|(body, follower)| {
                let step = follower.step(router, body.position, radius, target, stride);
                Walker::following(body.position, radius, target, step)
            }));
        });
        times[1] += time(TICKS, || give_way(index, &mut walkers));
        for (body, walker) in bodies.iter_mut().zip(&walkers) {
            body.wanted = walker.step.by;
        }
        crowd.slide(index, &mut bodies, &OneThread);
    }
    Ok(times)
}

pub fn measure(report: &Report, course: &Course) -> Result<(), Box<dyn Error>> {
    let work = format!("chasers-{}", course.name);
    if !report.wants(&work) {
        return Ok(());
    }
    let index = WallIndex::build(course.walls.iter().copied())?;
    let mut router = Router::new(&index)?;
    let mut rounds = Vec::new();
    for _ in 0..report.rounds {
        let [ways, giving_way] = run(course, &mut router, &index)?;
        rounds.push([ways, giving_way, time(course.queries.len(), || course.ask(&mut router))]);
    }
    rounds.sort_by(|p, q| ((p[0] + p[1]) / p[2]).total_cmp(&((q[0] + q[1]) / q[2])));
    let [ways, giving_way, query] = rounds[rounds.len() / 2];
    report.figure(&work, "wallslide", "ns", ways + giving_way);
    report.figure(&work, "wallslide", "queries_for_ways", ways / query);
    report.figure(&work, "wallslide", "queries_for_giving_way", giving_way / query);
    Ok(())
}
