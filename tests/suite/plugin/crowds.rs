//! Bodies in numbers that are moved on several threads.

use super::*;

/// A body unlike any other of its crowd, in a maze of nine cells by nine.
fn maze_walker(number: u32) -> (Body, Transform, Intent) {
    let cell = Vec2::new((number % 9) as f32, (number / 9 % 9) as f32);
    let mut body = Body::new(5.0 + f64::from(number % 23));
    body.acceleration_time = f64::from(number % 5) / 10.0;
    let place = Transform::from_translation((cell * 64.0 + 32.0).extend(0.0));
    (body, place, Intent::towards(Vec2::from_angle(number as f32)))
}

/// The state and the contact points of some of those bodies, after they have walked together.
fn walk_maze(numbers: std::ops::Range<u32>) -> Vec<(Position, Motion, Vec<DVec2>)> {
    let mut app = game();
    app.world_mut().spawn_batch(level::maze(9, 9, 1).walls.into_iter().map(Wall));
    let bodies: Vec<_> = app.world_mut().spawn_batch(numbers.map(maze_walker)).collect();
    x_after(&mut app, bodies[0], 39);
    app.world_mut().resource_mut::<Messages<WallContact>>().clear();
    app.update();
    let contacts: Vec<_> =
        app.world_mut().resource_mut::<Messages<WallContact>>().drain().collect();
    let senders =
        contacts.iter().map(|contact| bodies.iter().position(|&body| body == contact.body));
    assert!(senders.is_sorted(), "contacts come in the bodies' order");
    let state = |&body: &Entity| {
        let own = contacts.iter().filter(|contact| contact.body == body);
        let world = app.world();
        (
            *world.get(body).unwrap(),
            *world.get(body).unwrap(),
            own.map(|contact| contact.point).collect(),
        )
    };
    bodies.iter().map(state).collect()
}

#[test]
fn each_body_of_a_crowd_on_many_threads_moves_as_it_does_in_a_small_group() {
    let together = walk_maze(0..2000);
    let apart: Vec<_> =
        (0..20).flat_map(|group| walk_maze(100 * group..100 * (group + 1))).collect();
    assert!(together.iter().filter(|(.., contacts)| !contacts.is_empty()).count() > 1000);
    assert!(together == apart);
}

#[test]
fn each_body_of_a_crowd_in_a_large_level_sends_its_contact() {
    let mut app = game();
    let far_off = (0..9000).map(|n| upright(-100.0 - f64::from(n)));
    app.world_mut().spawn_batch(far_off);
    let wall = spawn(&mut app, upright(16.0));
    let mut bodies: Vec<_> = (0..601).map(|_| runner(&mut app)).collect();
    app.update();
    let mut messages = app.world_mut().resource_mut::<Messages<WallContact>>();
    let mut pressing: Vec<_> = messages
        .drain()
        .filter(|contact| contact.wall == wall)
        .map(|contact| contact.body)
        .collect();
    bodies.sort();
    pressing.sort();
    assert_eq!(pressing, bodies);
}

#[test]
fn contacts_keep_the_bodies_order_over_tables_of_any_size_solid_or_not() {
    for is_solid in [false, true] {
        let mut app = game();
        spawn(&mut app, Wall::new([16.0, -100.0], [16.0, 1e5]));
        // The bodies are in three tables, which a query would take in another order.
        let mut bodies = Vec::new();
        for number in 0..700 {
            let body =
                spawn(&mut app, (Body::new(15.0), Position::new([0.0, 40.0 * f64::from(number)])));
            let mut entity = app.world_mut().entity_mut(body);
            if is_solid {
                entity.insert(Solid);
            }
            if number % 3 == 0 {
                entity.insert(NoEasing);
            }
            if number >= 690 {
                entity.insert(DrawOnlyTransform);
            }
            bodies.push(body);
        }
        for &body in &bodies {
            insert(&mut app, body, Intent::towards(Vec2::X));
        }
        let contacts = sent_in::<WallContact>(&mut app, 1);
        assert!(contacts.iter().map(|contact| contact.body).eq(bodies.iter().copied()));
        for (number, body) in (0..700).zip(bodies) {
            assert_near(get::<Position>(&app, body), [1.0, 40.0 * f64::from(number)]);
        }
    }
}

#[test]
fn bodies_on_one_point_part_in_the_same_way_whatever_order_a_query_has_them_in() {
    let ends = |is_shuffled: bool| {
        let mut app = game();
        let bodies = [(); 4].map(|()| spawn(&mut app, (Body::new(5.0), Solid)));
        if is_shuffled {
            app.world_mut().entity_mut(bodies[0]).insert(NoEasing).remove::<NoEasing>();
        }
        x_after(&mut app, bodies[0], 30);
        bodies.map(|body| get::<Position>(&app, body))
    };
    assert_eq!(ends(true), ends(false));
}
