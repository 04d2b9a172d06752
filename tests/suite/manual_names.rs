//! A program that uses each name that a released README, manual or example shows. It must go on building
//! and behaving as it does: add to it, and change it only along with an upgrade step in CHANGELOG.md.

#![expect(deprecated, reason = "the manual of release 2 shows `FollowTransform`")]

use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use wallslide::prelude::*;
use wallslide::{collision, level, route};

use crate::plugin::{game, get};

const WATER: u8 = 1;

/// Runs until a message of this kind is sent.
fn next<M: Message>(app: &mut App) -> M {
    let sent = (0..100_000).find_map(|_| {
        app.update();
        app.world_mut().resource_mut::<Messages<M>>().drain().next()
    });
    sent.unwrap()
}

fn hero() -> Body {
    Body::new(15.0)
        .with_speed(320.0)
        .with_acceleration_time(0.0)
        .with_dash(160.0)
        .with_dash_time(0.15)
}

#[test]
fn bodies_walls_and_zones() {
    use WallslideSystems::{Interpolate, Move, MoveWalls, Slide, SlideOthers, SlideSolids, Sync};
    let mut app = game();
    app.configure_sets(
        FixedUpdate,
        (Sync, Move, Slide, MoveWalls, SlideSolids, SlideOthers).run_if(|| true),
    );
    app.configure_sets(RunFixedMainLoop, Interpolate.run_if(|| true));
    let wind = |mut wanted: Single<&mut WantedMove>| wanted.y += 1.0;
    app.add_systems(FixedUpdate, wind.after(Move).before(Slide));
    let world = app.world_mut();
    let room = world
        .spawn((WallShape::new(Rectangle::new(900.0, 500.0)), Transform::from_xyz(50.0, 0.0, 0.0)))
        .id();
    let wall =
        world.spawn((Wall::new([50.0, -99.0], [50.0, 99.0]), FollowTransform, ChildOf(room))).id();
    let zone =
        world.spawn((TriggerZone::new(Circle::new(9.0)), Transform::from_xyz(40.0, 0.0, 0.0))).id();
    let intent = Intent::towards(Vec2::X).with_dash(false);
    let body =
        world.spawn((hero(), intent, SlideReport::default(), DrawOnlyTransform, NoEasing)).id();

    let entered: ZoneEntered = next(&mut app);
    let exited: ZoneExited = next(&mut app);
    assert_eq!([entered.zone, entered.body, exited.zone], [zone, body, zone]);
    let began: WallContactBegan = next(&mut app);
    let contact: WallContact = next(&mut app);
    assert_eq!((began.speed.round(), began.wall, contact.body), (320.0, wall, body));
    assert_eq!(get::<Touching>(&app, body).walls(), [wall]);
    assert_eq!(get::<Transform>(&app, body).translation.x.round(), 85.0);

    let ask = move |walls: WallQuery| {
        let beam = Vec2::X * 999.0;
        assert_eq!(walls.cast_ray(Vec2::ZERO, beam).unwrap().unwrap().wall, wall);
        assert_eq!(
            walls.ignoring(wall).cast_circle(Vec2::ZERO, 9.0, beam).unwrap().unwrap().wall,
            room
        );
        assert_eq!(walls.filter(|other| other == room).nearest_wall(DVec2::ZERO, 9.0), Ok(None));
        assert_eq!(walls.ignoring_layers(Layers::NONE).fits(Vec2::ZERO, 15.0), Ok(true));
        let actual = collision::slide(&walls, DVec2::ZERO, 15.0, beam.into()).unwrap().position.x;
        assert_eq!(actual, 85.0);
    };
    app.world_mut().run_system_once(ask).unwrap();

    let mut motion = app.world_mut().get_mut::<Motion>(body).unwrap();
    assert_eq!((motion.achieved_velocity.round(), motion.facing), (DVec2::Y * 64.0, DVec2::X));
    motion.knock_back(DVec2::NEG_X * 200.0, 0.3);
    assert!(motion.is_knocked_back() && !motion.is_dashing());
    assert_eq!(next::<WallContactEnded>(&mut app).wall, wall);
}

