//! The lines across which openings are narrowest.
//!
//! Such a line goes from some wall's end to the closest point of another wall. It is a *throat* if
//! the circle that has it as a diameter holds no wall. That rules out the inside of a corner or a
//! curve, where the walls in between are in the circle.

use std::collections::HashSet;

use collision::{DVec2, Segment, gap_admits};

use super::hull::Hull;
use super::tree::WallTree;

/// Walls closer than this many radii are joined: the slide cannot feel such a crack.
const JOINED: f64 = 1e-6;

/// A wall is in a circle only by more than this share of the radius, so that those on it are not.
const ON_CIRCLE: f64 = 1e-9;

/// Rounding error, as a share of the distance from the origin.
const ROUNDING_ERROR: f64 = 1e-14;

/// Two throats from one end are of one opening if their far ends are closer than this share of their length.
const TWINS: f64 = 0.25;

pub struct Throat {
    pub across: Segment,
    pub walls: [usize; 2],
}

/// A throat that is between these two walls.
pub struct Span {
    pub walls: (usize, usize),
    pub throat: usize,
}

/// Every throat that is narrower than the body, and the pairs of walls that each is between.
pub fn find_throats(
    walls: &[(usize, Segment)],
    tree: &WallTree,
    radius: f64,
) -> (Vec<Throat>, Vec<Span>) {
    let mut throats = Vec::new();
    let mut spans = Vec::new();
    let mut seen = HashSet::new();
    let ends = walls.iter().flat_map(|&(id, wall)| [(id, wall.a), (id, wall.b)]);
    for (id, end) in ends.filter(|&(_, end)| seen.insert(key_of(end))) {
        let (joined, across) = throats_from(tree, end, radius);
        for (place, &(far, point)) in across.iter().enumerate() {
            // From a joint of a curve, a throat goes to each of two walls of the curve that faces it.
            let before = across[place.saturating_sub(1)];
            let is_twin = before.1.distance(point) < TWINS * end.distance(point);
            let far_walls =
                [far].into_iter().chain((is_twin && before.0 != far).then_some(before.0));
            for far in far_walls {
                let span = |&near: &usize| Span {
                    walls: (near.min(far), near.max(far)),
                    throat: throats.len(),
                };
                spans.extend(joined.iter().map(span));
            }
            throats.push(Throat { across: Segment::new(end, point), walls: [id, far] });
        }
    }
    (throats, spans)
}

/// Equal for equal points, whatever the signs of their zeros.
pub fn key_of(point: DVec2) -> [u64; 2] {
    (point + 0.0).to_array().map(f64::to_bits)
}

/// The walls that meet at an end, and the wall and the point on the far side of each throat from it.
fn throats_from(tree: &WallTree, end: DVec2, radius: f64) -> (Vec<usize>, Vec<(usize, DVec2)>) {
    let mut joined = Vec::new();
    let mut across = Vec::new();
    let mut outlook = Outlook::new(end, radius);
    let mut search = tree.outward_from(end, 2.0 * radius);
    while let Some((id, wall)) = search.next_unless(|hull| outlook.rules_out(hull)) {
        let point = wall.closest_point(end);
        if point.distance(end) <= JOINED * radius {
            joined.push(id);
            outlook.add_arms(wall);
        } else if outlook.is_open_to(point) {
            outlook.screens.push(point);
            if !gap_admits(point.distance(end), radius) && is_circle_empty(tree, end, point) {
                across.push((id, point));
            }
        }
    }
    (joined, across)
}

fn is_circle_empty(tree: &WallTree, end: DVec2, point: DVec2) -> bool {
    let middle = end.midpoint(point);
    let inside = 0.5 * end.distance(point) * (1.0 - ON_CIRCLE) - ROUNDING_ERROR * middle.length();
    tree.outward_from(middle, inside.max(0.0)).next().is_none()
}

/// Where a throat from an end may still lead, given the walls found so far.
struct Outlook {
    end: DVec2,
    radius: f64,
    /// The ways that walls leave the end, as unit vectors. A throat leans away from each.
    arms: Vec<DVec2>,
    /// Points of walls. A line to anywhere beyond one would have it in its circle.
    screens: Vec<DVec2>,
    /// How far past a screen is clearly so, times the screen's distance.
    clearly_past: f64,
}

impl Outlook {
    fn new(end: DVec2, radius: f64) -> Self {
        let doubt = ON_CIRCLE * radius + ROUNDING_ERROR * (end.length() + radius);
        Self {
            end,
            radius,
            arms: Vec::new(),
            screens: Vec::new(),
            clearly_past: 4.0 * radius * doubt,
        }
    }

    fn add_arms(&mut self, wall: Segment) {
        let arms = [wall.a - self.end, wall.b - self.end].into_iter();
        self.arms
            .extend(arms.filter(|arm| arm.length() > JOINED * self.radius).map(DVec2::normalize));
    }

    fn is_open_to(&self, point: DVec2) -> bool {
        let way = point - self.end;
        let is_past = |&screen: &DVec2| (point - screen).dot(screen - self.end) > self.clearly_past;
        self.arms.iter().all(|arm| arm.dot(way) <= ON_CIRCLE * way.length())
            && !self.screens.iter().any(is_past)
    }

    /// Whether no point of the box is open, nor near enough to be joined.
    fn rules_out(&self, hull: &Hull) -> bool {
        let leans_with = |&arm: &DVec2| hull.least_along(self.end, arm) > JOINED * self.radius;
        let is_past =
            |&screen: &DVec2| hull.least_along(screen, screen - self.end) > self.clearly_past;
        self.arms.iter().any(leans_with) || self.screens.iter().any(is_past)
    }
}
