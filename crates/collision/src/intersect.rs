//! The straddle test, with exact signs.

use glam::DVec2;
use wide::f64x2;

use crate::lanes::{lanes, swapped};
use crate::segment::point_order;
use crate::{OutOfRange, Segment, limits};

/// How two segments meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// No shared point.
    Apart,
    /// One shared point, inside both.
    Crossing,
    /// One shared point, which is an end of at least one.
    Touching,
    /// A shared stretch.
    Overlapping,
}

impl Verdict {
    /// The verdict as one lower-case word.
    pub fn name(self) -> &'static str {
        match self {
            Self::Apart => "apart",
            Self::Crossing => "crossing",
            Self::Touching => "touching",
            Self::Overlapping => "overlapping",
        }
    }
}

/// A [`Verdict`] with what is shared.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Intersection {
    /// No shared point.
    Apart,
    /// The point inside both, rounded.
    Crossing(DVec2),
    /// The end that lies on the other segment.
    Touching(DVec2),
    /// The shared stretch.
    Overlapping(Segment),
}

impl Intersection {
    /// The kind of meeting.
    pub fn verdict(self) -> Verdict {
        match self {
            Self::Apart => Verdict::Apart,
            Self::Crossing(_) => Verdict::Crossing,
            Self::Touching(_) => Verdict::Touching,
            Self::Overlapping(_) => Verdict::Overlapping,
        }
    }

    /// The shared point, if there is exactly one.
    pub fn point(self) -> Option<DVec2> {
        match self {
            Self::Crossing(point) | Self::Touching(point) => Some(point),
            Self::Apart | Self::Overlapping(_) => None,
        }
    }
}

/// The straddle test of segments `ab` and `cd`, with its working.
///
/// Each cross product is positive for a point on the left of the other segment, looking from its
/// first end to its second. Its size is rounded; its sign is exact.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Straddle {
    /// `ab × ac` and `ab × ad`: where `c` and `d` stand, with `ab` as the ground.
    pub over_ab: [f64; 2],
    /// `cd × ca` and `cd × cb`: where `a` and `b` stand, with `cd` as the ground.
    pub over_cd: [f64; 2],
    /// What follows from the signs.
    pub intersection: Intersection,
}

/// How two segments meet, exactly, at about the cost of the plain floating-point test.
///
/// The answer is never wrong. Where that would take coordinates outside
/// [`limits::EXACT_MAGNITUDE`], it is an error.
///
/// ```
/// use collision::{Segment, Verdict, verdict};
///
/// let floor = Segment::new([0.0, 0.0], [4.0, 0.0]);
/// assert_eq!(verdict(floor, Segment::new([1.0, 0.0], [1.0, 3.0])), Ok(Verdict::Touching));
/// ```
#[inline]
pub fn verdict(ab: Segment, cd: Segment) -> Result<Verdict, OutOfRange> {
    let (product, error) = deciding_product(ab, cd);
    if product.abs() > error {
        Ok(if product < 0.0 { Verdict::Crossing } else { Verdict::Apart })
    } else {
        close_verdict(ab.a.x, ab.a.y, ab.b.x, ab.b.y, cd.a.x, cd.a.y, cd.b.x, cd.b.y)
    }
}

/// The verdict where rounding leaves the quick test in doubt.
#[cold]
#[inline(never)]
#[expect(clippy::too_many_arguments, reason = "segments would be copied to memory on every call")]
fn close_verdict(
    ax: f64,
    ay: f64,
    bx: f64,
    by: f64,
    cx: f64,
    cy: f64,
    dx: f64,
    dy: f64,
) -> Result<Verdict, OutOfRange> {
    straddle(Segment::new([ax, ay], [bx, by]), Segment::new([cx, cy], [dx, dy]))
        .map(|test| test.intersection.verdict())
}

/// The [`verdict`] with the shared point or stretch.
#[inline]
pub fn intersect(ab: Segment, cd: Segment) -> Result<Intersection, OutOfRange> {
    if are_plainly_apart(ab, cd) {
        return Ok(Intersection::Apart);
    }
    Ok(straddle(ab, cd)?.intersection)
}

