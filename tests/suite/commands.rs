use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::json;

use crate::program::Folder;

const FLOOR: &str =
    "(version: 1, start: (0, 20), walls: [((900, 0), (900, 9)), ((-500, 0), (500, 0))])";

fn simulate(moves: &str) -> crate::program::Ran {
    Folder::new()
        .with("floor.level.ron", FLOOR)
        .with("moves.csv", moves)
        .run("simulate floor.level.ron --moves moves.csv")
}

#[test]
fn simulate_prints_each_tick_with_its_outcome_and_contacts() {
    let lines = simulate("dx,dy,repeat\n0,-4,1\n0,-4,2\n").lines();
    assert_eq!(
        lines[0],
        json!({"tick": 1, "position": [0.0, 16.0], "outcome": "free", "speed_kept": 1.0, "contacts": []})
    );
    assert_eq!(lines[2]["outcome"], "held");
    assert_eq!(
        lines[2]["contacts"],
        json!([{"wall": 1, "point": [0.0, 0.0], "normal": [0.0, 1.0], "feature": "face"}])
    );
}

#[test]
fn moves_as_people_save_them_read_the_same() {
    for moves in [
        "\u{feff}DX, DY, Repeat\r\n1.5,2,2\r\n",
        "My moves, take 2\n\ndx;dy;repeat\n;;\n1,5;2;2,0\n",
        "repeat\tdy\tdx\tnote\r2\t2\t1.5\tup a bit\r",
        "\"dx\",\"dy\",\"repeat\"\n\"1,5\",\"2\",\"2\"\n# done",
        "dx,dy,repeat\n1.5,2,1\n# dx dy repeat\n1.5,2,1 # dx dy repeat\n",
        "# dx dy repeat\n1.5 2 2\n",
        "Take 2 of 3 for 5\" disks\nnote,dx,dy,repeat\n\"up, # a\n\"\"bit\"\"\",1.5,2,1\n\"a\n\nnote\",,,\n,1.5,2,1\n",
    ] {
        assert_eq!(simulate(moves).positions(), [[1.5, 22.0], [3.0, 24.0]], "{moves}");
    }
}

#[test]
fn bad_moves_are_refused_by_file_line_and_cause_before_any_output() {
    for (rows, words) in [
        ("NaN,0,1", "moves.csv:3:1: dx is NaN"),
        ("0,2e7,1", "dy is 2e7, but must be from -1e7 to 1e7"),
        ("0,0,1.5", "whole number"),
        ("#VALUE!,0,1", "not a number"),
        ("0,0", "repeat is \"\""),
        ("1,5,2,1", "more fields than the header"),
        ("\"1,500\",2,1", "thousands or a decimal"),
    ] {
        let ran = simulate(&format!("dx,dy,repeat\n1,1,1\n{rows}\n"));
        ran.assert_refused(words);
        assert_eq!(ran.out, "");
    }
    simulate("1,1,1\ndx,dy,repeat\n").assert_refused("moves.csv:1:1: a row of numbers above");
    simulate("dx,dy,repeat,note\n1,1,1,\"open\n1,1,1\n").assert_refused("never closed");
    simulate("1,1,1\n").assert_refused("expected the header dx,dy,repeat");
    simulate("dx,dy,repeat\n0,9e6,3\n").assert_refused("at tick 3");
}

#[test]
fn a_point_before_three_digits_is_a_decimal_unless_the_file_has_decimal_commas() {
    assert_eq!(simulate("dx;dy;repeat\n1.500;0.5;1\n").positions(), [[1.5, 20.5]]);
    for rows in ["1.500;0,5;1", "1.500;0;1\n0;0,5;1"] {
        simulate(&format!("dx;dy;repeat\n{rows}\n"))
            .assert_refused("moves.csv:2:1: dx is \"1.500\", which could be thousands");
    }
    simulate("dx;dy;repeat\n0;0,5;1\n1.500;0;1\n").assert_refused("moves.csv:3:1");
}

