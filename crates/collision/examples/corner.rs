//! `collision` alone, with no engine: a body slides down a slope and comes to rest in a corner.
//!
//! `cargo run -p wallslide-collision --example corner`

use collision::{DVec2, OutOfRange, Segment, WallIndex, cast_ray, slide};

fn main() -> Result<(), OutOfRange> {
    let slope = Segment::new([0.0, 60.0], [120.0, 0.0]);
    let upright = Segment::new([120.0, 0.0], [120.0, 200.0]);
    let walls = WallIndex::build([slope, upright])?;

    let mut position = DVec2::new(20.0, 120.0);
    for tick in 1..=8 {
        let moved = slide(&walls, position, 15.0, DVec2::new(5.0, -30.0))?;
        position = moved.position;
        let (outcome, kept) = (moved.outcome.name(), 100.0 * moved.speed_kept());
        println!("tick {tick}: {outcome} at {position:.1}, keeping {kept:.0}% of the speed");
    }

    let in_the_way = cast_ray(&walls, position, DVec2::new(100.0, 0.0))?;
    println!("to the right, the nearest wall is {:.1?} away", in_the_way.map(|hit| hit.distance));
    Ok(())
}
