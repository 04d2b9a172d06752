//! The debug drawing, as the lines that Bevy is given to draw.

use bevy::camera::RenderTargetInfo;
use bevy::gizmos::GizmoPlugin;
use bevy::prelude::*;
use wallslide::gizmos::{GizmoLayers, WallslideGizmosPlugin};
use wallslide::{Body, SlideReport, Wall, WallslidePlugin};

/// With only the verdicts switched on. With no camera, a pixel is one unit.
fn app_with(walls: &[[f64; 4]]) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, AssetPlugin::default(), GizmoPlugin));
    // Bevy's own gizmos for meshes expect these.
    app.add_plugins(bevy::mesh::MeshPlugin);
    app.add_plugins((WallslidePlugin, WallslideGizmosPlugin));
    let mut layers = app.world_mut().resource_mut::<GizmoLayers>();
    layers.walls = false;
    layers.bodies = false;
    layers.closest_point = false;
    for &[ax, ay, bx, by] in walls {
        app.world_mut().spawn(Wall::new([ax, ay], [bx, by]));
    }
    app
}

/// The lines of the next frame that are wholly within a marker's size of `point`.
fn lines_round(app: &mut App, point: [f32; 2]) -> usize {
    app.update();
    let is_near = |end: &Vec3| end.truncate().distance(point.into()) < 9.0;
    let assets = app.world().resource::<Assets<GizmoAsset>>();
    let lines = assets.iter().flat_map(|(_, asset)| asset.buffer().list_positions.chunks(2));
    lines.filter(|ends| ends.iter().all(is_near)).count()
}

const CROSS: usize = 2;
const TRIANGLE: usize = 3;
const SQUARE: usize = 4;
const RING: usize = 12;

#[test]
fn each_pair_of_walls_that_meet_has_its_verdict_s_marker_where_they_do() {
    let mut app = app_with(&[
        [0.0, 0.0, 900.0, 0.0],
        [100.0, -50.0, 100.0, 50.0],
        [300.0, 0.0, 300.0, 50.0],
        [500.0, 0.0, 600.0, 0.0],
        [800.0, 1.0, 800.0, 50.0],
    ]);
    let places = [100.0, 300.0, 550.0, 800.0];
    assert_eq!(places.map(|x| lines_round(&mut app, [x, 0.0])), [CROSS, RING, SQUARE, 0]);
    app.world_mut().resource_mut::<GizmoLayers>().wall_verdicts = false;
    // Bevy drops its last lines a frame after they were drawn.
    app.update();
    assert_eq!(places.map(|x| lines_round(&mut app, [x, 0.0])), [0; 4]);
}

#[test]
fn a_marker_follows_an_edit() {
    let mut app = app_with(&[[0.0, 0.0, 900.0, 0.0]]);
    let wall = app.world_mut().spawn(Wall::new([100.0, -50.0], [100.0, 50.0])).id();
    assert_eq!(lines_round(&mut app, [100.0, 0.0]), CROSS);
    app.world_mut().entity_mut(wall).insert(Wall::new([700.0, -50.0], [700.0, 0.0]));
    assert_eq!([100.0, 700.0].map(|x| lines_round(&mut app, [x, 0.0])), [0, RING]);
    app.world_mut().entity_mut(wall).insert(bevy::ecs::entity_disabling::Disabled);
    app.update();
    assert_eq!(lines_round(&mut app, [700.0, 0.0]), 0);
}

#[test]
fn a_body_s_stretched_move_is_tested_against_the_walls_near_it() {
    let mut app = app_with(&[[100.0, -50.0, 100.0, 50.0], [200.0, -50.0, 200.0, 50.0]]);
    // At rest it faces along x, and five radii reach 150.
    app.world_mut().spawn((Body::new(30.0), SlideReport::default()));
    let with_dashes_of_the_move = lines_round(&mut app, [100.0, 0.0]);
    assert_eq!(lines_round(&mut app, [200.0, 0.0]), TRIANGLE);
    let mut no_walls = app_with(&[]);
    no_walls.world_mut().spawn((Body::new(30.0), SlideReport::default()));
    assert_eq!(with_dashes_of_the_move - lines_round(&mut no_walls, [100.0, 0.0]), CROSS);
}

#[test]
fn each_camera_of_a_split_screen_has_the_walls_that_it_sees() {
    let mut app = app_with(&[-5000.0, 0.0, 5000.0].map(|x| [x - 2.0, 0.0, x + 2.0, 0.0]));
    app.world_mut().resource_mut::<GizmoLayers>().walls = true;
    // Enough walls round each of those that they are in different chunks.
    for x in [-5000.0, 0.0, 5000.0] {
        let posts =
            (0..2000).map(move |post| [x + f64::from(post % 50), 50.0 + f64::from(post / 50)]);
        app.world_mut().spawn_batch(posts.map(|post| Wall::new(post, post)));
    }
    for x in [-5000.0, 5000.0] {
        let mut camera = Camera::default();
        camera.computed.target_info =
            Some(RenderTargetInfo { physical_size: UVec2::splat(400), scale_factor: 1.0 });
        let area = Rect::new(-200.0, -200.0, 200.0, 200.0);
        let projection = OrthographicProjection { area, ..OrthographicProjection::default_2d() };
        app.world_mut().spawn((
            camera,
            Projection::from(projection),
            Transform::from_xyz(x, 0.0, 0.0),
        ));
    }
    assert_eq!([-5000.0, 0.0, 5000.0].map(|x| lines_round(&mut app, [x, 0.0])), [1, 0, 1]);
}
