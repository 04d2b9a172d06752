//! A whole game under the real bevy_ggrs, whose schedules treat any ambiguity as an error.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex};

use bevy::ecs::system::SystemParam;
use bevy_ggrs::ggrs::{self, NonBlockingSocket};
use bevy_ggrs::prelude::*;
use bevy_ggrs::{LocalInputs, LocalPlayers, RollbackFrameCount};
use wallslide::SpawnOrder;

use super::*;

type Config = GgrsConfig<u8, usize>;

const FRAMES: i32 = 400;
const FOES: u8 = 1;

#[derive(Component, Clone, Copy)]
struct Player(usize);

#[derive(Component, Clone, Copy)]
struct Lure;

/// It is not rolled back, so it holds every run of each frame.
#[derive(Resource, Default)]
struct Trace(BTreeMap<i32, Vec<Frame>>);

#[derive(Clone, Debug, PartialEq)]
struct Frame {
    bodies: Vec<(SpawnOrder, Position, Motion, Option<Progress>)>,
    shots: Vec<DVec2>,
    doors: Vec<WallPose>,
    rock: usize,
    /// Shots on bodies, shots on tiles, sword hits, zones entered, zones left, and contacts begun.
    messages: [usize; 6],
}

fn ggrs_game(session: Session<Config>) -> App {
    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        TransformPlugin,
        GgrsPlugin::<Config>::default(),
        WallslideGgrsPlugin,
    ))
    .insert_resource(session)
    .add_systems(ReadInputs, read_inputs)
    .add_observer(|mismatch: On<SyncTestMismatch>| panic!("{:?}", mismatch.event()));
    set_frame_rate(&mut app, 60.0);
    app
}

/// Each player changes keys every few frames, so that guesses are often wrong.
fn read_inputs(mut commands: Commands, players: Res<LocalPlayers>, frame: Res<RollbackFrameCount>) {
    let keys =
        |player: usize| fastrand::Rng::with_seed((frame.0 as u64 / 7) << 1 | player as u64).u8(..);
    let inputs = players.0.iter().map(|&player| (player, keys(player)));
    commands.insert_resource(LocalInputs::<Config>(inputs.collect()));
}

fn arena(session: Session<Config>) -> App {
    let mut app = ggrs_game(session);
    let before = (control, send_foes).chain().before(WallslideSystems::Sync);
    let after = (record, suffer).chain().after(WallslideSystems::Slide);
    app.init_resource::<Trace>()
        .rollback_component_with_copy::<Player>()
        .rollback_component_with_copy::<Lure>()
        .add_systems(GgrsSchedule, (before, after));
    let is_rock = |cell: IVec2| cell.x % 5 < 2 && cell.y % 6 < 2;
    let cave = TileGrid::from_fn([24, 24], [16.0, 16.0], is_rock).unwrap();
    spawn(&mut app, (TileWalls::new(cave), Transform::from_xyz(-192.0, -192.0, 0.0)));
    spawn(&mut app, WallShape::new(Rectangle::new(384.0, 384.0)));
    let vane = || MovingWalls::new(Segment2d::new(Vec2::ZERO, Vec2::X * 50.0));
    let spin = Track::new(WallMotion::Spin { pivot: DVec2::ZERO, degrees_per_second: 120.0 });
    spawn(&mut app, (vane(), Patrol::new(spin)));
    spawn(&mut app, (vane(), Transform::from_xyz(-60.0, 60.0, 0.0)));
    spawn(&mut app, (TriggerZone::new(Circle::new(60.0)), Transform::from_xyz(90.0, 60.0, 0.0)));
    spawn(&mut app, (Lure, Rollback, Transform::default()));
    spawn(
        &mut app,
        (Body::new(Shape::rectangle([20.0, 20.0])), Pushable, Position::new([20.0, -40.0])),
    );
    for player in 0..2 {
        let body = Body::new(9.0).with_speed(150.0).with_acceleration_time(0.1).with_dash_time(0.1);
        spawn(&mut app, (Player(player), body, Solid, Position::new([60.0, 50.0 * player as f64])));
    }
    app
}

