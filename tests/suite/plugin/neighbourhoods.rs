//! A body keeps a copy of the walls round it, and that must never show.

use fastrand::Rng;
use wallslide::collision::{Outcome, Segment};

use super::*;

const ROOM: f64 = 400.0;

fn place(rng: &mut Rng) -> DVec2 {
    DVec2::new(rng.f64(), rng.f64()) * ROOM
}

fn way(rng: &mut Rng, longest: f64) -> DVec2 {
    (DVec2::new(rng.f64(), rng.f64()) * 2.0 - 1.0) * longest
}

/// Most are in one corner, so that some bodies have more round them than a copy holds.
fn random_wall(rng: &mut Rng) -> Wall {
    let from = place(rng) * if rng.bool() { 0.25 } else { 1.0 };
    Wall::new(from, from + way(rng, 80.0))
}

fn change_a_wall(app: &mut App, walls: &mut [Entity], rng: &mut Rng) {
    let wall = &mut walls[rng.usize(..walls.len())];
    if rng.bool() {
        insert(app, *wall, random_wall(rng));
    } else {
        // The new entity gets the old one's slot in the index.
        app.world_mut().despawn(*wall);
        *wall = spawn(app, random_wall(rng));
    }
}

fn change_a_body(app: &mut App, body: Entity, rng: &mut Rng) {
    match rng.u8(..60) {
        0 => insert(app, body, Position(place(rng))),
        1 => edit::<Body>(app, body).radius = 2.0 + 18.0 * rng.f64(),
        2 => edit::<Body>(app, body).keep_speed_beyond = rng.bool().then_some(20.0),
        3 => edit::<Intent>(app, body).dash = true,
        4..8 => edit::<Intent>(app, body).direction = way(rng, 1.0).as_vec2(),
        _ => {}
    }
}

#[test]
fn each_move_is_the_one_among_a_plain_list_of_walls_whatever_changes() {
    let rng = &mut Rng::with_seed(1);
    let mut app = game();
    let mut walls: Vec<_> = (0..60).map(|_| spawn(&mut app, random_wall(rng))).collect();
    let new_body =
        |_| spawn(&mut app, (Body::new(10.0), Position(place(rng)), SlideReport::default()));
    let bodies: Vec<_> = (0..50).map(new_body).collect();
    let mut contacts_seen = 0;
    for tick in 0..600 {
        if tick % 10 == 0 {
            change_a_wall(&mut app, &mut walls, rng);
        }
        for &body in &bodies {
            change_a_body(&mut app, body, rng);
        }
        let mover = |&body: &Entity| {
            let was_wedged = get::<SlideReport>(&app, body).outcome == Outcome::Wedged;
            get::<Body>(&app, body).mover().was_wedged(was_wedged)
        };
        let movers: Vec<_> = bodies.iter().map(mover).collect();
        let sent = sent_in::<WallContact>(&mut app, 1);

        let list: Vec<Segment> = walls.iter().map(|&wall| get::<Wall>(&app, wall).0).collect();
        for (&body, mover) in bodies.iter().zip(movers) {
            let report = get::<SlideReport>(&app, body);
            let expected = mover.slide(&list, report.start, report.wanted).unwrap();
            assert_eq!(report.position, expected.position, "tick {tick}");
            let touched = sent.iter().filter(|contact| contact.body == body);
            let named = expected.contacts().iter().map(|contact| walls[contact.wall]);
            assert!(touched.map(|contact| contact.wall).eq(named), "tick {tick}");
        }
        contacts_seen += sent.len();
    }
    assert!(contacts_seen > 3000, "only {contacts_seen} contacts");
}

#[test]
fn a_body_that_has_long_pressed_on_a_wall_names_the_one_that_replaces_it() {
    let mut app = game();
    let old = spawn(&mut app, upright(20.0));
    let body = runner(&mut app);
    assert_eq!(x_after(&mut app, body, 10), 5.0);
    app.world_mut().despawn(old);
    let new = spawn(&mut app, upright(22.0));
    assert_eq!(x_after(&mut app, body, 1), 7.0);
    assert_eq!(get::<Touching>(&app, body).walls(), [new]);
}
