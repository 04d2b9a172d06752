//! Seeded rooms with doors, corridors and pillars, and bodies of mixed shapes, sizes and speeds in them.

use collision::{Bounds, DVec2, Segment, Shape, fits};
use fastrand::Rng;
use route::Target;

use super::game::Game;
use super::room_with;

/// The widest body is 30.
pub fn random_rooms(rng: &mut Rng) -> Game {
    let mut inside = Vec::new();
    for x in [-140.0, 130.0].into_iter().take(rng.usize(..3)) {
        let (middle, half) =
            (f64::from(rng.i32(-200..200)), [16.0, 20.0, 35.0, 60.0][rng.usize(..4)]);
        let far = x + [0.0, 0.0, 30.0, 100.0][rng.usize(..4)];
        for (edge, end) in [(middle + half, 300.0), (middle - half, -300.0)] {
            inside.extend([[x, edge, x, end], [x, edge, far, edge], [far, edge, far, end]]);
        }
    }
    for x in [-270.0, 40.0, 320.0].into_iter().take(rng.usize(..4)) {
        let y = f64::from(rng.i32(-200..150));
        inside.push([x, y, x + f64::from(rng.i32(-20..20)), y + f64::from(rng.i32(0..80))]);
    }
    Game::new(room_with(&inside))
}

pub fn random_shape(rng: &mut Rng, has_boxes: bool) -> Shape {
    let size = DVec2::new(rng.u8(14..=30).into(), rng.u8(14..=30).into());
    match rng.u8(..if has_boxes { 4 } else { 1 }) {
        0 => Shape::circle(0.5 * size.x),
        1 => Shape::capsule(size),
        2 => Shape::rounded(size, 3.0),
        _ => Shape::rectangle(size),
    }
}

/// A place that the body can get to, which is clear of these others.
pub fn free_place(game: &mut Game, rng: &mut Rng, shape: Shape, taken: &[(DVec2, Shape)]) -> DVec2 {
    loop {
        let place = DVec2::new(800.0 * rng.f64() - 400.0, 600.0 * rng.f64() - 300.0);
        let is_apart = |&(centre, other): &(DVec2, Shape)| {
            shape.plus(other).distance_to_point(place - centre) > 1.0
        };
        let is_inside =
            |game: &mut Game| game.router.way(place, DVec2::new(-380.0, -280.0), shape).is_ok();
        if fits(&game.walls, place, shape).unwrap() && taken.iter().all(is_apart) && is_inside(game)
        {
            return place;
        }
    }
}

/// Each body has a goal of its own.
pub fn errands(seed: u64) -> Game {
    let rng = &mut Rng::with_seed(seed);
    let mut game = random_rooms(rng);
    let (mut starts, mut goals) = (Vec::new(), Vec::new());
    for _ in 0..rng.u8(2..40) {
        let shape = random_shape(rng, seed % 2 == 1);
        let [start, goal] = [&mut starts, &mut goals].map(|taken| {
            let place = free_place(&mut game, rng, shape, taken);
            taken.push((place, shape));
            place
        });
        game.add(start, shape, Some(Target::fixed(goal))).stride = 1.5 + 3.0 * rng.f64();
    }
    game
}

/// All chase the first body, which stands still.
pub fn huddle(seed: u64) -> Game {
    let rng = &mut Rng::with_seed(seed);
    let mut game = random_rooms(rng);
    let mut taken = Vec::<(DVec2, Shape)>::new();
    for _ in 0..rng.u8(3..30) {
        let shape = random_shape(rng, seed % 2 == 1);
        let place = free_place(&mut game, rng, shape, &taken);
        let target = taken.first().map(|&(centre, prey)| Target::body(centre, prey));
        taken.push((place, shape));
        game.add(place, shape, target).stride = 1.5 + 3.0 * rng.f64();
    }
    game
}

/// Bodies with goals of their own among tiles of 32, where each is a corridor one body wide.
pub fn among_tiles(seed: u64, rock: f64) -> Game {
    let rng = &mut Rng::with_seed(seed);
    let is_rock: Vec<_> = (0..20 * 15).map(|_| rng.f64() < rock).collect();
    let centre =
        |cell: usize| DVec2::new((cell % 20) as f64 - 9.5, (cell / 20) as f64 - 7.0) * 32.0;
    let rocks = (0..is_rock.len())
        .filter(|&cell| is_rock[cell])
        .map(|cell| Bounds::around(centre(cell), 16.0));
    let outlines =
        rocks.chain([Bounds::spanning(centre(0), centre(299)).grown(16.0)]).map(Bounds::corners);
    let mut game = Game::new(
        outlines
            .flat_map(|corners| {
                [0, 1, 2, 3].map(|side| Segment::new(corners[side], corners[(side + 1) % 4]))
            })
            .collect(),
    );
    let open: Vec<_> = (0..is_rock.len()).filter(|&cell| !is_rock[cell]).map(centre).collect();
    let [mut starts, mut goals] = [open.clone(), open];
    rng.shuffle(&mut starts);
    rng.shuffle(&mut goals);
    for (start, goal) in starts.into_iter().zip(goals).take(rng.usize(2..16)) {
        let shape = if seed.is_multiple_of(2) {
            Shape::circle(13.0)
        } else {
            Shape::rectangle([28.0, 28.0])
        };
        if game.router.way(start, goal, shape).is_ok() {
            game.add(start, shape, Some(Target::fixed(goal)));
        }
    }
    game
}
