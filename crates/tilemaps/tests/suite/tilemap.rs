use super::*;

const SIZE: TilemapSize = TilemapSize::new(4, 3);
const CELL: TilemapGridSize = TilemapGridSize::new(32.0, 16.0);
const PICTURE: TilemapTileSize = TilemapTileSize::new(32.0, 16.0);
const ROCK: TilePos = TilePos::new(2, 1);

/// With one tile of rock. The textures are floor, rock, water and a slope.
fn spawn_map(app: &mut App, map_type: TilemapType, anchor: TilemapAnchor) -> (Entity, Entity) {
    let map = app.world_mut().spawn_empty().id();
    let mut storage = TileStorage::empty(SIZE);
    for position in (0..SIZE.y).flat_map(|y| (0..SIZE.x).map(move |x| TilePos::new(x, y))) {
        let texture_index = TileTextureIndex((position == ROCK).into());
        let tile = TileBundle { position, texture_index, tilemap_id: TilemapId(map), ..default() };
        storage.set(&position, app.world_mut().spawn(tile).id());
    }
    let rock = storage.get(&ROCK).unwrap();
    let tiles = [Tile::OPEN, Tile::SOLID, Tile::WATER, TileShape::BottomLeft.into()];
    app.world_mut().entity_mut(map).insert((
        TilemapBundle {
            size: SIZE,
            grid_size: CELL,
            tile_size: PICTURE,
            storage,
            map_type,
            anchor,
            ..default()
        },
        WallsByTexture::new(move |index| tiles[index as usize]),
    ));
    app.update();
    (map, rock)
}

/// It is checked against the plugin's own way from a point to a tile.
#[test]
fn the_walls_are_on_the_tile_for_every_type_of_map_and_anchor() {
    use HexCoordSystem::*;
    let hexagons = [Row, RowEven, RowOdd, Column, ColumnEven, ColumnOdd].map(TilemapType::Hexagon);
    let others = [
        TilemapType::Square,
        TilemapType::Isometric(IsoCoordSystem::Diamond),
        TilemapType::Isometric(IsoCoordSystem::Staggered),
    ];
    let mut app = game(TilemapPlugin);
    for map_type in hexagons.into_iter().chain(others) {
        let (map, rock) = spawn_map(&mut app, map_type, TilemapAnchor::None);
        let transform = Transform::from_xyz(500.0, -70.0, 0.0).with_scale(Vec3::splat(2.0));
        for anchor in [
            TilemapAnchor::Center,
            TilemapAnchor::TopLeft,
            TilemapAnchor::Custom(Vec2::new(0.3, -0.1)),
        ] {
            app.world_mut().entity_mut(map).insert((anchor, transform));
            app.update();
            let middle = ROCK.center_in_world(&SIZE, &CELL, &PICTURE, &map_type, &anchor);
            let points: [Vec2; 60] =
                std::array::from_fn(|n| middle + Vec2::from_angle(n as f32) * 0.31 * n as f32);
            let tile_at =
                |point| TilePos::from_world_pos(&point, &SIZE, &CELL, &PICTURE, &map_type, &anchor);
            let in_world = |point: Vec2| transform.transform_point(point.extend(0.0)).xy();
            let expected = points.map(|point| (tile_at(point) == Some(ROCK)).then_some(0));
            assert_eq!(
                layers_at(&mut app, points.map(|point| in_world(point).into())),
                expected,
                "{map_type:?}, {anchor:?}"
            );
            assert_eq!(tile_hit(&mut app, in_world(middle) + 99.0, Vec2::splat(-99.0)).0, rock);
        }
        app.world_mut().despawn(map);
    }
}

#[test]
fn the_walls_follow_a_tile_that_is_changed_moved_or_despawned() {
    let mut app = game(TilemapPlugin);
    let (_, rock) = spawn_map(&mut app, TilemapType::Square, TilemapAnchor::BottomLeft);
    assert_eq!(stop_of_walk(&mut app, [0.0, 24.0]), 58.0);
    let changes: [(fn(&mut EntityWorldMut), _); 6] = [
        (|tile| _ = tile.insert(TileTextureIndex(2)), [Some(1), Some(1), None]),
        (|tile| _ = tile.insert(TileTextureIndex(3)), [Some(0), None, None]),
        (|tile| _ = tile.insert(TileFlip { x: true, ..default() }), [None, Some(0), None]),
        (|tile| _ = tile.insert(TileTextureIndex(0)), [None; 3]),
        (|tile| _ = tile.insert(WallTile::default()), [Some(0), Some(0), None]),
        (|tile| _ = tile.insert(TilePos::new(0, 0)), [None, None, Some(0)]),
    ];
    let points = [[66.0, 24.0], [94.0, 24.0], [16.0, 8.0]];
    for (change, expected) in changes {
        change(&mut app.world_mut().entity_mut(rock));
        app.update();
        assert_eq!(layers_at(&mut app, points), expected);
    }
    app.world_mut().despawn(rock);
    app.update();
    assert_eq!(layers_at(&mut app, points), [None; 3]);
}

#[test]
fn a_tile_that_takes_another_s_place_stays_when_that_one_goes() {
    for map_type in [TilemapType::Square, TilemapType::Hexagon(HexCoordSystem::Row)] {
        let mut app = game(TilemapPlugin);
        let (map, old) = spawn_map(&mut app, map_type, TilemapAnchor::None);
        let middle = ROCK.center_in_world(&SIZE, &CELL, &PICTURE, &map_type, &TilemapAnchor::None);
        let water = TileBundle {
            position: ROCK,
            texture_index: TileTextureIndex(2),
            tilemap_id: TilemapId(map),
            ..default()
        };
        app.world_mut().spawn(water);
        app.update();
        app.world_mut().despawn(old);
        app.update();
        assert_eq!(layers_at(&mut app, [middle.into()]), [Some(1)]);
    }
}
