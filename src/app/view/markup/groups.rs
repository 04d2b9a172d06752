//! Water, ledges and doors, each in its colour and with what it does.

use std::f64::consts::TAU;

use bevy::prelude::*;
use collision::{Bounds, DVec2, Segment, SolidShape, Walls};
use level::WallMotion;
use wallslide::gizmos::shapes::{arrow, circle, dashes, one_way_arrows};
use wallslide::{DrawnPose, MovingWalls};

use crate::app::editor::{Editor, selection};
use crate::app::panels::Panels;
use crate::app::simulation::{EditedLevel, LevelEntities, TickEvents};
use crate::app::view::{LevelCamera, Sketch, palette};

/// With more groups than this, their names would cover each other.
const MOST_NAMES: usize = 40;

pub fn groups(
    mut sketch: ResMut<Sketch>,
    camera: Res<LevelCamera>,
    level: Res<EditedLevel>,
    (editor, panels): (Res<Editor>, Res<Panels>),
    entities: Res<LevelEntities>,
    events: Res<TickEvents>,
    moving: Query<(&MovingWalls, &DrawnPose)>,
) {
    let pixel = camera.view.pixel;
    let visible = camera.view.bounds();
    let is_in_view = |wall: &Segment| wall.bounds().overlaps(visible);
    for (id, edited) in level.groups.iter() {
        let group = &edited.properties;
        let colour = palette::of_group(group);
        let thin = selection::walls(&level, &edited.walls).map(|(_, wall)| wall);
        let home: Vec<_> = thin.chain(group.solids.iter().flat_map(SolidShape::sides)).collect();
        let Some(bounds) = home.iter().map(|wall| wall.bounds()).reduce(Bounds::union) else {
            continue;
        };

        let mut walls = home.clone();
        if let Some(track) = group.track {
            if !panels.is_playing {
                draw_track(
                    &mut sketch,
                    track.motion,
                    &home,
                    bounds,
                    colour.with_alpha(0.45),
                    pixel,
                );
            }
            if let Some(Ok((local, pose))) =
                entities.groups.get(id).map(|&entity| moving.get(entity))
            {
                walls = local.0.segments().map(|wall| pose.place(wall)).collect();
            }
        }
        let top = walls.iter().map(|wall| wall.bounds()).reduce(Bounds::union).unwrap_or(bounds);
        // A fixed wall that is selected is drawn as that, and would be hidden by this.
        let is_covered = group.track.is_none()
            && !panels.is_playing
            && edited.walls.iter().all(|wall| editor.selection.contains(wall));
        if !is_covered {
            // The sides of fixed solids are drawn with the rest of the ground.
            let bare = walls.iter().copied().take(if group.track.is_some() {
                usize::MAX
            } else {
                edited.walls.len()
            });
            sketch.bold(bare.filter(is_in_view), colour);
        }
        if group.kind.is_one_way {
            sketch.thin(
                walls.into_iter().filter(is_in_view).flat_map(|wall| one_way_arrows(wall, pixel)),
                colour,
            );
        }
        let above = DVec2::new(top.centre().x, top.max.y + 18.0 * pixel);
        if events.waiting.contains(id) {
            sketch.label(above, "waiting", colour);
        } else if !panels.is_playing && !group.name.is_empty() && level.groups.len() <= MOST_NAMES {
            let is_pool = group.track.is_none() && top.size().min_element() > 40.0 * pixel;
            let (place, colour) =
                if is_pool { (top.centre(), palette::WALL) } else { (above, colour) };
            sketch.label(place, group.name.clone(), colour);
        }
    }
}

/// The arrows of the ledges that are tiles.
pub fn ledge_tiles(mut sketch: ResMut<Sketch>, camera: Res<LevelCamera>, level: Res<EditedLevel>) {
    let pixel = camera.view.pixel;
    let grids = level.grids().filter_map(|tiles| tiles.placed().ok());
    for grid in
        grids.filter(|grid| grid.has_one_way() && grid.tile_size().min_element() > 8.0 * pixel)
    {
        grid.near(camera.view.bounds(), |id, wall| {
            if grid.wall_kind(id).is_one_way {
                sketch.thin(one_way_arrows(wall, pixel), palette::LEDGE);
            }
        });
    }
}

/// Where the walls start, and their track.
fn draw_track(
    sketch: &mut Sketch,
    motion: WallMotion,
    home: &[Segment],
    bounds: Bounds,
    colour: Color,
    pixel: f64,
) {
    sketch.thin(home.iter().flat_map(|&wall| dashes(wall, pixel)), colour);
    let (pivot, degrees) = match motion {
        WallMotion::Shuttle { by, .. } => {
            return sketch.thin(arrow(bounds.centre(), bounds.centre() + by, pixel), colour);
        }
        WallMotion::Swing { pivot, degrees, .. } => (pivot, degrees),
        WallMotion::Spin { pivot, degrees_per_second } => {
            (pivot, 340f64.copysign(degrees_per_second))
        }
        _ => return,
    };
    let spokes = home.iter().flat_map(|wall| [wall.a - pivot, wall.b - pivot]);
    let spoke = spokes.max_by(|p, q| p.length().total_cmp(&q.length())).unwrap_or_default();
    let angle = degrees.to_radians().clamp(-TAU, TAU);
    let at = |piece: u32| pivot + DVec2::from_angle(angle * f64::from(piece) / 48.0).rotate(spoke);
    sketch.thin((0..47).map(|piece| Segment::new(at(piece), at(piece + 1))), colour);
    let heading = (at(48) - at(47)).normalize_or_zero() * 9.0 * pixel;
    sketch.thin(arrow(at(48) - heading, at(48), pixel), colour);
    sketch.thin(circle(pivot, 6.0 * pixel, pixel), colour.with_alpha(1.0));
}
