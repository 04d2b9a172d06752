//! Queries, projectiles and swings, against brute force in tiny steps.

use std::f64::consts::TAU;

use collision::hits::{
    Area, BodyIndex, Projectile, Response, Scene, ShotHit, Struck, Swing, Trajectory,
};
use collision::motion::{AsColliderId, MovingWalls, Pose, WallGroup, WallSweeps};
use collision::{
    DVec2, IVec2, LayerFilter, Layers, Segment, Shape, TileGrid, WallKind, Walls, WithKinds,
};
use fastrand::Rng;

use crate::support::{assert_near, at, wall};

const STEPS: u32 = 4000;

type Bodies = Vec<(Trajectory, Shape)>;

fn place(rng: &mut Rng) -> DVec2 {
    at(rng.f64() - 0.5, rng.f64() - 0.5) * 600.0
}

/// Some stand, some dash, and some turn on the way.
fn random_bodies(rng: &mut Rng) -> (Bodies, BodyIndex<usize>) {
    let mut index = BodyIndex::default();
    let mut bodies = Vec::new();
    for id in 0..40 {
        let size = at(4.0 + 30.0 * rng.f64(), 4.0 + 30.0 * rng.f64());
        let shape = [Shape::circle(size.x), Shape::capsule(size), Shape::rectangle(size)][id % 3];
        let trajectory = match rng.u8(..3) {
            0 => place(rng).into(),
            1 => Trajectory::straight(place(rng), place(rng)),
            _ => Trajectory::through(place(rng), [(0.2 + 0.6 * rng.f64(), place(rng))], place(rng)),
        };
        index.insert(id, trajectory.clone(), shape, LayerFilter::default()).unwrap();
        bodies.push((trajectory, shape));
    }
    (bodies, index)
}

/// From a point to a body's outline.
fn gap(shape: Shape, offset: DVec2) -> f64 {
    let beyond = offset.abs() - (shape.half_size() - shape.corner_radius());
    beyond.max(DVec2::ZERO).length() + beyond.max_element().min(0.0) - shape.corner_radius()
}

/// The first of many times at which a gap is under a depth.
fn first_time(steps: u32, depth: f64, gap_at: impl Fn(f64) -> f64) -> Option<f64> {
    (0..=steps).map(|step| f64::from(step) / f64::from(steps)).find(|&time| gap_at(time) < -depth)
}

fn fly<W: Walls<Id: AsColliderId> + ?Sized>(
    shot: &mut Projectile<usize>,
    walls: &W,
    bodies: &BodyIndex<usize>,
    ticks: u32,
) -> Vec<ShotHit<usize>> {
    let doors = MovingWalls::default();
    let mut hits = Vec::new();
    for _ in 0..ticks {
        shot.fly(
            Scene { walls, sweeps: &WallSweeps::new(&doors, []), bodies },
            LayerFilter::default(),
            Layers::NONE,
            1.0,
            &mut hits,
        )
        .unwrap();
    }
    hits
}

#[test]
fn a_piercing_shot_hits_each_body_that_crosses_it_when_tiny_steps_do() {
    let mut count = 0;
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let (bodies, index) = random_bodies(rng);
        let (from, by, radius) = (place(rng), 2.0 * place(rng), [0.0, 3.0][seed as usize % 2]);
        let mut shot = Projectile::new(from, by);
        (shot.radius, shot.pierces) = (radius, Layers::ALL);
        let hits = fly(&mut shot, &[], &index, 1);
        assert!(hits.is_sorted_by_key(|hit| hit.time), "seed {seed}");
        for (id, (trajectory, shape)) in bodies.iter().enumerate() {
            let gap_at = |time| gap(*shape, from + by * time - trajectory.at(time)) - radius;
            let own: Vec<_> =
                hits.iter().filter(|hit| hit.strike.struck == Struck::Body(id)).collect();
            match (&own[..], first_time(STEPS, 1e-3, gap_at)) {
                ([], None) => {}
                ([hit], expected) => {
                    assert!(expected.is_none_or(|time| hit.time <= time), "seed {seed}");
                    assert!(hit.time == 0.0 || gap_at(hit.time).abs() < 1e-3, "seed {seed}");
                    assert!(
                        gap(*shape, hit.strike.point - trajectory.at(hit.time)).abs() < 1e-3,
                        "seed {seed}"
                    );
                    count += 1;
                }
                other => panic!("seed {seed}, body {id}: {other:?}"),
            }
        }
    }
    assert!(count > 100, "{count}");
}

