//! Walls, shapes and prefabs.

use std::f32::consts::FRAC_PI_2;

use super::*;

#[test]
fn walls_can_be_replaced_disabled_and_despawned() {
    // A crowd is moved on several threads.
    for crowd in [0, 600] {
        let mut app = game();
        let body = runner(&mut app);
        let wall = app.world_mut().spawn(upright(100.0)).id();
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
    assert_eq!(
        (contact.body, contact.normal.x, app.world().get::<Wall>(contact.wall)),
        (body, -1.0, Some(&upright(16.0)))
    );
}

#[test]
fn a_game_s_own_disabling_component_opens_a_wall_to_any_number_of_bodies() {
    #[derive(Component)]
    struct Open;

    for crowd in [0, 600] {
        let mut app = App::new();
        app.register_disabling_component::<Open>();
        app.add_plugins((MinimalPlugins, WallslidePlugin));
        app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1)).update();
        // A wall past the limits is in the query and not the index, and must not cancel that out.
        app.world_mut().spawn(upright(f64::NAN));
        let near = app.world_mut().spawn(upright(100.0)).id();
        let far = app.world_mut().spawn((upright(200.0), Open)).id();
        let body = runner(&mut app);
        add_runners(&mut app, crowd);
        assert_eq!(x_after(&mut app, body, 40), 85.0);
        app.world_mut().entity_mut(near).insert(Open);
        app.world_mut().entity_mut(far).remove::<Open>();
        assert_eq!(x_after(&mut app, body, 40), 185.0);
    }
}

#[test]
fn a_kept_report_never_names_a_later_wall() {
    let mut app = game();
    let old = spawn(&mut app, upright(16.0));
    let body = runner(&mut app);
    insert(&mut app, body, SlideReport::default());
    app.update();
    let number = get::<SlideReport>(&app, body).contacts()[0].wall;
    assert_eq!(get::<SlideReport>(&app, body).path().len(), 1);
    let named = |app: &mut App| {
        app.world_mut()
            .run_system_cached_with(|In(number), walls: WallQuery| walls.entity(number), number)
            .unwrap()
    };
    assert_eq!(named(&mut app), Some(old));
    app.world_mut().despawn(old);
    let new = spawn(&mut app, upright(16.0));
    assert_eq!(named(&mut app), None);
    assert_eq!(sent_in::<WallContact>(&mut app, 1).last().unwrap().wall, new);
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
fn only_walls_that_opt_in_follow_a_turned_scaled_and_nested_prefab() {
    let mut app = game();
    let turned =
        Transform::from_xyz(300.0, 0.0, 0.0).with_rotation(Quat::from_rotation_z(FRAC_PI_2));
    let floor = spawn(&mut app, turned);
    let room = spawn(&mut app, (Transform::from_scale(Vec3::splat(2.0)), ChildOf(floor)));
    let wall = spawn(&mut app, (Wall::new([-50.0, 100.0], [50.0, 100.0]), ChildOf(room)));
    insert(&mut app, wall, FollowTransform);
    spawn(&mut app, (upright(250.0), Transform::from_xyz(-200.0, 0.0, 0.0), ChildOf(room)));
    let body = runner(&mut app);
    // In the first tick, before Bevy has propagated any transform.
    edit::<Intent>(&mut app, body).dash = true;
    assert_near([x_after(&mut app, body, 1), 0.0], [85.0, 0.0]);
    edit::<Transform>(&mut app, floor).translation.x += 50.0;
    assert_near([x_after(&mut app, body, 20), 0.0], [135.0, 0.0]);
    app.world_mut().entity_mut(wall).remove::<FollowTransform>();
    assert_eq!(x_after(&mut app, body, 40), 235.0);
    app.world_mut().despawn(floor);
    assert_eq!(x_after(&mut app, body, 4), 250.0);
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
