//! The sentence for a tick in which the player met more than plain walls.

use collision::Outcome;
use level::{Group, WallMotion};
use wallslide::{SlideReport, WallRef};

use super::explain;
use crate::app::numbers::tidy;
use crate::app::simulation::{EditedLevel, GroupId, TickEvents, TouchedWalls, WallId};

pub fn explain_tick(
    report: &SlideReport,
    touched: &TouchedWalls,
    events: &TickEvents,
    level: &EditedLevel,
) -> String {
    let radius = level.tuning.radius;
    let name = |id: GroupId| {
        level.groups.get(&id).map_or("a door".into(), |group| group_name(&group.properties))
    };
    if let Some(crusher) = events.crushed_player {
        return format!("Crushed by {}, and sent back to the start.", name(crusher));
    }
    if let Some((door, shortfall)) = events.waiting_for_player {
        let needs = tidy(2.0 * radius);
        let has = tidy((2.0 * radius - shortfall).max(0.0));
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
    let sentence = explain(report, radius);
    let group = |wall: Option<WallId>| Some(&level.groups.of_wall(wall?)?.properties);
    if let Some(holding) =
        report.holding().iter().find_map(|contact| group(touched.id(contact.wall)))
    {
        return format!("{sentence} {}", why_it_blocks(holding));
    }
    match group(touched.passing) {
        Some(group) if level.ignores.contains(group.kind.layer) => {
            format!(
                "Passing through {}: the player ignores layer {}.",
                group_name(group),
                group.kind.layer
            )
        }
        Some(group) if group.kind.is_one_way => {
            format!("Passing through {}, the way that it allows.", group_name(group))
        }
        _ => sentence,
    }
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

fn why_it_blocks(group: &Group) -> String {
    let name = capitalised(&group_name(group));
    if group.kind.is_one_way {
        format!("{name} blocks from this side only.")
    } else if group.kind.layer != 0 {
        format!("{name} is on layer {}, which stops the player.", group.kind.layer)
    } else {
        format!("That is {}.", group_name(group))
    }
}

/// What to call the wall or the body that a report names.
pub fn thing_name(met: WallRef, touched: &TouchedWalls, level: &EditedLevel) -> String {
    if touched.is_pushable(met).is_some() {
        return "a body".to_owned();
    }
    let Some(id) = touched.id(met) else { return "a wall".to_owned() };
    level.groups.of_wall(id).map_or(format!("wall {id}"), |group| group_name(&group.properties))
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
