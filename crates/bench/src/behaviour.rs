//! Where each engine ends in scenes whose answers follow from geometry alone.
//!
//! The peers keep a small gap or overlap on purpose, of up to 0.022 radius. Each scene is scored twice:
//! strictly, within 0.05 radius, which is above every such skin, and forgivingly, within half a radius.

use collision::{DVec2, Segment};

use crate::engines::{Avian, Box2d, Engine, Rapier, Wallslide};
use crate::report::Report;

const RADIUS: f64 = 15.0;
const ANGLES: u32 = 16;

struct Scene {
    name: &'static str,
    walls: Vec<[f64; 4]>,
    start: [f64; 2],
    /// One tick's move.
    step: [f64; 2],
    ticks: u32,
    end: [f64; 2],
}

fn scenes() -> Vec<Scene> {
    let wedge = |name, degrees: f64| {
        let (sin, cos) = (degrees.to_radians() / 2.0).sin_cos();
        let walls = [1.0, -1.0].map(|side| [0.0, 0.0, -900.0 * cos, side * 900.0 * sin]).to_vec();
        Scene {
            name,
            walls,
            start: [-RADIUS / sin - 150.0, 0.0],
            step: [4.0, 0.1],
            ticks: 100,
            end: [-RADIUS / sin, 0.0],
        }
    };
    let floor = vec![[-100.0, 0.0, 900.0, 0.0]];
    let seams =
        (-4..50).map(f64::from).map(|tile| [16.0 * tile, 0.0, 16.0 * (tile + 1.0), 0.0]).collect();
    let corridor = vec![[0.0, 15.0, 400.0, 15.0], [0.0, -15.0, 400.0, -15.0]];
    let door = vec![[0.0, 12.0, 0.0, 200.0], [0.0, -12.0, 0.0, -200.0]];
    vec![
        Scene {
            name: "slide",
            walls: floor.clone(),
            start: [0.0, 20.0],
            step: [3.0, -3.0],
            ticks: 100,
            end: [300.0, 15.0],
        },
        Scene {
            name: "seams",
            walls: seams,
            start: [0.0, 20.0],
            step: [3.0, -3.0],
            ticks: 100,
            end: [300.0, 15.0],
        },
        Scene {
            name: "dash",
            walls: floor.clone(),
            start: [0.0, 100.0],
            step: [90.0, -3000.0],
            ticks: 1,
            end: [90.0, 15.0],
        },
        Scene {
            name: "overlap",
            walls: floor,
            start: [0.0, 6.0],
            step: [0.0, 0.0],
            ticks: 30,
            end: [0.0, 15.0],
        },
        wedge("wedge-30", 30.0),
        wedge("wedge-5", 5.0),
        Scene {
            name: "exact-fit",
            walls: corridor,
            start: [-50.0, 0.0],
            step: [4.0, 0.0],
            ticks: 130,
            end: [470.0, 0.0],
        },
        Scene {
            name: "narrow-door",
            walls: door,
            start: [-60.0, 3.0],
            step: [4.0, 0.0],
            ticks: 60,
            end: [-9.0, 0.0],
        },
    ]
}

/// How far from the right place the engine ends, in radii, with the scene turned by `angle`.
fn miss<E: Engine>(scene: &Scene, angle: f64) -> f64 {
    let turn = |point: [f64; 2]| DVec2::from_angle(angle).rotate(point.into());
    let turn_wall = |&[ax, ay, bx, by]: &[f64; 4]| Segment::new(turn([ax, ay]), turn([bx, by]));
    let walls: Vec<_> = scene.walls.iter().map(turn_wall).collect();
    let mut engine = E::new(&walls, RADIUS);
    let mut slide = engine.mover();
    let mut position = turn(scene.start);
    for _ in 0..scene.ticks {
        position = slide(position, turn(scene.step));
    }
    position.distance(turn(scene.end)) / RADIUS
}

fn score<E: Engine>(report: &Report, scene: &Scene) {
    let misses: Vec<_> = (0..ANGLES).map(|step| miss::<E>(scene, 0.4 * f64::from(step))).collect();
    for (name, allowed) in [("strict_of_16", 0.05), ("forgiving_of_16", 0.5)] {
        let passes = misses.iter().filter(|&&miss| miss <= allowed).count();
        report.figure(&format!("scene-{}", scene.name), E::NAME, name, passes as f64);
    }
}

pub fn measure(report: &Report) {
    for scene in scenes().iter().filter(|scene| report.wants(&format!("scene-{}", scene.name))) {
        score::<Wallslide>(report, scene);
        score::<Box2d>(report, scene);
        score::<Rapier>(report, scene);
        score::<Avian>(report, scene);
    }
}