#[test]
fn casts_sight_and_the_nearest_agree_with_testing_every_body() {
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let (bodies, index) = random_bodies(rng);
        let (from, to) = (place(rng), place(rng));
        let gap_to = |id: usize, point: DVec2| gap(bodies[id].1, point - bodies[id].0.end());
        let nearest =
            (0..bodies.len()).min_by(|&p, &q| gap_to(p, from).total_cmp(&gap_to(q, from)));
        assert_eq!(
            index.nearest(from, f64::INFINITY, |_| true).unwrap().map(|found| found.0),
            nearest
        );

        let is_apart = |id: usize| gap_to(id, from) > 0.0 && gap_to(id, to) > 0.0;
        let time_of = |id| first_time(STEPS, 0.0, |time| gap_to(id, from.lerp(to, time)));
        let mut met: Vec<_> =
            (0..bodies.len()).filter(|&id| is_apart(id) && time_of(id).is_some()).collect();
        met.sort_by(|&p, &q| time_of(p).unwrap().total_cmp(&time_of(q).unwrap()));
        let all = index.cast_all(&[], from, 0.0, to - from, |body| is_apart(body.id)).unwrap();
        let expected: Vec<_> = met.iter().map(|&id| Struck::Body(id)).collect();
        assert_eq!(all.iter().map(|hit| hit.struck).collect::<Vec<_>>(), expected, "seed {seed}");
        let first = index.cast(&[], from, 0.0, to - from, |body| is_apart(body.id)).unwrap();
        assert_eq!(first.as_ref(), all.first(), "seed {seed}");
        assert_eq!(index.sees(&[], from, to, |_| true), Ok(met.is_empty()), "seed {seed}");
    }
}

fn random_area(rng: &mut Rng) -> Area {
    let (radius, radians) = (10.0 + 90.0 * rng.f64(), TAU * rng.f64());
    [
        Area::Circle(radius),
        Area::Rectangle(at(radius, 9.0 * radians)),
        Area::Sector { radius, radians },
    ][rng.usize(..3)]
}

/// Points all over an area, at most 1.5 from any other of its points.
fn points_of(area: Area) -> Vec<DVec2> {
    let shares = || (0..=200).map(|step| f64::from(step) / 200.0);
    let pairs = shares().flat_map(|u| shares().map(move |v| (u, v - 0.5)));
    let point = |(u, v): (f64, f64)| match area {
        Area::Circle(radius) => DVec2::from_angle(TAU * v) * radius * u,
        Area::Rectangle(size) => at(u - 0.5, v) * size,
        Area::Sector { radius, radians } => DVec2::from_angle(radians * v) * radius * u,
    };
    pairs.map(point).collect()
}

#[test]
fn an_area_is_as_far_from_a_body_as_its_nearest_point_is() {
    let mut overlaps = 0;
    for seed in 0..30 {
        let rng = &mut Rng::with_seed(seed);
        let (bodies, index) = random_bodies(rng);
        let (area, pose) = (random_area(rng), Pose::new(0.5 * place(rng), TAU * rng.f64()));
        let turn = DVec2::from_angle(pose.angle);
        let points: Vec<_> = points_of(area)
            .into_iter()
            .map(|point| pose.translation + turn.rotate(point))
            .collect();
        let found = index.in_area(area, pose, |_| true).unwrap();
        for (id, (trajectory, shape)) in bodies.iter().enumerate() {
            let gaps = points.iter().map(|&point| gap(*shape, point - trajectory.end()));
            let least = gaps.fold(f64::INFINITY, f64::min).max(0.0);
            let distance = area.distance_to(pose, trajectory.end(), *shape);
            assert!(
                (-1e-3..1.5).contains(&(least - distance.max(0.0))),
                "seed {seed}, {id}: {distance} {least}"
            );
            assert_eq!(found.contains(&id), distance < 0.0, "seed {seed}");
        }
        overlaps += found.len();
    }
    assert!(overlaps > 20, "{overlaps}");
}

