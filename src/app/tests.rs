use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use collision::{DVec2, Outcome, Segment};
use level::{Error, Goal, Level, Tuning};

use crate::app::document::autosave::{self as rescue, Autosave};
use crate::app::document::undo;
use crate::app::document::undo_stack;
use crate::app::document::{self, Source};
use crate::app::headless;
use crate::app::platform::storage::Storage;
use crate::app::simulation::edited_level::Action;
use crate::app::simulation::entities::{self as stage, LevelEntities, PlayerState, RaceClock};
use crate::app::timeline::history::{History, Steering};
use crate::app::timeline::playback::{self, tick};
use crate::app::timeline::recording::Recording;
use crate::app::tools::ghosts::{Ghosts, run_ghosts};
use crate::app::tools::race::Race;
use crate::sim::Intent;

const UPRIGHT: Segment = Segment { a: DVec2::new(100.0, -500.0), b: DVec2::new(100.0, 500.0) };

fn session(walls: &[Segment]) -> App {
    let mut app = headless();
    let level = Level::new(DVec2::ZERO, walls.to_vec());
    playback::begin(app.world_mut(), level, PlayerState::at(DVec2::ZERO));
    app
}

/// Plays for some ticks, as the window does when not paused.
fn hold(world: &mut World, direction: Vec2, ticks: usize) {
    world.resource_mut::<History>().is_paused = false;
    world.resource_mut::<Steering>().direction = direction;
    (0..ticks).for_each(|_| world.run_schedule(FixedUpdate));
    world.insert_resource(Steering::default());
}

fn add_wall(world: &mut World, wall: Segment) {
    undo::edit(world, world.resource::<LevelEntities>().layout.adding([wall]));
}

fn position(world: &World) -> DVec2 {
    stage::player_state(world).position
}

fn saved_text(world: &World) -> String {
    world.resource::<LevelEntities>().layout.to_level().to_ron().unwrap()
}

fn any_edit(world: &World, rng: &mut fastrand::Rng) -> Action {
    let layout = &world.resource::<LevelEntities>().layout;
    let (kind, existing) =
        (rng.u32(..8), rng.choice(layout.walls().map(|(id, _)| id).collect::<Vec<_>>()));
    let mut point = || DVec2::new(rng.f64() - 0.5, rng.f64() - 0.5) * 400.0;
    match (kind, existing) {
        (0, Some(id)) => Action::Walls(vec![(id, None)]),
        (1, Some(id)) => Action::Walls(vec![(id, Some(Segment::new(point(), point())))]),
        (2, _) => Action::Start(point()),
        (3, _) => Action::Goal(Some(Goal::new(point(), 9.0))),
        (4, _) => {
            let mut tuning = Tuning::for_radius(5.0 + point().x.abs() / 9.0);
            (tuning.tick_rate, tuning.acceleration_time) =
                (10.0 + point().x.abs(), point().x.max(0.0) / 400.0);
            Action::Tune(tuning)
        }
        (5, _) => Action::Name(format!("\"{}\n", point())),
        _ => layout.adding([Segment::new(point(), point()), Segment::new(point(), point())]),
    }
}

/// Edits, undoing, restarts, dashes and steering, mixed.
fn muddle(world: &mut World, seed: u64) {
    let rng = &mut fastrand::Rng::with_seed(seed);
    for _ in 0..40 {
        match rng.u32(..10) {
            0 => undo::undo(world),
            1 => _ = playback::act(world, Action::Restart),
            2 => world.resource_mut::<Steering>().dash = true,
            _ => undo::edit(world, any_edit(world, rng)),
        }
        hold(world, Vec2::from_angle(rng.f32() * 7.0), rng.usize(..20));
    }
}

#[test]
fn undoing_any_run_of_edits_gives_back_the_same_bytes_and_redoing_the_last() {
    for seed in 0..30 {
        let (mut app, rng) =
            (session(&level::maze(2, 2, seed).walls), &mut fastrand::Rng::with_seed(seed));
        let world = app.world_mut();
        let mut texts = vec![saved_text(world)];
        for _ in 0..40 {
            undo::edit(world, any_edit(world, rng));
            texts.push(saved_text(world));
        }
        for text in texts.iter().rev().skip(1) {
            undo::undo(world);
            assert_eq!(saved_text(world), *text);
        }
        (0..40).for_each(|_| undo::redo(world));
        assert_eq!(saved_text(world), texts[40]);
    }
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut app = session(&[UPRIGHT]);
    let (world, far) = (app.world_mut(), Segment::new([0.0, 0.0], [2e7, 0.0]));
    let before = saved_text(world);
    undo::edit(world, Action::Walls(vec![(0, None), (1, Some(far))]));
    assert_eq!(saved_text(world), before);
    assert!(!world.resource::<undo_stack::UndoStack>().can_undo());
}

