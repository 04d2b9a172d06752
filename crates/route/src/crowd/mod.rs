//! Bodies that follow ways among each other.
//!
//! They choose their moves in turn, the nearest to its target first. Each keeps clear of those that have chosen,
//! and pays little heed to the rest. Priority is inherited in two ways: those that a body is following choose just
//! before it, and those that it heads into choose just after it, and so can ask for room in their turn. A body that
//! asks in vain lets the others go first, and in the end gives up (`patience`).

mod choice;
mod member;
mod near;
mod neighbour;
mod patience;
mod surroundings;
mod turn;
mod walker;

use std::cmp::Reverse;

use collision::motion::{AsColliderId, ColliderId, Solidity, find_heaps};
use collision::{DVec2, Walls, ignoring};

use self::member::Member;
use self::near::{Finder, Near};
use self::patience::{Deed, Rank};
use self::surroundings::{Among, Surroundings};
use self::turn::{Turn, presses_on};
pub use self::walker::{Traveller, Walker};
use crate::walls::point_key;

/// Changes the walkers' steps so that they pass each other, take turns in doors, step aside for those who need the
/// room, and come to rest. Their order does not matter.
///
/// For each that is queued or blocked, this returns by what. A [`ColliderId::Body`] is an index among the walkers.
pub fn give_way<W: Walls<Id: AsColliderId> + ?Sized>(
    walls: &W,
    walkers: &mut [Walker],
) -> Vec<Option<ColliderId>> {
    let mut members: Vec<_> = walkers.iter().map(Member::new).collect();
    // The slide spreads a heap, and until then it stops nobody.
    let solid = |member: &Member| {
        (member.solidity != Solidity::Ghost).then_some((
            member.position,
            member.shape.inner_radius(),
            member.layers,
        ))
    };
    for index in find_heaps(members.iter().map(solid)).into_iter().flatten() {
        members[index].solidity = Solidity::Ghost;
    }
    let mut finder = Finder::new(&members);
    let mut nears: Vec<Option<Near>> = vec![None; members.len()];
    let mut heeded = Vec::new();
    // The next to choose is last.
    let mut line: Vec<_> = (0..members.len())
        .filter(|&index| {
            members[index].wanted != DVec2::ZERO || members[index].patience.aside.is_some()
        })
        .collect();
    line.sort_by_cached_key(|&index| {
        Reverse((members[index].rank(), point_key(members[index].position)))
    });

    let (mut uncalled, mut rank) = (line.len(), Rank::default());
    while let Some(index) = line.pop() {
        if line.len() < uncalled {
            (uncalled, rank) = (line.len(), members[index].rank().0);
        }
        if members[index].chosen.is_some() {
            continue;
        }
        let near = nears[index].get_or_insert_with(|| finder.near(index, &members));
        if !std::mem::replace(&mut members[index].is_called, true) {
            let leads = |other: &&usize| {
                !members[**other].is_called && members[index].is_led_by(&members[**other])
            };
            line.push(index);
            line.extend(near.iter().rev().filter(leads));
            continue;
        }
        let own = &members[index];
        let walls = ignoring(walls, walkers[index].ignores);
        let walls = Among::new(
            &walls,
            own.position,
            own.shape,
            if near.is_empty() { own.stride } else { 2.0 * own.sight() },
        );
        members[index].chosen = Some(
            Turn {
                own,
                wanted: walls.slid(own.wanted),
                members: &members,
                near,
                walls: &walls,
                heeded: &mut heeded,
            }
            .take(rank),
        );
        let unheeded =
            near.iter().copied().filter(|&other| heeded.iter().all(|known| known.index != other));
        ask_for_room(index, unheeded, &mut members, &mut line);
    }

    let company = walkers.iter().filter(|walker| walker.trip.is_some()).count() as u32;
    walkers
        .iter_mut()
        .zip(&members)
        .map(|(walker, member)| member.finish(walker, company))
        .collect()
}

/// Puts those that a member heads into at the front of the line, the nearest first.
fn ask_for_room(
    index: usize,
    near: impl DoubleEndedIterator<Item = usize>,
    members: &mut [Member],
    line: &mut Vec<usize>,
) {
    let Some(mut chosen) = members[index].chosen else { return };
    let own_blocker = chosen.blocker;
    for other in near.rev() {
        if !presses_on(&members[index], chosen.by, &members[other]) {
            continue;
        }
        chosen.blocker = own_blocker.or(Some(ColliderId::body(other)));
        chosen.deed = if chosen.deed == Deed::Walked { Deed::Asked } else { chosen.deed };
        if members[other].gives_way() {
            members[other].is_called = true;
            line.push(other);
        } else {
            // It may be pushing a crate that has stuck.
            chosen.has_met_obstacle |= members[index].patience.defers();
        }
    }
    members[index].chosen = Some(chosen);
}
