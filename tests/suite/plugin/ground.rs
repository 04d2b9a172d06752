//! Solids and grids of tiles.

use bevy::ecs::system::RunSystemOnce;
use wallslide::collision::Outcome;

use super::*;

fn block(x: f32) -> impl Bundle {
    (WallShape::solid(Rectangle::new(100.0, 400.0)), Transform::from_xyz(x, 0.0, 0.0))
}

/// Tiles of 40, with the lower left corner here.
fn grid(rows: &[&str], x: f32, y: f32) -> (TileWalls, Transform) {
    let grid = TileGrid::from_rows([40.0, 40.0], rows).unwrap();
    (TileWalls::new(grid), Transform::from_xyz(x, y, 0.0))
}

fn ask<T: 'static>(app: &mut App, question: impl Fn(&WallQuery) -> T + Send + Sync + 'static) -> T {
    app.world_mut().run_system_once(move |walls: WallQuery| question(&walls)).unwrap()
}

#[test]
fn a_body_is_put_out_of_a_solid_however_it_comes_to_be_inside() {
    let ways: [fn(&mut App, Entity, Entity); 4] = [
        |app, body, _| insert(app, body, Position(DVec2::new(510.0, 0.0))),
        |app, _, solid| edit::<Transform>(app, solid).translation.x = -10.0,
        |app, _, _| _ = spawn(app, block(-10.0)),
        |app, _, _| _ = spawn(app, grid(&["###"; 9], -80.0, -180.0)),
    ];
    for (way, x) in ways.into_iter().zip([565.0, 55.0, 55.0, 55.0]) {
        let mut app = game();
        let solid = spawn(&mut app, block(500.0));
        let body = spawn(&mut app, Body::new(15.0));
        x_after(&mut app, body, 3);
        way(&mut app, body, solid);
        app.update();
        assert_near(get::<Position>(&app, body), [x, 0.0]);
    }
}

#[test]
fn a_body_is_not_put_through_a_thin_wall_and_says_so_if_it_has_nowhere_to_go() {
    let mut app = game();
    spawn(&mut app, WallShape::new(Rectangle::new(60.0, 60.0)));
    spawn(&mut app, block(0.0));
    let body = spawn(&mut app, (Body::new(5.0), SlideReport::default()));
    assert_eq!(x_after(&mut app, body, 2), 0.0);
    assert_eq!(get::<SlideReport>(&app, body).outcome, Outcome::Buried);
}

#[test]
fn queries_know_the_inside_of_a_solid_but_not_of_an_outline_or_a_hole() {
    let mut app = game();
    let corners = |half: f64| {
        Outline::from(Rectangle::from_length(2.0 * half as f32))
            .segments()
            .map(|side| side.a)
            .collect::<Vec<_>>()
    };
    let ring = SolidShape::with_holes(corners(100.0), vec![corners(20.0)]).unwrap();
    let solid = spawn(&mut app, WallShape::solid(ring));
    spawn(&mut app, (WallShape::new(Circle::new(50.0)), Transform::from_xyz(500.0, 0.0, 0.0)));
    app.update();
    let fits =
        ask(&mut app, |walls| [0.0, 60.0, 500.0].map(|x| walls.fits([x, 0.0], 5.0).unwrap()));
    assert_eq!(fits, [true, false, true]);
    assert_eq!(ask(&mut app, |walls| walls.solid_at([60.0, 0.0])), Some(solid));
    assert_near(
        ask(&mut app, |walls| walls.nearest_free_place([40.0, 0.0], 5.0)).unwrap().unwrap(),
        [15.0, 0.0],
    );
    let hit = ask(&mut app, |walls| walls.cast_ray([60.0, 0.0], [1.0, 0.0])).unwrap().unwrap();
    assert_eq!((hit.wall, hit.distance), (solid, 0.0));
}

