//! Snapshots: by copying, through reflection and through serde.

use bevy::ecs::schedule::ScheduleLabel;
use bevy::reflect::ReflectFromReflect;

use super::*;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct NetworkTick;

/// A game may also restore a body by its components.
type Components = (Position, Motion, Intent, Touching);

fn snapshot(app: &App, body: Entity) -> Components {
    (get(app, body), get(app, body), get(app, body), get(app, body))
}

/// Seeded steering, dashes and knock-backs. Returns each tick's state and how many contacts began.
fn play(app: &mut App, body: Entity, seed: u64, tick: fn(&mut App)) -> Vec<(Components, usize)> {
    let rng = &mut fastrand::Rng::with_seed(seed);
    let next_tick = |_| {
        let direction = Vec2::from_angle(rng.f32() * 7.0);
        match rng.u32(..12) {
            0 => edit::<Motion>(app, body).knock_back(direction * 40.0, 0.2),
            1 => edit::<Intent>(app, body).dash = true,
            2..5 => edit::<Intent>(app, body).direction = direction,
            _ => {}
        }
        tick(app);
        (snapshot(app, body), drain::<WallContactBegan>(app).len())
    };
    (0..20).map(next_tick).collect()
}

fn assert_rolls_back(mut app: App, tick: fn(&mut App)) {
    app.world_mut().spawn_batch(level::maze(4, 4, 1).walls.into_iter().map(Wall));
    let tuning = Body::new(15.0).with_acceleration_time(0.2).with_dash_time(0.1);
    let body = spawn(&mut app, (tuning, Position::new([32.1, 32.1])));
    let mut contacts = 0;
    for seed in 0..50 {
        let saved = snapshot(&app, body);
        let transform = get::<Transform>(&app, body);
        let first = play(&mut app, body, seed, tick);
        insert(&mut app, body, saved);
        // A game may restore the `Transform` too.
        if seed % 2 == 0 {
            insert(&mut app, body, transform);
        }
        assert_eq!(play(&mut app, body, seed, tick), first, "seed {seed}");
        contacts += first.iter().map(|(_, began)| began).sum::<usize>();
    }
    assert!(contacts > 50);
}

#[test]
fn a_restored_snapshot_runs_again_bit_for_bit_in_frames() {
    assert_rolls_back(game(), App::update);
}

#[test]
fn a_restored_snapshot_runs_again_bit_for_bit_in_a_game_s_own_schedule() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, WallslidePlugin::in_schedule(NetworkTick)));
    set_frame_rate(&mut app, 144.0);
    assert_rolls_back(app, |app| {
        app.world_mut().run_schedule(NetworkTick);
        app.update();
    });
}

/// A body in the middle of a dash and a knock-back, on a wall and in a zone.
fn busy_body(app: &mut App) -> Entity {
    spawn(app, upright(20.0));
    spawn(app, TriggerZone::new(Circle::new(99.0)));
    let intent = Intent::towards(Vec2::ONE).with_dash(true);
    let body = spawn(app, (Body::new(15.0).with_dash_time(0.5), intent));
    edit::<Motion>(app, body).knock_back(Vec2::Y, 0.5);
    x_after(app, body, 5);
    body
}

#[test]
fn every_component_can_be_copied_through_reflection_as_a_scene_does() {
    let mut app = game();
    let body = busy_body(&mut app);
    insert(&mut app, body, (SlideReport::default(), NoEasing, DrawOnlyTransform));
    let shape = spawn(&mut app, MovingWalls::new(Circle::new(1.0)));
    insert(&mut app, shape, Transform::from_xyz(-500.0, 0.0, 0.0));
    app.update();
    let registry = app.world().resource::<AppTypeRegistry>().clone();
    let registry = registry.read();
    let plain = spawn(&mut app, Transform::default());

    let mut copy_of = |entity: Entity| {
        let components = app.world().inspect_entity(entity).unwrap();
        let ours = components.filter(|info| !app.world().entity(plain).contains_id(info.id()));
        let types: Vec<_> =
            ours.map(|info| registry.get(info.type_id().unwrap()).unwrap()).collect();
        let copy = spawn(&mut app, ());
        for of in types {
            let component = of.data::<ReflectComponent>().unwrap();
            let value = component.reflect(app.world().entity(entity)).unwrap().to_dynamic();
            assert!(of.data::<ReflectFromReflect>().unwrap().from_reflect(&*value).is_some());
            component.insert(&mut app.world_mut().entity_mut(copy), &*value, &registry);
        }
        copy
    };
    let twin = copy_of(body);
    let second_shape = copy_of(shape);
    app.world_mut().despawn(second_shape);
    x_after(&mut app, body, 10);
    assert_eq!(snapshot(&app, twin), snapshot(&app, body));
}

#[cfg(feature = "serde")]
#[test]
fn a_snapshot_goes_through_serde_whole() {
    let mut app = game();
    let body = busy_body(&mut app);
    let state = (snapshot(&app, body), get::<Body>(&app, body), upright(0.1));
    let shapes = (WallShape::new(Circle::new(3.0)), TriggerZone::new(Rectangle::new(1.0, 2.0)));
    let saved = (state, shapes);
    let text = serde_json::to_string(&saved).unwrap();
    assert!(saved == serde_json::from_str(&text).unwrap());
}

fn add_mill(app: &mut App) {
    let turn = |mut mill: Single<&mut Transform, (With<MovingWalls>, Without<Patrol>)>| {
        mill.rotate_z(0.05)
    };
    app.add_systems(FixedUpdate, turn.before(WallslideSystems::Sync));
}

