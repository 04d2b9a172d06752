//! Projectiles, hitboxes and questions about bodies.

use bevy::ecs::system::RunSystemOnce;

use super::*;

const FOES: u8 = 1;

fn foe(app: &mut App, x: f64, y: f64) -> Entity {
    spawn(app, (Body::new(10.0), Solid, CollisionLayers::on([FOES]), Position::new([x, y])))
}

fn targets_of(hits: Vec<HitboxHit>) -> Vec<Entity> {
    hits.iter().map(|hit| hit.target).collect()
}

#[test]
fn a_shot_skips_its_owner_pierces_foes_names_the_tile_and_is_despawned() {
    for speed in [300.0, 1e6] {
        let mut app = game();
        let archer = foe(&mut app, 0.0, 0.0);
        let foes = [foe(&mut app, 100.0, 0.0), foe(&mut app, 50.0, 0.0)];
        let tiles = TileWalls::new(TileGrid::from_rows([16.0, 16.0], [".##"]).unwrap());
        let rock = spawn(&mut app, (tiles, Transform::from_xyz(200.0, -8.0, 0.0)));
        let arrow = Projectile::new([0.0, 0.0], [speed, 0.0]).with_owner(archer).piercing([FOES]);
        let arrow = spawn(&mut app, arrow);
        let hits = sent_in::<ProjectileHit>(&mut app, 60);
        let found: Vec<_> = hits
            .iter()
            .map(|hit| (hit.target, hit.point.x.round(), hit.tile, hit.response))
            .collect();
        let expected = [
            (foes[1], 40.0, None, Response::Pierce),
            (foes[0], 90.0, None, Response::Pierce),
            (rock, 216.0, Some(IVec2::X), Response::Stop),
        ];
        assert_eq!(found, expected);
        assert!(app.world().get_entity(arrow).is_err());
    }
}

#[test]
fn a_shot_hits_a_body_that_dashes_across_it_within_the_tick() {
    let mut app = game();
    let dash = Intent::default().with_dash(true);
    let bat =
        spawn(&mut app, (Body::new(5.0).with_dash(1000.0), dash, Position::new([-500.0, 0.0])));
    spawn(&mut app, Projectile::new([0.0, -500.0], [0.0, 64_000.0]));
    assert_eq!(sent_in::<ProjectileHit>(&mut app, 1)[0].target, bat);
}

#[test]
fn a_door_neither_waits_for_a_shot_nor_passes_over_it() {
    let mut app = game();
    let track = Track::new(WallMotion::Shuttle { by: DVec2::X * 640.0, seconds: 1.0 });
    let slab = MovingWalls::new(Segment2d::new(Vec2::NEG_Y * 50.0, Vec2::Y * 50.0));
    let door = spawn(&mut app, (slab, Patrol::new(track)));
    spawn(&mut app, Projectile::new([205.0, 0.0], [-1.0, 0.0]));
    let hits = sent_in::<ProjectileHit>(&mut app, 40);
    assert_eq!(hits.iter().map(|hit| hit.target).collect::<Vec<_>>(), [door]);
    assert!(get::<WallPose>(&app, door).translation.x > 300.0);
}

#[test]
fn a_shot_is_drawn_evenly_and_expires_at_its_range_and_a_bad_one_harms_no_other() {
    let mut app = game();
    let shot = spawn(&mut app, Projectile::new([7.0, 9.0], [640.0, 0.0]).with_range(95.0));
    let bad = spawn(&mut app, Projectile::new([0.0, 0.0], [f64::NAN, 0.0]));
    assert_eq!(drawn(&app, shot), Vec2::new(7.0, 9.0));
    set_frame_rate(&mut app, 256.0);
    let places = film(&mut app, shot, 24);
    assert!(
        places[8..].windows(2).all(|pair| (pair[1].x - pair[0].x - 2.5).abs() < 1e-3),
        "{places:?}"
    );
    let [expired] = sent_in::<ProjectileExpired>(&mut app, 40)[..] else { panic!("one expires") };
    assert_near(expired.position, [102.0, 9.0]);
    assert!(app.world().get_entity(shot).is_err() && app.world().get_entity(bad).is_err());
}

#[test]
fn a_slash_hits_each_body_in_its_sector_once_and_none_behind_a_wall_unless_asked() {
    let mut app = game();
    let knight = foe(&mut app, 0.0, 0.0);
    let [near, hidden, _behind] =
        [[-15.0, 25.0], [25.0, 30.0], [0.0, -30.0]].map(|[x, y]| foe(&mut app, x, y));
    spawn(&mut app, Wall::new([12.0, 0.0], [12.0, 99.0]));
    let slash = Hitbox::sector(50.0, 120.0).aimed_at(Vec2::Y).lasting(0.25);
    insert(&mut app, knight, slash.clone());
    assert_eq!(targets_of(sent_in(&mut app, 15)), [near]);
    assert_eq!(get::<Hitbox>(&app, knight).struck(), [near]);
    app.update();
    assert!(app.world().get::<Hitbox>(knight).is_none());
    insert(&mut app, knight, slash.through_walls());
    let hits = targets_of(sent_in(&mut app, 20));
    assert!(hits.len() == 2 && hits.contains(&hidden));
    let blast =
        spawn(&mut app, (Hitbox::circle(9.0).lasting(0.0), Transform::from_xyz(40.0, 30.0, 0.0)));
    assert_eq!(targets_of(sent_in(&mut app, 1)), [hidden]);
    assert!(app.world().get_entity(blast).is_err());
}

