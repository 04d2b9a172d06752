//! Who meets what.

use super::*;

const WALKERS: u8 = 1;
const FLYERS: u8 = 2;

fn walker() -> impl Bundle {
    (Body::new(15.0), Solid, CollisionLayers::new([WALKERS], [0, WALKERS]))
}

fn flyer() -> impl Bundle {
    (Body::new(15.0), Solid, CollisionLayers::new([FLYERS], [0, FLYERS]))
}

#[test]
fn flyers_are_solid_to_each_other_and_to_walls_in_their_mask_and_not_to_walkers() {
    let mut app = game();
    spawn(&mut app, (walker(), Position::new([100.0, 0.0])));
    spawn(&mut app, (upright(150.0), WallLayer(WALKERS)));
    let perched = spawn(&mut app, (flyer(), Position::new([200.0, 0.0])));
    spawn(&mut app, upright(300.0));
    let bat = spawn(&mut app, (flyer(), Intent::towards(Vec2::X)));
    assert!((x_after(&mut app, bat, 99) - 170.0).abs() < 1e-6);
    app.world_mut().despawn(perched);
    assert!((x_after(&mut app, bat, 99) - 285.0).abs() < 1e-6);
}

#[test]
fn a_flyer_goes_straight_over_a_walker_that_another_walker_goes_round() {
    let mut app = game();
    spawn(&mut app, (walker(), Position::new([100.0, 0.0])));
    let bat = spawn(&mut app, (flyer(), Destination::point([200.0, 0.0])));
    let rat = spawn(&mut app, (walker(), Destination::point([200.0, 0.0])));
    x_after(&mut app, bat, 27);
    assert_near(get::<Position>(&app, bat), [101.25, 0.0]);
    assert!(get::<Position>(&app, rat).y.abs() > 25.0);
    x_after(&mut app, bat, 60);
    assert_eq!(
        [bat, rat].map(|body| get::<Journey>(&app, body).progress()),
        [Progress::Arrived; 2]
    );
}

#[test]
fn a_pit_takes_a_walker_by_its_centre_and_no_flyer() {
    let mut app = game();
    let pit = (
        TriggerZone::new(Rectangle::new(20.0, 20.0)),
        ByCentre,
        CollisionLayers::new([0], [WALKERS]),
    );
    spawn(&mut app, (pit, Transform::from_xyz(100.0, 0.0, 0.0)));
    spawn(&mut app, (flyer(), Intent::towards(Vec2::X)));
    spawn(&mut app, (walker(), Intent::towards(Vec2::X), Position::new([60.0, 11.0])));
    let falls = spawn(&mut app, (walker(), Intent::towards(Vec2::X), Position::new([1.0, 9.0])));
    assert_eq!(sent_in::<ZoneEntered>(&mut app, 23), []);
    assert_eq!(
        sent_in::<ZoneEntered>(&mut app, 40).iter().map(|entered| entered.body).collect::<Vec<_>>(),
        [falls]
    );
}
