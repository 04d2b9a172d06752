//! A level's hazards, plates and turrets, as a game gets them.

use super::*;

/// The level is placed twice, and its player starts in the one that is at y = 1000.
fn play(fields: &str) -> (App, Entity) {
    let mut app = game();
    let level =
        level::Level::from_ron(&format!("(version: 4, start: (0, 0), walls: [], {fields})"))
            .unwrap();
    let handle = app.world_mut().resource_mut::<Assets<LevelAsset>>().add(LevelAsset(level));
    let [root, _] = [1000.0, 5000.0]
        .map(|y| spawn(&mut app, (LevelWalls(handle.clone()), Transform::from_xyz(0.0, y, 0.0))));
    let player = spawn(&mut app, (StartAt(root), Solid, Intent::towards(Vec2::X)));
    (app, player)
}

const GATE: &str = r#"groups: [(name: "Gate", motion: Shuttle(by: (0, 100), seconds: 0.25), walls: [((300, -50), (300, 50))])]"#;

#[test]
fn a_plate_opens_its_own_level_s_door_for_as_long_as_it_is_stood_on_or_for_good() {
    for (latches, dashes, passes) in
        [(false, false, false), (true, false, true), (true, true, true)]
    {
        let plate = format!(
            r#"zones: [(centre: (100, 0), size: (40, 40), rule: Plate(opens: "Gate", latches: {latches}))]"#
        );
        let (mut app, player) = play(&format!("{GATE}, {plate}"));
        app.update();
        edit::<Intent>(&mut app, player).dash = dashes;
        assert_eq!(x_after(&mut app, player, 150) > 300.0, passes);
        let mut doors = app.world_mut().query::<&WallPose>();
        let mut heights: Vec<_> = doors.iter(app.world()).map(|pose| pose.translation.y).collect();
        heights.sort_by(f64::total_cmp);
        assert_eq!(heights, [if passes { 1100.0 } else { 1000.0 }, 5000.0]);
    }
}

#[test]
fn an_area_a_body_and_a_shot_each_hit_the_player_and_a_crate_stops_a_shot() {
    let turret = "(start: (900, 0), gun: (velocity: (-2000, 0), every: 0.2))";
    for (fields, is_hit) in [
        ("zones: [(centre: (100, 19), size: (1, 10), rule: Hazard)]".to_owned(), true),
        ("zones: [(centre: (100, 21), size: (1, 10), rule: Hazard)]".to_owned(), false),
        ("bodies: [(start: (100, 0), hazard: true)]".to_owned(), true),
        ("bodies: [(start: (100, 0))]".to_owned(), false),
        (format!("bodies: [{turret}]"), true),
        (format!("bodies: [{turret}, (start: (50, 0), size: (30, 30), pushable: true)]"), false),
    ] {
        let (mut app, player) = play(&fields);
        let hits = sent_in::<HazardHit>(&mut app, 60);
        assert_eq!(hits.first().map(|hit| hit.body), is_hit.then_some(player), "{fields}");
    }
}

#[test]
fn the_check_takes_doors_that_can_open_as_open_and_hazards_as_walls() {
    let reaches = |fields: &str| {
        let corridor = "((-50, 40), (400, 40)), ((400, 40), (400, -40)), ((400, -40), (-50, -40)), ((-50, -40), (-50, 40))";
        let text = format!(
            "(version: 4, start: (0, 0), goal: (centre: (360, 0), radius: 9), walls: [{corridor}], {fields})"
        );
        level::check_reach(&level::Level::from_ron(&text).unwrap())
            .unwrap()
            .goal
            .unwrap()
            .way
            .is_some()
    };
    let door = |motion: &str, low: f64| {
        format!("groups: [(motion: {motion}, walls: [((300, {low}), (300, 40))])]")
    };
    let swing = |degrees: f64| {
        door(&format!("Swing(pivot: (300, 40), degrees: {degrees}, seconds: 1)"), -40.0)
    };
    assert!(reaches(&format!(
        r#"{GATE}, zones: [(centre: (100, 0), size: (9, 9), rule: Plate(opens: "Gate"))]"#
    )));
    assert_eq!([0.0, 3.0, 90.0].map(|degrees| reaches(&swing(degrees))), [false, false, true]);
    assert!(reaches(&door("Shuttle(by: (0, 15), seconds: 1)", -20.0)));
    let hazard =
        |height: f64| format!("zones: [(centre: (100, 40), size: (2, {height}), rule: Hazard)]");
    assert_eq!([90.0, 110.0].map(|height| reaches(&hazard(height))), [true, false]);
}