#[test]
fn a_contact_names_the_tile_and_digging_it_opens_the_way_on_the_next_tick() {
    let mut app = game();
    let ground = spawn(&mut app, grid(&["###", "##.", "###"], 40.0, -60.0));
    let body = runner(&mut app);
    for (column, stop) in [(0, 25.0), (1, 65.0)] {
        let contact = *sent_in::<WallContact>(&mut app, 30).last().unwrap();
        assert_eq!((contact.wall, contact.tile), (ground, Some(IVec2::new(column, 1))));
        assert_eq!(get::<Position>(&app, body).x, stop);
        edit::<TileWalls>(&mut app, ground).set(contact.tile.unwrap(), Tile::OPEN);
        assert!(x_after(&mut app, body, 1) > stop);
    }
}

#[test]
fn a_grid_follows_its_transform_and_a_cast_names_the_tile() {
    let mut app = game();
    let ground = spawn(&mut app, grid(&["..#"], 0.0, -20.0));
    let mirrored = Transform::from_xyz(400.0, -20.0, 0.0).with_scale(Vec3::new(-2.0, 1.0, 1.0));
    for (transform, distance) in [(get(&app, ground), 80.0), (mirrored, 160.0)] {
        insert(&mut app, ground, transform);
        app.update();
        let hit = ask(&mut app, |walls| walls.cast_ray([0.0, 0.0], [999.0, 0.0])).unwrap().unwrap();
        assert_eq!((hit.tile, hit.distance), (Some(IVec2::new(2, 0)), distance));
    }
}

#[test]
fn chunks_side_by_side_are_one_ground_with_one_impact_and_can_be_unloaded() {
    let mut app = game();
    let chunks = [0.0, 160.0, 320.0].map(|x| spawn(&mut app, grid(&["####"], x - 40.0, -60.0)));
    let body = spawn(&mut app, (Body::new(15.0), Intent::towards(Vec2::new(4.0, -3.0))));
    let began = sent_in::<WallContactBegan>(&mut app, 110);
    assert_eq!(began.iter().filter(|began| began.speed > 0.0).count(), 1);
    assert_near(get::<Position>(&app, body), [330.0, -5.0]);
    app.world_mut().despawn(chunks[2]);
    x_after(&mut app, body, 2);
    assert!(get::<Position>(&app, body).y < -9.0);
}

#[test]
fn water_stops_only_those_that_do_not_ignore_it_and_a_ledge_only_those_going_back() {
    let mut app = game();
    spawn(&mut app, grid(&[">.~.<"], 0.0, -20.0));
    let [walker, flyer] = [(); 2].map(|()| runner(&mut app));
    insert(&mut app, flyer, IgnoreLayers::new([1]));
    assert_eq!([x_after(&mut app, walker, 90), x_after(&mut app, flyer, 0)], [65.0, 145.0]);
}

#[test]
fn a_path_goes_round_tiles_and_a_goal_in_rock_means_the_nearest_place() {
    let mut app = game();
    spawn(&mut app, grid(&["#..", "#..", "#.#"], 40.0, -20.0));
    let body = spawn(&mut app, (Body::new(5.0), Destination::point([155.0, 0.0])));
    x_after(&mut app, body, 300);
    assert!(get::<Position>(&app, body).distance(DVec2::new(165.0, 0.0)) < 0.1);
}

#[test]
fn a_body_that_is_placed_in_a_moving_solid_is_put_out() {
    let mut app = game();
    spawn(&mut app, MovingWalls::solid(Rectangle::new(100.0, 400.0)));
    let body = spawn(&mut app, (Body::new(15.0), Transform::from_xyz(10.0, 0.0, 0.0)));
    app.update();
    assert_near(get::<Position>(&app, body), [65.0, 0.0]);
}

#[test]
fn a_shape_that_crosses_itself_keeps_its_walls() {
    let mut app = game();
    let bow = Outline::closed([[50.0, -90.0], [90.0, 90.0], [90.0, -90.0], [50.0, 90.0]]);
    spawn(&mut app, WallShape::solid(bow));
    let body = runner(&mut app);
    assert_eq!(x_after(&mut app, body, 30), 35.0);
}
