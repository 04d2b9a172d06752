//! The inspector in a game with no window.

use bevy::diagnostic::DiagnosticsStore;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::WgpuSettings;
use bevy::time::TimeUpdateStrategy;
use bevy_egui::{EguiPlugin, PrimaryEguiContext};
use wallslide::Level;
use wallslide::inspector::explain::Explanation;
use wallslide::inspector::{Inspector, TICK_STEPS, as_level, as_rust};
use wallslide::prelude::*;

use crate::plugin::{game, get};

/// Bevy's usual plugins, with no graphics card and no event loop.
fn inspected_game(add_plugins: fn(&mut App)) -> App {
    let mut app = App::new();
    let render = RenderPlugin {
        render_creation: WgpuSettings { backends: None, ..default() }.into(),
        ..default()
    };
    let plugins = DefaultPlugins
        .set(render)
        .disable::<bevy::winit::WinitPlugin>()
        .disable::<bevy::log::LogPlugin>();
    app.add_plugins(plugins).insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    add_plugins(&mut app);
    app.finish();
    app.cleanup();
    for order in 0..2 {
        app.world_mut().spawn((Camera2d, Camera { order, ..default() }));
    }
    app
}

fn run(app: &mut App, frames: usize) {
    for _ in 0..frames {
        app.update();
    }
}

#[test]
fn it_explains_the_chosen_body_with_or_without_the_game_s_own_egui_and_leaves_no_trace() {
    let orders: [fn(&mut App); 3] = [
        |app| _ = app.add_plugins((WallslideInspectorPlugin, WallslidePlugin)),
        |app| {
            _ = app.add_plugins((
                EguiPlugin::default(),
                WallslidePlugin,
                WallslideGizmosPlugin,
                WallslideInspectorPlugin,
            ))
        },
        |app| {
            _ = app.add_plugins((
                WallslidePlugin,
                WallslideInspectorPlugin,
                EguiPlugin::default(),
                WallslideGizmosPlugin,
            ))
        },
    ];
    for add_plugins in orders {
        let mut app = inspected_game(add_plugins);
        app.world_mut().spawn((Name::new("North gate"), Wall::new([30.0, -99.0], [30.0, 99.0])));
        let [first, second] = [0.0, 50.0].map(|y| {
            app.world_mut()
                .spawn((Body::new(15.0), Position::new([0.0, y]), Intent::towards(Vec2::X)))
                .id()
        });
        let is_measured = |app: &App| {
            TICK_STEPS.iter().all(|(_, path)| {
                app.world().resource::<DiagnosticsStore>().get_measurement(path).is_some()
            })
        };
        run(&mut app, 5);
        assert!(!is_measured(&app));

        let choose = |app: &mut App, body| {
            let mut inspector = app.world_mut().resource_mut::<Inspector>();
            (inspector.is_open, inspector.chosen) = (true, Some(body));
            run(app, 5);
        };
        choose(&mut app, first);
        assert!(get::<Explanation>(&app, first).sentence.ends_with("That is “North gate”."));
        assert!(is_measured(&app));
        assert_eq!(app.world_mut().query::<&PrimaryEguiContext>().iter(app.world()).count(), 1);

        choose(&mut app, second);
        assert!(app.world().get::<SlideReport>(first).is_none());
        app.world_mut().despawn(second);
        run(&mut app, 3);
        choose(&mut app, first);
        app.world_mut().resource_mut::<Inspector>().is_open = false;
        run(&mut app, 2);
        assert!(app.world().get::<Explanation>(first).is_none());
    }
}

