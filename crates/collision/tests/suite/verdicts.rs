use collision::{DVec2, Intersection, Segment, Verdict, intersect, straddle, verdict};
use fastrand::Rng;

use crate::support::oracle::{clearance, exact_verdict};
use crate::support::scene::{between, direction};
use crate::support::{at, wall};

fn check(ab: Segment, cd: Segment) {
    let expected = exact_verdict(ab, cd);
    assert_eq!(verdict(ab, cd), Ok(expected), "{ab:?} {cd:?}");
    let shared = match intersect(ab, cd).unwrap() {
        Intersection::Overlapping(stretch) => vec![stretch.a, stretch.b],
        other => other.point().into_iter().collect(),
    };
    assert_eq!(intersect(ab, cd).unwrap().verdict(), expected);
    let size =
        [ab.a, ab.b, cd.a, cd.b].map(|end| end.abs().max_element()).into_iter().fold(0.0, f64::max);
    for point in shared {
        assert!(
            clearance(&[ab], point).max(clearance(&[cd], point)) <= 1e-13 * size,
            "{ab:?} {cd:?}"
        );
    }
}

#[test]
fn the_worked_example_gives_its_two_products() {
    let test = straddle(wall(280.0, 90.6, 600.0, 38.4), wall(400.0, 32.0, 480.0, 102.4)).unwrap();
    assert_eq!((test.over_ab[0] * test.over_ab[1]).round(), -177_529_408.0);
    assert_eq!((test.over_cd[0] * test.over_cd[1]).round(), -178_229_248.0);
    assert!(test.over_ab[0] < 0.0 && test.over_cd[0] > 0.0);
    assert_eq!(test.intersection.verdict(), Verdict::Crossing);
}

#[test]
fn every_pair_on_a_small_grid_is_exact() {
    let point = |n: u32| at(f64::from(n % 3), f64::from(n / 3 % 3));
    for n in 0..9u32.pow(4) {
        check(Segment::new(point(n), point(n / 9)), Segment::new(point(n / 81), point(n / 729)));
    }
}

#[test]
fn pairs_within_rounding_of_touching_are_exact_at_every_size() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..30_000 {
        let size = 10f64.powf(if rng.bool() {
            between(rng, -80.0, 90.0)
        } else {
            between(rng, -3.0, 7.0)
        });
        let origin = DVec2::splat(size * [0.0, 1e6][rng.usize(..2)]);
        let [a, b, loose] = [(); 3].map(|()| origin + direction(rng) * size * rng.f64());
        let on_line = a.lerp(b, between(rng, -0.3, 1.3));
        let d = match rng.u32(..3) {
            0 => loose,
            1 => a.lerp(b, between(rng, -0.3, 1.3)),
            _ => on_line + direction(rng) * size * 10f64.powf(between(rng, -17.0, 0.0)),
        };
        check(Segment::new(a, b), Segment::new(on_line, d));
        check(Segment::new(d, on_line), Segment::new(a, b));
    }
}

#[test]
fn a_short_segment_within_rounding_of_a_very_long_one_is_exact() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..3000 {
        let (a, span) =
            (direction(rng) * rng.f64(), direction(rng) * 10f64.powf(between(rng, 1.0, 12.0)));
        let on_line = a + span.normalize() * between(rng, 0.5, 9.0);
        let (long, short) =
            (Segment::new(a, a + span), Segment::new(on_line, on_line + direction(rng)));
        check(long, short);
        check(short, long);
    }
}

#[test]
fn an_overlap_gives_the_whole_shared_stretch() {
    let shared = intersect(wall(6.0, 3.0, 0.0, 0.0), wall(2.0, 1.0, 8.0, 4.0));
    assert_eq!(shared, Ok(Intersection::Overlapping(wall(2.0, 1.0, 6.0, 3.0))));
}

#[test]
fn values_that_cannot_be_judged_exactly_are_errors() {
    for bad in [f64::NAN, f64::INFINITY, 1e300, 1e-200] {
        for (ab, cd) in [
            (wall(0.0, 0.0, bad, 0.0), wall(0.0, -1.0, 0.0, 1.0)),
            (wall(0.0, 0.0, 1.0, 0.0), wall(0.5, 1.0, 0.5, bad)),
        ] {
            assert!(
                verdict(ab, cd).is_err() && intersect(ab, cd).is_err() && straddle(ab, cd).is_err(),
                "{bad}"
            );
        }
    }
}
