use collision::{DVec2, Segment};
use level::{Goal, Level};

use super::*;

/// With a loop, a post, a wall that goes straight back, and numbers that no `f32` holds.
fn awkward() -> Level {
    let corners = [
        [-100.1, 0.3],
        [250.123_456_789, 7.0],
        [1e-3, -300.0],
        [-100.1, 0.3],
        [-400.0, 90.0],
        [-100.1, 0.3],
    ];
    let mut walls: Vec<_> = corners.windows(2).map(|pair| Segment::new(pair[0], pair[1])).collect();
    walls.push(Segment::new([-100.1, 0.3], [-100.1, 0.3]));
    let mut level = Level::new(DVec2::new(0.0, -100.0), walls);
    level.goal = Some(Goal::new(DVec2::new(50.0, -60.0), 20.0));
    level
}

#[test]
fn an_export_reads_back_as_the_same_walls_start_and_goal() {
    for level in [awkward(), level::maze(9, 7, 1)] {
        for name in ["out.svg", "out.TMX"] {
            let folder = tempfile::tempdir().unwrap();
            level.export(&folder.path().join(name)).unwrap();
            let loaded = level::load(&folder.path().join(name), &Options::default()).unwrap();
            let read = loaded.level;
            assert_eq!(
                (read.walls, read.start, read.goal),
                (level.walls.clone(), level.start, level.goal),
                "{name}"
            );
            assert_eq!(loaded.warnings, [""; 0]);
        }
    }
}

#[test]
fn an_export_never_replaces_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("town.tmx");
    std::fs::write(&file, "mine").unwrap();
    assert_eq!(awkward().export(&file).unwrap_err().kind, ErrorKind::WouldOverwrite);
    assert_eq!(std::fs::read(file).unwrap(), b"mine");
}
