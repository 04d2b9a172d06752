use serde_json::{Value, json};

use super::*;

/// A level two cells wide: a wall, then a ladder.
fn room(name: &str, x: i32) -> Value {
    json!({"identifier": name, "worldX": x, "worldY": 0, "pxWid": 32, "pxHei": 16, "layerInstances": [
        {"__identifier": "Things", "__type": "Entities", "entityInstances": [
            {"__identifier": "Player", "px": [24, 16], "__pivot": [0.5, 1], "width": 8, "height": 8}]},
        {"__identifier": "Collisions", "__type": "IntGrid", "__cWid": 2, "__cHei": 1, "__gridSize": 16, "intGridCsv": [1, 2]},
    ]})
}

fn project(layout: &str, levels: Value) -> Value {
    let values = json!([{"value": 1, "identifier": "dirt"}, {"value": 2, "identifier": "ladder"}]);
    json!({"worldLayout": layout, "levels": levels, "defs": {"layers": [{"identifier": "Things"}, {"identifier": "Collisions", "intGridValues": values}]}})
}

fn read(project: &Value, choose: impl FnOnce(&mut Options)) -> Result<Loaded, Error> {
    open(&[("p.ldtk", &project.to_string()), ("p/B.ldtkl", &room("B", -1).to_string())], choose)
}

#[test]
fn a_ladder_is_a_wall_only_in_a_layer_that_is_named() {
    let project = project("Free", json!([room("A", 100), room("B", 132)]));
    let guessed = read(&project, |_| {}).unwrap();
    let actual = (count_and_length(&guessed), guessed.level.start);
    assert_eq!(actual, ((8, 128.0), [124.0, -12.0].into()));
    assert_eq!(count_and_length(&read(&project, layer("Collisions")).unwrap()), (4, 160.0));
}

#[test]
fn linear_layouts_place_their_levels_and_external_ones_are_read() {
    let mut external = room("B", -1);
    (external["layerInstances"], external["externalRelPath"]) = (Value::Null, "p/B.ldtkl".into());
    for (layout, expected) in
        [("LinearHorizontal", [0.0, -16.0, 48.0, 0.0]), ("LinearVertical", [0.0, -32.0, 16.0, 0.0])]
    {
        assert_eq!(
            extent(&read(&project(layout, json!([room("A", -1), external])), |_| {}).unwrap()),
            expected
        );
    }
}

#[test]
fn the_first_world_is_read_unless_a_level_is_picked_and_layers_have_offsets() {
    let (mut project, mut shifted) = (project("Free", json!([])), room("B", 500));
    shifted["layerInstances"][1]["__pxTotalOffsetY"] = 3.into();
    project["worlds"] = json!([{"identifier": "One", "levels": [room("A", 0)]}, {"identifier": "Two", "levels": [shifted]}]);
    assert_eq!(extent(&read(&project, |_| {}).unwrap()), [0.0, -16.0, 16.0, 0.0]);
    let actual = extent(&read(&project, |options| options.level = Some("b".into())).unwrap());
    assert_eq!(actual, [500.0, -19.0, 516.0, -3.0]);
    assert_refused(
        read(&project, |options| options.level = Some("C".into())),
        r#"the levels are "A", "B""#,
    );
    project["worlds"][0]["levels"][0]["layerInstances"][1]["__cHei"] = 9.into();
    assert_refused(read(&project, |_| {}), "has 2 cells, but its size needs 18");
}

#[test]
fn each_level_of_a_project_is_what_picking_it_gives() {
    for layout in ["Free", "LinearHorizontal"] {
        let mut empty = room("C", 900);
        empty["layerInstances"] = json!([]);
        let project = project(layout, json!([room("A", 100), room("B", 132), empty]));
        let mut options = Options::default();
        options.scale = Some(2.0);
        let reader = |_: &Path| Ok(project.to_string().into_bytes());
        let each = level::load_each_in(&reader, Path::new("p.ldtk"), &options).unwrap();
        let read_well: Vec<_> = each.iter().map(|(name, level)| (&**name, level.is_ok())).collect();
        assert_eq!(read_well, [("A", true), ("B", true), ("C", false)]);
        for (name, level) in each {
            let picked = read(&project, |picking| {
                picking.scale = Some(2.0);
                picking.level = Some(name);
            });
            assert_eq!(level, picked.map(|loaded| loaded.level));
        }
    }
}

