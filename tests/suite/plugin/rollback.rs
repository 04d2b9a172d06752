//! Snapshots: by copying, through reflection and through serde.

use bevy::ecs::schedule::ScheduleLabel;
use bevy::reflect::ReflectFromReflect;

use super::*;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct NetworkTick;

type Snapshot = (Position, Motion, Intent, Touching);

fn snapshot(app: &App, body: Entity) -> Snapshot {
    (get(app, body), get(app, body), get(app, body), get(app, body))
}

/// Seeded steering, dashes and knock-backs. Returns each tick's state and how many contacts began.
fn play(app: &mut App, body: Entity, seed: u64, tick: fn(&mut App)) -> Vec<(Snapshot, usize)> {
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
    let shape = spawn(&mut app, (WallShape::new(Circle::new(1.0)), FollowTransform));
    insert(&mut app, shape, Transform::from_xyz(-500.0, 0.0, 0.0));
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
