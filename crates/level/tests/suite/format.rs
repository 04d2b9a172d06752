use collision::{Bounds, DVec2, Segment, Shape, SolidShape};
use level::{ErrorKind, Level, Options, load};

fn refusal(text: &str) -> String {
    Level::from_ron(text).unwrap_err().to_string()
}

#[test]
fn any_name_and_any_number_come_back_the_same() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut point = || DVec2::new(rng.f64() - 0.5, rng.f64()) * 10f64.powi(rng.i32(-20..7));
    let mut level = Level::new(point(), (0..500).map(|_| Segment::new(point(), point())).collect());
    level.name = "\"), walls: [] // 迷路\n\\ \0".to_owned();
    let text = level.to_ron().unwrap();
    assert_eq!(Level::from_ron(&text), Ok(level));
    assert_eq!(text.lines().count(), 513);
}

#[test]
fn a_cut_leaves_the_rest_of_a_solid() {
    let corners = |min: [f64; 2], max: [f64; 2]| Bounds::spanning(min.into(), max.into()).corners();
    let block = SolidShape::new(corners([0.0, 0.0], [30.0, 10.0])).unwrap();
    let halves = level::cut_out(&block, &[corners([10.0, -5.0], [20.0, 15.0])]).unwrap();
    let widths: Vec<_> = halves.iter().map(|half| half.bounds().size().x).collect();
    assert_eq!(widths, [10.0, 10.0]);
    assert_eq!(
        level::cut_out(&block, &[corners([2.0, 2.0], [4.0, 4.0])]).unwrap()[0].holes().len(),
        1
    );
    assert_eq!(level::cut_out(&block, &[corners([-1.0, -1.0], [40.0, 40.0])]).unwrap(), []);
}

#[test]
fn tuning_that_is_left_out_follows_the_radius() {
    let tuning = Level::from_ron("(version: 1, start: (0, 0), radius: 0.5, dash: 3, walls: [])")
        .unwrap()
        .tuning;
    assert_eq!((tuning.speed, tuning.dash, tuning.tick_rate), (8.0, 3.0, 64.0));
}

#[test]
fn faults_are_named_with_their_place() {
    for (text, words) in [
        ("(version: 1, start: (0, 0))", "`walls` is missing"),
        ("(version: 1, start: (0, 0), colour: 3, walls: [])", "unknown field `colour`"),
        ("(lights: [], version: 5)", "version 5 is newer"),
        (
            "(version: 3, start: (0, 0), art: (file: \"a\", scale: 0), walls: [])",
            "the scale of the art is 0",
        ),
        ("(version: 2, start: (0, 0), dash_time: -1, walls: [])", "dash_time is -1"),
        (
            "(version: 1, start: (0, 0), walls: [\n((0, 0), (1, 1)),\n((0, NaN), (1, 1)),\n])",
            "line 3",
        ),
        ("(version: 1, start: 5, walls: [])", "expected a point"),
        ("(version: 1, start: (5), walls: [])", "expected a point"),
        ("(version: 1, start: Vec2(5, 5), walls: [])", "expected a point"),
        ("(version: 1, start: (2e7, 0), walls: [])", "the start is 2e7"),
        ("(version: 1, start: (0, 0), radius: 0, walls: [])", "the radius is 0"),
        ("(version: 1, start: (0, 0), tick_rate: inf, walls: [])", "tick_rate is inf"),
        ("(version: 1, start: (0, 0), walls: [((0, 0), (1,", "cut off"),
        ("", "empty"),
        (
            "(version: 4, start: (0, 0), walls: [], solids: [\n(outline: [(0, 0), (9, 9), (9, 0), (0, 9)])])",
            "line 2",
        ),
        (
            "(version: 4, start: (0, 0), walls: [], solids: [(outline: [(0, 0), (9, 9), (9, 0), (0, 9)])])",
            "4.5",
        ),
        (
            r###"(version: 4, start: (0, 0), walls: [], tiles: [(origin: (0, 0), size: (1, 1), rows: ["##", "#"])])"###,
            "row 2",
        ),
        (
            r##"(version: 4, start: (0, 0), walls: [], tiles: [(origin: (0, 0), size: (1, 1), rows: ["#?"])])"##,
            "'?'",
        ),
    ] {
        assert!(refusal(text).contains(words), "{}", refusal(text));
    }
}

#[test]
fn a_file_as_windows_saves_it_reads_the_same() {
    let (folder, level) = (tempfile::tempdir().unwrap(), level::maze(2, 2, 1));
    let (file, text) = (
        folder.path().join("迷 路.LEVEL.RON"),
        format!("\u{feff}{}", level.to_ron().unwrap().replace('\n', "\r\n")),
    );
    for bytes in [text.encode_utf16().flat_map(u16::to_le_bytes).collect(), text.into_bytes()] {
        std::fs::write(&file, bytes).unwrap();
        assert_eq!(load(&file, &Options::default()).unwrap().level, level);
    }
    std::fs::File::create(&file).unwrap().set_len(257 << 20).unwrap();
    assert!(load(&file, &Options::default()).unwrap_err().cause.contains("256 MiB"));
}