#[test]
fn a_swing_hits_each_body_when_tiny_steps_do() {
    let mut count = 0;
    for seed in 0..20 {
        let rng = &mut Rng::with_seed(seed);
        let (bodies, index) = random_bodies(rng);
        let poses = [(); 2].map(|()| Pose::new(0.2 * place(rng), 3.0 * rng.f64()));
        let swing = Swing {
            area: random_area(rng),
            holder: Trajectory::straight(place(rng), place(rng)),
            poses,
        };
        assert_near(swing.pose_at(1.0).translation, swing.holder.end() + poses[1].translation);
        let hits = swing.hits(&[], &index, |_| true).unwrap();
        for (id, (trajectory, shape)) in bodies.iter().enumerate() {
            let gap_at =
                |time| swing.area.distance_to(swing.pose_at(time), trajectory.at(time), *shape);
            let expected = first_time(1000, 0.01 * shape.inner_radius(), gap_at);
            match hits.iter().find(|hit| hit.body == id) {
                Some(hit) => assert!(
                    gap_at(hit.time) < 0.0 && expected.is_none_or(|time| hit.time <= time),
                    "seed {seed}"
                ),
                None => assert_eq!(expected, None, "seed {seed}, body {id}"),
            }
        }
        count += hits.len();
    }
    assert!(count > 60, "{count}");
}

#[test]
fn a_swing_does_not_reach_through_a_wall() {
    let mut bodies = BodyIndex::default();
    for (id, x) in [-30.0, 30.0].into_iter().enumerate() {
        bodies.insert(id, at(x, 0.0), 10.0, LayerFilter::default()).unwrap();
    }
    let swing =
        Swing { area: Area::Circle(50.0), holder: DVec2::ZERO.into(), poses: [Pose::default(); 2] };
    let hits = swing.hits(&[wall(20.0, -99.0, 20.0, 99.0)], &bodies, |_| true).unwrap();
    assert_eq!(
        hits.iter().map(|hit| (hit.body, hit.point)).collect::<Vec<_>>(),
        [(0, at(-20.0, 0.0))]
    );
}

#[test]
fn a_bouncing_shot_keeps_its_speed_and_never_leaves_a_closed_room() {
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let sides = rng.u8(3..9);
        let corner =
            |n: u8| DVec2::from_angle(TAU * f64::from(n % sides) / f64::from(sides)) * 100.0;
        let room: Vec<_> = (0..sides).map(|n| Segment::new(corner(n), corner(n + 1))).collect();
        // A third are aimed exactly at a corner.
        let velocity =
            if seed % 3 == 0 { corner(1) } else { place(rng) } * [0.07, 1.0, 9.0][rng.usize(..3)];
        let mut shot = Projectile::new(DVec2::ZERO, velocity);
        (shot.radius, shot.bounces_off) = ([0.0, 4.0][seed as usize % 2], Layers::ALL);
        for _ in 0..100 {
            fly(&mut shot, &room, &BodyIndex::default(), 1);
            let is_inside = |side: &Segment| {
                (side.b - side.a).normalize().perp_dot(shot.position - side.a)
                    >= 0.999 * shot.radius - 1e-9
            };
            assert!(room.iter().all(is_inside), "seed {seed}: {shot:?}");
        }
        assert!(
            !shot.is_spent() && (shot.velocity.length() - velocity.length()).abs() < 1e-6,
            "seed {seed}"
        );
    }
}

