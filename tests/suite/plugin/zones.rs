//! Trigger zones.

use super::*;

/// Each entry, as `true`, and each exit, in the order that observers heard of them.
#[derive(Resource, Default)]
struct Heard(Vec<(Entity, bool)>);

fn listening() -> App {
    let mut app = game();
    app.init_resource::<Heard>()
        .add_observer(|on: On<ZoneEntered>, mut heard: ResMut<Heard>| heard.0.push((on.zone, true)))
        .add_observer(|on: On<ZoneExited>, mut heard: ResMut<Heard>| {
            heard.0.push((on.zone, false))
        });
    app
}

fn heard_in(app: &mut App, frames: usize) -> Vec<(Entity, bool)> {
    for _ in 0..frames {
        app.update();
    }
    std::mem::take(&mut app.world_mut().resource_mut::<Heard>().0)
}

fn zone(app: &mut App, shape: impl Into<Outline>, x: f32, y: f32) -> Entity {
    spawn(app, (TriggerZone::new(shape), Transform::from_xyz(x, y, 0.0)))
}

#[test]
fn a_dash_skips_no_zone_at_any_frame_rate() {
    for frame_rate in [5.0, 60.0, 500.0] {
        let mut app = listening();
        let far = zone(&mut app, Segment2d::new(Vec2::Y, Vec2::NEG_Y), 700.0, 0.0);
        let near = zone(&mut app, Rectangle::new(1.0, 50.0), 300.0, 0.0);
        zone(&mut app, Circle::new(20.0), 500.0, 36.0);
        spawn(&mut app, (Body::new(15.0).with_dash(1000.0), Intent::default().with_dash(true)));
        set_frame_rate(&mut app, frame_rate);
        let crossings = [(near, true), (far, true), (near, false), (far, false)];
        assert_eq!(heard_in(&mut app, 20), crossings);
    }
}

#[test]
fn a_zone_follows_the_path_and_not_its_chord_and_is_not_set_off_through_a_wall() {
    let mut app = listening();
    spawn(&mut app, Wall::new([300.0, 100.0], [600.0, -200.0]));
    let on_path = zone(&mut app, Circle::new(5.0), 350.0, 0.0);
    let _on_chord = zone(&mut app, Circle::new(5.0), 260.0, -80.0);
    let behind = [[300.0, 100.0], [600.0, -200.0], [600.0, 100.0]];
    let _behind_wall = zone(&mut app, Outline::closed(behind), 0.0, 0.0);
    spawn(&mut app, (Body::new(15.0).with_dash(700.0), Intent::default().with_dash(true)));
    assert_eq!(heard_in(&mut app, 3), [(on_path, true), (on_path, false)]);
}

#[test]
fn a_body_is_in_a_zone_until_it_leaves_or_either_goes_and_a_teleport_crosses_nothing() {
    let ends: [fn(&mut App, Entity, Entity); 4] = [
        |app, body, _| insert(app, body, Position::new([900.0, 0.0])),
        |app, _, zone| edit::<Transform>(app, zone).translation.y = 900.0,
        |app, body, _| assert!(app.world_mut().despawn(body)),
        |app, _, zone| assert!(app.world_mut().despawn(zone)),
    ];
    for end in ends {
        let mut app = listening();
        let room = zone(&mut app, Rectangle::new(400.0, 400.0), 0.0, 0.0);
        zone(&mut app, Circle::new(50.0), 600.0, 0.0);
        let body = spawn(&mut app, Body::new(15.0));
        assert_eq!(sent_in::<ZoneEntered>(&mut app, 5).len(), 1);
        assert_eq!(get::<Touching>(&app, body).zones(), [room]);
        end(&mut app, body, room);
        assert_eq!(heard_in(&mut app, 5), [(room, true), (room, false)]);
    }
}

#[test]
fn a_zone_on_a_body_is_swept_with_it_and_does_not_sense_it() {
    let mut app = listening();
    let knight =
        spawn(&mut app, (Body::new(15.0).with_dash(1000.0), Intent::default().with_dash(true)));
    let aura = spawn(&mut app, (TriggerZone::new(Circle::new(30.0)), ChildOf(knight)));
    spawn(&mut app, (Body::new(15.0), Position::new([500.0, 40.0])));
    assert_eq!(heard_in(&mut app, 5), [(aura, true), (aura, false)]);
}

#[test]
fn a_body_that_is_disabled_leaves_its_zones_and_enters_them_again_when_it_is_back() {
    let mut app = listening();
    let plate = zone(&mut app, Circle::new(20.0), 0.0, 0.0);
    let body = spawn(&mut app, Body::new(15.0));
    assert_eq!(heard_in(&mut app, 2), [(plate, true)]);
    insert(&mut app, body, Disabled);
    assert_eq!(heard_in(&mut app, 2), [(plate, false)]);
    app.world_mut().entity_mut(body).remove::<Disabled>();
    assert_eq!(heard_in(&mut app, 2), [(plate, true)]);
}

#[test]
fn a_body_that_is_despawned_on_entering_one_of_two_zones_enters_both_before_it_leaves_them() {
    let mut app = listening();
    app.add_observer(|on: On<ZoneEntered>, mut commands: Commands| {
        commands.entity(on.body).try_despawn()
    });
    let [near, far] = [100.0, 110.0].map(|x| zone(&mut app, Circle::new(50.0), x, 0.0));
    spawn(&mut app, (Body::new(15.0).with_dash(100.0), Intent::default().with_dash(true)));
    assert_eq!(heard_in(&mut app, 3), [(near, true), (far, true), (near, false), (far, false)]);
}
