use bevy::prelude::*;
use collision::{DVec2, Segment};
use level::{Goal, Tuning};
use wallslide::inspector::explain::Explanation;

use super::crowd::{Crowd, Wanderer};
use super::floor::ReachableFloor;
use super::ghosts::{Ghosts, Variation};
use super::race::{Help, Medal, PARS, Race};
use super::walk::Walk;
use crate::app::commands::Command;
use crate::app::document::{FileCommand, Source, built_in};
use crate::app::editor::presets::Preset;
use crate::app::panels::{Panels, Tab};
use crate::app::simulation::{Action, RaceClock, WallId};
use crate::app::testing::{Prototype, UPRIGHT, fixture, folder_with_release_1_files};
use crate::app::timeline::{History, TimelineCommand, playback};

/// Where each ghost ends, and how often it parted from the player, when the first has this variation.
fn ghosts(game: &mut Prototype, variation: Variation) -> [(DVec2, usize); 2] {
    game.get_mut::<Panels>().tab = Some(Tab::Ghosts);
    game.get_mut::<Ghosts>()[0].variation = variation;
    game.app.update();
    let ticks = game.get::<History>().ticks.len();
    while game.get::<Ghosts>().iter().any(|ghost| ghost.positions.len() < ticks) {
        game.app.update();
    }
    let ghosts = game.get::<Ghosts>().each_ref();
    ghosts.map(|ghost| (*ghost.positions.last().unwrap(), ghost.partings.len()))
}

#[test]
fn ghosts_part_only_where_they_should() {
    let mut game = Prototype::new(&[UPRIGHT]);
    game.hold(Vec2::X, 64);
    let mut other = Tuning::default();
    other.shape = collision::Shape::capsule([80.0, 10.0]);
    let [larger, _] = ghosts(&mut game, Variation::between(default(), other));
    assert_eq!(larger, (DVec2::new(60.0, 0.0), 1));
    let mut other = Tuning::default();
    other.tick_rate = 8.0;
    let [slower_ticks, _] = ghosts(&mut game, Variation::between(default(), other));
    assert_eq!(slower_ticks, (DVec2::new(85.0, 0.0), 0));

    game.press_dash();
    game.hold(Vec2::X, 1);
    let [same, (plain_end, plain_partings)] = ghosts(&mut game, default());
    assert_eq!(same, (DVec2::new(85.0, 0.0), 0));
    assert!(plain_end.x > 200.0 && plain_partings == 1, "the plain rule tunnels on a dash");
}

#[test]
fn both_ghosts_stop_when_the_player_lets_go() {
    let mut game = Prototype::new(&[]);
    game.hold(Vec2::X, 8);
    game.hold(Vec2::ZERO, 20);
    assert_eq!(ghosts(&mut game, default()), [(DVec2::new(30.0, 0.0), 0); 2]);
}

#[test]
fn a_ghost_with_no_variation_is_the_player_on_every_tick_even_after_a_branch() {
    let mut game = Prototype::new(&[UPRIGHT]);
    for seed in 0..4 {
        game.muddle(seed);
        game.hold(Vec2::X, 1);
        ghosts(&mut game, default());
        let ticks = game.get::<History>().ticks.iter();
        let played: Vec<_> = ticks.map(|tick| tick.after.player().position).collect();
        assert_eq!(game.get::<Ghosts>()[0].positions, played);
        game.seek(played.len() / 2);
        game.hold(Vec2::Y, 1);
    }
}

#[test]
fn a_ghost_that_is_far_behind_catches_up_over_several_frames() {
    let mut game = Prototype::new(&[UPRIGHT]);
    game.hold(Vec2::X, 640);
    game.get_mut::<Panels>().tab = Some(Tab::Ghosts);
    let mut other = Tuning::default();
    other.tick_rate = 1000.0;
    game.get_mut::<Ghosts>()[0].variation = Variation::between(default(), other);
    game.app.update();
    assert!(game.get::<Ghosts>()[0].positions.len() < 640);
    for _ in 0..4 {
        game.app.update();
    }
    assert_eq!(game.get::<Ghosts>()[0].positions.len(), 640);
}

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
fn the_crowd_follows_its_slider_and_stays_out_of_a_recording() {
    let mut game = Prototype::new(&[UPRIGHT]);
    let count = |game: &mut Prototype| {
        game.app.update();
        game.app.world_mut().query::<&Wanderer>().iter(game.app.world()).count()
    };
    for wanted in [30, 7] {
        game.get_mut::<Crowd>().wanted = wanted;
        assert_eq!(count(&mut game), wanted);
    }
    game.open(fixture("v1.level.ron"));
    assert_eq!(count(&mut game), 7);
    game.open(fixture("v1.recording.ron"));
    assert_eq!(count(&mut game), 0);
}

