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

/// An export joins walls into outlines, which changes their order and may turn them round.
fn unordered(walls: &[Segment]) -> Vec<String> {
    let written = |wall: &Segment| {
        [format!("{} {}", wall.a, wall.b), format!("{} {}", wall.b, wall.a)].into_iter().min()
    };
    let mut walls: Vec<_> = walls.iter().filter_map(written).collect();
    walls.sort();
    walls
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
                (unordered(&read.walls), read.start, read.goal),
                (unordered(&level.walls), level.start, level.goal),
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
        level.tuning = level::Tuning::new(11.3 * size);
        level.goal = Some(Goal::new(place(DVec2::new(50.0, -60.0)), 4.0 * size));
        for name in ["out.svg", "out.tmx"] {
            let folder = tempfile::tempdir().unwrap();
            level.export(&folder.path().join(name)).unwrap();
            let read = level::load(&folder.path().join(name), &Options::default()).unwrap().level;
            assert_eq!((read.start, read.tuning), (level.start, level.tuning), "{name}, {size}");
            assert_eq!(unordered(&read.walls), unordered(&level.walls));
            assert_eq!(read.goal.unwrap().radius, 4.0 * size);
        }
    }
}

#[test]
fn an_export_keeps_solids_rooms_layers_and_ledges_and_says_what_it_leaves_out() {
    let text = r##"(version: 4, start: (-50, 0), walls: [((-99, -9), (-9, -9)), ((-9, -9), (-9, 99)), ((-9, 99), (-99, -9))],
        solids: [(outline: [(0, 0), (90, 0), (90, 90), (0, 90)], holes: [[(10, 10), (20, 10), (20, 20)]])],
        tiles: [(origin: (200, 0), size: (10, 10), rows: ["#~"])],
        groups: [(name: "A \"<drop>\"", layer: 2, one_way: true, walls: [((0, -50), (30, -50))])])"##;
    let level = Level::from_ron(text).unwrap();
    assert!(level.export_warning().unwrap().contains("grids"));
    assert_eq!(awkward().export_warning(), None);
    for name in ["out.svg", "out.tmx"] {
        let text = level.export_text(Path::new(name)).unwrap();
        let loaded = open(&[(name, &text)], |_| {}).unwrap();
        let inside = [[50.0, 50.0], [205.0, -5.0], [18.0, 12.0], [-20.0, 0.0]];
        assert_eq!(
            inside.map(|point| is_solid_at(&loaded, point)),
            [true, true, false, false],
            "{name}"
        );
        assert_eq!(unordered(&loaded.level.walls), unordered(&level.walls));
        let on_layer =
            |layer| loaded.level.groups.iter().find(|group| group.kind.layer == layer).unwrap();
        assert_eq!(on_layer(2), &level.groups[0], "{name}");
        assert!(on_layer(1).solids[0].contains([215.0, -5.0].into()));
    }
}

#[test]
fn tiled_is_given_outlines_and_the_next_free_ids() {
    let text = awkward().export_text(Path::new("out.tmx")).unwrap();
    let objects = text.matches("<object ").count();
    assert!(objects < awkward().walls.len() + 2 && text.contains("<polygon"), "{text}");
    assert!(text.contains(&format!(r#"nextobjectid="{}""#, objects + 1)), "{text}");
    let layers = text.matches("<objectgroup ").count();
    assert!(text.contains(&format!(r#"nextlayerid="{}""#, layers + 1)), "{text}");
}
