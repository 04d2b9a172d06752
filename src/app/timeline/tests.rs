use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use collision::{DVec2, Outcome, Segment};
use level::Tuning;
use wallslide::{Intent, SlideReport, Wall};

use super::{History, Recording, Replay, Steering, TimelineCommand};
use crate::app::commands::Command;
use crate::app::document::{EditCommand, FileCommand, FileQuestions};
use crate::app::notices::Notices;
use crate::app::simulation::{Action, GameState, Tick, TouchedWalls, WallId};
use crate::app::testing::{Prototype, UPRIGHT, any_edit};

#[test]
fn rewinding_crosses_a_wall_edit_both_ways() {
    let mut game = Prototype::new(&[]);
    game.hold(Vec2::X, 10);
    game.add_wall(UPRIGHT);
    game.hold(Vec2::X, 30);
    game.seek(5);
    assert_eq!((game.position().x, game.level().wall_count()), (18.75, 0));
    game.seek(35);
    assert_eq!((game.position().x, game.player::<SlideReport>().outcome), (85.0, Outcome::Held));
    game.send(Command::Timeline(TimelineCommand::PreviousLoss));
    assert_eq!(game.get::<History>().cursor, 23);

    game.seek(5);
    game.hold(Vec2::X, 40);
    assert_eq!(game.position().x, 85.0, "steering in the past keeps the later edit");
    game.send(Command::Edit(EditCommand::Undo));
    assert_eq!(game.level().wall_count(), 0);
}

#[test]
fn seeking_anywhere_finds_the_player_the_clock_and_the_level_as_they_were() {
    for seed in 0..10 {
        let mut game = Prototype::new(&[UPRIGHT]);
        game.muddle(seed);
        game.add_wall(UPRIGHT);
        let last_level = game.level_text();
        let count = game.get::<History>().ticks.len();
        let mut rng = fastrand::Rng::with_seed(seed);
        for _ in 0..30 {
            let cursor = rng.usize(..count);
            game.seek(cursor);
            assert_eq!(&GameState::take(game.app.world()), game.get::<History>().at(cursor));
        }
        game.hold(Vec2::ZERO, count + 9);
        assert_eq!((game.level_text(), game.get::<History>().ticks.len()), (last_level, count));
    }
}

#[test]
fn a_tick_sees_the_same_time_in_play_in_playback_and_when_stepped() {
    #[derive(Resource, Default)]
    struct Seen(Vec<(f64, f64)>);

    let mut game = Prototype::new(&[]);
    let look = |time: Res<Time>, mut seen: ResMut<Seen>| {
        seen.0.push((time.elapsed_secs_f64() * 64.0, time.delta_secs_f64() * 64.0));
    };
    game.app.init_resource::<Seen>().add_systems(Tick, look);
    game.hold(Vec2::X, 3);
    game.seek(1);
    game.send(Command::Timeline(TimelineCommand::StepOn));
    game.hold(Vec2::ZERO, 1);
    assert_eq!(game.get::<Seen>().0, [1.0, 2.0, 3.0, 1.0, 2.0, 3.0].map(|ticks| (ticks, 1.0)));
}

#[test]
fn an_edit_while_paused_keeps_a_wall_s_entity_and_never_renames_a_touched_wall() {
    let mut game = Prototype::new(&[UPRIGHT, Segment::new([-90.0, 0.0], [-90.0, 9.0])]);
    let entities = |game: &mut Prototype| {
        let mut walls = game.app.world_mut().query_filtered::<Entity, With<Wall>>();
        walls.iter(game.app.world()).collect::<Vec<_>>()
    };
    game.hold(Vec2::X, 30);
    let before = entities(&mut game);
    game.edit(Action::set_walls([(WallId(0), Segment::new([120.0, -9.0], [120.0, 9.0]))]));
    assert_eq!(entities(&mut game), before);

    game.edit(Action::remove_walls([WallId(0)]));
    game.add_wall(UPRIGHT);
    let touched = game.player::<SlideReport>().contacts()[0].wall;
    assert_eq!(game.player::<TouchedWalls>().wall(touched).unwrap().id, Some(WallId(0)));
    game.hold(Vec2::X, 1);
    let touched = game.player::<SlideReport>().contacts()[0].wall;
    assert_eq!(game.player::<TouchedWalls>().wall(touched).unwrap().id, Some(WallId(2)));
}

