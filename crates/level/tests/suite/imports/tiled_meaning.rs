//! What a Tiled map says about blocking, beyond its layers' names, and the objects that it lists.

use collision::DVec2;
use level::{ObjectShape, Property};

use super::tiled::{boxes, map, objects, read, tiles};
use super::*;

fn property(name: &str, kind: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" type="{kind}" value="{value}"/></properties>"#)
}

/// A floor of three tiles, of which the middle one is 10 and is described by `tile`.
fn floor_with(tile: &str) -> String {
    map(&format!(
        r#"<tileset firstgid="10" tilewidth="16" tileheight="16">{tile}</tileset>{}"#,
        tiles("Ground", 3, "1,10,1")
    ))
}

#[test]
fn merged_tiles_are_solid_and_a_room_among_them_is_a_hole() {
    let loaded = read(&tiles("Walls", 3, "1,1,1, 1,0,1, 1,1,1")).unwrap();
    assert_eq!((loaded.level.walls.len(), loaded.level.solids[0].holes().len()), (0, 1));
    assert!(is_solid_at(&loaded, [8.0, -8.0]) && !is_solid_at(&loaded, [24.0, -24.0]));
}

#[test]
fn a_property_says_solid_by_its_meaning_or_its_opposite() {
    for (name, value) in [("collides", "true"), ("Walkable", "false"), ("isPassable", "false")] {
        let map = floor_with(&format!(r#"<tile id="0">{}</tile>"#, property(name, "bool", value)));
        let loaded = open(&[("m.tmx", &map)], |_| {}).unwrap();
        assert_eq!(extent(&loaded), [16.0, -16.0, 32.0, 0.0], "{name}");
    }
}

#[test]
fn a_property_that_is_not_understood_is_a_doubt_until_it_is_named() {
    let tile = format!(r#"<tile id="0">{}</tile>"#, property("collisionType", "string", "hard"));
    let map = floor_with(&tile);
    let doubted = open(&[("m.tmx", &map)], |options| options.allows_no_walls = true).unwrap();
    assert_eq!(doubted.doubtful_properties, ["collisionType=hard"]);
    assert_warns(&doubted, "collisionType");
    for named in ["collisionType=hard", "COLLISIONTYPE"] {
        let loaded = open(&[("m.tmx", &map)], |options| options.properties.push(named.into()));
        let loaded = loaded.unwrap();
        assert_eq!((extent(&loaded)[0], loaded.warnings.len()), (16.0, 0), "{named}");
    }
}

#[test]
fn a_class_has_the_defaults_of_the_project_beside_the_map() {
    let folder = tempfile::tempdir().unwrap();
    let project = r#"{"propertyTypes": [{"name": "Boulder", "type": "class",
        "members": [{"name": "solid", "type": "bool", "value": true}]}]}"#;
    std::fs::create_dir(folder.path().join("maps")).unwrap();
    std::fs::write(folder.path().join("quest.tiled-project"), project).unwrap();
    let file = folder.path().join("maps/m.tmx");
    std::fs::write(&file, floor_with(r#"<tile id="0" type="Boulder"/>"#)).unwrap();
    assert_eq!(extent(&level::load(&file, &Options::default()).unwrap()), [16.0, -16.0, 32.0, 0.0]);
}

#[test]
fn a_sensor_does_not_block_even_among_walls() {
    let sensor = property("sensor", "bool", "true");
    let body = boxes(&[[0.0, 0.0, 8.0, 8.0]])
        + &format!(r#"<object x="50" width="9" height="9">{sensor}</object>"#);
    assert_eq!(extent(&read(&objects(&body)).unwrap()), [0.0, -8.0, 8.0, 0.0]);
}

#[test]
fn a_line_that_says_one_way_is_a_ledge() {
    let one_way = property("oneWay", "bool", "true");
    let body = format!(r#"<object y="30">{one_way}<polyline points="0,0 40,0"/></object>"#);
    let level = read(&objects(&body)).unwrap().level;
    assert!(level.walls.is_empty() && level.groups[0].kind.is_one_way);
    assert_eq!(level.groups[0].walls.len(), 1);
}

#[test]
fn a_word_inside_an_event_s_name_makes_no_wall() {
    let events = r#"<objectgroup name="Events"><object name="guard is blocking" x="90" width="9" height="9"/></objectgroup>"#;
    assert_eq!(extent(&read(&(tiles("Walls", 1, "1") + events)).unwrap())[2], 16.0);
}

#[test]
fn a_layer_of_props_that_is_left_out_is_named() {
    let props = r#"<objectgroup name="Village"><object gid="1" x="90" y="16" width="16" height="16"/></objectgroup>"#;
    assert_warns(
        &read(&(tiles("Collision", 1, "1") + props)).unwrap(),
        r#""Village" (1) do not block"#,
    );
}

#[test]
fn every_other_row_of_a_staggered_or_hexagonal_map_is_shifted() {
    // The second row's only tile: a diamond 32 by 16, or a hexagon whose upright sides are 8 long.
    for (kind, expected, sides) in [
        (r#""staggered""#, [16.0, -24.0, 48.0, -8.0], 4),
        (r#""hexagonal" hexsidelength="8""#, [16.0, -28.0, 48.0, -12.0], 6),
    ] {
        let map = format!(
            r#"<map orientation={kind} staggeraxis="y" staggerindex="odd" width="1" height="2" tilewidth="32" tileheight="16">
            <tileset firstgid="1" tilewidth="32" tileheight="16"/>{}</map>"#,
            tiles("Walls", 1, "0,1")
        );
        let loaded = open(&[("m.tmx", &map)], |_| {}).unwrap();
        assert_eq!((extent(&loaded), count(&loaded)), (expected, sides), "{kind}");
    }
}

#[test]
fn a_tile_object_moves_with_its_tileset_s_offset() {
    let tileset = r#"<tileset firstgid="10" tilewidth="16" tileheight="16"><tileoffset x="3" y="5"/></tileset>"#;
    let object = objects(r#"<object gid="10" y="16" width="16" height="16"/>"#);
    assert_eq!(extent(&read(&(tileset.to_owned() + &object)).unwrap()), [3.0, -21.0, 19.0, -5.0]);
}

#[test]
fn objects_are_listed_in_our_coordinates_with_their_properties() {
    let things = format!(
        r#"<objectgroup name="Things" offsetx="100">
        <object id="7" name="Big chest" type="Chest" x="10" y="20" width="8" height="4">{}</object>
        <object id="8" name="Beat" x="1" y="2"><polyline points="0,0 5,5"/></object></objectgroup>"#,
        property("gold", "int", "25")
    );
    let map = map(&(tiles("Walls", 1, "1") + &things));
    let level = open(&[("m.tmx", &map)], |options| options.scale = Some(2.0)).unwrap().level;
    let [chest, beat] = &level.objects[..] else { panic!("{:?}", level.objects) };
    assert_eq!(
        [&chest.id, &chest.name, &chest.class, &chest.layer],
        ["7", "Big chest", "Chest", "Things"]
    );
    assert_eq!((chest.position, chest.size), (DVec2::new(228.0, -44.0), DVec2::new(16.0, 8.0)));
    assert_eq!(
        (chest.shape, &chest.properties["gold"]),
        (ObjectShape::Rectangle, &Property::Number(25.0))
    );
    assert_eq!(beat.outline, [DVec2::new(202.0, -4.0), DVec2::new(212.0, -14.0)]);
    assert!(beat.shape == ObjectShape::Polyline && !chest.is_wall);
}
