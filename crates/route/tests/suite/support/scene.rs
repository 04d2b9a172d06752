//! Seeded levels that are as awkward as can be: walls that cross, overlap, nearly touch or have no length.

use collision::{DVec2, Segment, Shape, WallKind, WithKinds, fits, slide};
use fastrand::Rng;
use route::{Follower, Progress, Router, Target, Way};

const SIZE: i32 = 12;

pub struct Scene {
    pub walls: Vec<Segment>,
    pub kinds: Vec<WallKind>,
    pub rng: Rng,
    /// The shape of its bodies, with a shorter side of 2. Half are circles.
    pub unit: Shape,
    rotation: DVec2,
    origin: DVec2,
}

/// The seeds to try: `count` of them, times `WALLSLIDE_SEEDS` if that is set.
pub fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("WALLSLIDE_SEEDS").map_or(1, |times| times.parse().unwrap())
}

impl Scene {
    /// Walls on a small grid, so that many fit exactly. Half the scenes are turned and moved, so that those
    /// are exact only to rounding.
    pub fn new(seed: u64, one_way_share: f64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let (rotation, origin) = match seed % 4 {
            0 | 1 => (DVec2::X, DVec2::ZERO),
            2 => (DVec2::new(0.6, 0.8), DVec2::ZERO),
            _ => (DVec2::new(0.96, -0.28), DVec2::new(1000.1, -20_000.3)),
        };
        let mut ends = Vec::new();
        for _ in 0..rng.u32(3..40) {
            let mut a = DVec2::new(rng.i32(0..=SIZE).into(), rng.i32(0..=SIZE).into());
            let mut by = DVec2::new(rng.i32(-4..=4).into(), rng.i32(-4..=4).into());
            match rng.u32(..8) {
                0 => by = DVec2::ZERO,
                1 | 2 => by.x = 0.0,
                3 | 4 => by.y = 0.0,
                5 => a += DVec2::new(rng.f64(), rng.f64()),
                _ => {}
            }
            ends.push((a, a + by, rng.f64() < one_way_share));
        }
        if rng.bool() {
            let corners = [[0, 0], [SIZE, 0], [SIZE, SIZE], [0, SIZE], [0, 0]];
            let corners = corners.map(|corner| DVec2::from(corner.map(f64::from)));
            ends.extend(corners.windows(2).map(|pair| (pair[0], pair[1], false)));
        }
        let place = |point: DVec2| origin + rotation.rotate(point);
        let walls = ends.iter().map(|&(a, b, _)| Segment::new(place(a), place(b))).collect();
        let kinds = ends.iter().map(|&(.., is_one_way)| WallKind::new(0, is_one_way)).collect();
        let size = DVec2::from(
            [[2.0, 2.0], [2.0, 4.0], [3.0, 2.0], [2.0, 2.0 + 5.0 * rng.f64()]][rng.usize(..4)],
        );
        let corner = [0.0, 0.0, 0.25, 1.0][rng.usize(..4)];
        let unit = if seed % 16 < 8 { Shape::circle(1.0) } else { Shape::rounded(size, corner) };
        Self { walls, kinds, rng, unit, rotation, origin }
    }

    pub fn all(&self) -> WithKinds<'_, Vec<Segment>> {
        WithKinds::new(&self.walls, &self.kinds)
    }

    pub fn router(&self) -> Router {
        Router::new(&self.all()).unwrap()
    }

    pub fn shape(&mut self) -> Shape {
        let radii = [0.5, 0.5_f64.sqrt(), 0.25, 0.01, 0.05 + 0.7 * self.rng.f64()];
        self.unit.scaled(radii[self.rng.usize(..5)])
    }

    /// A place where the body is clear of every wall, one-way walls too.
    pub fn place(&mut self, shape: Shape) -> DVec2 {
        for spread in 0.. {
            let size = f64::from(SIZE + spread / 50);
            let mut point = DVec2::new(self.rng.f64(), self.rng.f64()) * size;
            if self.rng.u32(..4) == 0 {
                point = (2.0 * point).round() / 2.0;
            }
            let point = self.origin + self.rotation.rotate(point);
            if fits(&self.walls, point, shape).unwrap() {
                return point;
            }
        }
        unreachable!("there is room outside the walls")
    }

    /// Where the real slide takes a body that follows a way.
    pub fn follow(&self, router: &mut Router, way: &Way, shape: Shape, stride: f64) -> DVec2 {
        let mut follower = Follower::default();
        let mut position = way.start();
        let ticks = 1.1 * way.length() / stride + 6.0 * way.pieces().len() as f64;
        for _ in 0..ticks as usize + 2 {
            let step = follower.step(router, position, shape, Target::fixed(way.end()), stride);
            if step.progress != Progress::Going {
                break;
            }
            position = slide(&self.all(), position, shape, step.by).unwrap().position;
        }
        position
    }
}
