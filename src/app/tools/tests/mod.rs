mod crowd;
mod explanations;
mod floor;
mod ghosts;
mod races;

use collision::{DVec2, Segment};

use crate::app::document::{FileCommand, Source};
use crate::app::testing::Prototype;

const FENCE: Segment = Segment { a: DVec2::new(100.0, -100.0), b: DVec2::new(100.0, 100.0) };

fn on(name: &'static str) -> Prototype {
    let mut game = Prototype::new(&[]);
    game.file(FileCommand::Open(Source::BuiltIn(name)));
    game
}
