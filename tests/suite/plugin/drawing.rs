//! Where a body is drawn between ticks.

use super::*;

#[track_caller]
fn assert_still(app: &mut App, body: Entity) {
    // The last move is still being drawn for up to a tick.
    film(app, body, 4);
    let places = film(app, body, 30);
    assert!(places.iter().all(|&place| place == places[0]), "{places:?}");
}

/// A runner at 144 frames a second, whose last tick was a dash.
fn dashed(app: &mut App) -> Entity {
    let body = runner(app);
    set_frame_rate(app, 144.0);
    edit::<Intent>(app, body).dash = true;
    while x_after(app, body, 1) == 0.0 {}
    body
}

#[test]
fn a_paused_body_stands_still_and_then_goes_on() {
    use WallslideSystems::{Move, Slide};
    let mut app = game();
    add_screens(&mut app);
    app.configure_sets(FixedUpdate, (Move, Slide).run_if(in_state(Screen::Playing)));
    let body = dashed(&mut app);
    go_to(&mut app, Screen::Menu);
    assert_still(&mut app, body);
    assert_near(drawn(&app, body), [153.75, 0.0]);
    go_to(&mut app, Screen::Playing);
    let places = film(&mut app, body, 30);
    assert!(places.is_sorted_by_key(|place| place.x) && places[0].x >= 153.75, "{places:?}");
    assert!(places[29].x > 190.0);
}

#[test]
fn a_body_stops_without_its_body_its_intent_or_the_move_step() {
    let stops: [fn(&mut App, Entity); 3] = [
        |app, body| _ = app.world_mut().entity_mut(body).remove::<Body>(),
        |app, body| _ = app.world_mut().entity_mut(body).remove::<Intent>(),
        |app, _| _ = app.configure_sets(FixedUpdate, WallslideSystems::Move.run_if(|| false)),
    ];
    for stop in stops {
        let mut app = game();
        let body = dashed(&mut app);
        stop(&mut app, body);
        assert_still(&mut app, body);
        assert_eq!(get::<Position>(&app, body).x, 153.75);
    }
}

#[test]
fn a_dash_past_a_pillar_is_drawn_round_it() {
    let mut app = game();
    let post = Vec2::new(75.0, -4.0);
    spawn(&mut app, Wall::new(post, post));
    let body = spawn(&mut app, (Body::new(15.0), Intent::default().with_dash(true)));
    set_frame_rate(&mut app, 2000.0);
    let places = film(&mut app, body, 70);
    let nearest = places.iter().map(|place| place.distance(post)).fold(f32::MAX, f32::min);
    assert!((nearest - 15.0).abs() < 1e-3, "{nearest}");
    assert!(places[69].x > 100.0);
}

#[test]
fn a_small_correction_after_the_slide_is_interpolated_too() {
    let mut app = game();
    let drift = |mut position: Single<&mut Position>| position.y += 0.5;
    app.add_systems(FixedUpdate, drift.after(WallslideSystems::Slide));
    let body = runner(&mut app);
    set_frame_rate(&mut app, 144.0);
    for pair in film(&mut app, body, 144)[5..].windows(2) {
        assert_near(pair[1] - pair[0], [240.0 / 144.0, 32.0 / 144.0]);
    }
}

#[test]
fn a_body_without_easing_is_drawn_at_its_position() {
    let mut app = game();
    let body = runner(&mut app);
    insert(&mut app, body, NoEasing);
    set_frame_rate(&mut app, 144.0);
    for _ in 0..20 {
        let x = x_after(&mut app, body, 1);
        assert_near(drawn(&app, body), [x, 0.0]);
    }
    assert!(drawn(&app, body).x > 20.0);
}
