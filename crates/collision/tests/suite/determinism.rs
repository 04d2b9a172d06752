//! The bits of 102,400 moves, which detect any change to the solver.
//!
//! The scenes use their own random numbers, and only arithmetic and square roots, which are the same
//! on every platform. When a change is meant, update the hashes and raise `wallslide::SOLVER_VERSION`.

use collision::{Contact, DVec2, Feature, Mover, Outcome, Segment, Slide, WallIndex};

const SCENES: u64 = 32;
const MOVES_PER_SCENE: usize = 800;

/// Half the width of the box round each scene, in radii.
const HALF_BOX: f64 = 12.0;

/// SplitMix64.
struct Random(u64);

impl Random {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.0;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }

    fn below(&mut self, count: u64) -> u64 {
        self.next() % count
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u64) as usize]
    }

    fn between(&mut self, low: f64, high: f64) -> f64 {
        let share = (self.next() >> 11) as f64 / (1u64 << 53) as f64;
        low + (high - low) * share
    }

    fn point(&mut self, reach: f64) -> DVec2 {
        let x = self.between(-reach, reach);
        let y = self.between(-reach, reach);
        DVec2::new(x, y)
    }

    /// A unit vector. Half of them are along an axis or a diagonal, as keys give.
    fn direction(&mut self) -> DVec2 {
        let point = self.point(1.5);
        let point = if self.below(2) == 0 { point.round() } else { point };
        let length = point.length();
        if length > 0.0 { point / length } else { DVec2::X }
    }
}

/// FNV-1a.
struct Hash(u64);

impl Hash {
    fn add(&mut self, word: u64) {
        for byte in word.to_le_bytes() {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
    }

    fn add_point(&mut self, point: DVec2) {
        self.add(point.x.to_bits());
        self.add(point.y.to_bits());
    }

    fn add_contacts(&mut self, contacts: &[Contact]) {
        self.add(contacts.len() as u64);
        for contact in contacts {
            self.add(contact.wall as u64);
            self.add(u64::from(contact.feature == Feature::End));
            self.add_point(contact.point);
            self.add_point(contact.normal);
        }
    }

    fn add_slide(&mut self, moved: &Slide) {
        self.add_point(moved.position);
        self.add_point(moved.pushed_out);
        self.add_point(moved.velocity_left(moved.wanted));
        for byte in moved.outcome.name().bytes() {
            self.add(byte.into());
        }
        self.add_contacts(moved.contacts());
        self.add_contacts(moved.holding());
        for leg in moved.path() {
            self.add_point(leg.to);
            self.add(leg.spent.to_bits());
        }
    }
}

fn chain(points: &[DVec2]) -> Vec<Segment> {
    points.windows(2).map(|pair| Segment::new(pair[0], pair[1])).collect()
}

fn seams(from: DVec2, to: DVec2, pieces: u32) -> Vec<Segment> {
    let joint = |piece| from + (to - from) * (f64::from(piece) / f64::from(pieces));
    chain(&(0..=pieces).map(joint).collect::<Vec<_>>())
}

/// Something that breaks movers, drawn for a body of radius 1.
fn hazard(random: &mut Random) -> Vec<Segment> {
    let point = DVec2::new;
    let size = random.between(1.0, 7.0);
    match random.below(7) {
        // A floor of seams.
        0 => seams(point(-size, 0.0), point(size, 0.0), 23),
        // A corridor that fits exactly, or is too narrow.
        1 => {
            let half = random.pick(&[1.0, 1.0, 0.7]);
            [half, -half].map(|y| seams(point(-size, y), point(size, y), 3)).concat()
        }
        // A wedge.
        2 => {
            let half = size * random.pick(&[0.03, 0.2, 1.0]) + 1.0;
            chain(&[point(-size, half), point(size, 0.0), point(-size, -half)])
        }
        // Half of a pillar, from the rational points of a circle.
        3 => {
            let on_circle = |t: f64| point(1.0 - t * t, 2.0 * t) * (size / (1.0 + t * t));
            chain(&(-8..=8).map(|step| on_circle(f64::from(step) / 8.0)).collect::<Vec<_>>())
        }
        // A star, with more walls in reach than fit without allocating.
        4 => (0..12).map(|_| Segment::new(DVec2::ZERO, random.point(size))).collect(),
        // Posts.
        5 => (0..9).map(|_| random.point(size)).map(|post| Segment::new(post, post)).collect(),
        // Walls of tiles.
        _ => (0..12)
            .map(|_| {
                let corner = random.point(2.4).round() * 2.0;
                let side = random.pick(&[point(2.0, 0.0), point(0.0, 2.0)]);
                Segment::new(corner, corner + side)
            })
            .collect(),
    }
}

/// A closed box of hazards, drawn for a body of radius 1.
fn drawing(random: &mut Random) -> Vec<Segment> {
    let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]];
    let mut walls = chain(&corners.map(|corner| DVec2::from(corner) * HALF_BOX));
    for _ in 0..5 {
        let place = random.point(9.0).round();
        let turn = random.direction();
        for wall in hazard(random) {
            walls.push(Segment::new(place + turn.rotate(wall.a), place + turn.rotate(wall.b)));
        }
    }
    walls
}

