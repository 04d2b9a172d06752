//! Walls, shapes and prefabs.

use std::f32::consts::FRAC_PI_2;

use super::*;

#[test]
fn walls_can_be_replaced_disabled_and_despawned() {
    // A crowd is moved on several threads.
    for crowd in [0, 600] {
        let mut app = game();
        let body = runner(&mut app);
        let wall = spawn(&mut app, upright(100.0));
        add_runners(&mut app, crowd);
        assert_eq!(x_after(&mut app, body, 40), 85.0);
        app.world_mut().entity_mut(wall).insert(upright(200.0));
        assert_eq!(x_after(&mut app, body, 40), 185.0);
        app.world_mut().entity_mut(wall).insert(Disabled);
        assert_eq!(x_after(&mut app, body, 2), 192.5);
        app.world_mut().entity_mut(wall).remove::<Disabled>();
        assert_eq!(x_after(&mut app, body, 2), 185.0);
        app.world_mut().despawn(wall);
        assert_eq!(x_after(&mut app, body, 20), 260.0);
    }
}

#[test]
fn a_wall_spawned_within_the_tick_blocks_that_tick_and_sends_a_contact() {
    let mut app = game();
    let body = runner(&mut app);
    let spawn = |mut commands: Commands| {
        commands.spawn(upright(16.0));
    };
    app.add_systems(
        FixedUpdate,
        spawn.run_if(run_once).after(WallslideSystems::Move).before(WallslideSystems::Slide),
    );
    assert_eq!(x_after(&mut app, body, 1), 1.0);
    let contacts: Vec<_> =
        app.world_mut().resource_mut::<Messages<WallContact>>().drain().collect();
    let [contact] = contacts[..] else { panic!("{contacts:?}") };
    let actual = (contact.body, contact.normal.x, app.world().get::<Wall>(contact.wall));
    assert_eq!(actual, (body, -1.0, Some(&upright(16.0))));
}

#[test]
fn a_report_names_the_entity_and_the_segment() {
    let mut app = game();
    let room = spawn(&mut app, WallShape::new(Rectangle::new(32.0, 99.0)));
    let body = runner(&mut app);
    insert(&mut app, body, SlideReport::default());
    app.update();
    let touched = get::<SlideReport>(&app, body).contacts()[0].wall;
    assert_eq!((touched.entity, touched.index), (room, 1));
}

#[test]
fn each_move_is_the_one_among_a_plain_list_of_walls_whatever_changes() {
    let rng = &mut fastrand::Rng::with_seed(1);
    let point = |rng: &mut fastrand::Rng| DVec2::new(rng.f64(), rng.f64()) * 400.0;
    let any_wall = |rng: &mut fastrand::Rng| {
        let from = point(rng);
        (Wall::new(from, from + 0.3 * point(rng) - 60.0), Transform::default())
    };
    let mut app = game();
    let mut walls: Vec<_> = (0..60).map(|_| spawn(&mut app, any_wall(rng))).collect();
    let new_body =
        |_| spawn(&mut app, (Body::new(10.0), Position(point(rng)), SlideReport::default()));
    let bodies: Vec<_> = (0..50).map(new_body).collect();
    let mut contacts_seen = 0;
    for tick in 0..600 {
        let wall = &mut walls[rng.usize(..60)];
        match rng.u8(..20) {
            0 => insert(&mut app, *wall, any_wall(rng)),
            1 => edit::<Transform>(&mut app, *wall).translation.x += 16.0,
            2 => {
                app.world_mut().despawn(*wall);
                *wall = spawn(&mut app, any_wall(rng));
            }
            _ => {}
        }
        let intent = Intent::towards(Vec2::from_angle(7.0 * rng.f32())).with_dash(rng.bool());
        insert(&mut app, bodies[rng.usize(..50)], intent);
        let mover = |&body: &Entity| {
            get::<Body>(&app, body).mover().was_wedged(get::<Motion>(&app, body).is_wedged)
        };
        let movers: Vec<_> = bodies.iter().map(mover).collect();
        let sent = sent_in::<WallContact>(&mut app, 1);

        let placed = |&wall: &Entity| {
            let (Wall(local), shift) = (get(&app, wall), drawn(&app, wall).as_dvec2());
            Wall::new(local.a + shift, local.b + shift).0
        };
        let list: Vec<_> = walls.iter().map(placed).collect();
        for (&body, mover) in bodies.iter().zip(movers) {
            let report = get::<SlideReport>(&app, body);
            let expected = mover.slide(&list, report.start, report.wanted).unwrap();
            assert_eq!(report.position, expected.position, "tick {tick}");
            let touched = sent.iter().filter(|contact| contact.body == body);
            let named = expected.contacts().iter().map(|contact| walls[contact.wall]);
            assert!(touched.map(|contact| contact.wall).eq(named), "tick {tick}");
        }
        contacts_seen += sent.len();
    }
    assert!(contacts_seen > 3000, "only {contacts_seen} contacts");
}

