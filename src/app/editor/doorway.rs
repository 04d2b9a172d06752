//! Cutting an opening of an exact width, across seams and round curves.

use collision::{Bounds, DVec2, Segment};
use wallslide::gizmos::shapes::polyline;

use super::draft::Draft;
use super::geometry::{along, heading, point_along, tolerance};
use super::snapping::CATCH;
use super::walls::LevelQuery;

/// A joint that turns by more than the angle of this cosine (35°) is a corner, which a door stays clear of.
const CORNER_COSINE: f64 = 0.82;
const MOST_WALLS: usize = 2000;

pub struct Doorway {
    /// The stretches of wall that go, in order.
    pub pieces: Vec<Segment>,
    /// From one side to the other.
    pub across: Segment,
}

/// Why there is no doorway.
pub enum Refusal {
    NoWall,
    /// The wall has only this much between its corners.
    TooShort(f64),
}

impl Doorway {
    /// As nearly centred on the pointer as the wall's corners and the snapping allow.
    pub fn at(level: &LevelQuery, pointer: DVec2, pixel: f64, width: f64) -> Result<Self, Refusal> {
        let id = level.wall_at(pointer, pixel).filter(|&id| !level.edited.groups.moves(id));
        let wall = id.and_then(|id| level.edited.wall(id));
        let wall = wall.filter(|wall| wall.a != wall.b).ok_or(Refusal::NoWall)?;
        let before = run_from(level, Segment::new(wall.b, wall.a), 2.0 * width, &[]);
        let after = run_from(level, wall, 2.0 * width, &before);
        let points: Vec<_> = before.iter().rev().chain(&after).copied().collect();
        let run: Vec<_> = polyline(&points).collect();

        let is_centred = wall.a.midpoint(wall.b).distance(pointer) < CATCH * pixel;
        // How far along the clicked wall the doorway begins. It may be before its first end.
        let side = if is_centred {
            0.5 * (wall.length() - width)
        } else {
            along(wall, level.snapping.round(pointer - heading(wall) * 0.5 * width, pixel))
        };
        let lead_in: f64 = polyline(&before).map(Segment::length).sum();
        let backwards: Vec<_> = run.iter().rev().map(|wall| Segment::new(wall.b, wall.a)).collect();
        // Too near the far corner, it is measured back from that corner.
        Self::along(&run, lead_in + side, width)
            .or_else(|| Self::along(&backwards, 0.0, width))
            .ok_or(Refusal::TooShort(points[0].distance(points[points.len() - 1])))
    }

    /// Begins this far along a run of walls, and ends where the run is first `width` away from there.
    fn along(run: &[Segment], mut distance: f64, width: f64) -> Option<Self> {
        let mut first = 0;
        while distance >= run.get(first)?.length() {
            distance -= run[first].length();
            first += 1;
        }
        let start = point_along(run[first], distance);
        let mut points = vec![start];
        for &wall in &run[first..] {
            // Where the wall's line leaves the circle of radius `width` about the start.
            let aside = heading(wall).perp_dot(start - wall.a);
            let reached = along(wall, start) + (width * width - aside * aside).max(0.0).sqrt();
            let end = point_along(wall, reached);
            points.push(end);
            if reached <= wall.length() + tolerance(wall) {
                let across = Segment::new(start, end);
                return Some(Self { pieces: polyline(&points).collect(), across });
            }
        }
        None
    }

    /// Takes it out of every wall that runs there, since two rooms may each have their own.
    pub fn cut(&self, draft: &mut Draft) {
        let boxes = self.pieces.iter().map(|&piece| piece.bounds().grown(tolerance(piece)));
        let Some(area) = boxes.reduce(Bounds::union) else { return };
        let level = draft.level;
        for (id, _) in level.walls_near(area) {
            if !draft.moves(id) {
                draft.take_out(id, self.pieces.iter().copied());
            }
        }
    }
}

/// The joints from a wall's second end onward, up to a corner, a joint that is `taken`, or this distance.
fn run_from(level: &LevelQuery, mut wall: Segment, distance: f64, taken: &[DVec2]) -> Vec<DVec2> {
    let mut points = vec![wall.b];
    while points.len() < MOST_WALLS && wall.b.distance(points[0]) < distance {
        let joint = wall.b;
        let straightness = |next: &Segment| heading(*next).dot(heading(wall));
        let others = level
            .walls_near(Bounds::around(joint, 0.0))
            .filter(|&(id, _)| !level.edited.groups.moves(id));
        let onward = others
            .flat_map(|(_, other)| [other, Segment::new(other.b, other.a)])
            .filter(|next| next.a == joint && straightness(next) > CORNER_COSINE)
            .max_by(|p, q| straightness(p).total_cmp(&straightness(q)));
        let Some(next) =
            onward.filter(|next| !points.contains(&next.b) && !taken.contains(&next.b))
        else {
            break;
        };
        points.push(next.b);
        wall = next;
    }
    points
}
