use collision::{DVec2, Segment, SolidShape};
use level::{Finding, Goal, Level, check, check_reach};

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
    let mut rock = Level::new(DVec2::new(0.0, 160.0), Vec::new());
    rock.solids.push(SolidShape::new(dumbbell.iter().map(|wall| wall.a)).unwrap());
    assert_eq!(check(&rock).unwrap(), []);
    assert_eq!(check(&Level::new(DVec2::new(100.0, 0.0), dumbbell)).unwrap().len(), 1);
}

fn findings(ground: &str) -> Vec<&'static str> {
    let level =
        Level::from_ron(&format!("(version: 4, start: (-50, 0), radius: 6, walls: [], {ground})"));
    check(&level.unwrap()).unwrap().iter().map(Finding::kind).collect()
}

#[test]
fn solids_and_tiles_that_touch_or_overlap_are_one_ground() {
    let ground = r###"solids: [(outline: [(0, 0), (40, 0), (40, 40), (0, 40)]), (outline: [(20, 5), (90, 5), (90, 40), (20, 40)])],
        tiles: [(origin: (0, 0), size: (10, 10), rows: ["##"]), (origin: (20, 0), size: (10, 10), rows: ["##"])]"###;
    assert_eq!(findings(ground), [""; 0]);
    assert_eq!(
        findings(r##"tiles: [(origin: (0, 0), size: (10, 10), rows: ["#.#"])]"##),
        ["tight-gap"]
    );
}

#[test]
fn a_maze_has_no_faults_until_the_body_outgrows_it() {
    let mut maze = level::maze(12, 12, 1);
    for (radius, is_sound) in [(15.0, true), (32.0, true), (33.0, false), (1e5, false)] {
        maze.tuning.shape = collision::Shape::circle(radius);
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

#[test]
fn a_larger_body_keeps_every_mark_of_a_smaller_one() {
    // A corridor with two pinches, which leads from a hall through a small room.
    let side = [
        [-900.0, 900.0],
        [0.0, 900.0],
        [0.0, 14.0],
        [50.0, 14.0],
        [50.0, 30.0],
        [110.0, 30.0],
        [110.0, 20.0],
        [150.0, 10.0],
        [190.0, 18.0],
        [230.0, 11.0],
        [270.0, 20.0],
        [270.0, 30.0],
        [330.0, 30.0],
    ];
    let other_side = side.iter().rev().map(|&[x, y]| [x, -y]);
    let corners: Vec<_> = side.into_iter().chain(other_side).chain([side[0]]).collect();
    let mut level = Level::new(DVec2::new(-450.0, 0.0), chain(&corners));
    let mut marks = Vec::new();
    for radius in 5..200 {
        level.tuning.shape = collision::Shape::circle(radius.into());
        let now: Vec<_> = check(&level).unwrap().iter().map(Finding::point).collect();
        assert!(marks.iter().all(|mark| now.contains(mark)), "{radius}: {marks:?}, then {now:?}");
        marks = now;
    }
    assert!([150.0, 230.0].iter().all(|&x| marks.contains(&DVec2::new(x, 0.0))), "{marks:?}");
}

fn square(half: f64) -> Vec<Segment> {
    chain(&[[-half, -half], [half, -half], [half, half], [-half, half], [-half, -half]])
}

fn reach_faults(
    start: [f64; 2],
    goal: Option<[f64; 2]>,
    walls: &[Vec<Segment>],
) -> Vec<&'static str> {
    let mut level = Level::new(start.into(), walls.concat());
    level.goal = goal.map(|centre| Goal::new(centre.into(), 20.0));
    check_reach(&level).unwrap().findings().iter().map(Finding::kind).collect()
}

#[test]
fn a_goal_that_is_walled_off_and_a_missing_wall_are_found() {
    let (start, goal) = ([-200.0, 0.0], Some([0.0, 0.0]));
    assert_eq!(reach_faults(start, goal, &[square(300.0)]), [""; 0]);
    assert_eq!(reach_faults(start, goal, &[square(300.0), square(50.0)]), ["goal-unreachable"]);
    assert_eq!(reach_faults(start, goal, &[square(300.0)[1..].to_vec()]), ["leak"]);
    assert_eq!(reach_faults(start, None, &[square(50.0)]), ["leak"]);
}

#[test]
fn a_goal_counts_as_reached_wherever_the_body_can_enter_it() {
    let mut level = Level::new(DVec2::ZERO, square(300.0));
    for (x, length) in
        [(200.0, Some(160.0)), (310.0, Some(270.0)), (326.0, None), (10.0, Some(0.0))]
    {
        level.goal = Some(Goal::new(DVec2::new(x, 0.0), 40.0));
        let way = check_reach(&level).unwrap().goal.unwrap().way;
        assert_eq!(way.map(|way| way.length().round()), length, "{x}");
    }
}

#[test]
fn a_start_in_a_solid_or_a_tile_is_found_and_one_in_an_outline_is_not() {
    let solid = "solids: [(outline: [(-99, -99), (99, -99), (99, 99), (-99, 99)])]";
    assert_eq!(findings(solid), ["start-in-solid"]);
    assert_eq!(
        findings(r##"tiles: [(origin: (-99, 50), size: (99, 99), rows: ["#"])]"##),
        ["start-in-solid"]
    );
    assert_eq!(
        findings(&format!("ignores: [1], groups: [(layer: 1, walls: [], {solid})]")),
        [""; 0]
    );
    assert_eq!(reach_faults([0.0, 0.0], None, &[square(300.0), square(50.0)]), [""; 0]);
}

#[test]
fn reach_passes_doors_and_ignored_layers_and_keeps_to_a_ledge_s_way() {
    let can_reach = |group: &str, ignores: &str| {
        let text = format!(
            "(version: 2, start: (-200, 0), goal: (centre: (200, 0), radius: 20), ignores: [{ignores}], walls: [],
            groups: [({group}, walls: [((0, -300), (0, 300))])])"
        );
        let mut level = Level::from_ron(&text).unwrap();
        level.walls = square(300.0);
        check_reach(&level).unwrap().goal.unwrap().way.is_some()
    };
    assert!(can_reach("motion: Shuttle(by: (0, 90), seconds: 1)", ""));
    assert!(can_reach("layer: 1", "1") && !can_reach("layer: 1", "2"));
    assert!(!can_reach("one_way: true", ""));
}

#[test]
fn a_gap_is_found_in_a_level_whose_first_walls_do_not_block() {
    let text = "(version: 2, start: (-200, 0), walls: [], groups: [
        (one_way: true, walls: [((-90, 0), (-90, 9)), ((-80, 0), (-80, 9))]),
        (walls: [((0, 14), (0, 99)), ((0, -14), (0, -99))])])";
    let found = check(&Level::from_ron(text).unwrap()).unwrap();
    assert!(matches!(found[..], [Finding::TightGap { walls: [2, 3], .. }]), "{found:?}");
}

