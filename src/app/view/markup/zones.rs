//! Hazards, and plates with their links.

use bevy::prelude::*;
use collision::{Bounds, DVec2, Segment};
use wallslide::Plate;
use wallslide::gizmos::shapes::dashes;

use crate::app::editor::selection;
use crate::app::editor::shapes::rectangle;
use crate::app::panels::Panels;
use crate::app::simulation::{EditedLevel, LevelEntities};
use crate::app::view::{LevelCamera, Sketch, View, palette};

/// Pixels between a hazard's stripes.
const STRIPES: f64 = 11.0;

pub fn zones(
    mut sketch: ResMut<Sketch>,
    camera: Res<LevelCamera>,
    level: Res<EditedLevel>,
    entities: Res<LevelEntities>,
    panels: Res<Panels>,
    plates: Query<&Plate>,
) {
    let view = camera.view;
    for (id, zone) in level.zones.iter().filter(|(_, zone)| zone.bounds().overlaps(view.bounds())) {
        let area = zone.bounds();
        let Some(plate) = entities.zones.get(id).and_then(|&entity| plates.get(entity).ok()) else {
            sketch.thin(rectangle(area.min, area.max), palette::DANGER);
            sketch.thin(stripes(area, view), palette::DANGER.with_alpha(0.45));
            continue;
        };
        let inner = area.grown(-0.2 * zone.size.min_element());
        sketch.thin(rectangle(area.min, area.max), palette::DOOR);
        if plate.is_down {
            sketch.bold(rectangle(inner.min, inner.max), palette::DOOR);
        } else {
            sketch.thin(rectangle(inner.min, inner.max), palette::DOOR.with_alpha(0.4));
        }
        let doors = door_middles(&level, &plate.opens);
        let strength = if panels.is_playing && !plate.is_down { 0.12 } else { 0.35 };
        for &door in &doors {
            sketch.thin(
                dashes(Segment::new(zone.centre, door), view.pixel),
                palette::DOOR.with_alpha(strength),
            );
        }
        if doors.is_empty() && !panels.is_playing {
            let below = DVec2::new(zone.centre.x, area.min.y - 12.0 * view.pixel);
            sketch.label(below, "opens nothing", palette::FAULT);
        }
    }
}

/// Where each moving group of this name starts.
fn door_middles(level: &EditedLevel, name: &str) -> Vec<DVec2> {
    let doors = level.groups.values().filter(|group| {
        !name.is_empty() && group.properties.name == name && group.properties.track.is_some()
    });
    let middles = doors.filter_map(|door| {
        let thin = selection::walls(level, &door.walls).map(|(_, wall)| wall);
        thin.chain(door.properties.all_walls()).map(Segment::bounds).reduce(Bounds::union)
    });
    middles.map(Bounds::centre).collect()
}

/// Diagonals, across as much of an area as is in view.
fn stripes(area: Bounds, view: View) -> impl Iterator<Item = Segment> {
    let Bounds { min, max } =
        area.intersection(view.bounds()).unwrap_or(Bounds::around(area.min, 0.0));
    let step = STRIPES * view.pixel;
    // Each is the line on which x - y has some value.
    let offsets = ((min.x - max.y) / step).ceil() as i64..=((max.x - min.y) / step).floor() as i64;
    offsets.map(move |count| {
        let offset = count as f64 * step;
        let [low, high] = [min.y.max(min.x - offset), max.y.min(max.x - offset)];
        Segment::new([low + offset, low], [high + offset, high])
    })
}
