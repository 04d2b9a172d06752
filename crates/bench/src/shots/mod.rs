//! A tick of twenty thousand bullets among two thousand moving bodies, beside the peers' circle casts.

mod avian;
mod box2d;
mod far;
mod ours;
mod script;

use self::avian::AvianShots;
use self::box2d::Box2dShots;
pub use self::far::measure as measure_far_bodies;
use self::ours::OurShots;
use self::script::{BULLETS, Script, Tick};
use crate::report::{Contender, Report, time};
use crate::work::Work;

const TICKS_PER_ROUND: usize = 8;

trait ShotEngine {
    /// Moves the bodies, brings its index up to date, and says of each bullet whether it hits anything.
    fn tick(&mut self, tick: &Tick, has_hit: &mut [bool]);
}

pub fn measure(report: &Report, work: &Work) {
    let name = &format!("shots-{}", work.name);
    if !report.wants(name) {
        return;
    }
    let script = &Script::new(work, 1 + report.rounds * TICKS_PER_ROUND);
    let mut runs: [(_, Box<dyn ShotEngine>, _); 3] = [
        ("wallslide", Box::new(OurShots::new(work)), 0),
        ("box2d", Box::new(Box2dShots::new(work, &script.ticks[0])), 0),
        ("avian", Box::new(AvianShots::new(work, &script.ticks[0])), 0),
    ];
    let rounds = || script.ticks[1..].chunks(TICKS_PER_ROUND);
    let last_ticks = rounds().map(|ticks| &ticks[TICKS_PER_ROUND - 1]);
    let true_hits = &last_ticks.map(|tick| tick.true_hits(work)).collect::<Vec<_>>();

    let mut contenders = runs.each_mut().map(|(name, engine, missed)| {
        let mut has_hit = vec![false; BULLETS];
        engine.tick(&script.ticks[0], &mut has_hit);
        let mut rounds = rounds().zip(true_hits);
        Contender::new(name, move || {
            let (ticks, true_hits) = rounds.next().expect("the script has every round");
            let cost = time(ticks.len(), || {
                for tick in ticks {
                    engine.tick(tick, &mut has_hit);
                }
            });
            *missed += true_hits.iter().filter(|&&bullet| !has_hit[bullet]).count();
            cost
        })
    });
    report.race(name, &mut contenders);
    drop(contenders);
    let hits: usize = true_hits.iter().map(Vec::len).sum();
    report.figure(name, "brute-force", "hits", hits as f64);
    for (engine, _, missed) in runs {
        report.figure(name, engine, "hits_missed", missed as f64);
    }
}