/// The position after each tick, and the first checkpoint that was missed.
fn replayed(recording: Recording) -> (Vec<DVec2>, Option<String>) {
    let mut positions = Vec::new();
    let mut game = Prototype::new(&[]);
    let mut replay = Replay::start(recording, game.app.world_mut());
    while replay.advance(game.app.world_mut()).unwrap() {
        positions.push(game.position());
    }
    (positions, replay.missed)
}

#[test]
fn a_saved_recording_replays_bit_for_bit() {
    for seed in 0..10 {
        let mut game = Prototype::new(&[UPRIGHT]);
        let file = game.path("run.recording.ron");
        game.muddle(seed);
        game.seek(30 * seed as usize);
        let history = game.get::<History>();
        Recording::of(history, game.level()).save(&file).unwrap();
        let played = history.ticks.iter().map(|tick| tick.after.player().position).collect();
        assert_eq!(replayed(Recording::load(&file).unwrap()), (played, None));
    }
}

#[test]
fn the_frame_rate_changes_no_bit() {
    let at_rate = |frames_per_second: f64| {
        let mut game = Prototype::new(&[UPRIGHT, Segment::new([0.0, 60.0], [70.0, 40.0])]);
        let frame = Duration::from_secs_f64(frames_per_second.recip());
        game.app.insert_resource(TimeUpdateStrategy::ManualDuration(frame));
        game.app.insert_resource(Steering(Intent::towards(Vec2::new(1.0, 0.8))));
        while game.get::<History>().ticks.len() < 60 {
            game.app.update();
        }
        game.get::<History>()
            .ticks
            .iter()
            .take(60)
            .map(|tick| tick.after.clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(at_rate(7.0), at_rate(144.0));
}

#[test]
fn history_keeps_ten_minutes_and_no_more_than_twelve() {
    let mut game = Prototype::new(&[]);
    let mut slow = Tuning::default();
    slow.tick_rate = 2.0;
    game.edit(Action::Tune(slow));
    game.add_wall(UPRIGHT);
    game.hold(Vec2::ONE, 2 * 60 * 30);
    assert!((2 * 600..=2 * 721).contains(&game.get::<History>().ticks.len()));
    let (positions, missed) = replayed(Recording::of(game.get(), game.level()));
    assert_eq!((positions.last(), missed), (Some(&game.position()), None));
}

#[test]
fn a_recording_that_begins_among_doors_and_bodies_in_motion_replays_bit_for_bit() {
    for seed in 0..6 {
        let mut game = Prototype::new(&[UPRIGHT]);
        game.muddle(seed);
        // As if the oldest ticks had been dropped.
        let mut history = game.get_mut::<History>();
        let half = history.ticks.len() / 2;
        history.start = history.at(half).clone();
        history.ticks.drain(..half);
        history.cursor -= half;

        let file = game.path("run.recording.ron");
        Recording::of(game.get(), game.level()).save(&file).unwrap();
        let (positions, missed) = replayed(Recording::load(&file).unwrap());
        assert_eq!(missed, None, "seed {seed}");
        assert_eq!(positions.last(), Some(&game.position()));
    }
}

#[test]
fn looking_back_never_costs_an_edit() {
    let mut game = Prototype::new(&[]);
    game.hold(Vec2::X, 10);
    game.add_wall(UPRIGHT);
    game.hold(Vec2::X, 10);
    game.seek(5);
    game.edit(Action::Start(DVec2::NAN));
    assert_eq!(game.get::<History>().ticks.len(), 20, "a refused edit drops no future");

    game.hold(Vec2::Y, 3);
    game.edit(Action::Tune(Tuning::new(9.0)));
    assert_eq!((game.level().wall_count(), game.level().tuning.radius()), (1, 9.0));
}

/// The model is a plain stack of levels, which knows nothing of time.
#[test]
fn undoing_redoing_and_rewinding_in_any_order_lose_no_edit() {
    let latest = |game: &Prototype| game.get::<History>().last_level(game.level()).to_level();
    for seed in 0..25 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let mut game = Prototype::new(&[UPRIGHT]);
        let (mut done, mut undone) = (vec![latest(&game)], Vec::new());
        for step in 0..80 {
            match rng.u32(..12) {
                0..3 => {
                    let action = any_edit(game.level(), rng);
                    let mut expected = game.get::<History>().last_level(game.level()).into_owned();
                    game.get_mut::<Notices>().clear();
                    game.edit(action.clone());
                    if game.get::<Notices>().latest.as_ref().is_none_or(|notice| !notice.is_error) {
                        expected.apply(&action).unwrap();
                        done.push(expected.to_level());
                        undone.clear();
                    }
                }
                3 => {
                    game.send(Command::Edit(EditCommand::Undo));
                    undone.extend(done.split_off(done.len().max(2) - 1));
                }
                4 => {
                    game.send(Command::Edit(EditCommand::Redo));
                    done.extend(undone.pop());
                }
                5..8 => game.seek(rng.usize(..=game.get::<History>().ticks.len())),
                8 => game.send(Command::Edit(EditCommand::RunAgain)),
                9 => game.hold(Vec2::ZERO, rng.usize(..9)),
                _ => game.hold(Vec2::from_angle(7.0 * rng.f32()), rng.usize(1..9)),
            }
            assert_eq!(Some(&latest(&game)), done.last(), "seed {seed}, step {step}");
        }
        let has_changed = done.first() != done.last();
        game.file(FileCommand::Quit);
        assert!(!has_changed || game.get::<FileQuestions>().pending.is_some(), "seed {seed}");
    }
}

#[test]
fn history_keeps_where_a_dash_turned() {
    let mut game = Prototype::new(&[UPRIGHT]);
    game.press_dash();
    game.hold(Vec2::ONE, 1);
    let bends = &game.get::<History>().ticks[0].bends;
    assert!(bends.len() == 1 && bends[0].distance(DVec2::splat(85.0)) < 1e-9, "{bends:?}");
}

#[test]
fn the_same_input_runs_again_with_an_edit_made_before_or_after_rewinding() {
    for is_edited_first in [false, true] {
        let mut game = Prototype::new(&[]);
        game.hold(Vec2::X, 40);
        game.hold(Vec2::Y, 8);
        if is_edited_first {
            game.add_wall(UPRIGHT);
        }
        game.seek(5);
        if !is_edited_first {
            game.add_wall(UPRIGHT);
        }
        game.send(Command::Edit(EditCommand::RunAgain));
        game.hold(Vec2::ZERO, 100);
        let actual = (game.position(), game.get::<History>().ticks.len());
        assert_eq!(actual, (DVec2::new(85.0, 30.0), 48));
        assert_eq!(replayed(Recording::of(game.get(), game.get())).1, None);

        game.send(Command::Edit(EditCommand::Undo));
        assert_eq!(game.level().wall_count(), 0);
    }
}

#[test]
fn steering_takes_over_from_input_that_is_run_again() {
    let mut game = Prototype::new(&[]);
    game.hold(Vec2::X, 40);
    game.seek(4);
    game.send(Command::Edit(EditCommand::RunAgain));
    game.hold(Vec2::ZERO, 4);
    game.hold(Vec2::Y, 4);
    game.hold(Vec2::ZERO, 50);
    assert_eq!(game.position(), DVec2::new(30.0, 15.0));
}