fn control(
    mut commands: Commands,
    inputs: Res<PlayerInputs<Config>>,
    frame: Res<RollbackFrameCount>,
    mut players: Query<(Entity, &Player, &SpawnOrder, &Position, &mut Intent)>,
    mut mill: Single<&mut Transform, (With<MovingWalls>, Without<Patrol>)>,
) {
    mill.rotate_z(0.03);
    for (entity, player, _, &position, mut intent) in players.iter_mut().sort::<&SpawnOrder>() {
        let keys = inputs[player.0].0;
        let aim = Vec2::from_angle(f32::from(keys));
        *intent = Intent::towards(aim).with_dash(keys.is_multiple_of(16));
        if frame.0 % 5 == 0 && keys.is_multiple_of(3) {
            let shot = Projectile::new(position, aim * 500.0).with_owner(entity).with_lifetime(0.6);
            commands.spawn(shot.with_radius(2.0).bouncing_off([0]).piercing([FOES]));
        } else if frame.0 % 5 == 0 && keys % 3 == 1 {
            commands
                .spawn((Hitbox::sector(40.0, 150.0).aimed_at(aim).lasting(0.1), ChildOf(entity)));
        }
    }
}

/// Each wave comes from one point. Some chase a player, and some a marker that moves within the tick.
fn send_foes(
    mut commands: Commands,
    frame: Res<RollbackFrameCount>,
    players: Query<(Entity, &Player)>,
    lure: Single<(Entity, &mut Transform), With<Lure>>,
) {
    let (lure, mut place) = lure.into_inner();
    place.translation.x = (frame.0 % 200 - 100) as f32;
    let players = players.iter().sort_by_key::<&Player, _>(|player| player.0);
    let targets = players.map(|(entity, _)| entity).chain([lure]);
    for target in targets.filter(|_| frame.0 % 30 == 1) {
        let foe = (Body::new(7.0).with_speed(120.0), Solid, CollisionLayers::on([FOES]));
        commands.spawn((foe, Position::new([130.0, 130.0]), Destination::Entity(target)));
    }
}

/// Shots dig and kill. A sword stuns a foe and makes it give up, or kills one that has.
fn suffer(
    mut commands: Commands,
    mut shots: MessageReader<ProjectileHit>,
    mut swings: MessageReader<HitboxHit>,
    mut cave: Single<&mut TileWalls>,
    mut foes: Query<(&mut Motion, Has<Destination>), With<CollisionLayers>>,
) {
    for hit in shots.read() {
        if let Some(cell) = hit.tile {
            cave.set(cell, Tile::OPEN);
        } else if foes.contains(hit.target) {
            commands.entity(hit.target).try_despawn();
        }
    }
    for hit in swings.read() {
        match foes.get_mut(hit.target) {
            Ok((mut motion, true)) => {
                motion.stun(-hit.normal * 20.0, 0.2);
                commands.entity(hit.target).try_remove::<Destination>();
            }
            Ok(_) => commands.entity(hit.target).despawn_rollback(),
            Err(_) => {}
        }
    }
}

#[derive(SystemParam)]
struct Heard<'w, 's> {
    shots: MessageReader<'w, 's, ProjectileHit>,
    swings: MessageReader<'w, 's, HitboxHit>,
    entries: MessageReader<'w, 's, ZoneEntered>,
    exits: MessageReader<'w, 's, ZoneExited>,
    contacts: MessageReader<'w, 's, BodyContactBegan>,
}

fn record(
    (mut trace, frame): (ResMut<Trace>, Res<RollbackFrameCount>),
    bodies: Query<(&SpawnOrder, &Position, &Motion, Option<&Journey>)>,
    shots: Query<(&SpawnOrder, &Projectile)>,
    doors: Query<(&SpawnOrder, &WallPose)>,
    cave: Single<&TileWalls>,
    mut heard: Heard,
) {
    let bodies = bodies.iter().sort::<&SpawnOrder>();
    let cave = TileGrid::from(cave.clone());
    let hits: Vec<_> = heard.shots.read().collect();
    trace.0.entry(frame.0).or_default().push(Frame {
        bodies: bodies
            .map(|(&order, &place, &motion, journey)| {
                (order, place, motion, journey.map(Journey::progress))
            })
            .collect(),
        shots: shots.iter().sort::<&SpawnOrder>().map(|(_, shot)| shot.position).collect(),
        doors: doors.iter().sort::<&SpawnOrder>().map(|(_, &pose)| pose).collect(),
        rock: cave.cells().filter(|&cell| cave.get(cell) == Tile::SOLID).count(),
        messages: [
            hits.iter().filter(|hit| hit.is_body).count(),
            hits.iter().filter(|hit| hit.tile.is_some()).count(),
            heard.swings.read().count(),
            heard.entries.read().count(),
            heard.exits.read().count(),
            heard.contacts.read().count(),
        ],
    });
}

