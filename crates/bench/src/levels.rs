//! How the cost of reading and of checking a level grows with its walls.

use crate::report::{Contender, Report, time};
use crate::work::Work;

pub fn measure(report: &Report) -> Result<(), level::Error> {
    if !report.wants("load-level") && !report.wants("check-level") {
        return Ok(());
    }
    let small = Work::maze("", 399, 249).level;
    let large = Work::maze("", 999, 999).level;
    let load = |name, text: String| {
        Contender::new(name, move || time(1, || level::Level::from_ron(&text)))
    };
    let mut loads =
        [load("wallslide-100k", small.to_ron()?), load("wallslide-1m", large.to_ron()?)];
    report.race("load-level", &mut loads);

    let check = |name, level| Contender::new(name, move || time(1, || level::check(level)));
    report
        .race("check-level", &mut [check("wallslide-100k", &small), check("wallslide-1m", &large)]);
    Ok(())
}
