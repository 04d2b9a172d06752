//! A polygon that has an inside.

use std::f64::consts::PI;

use glam::DVec2;

use crate::index::winding;
use crate::limits::COORDINATE;
use crate::tolerance::SEARCH_MARGIN;
use crate::{
    Bounds, Feature, Filtered, Intersection, Segment, ShapeError, WallIndex, Walls, cast_ray,
    walls_meeting,
};

/// With no more sides than this, testing each pair is quicker than building an index.
const FEW_SIDES: usize = 32;

/// A filled polygon, which may have holes. Its rings may go either way round, and may touch but not cross.
///
/// Give its [`sides`](Self::sides) to a [`WallIndex`]. Solids that touch or overlap there act as one.
///
/// ```
/// use collision::{DVec2, SolidShape, WallIndex, fits, slide};
///
/// let rock = SolidShape::new([[-60.0, -40.0], [60.0, -40.0], [60.0, 40.0], [-60.0, 40.0]])?;
/// let mut walls = WallIndex::new();
/// walls.insert_solid(rock.sides())?;
/// let inside = DVec2::new(10.0, 25.0);
/// assert!(!fits(&walls, inside, 6.0)?);
/// assert_eq!(slide(&walls, inside, 6.0, DVec2::ZERO)?.position, DVec2::new(10.0, 46.0));
/// # Ok::<(), collision::ShapeError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "Polygon")]
pub struct SolidShape {
    /// The outline, and then the holes.
    rings: Vec<Vec<DVec2>>,
}

impl SolidShape {
    /// The polygon with these corners, each a `DVec2` or `[f64; 2]`.
    pub fn new(outline: impl IntoIterator<Item: Into<DVec2>>) -> Result<Self, ShapeError> {
        Self::with_holes(outline.into_iter().map(Into::into).collect(), Vec::new())
    }

    /// A polygon with holes in it, such as rock with rooms.
    pub fn with_holes(outline: Vec<DVec2>, holes: Vec<Vec<DVec2>>) -> Result<Self, ShapeError> {
        let solid = Self { rings: [outline].into_iter().chain(holes).collect() };
        solid.validate()?;
        Ok(solid)
    }

    /// The corners of its outline, as they were given.
    pub fn outline(&self) -> &[DVec2] {
        &self.rings[0]
    }

    /// The corners of each hole.
    pub fn holes(&self) -> &[Vec<DVec2>] {
        &self.rings[1..]
    }

    /// The sides of its outline and then of each hole, each with the solid on its left.
    pub fn sides(&self) -> impl Iterator<Item = Segment> + Clone {
        (0..self.rings.len()).flat_map(|ring| self.sides_of(ring))
    }

    /// The smallest box that holds it.
    pub fn bounds(&self) -> Bounds {
        let corners = self.outline().iter().copied();
        Bounds::of_points(corners).unwrap_or(Bounds::around(DVec2::ZERO, 0.0))
    }

    /// Whether a point is inside it. This tests every side, so use an index for many points.
    pub fn contains(&self, point: DVec2) -> bool {
        winding(self.sides(), point) != 0
    }

    /// The same shape moved, turned, scaled or mirrored by `place`.
    #[must_use]
    pub fn placed(&self, place: impl Fn(DVec2) -> DVec2) -> Self {
        let placed = |ring: &Vec<DVec2>| ring.iter().copied().map(&place).collect();
        Self { rings: self.rings.iter().map(placed).collect() }
    }

    fn sides_of(&self, ring: usize) -> impl Iterator<Item = Segment> + Clone {
        let corners = &self.rings[ring];
        let sides = corners.iter().zip(corners.iter().cycle().skip(1)).filter(|(a, b)| a != b);
        let twice_area: f64 =
            sides.clone().map(|(&a, &b)| (a - corners[0]).perp_dot(b - corners[0])).sum();
        let is_backwards = (twice_area < 0.0) == (ring == 0);
        sides.map(
            move |(&a, &b)| if is_backwards { Segment { a: b, b: a } } else { Segment { a, b } },
        )
    }

