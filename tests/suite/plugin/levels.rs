//! Levels as assets.

use super::*;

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
    let walls = level_walls(&mut app).len();
    (app, body, walls)
}

#[test]
fn the_first_release_s_level_loads_whole_through_the_asset_server() {
    let (app, body, walls) = loaded("v1.level.ron");
    let tuning = get::<Body>(&app, body);
    let numbers =
        [tuning.radius(), tuning.speed, tuning.acceleration_time, tuning.braking_time, tuning.dash];
    assert_eq!((numbers, tuning.keep_speed_beyond), ([12.0, 300.0, 0.25, 0.125, 90.0], Some(20.0)));
    let actual = (walls, get::<Transform>(&app, body).translation.truncate());
    assert_eq!(actual, (2, Vec2::new(100.0, -100.0)));
    let (_, level) = app.world().resource::<Assets<LevelAsset>>().iter().next().unwrap();
    assert_eq!(
        (level.name.as_str(), level.goal.map(|goal| goal.radius), level.tuning.tick_rate),
        ("Every \"field\"", Some(30.0), 60.0)
    );
}

#[cfg(feature = "importers")]
#[test]
fn a_tiled_map_finds_its_tileset_through_the_asset_server() {
    assert_eq!(loaded("maps/slope.tmx").2, 3);
}

fn add_level(app: &mut App, wall_x: f64) -> Handle<LevelAsset> {
    let level = level::Level::new(DVec2::new(10.0, 0.0), vec![upright(wall_x).0]);
    app.world_mut().resource_mut::<Assets<LevelAsset>>().add(LevelAsset(level))
}

fn level_walls(app: &mut App) -> Vec<wallslide::collision::Segment> {
    let mut shapes = app.world_mut().query_filtered::<&WallShape, Allow<Disabled>>();
    shapes.iter(app.world()).flat_map(|shape| shape.segments()).collect()
}

fn wall_xs(app: &mut App) -> Vec<f64> {
    level_walls(app).iter().map(|wall| wall.a.x).collect()
}

fn settled_status(app: &mut App, root: Entity) -> LevelStatus {
    loop {
        app.update();
        let status = get(app, root);
        if status != LevelStatus::Loading {
            return status;
        }
    }
}

#[test]
fn the_walls_of_a_loaded_level_stop_a_dash_in_the_frame_that_both_are_spawned() {
    let mut app = game();
    add_screens(&mut app);
    let level = add_level(&mut app, 100.0);
    app.add_systems(OnEnter(Screen::Menu), move |mut commands: Commands| {
        commands.spawn(LevelWalls(level.clone()));
        commands.spawn((Body::new(15.0), Intent::default().with_dash(true)));
    });
    app.update();
    go_to(&mut app, Screen::Menu);
    assert_eq!(sent_in::<LevelReady>(&mut app, 1).len(), 1);
    assert_eq!(app.world_mut().query::<&Position>().single(app.world()).unwrap().x, 85.0);
    assert_eq!(sent_in::<LevelReady>(&mut app, 5), []);
}

#[test]
fn walls_follow_a_reload_while_disabled_another_level_and_a_removal() {
    let mut app = game();
    let level = add_level(&mut app, 100.0);
    let root = spawn(&mut app, LevelWalls(level.clone()));
    let own_child = spawn(&mut app, ChildOf(root));
    app.update();
    insert(&mut app, root, Disabled);
    let mut levels = app.world_mut().resource_mut::<Assets<LevelAsset>>();
    levels.get_mut(&level).unwrap().0.walls = vec![upright(200.0).0];
    sent_in::<LevelReady>(&mut app, 5);
    app.world_mut().entity_mut(root).remove::<Disabled>();
    app.update();
    assert_eq!(wall_xs(&mut app), [200.0]);

    let next = add_level(&mut app, 300.0);
    insert(&mut app, root, LevelWalls(next));
    app.update();
    assert_eq!(wall_xs(&mut app), [300.0]);

    app.world_mut().entity_mut(root).remove::<LevelWalls>();
    app.update();
    assert!(wall_xs(&mut app).is_empty());
    assert_eq!(app.world().get::<Children>(root).unwrap()[..], [own_child]);
}

