//! Bodies that have parents.

use super::*;

/// Where Bevy would draw it.
fn drawn_in_world(app: &App, entity: Entity) -> Vec2 {
    get::<GlobalTransform>(app, entity).translation().xy()
}

#[test]
fn a_body_in_a_room_is_drawn_at_the_wall_that_stops_it_and_goes_where_the_room_does() {
    let mirrored = Vec3::new(-2.0, 2.0, 1.0);
    for (scale, angle) in [(Vec3::ONE, 0.0), (mirrored, std::f32::consts::FRAC_PI_2)] {
        let mut app = game();
        let placed =
            Transform::from_xyz(1000.0, 0.0, 0.0).with_rotation(Quat::from_rotation_z(angle));
        let walls = WallShape::new(Rectangle::from_length(200.0 / scale.y));
        let room = spawn(&mut app, (walls, placed.with_scale(scale)));
        let body = spawn(&mut app, (Body::new(15.0), Intent::towards(Vec2::X), ChildOf(room)));
        assert_near(get::<Position>(&app, body), [1000.0, 0.0]);
        x_after(&mut app, body, 40);
        assert!(drawn_in_world(&app, body).distance(Vec2::new(1085.0, 0.0)) < 1e-3);

        edit::<Transform>(&mut app, room).translation.y = 700.0;
        x_after(&mut app, body, 2);
        assert_near(get::<Position>(&app, body), [1085.0, 700.0]);
        assert!(drawn_in_world(&app, body).distance(Vec2::new(1085.0, 700.0)) < 1e-3);
    }
}

#[test]
fn a_position_is_in_the_world_and_a_transform_is_in_the_parent() {
    let mut app = game();
    let room = spawn(&mut app, Transform::from_xyz(1000.0, 0.0, 0.0));
    let by_position =
        spawn(&mut app, (Body::new(15.0), Position::new([1020.0, 5.0]), ChildOf(room)));
    let adopted = spawn(&mut app, (Body::new(15.0), Transform::from_xyz(20.0, 5.0, 0.0)));
    insert(&mut app, adopted, ChildOf(room));
    app.update();
    for body in [by_position, adopted] {
        assert_near(get::<Position>(&app, body), [1020.0, 5.0]);
        assert_near(drawn(&app, body), [20.0, 5.0]);
        edit::<Transform>(&mut app, body).translation.x = -30.0;
        assert_eq!(x_after(&mut app, body, 1), 970.0);
    }
}

#[test]
fn a_parent_that_is_scaled_to_nothing_and_back_loses_no_body() {
    let mut app = game();
    let room = spawn(&mut app, Transform::from_xyz(1000.0, 0.0, 0.0));
    let body =
        spawn(&mut app, (Body::new(15.0), Transform::from_xyz(20.0, 0.0, 0.0), ChildOf(room)));
    for scale in [Vec3::ZERO, Vec3::ONE] {
        edit::<Transform>(&mut app, room).scale = scale;
        assert_eq!(x_after(&mut app, body, 2), 1020.0);
    }
}

#[test]
fn a_body_rides_on_a_body_at_any_frame_rate_and_rolls_back_with_it() {
    let mut app = game();
    let carrier = runner(&mut app);
    let rider =
        spawn(&mut app, (Body::new(5.0), Transform::from_xyz(0.0, 30.0, 0.0), ChildOf(carrier)));
    set_frame_rate(&mut app, 144.0);
    for _ in 0..30 {
        app.update();
        assert_near(drawn(&app, rider), [0.0, 30.0]);
        assert_near(get::<Position>(&app, rider).0 - get::<Position>(&app, carrier).0, [0.0, 30.0]);
    }
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    let saved = Snapshot::take(app.world_mut());
    let first = x_after(&mut app, rider, 20);
    saved.restore(app.world_mut());
    assert_eq!(x_after(&mut app, rider, 20), first);
}