#[test]
fn rewinding_crosses_a_wall_edit_both_ways() {
    let mut app = session(&[]);
    let world = app.world_mut();
    hold(world, Vec2::X, 10);
    add_wall(world, UPRIGHT);
    hold(world, Vec2::X, 30);
    playback::seek(world, 5);
    assert_eq!(
        (position(world).x, world.resource::<LevelEntities>().layout.wall_count()),
        (18.75, 0)
    );
    playback::seek(world, 35);
    assert_eq!((position(world).x, stage::last_slide(world).outcome), (85.0, Outcome::Held));
    assert_eq!(world.resource::<History>().loss_of_speed(false), Some(23));

    playback::seek(world, 5);
    hold(world, Vec2::X, 40);
    assert_eq!(position(world).x, 45.0 * 3.75, "steering in the past starts a future with no wall");
    undo::redo(world);
    assert_eq!(world.resource::<LevelEntities>().layout.to_level().walls, [UPRIGHT]);
}

#[test]
fn seeking_anywhere_finds_the_player_and_the_level_as_they_were() {
    for seed in 0..10 {
        let mut app = session(&[UPRIGHT]);
        let world = app.world_mut();
        muddle(world, seed);
        add_wall(world, UPRIGHT);
        let (end, count, rng) = (
            saved_text(world),
            world.resource::<History>().frames.len(),
            &mut fastrand::Rng::with_seed(seed),
        );
        for cursor in (0..30).map(|_| rng.usize(..count)) {
            playback::seek(world, cursor);
            assert_eq!(stage::player_state(world), world.resource::<History>().at(cursor).0);
        }
        hold(world, Vec2::ZERO, count + 9);
        assert_eq!((saved_text(world), world.resource::<History>().frames.len()), (end, count));
    }
}

fn replayed(recording: Recording) -> (Vec<DVec2>, Option<String>) {
    let mut positions = Vec::new();
    let missed = recording.play(headless().world_mut(), |world, _| {
        positions.push(position(world));
        Ok::<_, Error>(())
    });
    (positions, missed.unwrap())
}

#[test]
fn a_saved_recording_replays_bit_for_bit() {
    let folder = tempfile::tempdir().unwrap();
    for seed in 0..10 {
        let (mut app, file) = (session(&[UPRIGHT]), folder.path().join("run.recording.ron"));
        let world = app.world_mut();
        muddle(world, seed);
        playback::seek(world, 30 * seed as usize);
        Recording::of(world).save(&file).unwrap();
        let played =
            world.resource::<History>().frames.iter().map(|frame| frame.after.position).collect();
        assert_eq!(replayed(Recording::load(&file).unwrap()), (played, None));
    }
}

#[test]
fn the_frame_rate_changes_no_bit() {
    let at_rate = |frames_a_second: f64| {
        let mut app = session(&[UPRIGHT, Segment::new([0.0, 60.0], [70.0, 40.0])]);
        app.insert_resource(TimeUpdateStrategy::ManualDuration(
            std::time::Duration::from_secs_f64(frames_a_second.recip()),
        ));
        app.insert_resource(Steering(Intent::towards(Vec2::new(1.0, 0.8))));
        while app.world().resource::<History>().frames.len() < 60 {
            app.update();
        }
        app.world()
            .resource::<History>()
            .frames
            .iter()
            .take(60)
            .map(|frame| frame.after)
            .collect::<Vec<_>>()
    };
    assert_eq!(at_rate(7.0), at_rate(144.0));
}

#[test]
fn history_keeps_ten_minutes_and_no_more_than_twelve() {
    let mut app = session(&[]);
    let (world, mut slow) = (app.world_mut(), Tuning::default());
    slow.tick_rate = 2.0;
    undo::edit(world, Action::Tune(slow));
    add_wall(world, UPRIGHT);
    hold(world, Vec2::ONE, 2 * 60 * 30);
    assert!((2 * 600..=2 * 721).contains(&world.resource::<History>().frames.len()));
    let (positions, missed) = replayed(Recording::of(world));
    assert_eq!((positions.last(), missed), (Some(&position(world)), None));
}

fn ghosts_of(
    world: &mut World,
    change: impl Fn(&mut crate::app::tools::ghosts::Variation),
) -> [(DVec2, usize); 2] {
    let mut ghosts = Ghosts { are_wanted: true, ..default() };
    change(&mut ghosts.each[0].variation);
    world.insert_resource(ghosts);
    world.run_system_once(run_ghosts).unwrap();
    world
        .resource::<Ghosts>()
        .each
        .each_ref()
        .map(|ghost| (ghost.positions[ghost.positions.len() - 1], ghost.partings.len()))
}

