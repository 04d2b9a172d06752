//! The slide: the projection rule with infinitely small steps, in closed form.
//!
//! A move gathers the walls in reach (`nearby`). Most then have no event on the way (`fast_path`).
//! A body that starts inside a wall is moved clear first (`recovery`), as is one inside a solid
//! (`free_place`). The rest go leg by leg (`solver`). Among one-way walls, a move is several such (`one_way`).
//! A box goes through the same steps, among walls that are grown to suit it (`sides`).

mod arc;
mod depenetrate;
mod fast_path;
mod free_place;
mod nearby;
mod next_leg;
mod one_way;
mod recovery;
mod report;
mod rounding;
mod sides;
mod solver;
mod speed;
mod touch;

use glam::DVec2;

pub(crate) use self::depenetrate::depenetrate;
use self::fast_path::{FastMove, FastPath};
pub use self::free_place::nearest_free_place;
use self::nearby::Nearby;
pub(crate) use self::one_way::set_back;
use self::recovery::{Recovery, recover};
pub use self::report::{Contact, Course, Leg, Outcome, Slide};
use self::sides::Sides;
use self::solver::Solver;
use self::speed::SpeedRule;
use crate::limits::{self, Limit};
use crate::obstacle::{Body, Obstacle};
use crate::{OutOfRange, Shape, Walls, solid_at};

/// Moves a [`Shape`], or a circle of a given radius, at `from` by `by`, sliding along the walls that it meets.
///
/// The result holds the end position and how it was reached. [`Mover`] has the options.
#[doc(alias = "move_and_slide")]
#[inline]
pub fn slide<W: Walls + ?Sized>(
    walls: &W,
    from: DVec2,
    shape: impl Into<Shape>,
    by: DVec2,
) -> Result<Slide<W::Id>, OutOfRange> {
    Mover::new(shape).slide(walls, from, by)
}

/// A body's shape, and how it slides.
///
/// ```
/// use collision::{DVec2, Mover, Segment};
///
/// let floor = [Segment::new([-100.0, 0.0], [100.0, 0.0])];
/// let mover = Mover::new(15.0).keep_speed_beyond_radians(20f64.to_radians());
/// let moved = mover.slide(&floor, DVec2::new(0.0, 15.0), DVec2::new(3.0, -4.0))?;
/// assert_eq!(moved.position, DVec2::new(5.0, 15.0));
/// # Ok::<(), collision::OutOfRange>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mover {
    shape: Shape,
    keep_speed_beyond: Option<f64>,
    was_wedged: bool,
    was_outside: bool,
}

impl Mover {
    /// A body that keeps only the part of its move that runs along a wall.
    #[inline]
    pub fn new(shape: impl Into<Shape>) -> Self {
        Self { shape: shape.into(), keep_speed_beyond: None, was_wedged: false, was_outside: false }
    }

    /// Keeps full speed along a wall when the move is at least `radians` (0 to π/2) from head-on.
    /// Nearer to head-on, the body slides as usual.
    #[inline]
    #[must_use]
    pub const fn keep_speed_beyond_radians(mut self, radians: f64) -> Self {
        self.keep_speed_beyond = Some(radians);
        self
    }

    /// Says whether the last move was [`Outcome::Wedged`]. A wedged body that is heading for the
    /// way out is then left to walk there, and does not pop out when room comes within reach.
    #[inline]
    #[must_use]
    pub const fn was_wedged(mut self, wedged: bool) -> Self {
        self.was_wedged = wedged;
        self
    }

    /// Says that the body is known to be outside every solid, which saves testing that. It is so if
    /// the last move ended where this one starts, and no solid has been added or moved since.
    #[inline]
    #[must_use]
    pub const fn was_outside(mut self, outside: bool) -> Self {
        self.was_outside = outside;
        self
    }

    /// Moves the body at `from` by `by`. Allocates only past four legs or contacts, or with more
    /// than eight walls in reach.
    pub fn slide<W: Walls + ?Sized>(
        &self,
        walls: &W,
        from: DVec2,
        by: DVec2,
    ) -> Result<Slide<W::Id>, OutOfRange> {
        if walls.has_one_way() || !self.shape.is_circle() || self.starts_in_solid(walls, from) {
            let mut report = Slide::default();
            return self.slide_into(walls, from, by, &mut report).map(|()| report);
        }
        let mut nearby = Nearby::new();
        self.check(from, by)?;
        nearby.gather(walls, Body::new(self.shape.corner_radius()), from, by, self.is_plain());
        // Each kind of report is built by a function of its own, straight into the caller's memory.
        // Left in one, the compiler writes every field for every move, which costs a tenth more.
        match FastPath::find(&nearby, by, self.is_plain()) {
            Some(FastPath::Free(free)) => Ok(free.into_report(from, by)),
            Some(FastPath::Along(along)) => out_of_line(along, from, by),
            Some(FastPath::Held(held)) => out_of_line(held, from, by),
            None => {
                let mut report = Slide::default();
                report.begin(from, by);
                self.solve(walls, &mut nearby, &mut report)?;
                Ok(report)
            }
        }
    }

    /// [`slide`](Self::slide), overwriting a report that you keep, whose room for legs and contacts is
    /// then used again.
    pub fn slide_into<W: Walls + ?Sized>(
        &self,
        walls: &W,
        from: DVec2,
        by: DVec2,
        report: &mut Slide<W::Id>,
    ) -> Result<(), OutOfRange> {
        if self.starts_in_solid(walls, from) {
            self.slide_out_of_solid(walls, from, by, report)
        } else if walls.has_one_way() {
            self.slide_among_one_way(walls, from, by, report)
        } else {
            self.slide_among_two_sided(walls, from, by, report)
        }
    }

