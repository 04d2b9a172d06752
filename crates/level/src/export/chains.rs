//! Joins walls end to end into the outlines that a designer would have drawn.

use std::collections::HashMap;

use collision::{DVec2, Segment};

/// Corners that walls join.
pub struct Chain {
    pub corners: Vec<DVec2>,
    /// Whether a wall also joins the last to the first.
    pub is_closed: bool,
}

/// A one-way wall must keep its direction. A post, and a wall that goes straight back, each make a chain of their
/// own, since reading would merge them with their neighbours.
pub fn chains(walls: &[Segment], is_one_way: bool) -> Vec<Chain> {
    let key = |point: DVec2| (point + 0.0).to_array().map(f64::to_bits);
    let mut at_corner: HashMap<_, Vec<usize>> = HashMap::new();
    for (index, wall) in walls.iter().enumerate().rev().filter(|(_, wall)| wall.a != wall.b) {
        for end in [wall.a, wall.b] {
            at_corner.entry(key(end)).or_default().push(index);
        }
    }
    let mut is_used = vec![false; walls.len()];
    let mut chains = Vec::new();
    for (first, wall) in walls.iter().enumerate() {
        if std::mem::replace(&mut is_used[first], true) {
            continue;
        }
        let mut corners = vec![wall.a, wall.b];
        for is_backwards in [false, true] {
            while let [start, .., before, end] | [start @ before, end] = corners[..]
                && start != end
                && let Some(unused) = at_corner.get_mut(&key(end))
            {
                while unused.pop_if(|index| is_used[*index]).is_some() {}
                let onward = |&index: &usize| {
                    let Segment { a, b } = walls[index];
                    let next = if a == end { b } else { a };
                    let may_follow = !is_used[index] && (!is_one_way || (a == end) != is_backwards);
                    (may_follow && next != before).then_some((index, next))
                };
                // A few are enough, and thousands of walls may meet at one corner.
                let Some((index, next)) = unused.iter().rev().take(8).find_map(onward) else {
                    break;
                };
                is_used[index] = true;
                corners.push(next);
            }
            corners.reverse();
        }
        let is_closed = corners.len() > 3 && corners.first() == corners.last();
        corners.truncate(corners.len() - usize::from(is_closed));
        chains.push(Chain { corners, is_closed });
    }
    chains
}
