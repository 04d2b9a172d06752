//! How the cost of reading and of checking a level grows with its walls.

use crate::report::{Report, time};
use crate::work::Work;

pub fn measure(report: &Report) -> Result<(), level::Error> {
    if !report.wants("load-level") && !report.wants("check-level") {
        return Ok(());
    }
    let [small, large] =
        [(399, 249), (999, 999)].map(|(columns, rows)| Work::maze("", columns, rows).level);
    let texts = [small.to_ron()?, large.to_ron()?];
    let load = |text: &str| time(1, || level::Level::from_ron(text));
    report.race(
        "load-level",
        &mut [
            ("wallslide-100k", &mut || load(&texts[0])),
            ("wallslide-1m", &mut || load(&texts[1])),
        ],
    );
    let check = |level| time(1, || level::check(level));
    report.race(
        "check-level",
        &mut [("wallslide-100k", &mut || check(&small)), ("wallslide-1m", &mut || check(&large))],
    );
    Ok(())
}
