//! A tick of a thousand chasers of one runner, against a single query.

use std::error::Error;

use collision::WallIndex;
use route::{Router, Target};

use super::Course;
use super::herd::{Herd, STRIDE};
use crate::report::{Contender, Report, time};

const TICKS: usize = 640;

pub fn measure(report: &Report, course: &Course) -> Result<(), Box<dyn Error>> {
    let work = format!("chasers-{}", course.name);
    if !report.wants(&work) {
        return Ok(());
    }
    let radius = course.radius;
    let walls = WallIndex::build(course.walls.iter().copied())?;
    let [mut asked, mut router] = [Router::new(&walls)?, Router::new(&walls)?];
    let ways = course.queries.iter().filter_map(|&[from, to]| asked.way(from, to, radius).ok());
    let track = ways.max_by(|p, q| p.length().total_cmp(&q.length())).ok_or("no way")?;
    let chase = || {
        let mut herd = Herd::new(course.queries.as_flattened(), radius);
        time(TICKS, || {
            for tick in 0..TICKS {
                let runner = track.point_at(tick as f64 * STRIDE * radius);
                herd.tick(&walls, &mut router, |_| Target::moving(runner, 2.0 * radius));
            }
        })
    };
    let query = || time(course.queries.len(), || course.ask(&mut asked));
    report
        .race(&work, &mut [Contender::new("one-query", query), Contender::new("wallslide", chase)]);
    Ok(())
}