    fn validate(&self) -> Result<(), ShapeError> {
        let mut ring_of = Vec::new();
        let mut sides = Vec::new();
        for (ring, corners) in self.rings.iter().enumerate() {
            for &corner in corners {
                COORDINATE.check_point("a coordinate of a solid", corner)?;
            }
            if corners.len() < 3 {
                return Err(ShapeError::TooFewCorners(corners.len()));
            }
            sides.extend(self.sides_of(ring));
            ring_of.resize(sides.len(), ring);
        }
        if sides.len() <= FEW_SIDES {
            self.validate_among(&sides, &sides, &ring_of)
        } else {
            self.validate_among(&WallIndex::build(sides.iter().copied())?, &sides, &ring_of)
        }
    }

    fn validate_among(
        &self,
        index: &impl Walls<Id = usize>,
        sides: &[Segment],
        ring_of: &[usize],
    ) -> Result<(), ShapeError> {
        // A corner at which a ring meets itself again.
        let mut pinches = vec![None; self.rings.len()];
        for (own, &side) in sides.iter().enumerate() {
            let meetings = walls_meeting(index, side)?;
            for met in &meetings {
                if let Intersection::Crossing(point) = met.intersection
                    && !only_touch(side, met.segment)
                {
                    return Err(ShapeError::Crossing(point));
                }
            }
            for end in [side.a, side.b] {
                let there =
                    meetings.iter().filter(|met| met.intersection == Intersection::Touching(end));
                if there.filter(|met| ring_of[met.wall] == ring_of[own]).count() > 1 {
                    pinches[ring_of[own]] = Some(end);
                }
            }
        }
        for (ring, pinch) in pinches.into_iter().enumerate() {
            if let Some(pinch) = pinch.filter(|_| !goes_round_once(&self.rings[ring])) {
                return Err(ShapeError::Crossing(pinch));
            }
        }
        let reach = self.bounds().size().length().min(COORDINATE.max);
        for hole in 1..self.rings.len() {
            let others = Filtered::new(index, |side| ring_of[side] != hole);
            if self.is_stray(hole, &others, reach) {
                return Err(ShapeError::StrayHole(self.rings[hole][0]));
            }
        }
        Ok(())
    }

    /// From just inside a hole, the first side of any other ring must be seen from the solid's side.
    fn is_stray(&self, hole: usize, others: &impl Walls, reach: f64) -> bool {
        let longest = self.sides_of(hole).max_by(|p, q| p.length().total_cmp(&q.length()));
        let Some(Segment { a, b }) = longest else { return false };
        let inward = -(b - a).perp().normalize_or_zero();
        let from = a.lerp(b, 0.4142) + inward * SEARCH_MARGIN;
        match cast_ray(others, from, inward * reach) {
            Ok(Some(hit)) => hit.feature == Feature::Face && !hit.segment.has_on_left(from),
            Ok(None) => reach < COORDINATE.max,
            Err(_) => false,
        }
    }
}

/// Whether two sides cross by no more than rounding, as a corner that rests on a side does once it is turned.
fn only_touch(one: Segment, other: Segment) -> bool {
    one.bridge_to(other).length() <= SEARCH_MARGIN
}

/// A ring that crosses itself at a corner turns through no whole turn in all, or through several.
fn goes_round_once(corners: &[DVec2]) -> bool {
    let next = corners.iter().cycle().skip(1);
    let steps: Vec<_> = corners
        .iter()
        .zip(next)
        .map(|(&a, &b)| b - a)
        .filter(|&step| step != DVec2::ZERO)
        .collect();
    let turns = steps.iter().zip(steps.iter().cycle().skip(1));
    let mut turns = turns.map(|(&step, &next)| libm::atan2(step.perp_dot(next), step.dot(next)));
    // A spike turns straight back, which could count either way.
    let total: f64 = turns.clone().sum();
    turns.any(|turn| turn.abs() == PI) || (total.abs() / PI).round() == 2.0
}
