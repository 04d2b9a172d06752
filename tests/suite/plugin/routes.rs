use super::*;

/// A wall across the x axis, which is 200 long.
fn fence(app: &mut App) -> Entity {
    spawn(app, Wall::new([100.0, -100.0], [100.0, 100.0]))
}

fn traveller(app: &mut App, body: Body) -> Entity {
    spawn(app, (body, Destination::point([200.0, 0.0])))
}

/// The ticks until the body has arrived, and the furthest that it went from the x axis.
fn travel(app: &mut App, body: Entity) -> (usize, f64) {
    let mut widest = 0.0f64;
    for tick in 0..1000 {
        app.update();
        widest = widest.max(get::<Position>(app, body).y.abs());
        if get::<Journey>(app, body).progress() != Progress::Going
            && get::<Motion>(app, body).velocity == DVec2::ZERO
        {
            return (tick, widest);
        }
    }
    panic!("still going, at {:?}", get::<Position>(app, body));
}

#[test]
fn a_body_goes_round_a_wall_at_full_speed_and_says_once_that_it_has_arrived() {
    let mut app = game();
    fence(&mut app);
    let body = traveller(&mut app, Body::new(15.0));
    // The way is 308 long, and a tick's move is 3.75.
    assert!(sent_in::<DestinationReached>(&mut app, 82).is_empty());
    assert_eq!(sent_in::<DestinationReached>(&mut app, 3).len(), 1);
    assert!(sent_in::<DestinationReached>(&mut app, 20).is_empty());
    assert_near(get::<Position>(&app, body), [200.0, 0.0]);
}

#[test]
fn a_body_with_inertia_comes_to_rest_at_its_destination() {
    for (acceleration, braking) in [(0.1, 0.1), (0.5, 0.05), (0.0, 0.6), (1.0, 1.0)] {
        let mut app = game();
        fence(&mut app);
        let body = traveller(
            &mut app,
            Body::new(15.0).with_acceleration_time(acceleration).with_braking_time(braking),
        );
        let (ticks, _) = travel(&mut app, body);
        let miss = get::<Position>(&app, body).distance(DVec2::new(200.0, 0.0));
        assert!(
            ticks < 500 && miss < 0.02,
            "{acceleration}, {braking}: {ticks} ticks, and {miss} off"
        );
    }
}

#[test]
fn routes_follow_layers_edits_and_disabled_walls() {
    let mut app = game();
    let wall = fence(&mut app);
    let swerve = |app: &mut App, ignores: &[u8]| {
        let body = traveller(app, Body::new(15.0));
        insert(app, body, IgnoreLayers::new(ignores.iter().copied()));
        travel(app, body).1.round()
    };
    insert(&mut app, wall, WallLayer(2));
    assert_eq!([swerve(&mut app, &[]), swerve(&mut app, &[2])], [115.0, 0.0]);
    insert(&mut app, wall, Wall::new([100.0, -50.0], [100.0, 50.0]));
    assert_eq!(swerve(&mut app, &[]), 65.0);
    insert(&mut app, wall, Disabled);
    assert_eq!(swerve(&mut app, &[]), 0.0);
    app.world_mut().entity_mut(wall).remove::<Disabled>();
    assert_eq!(swerve(&mut app, &[]), 65.0);
}

#[test]
fn a_wall_dropped_on_the_way_is_gone_round() {
    let mut app = game();
    let body = traveller(&mut app, Body::new(15.0));
    x_after(&mut app, body, 10);
    fence(&mut app);
    travel(&mut app, body);
    assert_near(get::<Position>(&app, body), [200.0, 0.0]);
}

