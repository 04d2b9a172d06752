//! The messages of a contact's beginning and end.

use super::*;

#[test]
fn a_contact_begins_once_with_its_speed_and_ends_once() {
    let ends: [fn(&mut App, Entity, Entity); 4] = [
        |app, body, _| insert(app, body, Intent::towards(Vec2::NEG_X)),
        |app, body, _| insert(app, body, Position::default()),
        |app, body, _| assert!(app.world_mut().despawn(body)),
        |app, _, wall| assert!(app.world_mut().despawn(wall)),
    ];
    for end in ends {
        let mut app = game();
        let wall = spawn(&mut app, upright(50.0));
        let body = runner(&mut app);
        let began = sent_in::<WallContactBegan>(&mut app, 30);
        let began: Vec<_> =
            began.iter().map(|began| (began.body, began.wall, began.speed)).collect();
        assert_eq!(began, [(body, wall, 240.0)]);
        assert_eq!(drain::<WallContactEnded>(&mut app), []);

        end(&mut app, body, wall);
        let ended = sent_in::<WallContactEnded>(&mut app, 5);
        let ended: Vec<_> = ended.iter().map(|ended| (ended.body, ended.wall)).collect();
        assert_eq!(ended, [(body, wall)]);
    }
}

#[test]
fn sliding_round_the_sides_of_one_shape_is_one_contact() {
    let mut app = game();
    spawn(&mut app, (WallShape::new(Circle::new(60.0)), Transform::from_xyz(100.0, -10.0, 0.0)));
    let body = runner(&mut app);
    assert_eq!(sent_in::<WallContactBegan>(&mut app, 200).len(), 1);
    assert!(get::<Position>(&app, body).x > 200.0);
}

#[test]
fn sliding_along_a_flat_row_of_walls_has_one_impact_and_the_corner_has_another() {
    for is_solid in [false, true] {
        let mut app = game();
        for x in (0..20).map(|wall| 30.0 * f64::from(wall)) {
            spawn(&mut app, Wall::new([x, -20.0], [x + 30.0, -20.0]));
        }
        spawn(&mut app, upright(600.0));
        let body = spawn(&mut app, (Body::new(15.0), Intent::towards(Vec2::new(4.0, -3.0))));
        if is_solid {
            insert(&mut app, body, Solid);
        }
        let began = sent_in::<WallContactBegan>(&mut app, 220);
        let impacts = began.iter().map(|began| began.speed.round()).filter(|&speed| speed > 0.0);
        assert_eq!((impacts.collect::<Vec<_>>(), began.len()), (vec![144.0, 192.0], 21));
    }
}
