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

#[test]
fn an_export_keeps_the_start_and_the_radius_at_any_size_and_place() {
    for (size, origin) in [(1.0, 0.0), (1e-3, 0.1), (1.0, 9e6 + 0.1), (300.0, -1e5)] {
        let place = |point: DVec2| point * size + origin;
        let walls =
            awkward().walls.into_iter().map(|wall| Segment::new(place(wall.a), place(wall.b)));
        let mut level = Level::new(place(DVec2::new(0.3, -100.7)), walls.collect());
        level.tuning = level::Tuning::for_radius(11.3 * size);
        level.goal = Some(Goal::new(place(DVec2::new(50.0, -60.0)), 4.0 * size));
        for name in ["out.svg", "out.tmx"] {
            let folder = tempfile::tempdir().unwrap();
            level.export(&folder.path().join(name)).unwrap();
            let read = level::load(&folder.path().join(name), &Options::default()).unwrap().level;
            assert_eq!((read.start, read.tuning), (level.start, level.tuning), "{name}, {size}");
            assert_eq!((&read.walls, read.goal.unwrap().radius), (&level.walls, 4.0 * size));
        }
    }
}