/// A player, a chaser, a guard and two doors.
fn busy_room(app: &mut App) -> [Entity; 5] {
    spawn(app, WallShape::new(Rectangle::new(400.0, 400.0)));
    let player = spawn(app, (Body::new(15.0).with_acceleration_time(0.2), Solid));
    let at = |x, y| (Body::new(9.0), Solid, Position::new([x, y]));
    let vane = || MovingWalls::new(Segment2d::new(Vec2::ZERO, Vec2::X * 90.0));
    let spin = Track::new(WallMotion::Spin { pivot: DVec2::Y * 60.0, degrees_per_second: 200.0 });
    add_mill(app);
    [
        player,
        spawn(app, (at(-150.0, 150.0), Destination::Entity(player))),
        spawn(app, at(150.0, 150.0)),
        spawn(app, (vane(), Patrol::new(spin))),
        spawn(app, (vane(), Transform::from_xyz(0.0, -70.0, 0.0))),
    ]
}

#[test]
fn a_snapshot_undoes_changes_to_bodies_destinations_and_doors() {
    let mut app = game();
    let [player, _, guard, ..] = busy_room(&mut app);
    for seed in 0..20 {
        let saved = Snapshot::take(app.world_mut());
        let run = |app: &mut App| {
            play(app, player, seed, App::update);
            edit::<Body>(app, guard).shape = get::<Body>(app, guard).shape.grown(0.25);
            if app.world_mut().entity_mut(guard).take::<Destination>().is_none() {
                insert(app, guard, Destination::point([-150.0, -150.0]));
            }
            play(app, player, seed, App::update);
            Snapshot::take(app.world_mut())
        };
        let first = run(&mut app);
        saved.restore(app.world_mut());
        assert_eq!(run(&mut app), first, "seed {seed}");
    }
}

#[cfg(feature = "serde")]
#[test]
fn a_snapshot_that_is_saved_as_text_spawns_the_same_game_in_a_fresh_app() {
    let places = |app: &mut App| {
        let mut bodies = app.world_mut().query::<(&wallslide::SpawnOrder, &Position, &Motion)>();
        let sorted = bodies.iter(app.world()).sort::<&wallslide::SpawnOrder>();
        sorted.map(|(_, &position, &motion)| (position, motion)).collect::<Vec<_>>()
    };
    let through_json = |saved: &Snapshot<u64>| {
        serde_json::from_str(&serde_json::to_string(saved).unwrap()).unwrap()
    };
    let through_ron =
        |saved: &Snapshot<u64>| ron::from_str(&ron::to_string(saved).unwrap()).unwrap();
    for reread in [through_json, through_ron] {
        let mut app = game();
        let [player, ..] = busy_room(&mut app);
        let tiles = TileWalls::new(TileGrid::from_rows([30.0, 30.0], ["#.~", ".#."]).unwrap());
        let room = spawn(&mut app, Transform::from_xyz(-120.0, 20.0, 0.0));
        spawn(&mut app, (tiles, ChildOf(room)));
        spawn(&mut app, Projectile::new([0.0, 0.0], [300.0, 70.0]).bouncing_off([0, 1]));
        spawn(&mut app, (Hitbox::circle(60.0), ChildOf(player)));
        play(&mut app, player, 1, App::update);
        let saved = Snapshot::take(app.world_mut()).map_ids(|entity| Some(entity.to_bits()));
        let loaded: Snapshot<u64> = reread(&saved);
        assert_eq!(loaded, saved);

        let mut fresh = game();
        add_mill(&mut fresh);
        let new_player = loaded.spawn(fresh.world_mut())[&player.to_bits()];
        for seed in 2..12 {
            play(&mut app, player, seed, App::update);
            play(&mut fresh, new_player, seed, App::update);
            assert_eq!(places(&mut fresh), places(&mut app), "seed {seed}");
        }
    }
}

#[cfg(feature = "serde")]
#[test]
fn a_damaged_save_in_which_two_entities_are_each_other_s_parent_still_loads() {
    let mut app = game();
    let first = spawn(&mut app, Body::new(1.0));
    spawn(&mut app, (Body::new(1.0), ChildOf(first)));
    let saved = Snapshot::take(app.world_mut()).map_ids(|entity| Some(u8::from(entity != first)));
    let text = ron::to_string(&saved).unwrap();
    let damaged = text.replace("parent:r#None", "parent:Entity(1)");
    assert_ne!(damaged, text);
    let mut fresh = game();
    let entities = ron::from_str::<Snapshot<u8>>(&damaged).unwrap().spawn(fresh.world_mut());
    fresh.update();
    let children =
        entities.values().filter(|&&entity| fresh.world().get::<ChildOf>(entity).is_some());
    assert_eq!(children.count(), 1);
}

#[test]
fn a_dash_that_is_asked_for_after_move_is_not_made_or_lost_by_the_frames_between_ticks() {
    let ends = [1, 3].map(|ticks_per_frame| {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, WallslidePlugin::in_schedule(NetworkTick)));
        let ask = |mut intent: Single<&mut Intent>, mut ticks: Local<u32>| {
            *ticks += 1;
            intent.dash = *ticks == 3;
        };
        app.add_systems(NetworkTick, ask.after(WallslideSystems::Move));
        let body = runner(&mut app);
        for tick in 1..=6 {
            app.world_mut().run_schedule(NetworkTick);
            if tick % ticks_per_frame == 0 {
                let before = get::<Motion>(&app, body);
                app.update();
                assert_eq!(get::<Motion>(&app, body), before);
            }
        }
        get::<Position>(&app, body)
    });
    assert_eq!(ends[0], ends[1]);
    assert_eq!(ends[0].x, 6.0 * 3.75 + Body::new(15.0).dash);
}