#[test]
fn chasers_surround_their_target_and_wait_once_it_is_gone() {
    let mut app = game();
    fence(&mut app);
    let prey = spawn(&mut app, (Body::new(15.0), Solid, Position::new([200.0, 0.0])));
    let chaser = |y| (Body::new(10.0), Solid, Position::new([0.0, y]), Destination::Entity(prey));
    let pack = [-60.0, -20.0, 20.0, 60.0].map(|y| spawn(&mut app, chaser(y)));
    assert_eq!(x_after(&mut app, prey, 300), 200.0);
    let distances = pack.map(|body| get::<Position>(&app, body).distance(DVec2::new(200.0, 0.0)));
    assert!(distances.iter().all(|&distance| distance < 60.0), "{distances:?}");
    assert!(distances.iter().filter(|&&distance| distance < 25.02).count() >= 3, "{distances:?}");

    app.world_mut().despawn(prey);
    let x = get::<Position>(&app, pack[0]).x;
    assert_eq!(x_after(&mut app, pack[0], 10), x);
    assert_eq!(get::<Journey>(&app, pack[0]).progress(), Progress::CutOff);
}

#[test]
fn a_body_goes_to_an_entity_that_is_no_body_and_stops_when_its_destination_is_removed() {
    let mut app = game();
    let flag = spawn(&mut app, Transform::from_xyz(0.0, 300.0, 0.0));
    app.update();
    let body = spawn(&mut app, (Body::new(15.0), Destination::Entity(flag)));
    travel(&mut app, body);
    assert!(get::<Position>(&app, body).distance(DVec2::new(0.0, 300.0)) < 0.02);

    insert(&mut app, body, Destination::point([900.0, 300.0]));
    let x = x_after(&mut app, body, 10);
    app.world_mut().entity_mut(body).remove::<Destination>();
    assert!(x > 37.0 && x_after(&mut app, body, 10) == x);
}

#[test]
fn a_chaser_from_any_side_reports_that_it_touches_its_target_on_every_tick() {
    for (step, shape) in
        (0..16).zip([Shape::circle(10.0), Shape::rectangle([20.0, 14.0])].into_iter().cycle())
    {
        let mut app = game();
        let prey = spawn(&mut app, (Body::new(15.0), Solid));
        let start = Position(DVec2::from_angle(0.39 * f64::from(step)) * 99.0);
        let foe = spawn(&mut app, (Body::new(shape), Solid, start, Destination::Entity(prey)));
        assert_eq!(sent_in::<BodyContactBegan>(&mut app, 60).len(), 1, "{step}");
        drain::<BodyContact>(&mut app);
        let contacts = sent_in::<BodyContact>(&mut app, 5);
        assert_eq!(contacts.len(), 5, "{step}");
        assert_eq!((contacts[0].body, contacts[0].other), (foe, prey));
        assert!((contacts[0].point.length() - 15.0).abs() < 0.03, "{step}: {contacts:?}");
    }
}

#[test]
fn a_faster_chaser_catches_one_that_flees() {
    for is_solid in [false, true] {
        let mut app = game();
        let flees = (Body::new(15.0).with_speed(100.0), Solid, Intent::towards(Vec2::X));
        let prey = spawn(&mut app, flees);
        let foe = spawn(
            &mut app,
            (Body::new(10.0), Position::new([-80.0, 20.0]), Destination::Entity(prey)),
        );
        if is_solid {
            insert(&mut app, foe, Solid);
        }
        assert_eq!(sent_in::<BodyContactBegan>(&mut app, 100).len(), 1, "{is_solid}");
        drain::<BodyContact>(&mut app);
        assert_eq!(sent_in::<BodyContact>(&mut app, 10).len(), 10, "{is_solid}");
    }
}

#[test]
fn an_archer_stops_short_and_in_view() {
    let mut app = game();
    fence(&mut app);
    let prey = spawn(&mut app, (Body::new(15.0), Position::new([130.0, 0.0])));
    let archer = spawn(&mut app, (Body::new(10.0), Destination::Entity(prey), ArriveWithin(60.0)));
    travel(&mut app, archer);
    let place = get::<Position>(&app, archer).0;
    assert!(
        (place.distance(DVec2::new(130.0, 0.0)) - 85.0).abs() < 0.02 && place.x > 100.0,
        "{place}"
    );
    assert_eq!(get::<Journey>(&app, archer).progress(), Progress::Arrived);
}

