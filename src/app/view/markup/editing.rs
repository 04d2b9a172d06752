//! The selection, and what the tool in hand would make.

use bevy::prelude::*;
use collision::{DVec2, Segment};
use wallslide::gizmos::shapes::{circle, dashes, outline, polygon, polyline};
use wallslide::inspector::numbers::tidy;

use crate::app::editor::shapes::rectangle;
use crate::app::editor::stroke::Stroke;
use crate::app::editor::{
    Aim, Editor, Gesture, Handles, LevelQuery, Opening, Plan, Pointer, Tool, Typed, selection,
    split_point,
};
use crate::app::simulation::EditedLevel;
use crate::app::view::{LevelCamera, Sketch, palette};

/// A larger selection is dragged as its box, since finding its joints would slow each frame.
const MOST_PREVIEWED: usize = 3000;

pub fn selected_walls(
    mut sketch: ResMut<Sketch>,
    camera: Res<LevelCamera>,
    editor: Res<Editor>,
    level: Res<EditedLevel>,
) {
    let (visible, pixel) = (camera.view.bounds(), camera.view.pixel);
    let selected = selection::lines(&level, &editor.selection);
    sketch.bold(selected.filter(|wall| wall.bounds().overlaps(visible)), palette::SELECTED);

    let handles =
        Handles::of(&level, &editor.selection, pixel).filter(|_| editor.gesture.is_none());
    let Some(handles) = handles else { return };
    let Handles { frame, knob, .. } = handles;
    let stalk = Segment::new(DVec2::new(knob.x, frame.max.y), knob - DVec2::Y * 5.0 * pixel);
    sketch.thin(
        rectangle(frame.min, frame.max).into_iter().chain([stalk]),
        palette::SELECTED.with_alpha(0.15),
    );
    sketch.thin(circle(knob, 5.0 * pixel, pixel), palette::SELECTED);
    for corner in handles.corners() {
        sketch.thin(polygon(corner, DVec2::splat(4.0 * pixel), 4), palette::SELECTED);
    }
}

pub fn ruler(mut sketch: ResMut<Sketch>, camera: Res<LevelCamera>, editor: Res<Editor>) {
    let Some(line) = editor.ruler else { return };
    let span = (line.b - line.a).abs();
    sketch.thin(with_ticks(line, camera.view.pixel), palette::SELECTED);
    let sides = if span.min_element() > 0.0 {
        format!("  ({} × {})", tidy(span.x), tidy(span.y))
    } else {
        String::new()
    };
    sketch.label(
        line.a.midpoint(line.b) + DVec2::Y * 16.0 * camera.view.pixel,
        tidy(line.length()) + &sides,
        palette::SELECTED,
    );
}

fn with_ticks(line: Segment, pixel: f64) -> [Segment; 3] {
    let aside = (line.b - line.a).normalize_or(DVec2::X).perp() * 7.0 * pixel;
    let tick = |end: DVec2| Segment::new(end - aside, end + aside);
    [line, tick(line.a), tick(line.b)]
}

pub fn gesture(mut sketch: ResMut<Sketch>, editor: Res<Editor>, level: LevelQuery) {
    let Some(pointer) = editor.pointer else { return };
    let pixel = pointer.pixel;
    let Some(aim) = editor.aim(&level, pointer) else {
        return before_pressing(&mut sketch, &editor, &level, pointer);
    };
    sketch.thin(preview(&aim.plan, &editor, &level, pixel), palette::SELECTED);
    if editor.draws_solids() {
        sketch.thin(polyline(&editor.trail), palette::SELECTED);
    }
    if matches!(editor.gesture, Some(Gesture::Shape(_) | Gesture::Chain { .. } | Gesture::End(_))) {
        sketch.thin(diamond(aim.point, pixel), palette::SELECTED);
    }
    if !aim.measures.is_empty() {
        sketch.label(
            pointer.at + DVec2::Y * 26.0 * pixel,
            measures(&aim, &editor.typed),
            palette::SELECTED,
        );
    }
}

