use collision::Segment;
use level::Tuning;

use super::{FENCE, on};
use crate::app::simulation::{Action, WallId};
use crate::app::testing::Prototype;
use crate::app::tools::floor::{self, ReachableFloor};

/// The area of the tint's triangles, once the work on it is done, and whether the floor is endless.
fn tint(game: &mut Prototype) -> (f32, bool) {
    game.app.update();
    while floor::is_busy(game.app.world()) {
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
fn floor_that_the_player_has_outgrown_is_still_ground() {
    let mut game = on("tour");
    let (whole, _) = tint(&mut game);
    let ground = game.get::<ReachableFloor>().ground.clone();
    game.edit(Action::Tune(Tuning::new(16.0)));
    assert!(tint(&mut game).0 < 0.5 * whole);
    assert!(!ground.is_empty() && game.get::<ReachableFloor>().ground == ground);
}
