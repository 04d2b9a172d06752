//! The cost of building the index, and of changing it.

use std::cell::RefCell;

use collision::{DVec2, Segment};

use crate::engines::{Box2d, Engine, Rapier, Wallslide};
use crate::moves;
use crate::report::{Contender, Report, time};
use crate::work::{Work, direction};

const EDITS: usize = 10_000;

pub fn measure(report: &Report, work: &Work) {
    if report.wants("build-100k") {
        measure_building(report, work);
    }
    if report.wants("edit-100k") {
        measure_editing(report, work);
    }
}

fn measure_building(report: &Report, work: &Work) {
    let walls = &work.level.walls;
    let radius = work.level.tuning.radius();
    let mut contenders = [
        Contender::new(Wallslide::NAME, || time(1, || Wallslide::new(walls, radius))),
        Contender::new(Box2d::NAME, || time(1, || Box2d::new(walls, radius))),
        Contender::new(Rapier::NAME, || time(1, || Rapier::new(walls, radius))),
        Contender::new("rapier-tree-only", || Rapier::time_tree_alone(walls)),
    ];
    report.race("build-100k", &mut contenders);
    let bytes_a_wall = work.index().memory_bytes() as f64 / walls.len() as f64;
    report.figure("build-100k", Wallslide::NAME, "bytes_a_wall", bytes_a_wall);
}

fn measure_editing(report: &Report, work: &Work) {
    let rng = &mut fastrand::Rng::with_seed(4);
    let bounds = work.level.bounds();
    let mut engine = Wallslide::new(&work.level.walls, work.level.tuning.radius());
    let bodies = work.wanderers(1000, bounds);
    let index = RefCell::new(work.index());
    let added = RefCell::new(Vec::new());
    let add = || {
        let random_wall = |_| {
            let from = bounds.min + DVec2::new(rng.f64(), rng.f64()) * bounds.size();
            Segment::new(from, from + direction(rng) * 64.0)
        };
        let fresh: Vec<_> = (0..EDITS).map(random_wall).collect();
        let mut index = index.borrow_mut();
        let mut added = added.borrow_mut();
        let ns = time(EDITS, || added.extend(fresh.iter().flat_map(|&wall| index.insert(wall))));
        rng.shuffle(&mut added);
        ns
    };
    let remove = || {
        let mut index = index.borrow_mut();
        time(EDITS, || added.borrow_mut().drain(..).filter_map(|id| index.remove(id)).count())
    };
    let mut contenders = [
        Contender::new("wallslide-move", || moves::run(engine.mover(), &bodies)),
        Contender::new("wallslide-add", add),
        Contender::new("wallslide-remove", remove),
    ];
    report.race("edit-100k", &mut contenders);
}
