//! What bodies that are far away add to the cost of a question.

use collision::hits::{Area, BodyIndex};
use collision::motion::Pose;
use collision::{DVec2, LayerFilter, OutOfRange};
use fastrand::Rng;

use crate::report::{Contender, Report, time};
use crate::work::direction;

const QUESTIONS: usize = 20_000;
const NEAR_BODIES: usize = 1_000;
const SIDE: f64 = 2_000.0;

pub fn measure(report: &Report) -> Result<(), OutOfRange> {
    if !report.wants("query-far") {
        return Ok(());
    }
    let contender = |name, index: BodyIndex<usize>| {
        // The first question sorts the bodies, which a game does once a tick for all its questions.
        ask(&index)?;
        Ok(Contender::new(name, move || time(QUESTIONS, || ask(&index))))
    };
    let alone = contender("wallslide-1k", rooms(1)?)?;
    report.race("query-far", &mut [alone, contender("wallslide-100k", rooms(100)?)?]);
    Ok(())
}

/// Squares in a row, each as crowded as the first.
fn rooms(count: usize) -> Result<BodyIndex<usize>, OutOfRange> {
    let rng = &mut Rng::with_seed(5);
    let mut index = BodyIndex::default();
    for id in 0..count * NEAR_BODIES {
        let room = (id / NEAR_BODIES) as f64;
        let place = DVec2::new(2.0 * room + rng.f64(), rng.f64()) * SIDE;
        index.insert(id, place, 15.0, LayerFilter::default())?;
    }
    Ok(index)
}

/// From each point of the first square: who is in a cone, who is nearest, and what a ray hits.
fn ask(index: &BodyIndex<usize>) -> Result<usize, OutOfRange> {
    let rng = &mut Rng::with_seed(6);
    let cone = Area::Sector { radius: 100.0, radians: 2.0 };
    let mut found = 0;
    for _ in 0..QUESTIONS {
        let point = DVec2::new(rng.f64(), rng.f64()) * SIDE;
        found += index.in_area(cone, Pose::new(point, 0.0), |_| true)?.len();
        found += usize::from(index.nearest(point, f64::INFINITY, |_| true)?.is_some());
        found +=
            usize::from(index.cast(&[], point, 0.0, direction(rng) * 300.0, |_| true)?.is_some());
    }
    Ok(found)
}