/// The sentence after holding a direction for some ticks, in a level with these fields.
fn explained(fields: &str, direction: Vec2, ticks: usize) -> String {
    let mut game = Prototype::new(&[]);
    let text = format!("(version: 2, start: (0, 0), walls: [((100, -99), (100, 99))], {fields})");
    playback::begin(game.app.world_mut(), level::Level::from_ron(&text).unwrap(), default());
    game.hold(direction, ticks);
    game.app.update();
    game.player::<Explanation>().sentence.clone()
}

#[test]
fn doors_ledges_water_and_bodies_each_have_their_sentence() {
    let door = "motion: Shuttle(by: (128, 0), seconds: 1), walls: [((-15, -99), (-15, 99))]";
    let door = |more: &str| format!("groups: [({door}, {more})]");
    let group = |more: &str| format!("groups: [(walls: [((30, -99), (30, 99))], {more})]");
    let body = |more: &str| format!("bodies: [(start: (30, 0), {more})]");
    let rest = Vec2::ZERO;
    for (fields, direction, ticks, sentence) in [
        (door(""), rest, 5, "Pushed 2 by the door."),
        (door(""), rest, 50, "The door is waiting: the body needs 30 and would have 28."),
        (door("crushes: true"), rest, 90, "Crushed by the crusher."),
        (group("one_way: true"), Vec2::X, 9, "The ledge blocks from this side only."),
        (
            group("one_way: true").replace("-99), (30, 99", "99), (30, -99"),
            Vec2::X,
            9,
            "through the ledge",
        ),
        (
            group("layer: 1, name: \"Moat\""),
            Vec2::X,
            9,
            "That is “Moat”, and the body does not pass through layer 1.",
        ),
        (group("layer: 1") + ", ignores: [1]", Vec2::X, 9, "the body ignores layer 1."),
        (body(""), Vec2::X, 9, "Held by a body that cannot be pushed."),
        (body(""), Vec2::ONE, 2, "Sliding round a body"),
        (body("pushable: true"), Vec2::X, 9, "Pushing a crate and keeping 100% of the speed."),
        (body("pushable: true"), Vec2::X, 30, "Held by a crate that has no room to move."),
    ] {
        let said = explained(&fields, direction, ticks);
        assert!(said.contains(sentence), "{fields}: {said}");
    }
}

#[test]
fn a_crowd_changes_nothing_that_is_recorded_unless_it_is_solid_and_so_in_the_level() {
    let run = |crowd| {
        let mut game =
            Prototype::new(&[UPRIGHT, collision::Segment::new([-60.0, -500.0], [-60.0, 500.0])]);
        game.edit(Preset::Crusher.action(game.level(), &[WallId(0)].into()).unwrap());
        game.get_mut::<Crowd>().wanted = crowd;
        game.app.update();
        game.hold(Vec2::ZERO, 70);
        game
    };
    let mut game = run(0);
    assert_eq!(game.get::<History>().end(), run(200).get::<History>().end());
    game.send(Command::SolidCrowd(50));
    assert_eq!(game.level().to_level().bodies.len(), 50);
    game.send(Command::SolidCrowd(0));
    assert!(game.level().to_level().bodies.is_empty());
}

const FENCE: Segment = Segment { a: DVec2::new(100.0, -100.0), b: DVec2::new(100.0, 100.0) };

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

/// The area of the tint's triangles, once the work on it is done, and whether the floor is endless.
fn tint(game: &mut Prototype) -> (f32, bool) {
    game.app.update();
    while super::floor::is_busy(game.app.world()) {
        std::thread::yield_now();
        game.app.update();
    }
    let floor = game.get::<ReachableFloor>();
    let areas = floor.corners.as_chunks().0.iter().map(|&[a, b, c]| 0.5 * (b - a).perp_dot(c - a));
    (areas.sum::<f32>().round(), floor.is_endless)
}

#[test]
fn the_tint_follows_the_radius_and_the_walls() {
    let corners =
        [[-100.0, -130.0], [300.0, -130.0], [300.0, 130.0], [-100.0, 130.0], [-100.0, -130.0]];
    let room: Vec<_> = corners.windows(2).map(|pair| Segment::new(pair[0], pair[1])).collect();
    let mut game = Prototype::new(&room);
    game.add_wall(FENCE);
    assert_eq!(tint(&mut game), (400.0 * 260.0, false));
    game.edit(Action::Tune(Tuning::new(15.1)));
    assert_eq!(tint(&mut game), (200.0 * 260.0, false));
    game.edit(Action::remove_walls([WallId(3)]));
    assert_eq!(tint(&mut game), (200.0 * 260.0, true));
}

