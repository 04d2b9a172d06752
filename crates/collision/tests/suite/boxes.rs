//! The promises, for boxes and capsules.

use collision::motion::{Body, Crowd, OneThread, Solidity, bodies_in_circle, cast_at_bodies};
use collision::{
    DVec2, Feature, Mover, Outcome, Segment, Shape, TileGrid, WallIndex, WallKind, WithKinds,
    cast_shape, fits, nearest_free_place, slide,
};

use crate::promises::{in_ticks, seeds};
use crate::support::oracle::tiny_steps;
use crate::support::outline::{any_shape, gap_to_wall};
use crate::support::scene::{Scene, between, direction};
use crate::support::walk::walk;
use crate::support::{assert_near, at, room, wall};

fn square(side: f64) -> Shape {
    Shape::rectangle([side; 2])
}

/// The scene's start, or the nearest place to it where this shape fits.
fn start_in(scene: &Scene, shape: Shape) -> Option<DVec2> {
    nearest_free_place(&scene.walls, scene.start, shape).unwrap()
}

#[test]
fn walks_stay_clear_never_gain_never_snag_and_rest() {
    for (seed, _) in seeds(400) {
        walk(seed, 500, true).unwrap();
    }
}

#[test]
fn closed_rooms_of_doors_and_crowds_keep_every_promise() {
    let mut events = [0; 3];
    for (seed, _) in seeds(24) {
        let more = room::run(seed, 300, true).unwrap();
        events = std::array::from_fn(|kind| events[kind] + more[kind]);
    }
    assert!(events.iter().all(|&count| count > 0), "{events:?}");
}

#[test]
fn arrives_where_tiny_steps_of_the_projection_rule_do() {
    let (mut compared, mut tried) = (0, 0);
    for (seed, mut rng) in seeds(120) {
        let scene = Scene::new(&mut rng);
        let radius = scene.frame.radius;
        // Tiny steps must be much shorter than a corner's radius.
        let size = any_shape(&mut rng, radius).size();
        let shape = Shape::rounded(size, radius * between(&mut rng, 0.1, 1.0));
        let Some(mut start) = start_in(&scene, shape) else { continue };
        for _ in 0..3 {
            let by = direction(&mut rng) * 6.0 * radius;
            let got = slide(&scene.walls, start, shape, by).unwrap();
            let expected =
                |scale, steps| tiny_steps(&scene.walls, start, shape.scaled(scale), by, steps);
            if got.outcome != Outcome::Free {
                tried += 1;
                let fine = expected(1.0 - 2e-6, 2000.0);
                if fine.distance(expected(1.0 - 1e-7, 1000.0)) < 0.004 * radius {
                    compared += 1;
                    let miss = got.position.distance(fine) / radius;
                    assert!(miss < 0.01, "seed {seed}: {miss} radii off, {got:?}");
                }
            }
            start = got.position;
        }
    }
    assert!(compared * 10 > tried * 8, "only {compared} of {tried} could be compared");
}

#[test]
fn neither_the_tick_rate_nor_the_order_of_the_walls_matters() {
    for (seed, mut rng) in seeds(500) {
        let scene = Scene::new(&mut rng);
        let radius = scene.frame.radius;
        let mover = Mover::new(any_shape(&mut rng, radius));
        let Some(mut start) = start_in(&scene, mover.shape()) else { continue };
        let mut others: Vec<_> =
            scene.walls.iter().map(|wall| Segment::new(wall.b, wall.a)).collect();
        rng.shuffle(&mut others);
        let index = WallIndex::build(others).unwrap();
        for _ in 0..4 {
            let by = direction(&mut rng) * between(&mut rng, 1.0, 25.0) * radius;
            let moved = mover.slide(&scene.walls, start, by).unwrap();
            assert_eq!(
                mover.slide(&index, start, by).unwrap().position,
                moved.position,
                "seed {seed}"
            );
            if matches!(moved.holding(), [p, q] if (p.normal + q.normal).length() < 0.1f64.to_radians())
            {
                break; // Sharper than any wedge that is promised.
            }
            let miss = in_ticks(mover, &scene.walls, start, by, rng.u32(2..200))
                .distance(moved.position)
                / radius;
            assert!(miss < 0.01, "seed {seed}: {miss} radii apart");
            start = moved.position;
        }
    }
}