#[test]
fn a_refused_save_leaves_the_old_file_whole_and_nothing_beside_it() {
    let (folder, mut level) = (tempfile::tempdir().unwrap(), level::maze(2, 2, 1));
    let file = folder.path().join("a.level.ron");
    level.save(&file).unwrap();
    let old = std::fs::read(&file).unwrap();
    assert!(level.save(&folder.path().join("no/such.level.ron")).is_err());
    level.start.x = f64::NAN;
    assert!(level.save(&file).is_err());
    let actual = (std::fs::read(&file).unwrap(), folder.path().read_dir().unwrap().count());
    assert_eq!(actual, (old, 1));
}

#[test]
fn saving_over_comments_keeps_a_copy_of_them() {
    let (folder, mut level) = (tempfile::tempdir().unwrap(), level::maze(2, 2, 1));
    let (file, old) =
        (folder.path().join("a.level.ron"), "(version: 1, start: (0, 0), walls: []) // mine");
    std::fs::write(&file, old).unwrap();
    level.name = "a // b".to_owned();
    level.save(&file).unwrap();
    level.save(&file).unwrap();
    assert_eq!(std::fs::read_to_string(folder.path().join("a.level.ron.1.bak")).unwrap(), old);
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn saving_never_writes_into_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.level.ron");
    std::fs::write(&file, "old").unwrap();
    let old_file = std::fs::File::open(&file).unwrap();
    level::maze(2, 2, 1).save(&file).unwrap();
    assert_eq!(std::io::read_to_string(old_file).unwrap(), "old");
}

#[test]
fn structs_may_be_written_with_their_names() {
    let named =
        "Level(version: 1, start: DVec2(1, 2), goal: Goal(centre: (3, 4), radius: 5), walls: [])";
    let bare = "(version: 1, start: (1, 2), goal: (centre: (3, 4), radius: 5), walls: [])";
    assert_eq!(Level::from_ron(named).unwrap(), Level::from_ron(bare).unwrap());
}

#[test]
fn each_error_has_its_kind() {
    for (text, kind) in [
        ("", ErrorKind::Malformed),
        ("(version: 1, start: (0, 0), walls: [((0, 0), (1,", ErrorKind::Malformed),
        ("(version: 1, start: (0, 0), colour: 3, walls: [])", ErrorKind::Malformed),
        ("(version: 1, start: 7, walls: [])", ErrorKind::Malformed),
        ("(version: 0, start: (0, 0), walls: [])", ErrorKind::Malformed),
        ("(version: 99, start: (0, 0), walls: [])", ErrorKind::NewerVersion),
        ("(version: 1, start: (0, 0), speed: -1, walls: [])", ErrorKind::OutOfRange),
        ("(version: 1, start: (0, 0), walls: [((0, 0), (1, 9e9))])", ErrorKind::OutOfRange),
    ] {
        assert_eq!(Level::from_ron(text).unwrap_err().kind, kind, "{text}");
    }
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let load_error = |name| load(&path(name), &Options::default()).unwrap_err().kind;
    let save_error = |name| Level::default().save(&path(name)).unwrap_err().kind;
    std::fs::File::create(path("large.ron")).unwrap().set_len(257 << 20).unwrap();
    assert_eq!(load_error("missing.ron"), ErrorKind::NotFound);
    assert_eq!(load_error("large.ron"), ErrorKind::TooLarge);
    assert_eq!(load_error("tiles.tsx"), ErrorKind::Unsupported);
    assert_eq!(save_error("map.tmx"), ErrorKind::WouldOverwrite);
    assert_eq!(save_error("no/such.ron"), ErrorKind::Io);
}

#[test]
fn a_level_is_written_in_the_newest_version_with_its_dash_time() {
    let mut level = Level::default();
    level.tuning.dash_time = 0.125;
    let text = level.to_ron().unwrap();
    assert!(text.contains(&format!("version: {},", level::VERSION)), "{text}");
    assert_eq!(Level::from_ron(&text).unwrap(), level);
}

#[test]
fn a_save_keeps_a_copy_of_whatever_it_would_lose_and_only_of_that() {
    let plain = "(version: 1, name: \"a//b\", start: (0, 0), walls: [])";
    let commented = plain.replace("b\",", "b\", // the \"big\" one\n");
    for (old, has_copy) in [(plain, false), (&commented, true), ("(version: 9)", true), ("", false)]
    {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("a.level.ron");
        std::fs::write(&file, old).unwrap();
        Level::default().save(&file).unwrap();
        let copy = std::fs::read_to_string(folder.path().join("a.level.ron.1.bak")).ok();
        assert_eq!(copy.as_deref(), has_copy.then_some(old));
    }
}

