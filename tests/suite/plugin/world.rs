//! Layers, one-way walls, moving walls and solid bodies.

use bevy::ecs::system::SystemState;

use super::*;

fn piston(x: f32) -> impl Bundle {
    (MovingWalls([upright(0.0).0].into_iter().collect()), Transform::from_xyz(x, 0.0, 0.0))
}

fn shuttle(by: f64) -> Patrol {
    Patrol::new(Track::new(WallMotion::Shuttle { by: DVec2::X * by, seconds: 1.0 }))
}

#[test]
fn a_layer_stops_only_the_bodies_and_casts_that_do_not_ignore_it() {
    let mut app = game();
    let shore = spawn(&mut app, (upright(50.0), WallLayer(1)));
    let walker = runner(&mut app);
    let bullets = [runner(&mut app), runner(&mut app)];
    insert(&mut app, bullets[0], IgnoreLayers::new([1]));
    insert(&mut app, bullets[1], (IgnoreLayers::new([1]), Solid));
    assert_eq!(x_after(&mut app, walker, 40), 35.0);
    assert_eq!(bullets.map(|bullet| get::<Position>(&app, bullet).x), [150.0; 2]);

    let is_seen_through = |app: &mut App| {
        let mut state = SystemState::<WallQuery>::new(app.world_mut());
        let walls = state.get(app.world()).unwrap();
        walls.ignoring_layers(Layers::NONE.with(1)).cast_ray(Vec2::ZERO, Vec2::X * 99.0) == Ok(None)
    };
    assert!(is_seen_through(&mut app));
    app.world_mut().entity_mut(shore).remove::<WallLayer>();
    assert!(!is_seen_through(&mut app));
}

#[test]
fn a_one_way_wall_is_passed_from_its_right_only() {
    let mut app = game();
    spawn(&mut app, (Wall::new([50.0, 99.0], [50.0, -99.0]), OneWay));
    let body = runner(&mut app);
    assert_eq!(x_after(&mut app, body, 40), 150.0);
    insert(&mut app, body, Intent::towards(Vec2::NEG_X));
    assert_eq!(x_after(&mut app, body, 40), 65.0);
}

#[test]
fn a_transform_pushes_an_idle_body_waits_and_is_set_back_so_that_it_never_leaps() {
    let mut app = game();
    app.add_systems(Update, |mut door: Single<&mut Transform, With<MovingWalls>>| {
        door.translation.x += 4.0
    });
    let stop = spawn(&mut app, upright(100.0));
    let prefab = spawn(&mut app, Transform::from_xyz(-30.0, 0.0, 0.0));
    let door = spawn(&mut app, (piston(0.0), ChildOf(prefab)));
    let body = spawn(&mut app, Body::new(15.0));
    let began = sent_in::<WallContactBegan>(&mut app, 60);
    let actual: Vec<_> = began.iter().map(|began| (began.body, began.wall)).collect();
    assert_eq!(actual, [(body, door)]);
    let blocked = drain::<WallBlocked>(&mut app);
    assert_eq!(blocked.last().map(|blocked| (blocked.wall, blocked.body)), Some((door, body)));
    let waited_at = get::<WallPose>(&app, door).translation.x;
    assert!((waited_at - 70.0).abs() < 0.02 && (get::<Position>(&app, body).x - 85.0).abs() < 0.02);

    app.world_mut().despawn(stop);
    app.update();
    assert_near(get::<WallPose>(&app, door).translation, [waited_at + 4.0, 0.0]);
}

#[test]
fn an_exact_pose_can_ask_for_whole_turns_and_a_teleport_pushes_nothing() {
    let mut app = game();
    let vane = MovingWalls::new(Segment2d::new(Vec2::ZERO, Vec2::X * 100.0));
    let door = spawn(&mut app, (vane, TargetPose::default()));
    let body = spawn(&mut app, (Body::new(15.0), Position::new([0.0, 50.0])));
    app.update();
    let two_turns = TargetPose(Pose::new([0.0, 0.0], 2.0 * std::f64::consts::TAU));
    insert(&mut app, door, (two_turns, TeleportWalls));
    app.update();
    assert_eq!((get::<Position>(&app, body).y, get::<WallPose>(&app, door).0), (50.0, two_turns.0));
    insert(&mut app, door, TargetPose::default());
    app.update();
    assert!(get::<Position>(&app, body).length() > 114.9);
}

