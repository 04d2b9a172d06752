use bevy::prelude::*;

use crate::app::commands::Command;
use crate::app::editor::presets::Preset;
use crate::app::simulation::WallId;
use crate::app::testing::{Prototype, UPRIGHT, fixture};
use crate::app::timeline::History;
use crate::app::tools::crowd::{Crowd, Wanderer};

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
