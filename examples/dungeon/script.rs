//! A script that plays the whole game with the keys, and no window.

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use wallslide::collision::Layers;
use wallslide::prelude::*;

use crate::cave::{Depth, FLOORS};
use crate::saving::SaveFile;
use crate::things::*;

const TICKS_PER_MINUTE: usize = 64 * 60;
const ARROWS: [(KeyCode, DVec2); 4] = [
    (KeyCode::ArrowRight, DVec2::X),
    (KeyCode::ArrowLeft, DVec2::NEG_X),
    (KeyCode::ArrowUp, DVec2::Y),
    (KeyCode::ArrowDown, DVec2::NEG_Y),
];

fn new_game() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, crate::game))
        .init_resource::<ButtonInput<KeyCode>>()
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    app.update();
    app
}

fn press(app: &mut App, held: &[KeyCode]) {
    let mut keys = app.world_mut().resource_mut::<ButtonInput<KeyCode>>();
    keys.reset_all();
    for &key in held {
        keys.press(key);
    }
    app.update();
}

fn play_a_tick(app: &mut App) {
    let keys = app.world_mut().run_system_cached(choose_keys).unwrap();
    press(app, &keys);
}

fn arrows(direction: DVec2) -> Vec<KeyCode> {
    let is_along = |(_, axis): &(KeyCode, DVec2)| direction.normalize_or_zero().dot(*axis) > 0.38;
    ARROWS.into_iter().filter(is_along).map(|(key, _)| key).collect()
}

/// It fights what is near. Otherwise it pushes the crate across and then up or down, and bombs the rock in its way.
fn choose_keys(
    things: Query<(&Thing, &Transform, Option<&Position>)>,
    hero: Option<Single<(&Position, &Body, &Motion), With<Hero>>>,
    bodies: BodyQuery,
    walls: WallQuery,
    mut routes: RouteQuery,
) -> Vec<KeyCode> {
    let Some((&Position(here), body, motion)) = hero.map(Single::into_inner) else { return vec![] };
    let all = |test: fn(Kind) -> bool| {
        things.iter().filter(move |(thing, ..)| test(thing.kind)).map(|(_, drawn, position)| {
            position.map_or(drawn.translation.xy().as_dvec2(), |position| position.0)
        })
    };
    let aim = |weapon, direction: DVec2| {
        let is_aimed = motion.facing.dot(direction.normalize_or_zero()) > 0.9;
        if is_aimed { vec![weapon] } else { arrows(direction) }
    };
    let sees = |place: &DVec2| bodies.on_layers([ROCK, STONE]).sees(here, *place).unwrap();
    let by_distance = |p: &DVec2, q: &DVec2| p.distance(here).total_cmp(&q.distance(here));
    let foe = all(Kind::is_foe).filter(sees).min_by(by_distance);
    if let Some(foe) = foe.filter(|foe| foe.distance(here) < 56.0) {
        return aim(KeyCode::KeyX, foe - here);
    }
    if all(|kind| matches!(kind, Kind::Bomb | Kind::Blast)).next().is_some() {
        return vec![];
    }
    let rock = walls.ignoring_layers(!Layers::NONE.with(ROCK));
    let mut walk_to = |goal: DVec2| match routes.way(here, goal, body.shape) {
        Ok(way) => arrows(way.point_at(6.0) - here),
        Err(_)
            if rock
                .cast_shape(here, body.shape, (goal - here).clamp_length_max(90.0))
                .unwrap()
                .is_some() =>
        {
            aim(KeyCode::KeyC, goal - here)
        }
        Err(_) => arrows(goal - here),
    };
    if let Some(foe) = foe.filter(|foe| foe.distance(here) < 330.0) {
        // After a shot, the sword would not be ready for a foe that is near.
        let shot = (foe.distance(here) > 140.0).then_some(KeyCode::KeyZ);
        return walk_to(foe).into_iter().chain(shot).collect();
    }

    let place_of = |test| all(test).next().unwrap();
    let the_crate = place_of(|kind| kind == Kind::Crate);
    let left = place_of(|kind| kind == Kind::Plate) - the_crate;
    let push = match left.abs() {
        DVec2 { x: 8.0.., .. } => DVec2::X * left.x.signum(),
        DVec2 { y: 8.0.., .. } => DVec2::Y * left.y.signum(),
        _ => DVec2::ZERO,
    };
    let offset = here - the_crate;
    if push != DVec2::ZERO
        && offset.dot(push) < 0.0
        && offset.perp_dot(push).abs() < 8.0
        && offset.length() < 40.0
    {
        let is_blocked =
            rock.cast_shape(the_crate, Shape::rectangle([28.0; 2]), push * 20.0).unwrap().is_some();
        return if is_blocked { aim(KeyCode::KeyC, push) } else { arrows(push) };
    }
    let goal = if push == DVec2::ZERO {
        place_of(|kind| kind == Kind::Stairs)
    } else {
        the_crate - push * 32.0
    };
    // It keeps its distance from the crate until it is behind it.
    if offset.length() < 42.0 && offset.dot(goal - here) < 0.0 {
        let round = offset.perp().normalize() * offset.perp_dot(goal - the_crate).signum();
        return arrows(round + offset.normalize() * 0.3);
    }
    walk_to(goal)
}

#[test]
fn a_script_finishes_every_floor() {
    let mut app = new_game();
    let mut rng = fastrand::Rng::with_seed(1);
    for floor in 1..=FLOORS {
        let is_past = |_: &usize| {
            // It hesitates now and then, so that it does not die in the same way on each try.
            if rng.u8(..32) == 0 {
                press(&mut app, &[])
            } else {
                play_a_tick(&mut app)
            }
            app.world().resource::<Depth>().0 > floor
        };
        let ticks = (0..3 * TICKS_PER_MINUTE).find(is_past);
        assert!(ticks.is_some(), "floor {floor} ended with {:?}", state(&mut app));
    }
}

fn state(app: &mut App) -> Vec<(Thing, DVec2)> {
    let mut bodies = app.world_mut().query::<(&Thing, &Position)>();
    let mut all: Vec<_> =
        bodies.iter(app.world()).map(|(&thing, place)| (thing, place.0)).collect();
    all.sort_by(|p, q| p.1.x.total_cmp(&q.1.x));
    all
}

#[test]
fn a_game_saved_in_a_fight_goes_on_the_same_in_a_fresh_app() {
    let folder = tempfile::tempdir().unwrap();
    let [mut first, mut second] = [new_game(), new_game()];
    first.insert_resource(Depth(4));
    press(&mut first, &[KeyCode::KeyR]);
    for app in [&mut first, &mut second] {
        app.insert_resource(SaveFile(folder.path().join("save.ron")));
    }
    for _ in 0..12 {
        for _ in 0..90 {
            play_a_tick(&mut first);
        }
        press(&mut first, &[KeyCode::F5]);
        press(&mut second, &[KeyCode::F9]);
        for _ in 0..60 {
            play_a_tick(&mut first);
            play_a_tick(&mut second);
            assert_eq!(state(&mut first), state(&mut second));
        }
    }
}