#[test]
fn contacts_and_casts_are_on_the_real_wall_and_the_real_outline() {
    for (seed, mut rng) in seeds(300) {
        let scene = Scene::new(&mut rng);
        let radius = scene.frame.radius;
        let shape = any_shape(&mut rng, radius);
        let Some(start) = start_in(&scene, shape) else { continue };
        let is_touching = |centre, wall: usize, point| {
            let off_outline = gap_to_wall(shape, centre, Segment::new(point, point)).abs();
            off_outline.max(scene.walls[wall].distance_to(point)) < 1e-3 * radius
        };
        let by = direction(&mut rng) * 40.0 * radius;
        let moved = slide(&scene.walls, start, shape, by).unwrap();
        for contact in moved.holding() {
            assert!(
                is_touching(moved.position, contact.wall, contact.point),
                "seed {seed}: {moved:?}"
            );
        }
        let hit = cast_shape(&scene.walls, start, shape, by).unwrap().unwrap();
        let stop = start + by.normalize() * hit.distance;
        assert!(
            is_touching(stop, hit.wall, hit.point) && fits(&scene.walls, stop, shape).unwrap(),
            "seed {seed}: {hit:?}"
        );
    }
}

#[test]
fn a_box_slips_into_a_gap_of_its_own_width_at_45_degrees_and_skims_it_at_18() {
    let ground = TileGrid::from_rows([16.0; 2], ["###.###", "###.###", "#######"]).unwrap();
    let end = |side, by: DVec2| {
        let mover = Mover::new(square(side));
        (0..80).fold(at(8.0, 48.0 + 0.5 * side), |from, _| {
            mover.slide(&ground, from, by).unwrap().position
        })
    };
    assert_near(end(16.0, at(1.1, -1.1)), at(56.0, 24.0));
    assert!(end(16.0, at(1.2, -0.4)).distance(at(104.0, 56.0)) < 1e-3);
    assert!(end(16.0002, at(1.1, -1.1)).distance(at(96.0, 56.0)) < 1e-3);
}

#[test]
fn a_corner_is_corrected_by_as_much_as_its_radius_and_at_full_speed_if_asked() {
    let jamb = [wall(20.0, 7.0, 20.0, 90.0)];
    let end = |mover: Mover| mover.slide(&jamb, DVec2::ZERO, at(60.0, 0.0)).unwrap();
    let rounded = |radius| Mover::new(Shape::rounded([16.0; 2], radius));
    let held = end(rounded(0.9));
    assert_near(held.position, at(12.0, 0.0));
    assert_eq!((held.holding()[0].point, held.holding()[0].normal), (at(20.0, 7.0), -DVec2::X));
    assert!(end(rounded(3.0)).position.x > 55.0);
    assert!(end(rounded(3.0).keep_speed_beyond_radians(0.0)).speed_kept() > 1.0 - 1e-9);
}

#[test]
fn a_box_leaves_a_wall_or_rock_by_the_shortest_way_and_is_wedged_in_a_narrow_corridor() {
    let shape = Shape::rectangle([40.0, 10.0]);
    let still = |walls: &[Segment], from| slide(walls, from, shape, DVec2::ZERO).unwrap();
    assert_near(still(&[wall(3.0, -99.0, 3.0, 99.0)], DVec2::ZERO).position, at(-17.0, 0.0));
    assert_near(still(&[wall(3.0, -99.0, 3.0, -1.0)], DVec2::ZERO).position, at(0.0, 4.0));

    let rock = TileGrid::from_rows([16.0; 2], ["#########", "#..#...##", "#########"]).unwrap();
    assert_near(
        nearest_free_place(&rock, at(24.0, 24.0), Shape::rectangle([40.0, 16.0])).unwrap().unwrap(),
        at(24.0, 56.0),
    );
    assert_near(
        nearest_free_place(&rock, at(60.0, 24.0), Shape::rectangle([40.0, 16.0])).unwrap().unwrap(),
        at(84.0, 24.0),
    );

    let corridor = [wall(-999.0, 4.0, 999.0, 4.0), wall(-999.0, -4.0, 999.0, -4.0)];
    let wedged = slide(&corridor, DVec2::ZERO, shape, at(30.0, 9.0)).unwrap();
    assert_eq!(wedged.outcome, Outcome::Wedged);
    assert_near(wedged.position, at(30.0, 0.0));
}

