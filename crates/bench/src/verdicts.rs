//! The cost of a segment verdict.

use collision::{DVec2, Segment, Verdict, verdict};
use geo::Intersects;
use rapier2d::parry::shape::SegmentPointLocation::OnEdge;
use rapier2d::parry::utils::{SegmentsIntersection, segments_intersection2d};

use crate::report::{Contender, Report, time};

const PAIRS: usize = 20_000;
const REPEATS: usize = 200;

/// Each answer passes through `black_box`, so no test is spread across pairs or left out.
fn run<T: Copy>(pairs: &[[T; 2]], crosses: impl Fn(T, T) -> bool) -> f64 {
    time(PAIRS * REPEATS, || {
        for _ in 0..REPEATS {
            for &[ab, cd] in pairs {
                std::hint::black_box(crosses(ab, cd));
            }
        }
    })
}

fn straddles(ground: Segment, other: Segment) -> bool {
    let span = ground.b - ground.a;
    span.perp_dot(other.a - ground.a) * span.perp_dot(other.b - ground.a) < 0.0
}

pub fn measure(report: &Report) {
    if !report.wants("verdicts") {
        return;
    }
    let mut rng = fastrand::Rng::with_seed(3);
    let mut point = || DVec2::new(rng.f64(), rng.f64()) * 1000.0;
    let pairs: Vec<[Segment; 2]> =
        (0..PAIRS).map(|_| [(); 2].map(|()| Segment::new(point(), point()))).collect();
    let lines: Vec<_> = pairs
        .iter()
        .map(|pair| pair.map(|s| geo::Line::new(s.a.to_array(), s.b.to_array())))
        .collect();
    let singles: Vec<_> = pairs
        .iter()
        .map(|pair| pair.map(|s| [s.a, s.b].map(|end| end.as_vec2().to_array().into())))
        .collect();
    let parry = |[a, b]: [_; 2], [c, d]: [_; 2]| {
        matches!(
            segments_intersection2d(a, b, c, d, f32::EPSILON),
            Some(SegmentsIntersection::Point { loc1: OnEdge(_), loc2: OnEdge(_) })
        )
    };
    let plain = |ab, cd| straddles(ab, cd) && straddles(cd, ab);
    // With no branch to mispredict, which on random pairs is faster than the usual form.
    let branchless = |ab, cd| straddles(ab, cd) & straddles(cd, ab);
    let exact = |ab, cd| matches!(verdict(ab, cd), Ok(Verdict::Crossing));
    let mut contenders = [
        Contender::new("plain", || run(&pairs, plain)),
        Contender::new("plain-branchless", || run(&pairs, branchless)),
        Contender::new("wallslide", || run(&pairs, exact)),
        Contender::new("geo", || run(&lines, |ab, cd| ab.intersects(&cd))),
        Contender::new("parry", || run(&singles, parry)),
    ];
    report.race("verdicts", &mut contenders);
}
