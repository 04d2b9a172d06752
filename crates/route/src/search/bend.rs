//! Where a way can turn: the open arcs of the circles round corners.
//!
//! A box that touches a corner with one of its own goes round a circle too. So a corner has up to four.

use std::f64::consts::{PI, TAU};

use collision::{Bounds, DVec2, Segment, Shape, Walls};
use smallvec::{SmallVec, smallvec};

use crate::tolerance::slop_at;
use crate::walls::WallStore;
use crate::way::{angle_between, unit};

/// A circle to be passed on one side. With no radius, it is a point.
#[derive(Clone, Copy)]
pub struct Circle {
    pub centre: DVec2,
    pub radius: f64,
    /// 1 to go round anticlockwise, and -1 for clockwise.
    pub turn: f64,
}

impl Circle {
    pub fn point(centre: DVec2) -> Self {
        Self { centre, radius: 0.0, turn: 1.0 }
    }

    /// The unit vector from the centre to where a way that goes round has this heading.
    #[inline]
    pub fn outward_at(self, heading: DVec2) -> DVec2 {
        heading.perp() * -self.turn
    }

    #[inline]
    pub fn point_at(self, heading: DVec2) -> DVec2 {
        self.centre + self.outward_at(heading) * self.radius
    }

    /// The heading of the tangent that leaves this circle and joins `other`. Where the two would pinch it,
    /// they may overlap by `slop`.
    #[inline]
    pub fn heading_to(self, other: Self, slop: f64) -> Option<DVec2> {
        let between = other.centre - self.centre;
        let squared = between.length_squared();
        let sideways = other.turn * other.radius - self.turn * self.radius;
        let squared_length = squared - sideways * sideways;
        if squared_length > 0.0 {
            return Some((between * squared_length.sqrt() - between.perp() * sideways) / squared);
        }
        let distance = squared.sqrt();
        let touches = distance > 0.0 && distance >= sideways.abs() - slop;
        touches.then(|| between.perp() * (-sideways.signum() / distance))
    }
}

/// The headings from `right`, anticlockwise to `left`, which is less than half a turn. Each is a unit vector.
#[derive(Clone, Copy)]
pub struct Wedge {
    pub right: DVec2,
    pub left: DVec2,
}

/// An arc on which a body is clear all the way, gone round in one direction.
#[derive(Clone, Copy)]
pub struct Bend {
    pub circle: Circle,
    /// The unit vector from the centre to the arc's middle.
    middle: DVec2,
    /// The cosine of half the arc's angle. Below -1 for a whole circle.
    least_cosine: f64,
}

impl Bend {
    pub fn new(circle: Circle, span: Span) -> Self {
        let half = 0.5 * (span.to - span.from);
        let least_cosine = if half >= PI { -2.0 } else { libm::cos(half) };
        Self { circle, middle: unit(span.from + half), least_cosine }
    }

    pub fn is_whole_circle(&self) -> bool {
        self.least_cosine < -1.0
    }

    /// The headings of a way on the arc, unless they span half a turn or so.
    pub fn headings(&self) -> Option<Wedge> {
        let cosine = Some(self.least_cosine).filter(|&cosine| cosine > 0.01)?;
        let middle = self.middle.perp() * self.circle.turn;
        let aside = middle.perp() * (1.0 - cosine * cosine).sqrt();
        Some(Wedge { right: middle * cosine - aside, left: middle * cosine + aside })
    }

    /// Whether a way on the arc has this heading anywhere.
    #[inline]
    pub fn has_heading(&self, heading: DVec2) -> bool {
        self.circle.outward_at(heading).dot(self.middle) >= self.least_cosine
    }

    /// How far round the arc that is: radians past its middle, in the direction of travel.
    pub fn angle_at(&self, heading: DVec2) -> f64 {
        self.circle.turn * angle_between(self.middle, self.circle.outward_at(heading))
    }
}

/// Angles round a circle, anticlockwise from the x axis.
#[derive(Clone, Copy)]
pub struct Span {
    from: f64,
    to: f64,
}

impl Span {
    pub const WHOLE: Self = Self { from: -PI, to: PI };
}

/// The parts of a circle that are still open, in order from -π to π.
#[derive(Clone)]
pub struct OpenSpans {
    centre: DVec2,
    /// Of the circle, and of the body's corners.
    radius: f64,
    /// The body, less its slop.
    least: Shape,
    spans: SmallVec<[Span; 4]>,
}

impl OpenSpans {
    /// Where a body that touches `corner`, and goes round `centre`, is clear of the two-sided walls.
    pub fn round(corner: DVec2, centre: DVec2, shape: Shape, walls: &WallStore) -> Self {
        let least = shape.grown(-slop_at(centre, shape));
        let mut open =
            Self { centre, radius: shape.corner_radius(), least, spans: smallvec![Span::WHOLE] };
        let is_own = |wall: Segment| wall.a == corner || wall.b == corner;
        walls.near(Bounds::around(corner, 0.0), |_, wall| {
            if is_own(wall) {
                open.close_for_two_sided(wall);
            }
        });
        // On a fine curve, the corner's own walls leave one narrow span, and the rest of the curve is behind it.
        let edges = open.edges_if_narrow();
        let is_behind = |end: DVec2| {
            edges.is_some_and(|edges| edges.iter().all(|edge| edge.dot(end - corner) <= 0.0))
        };
        walls.near(shape.bounds(centre).grown(shape.corner_radius()), |_, wall| {
            let is_hidden = is_behind(wall.a) && is_behind(wall.b);
            if !is_own(wall) && !is_hidden {
                open.close_for_two_sided(wall);
            }
        });
        open
    }

