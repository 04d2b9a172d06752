//! The cost of building the index, and of changing it.

use std::cell::RefCell;

use collision::{DVec2, Segment};

use crate::engines::{Box2d, Engine, Rapier, Wallslide};
use crate::moves;
use crate::report::{Report, time};
use crate::work::{Work, direction};

const EDITS: usize = 10_000;

pub fn measure(report: &Report, work: &Work) {
    let (walls, radius) = (&work.level.walls, work.level.tuning.radius);
    if report.wants("build-100k") {
        report.race(
            "build-100k",
            &mut [
                (Wallslide::NAME, &mut || time(1, || Wallslide::new(walls, radius))),
                (Box2d::NAME, &mut || time(1, || Box2d::new(walls, radius))),
                (Rapier::NAME, &mut || time(1, || Rapier::new(walls, radius))),
                ("rapier-tree-only", &mut || Rapier::time_tree_alone(walls)),
            ],
        );
        report.figure(
            "build-100k",
            Wallslide::NAME,
            "bytes_a_wall",
            work.index().memory_bytes() as f64 / walls.len() as f64,
        );
    }
    if report.wants("edit-100k") {
        let (rng, bounds) = (&mut fastrand::Rng::with_seed(4), work.level.bounds());
        let (engine, bodies) = (Wallslide::new(walls, radius), work.wanderers(1000, bounds));
        let (index, added) = (RefCell::new(work.index()), RefCell::new(Vec::new()));
        let mut add = || {
            let starts = (0..EDITS)
                .map(|_| bounds.min + DVec2::new(rng.f64(), rng.f64()) * bounds.size())
                .collect::<Vec<_>>();
            let fresh: Vec<_> = starts
                .into_iter()
                .map(|from| Segment::new(from, from + direction(rng) * 64.0))
                .collect();
            let (mut index, mut added) = (index.borrow_mut(), added.borrow_mut());
            let ns =
                time(EDITS, || added.extend(fresh.iter().flat_map(|&wall| index.insert(wall))));
            rng.shuffle(&mut added);
            ns
        };
        let mut remove = || {
            let mut index = index.borrow_mut();
            time(EDITS, || added.borrow_mut().drain(..).filter_map(|id| index.remove(id)).count())
        };
        report.race(
            "edit-100k",
            &mut [
                ("wallslide-move", &mut || moves::run(&engine, &bodies)),
                ("wallslide-add", &mut add),
                ("wallslide-remove", &mut remove),
            ],
        );
    }
}
