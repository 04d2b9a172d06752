use bevy_ecs_tiled::prelude::{TiledMap, TiledPlugin, TiledPluginConfig};

use super::*;

fn with_cave(anchor: TilemapAnchor, walls: TiledWalls) -> App {
    let mut app =
        game(TiledPlugin(TiledPluginConfig { tiled_types_export_file: None, ..default() }));
    let map = TiledMap(app.world().resource::<AssetServer>().load("cave.tmx"));
    app.world_mut().spawn((map, anchor, walls));
    wait_for::<TileStorage>(&mut app);
    app
}

/// As Tiled has them, with y down: rock, floor, water, the two halves of two flipped slopes, an ellipse, and the two
/// halves of a slope that is an object.
const POINTS: [[f32; 2]; 10] = [
    [8.0, 8.0],
    [88.0, 56.0],
    [40.0, 40.0],
    [158.0, 20.0],
    [146.0, 28.0],
    [158.0, 92.0],
    [146.0, 84.0],
    [106.0, 26.0],
    [114.0, 86.0],
    [134.0, 78.0],
];

#[test]
fn tiles_their_shapes_and_objects_block_where_they_are_drawn_whatever_the_anchor() {
    let corners = [
        (TilemapAnchor::TopLeft, [0.0, 0.0]),
        (TilemapAnchor::Center, [-88.0, 56.0]),
        (TilemapAnchor::None, [-8.0, 104.0]),
    ];
    for (anchor, [left, top]) in corners {
        let mut app = with_cave(anchor, TiledWalls::layer("walls").and_layer("Water", 1));
        let layers = layers_at(&mut app, POINTS.map(|[x, y]| [left + x, top - y]));
        assert_eq!(
            layers,
            [Some(0), None, Some(1), Some(0), None, Some(0), None, Some(0), Some(0), None],
            "{anchor:?}"
        );
        assert_eq!(stop_of_walk(&mut app, [left + 88.0, top - 56.0]), f64::from(left) + 122.0);
        assert_eq!(stop_of_walk(&mut app, [left + 40.0, top - 72.0]), f64::from(left) + 50.0);
    }
}

#[test]
fn tile_shapes_alone_can_be_asked_for() {
    let mut app = with_cave(TilemapAnchor::TopLeft, TiledWalls::tile_shapes());
    let blocks = layers_at(&mut app, POINTS.map(|[x, y]| [x, -y])).map(|layer| layer.is_some());
    assert_eq!(blocks, [false, false, false, true, false, true, false, false, true, false]);
}

#[test]
fn the_walls_follow_a_tile_that_is_changed_or_despawned() {
    let mut app = with_cave(TilemapAnchor::TopLeft, TiledWalls::layer("Walls"));
    let (from, by) = (Vec2::new(88.0, -56.0), Vec2::X * 99.0);
    let (pillar, _) = tile_hit(&mut app, from, by);
    app.world_mut()
        .entity_mut(pillar)
        .insert((TileTextureIndex(3), TileFlip { x: true, ..default() }));
    app.update();
    assert_eq!(tile_hit(&mut app, from, by), (pillar, 48.0));
    app.world_mut().despawn(pillar);
    app.update();
    assert_eq!(tile_hit(&mut app, from, by).1, 72.0);
}