    fn close_for_two_sided(&mut self, wall: Segment) {
        let least = self.least;
        self.close_for(wall, SmallVec::new(), |point| least.distance_to(point, wall) < 0.0);
    }

    /// The unit vectors to the ends of the one open span, if there is only one and it is under half a turn.
    fn edges_if_narrow(&self) -> Option<[DVec2; 2]> {
        let [span] = self.clone().finish()[..] else { return None };
        (span.to - span.from < PI).then(|| [span.from, span.to].map(unit))
    }

    /// Also closes the parts on which going round by `turn` would press into the front of a one-way wall.
    pub fn for_turn(mut self, turn: f64, walls: &WallStore) -> Self {
        let Self { centre, least, .. } = self;
        walls.one_way.near(least.bounds(centre).grown(self.radius), |_, wall| {
            // Where the circle changes sides, and where it is nearest to or furthest from the wall.
            let mut angles = SmallVec::new();
            self.add_crossings_of_line(wall, 0.0, &mut angles);
            let to_ends = [wall.a - centre, wall.b - centre];
            for direction in
                to_ends.into_iter().chain([(wall.b - wall.a).perp(), DVec2::X, DVec2::Y])
            {
                angles.extend([direction, -direction].map(|way| angle_between(DVec2::X, way)));
            }
            self.close_for(wall, angles, |point| {
                let touch = least.grow_to(point, wall);
                let away = least.normal_at((point - touch.point) / touch.scale).unwrap_or_default();
                let comes_nearer = turn * (point - centre).perp_dot(away) < 0.0;
                wall.has_on_left(point) && touch.scale < 1.0 && comes_nearer
            });
        });
        self
    }

    /// The open spans, with any that runs through π in one piece.
    pub fn finish(mut self) -> SmallVec<[Span; 4]> {
        if let [first, .., last] = self.spans.as_mut_slice()
            && first.from == -PI
            && last.to == PI
        {
            last.to = first.to + TAU;
            self.spans.remove(0);
        }
        self.spans
    }

    /// `is_blocked` may change only where the circle crosses the outline of the grown wall, or at `angles`.
    /// So one test between each two such angles settles it.
    fn close_for(&mut self, wall: Segment, mut angles: Angles, is_blocked: impl Fn(DVec2) -> bool) {
        let least = self.least;
        if self.spans.is_empty() || least.distance_to(self.centre, wall) >= self.radius {
            return;
        }
        let thickness = least.extent((wall.b - wall.a).perp().normalize_or_zero());
        self.add_crossings_of_line(wall, thickness, &mut angles);
        self.add_crossings_of_line(wall, -thickness, &mut angles);
        for end in [wall.a, wall.b] {
            for corner in core_corners(least) {
                self.add_crossings_of_circle(end + corner, least.corner_radius(), &mut angles);
            }
            for axis in DVec2::AXES.into_iter().filter(|_| !least.is_circle()) {
                for side in [end + least.half_size(), end - least.half_size()] {
                    add_either_side(axis, axis.dot(side - self.centre) / self.radius, &mut angles);
                }
            }
        }
        angles.extend([-PI, PI]);
        angles.sort_unstable_by(f64::total_cmp);
        for pair in angles.windows(2) {
            let part = Span { from: pair[0], to: pair[1] };
            let overlaps = |open: &Span| open.from < part.to && part.from < open.to;
            let middle = || self.centre + unit(part.from.midpoint(part.to)) * self.radius;
            if part.from < part.to && self.spans.iter().any(overlaps) && is_blocked(middle()) {
                self.close(part);
            }
        }
    }

    fn close(&mut self, closed: Span) {
        let either_side = |open: &Span| {
            [
                Span { to: open.to.min(closed.from), ..*open },
                Span { from: open.from.max(closed.to), ..*open },
            ]
        };
        self.spans =
            self.spans.iter().flat_map(either_side).filter(|span| span.from < span.to).collect();
    }

    fn add_crossings_of_circle(&self, other: DVec2, other_radius: f64, angles: &mut Angles) {
        let between = other - self.centre;
        let distance = between.length();
        let squares = (self.radius - other_radius) * (self.radius + other_radius);
        let cosine = (distance * distance + squares) / (2.0 * distance * self.radius);
        add_either_side(between, cosine, angles);
    }

    /// With the line that runs `height` to the left of the wall's own.
    fn add_crossings_of_line(&self, wall: Segment, height: f64, angles: &mut Angles) {
        if let Some(left) = (wall.b - wall.a).perp().try_normalize() {
            add_either_side(left, (height + left.dot(wall.a - self.centre)) / self.radius, angles);
        }
    }
}

type Angles = SmallVec<[f64; 20]>;

/// The angles of the two directions that have this cosine with `direction`, if there are any.
fn add_either_side(direction: DVec2, cosine: f64, angles: &mut Angles) {
    if cosine.abs() < 1.0 {
        let sine = ((1.0 - cosine) * (1.0 + cosine)).sqrt();
        let turned = [sine, -sine].map(|sine| DVec2::new(cosine, sine).rotate(direction));
        angles.extend(turned.map(|way| angle_between(DVec2::X, way)));
    }
}

/// From a shape's centre to those of its corners' circles: one for a circle, two for a capsule, and otherwise four.
pub fn core_corners(shape: Shape) -> impl Iterator<Item = DVec2> {
    let both_ways = |half: f64| [half, -half].into_iter().take(if half > 0.0 { 2 } else { 1 });
    let core = shape.core();
    both_ways(core.x).flat_map(move |x| both_ways(core.y).map(move |y| DVec2::new(x, y)))
}
