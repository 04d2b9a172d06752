use bevy::prelude::*;
use collision::{DVec2, Segment};
use level::Tuning;
use wallslide::inspector::explain::Explanation;

use super::on;
use crate::app::commands::Command;
use crate::app::simulation::Action;
use crate::app::testing::{Prototype, UPRIGHT};
use crate::app::timeline::{History, TimelineCommand, playback};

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
