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

fn add_level(app: &mut App, wall_x: f64) -> Handle<LevelAsset> {
    let level = level::Level::new(DVec2::new(10.0, 0.0), vec![upright(wall_x).0]);
    app.world_mut().resource_mut::<Assets<LevelAsset>>().add(LevelAsset(level))
}

/// The x of each wall's first end, disabled or not.
fn wall_xs(app: &mut App) -> Vec<f64> {
    let mut walls = app.world_mut().query_filtered::<&Wall, Allow<Disabled>>();
    walls.iter(app.world()).map(|wall| wall.a.x).collect()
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
    let root = spawn(&mut app, (LevelWalls(level), FollowTransform, turned));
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
    let mut walls = app.world_mut().query::<&Wall>();
    let boxes = walls.iter(app.world()).map(|wall| wall.bounds());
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
