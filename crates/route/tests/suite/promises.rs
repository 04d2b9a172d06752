//! The promises, in seeded scenes.

use collision::{DVec2, Segment, fits, slide};
use route::{NoWay, Router};

use crate::support::oracle::{self, least_gap};
use crate::support::scene::{Scene, seeds};

#[test]
fn the_widest_body_is_what_the_fence_test_says_and_only_it_has_a_way() {
    let mut gaps = 0;
    for seed in seeds(600) {
        let mut scene = Scene::new(seed, 0.0);
        let mut router = scene.router();
        for _ in 0..4 {
            let unit = scene.unit;
            let (from, to) = (scene.place(unit.scaled(0.1)), scene.place(unit.scaled(0.1)));
            let reach = router.reach_for(from, to, unit).unwrap();
            if unit.is_circle() {
                let expected = oracle::widest(&scene.walls, from, to);
                assert!(
                    (reach.widest - expected).abs() < 1e-8,
                    "seed {seed}: {reach:?}, not {expected}"
                );
            }
            if let Some(gap) = reach.bottleneck {
                let width = unit.as_slid().scale_to_reach(gap.b - gap.a);
                assert!((width - reach.widest).abs() < 1e-5, "seed {seed}");
                gaps += 1;
            }
            let widest = unit.scaled((0.5 * reach.widest).max(0.001));
            assert_eq!(router.way(from, to, widest).is_ok(), reach.widest >= 0.002, "seed {seed}");
            // The slide rounds the sharpest corner by a millionth of a unit, which shows on a tiny box.
            let rounding =
                if unit.corner_radius() == 0.0 { 1e-6 / widest.inner_radius() } else { 0.0 };
            let wider = widest.scaled(1.0 + rounding.max(1e-5));
            assert!(router.way(from, to, wider).is_err(), "seed {seed}");
        }
    }
    assert!(gaps > 50, "only {gaps} were decided by a gap");
}

#[test]
fn a_way_keeps_clear_and_none_round_polygons_is_shorter() {
    let mut bent = 0;
    for seed in seeds(120) {
        let mut scene = Scene::new(seed, 0.0);
        let shape = scene.shape();
        let (from, to) = (scene.place(shape), scene.place(shape));
        let known = oracle::length_round_polygons(&scene.walls, from, to, shape);
        let Ok(way) = scene.router().way(from, to, shape) else {
            assert_eq!(known, None, "seed {seed}");
            continue;
        };
        assert!(known.is_none_or(|known| way.length() <= known + 1e-7), "seed {seed}");
        assert!(way.start() == from && way.end().distance(to) < 1e-9, "seed {seed}");
        for pair in way.points().windows(2) {
            let line = Segment::new(pair[0], pair[1]);
            let is_clear = |&wall| least_gap(shape.scaled(0.999), line, wall) > 0.0;
            assert!(scene.walls.iter().all(is_clear), "seed {seed}");
        }
        bent += usize::from(way.pieces().len() > 1);
    }
    assert!(bent > 40, "only {bent} ways had a bend");
}

#[test]
fn the_slide_follows_every_way_to_its_end() {
    let mut ways = 0;
    for seed in seeds(600) {
        let has_one_way = seed % 8 >= 4;
        let mut scene = Scene::new(seed, if has_one_way { 0.4 } else { 0.0 });
        let mut router = scene.router();
        let (from, to) = (scene.place(scene.unit.scaled(0.3)), scene.place(scene.unit.scaled(0.3)));
        // The widest body has an exact fit on its way. Among one-way walls, its way may instead graze the line
        // of one, which no chord can do.
        let widest = 0.5 * router.reach_for(from, to, scene.unit).unwrap().widest;
        for radius in [if has_one_way { 0.97 * widest } else { widest }, 0.26]
            .into_iter()
            .filter(|&radius| radius > 0.01)
        {
            let shape = scene.unit.scaled(radius);
            let Ok(way) = router.way(from, to, shape) else { continue };
            let walk =
                |at, next: &DVec2| slide(&scene.all(), at, shape, *next - at).unwrap().position;
            let end = way.points().iter().fold(from, walk);
            assert!(end.distance(to) < 0.002 * radius, "seed {seed}, by its points: {end}");
            // A follower stops against a one-way wall that its target is just in front of.
            if !fits(&scene.walls, to, shape.scaled(0.999)).unwrap() {
                continue;
            }
            let stride = radius * [0.1, 0.3, 1.0, 20.0][scene.rng.usize(..4)];
            let end = scene.follow(&mut router, &way, shape, stride);
            assert!(
                end.distance(to) < 0.002 * radius,
                "seed {seed}, {shape:?}, stride {stride}: {end} in {way:?}"
            );
            ways += 1;
        }
    }
    assert!(ways > 600, "only {ways} ways");
}

