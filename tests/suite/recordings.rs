use wallslide::collision::DVec2;
use wallslide::{Level, SOLVER_VERSION};

use crate::program::Folder;

const FIRST_RELEASE: &str = include_str!("../fixtures/v1.recording.ron");

fn replay(text: &str, flags: &str) -> crate::program::Ran {
    Folder::new().with("run.ron", text).run(&format!("replay run.ron {flags}"))
}

#[test]
fn each_course_has_a_recorded_run_to_its_goal() {
    for course in ["slalom", "funnels", "switchback", "dungeon", "clockwork", "hounds", "stampede"]
    {
        let read = |file: String| {
            std::fs::read_to_string(format!("{}/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap()
        };
        let level =
            Level::from_ron(&read(format!("assets/levels/course-{course}.level.ron"))).unwrap();
        let run = read(format!("assets/runs/course-{course}.recording.ron"));
        let folder = Folder::new().with("run.ron", &run);
        folder.run("convert run.ron of-run.level.ron");
        let of_run = std::fs::read_to_string(folder.path("of-run.level.ron")).unwrap();
        assert_eq!(of_run, level.to_ron().unwrap(), "the run of {course} is of another level");
        let ran = replay(&run, "");
        assert_eq!(ran.messages, "", "the run of {course} needs correcting, so record it again");
        let (goal, positions) = (level.goal.unwrap(), ran.positions());
        assert!(
            positions
                .iter()
                .any(|&position| goal.centre.distance(DVec2::from(position)) <= goal.radius),
            "{course}"
        );
    }
}

#[test]
fn leaving_a_checkpoint_is_exit_1_unless_the_solver_or_the_tuning_has_changed() {
    let old = "(version: 1, level: (version: 1, start: (0, 0), walls: []),
        player: (position: (0, 0), velocity: (0, 0), facing: (1, 0), is_wedged: false, clock: Ready),
        steps: [(ticks: 4, direction: (1, 0), checkpoint: (15, 0)), (ticks: 2, direction: (1, 0), checkpoint: (99, 0)),
            (ticks: 1, direction: (1, 0), checkpoint: (7, 0))])";
    let ran = replay(old, "");
    assert_eq!(ran.positions()[3..], [[15.0, 0.0], [18.75, 0.0], [99.0, 0.0], [7.0, 0.0]]);
    assert_eq!(ran.messages.matches("put back").count(), 1, "{}", ran.messages);
    replay(&old.replace("(99, 0)", "(NaN, 0)"), "").assert_refused("a checkpoint is NaN");

    let run = &old.replacen("version: 1", &format!("version: 4, solver: {SOLVER_VERSION}"), 1);
    let ran = replay(run, "");
    assert!(ran.code == Some(1) && ran.messages.contains("tick 6"), "{}", ran.messages);
    assert_eq!(replay(run, "--speed 64").positions()[5], [6.0, 0.0]);
    replay(run, "--radius 0").assert_refused("the radius is 0");
    replay(&run.replace("ticks: 4", "ticks: 99999999999"), "").assert_refused("limit");
}

#[test]
fn a_cut_off_or_newer_recording_says_so() {
    for length in [40, FIRST_RELEASE.len() / 2, FIRST_RELEASE.len() - 9] {
        replay(&FIRST_RELEASE[..length], "").assert_refused("cut off");
    }
    replay(&FIRST_RELEASE.replacen("version: 1", "version: 5", 1), "")
        .assert_refused("recording version 5 is newer");
    replay("(version: 1, start: (0, 0), walls: [])", "").assert_refused("a level, not a recording");
}

/// One from this solver must repeat bit for bit, so this also finds a change that should raise its version.
#[test]
fn every_kept_recording_replays_to_its_end() {
    let fixtures =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures")).unwrap();
    let files = fixtures.map(|entry| entry.unwrap().path());
    let files: Vec<_> =
        files.filter(|file| file.to_str().unwrap().ends_with("recording.ron")).collect();
    assert!(files.len() >= 11);
    for file in files {
        let text = std::fs::read_to_string(&file).unwrap();
        let steps = text.split("ticks: ").skip(1).map(|rest| rest.split(',').next().unwrap());
        let ticks: usize = steps.map(|count| count.parse::<usize>().unwrap()).sum();
        let ran = replay(&text, "");
        assert_eq!((ran.code, ran.positions().len()), (Some(0), ticks), "{file:?}");
    }
}

#[test]
fn a_recording_can_begin_part_of_the_way_through_a_dash() {
    let run = "(version: 2, level: (version: 2, start: (0, 0), dash_time: 0.25, walls: []),
        player: (position: (0, 0), velocity: (0, 0), facing: (1, 0), is_wedged: false, clock: Ready,
            dash: (left: (0, 30), seconds: 0.03125)),
        steps: [(ticks: 3, direction: (0, 0))])";
    assert_eq!(replay(run, "").positions(), [[0.0, 15.0], [0.0, 30.0], [0.0, 30.0]]);
}

/// Version 3 named each chaser's route, which is now found afresh.
#[test]
fn a_recording_with_a_plan_opens_and_its_chasers_go_on() {
    let ran = replay(include_str!("../fixtures/v3-chasers.recording.ron"), "");
    let bodies = ran.lines()[39]["bodies"].clone();
    let [chaser, walker]: [DVec2; 2] = serde_json::from_value(bodies).unwrap();
    assert!(chaser.x > -30.0 && walker.x > -30.0, "{chaser} {walker}");
}
