use bevy_ecs_ldtk::prelude::*;

use super::*;

fn with_cave(mut app: App) -> App {
    let ldtk_handle = app.world().resource::<AssetServer>().load("cave.ldtk").into();
    let walls = LdtkWalls::layer("walls").with_value("Walls", 2, Tile::WATER);
    let transform = Transform::from_xyz(1000.0, 0.0, 0.0);
    app.insert_resource(LevelSelection::index(0));
    app.world_mut().spawn((LdtkWorldBundle { ldtk_handle, transform, ..default() }, walls));
    wait_for::<TileStorage>(&mut app);
    app
}

/// Rock, floor and water.
const POINTS: [[f32; 2]; 3] = [[1040.0, 8.0], [1088.0, 56.0], [1040.0, 72.0]];

#[test]
fn the_walls_follow_the_cells_and_the_level_that_is_chosen() {
    let mut app = with_cave(game(LdtkPlugin));
    assert_eq!(layers_at(&mut app, POINTS), [Some(0), None, Some(1)]);
    assert_eq!(stop_of_walk(&mut app, POINTS[1]), 1122.0);
    let (pillar, _) = tile_hit(&mut app, POINTS[1].into(), Vec2::X * 99.0);
    app.world_mut().get_mut::<IntGridCell>(pillar).unwrap().value = 0;
    assert_eq!(stop_of_walk(&mut app, POINTS[1]), 1154.0);

    app.insert_resource(LevelSelection::index(1));
    run(&mut app, 4);
    assert_eq!(layers_at(&mut app, POINTS), [Some(0), None, None]);
    assert_eq!(stop_of_walk(&mut app, [1024.0, 24.0]), 1026.0);
}

#[derive(Bundle, Default)]
struct Rock {
    name: Name,
}

impl LdtkIntCell for Rock {
    fn bundle_int_cell(_: IntGridCell, _: &LayerInstance) -> Self {
        Self::default()
    }
}

#[test]
fn a_value_that_the_game_has_a_bundle_for_still_blocks() {
    let mut app = game(LdtkPlugin);
    app.register_ldtk_int_cell::<Rock>(1);
    assert_eq!(layers_at(&mut with_cave(app), POINTS), [Some(0), None, Some(1)]);
}

#[test]
fn a_level_s_label_is_still_a_level_asset_when_the_plugin_is_added_after_ours() {
    let mut app = game(LdtkPlugin);
    let level = app.world().resource::<AssetServer>().load("cave.ldtk#Cellar");
    app.world_mut().spawn(LevelWalls(level));
    wait_for::<WallShape>(&mut app);
    assert_eq!(stop_of_walk(&mut app, [24.0, -24.0]), 26.0);
}