#[test]
fn ghosts_part_only_where_they_should() {
    let mut app = session(&[UPRIGHT]);
    let world = app.world_mut();
    hold(world, Vec2::X, 64);
    assert_eq!(ghosts_of(world, |ghost| ghost.radius = Some(40.0))[0], (DVec2::new(60.0, 0.0), 1));
    assert_eq!(
        ghosts_of(world, |ghost| ghost.tick_rate = Some(8.0))[0],
        (DVec2::new(85.0, 0.0), 0)
    );
    world.resource_mut::<Steering>().dash = true;
    hold(world, Vec2::X, 1);
    let [same, plain] = ghosts_of(world, |_| {});
    assert_eq!(same, (DVec2::new(85.0, 0.0), 0));
    assert!(plain.0.x > 200.0 && plain.1 == 1, "the plain rule tunnels on a dash");
    muddle(world, 1);
    hold(world, Vec2::X, 1);
    assert_eq!(ghosts_of(world, |_| {})[0], (position(world), 0));
}

#[test]
fn the_clock_runs_from_the_first_move_and_a_dash_cannot_jump_the_goal() {
    let (mut app, folder) = (session(&[]), tempfile::tempdir().unwrap());
    let world = app.world_mut();
    world.insert_resource(Storage { config: None, data: Some(folder.path().into()) });
    undo::edit(world, Action::Goal(Some(Goal::new(DVec2::new(100.0, 0.0), 2.0))));
    hold(world, Vec2::ZERO, 50);
    for (dashes, clock, best) in [(false, 27, 27), (true, 1, 1), (false, 27, 1)] {
        world.resource_mut::<Steering>().dash = dashes;
        hold(world, Vec2::X, 40);
        assert_eq!(world.resource::<LevelEntities>().clock, RaceClock::Finished(clock));
        world.insert_resource(Race::default());
        crate::app::tools::race::find_best(world);
        assert_eq!(
            world.resource::<Race>().best.as_ref().map(|run| run.positions.len()),
            Some(best)
        );
        playback::act(world, Action::Restart).unwrap();
    }
    undo::edit(world, Action::Tune(Tuning::for_radius(9.0)));
    crate::app::tools::race::find_best(world);
    assert!(world.resource::<Race>().best.is_none());
}

#[test]
fn a_failed_load_or_save_keeps_the_level_and_an_import_is_never_the_save_path() {
    let (mut app, folder) = (headless(), tempfile::tempdir().unwrap());
    let (world, drawing) = (app.world_mut(), folder.path().join("plan.svg"));
    let svg = |x| {
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg"><path d="M{x} 0V900" stroke="red"/></svg>"#
        )
    };
    std::fs::write(&drawing, svg(500)).unwrap();
    document::open(world, Source::File(drawing.clone())).unwrap();
    assert_eq!(world.resource::<document::Document>().save_path(), None);
    undo::edit(world, Action::Tune(Tuning::for_radius(7.0)));
    hold(world, Vec2::Y, 3);
    let (before, place) = (saved_text(world), position(world));
    assert!(document::open(world, Source::File(folder.path().join("missing.level.ron"))).is_err());
    assert!(document::save(world, &drawing).is_err() && document::is_unsaved(world));
    assert_eq!(saved_text(world), before);

    std::fs::write(&drawing, svg(700)).unwrap();
    assert!(!document::reload_would_lose_work(world));
    document::reload(world, default()).unwrap();
    let wall = world.resource::<LevelEntities>().layout.wall(0).unwrap();
    assert_eq!((wall.a.x, position(world), stage::tuning(world).radius), (700.0, place, 7.0));
    add_wall(world, UPRIGHT);
    assert!(document::reload_would_lose_work(world));
}

#[test]
fn unsaved_work_is_offered_back_only_once_its_program_has_gone() {
    let (mut app, folder) = (headless(), tempfile::tempdir().unwrap());
    let storage = Storage { config: None, data: Some(folder.path().into()) };
    app.insert_resource(Autosave::new(&storage));
    let world = app.world_mut();
    document::open(world, Source::Nowhere).unwrap();
    add_wall(world, UPRIGHT);
    tick(world);
    assert!(rescue::keep_copy_now(world));
    assert!(Autosave::new(&storage).orphans.is_empty());
    drop(app);
    assert_eq!(Autosave::new(&storage).orphans[0].1.level.walls, [UPRIGHT]);
}