#[test]
#[cfg(unix)]
fn a_save_is_refused_over_a_recording_a_linked_map_or_a_read_only_file_and_leaves_no_copy() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    for name in ["a.recording.ron", "a.svg", "locked.level.ron"] {
        std::fs::write(path(name), "// mine").unwrap();
    }
    symlink(path("a.svg"), path("link.level.ron")).unwrap();
    std::fs::set_permissions(path("locked.level.ron"), PermissionsExt::from_mode(0o400)).unwrap();
    for name in ["a.recording.ron", "link.level.ron", "locked.level.ron"] {
        assert!(Level::default().save(&path(name)).is_err(), "{name}");
        assert_eq!(std::fs::read(path(name)).unwrap(), b"// mine");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 4);
}

#[test]
fn a_bad_setting_or_goal_is_reported_on_its_own_line() {
    let settings = [
        "radius",
        "speed",
        "acceleration_time",
        "braking_time",
        "dash",
        "dash_time",
        "tick_rate",
        "keep_speed_beyond",
    ];
    let fields = settings.map(|name| format!("{name}: -1"));
    for field in fields.iter().map(String::as_str).chain(["goal: (centre: (0, 0), radius: -1)"]) {
        let text = format!("(version: 2, start: (0, 0),\n{field},\nwalls: [],\n)");
        let error = Level::from_ron(&text).unwrap_err();
        assert_eq!(error.place.map(|(line, _)| line), Some(2), "{error}");
        assert!(error.cause.contains("is -1, but must be"), "{error}");
    }
}

#[test]
fn a_level_finds_its_art_after_being_saved_elsewhere_and_moved_with_it() {
    let root = tempfile::tempdir().unwrap();
    let path = |name: &str| root.path().join(name);
    for folder in ["game/maps", "game/levels/old"] {
        std::fs::create_dir_all(path(folder)).unwrap();
    }
    std::fs::write(path("game/maps/\"town\".tmx"), "the map").unwrap();
    let mut level = level::maze(2, 2, 1);
    level.art =
        Some(level::ArtSource::of_import(&path("game/maps/\"town\".tmx"), &Options::default()));
    level.save(&path("game/levels/old/a.level.ron")).unwrap();

    let mut doubled = Options::default();
    doubled.scale = Some(2.0);
    let again = load(&path("game/levels/old/a.level.ron"), &doubled).unwrap().level;
    again.save(&path("game/levels/b.level.ron")).unwrap();
    std::fs::rename(path("game"), path("moved")).unwrap();
    let text = std::fs::read_to_string(path("moved/levels/b.level.ron")).unwrap();
    assert!(text.contains("version: 4") && text.contains(r#""../maps/\"town\".tmx""#), "{text}");
    let art =
        load(&path("moved/levels/b.level.ron"), &Options::default()).unwrap().level.art.unwrap();
    assert_eq!((std::fs::read_to_string(art.file).unwrap().as_str(), art.scale), ("the map", 2.0));
}

#[test]
#[cfg(unix)]
fn a_save_follows_links_to_a_file_that_is_not_there_yet() {
    use std::os::unix::fs::symlink;
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    for (link, target) in
        [("a.ron", "b.ron"), ("b.ron", "c.ron"), ("map.ron", "m.tmx"), ("o.ron", "o.ron")]
    {
        symlink(target, path(link)).unwrap();
    }
    Level::default().save(&path("a.ron")).unwrap();
    assert!(path("a.ron").is_symlink() && path("b.ron").is_symlink() && path("c.ron").is_file());
    for refused in ["map.ron", "o.ron"] {
        assert!(Level::default().save(&path(refused)).is_err() && path(refused).is_symlink());
    }
}

#[test]
fn a_size_makes_a_box_whose_corners_have_the_radius() {
    let level = |fields| format!("(version: 4, start: (0, 0), walls: [],\n{fields}\n)");
    let text = level("radius: 2, size: (14, 10), bodies: [(start: (50, 0), size: (16, 16))]");
    let read = Level::from_ron(&text).unwrap();
    assert_eq!((read.tuning.shape, read.tuning.speed), (Shape::rounded([14.0, 10.0], 2.0), 80.0));
    assert_eq!(
        (read.bodies[0].shape, read.bodies[0].speed),
        (Shape::rectangle([16.0, 16.0]), 128.0)
    );
    assert_eq!(Level::from_ron(&read.to_ron().unwrap()), Ok(read));

    for (fields, cause) in [
        ("size: (0, 0)", "the width is 0"),
        ("size: (10, -1)", "the height is -1"),
        ("size: (NaN, 1)", "the width is NaN"),
        ("size: (14, 10), radius: 6", "the corners' radius is 6"),
        ("radius: 0", "the radius is 0"),
        ("bodies: [(start: (0, 0), size: (4, 4), radius: 3)]", "the corners' radius is 3"),
    ] {
        assert!(refusal(&level(fields)).contains(cause), "{}", refusal(&level(fields)));
    }
}
