//! Steering, dashes and knock-back.

use super::*;

#[test]
fn diagonals_are_no_faster_and_ramps_and_dashes_are_as_tuned() {
    let mut app = game();
    let diagonal = app.world_mut().spawn((Body::new(15.0), Intent::towards(Vec2::ONE))).id();
    let body = runner(&mut app);
    app.world_mut().get_mut::<Body>(body).unwrap().acceleration_time = 0.5;
    app.world_mut().get_mut::<Body>(body).unwrap().braking_time = 0.25;
    let speed_after = |app: &mut App, ticks| {
        (x_after(app, body, ticks), app.world().get::<Motion>(body).unwrap().velocity.x)
    };
    assert_eq!((speed_after(&mut app, 16).1, speed_after(&mut app, 48).1), (120.0, 240.0));
    assert!((app.world().get::<Position>(diagonal).unwrap().length() - 240.0).abs() < 1e-9);
    app.world_mut().entity_mut(body).insert(Intent::towards(Vec2::NAN));
    // Braking takes 16 ticks, at an even rate.
    assert_eq!([8, 7].map(|ticks| speed_after(&mut app, ticks).1), [120.0, 15.0]);
    let (x, speed) = speed_after(&mut app, 1);
    assert_eq!(speed, 0.0);
    app.world_mut().get_mut::<Intent>(body).unwrap().dash = true;
    assert!((x_after(&mut app, body, 5) - x - 150.0).abs() < 1e-6);
}

#[test]
fn values_past_the_limits_are_reported_and_move_nothing() {
    let mut app = game();
    spawn(&mut app, upright(f64::NAN));
    let body = spawn(&mut app, (Body::new(-1.0), SlideReport::default(), Intent::towards(Vec2::X)));
    assert_eq!(x_after(&mut app, body, 3), 0.0);
    let actual = app.world().get::<SlideReport>(body).unwrap().error.map(|error| error.name);
    assert_eq!(actual, Some("the radius"));
}

#[test]
fn no_dash_is_lost_when_a_whole_intent_is_assigned_each_frame() {
    let mut app = game();
    let body = spawn(&mut app, Body::new(15.0));
    set_frame_rate(&mut app, 144.0);
    for frame in 0..700 {
        insert(&mut app, body, Intent::default().with_dash(frame % 7 == 0));
        app.update();
    }
    assert_eq!(get::<Position>(&app, body).x, 100.0 * 150.0);
}

#[test]
fn a_dash_that_is_asked_for_in_a_pause_is_not_made_on_resuming() {
    use WallslideSystems::{Move, Slide};
    let pauses: [fn(&mut App, bool); 2] = [
        |app, is_paused| go_to(app, if is_paused { Screen::Menu } else { Screen::Playing }),
        |app, is_paused| {
            let mut time = app.world_mut().resource_mut::<Time<Virtual>>();
            if is_paused { time.pause() } else { time.unpause() }
        },
    ];
    for set_paused in pauses {
        let mut app = game();
        add_screens(&mut app);
        app.configure_sets(FixedUpdate, (Move, Slide).run_if(in_state(Screen::Playing)));
        let body = spawn(&mut app, Body::new(15.0));
        set_paused(&mut app, true);
        edit::<Intent>(&mut app, body).dash = true;
        app.update();
        set_paused(&mut app, false);
        assert_eq!(x_after(&mut app, body, 3), 0.0);
        edit::<Intent>(&mut app, body).dash = true;
        assert_eq!(x_after(&mut app, body, 3), 150.0);
    }
}

#[test]
fn a_wanted_move_is_made_once() {
    let mut app = game();
    let body = spawn(&mut app, (Body::new(15.0), WantedMove::new(Vec2::X)));
    app.world_mut().entity_mut(body).remove::<Intent>();
    assert_eq!(x_after(&mut app, body, 5), 1.0);
}

