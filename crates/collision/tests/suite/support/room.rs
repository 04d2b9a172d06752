//! A closed room with doors and a crowd, whose promises are checked on every tick.

use std::f64::consts::TAU;

use collision::motion::{
    Body, Crowd, MovingWalls, Pose, Solidity, Threads, WallGroup, WallPath, push,
};
use collision::{DVec2, Layers, Outcome, Segment, WallKind, WithKinds};
use fastrand::Rng;

use super::outline::{any_shape, gap_between, gap_to_wall};

const HALF_SIZE: DVec2 = DVec2::new(300.0, 200.0);

/// Goes to and fro between two poses.
#[derive(Clone)]
pub struct Door {
    walls: Vec<Segment>,
    kind: WallKind,
    crushes: bool,
    ends: [Pose; 2],
    /// The share of the way from one end to the other that a tick is to take.
    speed: f64,
    share: f64,
}

#[derive(Clone)]
pub struct Room {
    fixed: Vec<Segment>,
    kinds: Vec<WallKind>,
    doors: Vec<Door>,
    moving: MovingWalls,
    pub bodies: Vec<Body>,
    /// How often a body has been pushed, and a door has waited or crushed.
    pub events: [usize; 3],
}

fn point(rng: &mut Rng) -> DVec2 {
    DVec2::new(2.0 * rng.f64() - 1.0, 2.0 * rng.f64() - 1.0) * HALF_SIZE
}

fn stroke(rng: &mut Rng, longest: f64) -> DVec2 {
    DVec2::from_angle(TAU * rng.f64()) * longest * rng.f64()
}

fn any_kind(rng: &mut Rng) -> WallKind {
    WallKind::new(u8::from(rng.u32(..5) == 0), rng.u32(..5) == 0)
}

impl Door {
    fn new(rng: &mut Rng) -> Self {
        let first = Pose::new(point(rng), 0.0);
        let shift = if rng.bool() { stroke(rng, 300.0) } else { DVec2::ZERO };
        let turn =
            if shift == DVec2::ZERO || rng.u32(..4) == 0 { 14.0 * (rng.f64() - 0.5) } else { 0.0 };
        Self {
            walls: (0..rng.u32(1..4))
                .map(|_| Segment::new(stroke(rng, 60.0), stroke(rng, 150.0)))
                .collect(),
            kind: any_kind(rng),
            crushes: rng.u32(..3) == 0,
            ends: [first, Pose::new(first.translation + shift, turn)],
            speed: 0.004 * 250f64.powf(rng.f64().powi(2)),
            share: 0.0,
        }
    }

    fn pose(&self, share: f64) -> Pose {
        self.ends[0].lerp(self.ends[1], share)
    }
}