#[test]
fn a_door_and_the_body_that_it_pushes_are_drawn_together_and_stop_in_a_pause() {
    let mut app = game();
    add_screens(&mut app);
    app.configure_sets(FixedUpdate, WallslideSystems::Slide.run_if(in_state(Screen::Playing)));
    let door = spawn(&mut app, (piston(0.0), shuttle(144.0)));
    let body = spawn(&mut app, (Body::new(15.0), Position::new([15.0, 0.0])));
    set_frame_rate(&mut app, 144.0);
    film(&mut app, body, 5);
    for _ in 0..30 {
        let before = drawn(&app, body);
        app.update();
        assert_near(drawn(&app, body) - before, [1.0, 0.0]);
        assert_near(drawn(&app, body) - drawn(&app, door), [15.0, 0.0]);
    }
    go_to(&mut app, Screen::Menu);
    let places = film(&mut app, door, 20);
    assert!(places[5..].iter().all(|&place| place == places[5]));
}

#[test]
fn a_crush_is_reported_once_and_a_bullet_holds_no_door() {
    let mut app = game();
    spawn(&mut app, upright(100.0));
    let crusher = spawn(&mut app, (piston(0.0), shuttle(200.0), Crushes));
    let body = spawn(&mut app, (Body::new(15.0), Position::new([40.0, 0.0])));
    spawn(&mut app, (Body::new(15.0), Position::new([40.0, 99.0]), IgnoredByMovingWalls));
    let crushes = sent_in::<Crushed>(&mut app, 64);
    let actual: Vec<_> = crushes.iter().map(|crush| (crush.body, crush.wall)).collect();
    assert_eq!(actual, [(body, crusher)]);
    assert_near(get::<WallPose>(&app, crusher).translation, [200.0, 0.0]);
    assert!((get::<Position>(&app, body).x - 85.0).abs() < 0.02);
}

#[test]
fn moving_walls_are_found_by_casts_until_they_are_disabled() {
    let mut app = game();
    let door = spawn(&mut app, (piston(0.0), shuttle(64.0)));
    let cast = |app: &mut App| {
        app.update();
        let mut state = SystemState::<WallQuery>::new(app.world_mut());
        let hit = state.get(app.world()).unwrap().cast_ray([-10.0, 0.0], [99.0, 0.0]).unwrap();
        hit.map(|hit| (hit.wall, hit.distance))
    };
    assert_eq!([cast(&mut app), cast(&mut app)], [Some((door, 11.0)), Some((door, 12.0))]);
    insert(&mut app, door, Disabled);
    assert_eq!(cast(&mut app), None);
}

#[test]
fn a_solid_body_pushes_a_crate_up_to_a_firm_one_with_one_contact_each() {
    let mut app = game();
    let body = runner(&mut app);
    insert(&mut app, body, Solid);
    let ghost = runner(&mut app);
    let pushed = spawn(&mut app, (Body::new(15.0), Pushable, Position::new([50.0, 0.0])));
    let firm = spawn(&mut app, (Body::new(15.0), Solid, Position::new([150.0, 0.0])));
    let began = sent_in::<BodyContactBegan>(&mut app, 60);
    let actual: Vec<_> = began.iter().map(|began| (began.body, began.other)).collect();
    assert_eq!(actual, [(body, pushed), (pushed, firm)]);
    for (entity, x) in [(body, 90.0), (pushed, 120.0), (firm, 150.0), (ghost, 225.0)] {
        assert_near(get::<Position>(&app, entity), [x, 0.0]);
    }

    let mut state = SystemState::<BodyQuery>::new(app.world_mut());
    let bodies = state.get(app.world()).unwrap();
    assert_eq!(bodies.in_circle([200.0, 0.0], 40.0), Ok(vec![firm]));
    assert_eq!(
        bodies.cast_circle([300.0, 0.0], 0.0, [-999.0, 0.0]).unwrap().map(|hit| hit.body),
        Some(firm)
    );

    insert(&mut app, body, Intent::default());
    assert_eq!(sent_in::<BodyContactEnded>(&mut app, 3).len(), 2);
}

#[test]
fn a_crowd_among_doors_is_the_same_in_any_order_of_spawning_and_after_a_rollback() {
    let run = |numbers: Vec<u16>| {
        let mut app = game();
        spawn(&mut app, WallShape::new(Rectangle::new(900.0, 900.0)));
        let spin = Patrol::new(Track::new(WallMotion::Spin {
            pivot: DVec2::ZERO,
            degrees_per_second: 40.0,
        }));
        spawn(
            &mut app,
            (MovingWalls::new(Segment2d::new(Vec2::ZERO, Vec2::X * 300.0)), spin, Crushes),
        );
        let mut bodies = Vec::new();
        for number in numbers {
            let place = Vec2::new(f32::from(number % 26), f32::from(number / 26)) * 32.0 - 400.0;
            let intent = Intent::towards(Vec2::from_angle(number.into()));
            let body = spawn(
                &mut app,
                (Body::new(f64::from(6 + number % 9)), Solid, Position::new(place), intent),
            );
            if number % 3 == 0 {
                insert(&mut app, body, Pushable);
            }
            bodies.push((number, body));
        }
        bodies.sort();
        let ends = |app: &mut App| {
            x_after(app, bodies[0].1, 12);
            bodies.iter().map(|&(_, body)| get::<Position>(app, body)).collect::<Vec<_>>()
        };
        ends(&mut app);
        let saved = Snapshot::take(app.world_mut());
        let first = ends(&mut app);
        saved.restore(app.world_mut());
        assert!(ends(&mut app) == first);
        first
    };
    assert!(run((0..676).collect()) == run((0..676).rev().collect()));
}

