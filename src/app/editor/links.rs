//! Linking plates to doors. A link is a name that the two share.

use level::{Group, WallMotion, Zone, ZoneRule};

use super::presets::Preset;
use super::selection::Selection;
use super::state::Pointer;
use super::walls::LevelQuery;
use crate::app::simulation::{Action, EditedLevel, GroupId, ZoneId};

/// The seconds in which a wall opens, once a plate has made it a door.
const OPENING_TIME: f64 = 0.4;

/// Makes a plate open what is under the pointer. What does not move yet becomes a sliding door.
pub fn linking(level: &LevelQuery, plate: ZoneId, pointer: Pointer) -> Option<Action> {
    let edited = &level.edited;
    let mut target = Selection::default();
    match level.wall_at(pointer.at, pointer.pixel) {
        Some(wall) => target.walls.insert(wall),
        None => target.solids.insert(level.solid_at(pointer.at, pointer.pixel)?),
    };
    let of_wall = target.walls.first().and_then(|&wall| edited.groups.id_of(wall));
    let group = of_wall.or(target.solids.first().and_then(|solid| solid.group()));
    let door = group.filter(|id| edited.groups[id].properties.track.is_some());
    let mut actions = match door {
        Some(id) => {
            vec![Action::Regroup(Vec::new(), Some((id, edited.groups[&id].properties.clone())))]
        }
        None => Preset::Sliding.action(edited, &target)?.parts().into_iter().cloned().collect(),
    };
    let Some(Action::Regroup(_, Some((_, group)))) = actions.last_mut() else { return None };
    if let Some(WallMotion::Shuttle { seconds, .. }) =
        group.track.as_mut().map(|track| &mut track.motion).filter(|_| door.is_none())
    {
        *seconds = OPENING_TIME;
    }
    if group.name.is_empty() {
        group.name = free_name(edited, "Door");
    }
    let linked = opening(edited.zones.get(&plate)?, &group.name);
    actions.push(Action::Zones(vec![(plate, Some(linked))]));
    Some(Action::All(actions))
}

/// The same plate, linked to the groups of this name.
pub fn opening(plate: &Zone, name: &str) -> Zone {
    let mut plate = plate.clone();
    if let ZoneRule::Plate { opens, .. } = &mut plate.rule {
        name.clone_into(opens);
    }
    plate
}

/// The first of "Door 1", "Door 2" and so on that nothing in the level uses.
pub fn free_name(level: &EditedLevel, stem: &str) -> String {
    let of_groups = level.groups.values().map(|group| group.properties.name.as_str());
    let taken: Vec<_> = of_groups.chain(level.zones.values().filter_map(Zone::opens)).collect();
    (1..=taken.len() + 1)
        .map(|number| format!("{stem} {number}"))
        .find(|name| !taken.contains(&name.as_str()))
        .unwrap_or_default()
}

/// Gives a group new properties. If it is renamed, the plates that opened it alone go on opening it.
pub fn changing_group(level: &EditedLevel, id: GroupId, properties: Group) -> Action {
    let old = level.groups.get(&id).map_or("", |group| &group.properties.name);
    let has_namesake =
        level.groups.iter().any(|(&other, group)| other != id && group.properties.name == old);
    let linked = level
        .zones
        .iter()
        .filter(|(_, zone)| zone.opens() == Some(old) && old != properties.name && !has_namesake);
    let relinked: Vec<_> =
        linked.map(|(&plate, zone)| (plate, Some(opening(zone, &properties.name)))).collect();
    // With no name there could be no link, so a name that is being typed afresh keeps the old one meanwhile.
    if properties.name.is_empty() && !relinked.is_empty() {
        let mut kept = properties;
        old.clone_into(&mut kept.name);
        return Action::Regroup(Vec::new(), Some((id, kept)));
    }
    let plates = (!relinked.is_empty()).then_some(Action::Zones(relinked));
    Action::all(
        [Action::Regroup(Vec::new(), Some((id, properties)))].into_iter().chain(plates).collect(),
    )
}