#[derive(Clone, Copy, PartialEq)]
enum Caller {
    Plain,
    KeepsSpeed,
    RoundsToF32,
    /// Often put down at random with a new size, and so overlapping or wedged.
    Teleports,
}

/// The hash of every move, and how many were free, slid, were held and were wedged.
fn run(caller: Caller) -> (u64, [usize; 4]) {
    let mut hash = Hash(0xcbf2_9ce4_8422_2325);
    let mut outcomes = Vec::new();
    for scene in 0..SCENES {
        let random = &mut Random(1000 * caller as u64 + scene);
        let size = random.pick(&[15.0, 15.0, 0.375, 1e-3, 4e4]);
        let origin = match caller {
            Caller::RoundsToF32 => random.point(50.0 * size),
            _ => random.point(1.0) * random.pick(&[0.0, 1e3, 9e6]),
        };
        let placed = |wall: Segment| Segment::new(origin + wall.a * size, origin + wall.b * size);
        let walls = WallIndex::build(drawing(random).into_iter().map(placed)).unwrap();

        let mut position = origin;
        let mut radius = size;
        let mut by = DVec2::ZERO;
        let mut is_wedged = false;
        for tick in 0..MOVES_PER_SCENE {
            if tick % 20 == 0 {
                by = random.direction() * size * random.pick(&[0.01, 0.25, 0.25, 0.6, 1.4, 30.0]);
            }
            if caller == Caller::Teleports && tick % 10 == 0 {
                position = origin + random.point(10.0) * size;
                radius = size * random.between(1.0, 2.4);
            }
            let mut mover = Mover::new(radius).was_wedged(is_wedged);
            if caller == Caller::KeepsSpeed {
                mover = mover.keep_speed_beyond_radians(0.04 * scene as f64);
            }
            let moved = mover.slide(&walls, position, by).unwrap();
            hash.add_slide(&moved);
            outcomes.push(moved.outcome);
            is_wedged = moved.outcome == Outcome::Wedged;
            position = moved.position;
            if caller == Caller::RoundsToF32 {
                position = position.as_vec2().as_dvec2();
            }
        }
    }
    let count = |wanted| outcomes.iter().filter(|&&outcome| outcome == wanted).count();
    (hash.0, [Outcome::Free, Outcome::Slid, Outcome::Held, Outcome::Wedged].map(count))
}

#[test]
fn plain_moves_have_not_changed() {
    assert_eq!(run(Caller::Plain), (0xee2b_7a53_21a8_fe54, [7269, 7312, 10219, 800]));
}

#[test]
fn moves_that_keep_their_speed_have_not_changed() {
    assert_eq!(run(Caller::KeepsSpeed), (0x3428_a8ca_58dc_44bf, [7606, 7250, 10723, 21]));
}

#[test]
fn moves_from_rounded_positions_have_not_changed() {
    assert_eq!(run(Caller::RoundsToF32), (0xb966_9841_177d_4dd6, [6785, 7369, 11446, 0]));
}

#[test]
fn moves_out_of_overlaps_have_not_changed() {
    assert_eq!(run(Caller::Teleports), (0xa0d0_d60b_c244_427d, [9696, 6002, 8461, 1441]));
}