#[test]
fn a_level_s_groups_are_spawned_and_placed_with_it() {
    let text = "(version: 2, start: (0, 0), ignores: [1], walls: [], groups: [
        (layer: 1, walls: [((20, -99), (20, 99))]),
        (motion: Shuttle(by: (100, 0), seconds: 0.5), once: true, walls: [((-20, -99), (-20, 99))])])";
    let mut app = game();
    let level = LevelAsset(level::Level::from_ron(text).unwrap());
    let level = app.world_mut().resource_mut::<Assets<LevelAsset>>().add(level);
    let turned = Transform::default().looking_to(Dir3::NEG_Z, Dir3::NEG_X);
    spawn(&mut app, (LevelWalls(level.clone()), turned));
    let body = spawn(&mut app, StartIn(level));
    x_after(&mut app, body, 40);
    assert_near(get::<Position>(&app, body), [0.0, 95.0]);
}

/// The far end of the door's one wall, as a cast finds it and as Bevy would draw a sprite there.
fn tip_of(app: &mut App, door: Entity) -> [DVec2; 2] {
    let hinge = get::<WallPose>(app, door).translation;
    let mut state = SystemState::<WallQuery>::new(app.world_mut());
    let wall = state.get(app.world()).unwrap().nearest_wall(hinge, 1.0).unwrap().unwrap().segment;
    let drawn = get::<GlobalTransform>(app, door).transform_point(Vec3::X * 100.0);
    [wall.a + wall.b - hinge, drawn.xy().as_dvec2()]
}

#[test]
fn a_door_is_scaled_and_mirrored_as_its_sprite_is() {
    let swing = WallMotion::Swing { pivot: DVec2::new(10.0, 0.0), degrees: 90.0, seconds: 0.25 };
    let mut track = Track::new(swing);
    track.once = true;
    for (parent, own, expected) in [
        ([-1.0, 1.0], [1.0, 1.0], [-10.0, 100.0]),
        ([1.0, -1.0], [0.5, 1.0], [10.0, -50.0]),
        ([1.0, 1.0], [-1.0, 1.0], [10.0, -100.0]),
        ([2.0, 0.5], [1.0, 1.0], [20.0, 50.0]),
    ] {
        let scaled = |scale: [f32; 2]| Transform::from_scale(Vec2::from(scale).extend(1.0));
        let mut app = game();
        let room = spawn(&mut app, scaled(parent));
        let walls = MovingWalls::new(Segment2d::new(Vec2::ZERO, Vec2::X * 100.0));
        let door = spawn(&mut app, (walls, Patrol::new(track), scaled(own), ChildOf(room)));
        film(&mut app, door, 20);
        for tip in tip_of(&mut app, door) {
            assert_near(tip, expected);
        }
    }
}

#[test]
fn flipping_a_door_sweeps_nothing() {
    let flips: [fn(&mut Transform); 2] =
        [|door| door.scale.x = -1.0, |door| door.rotate_y(std::f32::consts::PI)];
    for flip in flips {
        let mut app = game();
        let door = spawn(&mut app, MovingWalls::new(Segment2d::new(Vec2::ZERO, Vec2::X * 100.0)));
        let bodies =
            [50.0, -50.0].map(|y| spawn(&mut app, (Body::new(15.0), Position::new([0.0, y]))));
        app.update();
        flip(&mut edit::<Transform>(&mut app, door));
        assert_eq!(bodies.map(|body| x_after(&mut app, body, 2)), [0.0; 2]);
        assert_near(tip_of(&mut app, door)[0], [-100.0, 0.0]);
    }
}

#[test]
fn a_door_that_is_enabled_again_or_loaded_keeps_its_pose_and_pushes_from_there() {
    for is_loaded in [false, true] {
        let mut app = game();
        let target = TargetPose(Pose::new([100.0, 0.0], 0.0));
        if is_loaded {
            spawn(&mut app, (piston(0.0), target, WallPose(Pose::new([10.0, 0.0], 0.0))));
        } else {
            let door = spawn(&mut app, (piston(0.0), TargetPose::default()));
            app.update();
            insert(&mut app, door, (Disabled, target));
            app.update();
            app.world_mut().entity_mut(door).remove::<Disabled>();
        }
        let body = spawn(&mut app, (Body::new(15.0), Position::new([50.0, 0.0])));
        assert_near([x_after(&mut app, body, 1), 0.0], [115.0, 0.0]);
    }
}
