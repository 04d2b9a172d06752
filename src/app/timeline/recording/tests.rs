//! Recordings outlive the solver that made them.

use bevy::prelude::*;
use collision::DVec2;
use wallslide::{SOLVER_VERSION, WallslideSystems, WantedMove};

use super::v4::Keyframe;
use super::{Recording, Replay};
use crate::app::document::Source;
use crate::app::simulation::{Action, GameState, Tick};
use crate::app::testing::{Prototype, UPRIGHT, fixture};
use crate::app::timeline::History;

/// A prototype in which every body goes slower than it should, and veers to the left.
fn with_another_solver() -> Prototype {
    let veer = |mut moves: Query<&mut WantedMove>| {
        for mut wanted in &mut moves {
            wanted.0 = 0.8 * wanted.0 + 0.1 * wanted.perp();
        }
    };
    let mut game = Prototype::new(&[]);
    game.app.add_systems(Tick, veer.after(WallslideSystems::Move).before(WallslideSystems::Slide));
    game
}

/// Every recording and link to a run that the project keeps from releases 1 and 2.
fn released() -> Vec<Source> {
    let files = fixture("").read_dir().unwrap();
    let files = files.map(|entry| entry.unwrap().path()).filter(|file| super::is_named(file));
    let link = std::fs::read_to_string(fixture("v1.run.link")).unwrap();
    let sources = files.map(Source::File).chain([Source::Link(link)]);
    sources.filter(|source| source.load_recording().unwrap().solver == 1).collect()
}

fn play(game: &mut Prototype, recording: Recording) -> Replay {
    let mut replay = Replay::start(recording, game.app.world_mut());
    while replay.advance(game.app.world_mut()).unwrap() {}
    replay
}

/// Each of a recording's checkpoints, with the number of ticks before it.
fn checkpoints(recording: &Recording) -> Vec<(usize, DVec2)> {
    let mut ticks = 0;
    let steps = recording.steps.iter().filter_map(|step| {
        ticks += step.ticks;
        Some((ticks, step.checkpoint?))
    });
    steps.collect()
}

fn edits(recording: &Recording) -> Vec<Action> {
    recording.steps.iter().flat_map(|step| step.actions.clone()).collect()
}

#[test]
fn a_released_recording_keeps_every_tick_edit_and_checkpoint_with_another_solver() {
    let sources = released();
    assert!(sources.len() >= 15, "{sources:?}");
    for source in sources {
        let original = source.load_recording().unwrap();
        let mut game = with_another_solver();
        let replay = play(&mut game, source.load_recording().unwrap());
        assert_eq!(replay.missed, None, "{source:?}");
        assert_eq!(game.get::<History>().ticks.len(), replay.tick_count, "{source:?}");
        assert_eq!(edits(&Recording::of(game.get(), game.level())), edits(&original));

        // Seeking runs the tick again, so this shows that the correction is in history.
        let has_moved = original.steps.iter().any(|step| step.direction != Vec2::ZERO);
        for (cursor, position) in checkpoints(&original).into_iter().rev() {
            assert_eq!(replay.note().is_some(), has_moved, "{source:?}");
            game.seek(cursor);
            assert_eq!(game.position(), position, "{source:?}, tick {cursor}");
        }
    }
}

#[test]
fn a_corrected_run_is_saved_so_that_it_replays_bit_for_bit() {
    let states = |game: &Prototype| -> Vec<_> {
        game.get::<History>().ticks.iter().map(|tick| Keyframe::of(&tick.after)).collect()
    };
    for source in released() {
        let mut game = with_another_solver();
        play(&mut game, source.load_recording().unwrap());
        let text = Recording::of(game.get(), game.level()).to_ron().unwrap();

        let mut again = with_another_solver();
        let replay = play(&mut again, Recording::from_ron(&text).unwrap());
        assert_eq!((replay.note(), replay.missed), (None, None), "{source:?}");
        assert!(states(&again) == states(&game), "{source:?}");
    }
}

#[test]
fn another_solver_puts_bodies_and_doors_back_on_each_keyframe() {
    let mut bodies_seen = 0;
    for seed in 0..16 {
        let mut first = Prototype::new(&[UPRIGHT]);
        first.muddle(seed);
        let text = Recording::of(first.get(), first.level()).to_ron().unwrap();
        let mut later = with_another_solver();
        assert!(play(&mut later, Recording::from_ron(&text).unwrap()).missed.is_some());

        let text = text.replace(&format!("solver: {SOLVER_VERSION}"), "solver: 99");
        let replay = play(&mut later, Recording::from_ron(&text).unwrap());
        assert!(replay.missed.is_none() && replay.note().is_some());
        let mut ticks = 0;
        for step in Recording::from_ron(&text).unwrap().steps {
            ticks += step.ticks;
            let Some(keyframe) = step.keyframe else { continue };
            bodies_seen += keyframe.surroundings.bodies.len();
            let state: &GameState = later.get::<History>().at(ticks);
            assert!(Keyframe::of(state) == *keyframe, "seed {seed}, tick {ticks}");
        }
    }
    assert!(bodies_seen > 8, "{bodies_seen}");
}