#[test]
fn each_of_bevy_s_shapes_stops_a_body_where_its_outline_is() {
    let [top, bottom, tip] = [[-20.0, 50.0], [-20.0, -50.0], [30.0, 0.0]].map(Vec2::from);
    for shape in [
        WallShape::new(Rectangle::new(40.0, 100.0)),
        WallShape::new(Rect::new(-20.0, -9.0, 5.0, 9.0)),
        WallShape::new(Circle::new(20.0)),
        WallShape::new(Ellipse::new(20.0, 70.0)),
        WallShape::new(RegularPolygon::new(20.0, 4)),
        // The side that closes it is the one met.
        WallShape::new(Polygon::new([top, tip, bottom])),
        WallShape::new(Triangle2d::new(top, bottom, tip)),
        WallShape::new(Polyline2d::new([top, bottom, tip])),
        WallShape::new(Segment2d::new(top, bottom)),
    ] {
        let mut app = game();
        let wall = spawn(&mut app, (shape, Transform::from_xyz(100.0, 0.0, 3.0)));
        let body = runner(&mut app);
        x_after(&mut app, body, 30);
        assert_near(get::<Position>(&app, body), [65.0, 0.0]);
        assert_eq!(get::<Touching>(&app, body).walls(), [wall]);
        app.world_mut().entity_mut(wall).remove::<WallShape>();
        assert!(x_after(&mut app, body, 30) > 170.0);
    }
}

#[test]
fn walls_follow_a_turned_scaled_and_nested_prefab() {
    let mut app = game();
    let turned =
        Transform::from_xyz(300.0, 0.0, 0.0).with_rotation(Quat::from_rotation_z(FRAC_PI_2));
    let floor = spawn(&mut app, turned);
    let room = spawn(&mut app, (Transform::from_scale(Vec3::splat(2.0)), ChildOf(floor)));
    let wall = spawn(&mut app, (Wall::new([-50.0, 100.0], [50.0, 100.0]), ChildOf(room)));
    let moved = Transform::from_xyz(0.0, 50.0, 0.0);
    spawn(&mut app, (Wall::new([-50.0, 0.0], [50.0, 0.0]), moved, ChildOf(room)));
    let body = runner(&mut app);
    // In the first tick, before Bevy has propagated any transform.
    edit::<Intent>(&mut app, body).dash = true;
    assert_near([x_after(&mut app, body, 1), 0.0], [85.0, 0.0]);
    edit::<Transform>(&mut app, floor).translation.x += 50.0;
    assert_near([x_after(&mut app, body, 20), 0.0], [135.0, 0.0]);
    app.world_mut().entity_mut(wall).remove::<ChildOf>();
    assert_near([x_after(&mut app, body, 40), 0.0], [235.0, 0.0]);
    app.world_mut().despawn(floor);
    assert_near([x_after(&mut app, body, 4), 0.0], [250.0, 0.0]);
}

#[test]
fn a_shape_with_a_transform_that_is_not_finite_is_ignored_until_it_is_mended() {
    let mut app = game();
    let lost = Transform::from_xyz(f32::NAN, 0.0, 0.0);
    let wall = spawn(&mut app, (WallShape::new(Rectangle::new(20.0, 99.0)), lost));
    let body = runner(&mut app);
    assert_eq!(x_after(&mut app, body, 4), 15.0);
    edit::<Transform>(&mut app, wall).translation.x = 60.0;
    assert_eq!(x_after(&mut app, body, 20), 35.0);
}

#[test]
fn a_mirrored_one_way_wall_blocks_the_mirror_image_of_its_side() {
    let ledge = Segment2d::new(Vec2::new(50.0, 99.0), Vec2::new(50.0, -99.0));
    let kinds: [fn(&mut App, Entity, Segment2d); 3] = [
        |app, wall, ledge| insert(app, wall, Wall::new(ledge.point1(), ledge.point2())),
        |app, wall, ledge| insert(app, wall, WallShape::new(ledge)),
        |app, wall, ledge| insert(app, wall, MovingWalls::new(ledge)),
    ];
    for add_walls in kinds {
        let mut app = game();
        let wall = spawn(&mut app, (OneWay, Transform::from_scale(Vec3::new(-2.0, 1.0, 1.0))));
        add_walls(&mut app, wall, ledge);
        let body = spawn(&mut app, (Body::new(15.0), Intent::towards(Vec2::NEG_X)));
        assert_eq!(x_after(&mut app, body, 40), -150.0);
        insert(&mut app, body, Intent::towards(Vec2::X));
        assert_eq!(x_after(&mut app, body, 40), -115.0);
    }
}
