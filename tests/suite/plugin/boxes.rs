//! Bodies that are not circles.

use bevy::ecs::system::RunSystemOnce;

use super::*;

fn tiles(app: &mut App, rows: &[&str]) {
    spawn(app, TileWalls::new(TileGrid::from_rows([16.0, 16.0], rows).unwrap()));
}

fn square(side: f64) -> Body {
    Body::new(Shape::rectangle([side, side])).with_speed(64.0)
}

#[test]
fn a_square_crate_goes_straight_when_pushed_off_centre_and_down_a_corridor_of_its_own_width() {
    for pusher in [square(10.0), Body::new(5.0).with_speed(64.0)] {
        let mut app = game();
        tiles(&mut app, &["...####", "......#", "...####"]);
        spawn(&mut app, (pusher, Solid, Position::new([0.0, 26.5]), Intent::towards(Vec2::X)));
        let block = spawn(&mut app, (square(16.0), Pushable, Position::new([24.0, 24.0])));
        x_after(&mut app, block, 120);
        assert_near(get::<Position>(&app, block), [88.0, 24.0]);
    }
}

#[test]
fn a_box_15_wide_finds_its_way_through_a_door_of_16_and_comes_up_against_its_target() {
    let mut app = game();
    tiles(
        &mut app,
        &["#########", "#...#...#", "#.......#", "#...#...#", "#...#...#", "#########"],
    );
    let target = spawn(
        &mut app,
        (Body::new(Shape::capsule([8.0, 12.0])), Solid, Position::new([104.0, 24.0])),
    );
    let chaser = spawn(
        &mut app,
        (square(15.0), Solid, Position::new([24.0, 24.0]), Destination::Entity(target)),
    );
    assert_eq!(sent_in::<DestinationReached>(&mut app, 200).len(), 1);
    let between = get::<Position>(&app, chaser).0 - DVec2::new(104.0, 24.0);
    let both = Shape::rounded([23.0, 27.0], 4.0);
    assert!(both.distance_to_point(between).abs() < 0.01, "{between}");
}

#[test]
fn a_corner_takes_a_body_round_an_edge_that_it_clips_by_less_and_at_full_speed_if_asked() {
    let x_with = |corner, keeps_speed| {
        let mut app = game();
        spawn(&mut app, WallShape::solid(Rect::new(20.0, 6.0, 60.0, 40.0)));
        let mut body = Body::new(Shape::rounded([16.0, 16.0], corner)).with_speed(64.0);
        body.keep_speed_beyond = keeps_speed;
        let body = spawn(&mut app, (body, Intent::towards(Vec2::X)));
        x_after(&mut app, body, 40)
    };
    assert!((x_with(1.9, None) - 12.0).abs() < 1e-6);
    // The arc from 30° to square is 4.19 long, and gains 3.46.
    assert!((x_with(4.0, Some(10.0)) - 39.275).abs() < 0.001);
    assert!((30.0..39.0).contains(&x_with(4.0, None)));
}

#[test]
fn a_body_that_stands_up_under_a_beam_stays_on_its_side_and_can_walk_out() {
    let mut app = game();
    spawn(&mut app, Wall::new([-500.0, -4.0], [500.0, -4.0]));
    spawn(&mut app, Wall::new([-100.0, 4.0], [100.0, 4.0]));
    let body = spawn(&mut app, Body::new(Shape::rectangle([10.0, 8.0])).with_speed(64.0));
    edit::<Body>(&mut app, body).shape = Shape::capsule([10.0, 24.0]);
    x_after(&mut app, body, 5);
    assert_near(get::<Position>(&app, body), [0.0, 0.0]);
    assert!(get::<Motion>(&app, body).is_wedged);

    insert(&mut app, body, Intent::towards(Vec2::X));
    assert!(x_after(&mut app, body, 130) > 120.0);
    assert!(
        (get::<Position>(&app, body).y - 8.0).abs() < 1e-4 && !get::<Motion>(&app, body).is_wedged
    );
}

#[test]
fn zones_casts_and_fits_go_by_the_real_shape() {
    let mut app = game();
    let shape = Shape::rectangle([40.0, 10.0]);
    for y in [4.0, 6.0] {
        spawn(
            &mut app,
            (TriggerZone::new(Rect::new(100.0, y, 110.0, 50.0)), Name::new(y.to_string())),
        );
    }
    spawn(&mut app, upright(200.0));
    let body = spawn(&mut app, (Body::new(shape).with_speed(64.0), Intent::towards(Vec2::X)));
    assert!(sent_in::<ZoneEntered>(&mut app, 80).is_empty());
    let entered = sent_in::<ZoneEntered>(&mut app, 1);
    assert_eq!((entered.len(), get::<Name>(&app, entered[0].zone).as_str()), (1, "4"));
    assert!(sent_in::<ZoneEntered>(&mut app, 200).is_empty());
    assert_near(get::<Position>(&app, body), [180.0, 0.0]);

    let ask = move |walls: WallQuery| {
        let hit = walls.cast_shape(Vec2::ZERO, shape, [500.0, 0.0]).unwrap().unwrap();
        (hit.distance.round(), [180.0, 181.0].map(|x| walls.fits([x, 0.0], shape).unwrap()))
    };
    assert_eq!(app.world_mut().run_system_once(ask).unwrap(), (180.0, [true, false]));
}

#[test]
fn a_box_that_slides_over_seams_has_no_impact_after_it_lands() {
    let mut app = game();
    for x in (0..20).map(|step| 10.0 * f64::from(step) - 20.0) {
        spawn(&mut app, Wall::new([x, -12.0], [x + 10.0, -12.0]));
    }
    spawn(&mut app, (square(16.0), Intent::towards(Vec2::new(1.0, -1.0))));
    let landing = sent_in::<WallContactBegan>(&mut app, 6);
    assert!(!landing.is_empty() && landing.iter().all(|began| began.speed > 45.0));
    let later = sent_in::<WallContactBegan>(&mut app, 150);
    assert!(later.len() > 5 && later.iter().all(|began| began.speed < 1e-6), "{later:?}");
}

#[test]
fn a_size_that_is_no_size_is_an_error_and_the_body_stays_where_it_is() {
    for (shape, name) in [
        (Shape::rectangle([0.0, 10.0]), "the width"),
        (Shape::rectangle([10.0, -1.0]), "the height"),
        (Shape::capsule([f64::NAN, 10.0]), "the width"),
        (Shape::rounded([10.0, 12.0], 5.5), "the corners' radius"),
    ] {
        for is_solid in [false, true] {
            let mut app = game();
            spawn(&mut app, (square(10.0), Solid, Position::new([3.0, 0.0])));
            spawn(&mut app, TriggerZone::new(Circle::new(9.0)));
            let body = Body::new(shape).with_speed(64.0);
            let body =
                spawn(&mut app, (body, Destination::point([50.0, 0.0]), SlideReport::default()));
            if is_solid {
                insert(&mut app, body, Solid);
            }
            assert_eq!(x_after(&mut app, body, 5), 0.0);
            assert_eq!(get::<SlideReport>(&app, body).error.unwrap().name, name);
        }
    }
}
