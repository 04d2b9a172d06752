//! What version 2 of the format adds.

use collision::{DVec2, Layers};
use level::{ErrorKind, Level, Steering, Track, WallMotion};

const EVERY_FIELD: &str = r#"(
    version: 2,
    start: (0, 0),
    ignores: [1, 31],
    walls: [((100, -400), (100, 400))],
    groups: [
        (name: "Wa\"ter", layer: 1, walls: [((5, -9), (5, 9))]),
        (one_way: true, walls: [((-9, 5), (9, 5))]),
        (motion: Shuttle(by: (300, 0), seconds: 1), once: true, crushes: true, walls: [((0, 0), (0, 9))]),
        (motion: Swing(pivot: (1, 2), degrees: 90, seconds: 0.5), wait: 2, walls: []),
        (motion: Spin(pivot: (3, 4), degrees_per_second: 45), walls: []),
        (layer: 2, walls: [((90, 0), (110, 0))]),
    ],
    bodies: [
        (start: (60, 0), radius: 12, pushable: true),
        (start: (0, 90), radius: 12, ignores: [1], steering: Straight(velocity: (-100, 0))),
        (start: (0, -90), radius: 12, speed: 120, steering: GoTo(point: (300, 0))),
        (start: (-90, 0), radius: 12, steering: Chase),
        (start: (-90, 90), steering: Wander),
    ],
)"#;

#[test]
fn every_field_is_read_and_written_again() {
    let level = Level::from_ron(EVERY_FIELD).unwrap();
    assert_eq!(level.ignores, Layers(1 << 31 | 2));
    let [water, ledge, crusher, door, ..] = &level.groups[..] else { panic!() };
    let actual = (water.name.as_str(), water.kind.layer, ledge.kind.is_one_way);
    assert_eq!(actual, ("Wa\"ter", 1, true));
    assert!(crusher.crushes && crusher.track.unwrap().once && door.track.unwrap().wait == 2.0);
    let actual: Vec<_> = level.bodies.iter().map(|body| body.speed).collect();
    assert_eq!(actual, [192.0, 192.0, 120.0, 192.0, 240.0]);
    assert!(level.bodies[0].is_pushable && level.bodies[3].steering == Steering::Chase);
    assert_eq!(Level::from_ron(&level.to_ron().unwrap()).unwrap(), level);
}

#[test]
fn a_wrong_number_is_named_with_its_line() {
    for (good, bad, line, cause) in [
        ("layer: 1", "layer: 300", 7, "a layer is 300, but must be from 0 to 31"),
        ("[1, 31]", "[1, 1.5]", 4, "whole number"),
        ("seconds: 1)", "seconds: 0)", 9, "seconds is 0"),
        ("by: (300, 0)", "by: (0, 1e7)", 9, "a moving wall reaches"),
        ("second: 45", "second: inf", 11, "degrees_per_second is inf"),
        ("wait: 2", "wait: -1", 10, "wait is -1"),
        ("radius: 12, pushable", "radius: 0, pushable", 15, "a body's radius is 0"),
        ("Chase", "Flee", 18, "Flee"),
        ("Chase", "GoTo((1, 2))", 18, "GoTo(point: ("),
    ] {
        let error = Level::from_ron(&EVERY_FIELD.replace(good, bad)).unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains(&format!("{line}")), "{error}");
    }
}

#[test]
fn too_many_groups_or_bodies_are_refused() {
    for (field, item) in [("groups", "(walls: []),"), ("bodies", "(start: (0, 0)),")] {
        let level = |count| {
            format!("(version: 2, start: (0, 0), walls: [], {field}: [{}])", item.repeat(count))
        };
        assert!(Level::from_ron(&level(10_000)).is_ok());
        let error = Level::from_ron(&level(10_001)).unwrap_err();
        assert!(
            error.kind == ErrorKind::TooLarge
                && error.to_string().contains(&format!("10,000 {field}"))
        );
    }
}

#[test]
fn the_check_sees_only_walls_that_always_block_the_player() {
    let findings = level::check(&Level::from_ron(EVERY_FIELD).unwrap()).unwrap();
    let found: Vec<_> = findings.iter().map(|finding| (finding.kind(), finding.walls())).collect();
    assert_eq!(found, [("crossing-walls", &[0, 4][..])]);
}

#[test]
fn a_track_goes_out_rests_and_comes_back_and_names_each_turn() {
    let mut track = Track::new(WallMotion::Shuttle { by: DVec2::X * 8.0, seconds: 2.0 });
    track.wait = 1.0;
    let x_at = |track: &Track, time| track.pose_at(time).translation.x;
    let actual = [0.0, 1.0, 2.5, 4.0, 5.5, 7.0].map(|time| x_at(&track, time));
    assert_eq!(actual, [0.0, 4.0, 8.0, 4.0, 0.0, 4.0]);
    assert_eq!(track.stages(2.0, 6.5), [3.0, 5.0, 6.0, 6.5]);
    assert!(track.stages(0.0, 1e12).len() < 5000);
    track.once = true;
    assert_eq!((x_at(&track, 99.0), track.stages(9.0, 99.0)), (8.0, vec![99.0]));
}

#[cfg(feature = "importers")]
#[test]
fn an_imported_layer_can_be_given_a_collision_layer() {
    let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="200" height="200">
        <g id="Walls"><rect width="200" height="200" fill="none" stroke="black"/></g>
        <g id="Pond"><path d="M 50 50 L 90 50 L 90 90 Z"/></g></svg>"#;
    let mut options = level::Options::default();
    let load = |options: &_| {
        level::load_in(&|_: &std::path::Path| Ok(svg.into()), "park.svg".as_ref(), options)
    };
    options.collision_layers.insert("pond".into(), 3);
    let level = load(&options).unwrap().level;
    let actual = (level.walls.len(), level.groups[0].walls.len(), level.groups[0].kind.layer);
    assert_eq!(actual, (4, 3, 3));
    options.collision_layers.insert("Lake".into(), 1);
    assert_eq!(load(&options).unwrap_err().kind, ErrorKind::UnknownName);
}