#[test]
fn walls_tiles_and_bodies_are_each_pierced_once_in_order_at_any_speed() {
    let grid = TileGrid::from_rows([10.0, 10.0], ["..##..#.", "..##..#."]).unwrap();
    let mut bodies = BodyIndex::default();
    bodies.insert(7, at(50.0, 10.0), 4.0, LayerFilter::default()).unwrap();
    for (speed, radius) in [(0.5, 0.0), (1.0, 2.0), (10.0, 0.0), (7.0, 2.0), (500.0, 2.0)] {
        let mut shot = Projectile::new(at(0.0, 10.0), at(speed, 0.0));
        (shot.radius, shot.pierces, shot.range) = (radius, Layers::ALL, 90.0);
        let hits = fly(&mut shot, &grid, &bodies, 200);
        let found: Vec<_> = hits
            .iter()
            .map(|hit| (hit.strike.point.x.round(), hit.strike.tile.map(|cell: IVec2| cell.x)))
            .collect();
        assert_eq!(found, [(20.0, Some(2)), (46.0, None), (60.0, Some(6))], "{speed} {radius}");
        assert_near(shot.position, at(90.0, 10.0));
        assert!(shot.is_spent());
    }
}

#[test]
fn a_shot_skips_its_owner_goes_by_layers_and_is_stopped_by_its_last_hit() {
    let walls =
        [wall(100.0, -9.0, 100.0, 9.0), wall(50.0, -9.0, 50.0, 9.0), wall(-50.0, -9.0, -50.0, 9.0)];
    let kinds = [1, 2, 1].map(|layer| WallKind::new(layer, false));
    let mut bodies = BodyIndex::default();
    bodies.insert(0, DVec2::ZERO, 10.0, LayerFilter::default()).unwrap();
    let mut shot = Projectile::new(DVec2::ZERO, at(999.0, 0.0));
    (shot.owner, shot.hits_left) = (Some(0), 4);
    (shot.bounces_off, shot.pierces) = (Layers::NONE.with(1), Layers::NONE.with(2));
    let hits = fly(&mut shot, &WithKinds::new(&walls, &kinds), &bodies, 2);
    let found: Vec<_> = hits.iter().map(|hit| (hit.strike.point.x.round(), hit.response)).collect();
    let expected = [
        (50.0, Response::Pierce),
        (100.0, Response::Bounce),
        (50.0, Response::Pierce),
        (-50.0, Response::Stop),
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_door_that_sweeps_over_a_slow_shot_hits_it() {
    let mut doors = MovingWalls::default();
    let door = doors.insert(WallGroup::new([wall(0.0, -50.0, 0.0, 50.0)]).unwrap()).unwrap();
    doors.teleport(door, Pose::new([-30.0, 0.0], 0.0)).unwrap();
    let sweeps = WallSweeps::new(&doors, [(door, Pose::new([30.0, 0.0], 0.0))]);
    for radius in [0.0, 2.0] {
        let mut shot = Projectile::<usize>::new(DVec2::ZERO, DVec2::X);
        (shot.radius, shot.bounces_off) = (radius, Layers::ALL);
        let mut hits = Vec::new();
        shot.fly(
            Scene { walls: &[], sweeps: &sweeps, bodies: &BodyIndex::default() },
            LayerFilter::default(),
            Layers::NONE,
            1.0,
            &mut hits,
        )
        .unwrap();
        assert_eq!((hits.len(), shot.velocity), (1, DVec2::NEG_X));
        assert!(shot.position.distance(at(-31.0 - radius, 0.0)) < 1e-6, "{shot:?}");
    }
}

#[test]
fn numbers_past_the_limits_are_named() {
    let (doors, mut bodies) = (MovingWalls::default(), BodyIndex::default());
    assert!(bodies.insert(0, at(f64::NAN, 0.0), 1.0, LayerFilter::default()).is_err());
    assert!(
        bodies
            .in_area(Area::Sector { radius: 1.0, radians: 90.0 }, Pose::default(), |_| true)
            .is_err()
    );
    let mut shot = Projectile::new(DVec2::ZERO, DVec2::X);
    shot.range = f64::NAN;
    let flown = shot.fly(
        Scene { walls: &[], sweeps: &WallSweeps::new(&doors, []), bodies: &bodies },
        LayerFilter::default(),
        Layers::NONE,
        1.0,
        &mut Vec::new(),
    );
    assert_eq!(flown.unwrap_err().name, "the range");
}
