//! A body in a closed scene, whose every move is checked against the promises that need no oracle.

use collision::{
    Contact, Course, DVec2, Leg, Mover, Outcome, Segment, Shape, Slide, Verdict, WallIndex, Walls,
    verdict,
};

use super::outline::gap_to_wall;

pub struct Walker {
    pub position: DVec2,
    /// Whether the position is kept in `f32` between moves.
    pub rounds_to_f32: bool,
    pub keep_speed_beyond: Option<f64>,
    shape: Shape,
    walls: WallIndex,
    enclosure: Vec<Segment>,
    last: Slide,
    /// Whether the body or the walls have been changed since the last move.
    is_disturbed: bool,
    /// Used again and again, which also checks that a report keeps nothing of the move before.
    spare: Slide,
}

impl Walker {
    /// The first four walls are a box round the rest, anticlockwise.
    pub fn new(
        walls: &[Segment],
        position: DVec2,
        shape: impl Into<Shape>,
    ) -> Result<Self, String> {
        Ok(Self {
            position,
            rounds_to_f32: false,
            keep_speed_beyond: None,
            shape: shape.into(),
            walls: WallIndex::build(walls.iter().copied()).map_err(|error| error.to_string())?,
            enclosure: walls[..4].to_vec(),
            last: Slide::default(),
            is_disturbed: true,
            spare: Slide::default(),
        })
    }

    pub fn resize(&mut self, shape: impl Into<Shape>) {
        self.shape = shape.into();
        self.is_disturbed = true;
    }

    /// A wall past the limits is left out.
    pub fn add_wall(&mut self, wall: Segment) {
        self.walls.insert(wall).ok();
        self.is_disturbed = true;
    }

    /// Makes one move. The error names the promise that broke.
    pub fn step(&mut self, by: DVec2) -> Result<(), String> {
        let mut mover = Mover::new(self.shape).was_wedged(self.last.outcome == Outcome::Wedged);
        if let Some(angle) = self.keep_speed_beyond {
            mover = mover.keep_speed_beyond_radians(angle);
        }
        let moved =
            mover.slide(&self.walls, self.position, by).map_err(|error| error.to_string())?;
        self.check(mover, &moved).map_err(|promise| format!("{promise}: {mover:?}, {moved:?}"))?;
        self.position = moved.position;
        if self.rounds_to_f32 {
            self.position = self.position.as_vec2().as_dvec2();
        }
        self.is_disturbed = self.rounds_to_f32;
        self.last = moved;
        Ok(())
    }

    fn check(&mut self, mover: Mover, moved: &Slide) -> Result<(), &'static str> {
        let is_inside = |side: &Segment| (side.b - side.a).perp_dot(moved.position - side.a) > 0.0;
        if !self.enclosure.iter().all(is_inside) {
            return Err("escaped");
        }
        if self.keep_speed_beyond.is_none()
            && !solver_agrees(mover, &self.walls, moved, &mut self.spare)
        {
            return Err("fast path");
        }
        let last = (!self.is_disturbed).then_some(&self.last);
        check_promises(&self.walls, self.shape, moved, last)
    }
}

/// Whether a move that may have been taken by the fast path is just what the whole solver makes of it.
///
/// Keeping speed only from a right angle changes nothing but the last hair of an arc or a graze, and
/// sends every move among walls through the solver.
fn solver_agrees(mover: Mover, walls: &WallIndex, moved: &Slide, spare: &mut Slide) -> bool {
    let is_steep = |contact: &Contact| contact.normal.dot(moved.wanted.normalize()).abs() > 1e-6;
    let may_be_fast = moved.outcome != Outcome::Wedged
        && matches!(moved.path(), [] | [Leg { course: Course::Free | Course::Along { .. }, .. }])
        && moved.holding().iter().all(is_steep);
    let slow = mover.keep_speed_beyond_radians(std::f64::consts::FRAC_PI_2);
    !may_be_fast
        || (slow.slide_into(walls, moved.start, moved.wanted, spare).is_ok() && spare == moved)
}

/// `last` is the move before, if nothing has changed since.
fn check_promises(
    walls: &WallIndex,
    shape: Shape,
    moved: &Slide,
    last: Option<&Slide>,
) -> Result<(), &'static str> {
    let require = |holds: bool, promise| if holds { Ok(()) } else { Err(promise) };
    let radius = shape.inner_radius();
    let clearance = |point: DVec2| {
        let mut least = 0f64;
        walls.near(shape.bounds(point), |_, wall| {
            least = least.min(gap_to_wall(shape, point, wall))
        });
        least
    };
    require(moved.outcome != Outcome::OutOfSteps, "out of steps")?;
    let begin = moved.start + moved.pushed_out;
    let is_wedged = moved.outcome == Outcome::Wedged;
    // A wedged box keeps clear a smaller copy of itself, which leaves its long ends deeper than its sides.
    let stretch = if shape.is_circle() { 1.0 } else { shape.half_size().length() / radius };
    let floor = if is_wedged { stretch * clearance(moved.start) } else { 0.0 } - 0.001 * radius;
    require(clearance(moved.position) >= floor, "clear")?;
    for leg in moved.path() {
        require(
            clearance(leg.point_at(0.5)) >= floor && clearance(leg.to) >= floor,
            "clear on the way",
        )?;
        let is_arc = matches!(leg.course, Course::Round { .. });
        require(is_arc || !crosses(walls, leg.from, leg.to), "centre crossed a wall")?;
    }
    let travelled: f64 = moved.path().iter().map(|leg| leg.length()).sum();
    let rounding = 1e-15 * begin.length().max(radius) * (4 + moved.path().len()) as f64;
    require(travelled <= moved.wanted.length() * (1.0 + 1e-9) + rounding, "no gain")?;
    if let Some(last) = last.filter(|last| last.outcome != Outcome::Wedged) {
        require(!is_wedged && moved.pushed_out.length() < 0.01 * radius, "stays clear")?;
        let pushes_on = last.outcome == Outcome::Held && last.wanted == moved.wanted;
        // A position that `f32` could have rounded may be set back on the walls, once.
        let is_set_back =
            moved.pushed_out != DVec2::ZERO && moved.start.as_vec2().as_dvec2() == moved.start;
        require(!pushes_on || is_set_back || moved.position == moved.start, "rests")?;
    }
    require(moved.outcome != Outcome::Held || is_held(moved), "snagged")
}

fn crosses(walls: &WallIndex, from: DVec2, to: DVec2) -> bool {
    let (line, mut crossed) = (Segment::new(from, to), false);
    walls.near(line.bounds(), |_, wall| crossed |= verdict(line, wall) == Ok(Verdict::Crossing));
    crossed
}

/// Whether the walls said to hold the body really do oppose its move, from both sides.
fn is_held(moved: &Slide) -> bool {
    let direction = moved.wanted.normalize();
    let sides = || moved.holding().iter().map(|contact| direction.perp_dot(contact.normal));
    sides().any(|side| side < 1e-3) && sides().any(|side| side > -1e-3)
}
