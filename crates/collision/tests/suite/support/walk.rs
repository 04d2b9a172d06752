//! A random walk through one scene, checking on every move the promises that need no oracle.

use collision::{
    Contact, Course, DVec2, Leg, Mover, Outcome, Segment, Slide, Verdict, WallIndex, Walls, verdict,
};
use fastrand::Rng;

use super::scene::{Scene, between, direction};

/// Makes `moves` moves in the scene of this seed. The error names the promise that broke.
pub fn walk(seed: u64, moves: u32) -> Result<(), String> {
    let rng = &mut Rng::with_seed(seed);
    let scene = Scene::new(rng);
    let mut walls =
        WallIndex::build(scene.walls.iter().copied()).map_err(|error| error.to_string())?;
    let rounds_to_f32 = scene.frame.suits_f32() && rng.u32(..4) == 0;
    let keep_speed = (rng.u32(..4) == 0).then(|| between(rng, 0.0, 1.5));
    let (mut position, mut radius, mut by) = (scene.start, scene.frame.radius, DVec2::ZERO);
    let (mut last, mut spare) = (Slide::default(), Slide::default());
    for tick in 0..moves {
        if rng.u32(..12) == 0 {
            let decades = if rng.u32(..8) == 0 { (-12.0, 6.0) } else { (-1.0, 0.7) };
            let length = radius * 10f64.powf(between(rng, decades.0, decades.1));
            by = scene.heading(rng, position) * length.min(9e6);
        }
        let event = rng.u32(..300);
        match event {
            0 => radius = (scene.frame.radius * between(rng, 0.5, 2.0)).clamp(1e-3, 1e5),
            1..4 => radius = scene.frame.radius,
            4 => {
                let through = position + direction(rng) * radius * [0.0, rng.f64()][rng.usize(..2)];
                let half = scene.heading(rng, position) * radius * between(rng, 0.0, 3.0);
                walls.insert(Segment::new(through - half, through + half)).ok();
            }
            _ => {}
        }
        let disturbed = event <= 4 || tick == 0 || rounds_to_f32;
        let mover = Mover::new(radius).was_wedged(last.outcome == Outcome::Wedged);
        let mover = keep_speed.map_or(mover, |angle| mover.keep_speed_beyond(angle));
        let moved = mover.slide(&walls, position, by).map_err(|error| error.to_string())?;
        let checked = match scene.frame.encloses(moved.position) {
            true if keep_speed.is_none() && !solver_agrees(mover, &walls, &moved, &mut spare) => {
                Err("shortcut")
            }
            true => check(&walls, radius, &moved, (!disturbed).then_some(&last)),
            false => Err("escaped"),
        };
        checked.map_err(|promise| {
            format!("{promise}: seed {seed}, move {tick}, {mover:?}, {moved:?}")
        })?;
        position = if rounds_to_f32 { moved.position.as_vec2().as_dvec2() } else { moved.position };
        last = moved;
    }
    Ok(())
}

/// Whether a move that may have been taken as a steady one is just what the whole solver makes of it.
///
/// Keeping speed only from a right angle changes nothing but the last hair of an arc or a graze, and
/// sends every move among walls through the solver.
fn solver_agrees(mover: Mover, walls: &WallIndex, moved: &Slide, spare: &mut Slide) -> bool {
    let is_steep = |contact: &Contact| contact.normal.dot(moved.wanted.normalize()).abs() > 1e-6;
    let may_be_steady = moved.outcome != Outcome::Wedged
        && matches!(moved.path(), [] | [Leg { course: Course::Free | Course::Along { .. }, .. }])
        && moved.holding().iter().all(is_steep);
    let slow = mover.keep_speed_beyond(std::f64::consts::FRAC_PI_2);
    !may_be_steady
        || (slow.slide_into(walls, moved.start, moved.wanted, spare).is_ok() && spare == moved)
}

/// `last` is the move before, if nothing has changed since.
fn check(
    walls: &WallIndex,
    radius: f64,
    moved: &Slide,
    last: Option<&Slide>,
) -> Result<(), &'static str> {
    let require = |holds: bool, promise| if holds { Ok(()) } else { Err(promise) };
    let clearance = |point: DVec2| {
        let mut least = radius;
        walls.near(collision::Bounds::around(point, radius), |_, wall| {
            least = least.min(wall.distance_to(point))
        });
        least
    };
    require(moved.outcome != Outcome::OutOfSteps, "out of steps")?;
    let begin = moved.start + moved.pushed_out;
    let is_wedged = moved.outcome == Outcome::Wedged;
    let floor = if is_wedged { clearance(moved.start) } else { radius } - 0.001 * radius;
    require(clearance(moved.position) >= floor, "clear")?;
    for leg in moved.path() {
        require(
            clearance(leg.point_at(0.5)) >= floor && clearance(leg.to) >= floor,
            "clear on the way",
        )?;
        let is_arc = matches!(leg.course, Course::Round { .. });
        require(is_arc || !crosses(walls, leg.from, leg.to), "centre crossed a wall")?;
    }
    let travelled: f64 = moved.path().iter().map(|leg| leg.length()).sum();
    let rounding = 1e-15 * begin.length().max(radius) * (4 + moved.path().len()) as f64;
    require(travelled <= moved.wanted.length() * (1.0 + 1e-9) + rounding, "no gain")?;
    if let Some(last) = last.filter(|last| last.outcome != Outcome::Wedged) {
        require(!is_wedged && moved.pushed_out.length() < 0.01 * radius, "stays clear")?;
        let pushes_on = last.outcome == Outcome::Held && last.wanted == moved.wanted;
        // A position that `f32` could have rounded may be set back on the walls, once.
        let is_set_back =
            moved.pushed_out != DVec2::ZERO && moved.start.as_vec2().as_dvec2() == moved.start;
        require(!pushes_on || is_set_back || moved.position == moved.start, "rests")?;
    }
    require(moved.outcome != Outcome::Held || is_held(moved), "snagged")
}

fn crosses(walls: &WallIndex, from: DVec2, to: DVec2) -> bool {
    let (line, mut crossed) = (Segment::new(from, to), false);
    walls.near(line.bounds(), |_, wall| crossed |= verdict(line, wall) == Ok(Verdict::Crossing));
    crossed
}

/// Whether the walls said to hold the body really do oppose its move, from both sides.
fn is_held(moved: &Slide) -> bool {
    let direction = moved.wanted.normalize();
    let sides = || moved.holding().iter().map(|contact| direction.perp_dot(contact.normal));
    sides().any(|side| side < 1e-3) && sides().any(|side| side > -1e-3)
}
