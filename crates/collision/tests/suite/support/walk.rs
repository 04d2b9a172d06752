//! A random walk through a random scene.

use collision::{DVec2, Segment, Shape};
use fastrand::Rng;

use super::outline::any_shape;
use super::scene::{Scene, between, direction};
use super::walker::Walker;

/// Makes `moves` moves in the scene of this seed. The error names the promise that broke.
pub fn walk(seed: u64, moves: u32, is_box: bool) -> Result<(), String> {
    let rng = &mut Rng::with_seed(seed);
    let scene = Scene::new(rng);
    let mut radius = scene.frame.radius;
    let shape_of =
        |rng: &mut Rng, radius| if is_box { any_shape(rng, radius) } else { Shape::circle(radius) };
    let usual = shape_of(rng, radius);
    let mut walker = Walker::new(&scene.walls, scene.start, usual)?;
    walker.rounds_to_f32 = scene.frame.suits_f32() && rng.u32(..4) == 0;
    walker.keep_speed_beyond = (rng.u32(..4) == 0).then(|| between(rng, 0.0, 1.5));
    let mut by = DVec2::ZERO;
    for tick in 0..moves {
        let position = walker.position;
        if rng.u32(..12) == 0 {
            let (least, most) = if rng.u32(..8) == 0 { (-12.0, 6.0) } else { (-1.0, 0.7) };
            let length = radius * 10f64.powf(between(rng, least, most));
            by = scene.heading(rng, position) * length.min(9e6);
        }
        match rng.u32(..300) {
            0 => {
                radius = (scene.frame.radius * between(rng, 0.5, 2.0)).clamp(1e-3, 1e5);
                walker.resize(shape_of(rng, radius));
            }
            1..4 => {
                radius = scene.frame.radius;
                walker.resize(usual);
            }
            4 => {
                let through = position + direction(rng) * radius * [0.0, rng.f64()][rng.usize(..2)];
                let half = scene.heading(rng, position) * radius * between(rng, 0.0, 3.0);
                walker.add_wall(Segment::new(through - half, through + half));
            }
            _ => {}
        }
        walker.step(by).map_err(|fault| format!("seed {seed}, move {tick}, {fault}"))?;
    }
    Ok(())
}