/// The whole straddle test. Each coordinate must be zero or within [`limits::EXACT_MAGNITUDE`].
pub fn straddle(ab: Segment, cd: Segment) -> Result<Straddle, OutOfRange> {
    for value in [ab.a, ab.b, cd.a, cd.b].iter().flat_map(DVec2::to_array) {
        if value != 0.0 {
            limits::EXACT_MAGNITUDE.check("the size of a non-zero coordinate", value.abs())?;
        }
    }
    Ok(exact_straddle(ab, cd))
}

/// [`intersect`] for walls, which cannot overflow, and are not refused for being very near zero.
#[inline]
pub(crate) fn intersect_walls(ab: Segment, cd: Segment) -> Intersection {
    if are_plainly_apart(ab, cd) {
        return Intersection::Apart;
    }
    exact_straddle(ab, cd).intersection
}

#[inline]
fn are_plainly_apart(ab: Segment, cd: Segment) -> bool {
    let (product, error) = deciding_product(ab, cd);
    product > error
}

/// The larger of the test's two products, and the size above which rounding cannot have changed its
/// sign. The segments cross if it is negative, and are apart if it is positive.
#[inline]
fn deciding_product(ab: Segment, cd: Segment) -> (f64, f64) {
    // Left to itself, the compiler pairs these up badly and spends a third more instructions.
    let [a, b, c, d] = [ab.a, ab.b, cd.a, cd.b].map(lanes);
    let first = b - a;
    let second = d - c;
    let between = c - a;
    // Each pair of cross products differs by `first × second`, so three give all four.
    let turn = first * swapped(second);
    let [p, q] = [first * swapped(between), between * swapped(second)].map(f64x2::to_array);
    let starts = f64x2::from([p[0], q[0]]) - f64x2::from([p[1], q[1]]);
    let ends = starts + (turn - swapped(turn));
    let larger = DVec2::from((starts * ends).to_array()).max_element();
    // No cross product is above `scale`, or off by more than 3 ε of it. So both factors of a product
    // above this bound have their true signs. The constant covers underflow.
    let squares = first * first + second * second + between * between;
    let scale = DVec2::from(squares.to_array()).element_sum();
    (larger, scale * scale * (4.0 * f64::EPSILON) + 1e-290)
}

fn exact_straddle(ab: Segment, cd: Segment) -> Straddle {
    let over_ab = [cross(ab, cd.a), cross(ab, cd.b)];
    let over_cd = [cross(cd, ab.a), cross(cd, ab.b)];
    let opposite = |[p, q]: [f64; 2]| (p < 0.0 && q > 0.0) || (p > 0.0 && q < 0.0);
    let intersection = if opposite(over_ab) && opposite(over_cd) {
        let point = ab.a + (ab.b - ab.a) * (over_cd[0] / (over_cd[0] - over_cd[1]));
        // For nearly parallel segments, rounding can carry the point along them and past an end.
        let least = ab.bounds().min.max(cd.bounds().min);
        let most = ab.bounds().max.min(cd.bounds().max);
        Intersection::Crossing(point.max(least).min(most))
    } else {
        shared_ends([
            (over_ab[0], cd.a, ab),
            (over_ab[1], cd.b, ab),
            (over_cd[0], ab.a, cd),
            (over_cd[1], ab.b, cd),
        ])
    };
    Straddle { over_ab, over_cd, intersection }
}

/// Segments that do not cross share only what lies between their ends that are on the other.
fn shared_ends(ends: [(f64, DVec2, Segment); 4]) -> Intersection {
    let mut shared = ends.into_iter().filter_map(|(height, end, ground)| {
        let ground = ground.canonical();
        let within = point_order(ground.a, end).is_le() && point_order(end, ground.b).is_le();
        (height == 0.0 && within).then_some(end)
    });
    let Some(first) = shared.next() else {
        return Intersection::Apart;
    };
    match shared.find(|&end| end != first) {
        Some(second) => Intersection::Overlapping(Segment::new(first, second).canonical()),
        None => Intersection::Touching(first),
    }
}

fn cross(ground: Segment, point: DVec2) -> f64 {
    let coord = |p: DVec2| robust::Coord { x: p.x, y: p.y };
    // The last argument is the origin of the differences. Adding zero turns -0 into 0.
    robust::orient2d(coord(ground.b), coord(point), coord(ground.a)) + 0.0
}