#[test]
fn a_body_goes_round_a_pit_that_it_avoids_and_walks_out_if_it_is_knocked_in() {
    let mut app = game();
    spawn(
        &mut app,
        (
            WallShape::solid(Rectangle::new(60.0, 100.0)),
            WallLayer(3),
            Transform::from_xyz(100.0, 0.0, 0.0),
        ),
    );
    let body = traveller(&mut app, Body::new(15.0));
    insert(&mut app, body, (IgnoreLayers::new([3]), AvoidLayers::new([3])));
    assert_eq!(travel(&mut app, body).1.round(), 65.0);
    insert(&mut app, body, Position::new([95.0, 5.0]));
    travel(&mut app, body);
    assert_near(get::<Position>(&app, body), [200.0, 0.0]);
}

#[test]
fn a_shut_door_is_gone_round_or_named() {
    let mut app = game();
    let door = spawn(
        &mut app,
        (MovingWalls::new(Rectangle::new(4.0, 100.0)), Transform::from_xyz(100.0, 0.0, 0.0)),
    );
    let body = traveller(&mut app, Body::new(15.0));
    assert_eq!(travel(&mut app, body).1.round(), 65.0);
    let length =
        |mut routes: RouteQuery| routes.way(Vec2::ZERO, [200.0, 0.0], 15.0).unwrap().length();
    assert!(app.world_mut().run_system_cached(length).unwrap() > 230.0);

    spawn(
        &mut app,
        (WallShape::new(Rectangle::new(600.0, 100.0)), Transform::from_xyz(100.0, 0.0, 0.0)),
    );
    insert(&mut app, body, Destination::point([0.0, 0.0]));
    let x = x_after(&mut app, body, 100);
    let journey = get::<Journey>(&app, body);
    assert_eq!(
        (x.round(), journey.progress(), journey.blocked_by()),
        (117.0, Progress::Blocked, Some(door))
    );
    insert(&mut app, door, (Transform::from_xyz(100.0, 200.0, 0.0), TeleportWalls));
    assert!(x_after(&mut app, body, 40).abs() < 0.02);
}

#[test]
fn a_marker_counts_where_it_is_in_the_frame_that_it_is_spawned() {
    let mut app = game();
    let flag = spawn(&mut app, Transform::from_xyz(200.0, 0.0, 0.0));
    let body = spawn(&mut app, (Body::new(15.0), Destination::Entity(flag)));
    assert!(sent_in::<DestinationReached>(&mut app, 1).is_empty());
    assert!(get::<Position>(&app, body).x > 3.0);
}

#[test]
fn only_a_new_destination_ends_an_arrival_and_it_does_so_at_once() {
    let mut app = game();
    let body = traveller(&mut app, Body::new(15.0));
    let progress = |app: &App| get::<Journey>(app, body).progress();
    travel(&mut app, body);
    insert(&mut app, body, Destination::point([200.0, 0.0]));
    assert_eq!(progress(&app), Progress::Arrived);
    insert(&mut app, body, Destination::point([0.0, 0.0]));
    assert_eq!(progress(&app), Progress::Going);

    travel(&mut app, body);
    *app.world_mut().get_mut(body).unwrap() = Destination::point([50.0, 0.0]);
    app.insert_resource(bevy::time::TimeUpdateStrategy::ManualDuration(default()));
    app.update();
    assert_eq!(progress(&app), Progress::Going);
}

#[test]
fn an_intent_that_is_written_as_the_destination_is_removed_is_followed() {
    let mut app = game();
    let body = traveller(&mut app, Body::new(15.0));
    let x = x_after(&mut app, body, 4);
    app.world_mut().entity_mut(body).insert(Intent::towards(Vec2::X)).remove::<Destination>();
    assert!(x_after(&mut app, body, 4) > x + 14.0);
}

#[test]
fn a_destination_past_the_limits_is_reported() {
    let mut app = game();
    let body = spawn(&mut app, (Body::new(15.0), Destination::point([f64::NAN, 0.0])));
    assert_eq!(x_after(&mut app, body, 2), 0.0);
    assert!(get::<Journey>(&app, body).error().unwrap().to_string().contains("destination"));
}
