use wallslide::Level;
use wallslide::collision::DVec2;

use crate::program::Folder;

const FIRST_RELEASE: &str = include_str!("../fixtures/v1.recording.ron");

fn replay(text: &str, flags: &str) -> crate::program::Ran {
    Folder::new().with("run.ron", text).run(&format!("replay run.ron {flags}"))
}

#[test]
fn each_course_has_a_recorded_run_to_its_goal() {
    for course in ["slalom", "funnels", "switchback", "clockwork", "hounds"] {
        let read = |file: String| {
            std::fs::read_to_string(format!("{}/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap()
        };
        let level =
            Level::from_ron(&read(format!("assets/levels/course-{course}.level.ron"))).unwrap();
        let run = read(format!("assets/runs/course-{course}.recording.ron"));
        let walls = level.to_ron().unwrap();
        assert!(
            walls.lines().all(|line| run.contains(line.trim())),
            "the run of {course} is of another level"
        );
        let (goal, positions) = (level.goal.unwrap(), replay(&run, "").positions());
        assert!(
            positions
                .iter()
                .any(|&position| goal.centre.distance(DVec2::from(position)) <= goal.radius),
            "{course}"
        );
    }
}

#[test]
fn the_first_release_s_recording_replays_to_its_checkpoints() {
    let ran = replay(FIRST_RELEASE, "");
    assert!(ran.positions().len() > 100 && ran.out.contains("slid"));
}

#[test]
fn leaving_a_checkpoint_is_exit_1_unless_the_tuning_was_changed() {
    let run = "(version: 1, level: (version: 1, start: (0, 0), walls: []),
        player: (position: (0, 0), velocity: (0, 0), facing: (1, 0), is_wedged: false, clock: Ready),
        steps: [(ticks: 4, direction: (1, 0), checkpoint: (15, 0)), (ticks: 2, direction: (1, 0), checkpoint: (99, 0))])";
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
    replay(&FIRST_RELEASE.replacen("version: 1", "version: 4", 1), "")
        .assert_refused("recording version 4 is newer");
    replay("(version: 1, start: (0, 0), walls: [])", "").assert_refused("a level, not a recording");
}

/// Success means that every checkpoint was met, bit for bit.
#[test]
fn the_first_release_s_recordings_of_hard_cases_replay_bit_for_bit() {
    for (name, ticks, end, outcome) in [
        ("brakes", 156, [137.74155448887154, -17.93720023040345], "slid"),
        ("wedged", 67, [148.7936692707454, 11.315172975732843], "wedged"),
        ("corner", 96, [135.83902903314745, 1.4982303647742001], "held"),
        ("seams", 38, [553.1609271757525, 61.00000000000001], "slid"),
        ("actions", 91, [93.84742656434024, 9.0], "slid"),
    ] {
        let file = format!("{}/tests/fixtures/v1-{name}.recording.ron", env!("CARGO_MANIFEST_DIR"));
        let ran = replay(&std::fs::read_to_string(file).unwrap(), "");
        let positions = ran.positions();
        assert_eq!((positions.len(), positions.last()), (ticks, Some(&end)), "{name}");
        assert!(ran.lines().iter().any(|line| line["outcome"] == outcome), "{name}");
    }
}

#[test]
fn a_recording_with_timed_dashes_replays_bit_for_bit() {
    let positions = replay(include_str!("../fixtures/v2-timed-dash.recording.ron"), "").positions();
    assert_eq!(positions.last(), Some(&[-91.25000000000001, -262.09546787231795]));
}

#[test]
fn a_recording_can_begin_part_of_the_way_through_a_dash() {
    let run = "(version: 2, level: (version: 2, start: (0, 0), dash_time: 0.25, walls: []),
        player: (position: (0, 0), velocity: (0, 0), facing: (1, 0), is_wedged: false, clock: Ready,
            dash: (left: (0, 30), seconds: 0.03125)),
        steps: [(ticks: 3, direction: (0, 0))])";
    assert_eq!(replay(run, "").positions(), [[0.0, 15.0], [0.0, 30.0], [0.0, 30.0]]);
}

#[test]
fn a_chaser_heads_straight_in_a_version_2_recording_and_finds_its_way_in_version_3() {
    let old = include_str!("../fixtures/v2-chaser.recording.ron");
    let chaser_s_end = |text: &str| {
        let ran = replay(text, "");
        assert_eq!(ran.code, Some(0), "{}", ran.messages);
        ran.lines().last().unwrap()["bodies"][0].clone()
    };
    assert_eq!(chaser_s_end(old), serde_json::json!([-12.0, 22.222963759961445]));
    assert_eq!(
        chaser_s_end(&old.replacen("version: 2", "version: 3", 1)),
        serde_json::json!([138.67951177381946, 58.953400658161485])
    );
}

/// The chaser's plan takes it round the foot of the wall, though the head is nearer.
#[test]
fn a_recording_can_begin_part_of_the_way_along_a_way() {
    let ran = replay(include_str!("../fixtures/v3-chasers.recording.ron"), "");
    assert_eq!(
        ran.lines()[39]["bodies"],
        serde_json::json!([
            [-22.653209596886214, -91.74679023231789],
            [-11.608456373214722, 106.93915431573987]
        ])
    );
}
