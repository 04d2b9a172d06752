//! A best run as it stands in a file, and the name of that file. Saved runs are found and read by both.

use collision::{DVec2, Layers, SolidShape};
use serde::{Deserialize, Serialize};

use crate::app::simulation::EditedLevel;

#[derive(Serialize, Deserialize)]
pub struct BestRun {
    pub version: u32,
    pub positions: Vec<DVec2>,
}

/// The file for a level with this `title`, whatever its own is.
pub fn file_name(level: &EditedLevel, title: &str) -> String {
    let mut walls = 0u64;
    let sides = level.ground.solids.values().flat_map(SolidShape::sides);
    for wall in level.walls().map(|(_, wall)| wall).chain(sides) {
        walls = walls.wrapping_add(hash([wall.a.x, wall.a.y, wall.b.x, wall.b.y]));
    }
    let goal = level.goal.iter().flat_map(|goal| [goal.centre.x, goal.centre.y, goal.radius]);
    let places = level.start.to_array().into_iter().chain(goal).chain(title.bytes().map(f64::from));
    let tuning = level.tuning;
    let feel = [
        tuning.shape.corner_radius(),
        tuning.speed,
        tuning.acceleration_time,
        tuning.braking_time,
        tuning.dash,
        tuning.tick_rate,
    ];
    let key = walls ^ hash(places) ^ hash(feel.into_iter().chain(tuning.keep_speed_beyond));
    // With no dash time and no box, the key is that of a release which had neither.
    let timed_dash = if tuning.dash_time == 0.0 { 0 } else { hash([tuning.dash_time]) };
    let size = if tuning.shape.is_circle() { 0 } else { hash(tuning.shape.size().to_array()) };
    format!(
        "{:016x}.ron",
        key ^ timed_dash
            ^ size
            ^ groups_and_bodies_key(level)
            ^ tiles_key(level)
            ^ zones_key(level)
    )
}

/// Zero for a level that has none.
fn tiles_key(level: &EditedLevel) -> u64 {
    level.ground.grids.values().map(hash_of_text).fold(0, u64::wrapping_add)
}

/// The same.
fn zones_key(level: &EditedLevel) -> u64 {
    level.zones.values().map(hash_of_text).fold(0, u64::wrapping_add)
}

/// Zero for a level that has none. Groups and bodies go by their text in a level file.
fn groups_and_bodies_key(level: &EditedLevel) -> u64 {
    if level.groups.is_empty() && level.bodies.is_empty() && level.ignores == Layers::NONE {
        return 0;
    }
    let mut groups: Vec<_> = level.groups.keys().filter_map(|&id| level.group(id)).collect();
    for group in &mut groups {
        group.name.clear();
    }
    let bodies: Vec<_> = level.bodies.values().collect();
    hash_of_text(&(groups, bodies, level.ignores.0))
}

fn hash_of_text(part: &impl Serialize) -> u64 {
    let text = level::files::to_ron(part, 0).unwrap_or_default();
    hash(text.bytes().filter(|byte| !byte.is_ascii_whitespace()).map(f64::from))
}

/// Not the standard hasher, which may change.
fn hash(numbers: impl IntoIterator<Item = f64>) -> u64 {
    numbers.into_iter().fold(1, |hash, number| {
        let product = u128::from(hash ^ number.to_bits()) * 0x9e37_79b9_7f4a_7c15;
        (product >> 64) as u64 ^ product as u64
    })
}
