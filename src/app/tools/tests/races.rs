use bevy::prelude::*;
use collision::DVec2;
use level::{Goal, Tuning};

use super::{FENCE, on};
use crate::app::commands::Command;
use crate::app::document::built_in;
use crate::app::panels::Panels;
use crate::app::simulation::{Action, RaceClock};
use crate::app::testing::{Prototype, UPRIGHT, fixture, folder_with_release_1_files};
use crate::app::timeline::{History, TimelineCommand};
use crate::app::tools::race::{Help, Medal, PARS, Race};
use crate::app::tools::walk::Walk;

fn best_ticks(game: &mut Prototype) -> Option<usize> {
    game.app.insert_resource(Race::default());
    game.app.update();
    game.get::<Race>().best.as_ref().map(Vec::len)
}

#[test]
fn the_clock_runs_from_the_first_move_and_a_dash_cannot_jump_the_goal() {
    let mut game = Prototype::new(&[]);
    game.edit(Action::Goal(Some(Goal::new(DVec2::new(100.0, 0.0), 2.0))));
    game.hold(Vec2::ZERO, 50);
    for (dashes, ticks, best) in [(false, 27, 27), (true, 1, 1), (false, 27, 1)] {
        if dashes {
            game.press_dash();
        }
        game.hold(Vec2::X, 40);
        assert_eq!(*game.player::<RaceClock>(), RaceClock::Finished(ticks));
        assert_eq!(best_ticks(&mut game), Some(best));
        game.send(Command::Timeline(TimelineCommand::Restart));
    }
    game.edit(Action::Name("Another name".into()));
    assert_eq!(best_ticks(&mut game), Some(1));
    game.edit(Action::Tune(Tuning::new(9.0)));
    assert_eq!(best_ticks(&mut game), None);
}

#[test]
fn the_first_release_s_best_run_is_found_and_then_outlasts_a_new_name() {
    let mut game = Prototype::start_in(folder_with_release_1_files("best-runs"));

    game.open(fixture("v1.level.ron"));
    assert_eq!(best_ticks(&mut game), Some(43));
    game.edit(Action::Name("Another name".into()));
    assert_eq!(best_ticks(&mut game), Some(43));
}

#[test]
fn a_walk_goes_round_a_wall_is_recorded_and_sets_no_best_run() {
    let target = DVec2::new(200.0, 0.0);
    let mut game = Prototype::new(&[FENCE]);
    game.edit(Action::Goal(Some(Goal::new(target, 20.0))));
    game.send(Command::Walk(Some(target)));
    game.hold(Vec2::ZERO, 100);
    let end = game.position();
    assert!(end.distance(target) < 0.02 && game.get::<Walk>().target.is_none());
    assert!(
        matches!(game.player::<RaceClock>(), RaceClock::Finished(_))
            && game.get::<Race>().best.is_none()
    );
    game.seek(0);
    game.hold(Vec2::ZERO, 100);
    assert_eq!(game.position(), end);
}

#[test]
fn a_run_that_was_rewound_is_no_best_and_a_best_can_be_forgotten() {
    let mut game = Prototype::new(&[]);
    game.edit(Action::Goal(Some(Goal::new(DVec2::new(100.0, 0.0), 2.0))));
    game.send(Command::Walk(Some(DVec2::X * 100.0)));
    game.hold(Vec2::ZERO, 40);
    game.send(Command::Timeline(TimelineCommand::Restart));
    game.hold(Vec2::ZERO, 5);
    game.seek(24);
    game.hold(Vec2::X, 9);
    assert!(matches!(game.player(), RaceClock::Finished(_)));
    assert_eq!((game.get::<Race>().help, best_ticks(&mut game)), (Some(Help::Rewound), None));

    game.send(Command::Timeline(TimelineCommand::Restart));
    game.hold(Vec2::X, 40);
    assert_eq!(best_ticks(&mut game), Some(27));
    game.send(Command::ForgetBestRun);
    assert_eq!(best_ticks(&mut game), None);
}

#[test]
fn each_course_opens_to_play_and_its_par_s_keys_win_gold_beside_the_ghost() {
    assert_eq!(PARS.len(), built_in::COURSES.len());
    for (index, par) in PARS.iter().enumerate() {
        let mut run = Prototype::new(&[]);
        run.open(fixture(&format!("../../assets/runs/{}.recording.ron", par.course.name)));
        let mut game = on(par.course.name);
        assert!(game.get::<Panels>().is_playing);
        for tick in &run.get::<History>().ticks {
            assert_eq!(
                tick.intent.direction,
                tick.intent.direction.round(),
                "it is played with keys"
            );
            game.hold(tick.intent.direction, 1);
        }
        assert_eq!(
            *game.player::<RaceClock>(),
            RaceClock::Finished(par.ticks),
            "{}",
            par.course.name
        );
        game.app.update();
        assert_eq!(
            Medal::earned(game.get::<Race>().course_bests[index].unwrap(), par.ticks),
            Some(Medal::Gold)
        );
        let mut race = game.get_mut::<Race>();
        race.par_ghost.as_mut().unwrap().keep_ahead_of(par.ticks);
        assert_eq!(Some(&race.par_ghost.as_ref().unwrap().positions), race.best.as_ref());

        game.add_wall(UPRIGHT);
        game.app.update();
        assert!(
            game.get::<Race>().par.is_none()
                && game.get::<Race>().best.is_none()
                && !game.get::<Panels>().is_playing
        );
    }
}

#[test]
fn no_course_is_finished_by_holding_a_key() {
    for course in &built_in::COURSES {
        let mut game = on(course.name);
        for direction in [Vec2::X, Vec2::ONE, Vec2::new(1.0, -1.0)] {
            game.send(Command::Timeline(TimelineCommand::Restart));
            game.hold(direction, 800);
            assert!(matches!(game.player(), RaceClock::Running(_)), "{} {direction}", course.name);
        }
    }
}