fn before_pressing(sketch: &mut Sketch, editor: &Editor, level: &LevelQuery, pointer: Pointer) {
    let pixel = pointer.pixel;
    match editor.tool {
        Tool::Select => {}
        Tool::Door if editor.door.only_splits => {
            let point = split_point(level, pointer).map(|(_, _, point)| point);
            sketch
                .thin(point.into_iter().flat_map(|point| diamond(point, pixel)), palette::SELECTED);
        }
        Tool::Door => {
            let Ok(opening) = editor.opening(level, pointer) else { return };
            let across @ Segment { a, b } = opening.across();
            match opening {
                Opening::InWall(doorway) => {
                    sketch.bold(doorway.pieces, palette::FLOOR);
                    sketch.thin(with_ticks(across, pixel).into_iter().skip(1), palette::SELECTED);
                }
                Opening::Existing(across) => sketch.bold([across], palette::SELECTED),
                Opening::InGround(tunnel) => {
                    let [first, second, third, fourth] = tunnel.corners;
                    sketch
                        .thin(polyline(&[first, second, third, fourth, first]), palette::SELECTED);
                }
            }
            let aside = (b - a).normalize_or_zero().perp() * 26.0 * pixel;
            sketch.label(a.midpoint(b) + aside, tidy(across.length()), palette::SELECTED);
        }
        Tool::Paint => {
            let cell = Stroke::brush(level.lattice(pointer.at), &[pointer.at]);
            sketch.thin(cell.iter().flat_map(Stroke::outline), palette::SELECTED);
        }
        _ => {
            let point = editor.target(level, pointer, None);
            if point.distance(pointer.at) > pixel {
                sketch.thin(diamond(point, pixel), palette::SELECTED);
            }
        }
    }
}

fn diamond(centre: DVec2, pixel: f64) -> impl Iterator<Item = Segment> {
    polygon(centre, DVec2::X * 6.0 * pixel, 4)
}

fn preview(plan: &Plan, editor: &Editor, level: &LevelQuery, pixel: f64) -> Vec<Segment> {
    match *plan {
        Plan::Draw(ref walls) => walls.clone(),
        Plan::Paint(ref stroke) => stroke.as_ref().map(Stroke::outline).unwrap_or_default(),
        Plan::Hazard(area) => rectangle(area.min, area.max),
        Plan::Chord(line) | Plan::Link(line) => dashes(line, pixel).collect(),
        Plan::Measure(line) => with_ticks(line, pixel).to_vec(),
        Plan::Select(area) => {
            rectangle(area.min, area.max).into_iter().flat_map(|side| dashes(side, pixel)).collect()
        }
        Plan::Reshape(reshape) if editor.selection.len() > MOST_PREVIEWED => {
            let Some(bounds) = selection::bounds(&level.edited, &editor.selection) else {
                return Vec::new();
            };
            rectangle(bounds.min, bounds.max)
                .into_iter()
                .map(|side| reshape.mapping(bounds).wall(side))
                .collect()
        }
        Plan::Reshape(reshape) => {
            let mut lines = editor.reshaped(level, reshape).lines();
            let mapping = selection::bounds(&level.edited, &editor.selection)
                .map(|bounds| reshape.mapping(bounds));
            for (centre, shape) in
                editor.selection.things.iter().filter_map(|thing| thing.place(&level.edited))
            {
                lines.extend(
                    mapping
                        .into_iter()
                        .flat_map(|mapping| outline(mapping.point(centre), shape, pixel)),
                );
            }
            lines
        }
        Plan::MoveEnd { from, to } => editor.with_end_moved(level, from, to).lines(),
        Plan::Goal(goal) => circle(goal.centre, goal.radius, pixel).collect(),
        Plan::Place(thing, centre) => {
            let shape = thing.place(&level.edited).map(|(_, shape)| shape);
            shape.into_iter().flat_map(|shape| outline(centre, shape, pixel)).collect()
        }
    }
}

/// Each measure by its name. While typing, the one that takes the keys is in brackets.
fn measures(aim: &Aim, typed: &Typed) -> String {
    let measure = |(field, &(name, value)): (usize, &(&str, f64))| {
        let text = &typed.fields[field];
        let shown = if text.is_empty() { tidy(value) } else { text.clone() };
        if typed.is_begun() && field == typed.active {
            format!("{name} [{shown}]")
        } else {
            format!("{name} {shown}")
        }
    };
    let mut words: Vec<_> = aim.measures.iter().enumerate().map(measure).collect();
    if typed.is_begun() {
        words.push(if words.len() > 1 { "·  Tab, Enter" } else { "·  Enter" }.to_owned());
    }
    words.join("   ")
}
