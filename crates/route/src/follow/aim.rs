//! Keeping to a way by distance along it, and never by being near enough to a waypoint.

use collision::{DVec2, Shape};

use crate::way::{Piece, Stretch, Way};

/// The most that a move's length, in radii of the body's corners, times the radians that it cuts across may be. That keeps its
/// straight line within an eighth of a radius of the way, so a corner can never turn it back.
const MOST_CUT: f64 = 0.5;

/// Pieces whose headings have a lower cosine than this meet at a sharp corner, which is not cut at all.
const SMOOTH: f64 = 0.999;

/// A length, in radii, that is too short to have a heading.
const SPECK: f64 = 1e-4;

/// The point of the way that is nearest to a body, within a move or two of `walked`, and how far along that is.
pub fn nearest(way: &Way, walked: f64, position: DVec2, longest_move: f64) -> (f64, DVec2) {
    let known = (walked, way.point_at(walked));
    let mut nearest = known;
    let window = 2.0 * nearest.1.distance(position).min(longest_move);
    let (first, last) = (walked - window, walked + window);
    let mut heading = DVec2::ZERO;
    for stretch in way.stretches_from(first).take_while(|stretch| stretch.begins <= last) {
        // A way may double back beside a ledge. A body that is past that turn stays past it.
        if stretch.begins <= walked && heading.dot(stretch.piece.heading_at(0.0)) < 0.0 {
            nearest = known;
        }
        heading = stretch.piece.heading_at(1.0);
        let along = stretch.distance_at(stretch.piece.share_nearest(position)).max(first).min(last);
        let point = stretch.piece.point_at(stretch.share_at(along));
        if point.distance_squared(position) <= nearest.1.distance_squared(position) {
            nearest = (along, point);
        }
    }
    nearest
}

/// The point to head for: `ahead` further along the way, or less if that would cut across too much of a turn.
pub fn aim(way: &Way, walked: f64, ahead: f64, shape: Shape) -> DVec2 {
    let (radius, speck) = (shape.corner_radius(), SPECK * shape.inner_radius());
    let mut limit = walked + ahead;
    let mut turned = 0.0;
    let mut last: Option<&Piece> = None;
    for stretch in way.stretches_from(walked) {
        let begins = stretch.begins.max(walked);
        if begins >= limit {
            break;
        }
        if stretch.ends - begins < speck {
            continue;
        }
        if last.is_some_and(|last| last.heading_at(1.0).dot(stretch.piece.heading_at(0.0)) < SMOOTH)
        {
            return way.point_at(begins);
        }
        if let Piece::Arc(_) = stretch.piece {
            // The turn at which (turned + turn) × (gone + turn) comes to the most.
            let gone = (begins - walked) / radius;
            let most = (0.25 * (gone - turned) * (gone - turned) + MOST_CUT).sqrt()
                - gone.midpoint(turned);
            let whole = (stretch.ends - begins) / radius;
            if most < whole {
                return way.point_at(limit.min(begins + most.max(0.0) * radius));
            }
            turned += whole;
            limit = limit.min(walked + MOST_CUT * radius / turned);
        }
        last = Some(stretch.piece);
    }
    way.point_at(limit)
}

/// The longest move that keeps close to the way: to the end of the present piece, and only so far round an arc.
pub fn careful_move(way: &Way, walked: f64, shape: Shape) -> f64 {
    const MOST_TURN: f64 = 0.25;
    match way.stretches_from(walked + SPECK * shape.inner_radius()).next() {
        Some(Stretch { piece: Piece::Arc(_), ends, .. }) => {
            (ends - walked).min(MOST_TURN * shape.corner_radius())
        }
        Some(stretch) => stretch.ends - walked,
        None => way.length() - walked,
    }
}

/// The end of the arc round a sharp corner, if a body has come to one. A move that heads far past that is so nearly
/// square to the box's side that the slide may hold it.
pub fn past_sharp_corner(way: &Way, walked: f64, shape: Shape) -> Option<DVec2> {
    let most = walked + SPECK * shape.inner_radius();
    let specks = way.stretches_from(walked).take_while(|stretch| stretch.ends <= most);
    specks
        .filter(|stretch| matches!(stretch.piece, Piece::Arc(_)))
        .last()
        .map(|arc| arc.piece.end())
}
