//! The rule between `Position` and `Transform`.

use super::*;

#[test]
fn the_transform_is_interpolated_keeps_its_depth_and_teleports_when_written() {
    let mut app = game();
    let body = spawn(
        &mut app,
        (Body::new(15.0), Transform::from_xyz(10.0, 0.0, 7.0), Intent::towards(Vec2::X)),
    );
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(1.5 / 64.0)));
    app.update();
    assert_eq!(get::<Transform>(&app, body).translation, Vec3::new(11.875, 0.0, 7.0));
    app.world_mut().get_mut::<Transform>(body).unwrap().translation.x = 500.0;
    assert_eq!(x_after(&mut app, body, 1), 507.5);
}

#[test]
fn a_written_position_is_drawn_at_once_and_not_interpolated_to() {
    let mut app = game();
    let body = runner(&mut app);
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(0.3 / 64.0)));
    x_after(&mut app, body, 4);
    app.world_mut().entity_mut(body).insert(Position([500.0, 0.0].into()));
    assert_eq!(x_after(&mut app, body, 1), 500.0);
    assert_eq!(get::<Transform>(&app, body).translation.x, 500.0);
}

#[test]
fn a_body_is_where_it_was_spawned_at_once() {
    let mut app = game();
    let by_transform = spawn(&mut app, (Body::new(15.0), Transform::from_xyz(500.0, 300.0, 0.0)));
    let by_position = spawn(&mut app, (Body::new(15.0), Position::new(Vec2::new(500.0, 300.0))));
    for body in [by_transform, by_position] {
        assert_near(get::<Position>(&app, body), [500.0, 300.0]);
        assert_near(drawn(&app, body), [500.0, 300.0]);
    }
}

#[test]
fn every_system_of_a_tick_sees_a_teleport() {
    #[derive(Resource, Default)]
    struct Seen(Vec<DVec2>);

    let look = |position: Single<&Position>, mut seen: ResMut<Seen>| seen.0.push(position.0);
    let mut app = game();
    app.init_resource::<Seen>().add_systems(FixedPreUpdate, look);
    app.add_systems(FixedUpdate, look.before(WallslideSystems::Sync));
    let body = runner(&mut app);
    edit::<Transform>(&mut app, body).translation = Vec3::new(500.0, 300.0, 0.0);
    app.update();
    assert_eq!(app.world().resource::<Seen>().0, [DVec2::new(500.0, 300.0); 2]);
}

/// How far a runner gets in two seconds, while each frame ends with this change to its translation.
fn run_with(extra: impl Bundle, frame_rate: u16, change: fn(&mut Vec3)) -> DVec2 {
    let mut app = game();
    let body = runner(&mut app);
    insert(&mut app, body, extra);
    set_frame_rate(&mut app, frame_rate.into());
    for _ in 0..2 * frame_rate {
        app.update();
        change(&mut edit::<Transform>(&mut app, body).translation);
    }
    get::<Position>(&app, body).0
}

#[test]
fn snapping_to_pixels_sorting_by_depth_and_nudging_one_axis_cost_no_speed() {
    for rate in [60, 144] {
        let plain = run_with((), rate, |_| {});
        assert!((plain.x - 480.0).abs() <= 3.75);
        assert_eq!(run_with(DrawOnlyTransform, rate, |at| *at = at.round()), plain);
        assert_eq!(run_with(DrawOnlyTransform, rate, |at| at.y += 0.25), plain);
        assert_eq!(run_with((), rate, |at| at.z = -at.x), plain);
        let nudged = run_with((), rate, |at| at.y += 0.25);
        assert_eq!(nudged, DVec2::new(plain.x, 0.25 * f64::from(2 * rate - 1)));
    }
}

#[test]
fn a_body_recovers_from_nan() {
    let mut app = game();
    let body = runner(&mut app);
    edit::<Position>(&mut app, body).x = f64::NAN;
    assert!(film(&mut app, body, 3).iter().all(|place| place.is_finite()));
    edit::<Position>(&mut app, body).x = 100.0;
    assert_eq!(x_after(&mut app, body, 2), 107.5);

    edit::<Transform>(&mut app, body).translation = Vec3::NAN;
    x_after(&mut app, body, 2);
    edit::<Transform>(&mut app, body).translation = Vec3::ZERO;
    assert_eq!(x_after(&mut app, body, 2), 7.5);

    edit::<Body>(&mut app, body).acceleration_time = 0.1;
    edit::<Motion>(&mut app, body).velocity = DVec2::NAN;
    x_after(&mut app, body, 10);
    assert_eq!(get::<Motion>(&app, body).velocity, DVec2::new(240.0, 0.0));
}

#[test]
fn a_respawn_to_the_first_transform_works_with_ticks_run_by_hand() {
    let mut app = game();
    let body = runner(&mut app);
    let first = get::<Transform>(&app, body);
    for _ in 0..5 {
        app.world_mut().run_schedule(FixedUpdate);
    }
    insert(&mut app, body, first);
    app.world_mut().run_schedule(FixedUpdate);
    assert_eq!(get::<Position>(&app, body).x, 3.75);
}