#[test]
fn a_world_that_moves() {
    let mut app = game();
    let world = app.world_mut();
    world.spawn((Wall::new([40.0, 99.0], [40.0, -99.0]), OneWay));
    world.spawn((Wall::new([60.0, -99.0], [60.0, 99.0]), WallLayer(WATER)));
    world.spawn((Wall::new([80.0, -99.0], [80.0, 99.0]), Disabled));
    world.spawn(Wall::new([200.0, -99.0], [200.0, 99.0]));
    let swimmer = (Body::new(15.0), IgnoreLayers::new([WATER]));
    let body = world.spawn((swimmer, Solid, Intent::towards(Vec2::X))).id();
    let cargo = world.spawn((Body::new(15.0), Pushable, Position::new([120.0, 0.0]))).id();
    world.spawn((Body::new(2.0), IgnoredByMovingWalls));
    assert_eq!(next::<BodyContact>(&mut app).other, cargo);

    let slab = || MovingWalls::new(Rect::new(-30.0, -80.0, -20.0, 80.0));
    let target = TargetPose(Pose::new([0.0, 0.0], 0.0));
    let door = app.world_mut().spawn((slab(), target, TeleportWalls)).id();
    app.update();
    app.world_mut().entity_mut(door).insert(TargetPose(Pose::new([300.0, 0.0], 0.0)));
    assert_eq!(next::<WallBlocked>(&mut app).wall, door);
    assert_eq!(get::<WallPose>(&app, door).translation.x.round(), 160.0);
    let track = Track::new(WallMotion::Shuttle { by: DVec2::new(300.0, 0.0), seconds: 1.5 });
    app.world_mut().spawn((slab(), Patrol::new(track), Crushes));
    assert_eq!(next::<Crushed>(&mut app).body, body);

    let blast = |bodies: BodyQuery| bodies.in_circle([190.0, 0.0], 1.0).unwrap();
    assert_eq!(app.world_mut().run_system_once(blast).unwrap(), [cargo]);
}

#[test]
fn destinations() {
    let mut app = game();
    let world = app.world_mut();
    world.spawn(Wall::new([100.0, -99.0], [100.0, 99.0]));
    let guard = world.spawn((Body::new(15.0), Destination::point([200.0, 0.0]))).id();
    let hound = world
        .spawn((Body::new(9.0), Position::new([-900.0, 0.0]), Destination::Entity(guard)))
        .id();
    let arrival: DestinationReached = next(&mut app);
    assert_eq!((arrival.body, arrival.destination), (guard, Destination::Point(DVec2::X * 200.0)));
    let journey = app.world().get::<Journey>(hound).unwrap();
    assert!(journey.progress() == Progress::Going && journey.way().unwrap().points().len() > 2);
    let ask = |mut routes: RouteQuery| routes.way([0.0, 0.0], [200.0, 0.0], 15.0).unwrap().length();
    assert_eq!(app.world_mut().run_system_once(ask).unwrap().round(), 306.0);
}

#[test]
fn levels() {
    let mut app = game();
    let assets = app.world().resource::<AssetServer>().clone();
    let double = |settings: &mut LevelSettings| settings.scale = 2.0;
    let handle: Handle<LevelAsset> =
        assets.load_builder().with_settings(double).load("v1.level.ron");
    let placed = (FollowTransform, Transform::from_xyz(1000.0, 0.0, 0.0));
    let root = app.world_mut().spawn((LevelWalls(handle.clone()), placed)).id();
    let guest = app.world_mut().spawn((hero(), StartAt(root))).id();
    let player = app.world_mut().spawn(StartIn(handle.clone())).id();
    assert_eq!(next::<LevelReady>(&mut app).entity, root);
    assert_eq!(app.world().get::<LevelStatus>(root), Some(&LevelStatus::Ready));
    assert_eq!(get::<Position>(&app, guest).0, DVec2::new(1200.0, -200.0));
    assert_eq!(get::<Body>(&app, player).radius(), 24.0);
    let level = app.world().resource::<Assets<LevelAsset>>().get(&handle).unwrap();
    let actual = (level.goal.unwrap().radius, level.tuning.tick_rate, level.bodies.len());
    assert_eq!(actual, (60.0, 60.0, 0));

    app.world_mut().spawn(LevelWalls(assets.load("missing.level.ron")));
    assert!(next::<LevelFailed>(&mut app).error.to_string().contains("missing"));
}