#[test]
fn a_level_that_follows_its_transform_takes_its_start_along_and_leaves_the_tuning() {
    let mut app = game();
    let level = add_level(&mut app, 100.0);
    let turned = Transform::from_xyz(0.0, 50.0, 0.0).looking_to(Dir3::NEG_Z, Dir3::NEG_X);
    let root = spawn(&mut app, (LevelWalls(level), turned));
    let body = spawn(&mut app, (Body::new(7.0), StartAt(root)));
    app.update();
    assert_near(get::<Position>(&app, body), [0.0, 60.0]);
    assert_eq!(get::<Body>(&app, body), Body::new(7.0));
    insert(&mut app, body, Intent::towards(Vec2::Y));
    for (root_y, stop) in [(50.0, 143.0), (70.0, 163.0)] {
        edit::<Transform>(&mut app, root).translation.y = root_y;
        x_after(&mut app, body, 60);
        assert_near(get::<Position>(&app, body), [0.0, stop]);
    }
}

#[test]
fn a_level_that_cannot_be_read_says_so_once() {
    let mut app = game();
    let missing = app.world().resource::<AssetServer>().load("missing.level.ron");
    let root = spawn(&mut app, LevelWalls(missing));
    assert_eq!(settled_status(&mut app, root), LevelStatus::Failed);
    let failures = drain::<LevelFailed>(&mut app);
    let [failure] = &failures[..] else { panic!("{failures:?}") };
    assert!(failure.entity == root && failure.error.to_string().contains("missing.level.ron"));
    assert!(sent_in::<LevelFailed>(&mut app, 5).is_empty());
}

/// The box round the walls of a file that is loaded with these settings.
#[cfg(feature = "importers")]
fn extent(file: &'static str, choose: fn(&mut LevelSettings)) -> [[f64; 2]; 2] {
    let mut app = game();
    let level =
        app.world().resource::<AssetServer>().load_builder().with_settings(choose).load(file);
    let root = spawn(&mut app, LevelWalls(level));
    assert_eq!(settled_status(&mut app, root), LevelStatus::Ready);
    let boxes = level_walls(&mut app).into_iter().map(|wall| wall.bounds());
    let whole = boxes.reduce(wallslide::collision::Bounds::union).unwrap();
    [whole.min.into(), whole.max.into()]
}

#[cfg(feature = "importers")]
#[test]
fn settings_and_labels_choose_the_layers_the_level_and_the_scale() {
    let project = "maps/rooms.ldtk";
    let second = [[100.0, -16.0], [116.0, 0.0]];
    assert_eq!(extent(project, |_| {}), [[0.0, -16.0], [116.0, 0.0]]);
    assert_eq!(extent(project, |settings| settings.scale = 2.0), [[0.0, -32.0], [232.0, 0.0]]);
    assert_eq!(extent(project, |settings| settings.level = Some("Cellar".into())), second);
    assert_eq!(extent("maps/rooms.ldtk#Cellar", |_| {}), second);
    let water = extent(project, |settings| settings.layers = vec!["Water".into()]);
    assert_eq!(water, [[16.0, -16.0], [32.0, 0.0]]);
}

#[test]
fn a_meta_file_written_for_the_first_release_still_loads() {
    assert_eq!(loaded("v1-with-meta.level.ron").2, 1);
}

