//! Openings that are narrower than the body.
//!
//! Throats along one corridor are joined, and those that the body cannot get near, such as the inside
//! of a thick wall, are dropped, unless a smaller body gets to them. So a corridor keeps its marks as
//! the body grows.

use std::cell::LazyCell;
use std::collections::HashSet;

use collision::limits::RADIUS;
use collision::{DVec2, OutOfRange, Segment, gap_admits};
use route::Router;

use super::Finding;
use super::room::has_room;
use super::throats::{Span, Throat, find_throats, key_of};
use super::tree::WallTree;
use super::union_find::UnionFind;

/// Two throats of a corridor are two gaps if it widens between them to this many times the wider.
const WIDENING: f64 = 1.1;

/// An opening is tried for room once in each square of this many radii, however finely it is drawn.
const SAME_PLACE: f64 = 0.5;

pub struct TightGaps {
    /// Those that the body has room near.
    pub near: Vec<Finding>,
    /// Those that only a smaller body gets to.
    pub beyond: Vec<Finding>,
}

pub fn tight_gaps(
    walls: &[(usize, Segment)],
    tree: &WallTree,
    start: DVec2,
    radius: f64,
) -> Result<TightGaps, OutOfRange> {
    let (throats, spans) = find_throats(walls, tree, WIDENING * radius);
    let narrowest = narrowest_of_each_opening(&throats, spans);
    let floor_for_a_point = LazyCell::new(|| {
        let segments: Vec<Segment> = walls.iter().map(|&(_, wall)| wall).collect();
        Router::new(&segments)?.floor(start, RADIUS.min)
    });
    let is_tight = |throat: &Throat| !gap_admits(throat.across.length(), radius);

    // A body with no room even at the start can get near nothing, and then every gap is of interest.
    let mut is_near = vec![!has_room(tree, start, radius)?; throats.len()];
    let mut tried = HashSet::new();
    for (throat, &gap) in throats.iter().zip(&narrowest).filter(|(throat, _)| is_tight(throat)) {
        let middle = throat.across.bounds().centre();
        if !is_near[gap] && tried.insert((gap, key_of((middle / (SAME_PLACE * radius)).floor()))) {
            is_near[gap] = has_room(tree, middle, radius)?;
        }
    }
    let mut is_beyond = vec![false; throats.len()];
    tried.clear();
    for (throat, &gap) in throats.iter().zip(&narrowest).filter(|(throat, _)| is_tight(throat)) {
        let middle = throat.across.bounds().centre();
        let just_too_large = (0.5005 * throat.across.length()).clamp(RADIUS.min, radius);
        let place = key_of((middle / (SAME_PLACE * just_too_large)).floor());
        if !is_near[gap] && !is_beyond[gap] && tried.insert((gap, place)) {
            let is_on_floor = floor_for_a_point.as_ref().is_ok_and(|floor| floor.contains(middle));
            is_beyond[gap] = is_on_floor && has_room(tree, middle, just_too_large)?;
        }
    }
    let findings = |is_listed: Vec<bool>| {
        let gaps = (0..throats.len()).filter(|&this| narrowest[this] == this && is_listed[this]);
        let gaps = gaps.map(|gap| &throats[gap]).filter(|throat| is_tight(throat));
        gaps.map(|&Throat { walls, across }| Finding::TightGap { walls, across }).collect()
    };
    Ok(TightGaps { near: findings(is_near), beyond: findings(is_beyond) })
}

/// For each throat, the narrowest of its opening. Two straight walls have one opening between them at most.
fn narrowest_of_each_opening(throats: &[Throat], mut spans: Vec<Span>) -> Vec<usize> {
    let rank = |throat: usize| (throats[throat].across.length().to_bits(), throat);
    spans.sort_unstable_by_key(|span| (span.walls, rank(span.throat)));
    let mut links = Vec::new();
    for alike in spans.chunk_by(|p, q| p.walls == q.walls) {
        links.extend(alike[1..].iter().map(|span| (span.throat, alike[0].throat)));
    }
    links.sort_unstable_by_key(|&(wider, narrower)| (rank(wider), narrower));

    let mut openings = UnionFind::new(throats.len());
    let mut narrowest: Vec<usize> = (0..throats.len()).collect();
    for (wider, narrower) in links {
        let mut pair = [wider, narrower].map(|throat| narrowest[openings.find(throat)]);
        pair.sort_unstable_by_key(|&throat| rank(throat));
        if throats[wider].across.length() <= WIDENING * throats[pair[1]].across.length() {
            openings.union(wider, narrower);
            narrowest[openings.find(wider)] = pair[0];
        }
    }
    (0..throats.len()).map(|throat| narrowest[openings.find(throat)]).collect()
}