#[test]
fn a_body_is_copied_as_the_code_that_makes_it() {
    macro_rules! assert_copied {
        ($($code:expr),*) => {$(
            assert_eq!(as_rust(&$code).replace(char::is_whitespace, ""), stringify!($code).replace(char::is_whitespace, ""));
        )*};
    }
    assert_copied!(
        Body::new(15.0),
        Body::new(Shape::rectangle([14.0, 10.0])).with_speed(1e-7).with_dash(f64::INFINITY),
        Body::new(Shape::capsule([14.0, 6.0]))
            .with_offset([0.0, -8.5])
            .with_keep_speed_beyond(20.0),
        Body::new(Shape::rounded([14.0, 10.0], 3.0))
            .with_acceleration_time(0.1)
            .with_braking_time(0.2)
            .with_dash_time(0.3)
    );
}

#[test]
fn a_game_that_is_saved_as_a_level_blocks_its_player_in_the_same_way() {
    const PITS: u8 = 5;
    let mut app = game();
    let world = app.world_mut();
    let room = world
        .spawn(Transform::from_xyz(500.0, 0.0, 0.0).with_scale(Vec3::new(-2.0, 2.0, 1.0)))
        .id();
    let ring = |half: f64| {
        [[-half, -half], [half, -half], [half, half], [-half, half]].map(DVec2::from).to_vec()
    };
    world.spawn((
        WallShape::solid(SolidShape::with_holes(ring(110.0), vec![ring(100.0)]).unwrap()),
        ChildOf(room),
    ));
    world.spawn((Wall::new([-50.0, -90.0], [-50.0, 0.0]), OneWay, ChildOf(room)));
    let swing =
        Track::new(WallMotion::Swing { pivot: DVec2::X * 40.0, degrees: 90.0, seconds: 1.0 });
    world.spawn((
        Name::new("Gate"),
        MovingWalls::new(Segment2d::new(Vec2::ZERO, Vec2::Y * 32.0)),
        Patrol::new(swing),
        ChildOf(room),
    ));
    let tile = |cell: IVec2| {
        [Tile::SOLID, Tile::OPEN, Tile::SOLID.on_layer(PITS), Tile::SOLID.on_layer(7)]
            [cell.x as usize]
    };
    world.spawn((
        TileWalls::new(TileGrid::from_fn([4, 1], [32.0, 16.0], tile).unwrap()),
        Transform::from_xyz(450.0, -120.0, 0.0),
    ));
    let body = Body::new(Shape::rounded([20.0, 14.0], 4.0)).with_speed(300.0);
    let player =
        world.spawn((body, Solid, IgnoreLayers::new([PITS]), Position::new([500.0, -60.0]))).id();
    world.spawn((Body::new(Shape::rectangle([30.0, 30.0])), Pushable, Position::new([550.0, 0.0])));
    world.spawn((Body::new(5.0), Position::new([600.0, 150.0])));
    world.spawn(TriggerZone::new(Circle::new(9.0)));
    // The door is then back where it began.
    run(&mut app, 128);

    let captured = as_level(app.world_mut(), player).unwrap();
    let left_out = Vec::from_iter(captured.left_out);
    assert_eq!(
        left_out,
        [
            "bodies that the player passes through",
            "how far along their tracks the doors are",
            "trigger zones"
        ]
    );
    let mut copy = game();
    let level = LevelAsset(Level::from_ron(&captured.level.to_ron().unwrap()).unwrap());
    let handle = copy.world_mut().resource_mut::<Assets<LevelAsset>>().add(level);
    copy.world_mut().spawn(LevelWalls(handle.clone()));
    let twin = copy.world_mut().spawn(StartIn(handle)).id();
    let rng = &mut fastrand::Rng::with_seed(1);
    let mut contacts = 0;
    for _ in 0..40 {
        let intent = Intent::towards(Vec2::from_angle(7.0 * rng.f32()));
        for (app, body) in [(&mut app, player), (&mut copy, twin)] {
            app.world_mut().entity_mut(body).insert(intent);
            run(app, 32);
        }
        assert!(get::<Position>(&app, player).distance(*get::<Position>(&copy, twin)) < 1e-3);
        contacts += get::<Touching>(&app, player).walls().len();
    }
    assert!(contacts > 15);
}
