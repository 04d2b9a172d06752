//! Where each engine ends in scenes whose answers follow from geometry alone.
//!
//! The peers keep a small gap or overlap on purpose, of up to 0.022 radius. Each scene is scored twice:
//! strictly, within 0.05 radius, which is above every such skin, and forgivingly, within half a radius.

use collision::{DVec2, Segment};

use crate::engines::{Avian, Box2d, BoxEngine, Engine, Rapier, Wallslide};
use crate::report::Report;

const RADIUS: f64 = 15.0;
const VARIANTS: u32 = 16;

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

/// For a square 30 wide. Its scenes are turned by quarters, and shifted so that rounding differs.
fn box_scenes() -> Vec<Scene> {
    let mut scenes = scenes();
    scenes.retain(|scene| ["seams", "exact-fit"].contains(&scene.name));
    let outline =
        [[-300.0, 0.0], [100.0, 0.0], [100.0, -90.0], [130.0, -90.0], [130.0, 0.0], [600.0, 0.0]];
    let walls =
        outline.windows(2).map(|ends| [ends[0][0], ends[0][1], ends[1][0], ends[1][1]]).collect();
    scenes.push(Scene {
        name: "one-tile-gap",
        walls,
        start: [0.0, 20.0],
        step: [2.9, -2.9],
        ticks: 100,
        end: [115.0, -75.0],
    });
    scenes
}

/// Counts the variants that end in the right place. Each turns and shifts the scene, and `new` makes its engine.
fn score<E: Engine>(
    report: &Report,
    work: &str,
    scene: &Scene,
    variant: fn(u32) -> [DVec2; 2],
    new: fn(&[Segment]) -> E,
) {
    let miss = |[turn, shift]: [DVec2; 2]| {
        let place = |point: [f64; 2]| turn.rotate(point.into()) + shift;
        let place_wall =
            |&[ax, ay, bx, by]: &[f64; 4]| Segment::new(place([ax, ay]), place([bx, by]));
        let mut engine = new(&scene.walls.iter().map(place_wall).collect::<Vec<_>>());
        let mut slide = engine.mover();
        let step = turn.rotate(scene.step.into());
        let end = (0..scene.ticks).fold(place(scene.start), |position, _| slide(position, step));
        end.distance(place(scene.end)) / RADIUS
    };
    let misses: Vec<_> = (0..VARIANTS).map(variant).map(miss).collect();
    for (name, allowed) in [("strict_of_16", 0.05), ("forgiving_of_16", 0.5)] {
        let passes = misses.iter().filter(|&&miss| miss <= allowed).count();
        report.figure(work, E::NAME, name, passes as f64);
    }
}

fn score_circle<E: Engine>(report: &Report, work: &str, scene: &Scene) {
    let turned = |step| [DVec2::from_angle(0.4 * f64::from(step)), DVec2::ZERO];
    score(report, work, scene, turned, |walls| E::new(walls, RADIUS));
}

fn score_box<E: BoxEngine>(report: &Report, work: &str, scene: &Scene) {
    let shifted = |step| {
        [(0..step).fold(DVec2::X, |turn, _| turn.perp()), DVec2::new(37.0, -11.0) * f64::from(step)]
    };
    score(report, work, scene, shifted, |walls| E::new(walls, RADIUS).with_square());
}

pub fn measure(report: &Report) {
    let wanted = |prefix: &str, scenes: Vec<Scene>| -> Vec<_> {
        let named = scenes.into_iter().map(|scene| (format!("{prefix}-{}", scene.name), scene));
        named.filter(|(work, _)| report.wants(work)).collect()
    };
    for (work, scene) in &wanted("scene", scenes()) {
        score_circle::<Wallslide>(report, work, scene);
        score_circle::<Box2d>(report, work, scene);
        score_circle::<Rapier>(report, work, scene);
        score_circle::<Avian>(report, work, scene);
    }
    for (work, scene) in &wanted("scene-box", box_scenes()) {
        score_box::<Wallslide>(report, work, scene);
        score_box::<Rapier>(report, work, scene);
        score_box::<Avian>(report, work, scene);
    }
}