impl Room {
    pub fn new(seed: u64, most_bodies: usize, largest_radius: f64, has_boxes: bool) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
            .map(|corner| DVec2::from(corner) * HALF_SIZE);
        let mut fixed: Vec<_> =
            (0..4).map(|side| Segment::new(corners[side], corners[(side + 1) % 4])).collect();
        let mut kinds = vec![WallKind::default(); 4];
        for _ in 0..rng.u32(..8) {
            let from = point(rng);
            fixed.push(Segment::new(from, from + stroke(rng, 150.0)));
            kinds.push(any_kind(rng));
        }
        let doors: Vec<_> = (0..rng.u32(1..4)).map(|_| Door::new(rng)).collect();
        let mut moving = MovingWalls::default();
        for door in &doors {
            let group = WallGroup::new(door.walls.iter().copied()).unwrap();
            let id = moving.insert(group.with_kind(door.kind).with_crushing(door.crushes)).unwrap();
            moving.teleport(id, door.ends[0]).unwrap();
        }
        let mut room = Self { fixed, kinds, doors, moving, bodies: Vec::new(), events: [0; 3] };
        for _ in 0..most_bodies {
            room.try_adding_body(rng, largest_radius, has_boxes);
        }
        room
    }

    fn try_adding_body(&mut self, rng: &mut Rng, largest_radius: f64, has_boxes: bool) {
        let (position, radius) = (point(rng), largest_radius * 0.125f64.powf(rng.f64().powi(2)));
        let mut body =
            Body::new(position, if has_boxes { any_shape(rng, radius) } else { radius.into() });
        body.solidity = rng
            .choice([
                Solidity::Ghost,
                Solidity::Firm,
                Solidity::Firm,
                Solidity::Pushable,
                Solidity::Pushable,
            ])
            .unwrap();
        body.ignores = Layers(rng.u32(..2) << 1);
        let is_clear =
            self.walls().all(|(wall, ..)| gap_to_wall(body.shape(), position, wall) > 0.0);
        let is_apart = |other: &Body| {
            gap_between(body.shape(), other.shape(), other.position - position) > 0.0
        };
        if is_clear && self.bodies.iter().all(is_apart) {
            self.bodies.push(body);
        }
    }

    /// Each wall where it is now, with its kind and any group.
    fn walls(&self) -> impl Iterator<Item = (Segment, WallKind, Option<usize>)> {
        let fixed = self.fixed.iter().zip(&self.kinds).map(|(&wall, &kind)| (wall, kind, None));
        fixed.chain(self.doors.iter().enumerate().flat_map(|(id, door)| {
            let pose = self.moving.get(id).unwrap().pose();
            door.walls.iter().map(move |&wall| (pose.place(wall), door.kind, Some(id)))
        }))
    }

    /// Now and then, each body stops, walks or runs a new way.
    pub fn steer(&mut self, rng: &mut Rng) {
        for body in &mut self.bodies {
            let is_dashing = body.wanted.length() > 30.0;
            if is_dashing || rng.u32(..30) == 0 {
                let longest = rng.choice([0.0, 6.0, 6.0, 6.0, 30.0, 900.0]).unwrap();
                body.wanted = stroke(rng, longest);
            }
        }
    }

    pub fn tick(&mut self, crowd: &mut Crowd, threads: &impl Threads) -> Result<(), String> {
        let fixed = WithKinds::new(&self.fixed, &self.kinds);
        let aims: Vec<_> =
            self.doors.iter().map(|door| (door.share + door.speed).min(1.0)).collect();
        let paths: Vec<_> =
            (0..aims.len()).map(|id| WallPath::new(id, [self.doors[id].pose(aims[id])])).collect();
        let pushed = push(&fixed, &mut self.moving, &paths, &mut self.bodies);
        for ((door, aim), moved) in self.doors.iter_mut().zip(aims).zip(&pushed.moves) {
            door.share += (aim - door.share) * moved.progress;
            if aim == 1.0 && moved.progress == 1.0 {
                door.ends.reverse();
                door.share = 0.0;
            }
            self.events[1] += usize::from(moved.blocked.is_some());
        }
        self.events[0] += pushed.pushes.len();
        self.events[2] += pushed.crushes.len();
        self.check().map_err(|fault| format!("after the walls' move, {fault}"))?;

        let before = self.bodies.clone();
        crowd.slide(&self.moving.with(&fixed), &mut self.bodies, threads);
        for (id, was) in before.iter().enumerate() {
            let slide = crowd.report(id).unwrap().map_err(|error| error.to_string())?;
            if matches!(slide.outcome, Outcome::Wedged | Outcome::OutOfSteps) {
                return Err(format!("body {id} is {}", slide.outcome.name()));
            }
            let allowed = was.wanted.length() + 1e-4 * was.radius();
            if was.solidity != Solidity::Pushable && slide.position.distance(was.position) > allowed
            {
                return Err(format!("body {id} went further than it wanted to"));
            }
        }
        self.check()
    }

    fn check(&self) -> Result<(), String> {
        let walls: Vec<_> = self.walls().filter(|(_, kind, _)| !kind.is_one_way).collect();
        for (id, body) in self.bodies.iter().enumerate() {
            if !body.position.abs().cmplt(HALF_SIZE).all() {
                return Err(format!("body {id} has got out, to {}", body.position));
            }
            for (wall, kind, group) in &walls {
                let is_passing = group.is_some_and(|group| body.crushed_by.contains(&group));
                let depth = -gap_to_wall(body.shape(), body.position, *wall) / body.radius();
                if depth > 0.001 && !is_passing && !body.ignores.contains(kind.layer) {
                    return Err(format!("body {id} is {depth} radius inside a wall"));
                }
            }
            for (other_id, other) in self.bodies[..id].iter().enumerate() {
                let depth =
                    -gap_between(body.shape(), other.shape(), body.position - other.position);
                let are_solid =
                    body.solidity != Solidity::Ghost && other.solidity != Solidity::Ghost;
                if are_solid && depth > 0.001 * body.radius().min(other.radius()) {
                    return Err(format!("bodies {other_id} and {id} overlap by {depth}"));
                }
            }
        }
        Ok(())
    }
}

/// Runs a room, and returns its count of events.
pub fn run(seed: u64, ticks: u32, has_boxes: bool) -> Result<[usize; 3], String> {
    let mut room = Room::new(seed, 4 + (seed % 6).pow(2) as usize * 2, 26.0, has_boxes);
    let mut crowd = Crowd::default();
    let rng = &mut Rng::with_seed(seed);
    for tick in 0..ticks {
        room.steer(rng);
        let made = room.tick(&mut crowd, &collision::motion::OneThread);
        made.map_err(|fault| format!("room {seed}, tick {tick}: {fault}"))?;
    }
    Ok(room.events)
}