const YARD: &str = "(version: 2, start: (10, 0), radius: 10, walls: [((-300, -300), (-300, 300))],
    groups: [(name: \"Gate\", motion: Shuttle(by: (0, 64), seconds: 1), walls: [((200, 200), (250, 200))])],
    bodies: [
        (start: (50, 0), radius: 10, pushable: true),
        (start: (0, -200), radius: 10, steering: Chase),
        (start: (0, 100), radius: 10, steering: GoTo(point: (-100, 100))),
        (start: (100, -100), radius: 10, steering: Straight(velocity: (32, 0))),
    ])";

/// The level's entity, and its player.
fn enter_yard(app: &mut App, placed: Transform) -> [Entity; 2] {
    let level = LevelAsset(level::Level::from_ron(YARD).unwrap());
    let level = app.world_mut().resource_mut::<Assets<LevelAsset>>().add(level);
    [spawn(app, (LevelWalls(level.clone()), placed)), spawn(app, StartIn(level))]
}

fn spawned_bodies(app: &mut App) -> Vec<Entity> {
    let mut bodies = app.world_mut().query::<(Entity, &SpawnedBody)>();
    let mut bodies: Vec<_> = bodies.iter(app.world()).collect();
    bodies.sort_by_key(|(_, body)| body.index);
    bodies.into_iter().map(|(entity, _)| entity).collect()
}

#[test]
fn a_placed_level_brings_its_bodies_and_its_player_at_its_own_scale() {
    let mut app = game();
    let placed = Transform::from_xyz(1000.0, 0.0, 0.0).with_scale(Vec3::new(-2.0, 2.0, 1.0));
    let [root, player] = enter_yard(&mut app, placed);
    x_after(&mut app, player, 128);
    assert_near(get::<Position>(&app, player), [980.0, 0.0]);
    assert_eq!(get::<Body>(&app, player), Body::new(20.0));
    let [pushed, chaser, walker, runner] = spawned_bodies(&mut app)[..] else { panic!() };
    assert_eq!(get::<Body>(&app, pushed).radius(), 20.0);
    assert!(get::<Position>(&app, chaser).distance(DVec2::new(980.0, 0.0)) < 40.1);
    assert!(get::<Position>(&app, walker).distance(DVec2::new(1200.0, 200.0)) < 0.1);
    assert_near(get::<Position>(&app, runner), [672.0, -200.0]);

    insert(&mut app, player, Intent::towards(Vec2::NEG_X));
    assert!(x_after(&mut app, pushed, 30) < 850.0);
    app.world_mut().entity_mut(root).remove::<LevelWalls>();
    app.update();
    assert_eq!(spawned_bodies(&mut app), []);
}

#[test]
fn moving_a_level_moves_its_doors_their_sprites_and_its_bodies_and_spawns_nothing() {
    let mut app = game();
    let [root, player] = enter_yard(&mut app, Transform::default());
    x_after(&mut app, player, 32);
    let children = app.world().get::<Children>(root).unwrap().to_vec();
    let door = children[1];
    assert_eq!(get::<Name>(&app, door).as_str(), "Gate");
    let sprite = spawn(&mut app, (Transform::default(), ChildOf(door)));
    insert(&mut app, door, NoEasing);

    edit::<Transform>(&mut app, root).translation.x = 1000.0;
    app.update();
    assert_eq!(app.world().get::<Children>(root).unwrap().to_vec(), children);
    assert_near(get::<WallPose>(&app, door).translation, [1000.0, 33.0]);
    assert_near(get::<GlobalTransform>(&app, sprite).translation().xy(), [1000.0, 33.0]);
    let pushed = spawned_bodies(&mut app)[0];
    assert_near(get::<Position>(&app, pushed), [1050.0, 0.0]);
}

#[test]
fn a_level_brings_its_solids_and_tiles_each_on_its_layer() {
    use bevy::ecs::system::RunSystemOnce;
    use wallslide::collision::{Walls, solid_at};
    let (mut app, body, _) = loaded("v4.level.ron");
    let points = [
        [220.0, 20.0],
        [300.0, 80.0],
        [8.0, -8.0],
        [72.0, -24.0],
        [5.0, 55.0],
        [104.0, 88.0],
        [112.0, 88.0],
        [-40.0, 19.0],
    ];
    let layers = move |walls: WallQuery| {
        points.map(|point| Some(walls.wall_kind(solid_at(&walls, point.into())?).layer))
    };
    let layers = app.world_mut().run_system_once(layers).unwrap();
    assert_eq!(layers, [Some(0), None, Some(0), Some(1), Some(2), Some(2), None, Some(0)]);
    insert(&mut app, body, Intent::towards(Vec2::X));
    assert_eq!(x_after(&mut app, body, 30), 58.0);
}

#[cfg(feature = "importers")]
#[test]
fn a_world_finds_its_maps_by_a_pattern_and_lists_their_objects() {
    let (app, _, walls) = loaded("maps/rooms.world");
    let (_, level) = app.world().resource::<Assets<LevelAsset>>().iter().next().unwrap();
    let chests =
        level.objects.iter().map(|chest| (&*chest.class, chest.position.x, chest.number("gold")));
    assert_eq!((walls, chests.collect::<Vec<_>>()), (4, vec![("Chest", 224.0, Some(5.0))]));
}

#[cfg(feature = "importers")]
#[test]
fn loading_a_second_level_of_a_project_leaves_the_first_alone() {
    let mut app = game();
    let mut ready = Vec::new();
    let roots = ["maps/rooms.ldtk#Hall", "maps/rooms.ldtk#Cellar"].map(|name| {
        let level = app.world().resource::<AssetServer>().load(name);
        let root = spawn(&mut app, LevelWalls(level));
        assert_eq!(settled_status(&mut app, root), LevelStatus::Ready);
        ready.extend(sent_in::<LevelReady>(&mut app, 10).iter().map(|ready| ready.entity));
        root
    });
    assert_eq!(ready, roots);
}