fn synctest(check_distance: usize) -> Session<Config> {
    let builder = SessionBuilder::<Config>::new().with_check_distance(check_distance);
    Session::SyncTest(builder.start_synctest_session().unwrap())
}

fn frame_of(app: &App) -> i32 {
    app.world().resource::<RollbackFrameCount>().0
}

fn runs_of(app: &App, frame: i32) -> &[Frame] {
    &app.world().resource::<Trace>().0[&frame]
}

fn played(mut app: App) -> App {
    for _ in 0..FRAMES + 20 {
        app.update();
    }
    app
}

#[test]
fn every_run_of_a_frame_in_a_synctest_is_the_same_as_with_no_rollback() {
    let plain = played(arena(synctest(0)));
    let frames: Vec<_> = (1..=FRAMES).map(|frame| &runs_of(&plain, frame)[0]).collect();
    for kind in 0..6 {
        assert!(frames.iter().map(|frame| frame.messages[kind]).sum::<usize>() >= 5, "kind {kind}");
    }
    let deaths = frames.windows(2).filter(|pair| pair[1].bodies.len() < pair[0].bodies.len());
    assert!(deaths.count() >= 5);

    for distance in [2, 7] {
        let tested = played(arena(synctest(distance)));
        assert_eq!(runs_of(&tested, FRAMES).len(), distance + 1);
        for (frame, &expected) in (1..).zip(&frames) {
            for run in runs_of(&tested, frame) {
                assert_eq!(run, expected, "frame {frame}, at a distance of {distance}");
            }
        }
    }
}

/// Each batch of messages arrives this many polls after it was sent.
const LAG: usize = 5;

type Batches = Arc<Mutex<VecDeque<Vec<ggrs::Message>>>>;

struct LaggingSocket {
    other: usize,
    inbox: Batches,
    outbox: Batches,
}

impl NonBlockingSocket<usize> for LaggingSocket {
    fn send_to(&mut self, message: &ggrs::Message, _: &usize) {
        self.outbox.lock().unwrap()[LAG - 1].push(message.clone());
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, ggrs::Message)> {
        let mut inbox = self.inbox.lock().unwrap();
        inbox.push_back(Vec::new());
        inbox.pop_front().into_iter().flatten().map(|message| (self.other, message)).collect()
    }
}

#[test]
fn two_peers_that_guess_wrong_end_with_the_same_bits_as_one_machine() {
    let boxes = [0, 1].map(|_| Arc::new(Mutex::new(VecDeque::from(vec![Vec::new(); LAG]))));
    let mut peers = [(0, 1), (1, 0)].map(|(own, other)| {
        let socket =
            LaggingSocket { other, inbox: boxes[own].clone(), outbox: boxes[other].clone() };
        let session = SessionBuilder::<Config>::new()
            .with_disconnect_timeout(Duration::from_secs(3600))
            .add_player(PlayerType::Local, own)
            .and_then(|builder| builder.add_player(PlayerType::Remote(other), other))
            .and_then(|builder| builder.start_p2p_session(socket));
        arena(Session::P2P(session.unwrap()))
    });
    for _ in 0..2 * FRAMES {
        for peer in peers.iter_mut().filter(|peer| frame_of(peer) < FRAMES + 20) {
            peer.update();
        }
    }
    let plain = played(arena(synctest(0)));
    for peer in &peers {
        let was_wrong = |&frame: &i32| runs_of(peer, frame)[0] != runs_of(&plain, frame)[0];
        assert!((1..=FRAMES).filter(was_wrong).count() > 40);
        for frame in 1..=FRAMES {
            assert_eq!(runs_of(peer, frame).last(), runs_of(&plain, frame).last(), "frame {frame}");
        }
    }
}

#[test]
fn a_body_has_its_set_speed_at_any_rollback_frame_rate() {
    for rate in [30, 60] {
        let mut app = ggrs_game(synctest(2));
        app.insert_resource(RollbackFrameRate(rate));
        let body = spawn(&mut app, (Body::new(5.0).with_speed(120.0), Intent::towards(Vec2::X)));
        let x = x_after(&mut app, body, 61);
        assert!(frame_of(&app) >= 30);
        assert!((x - 120.0 * f64::from(frame_of(&app)) / rate as f64).abs() < 1e-9, "{x}");
    }
}
