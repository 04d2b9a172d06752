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