#[test]
fn nothing_of_an_idle_body_is_changed() {
    type AnyChange = Or<(
        Changed<Position>,
        Changed<Transform>,
        Changed<Intent>,
        Changed<Motion>,
        Changed<WantedMove>,
        Changed<Touching>,
        Changed<SlideReport>,
    )>;
    let changed = |app: &mut App| {
        app.world_mut().run_system_cached(|bodies: Query<(), AnyChange>| bodies.count()).unwrap()
    };
    let mut app = game();
    let body = runner(&mut app);
    insert(&mut app, body, SlideReport::default());
    x_after(&mut app, body, 3);
    insert(&mut app, body, Intent::default());
    x_after(&mut app, body, 3);
    assert_eq!(changed(&mut app), 1);
    x_after(&mut app, body, 3);
    assert_eq!(changed(&mut app), 0);
}

#[test]
fn the_achieved_velocity_is_the_one_along_the_wall() {
    let plain = Body::new(15.0);
    for (tuning, speed) in
        [(plain, 240.0 / 2f64.sqrt()), (plain.with_keep_speed_beyond(20.0), 240.0)]
    {
        let mut app = game();
        spawn(&mut app, upright(20.0));
        let body = spawn(&mut app, (tuning, Intent::towards(Vec2::ONE)));
        x_after(&mut app, body, 10);
        assert_near(get::<Motion>(&app, body).achieved_velocity, [0.0, speed]);
    }
}

#[test]
fn a_knock_back_slows_to_its_distance_at_any_tick_rate() {
    for rate in [20, 64, 250] {
        let mut app = game();
        app.insert_resource(Time::<Fixed>::from_hz(rate as f64));
        let body = spawn(&mut app, Body::new(15.0));
        edit::<Motion>(&mut app, body).knock_back(Vec2::new(80.0, 0.0), 1.0);
        assert_near([x_after(&mut app, body, rate / 2), 0.0], [60.0, 0.0]);
        assert!(get::<Motion>(&app, body).is_knocked_back());
        assert_near([x_after(&mut app, body, rate / 2), 0.0], [80.0, 0.0]);
        assert!(!get::<Motion>(&app, body).is_knocked_back());
    }
}

#[test]
fn a_knock_back_adds_to_steering_and_slides_along_walls() {
    let mut app = game();
    spawn(&mut app, Wall::new([-500.0, 20.0], [500.0, 20.0]));
    let body = runner(&mut app);
    edit::<Motion>(&mut app, body).knock_back(Vec2::new(-100.0, 100.0), 0.25);
    edit::<Motion>(&mut app, body).knock_back(Vec2::NAN, 0.25);
    x_after(&mut app, body, 32);
    assert_near(get::<Position>(&app, body), [20.0, 5.0]);
}

#[test]
fn a_timed_dash_lasts_its_time_and_ends_where_an_instant_one_does() {
    let dash = |seconds| {
        let mut app = game();
        spawn(&mut app, Wall::new([0.0, 60.0], [90.0, -30.0]));
        let tuning = Body::new(15.0).with_dash(300.0).with_dash_time(seconds);
        let body = spawn(&mut app, (tuning, Intent::default().with_dash(true)));
        let mut ticks = 0;
        for _ in 0..40 {
            app.update();
            ticks += u32::from(get::<Motion>(&app, body).is_dashing());
        }
        (ticks, get::<Position>(&app, body).to_array())
    };
    let (ticks, end) = dash(0.0);
    assert!(ticks == 1 && end[0] > 150.0 && end[1] < -30.0);
    for (seconds, ticks) in [(0.25, 16), (0.1, 7)] {
        assert_eq!(dash(seconds).0, ticks);
        assert_near(dash(seconds).1, end);
    }
}

#[test]
fn a_tick_in_update_can_follow_the_frame_s_time() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, WallslidePlugin::in_schedule(Update).with_delta_time()));
    set_frame_rate(&mut app, 100.0);
    app.update();
    let body = runner(&mut app);
    assert_near(film(&mut app, body, 50)[49], [120.0, 0.0]);
}