#[test]
fn every_external_level_is_asked_for_though_the_first_is_missing() {
    let external = |number| {
        let mut level = room("A", 0);
        level["layerInstances"] = Value::Null;
        level["externalRelPath"] = format!("{number}.ldtkl").into();
        level
    };
    let project = project("Free", (0..5).map(external).collect()).to_string();
    let asked = files_asked_for("p.ldtk", &project);
    assert_eq!(asked, ["0.ldtkl", "1.ldtkl", "2.ldtkl", "3.ldtkl", "4.ldtkl"]);
}

#[test]
fn only_the_depth_nearest_the_ground_is_read() {
    let mut cellar = room("Cellar", 500);
    cellar["worldDepth"] = (-1).into();
    let loaded = read(&project("Free", json!([cellar, room("A", 0)])), |_| {}).unwrap();
    assert!(extent(&loaded)[2] == 16.0 && loaded.warnings[0].contains("Cellar"));
}

#[test]
fn a_project_from_before_0_8_has_its_cells_as_a_list() {
    let mut old = project("Free", json!([room("A", 0)]));
    old["defs"]["layers"][1]["intGridValues"] =
        json!([{"identifier": "ladder"}, {"identifier": "wall"}]);
    let layer = old["levels"][0]["layerInstances"][1].as_object_mut().unwrap();
    layer.remove("intGridCsv");
    layer.insert("intGrid".into(), json!([{"coordId": 0, "v": 1}, {"coordId": 1, "v": 0}]));
    assert_eq!(extent(&read(&old, |_| {}).unwrap()), [0.0, -16.0, 16.0, 0.0]);
}

#[test]
fn each_value_is_listed_and_can_be_switched() {
    let project = project("Free", json!([room("A", 0)]));
    let guessed = read(&project, |_| {}).unwrap();
    assert_eq!(tiles_of(&guessed, "Collisions"), [("dirt #1", true), ("ladder #2", false)]);
    let swapped = read(&project, |options| {
        switch_tile(options, "Collisions", "dirt #1", false);
        switch_tile(options, "Collisions", "ladder #2", true);
    });
    assert_eq!(extent(&swapped.unwrap()), [16.0, -16.0, 32.0, 0.0]);
}

#[test]
fn entities_are_listed_in_our_coordinates_with_their_fields() {
    let mut room = room("A", 100);
    room["layerInstances"][0]["__gridSize"] = 16.into();
    room["layerInstances"][0]["entityInstances"][0]["fieldInstances"] = json!([
        {"__identifier": "lives", "__value": 3},
        {"__identifier": "home", "__value": {"cx": 1, "cy": 0}},
    ]);
    let level = read(&project("Free", json!([room])), |_| {}).unwrap().level;
    let player = &level.objects[0];
    assert_eq!((&*player.class, player.position), ("Player", [124.0, -12.0].into()));
    assert_eq!(player.number("lives"), Some(3.0));
    assert_eq!(player.properties["home"], level::Property::Point([124.0, -8.0].into()));
}

#[test]
fn tiles_named_walls_are_walls_when_there_is_no_grid_of_values() {
    let layer = json!({"__identifier": "Walls", "__type": "Tiles", "__cWid": 2, "__cHei": 1, "__gridSize": 16,
        "gridTiles": [{"px": [16, 0], "src": [0, 0], "f": 0, "t": 0}]});
    let mut room = room("A", 0);
    room["layerInstances"] = json!([layer]);
    let project =
        json!({"levels": [room], "defs": {"layers": [{"identifier": "Walls", "type": "Tiles"}]}});
    assert_eq!(extent(&read(&project, |_| {}).unwrap()), [16.0, -16.0, 32.0, 0.0]);
}

#[test]
fn a_guessed_start_is_in_a_level_and_not_between_two() {
    let mut rooms = [room("A", 0), room("B", 300)];
    for room in &mut rooms {
        room["layerInstances"][0]["entityInstances"] = json!([]);
    }
    let start = read(&project("Free", json!(rooms)), |_| {}).unwrap().level.start;
    assert!([16.0..32.0, 316.0..332.0].iter().any(|floor| floor.contains(&start.x)), "{start}");
}
