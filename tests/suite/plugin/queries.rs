//! Asking about walls.

use bevy::ecs::system::SystemState;

use wallslide::{ChangeCursor, WallHit};

use super::*;

#[test]
fn casts_and_searches_name_entities_and_take_vec2() {
    let mut app = game();
    let near = spawn(&mut app, upright(100.0));
    let block = WallShape::new(Rectangle::new(100.0, 100.0));
    let far = spawn(&mut app, (block, Transform::from_xyz(300.0, 0.0, 0.0)));
    let mut state = SystemState::<WallQuery>::new(app.world_mut());
    let walls = state.get(app.world()).unwrap();
    let found = |hit: Result<Option<WallHit>, _>| hit.unwrap().map(|hit| (hit.wall, hit.distance));
    let beam = Vec2::X * 1000.0;

    assert_eq!(found(walls.cast_ray(Vec2::ZERO, beam)), Some((near, 100.0)));
    assert_eq!(found(walls.cast_ray(Vec2::ZERO, -beam)), None);
    assert_eq!(found(walls.cast_circle(Vec2::ZERO, 10.0, beam)), Some((near, 90.0)));
    assert_eq!(found(walls.nearest_wall(Vec2::new(240.0, 0.0), 99.0)), Some((far, 10.0)));
    assert_eq!([85.0, 86.0].map(|x| walls.fits([x, 0.0], 15.0)), [Ok(true), Ok(false)]);
    assert!(walls.cast_ray(Vec2::NAN, beam).is_err());

    let others = walls.ignoring(near);
    assert_eq!(found(others.cast_circle(Vec2::ZERO, 10.0, beam)), Some((far, 240.0)));
    assert_eq!(found(others.nearest_wall(Vec2::ZERO, f64::INFINITY)), Some((far, 250.0)));
    assert_eq!(others.fits([86.0, 0.0], 15.0), Ok(true));
    let slid = wallslide::collision::slide(&others, DVec2::ZERO, 15.0, beam.into()).unwrap();
    assert_eq!(slid.position.x, 235.0);
}

#[test]
fn a_laser_bounces_round_a_room_that_is_one_shape() {
    let mut app = game();
    let turned = Transform::from_rotation(Quat::from_rotation_z(0.3));
    spawn(&mut app, (WallShape::new(Rectangle::new(600.0, 400.0)), turned));
    let mut state = SystemState::<WallQuery>::new(app.world_mut());
    let walls = state.get(app.world()).unwrap();
    for step in -50..50 {
        let beam = DVec2::new(1000.0, f64::from(step) * 7.3);
        let hit = walls.cast_ray(Vec2::ZERO, beam).unwrap().unwrap();
        let next = walls.cast_ray(hit.point, beam.reflect(hit.normal)).unwrap().unwrap();
        assert!(next.wall == hit.wall && next.index != hit.index && next.distance > 0.0);
    }
}

#[test]
fn each_cursor_reads_each_change_once_and_is_told_when_it_has_missed_some() {
    let layers_changed = |app: &mut App, cursor: &mut ChangeCursor| {
        let mut state = SystemState::<WallQuery>::new(app.world_mut());
        let walls = state.get(app.world()).unwrap();
        walls.changes(cursor).map(|changes| changes.map(|change| change.layers).collect::<Vec<_>>())
    };
    let mut app = game();
    let [mut eager, mut lazy] = [ChangeCursor::default(); 2];
    let actual = [&mut eager, &mut lazy].map(|cursor| layers_changed(&mut app, cursor));
    assert_eq!(actual, [None, None]);
    let wall = spawn(&mut app, (upright(9.0), WallLayer(3), Transform::default()));
    assert_eq!(layers_changed(&mut app, &mut eager), Some(vec![Layers(8)]));
    edit::<Transform>(&mut app, wall).translation.z = 5.0;
    app.update();
    assert_eq!(layers_changed(&mut app, &mut eager), Some(vec![]));
    app.world_mut().despawn(wall);
    assert_eq!(layers_changed(&mut app, &mut lazy), Some(vec![Layers(8); 2]));

    app.world_mut().spawn_batch((0..2000).map(|x| upright(x.into())));
    assert_eq!(layers_changed(&mut app, &mut lazy), None);
    assert_eq!(layers_changed(&mut app, &mut lazy), Some(vec![]));
}