#[test]
fn a_blade_on_a_child_misses_nothing_in_a_fast_turn_or_a_dash_at_any_frame_rate() {
    for frame_rate in [20.0, 64.0, 144.0] {
        let mut app = game();
        set_frame_rate(&mut app, frame_rate);
        let knight = spawn(&mut app, Body::new(10.0).with_dash(500.0));
        let wrist = spawn(&mut app, (Transform::default(), ChildOf(knight)));
        let blade = (Hitbox::rectangle([40.0, 2.0]), Transform::from_xyz(80.0, 0.0, 0.0));
        spawn(&mut app, (blade, CollisionLayers::new([0], [FOES]), ChildOf(wrist)));
        let [beside, ahead] = [foe(&mut app, 0.0, 90.0), foe(&mut app, 200.0, 30.0)];
        spawn(&mut app, (Body::new(10.0), Position::new([50.0, 60.0])));
        assert_eq!(sent_in::<HitboxHit>(&mut app, 9), []);
        edit::<Transform>(&mut app, wrist).rotate_z(2.8);
        assert_eq!(targets_of(sent_in(&mut app, 9)), [beside], "{frame_rate}");
        edit::<Intent>(&mut app, knight).dash = true;
        assert_eq!(targets_of(sent_in(&mut app, 9)), [ahead], "{frame_rate}");
    }
}

#[test]
fn a_stun_replaces_steering_until_it_is_over_or_cancelled() {
    let mut app = game();
    let body = runner(&mut app);
    edit::<Motion>(&mut app, body).stun([-100.0, 0.0], 0.25);
    assert!((x_after(&mut app, body, 16) + 100.0).abs() < 1e-9);
    assert!((x_after(&mut app, body, 4) + 85.0).abs() < 1e-9);
    edit::<Motion>(&mut app, body).stun(Vec2::ZERO, 9.0);
    assert!((x_after(&mut app, body, 4) + 85.0).abs() < 1e-9);
    edit::<Motion>(&mut app, body).cancel_knock_back();
    assert!((x_after(&mut app, body, 4) + 70.0).abs() < 1e-9);
}

#[test]
fn questions_filter_by_layer_or_closure_in_a_system_that_moves_bodies() {
    let mut app = game();
    let hero = spawn(&mut app, (Body::new(10.0), Solid));
    let [first, second] = [foe(&mut app, 100.0, 0.0), foe(&mut app, 200.0, 0.0)];
    let wall = spawn(&mut app, upright(150.0));
    app.update();
    let ask = move |bodies: BodyQuery, mut positions: Query<&mut Position>| {
        let (from, by) = (Vec2::ZERO, Vec2::X * 999.0);
        let all = bodies.cast_all(from, 2.0, by).unwrap();
        let found: Vec<_> =
            all.iter().map(|hit| (hit.entity, hit.is_body, hit.distance.round())).collect();
        assert_eq!(found, [(first, true, 88.0), (wall, false, 148.0), (second, true, 188.0)]);
        let others = bodies.filter(|entity| entity != first);
        assert_eq!(others.cast(from, 0.0, by).unwrap().unwrap().entity, wall);
        assert_eq!(others.on_layers([FOES]).cast(from, 0.0, by).unwrap().unwrap().entity, second);
        assert_eq!(bodies.nearest(from, 50.0), Ok(Some(hero)));
        assert_eq!(bodies.on_layers([FOES]).nearest(from, f64::INFINITY), Ok(Some(first)));
        let cone = Area::Sector { radius: 300.0, radians: 1.0 };
        assert_eq!(bodies.in_area(cone, [250.0, 0.0], Vec2::NEG_X), Ok(vec![second, first, hero]));
        assert_eq!(
            [[100.0, 0.0], [130.0, 0.0], [200.0, 99.0]].map(|to| bodies.sees(from, to).unwrap()),
            [true, false, false]
        );
        positions.get_mut(first).unwrap().y = 500.0;
    };
    app.world_mut().run_system_once(ask).unwrap();

    // A frame with no tick brings the index up to date too.
    app.world_mut().despawn(second);
    set_frame_rate(&mut app, 1e6);
    app.update();
    let look = |bodies: BodyQuery| bodies.in_circle([150.0, 0.0], 99.0).unwrap();
    assert_eq!(app.world_mut().run_system_once(look).unwrap(), []);
}

#[test]
fn a_snapshot_rolls_shots_and_swings_back() {
    let mut app = game();
    spawn(&mut app, WallShape::new(Rectangle::new(300.0, 300.0)));
    let knight = spawn(&mut app, (Body::new(10.0), Intent::towards(Vec2::X), Hitbox::circle(30.0)));
    let foes = [foe(&mut app, 30.0, 0.0), foe(&mut app, 100.0, 20.0)];
    spawn(
        &mut app,
        Projectile::new([0.0, 0.0], [900.0, 170.0])
            .with_owner(knight)
            .bouncing_off([0])
            .piercing([FOES]),
    );
    app.update();
    let before = Snapshot::take(app.world_mut());
    let run = |app: &mut App| {
        before.restore(app.world_mut());
        drain::<HitboxHit>(app);
        let hits = targets_of(sent_in(app, 200));
        insert(app, foes[0], Hitbox::circle(999.0));
        (hits, Snapshot::take(app.world_mut()))
    };
    let first = run(&mut app);
    assert_eq!(first.0, [foes[1]]);
    assert_eq!(run(&mut app), first);
}
