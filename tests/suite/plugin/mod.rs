//! The library, as a game uses it.

use std::time::Duration;

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use wallslide::*;

fn game() -> App {
    let mut app = App::new();
    let assets = AssetPlugin { file_path: "tests/fixtures".into(), ..default() };
    app.add_plugins((MinimalPlugins, assets, WallslidePlugin))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    app.update();
    app
}

fn upright(x: f64) -> Wall {
    Wall::new([x, -500.0], [x, 500.0])
}

fn runner(app: &mut App) -> Entity {
    app.world_mut().spawn((Body::new(15.0), Intent::towards(Vec2::X))).id()
}

fn add_runners(app: &mut App, count: usize) {
    for _ in 0..count {
        runner(app);
    }
}

fn x_after(app: &mut App, body: Entity, ticks: usize) -> f64 {
    for _ in 0..ticks {
        app.update();
    }
    app.world().get::<Position>(body).unwrap().x
}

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

/// A body unlike any other of its crowd, in a maze of nine cells by nine.
fn maze_walker(number: u32) -> (Body, Transform, Intent) {
    let cell = Vec2::new((number % 9) as f32, (number / 9 % 9) as f32);
    let mut body = Body::new(5.0 + f64::from(number % 23));
    body.acceleration_time = f64::from(number % 5) / 10.0;
    let place = Transform::from_translation((cell * 64.0 + 32.0).extend(0.0));
    (body, place, Intent::towards(Vec2::from_angle(number as f32)))
}

/// The state and the contact points of some of those bodies, after they have walked together.
fn walk_maze(numbers: std::ops::Range<u32>) -> Vec<(Position, Motion, Vec<collision::DVec2>)> {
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
fn each_body_of_a_crowd_in_a_large_level_sends_its_contact() {
    let mut app = game();
    let far_off = (0..9000).map(|n| upright(-100.0 - f64::from(n)));
    app.world_mut().spawn_batch(far_off);
    let wall = app.world_mut().spawn(upright(16.0)).id();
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
fn the_transform_is_eased_keeps_its_depth_and_teleports_when_written() {
    let mut app = game();
    let body = app
        .world_mut()
        .spawn((Body::new(15.0), Transform::from_xyz(10.0, 0.0, 7.0), Intent::towards(Vec2::X)))
        .id();
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(1.5 / 64.0)));
    app.update();
    assert_eq!(
        app.world().get::<Transform>(body).unwrap().translation,
        Vec3::new(11.875, 0.0, 7.0)
    );
    app.world_mut().get_mut::<Transform>(body).unwrap().translation.x = 500.0;
    assert_eq!(x_after(&mut app, body, 1), 507.5);
}

#[test]
fn a_written_position_is_drawn_at_once_and_not_eased_to() {
    let mut app = game();
    let body = runner(&mut app);
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(0.3 / 64.0)));
    x_after(&mut app, body, 4);
    app.world_mut().entity_mut(body).insert(Position([500.0, 0.0].into()));
    assert_eq!(x_after(&mut app, body, 1), 500.0);
    assert_eq!(app.world().get::<Transform>(body).unwrap().translation.x, 500.0);
}

#[test]
fn diagonals_are_no_faster_and_ramps_and_dashes_are_as_tuned() {
    let mut app = game();
    let diagonal = app.world_mut().spawn((Body::new(15.0), Intent::towards(Vec2::ONE))).id();
    let body = runner(&mut app);
    app.world_mut().get_mut::<Body>(body).unwrap().acceleration_time = 0.5;
    app.world_mut().get_mut::<Body>(body).unwrap().braking_time = 0.25;
    let speed_after = |app: &mut App, ticks| {
        (x_after(app, body, ticks), app.world().get::<Motion>(body).unwrap().velocity.x)
    };
    assert_eq!((speed_after(&mut app, 16).1, speed_after(&mut app, 48).1), (120.0, 240.0));
    assert!((app.world().get::<Position>(diagonal).unwrap().length() - 240.0).abs() < 1e-9);
    app.world_mut().entity_mut(body).insert(Intent::towards(Vec2::NAN));
    // Braking takes 16 ticks, at an even rate.
    assert_eq!([8, 7].map(|ticks| speed_after(&mut app, ticks).1), [120.0, 15.0]);
    let (x, speed) = speed_after(&mut app, 1);
    assert_eq!(speed, 0.0);
    app.world_mut().get_mut::<Intent>(body).unwrap().dash = true;
    assert!((x_after(&mut app, body, 5) - x - 150.0).abs() < 1e-6);
}

#[test]
fn values_past_the_limits_are_reported_and_move_nothing() {
    let mut app = game();
    app.world_mut().spawn(upright(f64::NAN));
    let body = app
        .world_mut()
        .spawn((Body::new(-1.0), SlideReport::default(), Intent::towards(Vec2::X)))
        .id();
    assert_eq!(x_after(&mut app, body, 3), 0.0);
    assert_eq!(
        app.world().get::<SlideReport>(body).unwrap().error.map(|error| error.name),
        Some("the radius")
    );
}

fn loaded(file: &'static str) -> (App, Entity, usize) {
    let mut app = game();
    let level = app.world().resource::<AssetServer>().load(file);
    app.world_mut().spawn(LevelWalls(level.clone()));
    let body = app.world_mut().spawn(StartIn(level.clone())).id();
    while app.world().get::<StartIn>(body).is_some() {
        assert!(!app.world().resource::<AssetServer>().load_state(&level).is_failed());
        app.update();
    }
    app.update();
    let walls = app.world_mut().query::<&Wall>().iter(app.world()).count();
    (app, body, walls)
}

#[test]
fn the_first_release_s_level_loads_whole_through_the_asset_server() {
    let (app, body, walls) = loaded("v1.level.ron");
    let Body(tuning) = app.world().get::<Body>(body).unwrap();
    let numbers = [
        tuning.radius,
        tuning.speed,
        tuning.acceleration_time,
        tuning.braking_time,
        tuning.dash,
        tuning.tick_rate,
    ];
    assert_eq!(
        (numbers, tuning.keep_speed_beyond),
        ([12.0, 300.0, 0.25, 0.125, 90.0, 60.0], Some(20.0))
    );
    assert_eq!(
        (walls, app.world().get::<Transform>(body).unwrap().translation.truncate()),
        (2, Vec2::new(100.0, -100.0))
    );
    let (_, level) = app.world().resource::<Assets<LevelAsset>>().iter().next().unwrap();
    assert_eq!(
        (level.name.as_str(), level.goal.map(|goal| goal.radius)),
        ("Every \"field\"", Some(30.0))
    );
}

#[cfg(feature = "importers")]
#[test]
fn a_tiled_map_finds_its_tileset_through_the_asset_server() {
    assert_eq!(loaded("maps/slope.tmx").2, 3);
}
