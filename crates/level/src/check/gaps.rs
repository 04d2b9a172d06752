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
use super::room::{Effort, has_room};
use super::throats::{Span, Throat, find_throats, key_of};
use super::tree::WallTree;
use super::union_find::UnionFind;

/// Two throats of a corridor are two gaps if it widens between them to this many times the wider.
const WIDENING: f64 = 1.1;

/// An opening is tried for room once in each square of this many radii, however finely it is drawn.
const SAME_PLACE: f64 = 0.5;

/// A throat at which to look for room, and the narrowest of its opening.
struct Trial {
    gap: usize,
    across: Segment,
    effort: Effort,
}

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

    let trials = trials(&throats, &narrowest, radius);
    // A body with no room even at the start can get near nothing, and then every gap is of interest.
    let mut is_near = vec![!has_room(tree, start, radius, Effort::Thorough)?; throats.len()];
    for &Trial { gap, across, effort } in &trials {
        is_near[gap] = is_near[gap] || has_room(tree, across.bounds().centre(), radius, effort)?;
    }
    let mut is_beyond = vec![false; throats.len()];
    for &Trial { gap, across, effort } in trials.iter().filter(|trial| !is_near[trial.gap]) {
        let middle = across.bounds().centre();
        let just_too_large = (0.5005 * across.length()).clamp(RADIUS.min, radius);
        if !is_beyond[gap] && floor_for_a_point.as_ref().is_ok_and(|floor| floor.contains(middle)) {
            is_beyond[gap] = has_room(tree, middle, just_too_large, effort)?;
        }
    }
    let findings = |is_listed: Vec<bool>| {
        let gaps = (0..throats.len()).filter(|&this| narrowest[this] == this && is_listed[this]);
        let gaps = gaps.map(|gap| &throats[gap]).filter(|throat| is_tight(throat));
        gaps.map(|&Throat { walls, across }| Finding::TightGap { walls, across }).collect()
    };
    Ok(TightGaps { near: findings(is_near), beyond: findings(is_beyond) })
}

/// Only the narrowest of each opening is tried thoroughly, since a corridor may have thousands.
fn trials(throats: &[Throat], narrowest: &[usize], radius: f64) -> Vec<Trial> {
    let mut tried = HashSet::new();
    let mut trials = Vec::new();
    for (this, (&Throat { across, .. }, &gap)) in throats.iter().zip(narrowest).enumerate() {
        let square = key_of((across.bounds().centre() / (SAME_PLACE * radius)).floor());
        if !gap_admits(across.length(), radius) && (tried.insert((gap, square)) || this == gap) {
            let effort = if this == gap { Effort::Thorough } else { Effort::Quick };
            trials.push(Trial { gap, across, effort });
        }
    }
    trials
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
