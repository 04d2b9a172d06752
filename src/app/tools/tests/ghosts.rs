use bevy::prelude::*;
use collision::DVec2;
use level::Tuning;

use crate::app::panels::{Panels, Tab};
use crate::app::testing::{Prototype, UPRIGHT};
use crate::app::timeline::History;
use crate::app::tools::ghosts::{Ghosts, Variation};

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