#[test]
fn a_write_that_bypasses_change_detection_teleports_too() {
    let writes: [fn(&mut App, Entity); 2] = [
        |app, body| edit::<Transform>(app, body).bypass_change_detection().translation.x = 500.0,
        |app, body| edit::<Position>(app, body).bypass_change_detection().x = 500.0,
    ];
    for write in writes {
        let mut app = game();
        let plain = runner(&mut app);
        let solid = spawn(&mut app, (Solid, Body::new(15.0), Intent::towards(Vec2::X)));
        app.update();
        for body in [plain, solid] {
            write(&mut app, body);
            assert_eq!(x_after(&mut app, body, 1), 503.75);
        }

        app.world_mut().resource_mut::<Time<Virtual>>().pause();
        write(&mut app, plain);
        assert_eq!(x_after(&mut app, plain, 1), 500.0);
        assert_eq!(drawn(&app, plain).x, 500.0);
    }
}

#[test]
fn a_write_to_a_new_or_a_disabled_body_is_applied_before_its_next_tick() {
    #[derive(Resource, Default)]
    struct Seen(Vec<f64>);

    let look = |bodies: Query<&Position>, mut seen: ResMut<Seen>| {
        seen.0.extend(bodies.iter().map(|position| position.x));
    };
    let mut app = game();
    app.init_resource::<Seen>().add_systems(FixedPreUpdate, look);
    let body = spawn(&mut app, Body::new(15.0));
    edit::<Transform>(&mut app, body).translation.x = 100.0;
    app.update();

    insert(&mut app, body, Disabled);
    edit::<Transform>(&mut app, body).translation.x = 200.0;
    x_after(&mut app, body, 3);
    app.world_mut().entity_mut(body).remove::<Disabled>();
    app.update();
    assert_eq!(app.world().resource::<Seen>().0, [100.0, 200.0]);
}

#[test]
fn adding_to_the_translation_within_a_tick_moves_by_that_much_at_any_frame_rate() {
    use WallslideSystems::{Move, MoveWalls, Slide, SlideOthers, Sync};
    let orders: [fn(&mut App); 5] = [
        |app| _ = app.add_systems(FixedPreUpdate, convey),
        |app| _ = app.add_systems(FixedUpdate, convey.after(Sync).before(Move)),
        |app| _ = app.add_systems(FixedUpdate, convey.after(MoveWalls).before(SlideOthers)),
        |app| _ = app.add_systems(FixedUpdate, convey.after(Slide)),
        |app| _ = app.add_systems(FixedPostUpdate, convey),
    ];
    fn convey(mut body: Single<&mut Transform, With<Body>>) {
        body.translation.x += 0.5;
    }
    for add_conveyor in orders {
        for rate in [20.0, 64.0, 144.0] {
            let mut app = game();
            add_conveyor(&mut app);
            let body = runner(&mut app);
            set_frame_rate(&mut app, rate);
            let x = x_after(&mut app, body, 60);
            let ticks = (app.world().resource::<Time<Fixed>>().elapsed_secs_f64() * 64.0).round();
            assert_eq!(x, ticks * 4.25, "at {rate} frames per second");
        }
    }
}

#[test]
fn a_teleported_body_arrives_at_rest_unless_it_is_to_keep_its_motion() {
    let teleports: [(fn(&mut App, Entity), bool); 4] = [
        (|app, body| insert(app, body, Position::new([-50.0, 500.0])), true),
        (|app, body| edit::<Transform>(app, body).translation = vec3(-50.0, 500.0, 0.0), true),
        (|app, body| edit::<Position>(app, body).y += 1.0, false),
        (
            |app, body| {
                insert(app, body, Position::new([-50.0, 500.0]));
                edit::<Motion>(app, body).keep_through_teleport();
            },
            false,
        ),
    ];
    for (teleport, stops) in teleports {
        for ticks_between in [0, 3] {
            let mut app = game();
            let body = spawn(&mut app, Body::new(15.0).with_dash_time(1.0).with_braking_time(9.0));
            insert(&mut app, body, Intent::towards(Vec2::X).with_dash(true));
            app.update();
            insert(&mut app, body, Intent::default());
            edit::<Motion>(&mut app, body).knock_back(Vec2::X * 80.0, 1.0);
            x_after(&mut app, body, ticks_between);
            teleport(&mut app, body);
            assert_eq!(x_after(&mut app, body, 5) == -50.0, stops);
            assert_eq!(get::<Motion>(&app, body).is_knocked_back(), !stops);
        }
    }
}

#[test]
fn a_body_with_an_offset_meets_walls_with_its_circle_and_is_drawn_beside_it() {
    let mut app = game();
    spawn(&mut app, Wall::new([-99.0, -50.0], [99.0, -50.0]));
    let feet = Body::new(5.0).with_offset([0.0, -20.0]);
    let body = spawn(&mut app, (feet, Intent::towards(Vec2::NEG_Y)));
    assert_near(get::<Position>(&app, body), [0.0, -20.0]);
    assert_near(film(&mut app, body, 30)[29], [0.0, -25.0]);
    assert_near(get::<Position>(&app, body), [0.0, -45.0]);
}
