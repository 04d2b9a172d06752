//! Asking about walls.

use bevy::ecs::system::SystemState;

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
fn a_ray_cast_again_from_its_hit_can_ignore_that_wall() {
    let mut app = game();
    spawn(&mut app, Wall::new([70.1, -900.3], [133.7, 911.9]));
    let behind = spawn(&mut app, Wall::new([-50.0, -5000.0], [-50.0, 5000.0]));
    let mut state = SystemState::<WallQuery>::new(app.world_mut());
    let walls = state.get(app.world()).unwrap();
    for step in -50..50 {
        let beam = DVec2::new(1000.0, f64::from(step) * 7.3);
        let hit = walls.cast_ray(Vec2::ZERO, beam).unwrap().unwrap();
        let next = walls.ignoring(hit.wall).cast_ray(hit.point, beam.reflect(hit.normal));
        assert_eq!(next.unwrap().unwrap().wall, behind);
    }
}