#[test]
fn a_box_drops_off_a_ledge_at_full_speed_and_cannot_sink_back() {
    let ledge = [wall(99.0, 0.0, -99.0, 0.0)];
    let kinds = [WallKind::new(0, true)];
    let walls = WithKinds::new(&ledge, &kinds);
    let mut position = at(0.0, 20.0);
    for (by, y) in [(-22.0, -2.0), (9.0, -2.0), (-20.0, -22.0), (40.0, -8.0)] {
        position = slide(&walls, position, square(16.0), at(0.0, by)).unwrap().position;
        assert_near(position, at(0.0, y));
    }
}

fn run(walls: &[Segment], bodies: &mut [Body], wanted: DVec2, ticks: usize) -> Crowd {
    let mut crowd = Crowd::default();
    bodies[0].wanted = wanted;
    for _ in 0..ticks {
        crowd.slide(walls, bodies, &OneThread);
    }
    crowd
}

#[test]
fn square_crates_go_straight_when_pushed_off_centre_and_down_a_corridor_of_their_width() {
    let corridor = [wall(100.0, 8.0, 400.0, 8.0), wall(100.0, -8.0, 400.0, -8.0)];
    let crate_at = |x| Body::new(at(x, 0.0), square(16.0)).with_solidity(Solidity::Pushable);
    for pusher in [Shape::circle(2.0), square(4.0)] {
        let mut bodies = [
            Body::new(at(-10.0, 5.0), pusher).with_solidity(Solidity::Firm),
            crate_at(0.0),
            crate_at(16.0),
        ];
        run(&corridor, &mut bodies, at(2.0, 0.0), 100);
        for (body, end) in bodies.iter().zip([at(190.0, 5.0), at(200.0, 0.0), at(216.0, 0.0)]) {
            assert_near(body.position, end);
        }
    }
}

#[test]
fn a_box_slides_along_a_row_of_boxes_and_a_wall_with_no_seam() {
    let floor = [wall(24.0, 8.0, 56.0, 8.0)];
    let block = |x| Body::new(at(x, 0.0), square(16.0)).with_solidity(Solidity::Firm);
    let mut bodies = [0.0, 0.0, 16.0, 64.0, 80.0].map(block);
    bodies[0].position.y = 16.0;
    let crowd = run(&floor, &mut bodies, at(1.3, -1.0), 60);
    assert_near(bodies[0].position, at(78.0, 16.0));
    assert_eq!(crowd.report(0).unwrap().unwrap().holding()[0].feature, Feature::Face);
}

#[test]
fn boxes_that_are_spawned_on_one_spot_come_apart() {
    let mut bodies =
        [(); 5].map(|()| Body::new(DVec2::ZERO, square(16.0)).with_solidity(Solidity::Firm));
    run(&[], &mut bodies, DVec2::ZERO, 200);
    for (index, body) in bodies.iter().enumerate() {
        assert!(
            bodies[..index]
                .iter()
                .all(|other| (other.position - body.position).abs().max_element() > 15.99)
        );
    }
}

#[test]
fn a_blast_and_a_shot_meet_a_body_s_real_outline() {
    let bodies = [("plank", at(50.0, 0.0), Shape::rectangle([20.0, 80.0]))];
    let count = |radius| bodies_in_circle(bodies, at(30.0, 35.0), radius).unwrap().count();
    assert_eq!([count(9.9), count(10.1)], [0, 1]);
    let hit = cast_at_bodies(bodies, at(0.0, 35.0), 0.0, at(99.0, 0.0)).unwrap().unwrap();
    assert_near(hit.point, at(40.0, 35.0));
    assert_eq!(hit.normal, -DVec2::X);
    assert_eq!(cast_at_bodies(bodies, at(50.0, 0.0), 0.0, at(-99.0, 0.0)), Ok(None));
}

#[test]
fn a_size_that_cannot_be_is_an_error_that_names_it() {
    for (size, radius, words) in [
        ([0.0, 8.0], 0.0, "the width is 0"),
        ([8.0, -1.0], 0.0, "the height is -1"),
        ([f64::NAN, 8.0], 0.0, "the width is NaN"),
        ([8.0, 6.0], 3.5, "the corners' radius is 3.5, but must be from 0 to 3"),
    ] {
        let error = slide(&[], DVec2::ZERO, Shape::rounded(size, radius), DVec2::X).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}
