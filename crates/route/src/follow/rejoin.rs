//! Straightening a way for a body that has been moved off it, which is far cheaper than a new search.

use collision::{DVec2, Segment, Shape};

use crate::search::Circle;
use crate::walls::WallStore;
use crate::way::{Arc, Piece, Way, angle_between};

/// The way straight from `position` to the first corner that is still ahead, and on from there as before. `None`
/// if a wall is between them.
pub fn rejoined(
    way: &Way,
    walked: f64,
    position: DVec2,
    shape: Shape,
    walls: &WallStore,
) -> Option<Way> {
    let pieces = way.pieces();
    let first = pieces.len() - way.stretches_from(walked).count();
    let join = |point: DVec2, arc: Option<Arc>, next: usize| {
        let line = Segment::new(position, point);
        let head = [Piece::Line(line)].into_iter().chain(arc.map(Piece::Arc));
        let is_clear = walls.is_clear_at(point, shape) && walls.is_clear(line, shape);
        is_clear.then(|| Way::new(position, head.chain(pieces[next..].iter().copied())))
    };
    for (index, piece) in pieces.iter().enumerate().skip(first) {
        match (*piece, pieces.get(index + 1)) {
            (Piece::Line(_), Some(Piece::Arc(_))) => {}
            (Piece::Line(line), _) => return join(line.b, None, index + 1),
            (Piece::Arc(arc), _) => {
                let rest = arc_from_tangent(arc, position)?;
                if rest.turn * arc.turn > 0.0 {
                    return join(rest.from, Some(rest), index + 1);
                }
            }
        }
    }
    join(way.end(), None, pieces.len())
}

/// The arc, begun instead where the tangent from a point joins it. It turns backwards if that is past its end.
fn arc_from_tangent(arc: Arc, point: DVec2) -> Option<Arc> {
    let circle = Circle { centre: arc.centre, radius: arc.radius(), turn: arc.turn.signum() };
    let from = circle.point_at(Circle::point(point).heading_to(circle, 1e-3 * circle.radius)?);
    let middle = Piece::Arc(arc).point_at(0.5);
    Some(Arc {
        from,
        turn: 0.5 * arc.turn - angle_between(middle - arc.centre, from - arc.centre),
        ..arc
    })
}
