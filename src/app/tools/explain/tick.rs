//! The sentence for a tick in which the player met more than plain walls.

use collision::Outcome;
use level::{Group, WallMotion};
use wallslide::{SlideReport, WallRef};

use super::explain;
use crate::app::numbers::tidy;
use crate::app::simulation::{EditedLevel, GroupId, Met, TickEvents, TouchedWalls};

pub fn explain_tick(
    report: &SlideReport,
    touched: &TouchedWalls,
    events: &TickEvents,
    level: &EditedLevel,
) -> String {
    let shape = level.tuning.shape;
    let name = |id: GroupId| {
        level.groups.get(&id).map_or("a door".into(), |group| group_name(&group.properties))
    };
    if let Some(crusher) = events.crushed_player {
        return format!("Crushed by {}, and sent back to the start.", name(crusher));
    }
    if let Some((door, shortfall)) = events.waiting_for_player {
        let width = 2.0
            * report.pushes.first().map_or(shape.inner_radius(), |push| shape.extent(push.normal));
        let needs = tidy(width);
        let has = tidy((width - shortfall).max(0.0));
        return format!(
            "{} is waiting: the body needs {needs} and would have {has}.",
            capitalised(&name(door))
        );
    }
    let distance = tidy(report.carried.length());
    if let Some(push) = report.pushes.first() {
        return format!("Pushed {distance} by {}.", thing_name(push.wall, touched, level));
    }
    if report.carried != collision::DVec2::ZERO {
        return format!("Pushed {distance} by a body that a moving wall is pushing.");
    }
    if let Some(sentence) = among_bodies(report, touched) {
        return sentence;
    }
    let sentence = explain(report, shape);
    let mut held_by = report.holding().iter().filter_map(|contact| touched.wall(contact.wall));
    if let Some(holding) = held_by.find(|wall| !is_plain(*wall)) {
        return format!("{sentence} {}", why_it_blocks(holding, level));
    }
    match touched.passing.map(|wall| (wall_name(wall, level), wall.kind)) {
        Some((name, kind)) if level.ignores.contains(kind.layer) => {
            format!("Passing through {name}: the player ignores layer {}.", kind.layer)
        }
        Some((name, kind)) if kind.is_one_way => {
            format!("Passing through {name}, the way that it allows.")
        }
        _ => sentence,
    }
}

fn is_plain(wall: Met) -> bool {
    wall.group.is_none() && wall.kind.layer == 0 && !wall.kind.is_one_way
}

fn among_bodies(report: &SlideReport, touched: &TouchedWalls) -> Option<String> {
    let is_pushable =
        report.contacts().iter().filter_map(|contact| touched.is_pushable(contact.wall)).max()?;
    let kept = format!("{:.0}% of the speed", 100.0 * report.speed_kept());
    Some(match (is_pushable, report.outcome == Outcome::Held) {
        (true, true) if report.speed_kept() < 0.5 => {
            "Held: the body being pushed has no room.".to_owned()
        }
        (true, _) => format!("Pushing a body and keeping {kept}."),
        (false, true) => "Held by a body that cannot be pushed.".to_owned(),
        (false, false) => {
            format!("Sliding round a body that cannot be pushed, and keeping {kept}.")
        }
    })
}

fn why_it_blocks(wall: Met, level: &EditedLevel) -> String {
    let name = wall_name(wall, level);
    if wall.kind.is_one_way {
        format!("{} blocks from this side only.", capitalised(&name))
    } else if wall.kind.layer != 0 {
        format!("{} is on layer {}, which stops the player.", capitalised(&name), wall.kind.layer)
    } else {
        format!("That is {name}.")
    }
}

/// What to call the wall or the body that a report names.
pub fn thing_name(met: WallRef, touched: &TouchedWalls, level: &EditedLevel) -> String {
    match touched.wall(met) {
        Some(wall) => wall_name(wall, level),
        None if touched.is_pushable(met).is_some() => "a body".to_owned(),
        None => "a wall".to_owned(),
    }
}

fn wall_name(wall: Met, level: &EditedLevel) -> String {
    match (wall.group.and_then(|id| level.groups.get(&id)), wall.id) {
        (Some(group), _) => group_name(&group.properties),
        (None, Some(id)) => format!("wall {id}"),
        (None, None) if wall.kind.is_one_way => "the ledge".to_owned(),
        (None, None) if wall.kind.layer != 0 => "the water".to_owned(),
        (None, None) => "solid ground".to_owned(),
    }
}

fn group_name(group: &Group) -> String {
    if !group.name.is_empty() {
        return format!("“{}”", group.name);
    }
    let name = match group.track.map(|track| track.motion) {
        Some(_) if group.crushes => "the crusher",
        Some(WallMotion::Spin { .. }) => "the revolving door",
        Some(_) => "the door",
        None if group.kind.is_one_way => "the ledge",
        None => "the wall",
    };
    name.to_owned()
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