#[test]
fn the_reason_for_a_stop_stays_after_letting_go_until_the_level_changes() {
    let mut game = Prototype::new(&[UPRIGHT]);
    for direction in [Vec2::X, Vec2::ZERO] {
        game.hold(direction, 40);
        game.app.update();
    }
    let explained = game.player::<Explanation>();
    assert!(explained.is_past && explained.sentence.starts_with("Held head-on"));
    assert_eq!(explained.walls, [("a wall".to_owned(), UPRIGHT)]);

    game.edit(Action::remove_walls([crate::app::simulation::WallId(0)]));
    game.hold(Vec2::ZERO, 1);
    assert_eq!(game.player::<Explanation>().sentence, "Standing still.");
}

#[test]
fn the_reason_for_a_stop_stays_when_two_keys_come_up_in_turn() {
    let after_one_key_for = |ticks| {
        let floor = Segment::new([-999.0, -100.0], [999.0, -100.0]);
        let side = Segment::new([100.0, -999.0], [100.0, 999.0]);
        let mut game = Prototype::new(&[floor, side]);
        game.hold(Vec2::new(1.0, -1.0), 60);
        game.hold(Vec2::NEG_Y, ticks);
        let while_held = game.player::<Explanation>().sentence.clone();
        assert!(while_held.starts_with("Held head-on"), "{while_held}");
        game.hold(Vec2::ZERO, 5);
        game.player::<Explanation>().sentence.clone()
    };
    for ticks in [1, 3, 6] {
        assert_eq!(after_one_key_for(ticks), "Held in a corner of 90 degrees.");
    }
    assert!(after_one_key_for(10).starts_with("Held head-on"));

    // The last key carries the body a little way along the wall.
    let mut game = Prototype::new(&[Segment::new([100.0, -999.0], [100.0, 999.0])]);
    game.hold(Vec2::ONE, 60);
    let sliding = game.player::<Explanation>().sentence.clone();
    game.hold(Vec2::Y, 2);
    assert_ne!(game.player::<Explanation>().sentence, sliding);
    game.hold(Vec2::ZERO, 5);
    assert_eq!(game.player::<Explanation>().sentence, sliding);
}

#[test]
fn floor_that_the_player_has_outgrown_is_still_ground() {
    let mut game = Prototype::new(&[]);
    game.file(crate::app::document::FileCommand::Open(crate::app::document::Source::BuiltIn(
        "tour",
    )));
    let (whole, _) = tint(&mut game);
    let ground = game.get::<ReachableFloor>().ground.clone();
    game.edit(Action::Tune(level::Tuning::new(16.0)));
    assert!(tint(&mut game).0 < 0.5 * whole);
    assert!(!ground.is_empty() && game.get::<ReachableFloor>().ground == ground);
}

fn on(name: &'static str) -> Prototype {
    let mut game = Prototype::new(&[]);
    game.file(FileCommand::Open(Source::BuiltIn(name)));
    game
}

#[test]
fn the_tour_names_its_narrow_gap_at_any_radius_and_its_seams_as_a_wall() {
    let mut game = on("tour");
    for radius in [15.001, 16.0, 20.5, 33.0, 45.0, 70.0] {
        game.edit(Action::Tune(Tuning::new(radius)));
        game.send(Command::Timeline(TimelineCommand::Restart));
        game.hold(Vec2::X, 120);
        let Explanation { sentence, remedy, .. } = game.player();
        let needs = if radius == 15.001 { 30.002 } else { 2.0 * radius };
        assert_eq!(
            *sentence,
            format!(
                "Held: the gap is 30 and the body needs {needs}. A radius of 15 or less passes."
            )
        );
        assert_eq!(remedy.as_ref().unwrap().shape, 15.0.into());
    }
    let mut game = on("tour");
    game.hold(Vec2::NEG_Y, 60);
    assert!(game.player::<Explanation>().sentence.starts_with("Held head-on by a wall"));
}

#[test]
fn a_walk_that_is_cut_off_names_the_gap_and_speeding_up_counts_against_the_set_speed() {
    let mut game = on("tour");
    let mut tuning = Tuning::new(20.0);
    tuning.acceleration_time = 1.0;
    game.edit(Action::Tune(tuning));
    game.hold(Vec2::X, 32);
    assert_eq!(game.player::<Explanation>().sentence, "Speeding up, and now at 50% of the speed.");
    assert_eq!(game.get::<History>().ticks[31].wanted_speed, tuning.speed);

    game.edit(Action::Tune(Tuning::new(20.0)));
    game.send(Command::Walk(Some(DVec2::new(360.0, 160.0))));
    game.hold(Vec2::ZERO, 400);
    assert!(
        game.player::<Explanation>()
            .sentence
            .starts_with("Cut off: a gap on the way is 30 and the body needs 40.")
    );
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