    #[inline]
    pub(crate) fn starts_in_solid<W: Walls + ?Sized>(&self, walls: &W, from: DVec2) -> bool {
        !self.was_outside && solid_at(walls, from).is_some()
    }

    #[cold]
    fn slide_out_of_solid<W: Walls + ?Sized>(
        &self,
        walls: &W,
        from: DVec2,
        by: DVec2,
        report: &mut Slide<W::Id>,
    ) -> Result<(), OutOfRange> {
        let Some(free) = nearest_free_place(walls, from, self.shape)? else {
            report.begin(from, by);
            report.outcome = Outcome::Buried;
            return Ok(());
        };
        self.was_outside(true).slide_into(walls, free, by, report)?;
        report.start = from;
        report.pushed_out += free - from;
        Ok(())
    }

    #[inline(always)]
    fn slide_among_two_sided<W: Walls + ?Sized>(
        &self,
        walls: &W,
        from: DVec2,
        by: DVec2,
        report: &mut Slide<W::Id>,
    ) -> Result<(), OutOfRange> {
        report.begin(from, by);
        self.check(from, by)?;
        if !self.shape.is_circle() {
            return self.slide_box(walls, report);
        }
        let mut nearby = Nearby::new();
        nearby.gather(walls, Body::new(self.shape.corner_radius()), from, by, self.is_plain());
        match FastPath::find(&nearby, by, self.is_plain()) {
            Some(fast) => fast.write(report),
            None => self.solve(walls, &mut nearby, report)?,
        }
        Ok(())
    }

    /// `report` has just begun.
    #[inline(never)]
    fn slide_box<W: Walls + ?Sized>(
        &self,
        walls: &W,
        report: &mut Slide<W::Id>,
    ) -> Result<(), OutOfRange> {
        let (body, from, by) = (Body::of(self.shape), report.start, report.wanted);
        let speed_rule = SpeedRule::new(self.keep_speed_beyond);
        let sides = Sides::new(walls, body, from);
        let mut nearby = Nearby::new();
        nearby.gather(&sides, body, from, by, self.is_plain());
        if sides.has_centre_inside.get() || nearby.obstacles.iter().any(Obstacle::is_penetrated) {
            let mut real = Nearby::new();
            real.gather(walls, body.inner_circle(), from, DVec2::ZERO, true);
            return match recover(walls, &mut real, self.shape, speed_rule, self.was_wedged, report)?
            {
                Recovery::Moved => Ok(()),
                Recovery::Unrounded => {
                    Solver::new(walls, body, speed_rule, by).gather_and_run(report)
                }
            };
        }
        let mut moved = Slide::default();
        moved.begin(from, by);
        match FastPath::find(&nearby, by, self.is_plain()) {
            Some(fast) => fast.write(&mut moved),
            None => Solver::new(&sides, body, speed_rule, by).run(&mut nearby, &mut moved)?,
        }
        sides.add_to_report(&moved, report)
    }

    /// The body's shape.
    #[inline]
    pub const fn shape(&self) -> Shape {
        self.shape
    }

    /// A circle's radius, or half a box's shorter side.
    #[inline]
    pub const fn radius(&self) -> f64 {
        self.shape.inner_radius()
    }

    /// Whether it follows the plain projection rule.
    #[inline(always)]
    pub(crate) fn is_plain(&self) -> bool {
        self.keep_speed_beyond.is_none()
    }

    #[inline(always)]
    fn check(&self, from: DVec2, by: DVec2) -> Result<(), OutOfRange> {
        self.shape.checked()?;
        // Nearly every move passes this one comparison, and so is plainly within the limits.
        let is_central =
            from.length_squared() + by.length_squared() < limits::COORDINATE.max.powi(2);
        if !is_central {
            limits::COORDINATE.check_point("a coordinate of the position", from)?;
            limits::COORDINATE.check_point("a coordinate of the move", by)?;
        }
        if let Some(angle) = self.keep_speed_beyond {
            Limit::new(0.0, std::f64::consts::FRAC_PI_2).check("the angle in radians", angle)?;
        }
        Ok(())
    }

    /// The general case, for a circle's move that the fast path did not take.
    #[inline(never)]
    fn solve<W: Walls + ?Sized>(
        &self,
        walls: &W,
        nearby: &mut Nearby<W::Id>,
        report: &mut Slide<W::Id>,
    ) -> Result<(), OutOfRange> {
        let speed_rule = SpeedRule::new(self.keep_speed_beyond);
        if nearby.obstacles.iter().any(Obstacle::is_penetrated) {
            let recovery = recover(walls, nearby, self.shape, speed_rule, self.was_wedged, report)?;
            if let Recovery::Moved = recovery {
                return Ok(());
            }
            if let Some(fast) = FastPath::find(nearby, report.wanted, self.is_plain()) {
                fast.write(report);
                return Ok(());
            }
        }
        Solver::new(walls, Body::new(self.radius()), speed_rule, report.wanted).run(nearby, report)
    }
}

#[inline(never)]
fn out_of_line<Id: Copy + Ord>(
    fast: impl FastMove<Id>,
    from: DVec2,
    by: DVec2,
) -> Result<Slide<Id>, OutOfRange> {
    Ok(fast.into_report(from, by))
}
