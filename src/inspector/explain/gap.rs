//! Finds the gap that a body is too large for.
//!
//! The walls that hold a body are seldom where the way is narrowest: a funnel stops it long before its throat. So this
//! takes the narrowest place between those walls, and slides a smaller body there to see whether it gets through.

use collision::{Bounds, Contact, DVec2, Outcome, Segment, Shape, Walls, slide};

/// Each wall that narrows a funnel further takes one round.
const MOST_ROUNDS: u32 = 64;
/// A gap of less than this share of the body is a crack, which nobody would take for a way through.
const CRACK: f64 = 0.02;
/// Of the walls near a jamb, only so many are tried as the far side of its door.
const MOST_JAMBS: usize = 8;

/// Both are measured in the same direction.
#[derive(Clone, Copy, Debug)]
pub struct Gap {
    pub width: f64,
    pub needed: f64,
}

impl Gap {
    /// The gap with this line across it.
    pub fn across(line: Segment, shape: Shape) -> Self {
        let normal = normal_across(line, shape);
        Self { width: normal.dot(line.b - line.a), needed: 2.0 * shape.extent(normal) }
    }

    /// How large a body passes, as a share of this one.
    pub fn share(self) -> f64 {
        self.width / self.needed
    }
}

/// The direction in which a body that just fits presses on the end of the line.
fn normal_across(line: Segment, shape: Shape) -> DVec2 {
    let offset = line.b - line.a;
    let just_outside = offset * (1.0 + 1e-9) / shape.scale_to_reach(offset);
    shape.normal_at(just_outside).unwrap_or(offset.normalize_or(DVec2::X))
}

/// The wall that a contact is on.
pub fn segment_of<W: Walls>(walls: &W, contact: &Contact<W::Id>, shape: Shape) -> Option<Segment> {
    let mut found = None;
    walls.near(Bounds::around(contact.point, shape.inner_radius()), |id, wall| {
        found = found.or((id == contact.wall).then_some(wall));
    });
    found
}

/// The gap that two contacts lead to. `None` if they close in a corner.
pub fn beyond<W: Walls>(
    walls: &W,
    centre: DVec2,
    shape: Shape,
    contacts: &[Contact<W::Id>],
) -> Option<Gap> {
    let pair = walls_of(walls, contacts, shape)?;
    follow(walls, centre, shape, narrowest(pair, shape), 1.0, MOST_ROUNDS)
}

/// The gap that has this end of a wall as one of its jambs.
pub fn beside<W: Walls>(
    walls: &W,
    centre: DVec2,
    shape: Shape,
    end: &Contact<W::Id>,
) -> Option<Gap> {
    let jamb = Segment::new(end.point, end.point);
    let mut lines = Vec::new();
    walls.near(Bounds::around(end.point, 2.0 * shape.outer_radius()), |_, wall| {
        let line = narrowest([jamb, wall], shape);
        let is_across_the_move =
            (line.b - line.a).normalize_or(end.normal).dot(end.normal).abs() < 0.8;
        lines.extend(is_across_the_move.then_some(line));
    });
    lines.sort_by(|p, q| p.length().total_cmp(&q.length()));
    lines
        .into_iter()
        .take(MOST_JAMBS)
        .find_map(|line| follow(walls, centre, shape, line, 1.0, MOST_ROUNDS))
}

fn walls_of<W: Walls>(
    walls: &W,
    contacts: &[Contact<W::Id>],
    shape: Shape,
) -> Option<[Segment; 2]> {
    let [first, second] = contacts else { return None };
    Some([segment_of(walls, first, shape)?, segment_of(walls, second, shape)?])
}

/// The gap at a line, or a narrower one just beyond it. A body that just fits the line is slid at it, since two walls that
/// are close may lead nowhere. `None` if that body gets no further, or if the gap's [share](Gap::share) is `limit` or more.
fn follow<W: Walls>(
    walls: &W,
    from: DVec2,
    shape: Shape,
    line: Segment,
    limit: f64,
    rounds: u32,
) -> Option<Gap> {
    let gap = Gap::across(line, shape);
    if !(CRACK..limit).contains(&gap.share()) || rounds == 0 {
        return None;
    }
    let smaller = shape.scaled(gap.share());
    let middle = line.a.midpoint(line.b);
    let along = normal_across(line, shape).perp();
    let onward = along * along.dot(middle - from).signum();
    let depth = smaller.extent(onward);

    let lined_up = slide(walls, from, smaller, middle - from).ok()?.position;
    let through = slide(walls, lined_up, smaller, middle + 2.0 * depth * onward - lined_up).ok()?;
    let holding =
        walls_of(walls, through.holding(), shape).filter(|_| through.outcome == Outcome::Held);
    let narrower = holding.and_then(|pair| {
        follow(walls, through.position, shape, narrowest(pair, shape), gap.share(), rounds - 1)
    });
    narrower.or((onward.dot(through.position - middle) > 0.5 * depth).then_some(gap))
}

/// The line between two walls that the smallest body of this shape would span.
fn narrowest([first, second]: [Segment; 2], shape: Shape) -> Segment {
    if shape.is_circle() {
        return first.bridge_to(second);
    }
    let size = |line: Segment| shape.scale_to_reach(line.b - line.a);
    // The size is convex along a wall, so a search by thirds finds its least.
    let from_end = |(end, mut wall): (DVec2, Segment)| {
        for _ in 0..100 {
            let [near, far] = [1.0, 2.0].map(|thirds| wall.a.lerp(wall.b, thirds / 3.0));
            if size(Segment::new(end, near)) <= size(Segment::new(end, far)) {
                wall.b = far;
            } else {
                wall.a = near;
            }
        }
        Segment::new(end, wall.b)
    };
    let lines =
        [(first.a, second), (first.b, second), (second.a, first), (second.b, first)].map(from_end);
    lines
        .into_iter()
        .fold(lines[0], |least, line| if size(line) < size(least) { line } else { least })
}