#[test]
fn no_random_walk_reaches_a_place_that_is_cut_off() {
    for seed in seeds(300) {
        let has_one_way = seed % 8 >= 4;
        let mut scene = Scene::new(seed, if has_one_way { 0.3 } else { 0.0 });
        let mut router = scene.router();
        let shape = scene.shape();
        let from = scene.place(shape);
        let floor = router.floor(from, shape).unwrap();
        let mut position = from;
        for _ in 0..200 {
            let by = DVec2::new(scene.rng.f64() - 0.5, scene.rng.f64() - 0.5) * 6.0;
            position = slide(&scene.all(), position, shape, by).unwrap().position;
            if fits(&scene.walls, position, shape).unwrap() {
                let way = router.way(from, position, shape);
                assert!(way.is_ok(), "seed {seed}: {way:?} from {from} to {position}, {shape:?}");
                assert!(has_one_way || floor.contains(position), "seed {seed}");
            }
        }
    }
}

#[test]
fn the_floor_is_the_places_that_have_a_way() {
    let mut cut_off = 0;
    for seed in seeds(200) {
        let mut scene = Scene::new(seed, 0.0);
        let mut router = scene.router();
        let shape = scene.shape();
        let from = scene.place(shape);
        let floor = router.floor(from, shape).unwrap();
        for _ in 0..20 {
            let to = scene.place(shape);
            let way = router.way(from, to, shape);
            assert_eq!(floor.contains(to), way.is_ok(), "seed {seed}");
            cut_off += usize::from(way == Err(NoWay::CutOff));
        }
        let has_way_out = router.way(from, from + 1000.0, shape).is_ok();
        assert_eq!(router.leaks(from, shape).unwrap().is_empty(), !has_way_out, "seed {seed}");
    }
    assert!(cut_off > 100, "only {cut_off} places were cut off");
}

#[test]
fn an_answer_depends_on_neither_the_order_of_the_walls_nor_what_was_asked_before() {
    for seed in seeds(100) {
        let mut scene = Scene::new(seed, if seed % 8 < 4 { 0.0 } else { 0.3 });
        let mut shared = scene.router();
        let shape = scene.shape();
        let goals = [scene.place(shape), scene.place(shape)];
        for round in 0..12 {
            let (from, to) = (scene.place(shape), goals[round % 2]);
            let (one, other) = (scene.rng.usize(..scene.walls.len()), 0);
            scene.walls.swap(one, other);
            scene.kinds.swap(one, other);
            if !scene.kinds[0].is_one_way {
                scene.walls[0] = Segment::new(scene.walls[0].b, scene.walls[0].a);
            }
            assert_eq!(
                shared.way(from, to, shape),
                scene.router().way(from, to, shape),
                "seed {seed}"
            );
        }
    }
}

/// Every way between two corners of a grid of posts ties with many others.
#[test]
fn ties_are_broken_alike_in_a_shared_search() {
    let posts = (0..400).map(|post| DVec2::new(f64::from(post % 20), f64::from(post / 20)));
    let posts: Vec<_> = posts.map(|post| Segment::new(post, post)).collect();
    let mut shared = Router::new(&posts).unwrap();
    let goal = DVec2::splat(9.5);
    for post in posts.iter().step_by(7) {
        let way = shared.way(post.a + 0.5, goal, 0.5);
        assert!(way.is_ok());
        assert_eq!(way, Router::new(&posts).unwrap().way(post.a + 0.5, goal, 0.5));
    }
}
