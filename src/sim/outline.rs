//! Bevy's 2D shapes as chains of segments, for walls and zones.

use std::f64::consts::TAU;

use bevy::math::primitives::ConvexPolygon;
use bevy::prelude::*;
use collision::{DVec2, Segment, SolidShape};

/// A polygon of this many sides is within 0.12% of its circle's radius.
const SIDES_PER_CIRCLE: u32 = 64;

/// Straight lines in an entity's own coordinates. Make one with `into()` from a `Rectangle`, `Rect`,
/// `Circle`, `Ellipse`, `Polygon`, `ConvexPolygon`, `RegularPolygon`, `Triangle2d`, `Polyline2d` or
/// `Segment2d`, or collect it from [`Segment`]s that need not join. For holes, make it from a [`SolidShape`].
///
/// A circle or an ellipse gets 64 sides. For another number, use a `RegularPolygon`.
#[derive(Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Outline {
    segments: Vec<Segment>,
    is_closed: bool,
    /// How many of the last segments are the sides of solid ground, which is on their left.
    #[cfg_attr(feature = "serde", serde(default))]
    #[reflect(default)]
    solid_sides: usize,
}

impl Outline {
    /// A line through these points, each a `Vec2`, `DVec2` or `[f64; 2]`. One point is a post.
    pub fn open(points: impl IntoIterator<Item: Into<DVec2>>) -> Self {
        let points: Vec<DVec2> = points.into_iter().map(Into::into).collect();
        match points[..] {
            [post] => Self::from_iter([Segment::new(post, post)]),
            _ => points.windows(2).map(|pair| Segment::new(pair[0], pair[1])).collect(),
        }
    }

    /// A line through these points, and back to the first.
    pub fn closed(points: impl IntoIterator<Item: Into<DVec2>>) -> Self {
        let mut segments = Self::open(points).segments;
        if let [first, .., last] = segments[..]
            && first.a != last.b
        {
            segments.push(Segment::new(last.b, first.a));
        }
        Self { segments, is_closed: true, solid_sides: 0 }
    }

    /// Thin walls and solids together. Solids that touch or overlap act as one.
    pub fn with_solids<'a>(
        walls: impl IntoIterator<Item = Segment>,
        solids: impl IntoIterator<Item = &'a SolidShape>,
    ) -> Self {
        Self::with_sides(walls, solids.into_iter().flat_map(SolidShape::sides))
    }

    pub(crate) fn with_sides(
        walls: impl IntoIterator<Item = Segment>,
        sides: impl IntoIterator<Item = Segment>,
    ) -> Self {
        let mut segments: Vec<_> = walls.into_iter().collect();
        let thin = segments.len();
        segments.extend(sides);
        Self { solid_sides: segments.len() - thin, segments, is_closed: false }
    }

    /// The same shape as solid ground. One that cannot be is logged as an error, and stays thin walls.
    pub(crate) fn filled(self) -> Self {
        if self.solid_sides > 0 {
            return self;
        }
        let next = self.segments.iter().cycle().skip(1);
        if let Some((last, _)) =
            self.segments.iter().zip(next).find(|(last, next)| last.b != next.a)
        {
            log::error!("a shape is left hollow, since it is open at {}", last.b);
            return self;
        }
        SolidShape::new(self.segments().map(|side| side.a)).map(Self::from).unwrap_or_else(
            |error| {
                log::error!("a shape is left hollow: {error}");
                self
            },
        )
    }

    /// The same shape as thin walls.
    pub(crate) fn hollow(self) -> Self {
        Self { solid_sides: 0, ..self }
    }

    /// Its thin walls, and its sides of solid ground.
    pub(crate) fn thin_and_solid(&self) -> (&[Segment], &[Segment]) {
        self.segments.split_at(self.segments.len().saturating_sub(self.solid_sides))
    }

    /// Whether it goes all the way round something.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// Its sides, in order.
    pub fn segments(&self) -> impl Iterator<Item = Segment> + Clone {
        self.segments.iter().copied()
    }

    /// With `libm`, so that the walls are the same on every platform.
    fn around(half_size: Vec2, sides: u32) -> Self {
        Self::closed((0..sides).map(|corner| {
            // From the top, as Bevy's regular polygons are.
            let (sin, cos) = libm::sincos(TAU * f64::from(corner) / f64::from(sides));
            DVec2::new(-sin, cos) * half_size.as_dvec2()
        }))
    }
}

impl FromIterator<Segment> for Outline {
    fn from_iter<I: IntoIterator<Item = Segment>>(segments: I) -> Self {
        Self::with_sides(segments, [])
    }
}

impl From<SolidShape> for Outline {
    fn from(solid: SolidShape) -> Self {
        Self { is_closed: true, ..Self::with_solids([], [&solid]) }
    }
}

impl From<Rect> for Outline {
    fn from(Rect { min, max }: Rect) -> Self {
        Self::closed([min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)])
    }
}

impl From<Rectangle> for Outline {
    fn from(rectangle: Rectangle) -> Self {
        Rect { min: -rectangle.half_size, max: rectangle.half_size }.into()
    }
}

impl From<Circle> for Outline {
    fn from(circle: Circle) -> Self {
        Self::around(Vec2::splat(circle.radius), SIDES_PER_CIRCLE)
    }
}

impl From<Ellipse> for Outline {
    fn from(ellipse: Ellipse) -> Self {
        Self::around(ellipse.half_size, SIDES_PER_CIRCLE)
    }
}

impl From<RegularPolygon> for Outline {
    fn from(polygon: RegularPolygon) -> Self {
        Self::around(Vec2::splat(polygon.circumradius()), polygon.sides)
    }
}

impl From<Polygon> for Outline {
    fn from(polygon: Polygon) -> Self {
        Self::closed(polygon.vertices)
    }
}

impl From<ConvexPolygon> for Outline {
    fn from(polygon: ConvexPolygon) -> Self {
        Self::closed(polygon.vertices().iter().copied())
    }
}

impl From<Triangle2d> for Outline {
    fn from(triangle: Triangle2d) -> Self {
        Self::closed(triangle.vertices)
    }
}

impl From<Polyline2d> for Outline {
    fn from(line: Polyline2d) -> Self {
        Self::open(line.vertices)
    }
}

impl From<Segment2d> for Outline {
    fn from(line: Segment2d) -> Self {
        Self::open(line.vertices)
    }
}