#[test]
fn a_finely_drawn_curve_has_the_gaps_of_a_coarse_one() {
    for sides in [200, 2000] {
        assert!(gaps(&[ring([0.0, 0.0], 10.0, sides)]).is_empty(), "the inside of a pillar");
        let pillars = gaps(&[ring([0.0, 0.0], 10.0, sides), ring([48.0, 0.0], 10.0, sides)]);
        assert_eq!(pillars, [28.0]);
        let towers = gaps(&[ring([0.0, 0.0], 300.0, sides), ring([620.0, 0.0], 300.0, sides)]);
        assert_eq!(towers, [20.0]);
    }
}

#[test]
fn a_curved_corridor_is_one_gap_however_many_walls_it_has() {
    for sides in [32, 400] {
        let quarter = |radius| ring([0.0, 0.0], radius, sides)[..sides as usize / 4].to_vec();
        assert_eq!(gaps(&[quarter(100.0), quarter(128.0)]).len(), 1);
    }
}

#[test]
fn a_leak_between_long_slanted_walls_is_at_the_nearer_end() {
    let wall = |row: u8| {
        Segment::new([0.0, 60.0 * f64::from(row)], [6000.0, 6000.0 + 60.0 * f64::from(row)])
    };
    let level = Level::new(DVec2::new(100.0, 130.0), (0..100).map(wall).collect());
    let hole = check_reach(&level).unwrap().leaks[0].opening.unwrap();
    assert_eq!(hole.bounds().centre(), DVec2::new(0.0, 30.0));
}

#[test]
fn the_ledge_that_cuts_off_the_goal_is_named_and_not_one_that_can_be_gone_round() {
    let ledge = |x: f64, half: f64| format!("(({x}, {}), ({x}, {half}))", -half);
    let text = format!(
        "(version: 2, start: (-200, 0), goal: (centre: (300, 0), radius: 9), walls: [
            ((-400, -99), (400, -99)), ((400, -99), (400, 99)), ((400, 99), (-400, 99)), ((-400, 99), (-400, -99))],
        groups: [(one_way: true, walls: [{}, {}, {}])])",
        ledge(-100.0, 30.0),
        ledge(0.0, 99.0),
        ledge(100.0, 99.0),
    );
    let [finding] = check_reach(&Level::from_ron(&text).unwrap()).unwrap().findings()[..] else {
        panic!("there is one finding")
    };
    assert_eq!(
        (finding.kind(), finding.walls(), finding.point()),
        ("goal-unreachable", &[5][..], DVec2::ZERO)
    );
}

#[test]
fn a_box_is_checked_as_a_box() {
    let findings = |size: &str, wall: &str| {
        let rows = ["#########", "#...#...#", "#...#...#", "#.......#", "#...#...#", "#########"];
        let text = format!(
            "(version: 4, start: (24, -32), size: {size}, goal: (centre: (104, -32), radius: 4),
            walls: [{wall}], tiles: [(origin: (0, 0), size: (16, 16), rows: {rows:?})])"
        );
        let level = Level::from_ron(&text).unwrap();
        let all = [check_reach(&level).unwrap().findings(), check(&level).unwrap()].concat();
        all.iter().map(Finding::kind).collect::<Vec<_>>()
    };
    assert!(findings("(16, 16)", "").is_empty());
    assert_eq!(findings("(8, 17)", ""), ["goal-unreachable", "tight-gap"]);
    assert_eq!(findings("(17, 8)", ""), ["start-in-wall"]);
    // A circle 16 wide would be clear of this post.
    assert_eq!(findings("(16, 16)", "((31, -39), (31, -39))")[0], "start-in-wall");
}
