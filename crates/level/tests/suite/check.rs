use collision::{DVec2, Segment};
use level::{Finding, Level, check};

fn chain(points: &[[f64; 2]]) -> Vec<Segment> {
    points.windows(2).map(|pair| Segment::new(pair[0], pair[1])).collect()
}

fn ring(centre: [f64; 2], radius: f64, sides: u32) -> Vec<Segment> {
    let corner = |n: u32| {
        DVec2::from(centre)
            + DVec2::from_angle(std::f64::consts::TAU * f64::from(n % sides) / f64::from(sides))
                * radius
    };
    (0..sides).map(|n| Segment::new(corner(n), corner(n + 1))).collect()
}

/// The widths of the gaps for a body 30 wide, which must be the same at any angle.
fn gaps(walls: &[Vec<Segment>]) -> Vec<f64> {
    let [straight, turned] = [0.0, 0.7].map(|angle| {
        let turn = |point| DVec2::from_angle(angle).rotate(point);
        let walls =
            walls.concat().iter().map(|wall| Segment::new(turn(wall.a), turn(wall.b))).collect();
        let width = |finding: &Finding| match finding {
            Finding::TightGap { across, .. } => Some((across.length() * 1e3).round() / 1e3),
            _ => None,
        };
        check(&Level::new(DVec2::splat(-900.0), walls))
            .unwrap()
            .iter()
            .filter_map(width)
            .collect::<Vec<_>>()
    });
    assert_eq!(straight, turned);
    straight
}

#[test]
fn each_opening_is_found_once_with_its_width() {
    let floor = chain(&[[-99.0, 0.0], [0.0, 0.0], [40.0, 0.0], [300.0, 0.0]]);
    assert_eq!(
        gaps(&[chain(&[[0.0, 14.0], [0.0, 99.0]]), chain(&[[0.0, -14.0], [0.0, -99.0]])]),
        [28.0]
    );
    assert_eq!(gaps(&[floor.clone(), chain(&[[0.0, 20.0], [0.0, 99.0]])]), [20.0]);
    assert_eq!(
        gaps(&[floor.clone(), chain(&[[-50.0, 25.0], [10.0, 25.0], [90.0, 25.0], [200.0, 25.0]])]),
        [25.0]
    );
    assert_eq!(gaps(&[floor.clone(), chain(&[[100.0, 12.0], [100.0, 12.0]])]), [12.0]);
    assert_eq!(gaps(&[ring([0.0, 0.0], 50.0, 256), ring([120.0, 0.0], 50.0, 256)]), [20.0]);
    assert_eq!(gaps(&[floor, chain(&[[-50.0, 30.0], [200.0, 30.0]])]), [0.0; 0]);
}

#[test]
fn the_insides_of_corners_curves_and_thick_walls_are_not_openings() {
    let wedge = chain(&[
        [200.0, 40.0],
        [100.0, 20.0],
        [20.0, 4.0],
        [0.0, 0.0],
        [30.0, -6.0],
        [200.0, -40.0],
    ]);
    let thick = chain(&[[0.0, 0.0], [200.0, 0.0], [200.0, 10.0], [0.0, 10.0], [0.0, 0.0]]);
    let stairs =
        chain(&[[0.0, 0.0], [8.0, 0.0], [8.0, 8.0], [16.0, 8.0], [16.0, 16.0], [24.0, 16.0]]);
    for walls in [wedge, thick, stairs, ring([0.0, 0.0], 100.0, 500), ring([0.0, 0.0], 9.0, 16)] {
        assert_eq!(gaps(&[walls]), [0.0; 0]);
    }
}

#[test]
fn a_neck_of_solid_ground_is_not_an_opening_but_the_same_neck_of_a_room_is() {
    let right =
        [[20.0, 10.0], [20.0, 80.0], [200.0, 80.0], [200.0, -80.0], [20.0, -80.0], [20.0, -10.0]];
    let dumbbell = chain(&[&right[..], &right.map(|[x, y]| [-x, -y]), &right[..1]].concat());
    let count = |start: [f64; 2], walls: &[Segment]| {
        check(&Level::new(start.into(), walls.to_vec())).unwrap().len()
    };
    // From some of these the line to the neck runs exactly through a corner, or along a wall.
    for x in (-400..=400).step_by(20).map(f64::from) {
        for y in [-160.0, 160.0] {
            assert_eq!(count([x, y], &dumbbell), 0, "{x}, {y}");
        }
    }
    assert_eq!([[100.0, 0.0], [-60.0, 40.0]].map(|start| count(start, &dumbbell)), [1, 1]);
    // With a side missing there is no inside.
    assert_eq!(count([0.0, 160.0], &[&dumbbell[..2], &dumbbell[3..]].concat()), 1);
}

#[test]
fn a_maze_has_no_faults_until_the_body_outgrows_it() {
    let mut maze = level::maze(12, 12, 1);
    for (radius, is_sound) in [(15.0, true), (32.0, true), (33.0, false), (1e5, false)] {
        maze.tuning.radius = radius;
        assert_eq!(
            check(&maze).unwrap().iter().all(|finding| finding.kind() != "tight-gap"),
            is_sound,
            "{radius}"
        );
    }
}

#[test]
fn crossings_overlaps_and_a_start_in_a_wall_are_found_but_joints_are_not() {
    let walls = [
        chain(&[[0.0, 0.0], [200.0, 0.0], [200.0, 200.0], [200.0, 150.0]]),
        chain(&[[100.0, -99.0], [100.0, 99.0]]),
    ];
    let found = check(&Level::new(DVec2::new(30.0, 5.0), walls.concat())).unwrap();
    let [
        Finding::StartInWall { wall: 0, point: start, depth: 10.0, .. },
        Finding::CrossingWalls { walls: [0, 3], point: crossing, .. },
        Finding::OverlappingWalls { walls: [1, 2], stretch, .. },
    ] = found[..]
    else {
        panic!("{found:?}")
    };
    assert_eq!((start, crossing), (DVec2::new(30.0, 5.0), DVec2::new(100.0, 0.0)));
    assert_eq!(stretch, Segment::new([200.0, 150.0], [200.0, 200.0]));
}
