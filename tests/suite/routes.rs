//! `route`, and what `check` says of the goal and leaks.

use crate::program::Folder;

/// Two rooms with a door 28 wide between them, and a hole in the far one.
const LEVEL: &str =
    "(version: 1, start: (-200, 0), goal: (centre: (200, 100), radius: 20), radius: 15, walls: [
    ((0, 14), (0, 300)), ((0, -14), (0, -300)),
    ((-400, -300), (400, -300)), ((-400, 300), (400, 300)), ((-400, -300), (-400, 300)),
    ((400, -300), (400, -50)), ((400, 50), (400, 300))])";

fn folder() -> Folder {
    Folder::new().with("a.level.ron", LEVEL)
}

#[test]
fn route_gives_the_way_or_the_gap_that_stops_it() {
    let cut_off = folder().run("route a.level.ron --json");
    assert_eq!(cut_off.code, Some(1));
    assert_eq!(
        cut_off.out,
        "{\"reachable\":false,\"widest\":28.0,\"bottleneck\":[[0.0,-14.0],[0.0,14.0]]}\n"
    );
    let straight = folder().run("route a.level.ron --radius 14 --from -100,0 --to (100,0) --json");
    assert_eq!((straight.code, &straight.lines()[0]["length"]), (Some(0), &200.0.into()));
    let words = folder().run("route a.level.ron").out;
    assert!(
        words.contains("the body needs 30")
            && words.contains("is 28 wide, through the gap at (0, 0)"),
        "{words}"
    );
}

#[test]
fn a_size_makes_the_body_a_box() {
    assert_eq!(folder().run("route a.level.ron --size 60,28").code, Some(0));
    let words = folder().run("route a.level.ron --size 20,40 --radius 3").out;
    assert!(
        words.contains("a gap is 28, and the body needs 40") && words.contains("is 14 by 28"),
        "{words}"
    );
    let refused = folder().run("check a.level.ron --size 20,40 --radius 11");
    assert!(refused.messages.contains("the corners' radius is 11"), "{}", refused.messages);
}

#[test]
fn an_end_in_a_wall_is_named() {
    let ran = folder().run("route a.level.ron --to 5,100");
    assert!(
        ran.code == Some(1)
            && ran.out.contains("at its end, (5, 100), the body is 10 deep in wall 0"),
        "{}",
        ran.out
    );
    let ran = folder().run("route a.level.ron --from -395,0 --json");
    assert_eq!(
        ran.lines()[0]["in_wall"],
        serde_json::json!({"end": "from", "wall": 4, "depth": 10.0})
    );
}

#[test]
fn bad_arguments_are_refused_by_name() {
    folder().run("route one-wall").assert_refused("no goal");
    folder().run("route a.level.ron --to 1,2,3").assert_refused("two numbers");
    folder().run("route a.level.ron --from nan,0").assert_refused("the way's start is NaN");
    folder().run("route a.level.ron --radius -1").assert_refused("the radius is -1");
}

#[test]
fn queries_get_a_line_each_however_they_are_saved_and_a_bad_row_is_named() {
    let ask = |text: &str| folder().with("q.csv", text).run("route a.level.ron --queries q.csv");
    let clean = ask("from_x,from_y,to_x,to_y,radius\n-100,0,100,0,14\n-100,0,100,0,14.5\n");
    let reachable: Vec<_> = clean.lines().iter().map(|line| line["reachable"].as_bool()).collect();
    assert_eq!((clean.code, reachable), (Some(0), vec![Some(true), Some(false)]));
    let messy =
        ask("Doors\r\nRadius;From X;From-Y;To_X;To_Y\r\n14;-100;0;100;0\r\n\r\n14,5;-100;0;100;0");
    assert_eq!(messy.out, clean.out);
    ask("from_x,from_y,to_x,to_y,radius\n0,0,1,1,1\n0,0,x,1,1")
        .assert_refused("q.csv:3:1: to_x is \"x\"");
    ask("from_x,from_y,to_x,to_y,radius\n0,0,1,1,0").assert_refused("q.csv:2:1: the radius is 0");
}

#[test]
fn check_finds_a_cut_off_goal_and_a_leak() {
    let kinds = |flags: &str| {
        let ran = folder().run(&format!("check a.level.ron --json {flags}"));
        let kinds: Vec<_> =
            ran.lines().iter().map(|line| line["kind"].as_str().unwrap().to_owned()).collect();
        (ran.code, kinds.join(" "))
    };
    assert_eq!(kinds(""), (Some(1), "goal-unreachable tight-gap".to_owned()));
    assert_eq!(kinds("--radius 14"), (Some(1), "leak".to_owned()));
    assert_eq!(kinds("--reach"), kinds(""));
}

#[test]
fn every_course_is_sealed_and_its_goal_can_be_reached() {
    let names = Folder::new().run("levels").out;
    let courses: Vec<_> = names.lines().filter(|name| name.starts_with("course-")).collect();
    assert!(courses.len() >= 5);
    for course in courses {
        let answers = Folder::new().run(&format!("check {course}")).messages;
        assert!(
            answers.contains("goal can be reached") && answers.contains("cannot leave"),
            "{course}: {answers}"
        );
    }
}
