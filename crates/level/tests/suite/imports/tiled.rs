use std::io::Write;

use base64::Engine;
use collision::DVec2;

use super::*;

/// Tile 1 has no shape, 2 is a slope, and 3 has a small box off its centre.
const TILES: &str = r#"<tileset firstgid="1" tilewidth="16" tileheight="16">
    <tile id="1"><objectgroup><object><polygon points="0,0 16,16 0,16"/></object></objectgroup></tile>
    <tile id="2"><objectgroup><object x="1" y="2" width="4" height="8"/></objectgroup></tile></tileset>"#;

pub fn map(body: &str) -> String {
    format!(r#"<map orientation="orthogonal" tilewidth="16" tileheight="16">{TILES}{body}</map>"#)
}

pub fn read(body: &str) -> Result<Loaded, Error> {
    open(&[("m.TMX", &map(body))], |_| {})
}

pub fn tiles(name: &str, width: usize, ids: &str) -> String {
    let height = ids.split(',').count() / width;
    format!(
        r#"<layer name="{name}" width="{width}" height="{height}"><data encoding="csv">{ids}</data></layer>"#
    )
}

pub fn objects(objects: &str) -> String {
    format!(r#"<objectgroup name="Walls">{objects}</objectgroup>"#)
}

fn packed(compression: &str, bytes: &[u8], size: usize) -> String {
    let text = base64::engine::general_purpose::STANDARD.encode(bytes);
    format!(
        r#"<layer name="Walls" width="{size}" height="{size}"><data encoding="base64" compression="{compression}">
        {text} </data></layer>"#
    )
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

#[test]
fn tiles_merge_across_shapes_layers_and_chunks_with_no_walls_inside() {
    let ramp = read(&tiles("Walls", 2, "2,0,1,2")).unwrap();
    assert_eq!((count(&ramp), extent(&ramp)), (3, [0.0, -32.0, 32.0, 0.0]));
    let overlapping = read(&(tiles("Walls", 3, "1,1,0") + &tiles("Solid", 3, "0,1,1"))).unwrap();
    assert_eq!(count_and_length(&overlapping), (4, 128.0));
    let chunk = |x| format!(r#"<chunk x="{x}" y="-1" width="2" height="1">1,1</chunk>"#);
    let infinite = read(&format!(
        r#"<layer name="Walls"><data encoding="csv">{}{}</data></layer>"#,
        chunk(-2),
        chunk(0)
    ))
    .unwrap();
    assert_eq!((count(&infinite), extent(&infinite)), (4, [-32.0, 0.0, 32.0, 16.0]));
}

#[test]
fn a_tile_s_shape_is_flipped_diagonally_first() {
    for (flags, expected) in [
        (0b0001u32, [1.0, -10.0, 5.0, -2.0]),
        (0b1000, [11.0, -10.0, 15.0, -2.0]),
        (0b0100, [1.0, -14.0, 5.0, -6.0]),
        (0b0010, [2.0, -5.0, 10.0, -1.0]),
        (0b1010, [6.0, -5.0, 14.0, -1.0]),
    ] {
        assert_eq!(
            extent(&read(&tiles("Walls", 1, &(flags << 28 | 3).to_string())).unwrap()),
            expected,
            "{flags:b}"
        );
    }
}

#[test]
fn every_encoding_and_json_give_the_same_walls() {
    let expected = read(&tiles("Walls", 2, "2,0,1,2")).unwrap().level.solids;
    let bytes: Vec<u8> = [2u32, 0, 1, 2].into_iter().flat_map(u32::to_le_bytes).collect();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    gzip.write_all(&bytes).unwrap();
    let zstd =
        ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest);
    let elements = r#"<layer name="Walls" width="2" height="2"><data><tile gid="2"/><tile/><tile gid="1"/><tile gid="2"/></data></layer>"#;
    for body in [
        packed("", &bytes, 2),
        packed("zlib", &zlib(&bytes), 2),
        packed("gzip", &gzip.finish().unwrap(), 2),
        packed("zstd", &zstd, 2),
        elements.into(),
    ] {
        assert_eq!(read(&body).unwrap().level.solids, expected, "{body}");
    }
    let json = r#"{"orientation": "orthogonal", "tilewidth": 16, "tileheight": 16, "tilesets": [{"firstgid": 1, "source": "sets\\壁 1.tsx"}],
        "layers": [{"type": "tilelayer", "name": "Walls", "width": 2, "height": 2, "data": [2, 0, 1, 2]}]}"#;
    assert_eq!(
        open(&[("m.json", &format!("\u{feff}{json}")), ("sets/壁 1.tsx", TILES)], |_| {})
            .unwrap()
            .level
            .solids,
        expected
    );
}

#[test]
fn objects_turn_clockwise_about_their_anchors_and_add_their_groups_offsets() {
    for (object, expected) in [
        (
            r#"<object x="10" y="20" width="30" height="5" rotation="90"/>"#,
            [5.0, -50.0, 10.0, -20.0],
        ),
        (
            r#"<object x="10" y="20"><polyline points="0,0 5,-7"/></object>"#,
            [10.0, -20.0, 15.0, -13.0],
        ),
        (r#"<object gid="1" x="10" y="40" width="32" height="8"/>"#, [10.0, -40.0, 42.0, -32.0]),
        (
            r#"<object gid="2147483651" x="0" y="32" width="32" height="32"/>"#,
            [22.0, -20.0, 30.0, -4.0],
        ),
        (r#"<object width="16" height="48"><capsule/></object>"#, [0.0, -48.0, 16.0, 0.0]),
    ] {
        assert_eq!(extent(&read(&objects(object)).unwrap()).map(f64::round), expected, "{object}");
    }
    let nested = format!(
        r#"<group offsetx="100"><group offsetx="10" offsety="7">{}</group></group>"#,
        tiles("Walls", 1, "1")
    );
    assert_eq!(extent(&read(&nested).unwrap()), [110.0, -23.0, 126.0, -7.0]);
}

#[test]
fn curves_are_within_a_quarter_of_a_unit_after_scaling() {
    let circle =
        map(&objects(r#"<object x="-100" y="-100" width="200" height="200"><ellipse/></object>"#));
    for scale in [1.0, 50.0] {
        let level =
            open(&[("m.tmx", &circle)], |options| options.scale = Some(scale)).unwrap().level;
        assert!(
            level
                .all_walls()
                .all(|wall| (wall.distance_to(DVec2::ZERO) - 100.0 * scale).abs() < 0.25
                    && wall.length() > 1.0)
        );
    }
}

#[test]
fn templates_fill_in_objects_and_a_missing_one_is_a_warning() {
    let body = map(&objects(
        r#"<object template="t/box.tx" x="5" y="40" height="8"/><object template="gone.tx"/>"#,
    ));
    let template = r#"<template><tileset firstgid="7" source="set.tsx"/><object gid="7" width="32" height="32"/></template>"#;
    let set = r#"<tileset tilewidth="16" tileheight="16" objectalignment="topleft"/>"#;
    let loaded =
        open(&[("m.tmx", &body), ("t/box.tx", template), ("t/set.tsx", set)], |_| {}).unwrap();
    assert_eq!((extent(&loaded), loaded.sources.len()), ([5.0, -48.0, 37.0, -40.0], 3));
    assert!(loaded.warnings[0].contains("gone.tx"));
}

#[test]
fn layers_are_guessed_named_or_switched() {
    let marked = r#"<objectgroup name="Things"><properties><property name="Collides" value="true"/></properties>
        <object x="100" width="5" height="5"/><object name="Player" x="70" y="9"><point/></object></objectgroup>"#;
    let hidden = tiles("Secret", 2, "0,1").replace("<layer", r#"<layer visible="0""#);
    let body = map(&(tiles("Floor", 2, "1,1") + &hidden + marked));
    let guessed = open(&[("m.tmx", &body)], |_| {}).unwrap();
    assert_eq!((extent(&guessed)[0], guessed.level.start), (100.0, DVec2::new(70.0, -9.0)));
    assert!(
        guessed.notes[0].contains("\"Things\"")
            && guessed.notes[1] == r#"Skipped: "Floor", "Secret"."#
    );
    let actual = extent(&open(&[("m.tmx", &body)], layer("secret")).unwrap());
    assert_eq!(actual, [16.0, -16.0, 32.0, 0.0]);
    let switched =
        open(&[("m.tmx", &body)], |options| _ = options.switches.insert("Floor".into(), true))
            .unwrap();
    let actual: Vec<_> = switched.layers.iter().map(|layer| layer.is_solid).collect();
    assert_eq!(actual, [true, false, true]);
    assert_refused(
        open(&[("m.tmx", &body)], layer("Wals")),
        r#"the layers are "Floor", "Secret", "Things""#,
    );
}

#[test]
fn with_no_spawn_the_start_is_in_the_open_and_not_in_the_ground() {
    let level =
        read(&tiles("Walls", 7, "1,1,1,1,1,1,1, 1,1,1,1,1,0,1, 1,1,1,1,1,1,1")).unwrap().level;
    assert!(
        level.start.distance(DVec2::new(88.0, -24.0)) < 3.0 && level.tuning.radius() == 6.0,
        "{level:?}"
    );
}

#[test]
fn with_no_spawn_the_start_is_in_a_room_and_not_in_a_hole_nearer_the_middle() {
    let (solid, room) = ("1,1,1,1,1,1,1,1,1,1,1,1,1", "1,0,0,0,0,1,1,1,1,1,1,1,1");
    let rows = [solid, room, room, "1,0,0,0,0,1,0,1,1,1,1,1,1", room, room, solid];
    let level = read(&tiles("Walls", 13, &rows.join(","))).unwrap().level;
    assert!((16.0..80.0).contains(&level.start.x), "{}", level.start);
}

#[test]
fn bad_maps_name_their_faults() {
    assert_refused(read(&tiles("Walls", 2, "1,1,1")), "needs 2 tiles, but has more");
    assert_refused(read(&tiles("Walls", 1, "0")), "gives no walls");
    assert_refused(read(r#"<tileset firstgid="9" source="gone.tsx"/>"#), "tileset gone.tsx");
    assert_refused(read(&objects(r#"<object x="NaN" width="1" height="1"/>"#)), "NaN");
    assert_refused(open(&[("m.tmx", &map("")[..90])], |_| {}), "cut off");
    assert_refused(open(&[("m.tmj", r#"{"layers": [{"#)], |_| {}), "cut off");
    assert_refused(
        open(&[("m.tmx", &map("").replace("orthogonal", "spherical"))], |_| {}),
        "spherical",
    );
    assert!(
        read(&(packed("brotli", b"1234", 1) + &tiles("Solid", 1, "1"))).unwrap().warnings[0]
            .contains("brotli")
    );
}

#[test]
fn maps_past_the_limits_are_refused() {
    assert_refused(read(&packed("zlib", &zlib(&vec![0; 1 << 20]), 2)), "has more");
    let endless =
        r#"<layer name="Walls" width="999999999999999" height="0"><data encoding="csv"/></layer>"#;
    assert_refused(open(&[("m.tmx", &map(endless))], layer("Walls")), "no walls");
    assert_refused(read(&packed("zlib", &zlib(&[0; 4]), 100_000)), "256 MiB");
    assert_refused(read(&("<group>".repeat(50_000) + &"</group>".repeat(50_000))), "nested");
    assert_refused(
        read(&objects(r#"<object width="1e30" height="1e30"><ellipse/></object>"#)),
        "must be from",
    );
    let body = map(r#"<tileset firstgid="9" source="a.tsx"/>"#);
    assert_refused(
        open(&[("m.tmx", &body), ("a.tsx", r#"<tileset source="a.tsx"/>"#)], |_| {}),
        "loop",
    );
}

pub fn boxes(boxes: &[[f64; 4]]) -> String {
    let object = |[x, y, width, height]: &[f64; 4]| {
        format!(r#"<object x="{x}" y="{y}" width="{width}" height="{height}"/>"#)
    };
    boxes.iter().map(object).collect()
}

#[test]
fn boxes_merge_with_their_digits_but_one_round_the_player_or_round_furniture_is_a_room() {
    let merged =
        read(&objects(&boxes(&[[0.1, 0.0, 30.0, 10.0], [20.0, 0.0, 30.0, 10.0]]))).unwrap();
    assert_eq!((count(&merged), extent(&merged)), (4, [0.1, -10.0, 50.0, 0.0]));

    let (hall, shed) = ([0.0, 0.0, 100.0, 100.0], [200.0, 0.0, 10.0, 10.0]);
    let (table, chair) = ([10.0, 10.0, 10.0, 10.0], [40.0, 10.0, 10.0, 10.0]);
    let count = |body: String| count(&read(&objects(&body)).unwrap());
    assert_eq!(count(boxes(&[hall, shed, table])), 8);
    assert_eq!(count(boxes(&[hall, shed, table, chair])), 16);
    assert_eq!(count(boxes(&[hall, shed, table]) + r#"<object name="Player" x="70" y="70"/>"#), 12);
}

#[test]
fn a_hidden_marker_layer_beats_art_named_walls_but_not_shapes_and_the_rival_is_named() {
    let marker = tiles("Layer 9", 2, "0,1").replace("<layer", r#"<layer visible="0""#);
    let over_art = read(&(tiles("Walls", 2, "1,0") + &marker)).unwrap();
    assert_eq!(extent(&over_art)[0], 16.0);
    assert_eq!(
        over_art.warnings,
        [r#"Other layers may be walls too. Taken: "Layer 9". Not taken: "Walls"."#]
    );
    assert_eq!(
        extent(&read(&(objects(&boxes(&[[50.0, 0.0, 9.0, 9.0]])) + &marker)).unwrap())[0],
        50.0
    );
    let weak = read(&(tiles("Trees", 2, "1,0") + &tiles("Grass", 2, "1,1"))).unwrap();
    assert!(weak.warnings[0].starts_with("Nothing says") && weak.warnings[0].contains("Grass"));
}

#[test]
fn the_first_of_two_collision_tiles_is_open_only_beside_the_second() {
    let tileset = r#"<tileset firstgid="9" tilewidth="16" tileheight="16"><image width="32" height="16"/></tileset>"#;
    let width =
        |ids| extent(&read(&(tileset.to_owned() + &tiles("Collision", 3, ids))).unwrap())[2];
    assert_eq!([width("10,9,9"), width("9,9,0")], [16.0, 32.0]);
}

#[test]
fn an_isometric_map_s_shapes_lie_on_its_ground() {
    let head =
        r#"<map orientation="isometric" width="4" height="4" tilewidth="32" tileheight="16">"#;
    let body = format!("{head}{}</map>", objects(&boxes(&[[32.0, 16.0, 16.0, 16.0]])));
    assert_eq!(extent(&open(&[("m.tmx", &body)], |_| {}).unwrap()), [64.0, -40.0, 96.0, -24.0]);
}

#[test]
fn a_template_that_cannot_be_read_is_an_error_and_not_a_missing_one() {
    let body = map(&objects(r#"<object width="9" height="9"/><object template="t.tx"/>"#));
    let read = |path: &Path| match path.to_str() {
        Some("m.tmx") => Ok(body.clone().into_bytes()),
        _ => Err(std::io::ErrorKind::PermissionDenied.into()),
    };
    assert_refused(level::load_in(&read, Path::new("m.tmx"), &Options::default()), "t.tx");
}

#[test]
fn a_large_map_of_shaped_tiles_merges_or_names_the_limit_that_it_is_past() {
    let filled = |shape: &str| {
        let layer = packed("zlib", &zlib(&[1, 0, 0, 0].repeat(870 * 870)), 870);
        let tile = format!(r#"<tile id="0"><objectgroup>{shape}</objectgroup></tile>"#);
        let tileset =
            format!(r#"<tileset firstgid="1" tilewidth="16" tileheight="16">{tile}</tileset>"#);
        let map = format!(
            r#"<map orientation="orthogonal" tilewidth="16" tileheight="16">{tileset}{layer}</map>"#
        );
        open(&[("m.tmx", &map)], |_| {})
    };
    let overhanging = filled(r#"<object x="-1" width="18" height="16"/>"#).unwrap();
    assert_eq!(count(&overhanging), 4);
    assert_eq!(extent(&overhanging), [-1.0, -13_920.0, 13_921.0, 0.0]);
    let shelves = filled(r#"<object width="16" height="4"/>"#).unwrap();
    assert_eq!(count(&shelves), 4 * 870);
    assert_refused(filled(r#"<object width="15" height="16"/>"#), "3,000,000 corners");
}

#[test]
fn damaged_data_is_named_in_plain_words() {
    for compression in ["zlib", "gzip", "zstd"] {
        let words = format!("is damaged: its data cannot be unpacked as {compression}");
        assert_refused(read(&packed(compression, b"not packed at all", 2)), &words);
    }
    assert_refused(read(&packed("", &[0; 16], 2).replace("AAAA", "!")), "its data is not base64");
}

#[test]
fn a_map_with_no_walls_opens_if_allowed_and_one_tile_of_its_floor_can_be_picked() {
    let floor = map(&tiles("Ground", 4, "1,11,11,4"));
    let files = [("m.tmx", floor.as_str())];
    let bare = open(&files, |options| options.allows_no_walls = true).unwrap();
    assert!(bare.is_doubtful && count(&bare) == 0);
    assert_eq!(bare.level.tuning.radius(), 6.0);
    assert_eq!(tiles_of(&bare, "Ground"), [("#0", false), ("#3", false), ("#10", false)]);

    let pick = |options: &mut Options| switch_tile(options, "Ground", "#10", true);
    let picked = open(&files, pick).unwrap();
    assert_eq!((extent(&picked), picked.is_doubtful), ([16.0, -16.0, 48.0, 0.0], false));
    let grouped = open(&files, |options| {
        pick(options);
        options.collision_layers.insert("Ground".into(), 1);
    });
    assert_eq!(grouped.unwrap().level.groups[0].solids, picked.level.solids);
    let off = open(&files, |options| {
        pick(options);
        options.switches.insert("Ground".into(), false);
    });
    assert_refused(off, "no walls");
}

#[test]
fn a_world_finds_its_maps_by_a_pattern() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["p0-0.tmx", "p2-1.tmx", "p9-9.tmx.bak", "other.tmx"] {
        std::fs::write(folder.path().join(name), map(&tiles("Walls", 1, "1"))).unwrap();
    }
    let world = r#"{"patterns": [{"regexp": "p(\\d+)-(\\d+)\\.tmx", "multiplierX": 100, "multiplierY": 50, "offsetX": -8}]}"#;
    let file = folder.path().join("a.world");
    std::fs::write(&file, world).unwrap();
    let loaded = level::load(&file, &Options::default()).unwrap();
    assert_eq!((count(&loaded), extent(&loaded)), (8, [-8.0, -66.0, 208.0, 0.0]));
    assert_refused(open(&[("a.world", world)], |_| {}), "its folder cannot be looked in");
}