#[test]
fn rollback_by_components() {
    #[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
    struct NetworkTick;
    type Snapshot = (Position, Motion, Intent, Touching, Body);

    let mut app = App::new();
    app.add_plugins((MinimalPlugins, WallslidePlugin::in_schedule(NetworkTick)));
    let world = app.world_mut();
    let player = world.spawn((hero(), Intent::towards(Vec2::Y).with_dash(true))).id();
    let run = |world: &mut World| -> Snapshot {
        (0..4).for_each(|_| world.run_schedule(NetworkTick));
        let mut bodies = world.query::<(&Position, &Motion, &Intent, &Touching, &Body)>();
        let (&position, &motion, &intent, touching, &body) = bodies.get(world, player).unwrap();
        (position, motion, intent, touching.clone(), body)
    };
    let mid_dash = run(world);
    let first = run(world);
    world.entity_mut(player).insert(mid_dash);
    assert_eq!(run(world), first);
}

#[test]
fn the_crates_without_bevy() {
    use collision::motion::{
        self, Crowd, OneThread, WallGroup, WallPath, bodies_in_circle, cast_at_bodies,
    };
    use collision::*;

    let floor = Segment::new([-100.0, 0.0], [100.0, 0.0]);
    let post = Segment::new([0.0, -9.0], [0.0, 9.0]);
    let walls = WallIndex::build([floor, post]).unwrap();
    let (from, by) = (DVec2::new(40.0, 20.0), DVec2::new(30.0, -40.0));
    walls.prefetch([Bounds::around(from, 99.0)].into_iter());
    let moved: Slide = slide(&walls, from, 15.0, by).unwrap();
    assert_eq!(Mover::new(15.0).slide(&walls, from, by).as_ref(), Ok(&moved));
    assert_eq!((moved.position.round(), moved.outcome.name()), (DVec2::new(70.0, 15.0), "slid"));
    assert!(moved.speed_kept() < 1.0 && moved.velocity_left(by) == DVec2::X * 30.0);
    assert!(fits(&walls, from, 15.0).unwrap() && gap_admits(30.0, 15.0));
    assert_eq!(projection_step(&walls, from, 15.0, DVec2::X), Ok(from + DVec2::X));
    let hits = [
        nearest_wall(&walls, from, 99.0),
        cast_ray(&walls, from, by),
        cast_circle(&walls, from, 1.0, by),
    ];
    assert_eq!(hits.map(|hit| hit.unwrap().unwrap().wall), [0; 3]);
    assert_eq!(
        (walls_meeting(&walls, post).unwrap().len(), intersecting_pairs(&walls).unwrap().len()),
        (2, 1)
    );
    assert_eq!(verdict(floor, post), Ok(Verdict::Crossing));
    assert_eq!(intersect(floor, post).unwrap(), straddle(floor, post).unwrap().intersection);
    let kinds = [WallKind::new(WATER, false)];
    let layered = WithKinds::new(&walls, &kinds);
    assert_eq!(cast_ray(&ignoring(&layered, Layers::NONE.with(WATER)), from, by), Ok(None));
    assert!(matches!(slide(&walls, from, f64::NAN, by), Err(OutOfRange { .. })));

    let mut moving = motion::MovingWalls::default();
    let door = moving.insert(WallGroup::new([post]).unwrap().with_crushing(true)).unwrap();
    let mut bodies = [motion::Body::new(DVec2::new(20.0, 15.0), 15.0)];
    motion::push(
        &[floor],
        &mut moving,
        &[WallPath::new(door, [Pose::new([20.0, 15.0], 0.0)])],
        &mut bodies,
    );
    Crowd::default().slide(&moving.with(&[floor]), &mut bodies, &OneThread);
    Crowd::default().slide(&[floor], &mut bodies, &OneThread);
    let circles = [("only", bodies[0].position, 15.0)];
    assert_eq!(bodies_in_circle(circles, bodies[0].position, 1.0).unwrap().count(), 1);
    assert!(cast_at_bodies(circles, DVec2::Y * 20.0, 0.0, DVec2::X * 99.0).unwrap().is_some());

    let mut router = route::Router::new(&walls).unwrap();
    assert!(
        router.way(from, -from, 15.0).is_ok() && router.reach(from, -from).unwrap().widest >= 30.0
    );
    let level =
        level::Level::from_ron("(version: 1, start: (0, 20), walls: [((-50, 0), (50, 0))])");
    assert!(level::check(&level.unwrap()).unwrap().is_empty());
    assert_eq!(level::Level::from_ron("(").unwrap_err().kind, level::ErrorKind::Malformed);
}