#[test]
fn intersect_answers_each_line_as_it_is_asked() {
    let folder = Folder::new();
    let mut child =
        folder.command("intersect").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut questions, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (pair, answer) in [
        ("0 0 4 4 0 4 4 0", r#"{"verdict":"crossing","point":[2.0,2.0],"#),
        ("0, 0, 4, 0, 2, 0, 9, 0", r#"{"verdict":"overlapping","stretch":[[2.0,0.0],[4.0,0.0]],"#),
        ("0;0;4;0;2,5;0;9;9", r#"{"verdict":"touching","point":[2.5,0.0],"#),
    ] {
        writeln!(questions, "{pair}").unwrap();
        assert!(answers.next().unwrap().unwrap().starts_with(answer), "{pair}");
    }
    drop(questions);
    assert!(child.wait().unwrap().success());
    Folder::new()
        .with("p", "0 0 1\n0 0 4 4 0 4 4 0")
        .run("intersect p")
        .assert_refused("p:1:1: expected 8 numbers");
    Folder::new().with("p", "0 0 4 4 0 4 4 1e200").run("intersect p").assert_refused("1e200");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::new().with("moves.csv", "dx,dy,repeat\n0,0,1000000000");
    let mut command = folder.command("simulate one-wall --moves moves.csv");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn only_the_playground_and_the_open_field_have_findings() {
    let folder = Folder::new();
    let names = folder.run("levels").out;
    assert_eq!(names.lines().count(), 13);
    for name in names.lines() {
        assert_eq!(
            folder.run(&format!("check {name}")).code,
            Some(["playground", "one-wall"].contains(&name).into()),
            "{name}"
        );
    }
    assert!(folder.run("check playground --radius 16").out.contains("30 wide"));
    folder.run("check playground --radius -1").assert_refused("the radius is -1");
}

#[test]
fn convert_scales_and_never_writes_over_another_kind_of_file() {
    let folder = Folder::new().with("map.tmx", "mine");
    assert_eq!(folder.run("convert one-wall out.level.ron --scale 2").code, Some(0));
    assert!(
        std::fs::read_to_string(folder.path("out.level.ron"))
            .unwrap()
            .contains("((200.0, -400.0), (600.0, -200.0)),\n")
    );
    folder.run("convert one-wall map.tmx").assert_refused("never written over");
    folder.run("convert one-wall map.ldtk").assert_refused(".level.ron");
    assert_eq!(folder.run("convert one-wall new.svg").code, Some(0));
    assert!(folder.run("convert new.svg back.level.ron").messages.contains("Wrote 1 wall "));
    let back = std::fs::read_to_string(folder.path("back.level.ron")).unwrap();
    assert_eq!(wallslide::Level::from_ron(&back).unwrap().art.unwrap().file.as_os_str(), "new.svg");
    folder.run("play --record map.tmx").assert_refused("will not be written over");
    assert_eq!(std::fs::read(folder.path("map.tmx")).unwrap(), b"mine");
}

#[test]
fn a_converted_map_keeps_the_size_of_its_tiles_as_its_grid() {
    let map = r#"<map orientation="orthogonal" width="4" height="4" tilewidth="24" tileheight="24">
        <objectgroup name="walls"><object id="1" x="0" y="0" width="24" height="48"/></objectgroup></map>"#;
    let folder = Folder::new().with("map.tmx", map);
    assert_eq!(folder.run("convert map.tmx out.level.ron --scale 2").code, Some(0));
    let written = std::fs::read_to_string(folder.path("out.level.ron")).unwrap();
    assert_eq!(wallslide::Level::from_ron(&written).unwrap().grid_step, Some(48.0));
}

#[test]
fn what_is_missing_is_named() {
    let folder = Folder::new();
    folder.run("nowhere.level.ron").assert_refused("nowhere.level.ron: ");
    folder.run("mase").assert_refused("the built-in levels are tour, garden");
    if cfg!(target_os = "linux") {
        folder.run("").assert_refused("no display");
        let output =
            folder.command("").env("DISPLAY", ":0").env("WGPU_BACKEND", "dx12").output().unwrap();
        assert!(
            output.status.code() == Some(2)
                && String::from_utf8_lossy(&output.stderr).contains("no graphics adapter")
        );
    }
}

#[test]
fn it_knows_its_version_and_its_completions() {
    assert_eq!(
        Folder::new().run("--version").out.trim(),
        concat!("wallslide ", env!("CARGO_PKG_VERSION"))
    );
    assert!(Folder::new().run("completions bash").out.contains("--moves"));
}

#[cfg(unix)]
#[test]
fn a_save_that_fails_part_of_the_way_leaves_the_old_file_whole_and_nothing_beside_it() {
    let folder = Folder::new().with("mine.level.ron", FLOOR);
    // Writes past the first block of any file fail, as on a disk that has filled up.
    let script = r#"trap "" XFSZ; ulimit -f 1; exec "$0" convert maze mine.level.ron"#;
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_wallslide")]).current_dir(folder.path(""));
    let output = shell.output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot save"), "{output:?}");
    assert_eq!(std::fs::read_to_string(folder.path("mine.level.ron")).unwrap(), FLOOR);
    assert_eq!(folder.path("").read_dir().unwrap().count(), 1);
}

#[test]
fn simulate_lists_a_crowd_of_bodies_and_every_group_in_the_file_s_order() {
    let bodies: String = (0..600).map(|n| format!("(start: ({}, 500)),", 40 * n)).collect();
    let level = format!(
        "(version: 2, start: (0, 0), walls: [], bodies: [{bodies}], groups: [(layer: 1, walls: []),
            (motion: Spin(pivot: (0, -99), degrees_per_second: 64000), walls: [((0, -99), (9, -99))])])"
    );
    let folder = Folder::new().with("a.level.ron", &level).with("moves.csv", "dx,dy,repeat\n1,0,1");
    let line = &folder.run("simulate a.level.ron --moves moves.csv").lines()[0];
    assert_eq!(line["bodies"][599], serde_json::json!([23960.0, 500.0]));
    let turned =
        |degrees| serde_json::json!({"offset": [0.0, 0.0], "degrees": degrees, "blocked": false});
    assert_eq!(line["groups"], serde_json::json!([turned(0.0), turned(1000.0)]));
}

#[test]
fn convert_keeps_a_copy_of_a_level_that_it_would_change() {
    let folder = Folder::new().with("a.level.ron", FLOOR);
    assert!(folder.run("convert one-wall a.level.ron").messages.contains("a.level.ron.1.bak"));
    assert!(!folder.run("convert one-wall a.level.ron").messages.contains(".bak"));
    assert_eq!(std::fs::read_to_string(folder.path("a.level.ron.1.bak")).unwrap(), FLOOR);
}
