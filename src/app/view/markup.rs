//! Lines over the level: the editor's previews, the trail, ghosts and findings.

use bevy::prelude::*;
use collision::{DVec2, Segment};
use level::Finding;

use super::camera::View;
use super::palette;
use crate::app::editor::selection;
use crate::app::editor::{Editor, Gesture, Tool};
use crate::app::numbers::tidy;
use crate::app::simulation::entities::{self as stage, LevelEntities, RaceClock};
use crate::app::timeline::history::History;
use crate::app::tools::ghosts::Ghosts;
use crate::app::tools::level_check::LevelCheck;
use crate::app::tools::race::Race;
use crate::gizmos::DebugLines;
use crate::gizmos::shapes::{circle, dashes, polygon};
use crate::sim::WallMap;

const TRAIL_SECONDS: f64 = 6.0;
/// More of anything than this could not be told apart, and would slow the frame.
const MOST_LINES: usize = 20_000;
const MOST_LABELS: usize = 40;

/// What the panels ask to have picked out.
#[derive(Resource, Default)]
pub struct Highlights {
    /// Walls to light, by their numbers in the index.
    pub walls: Vec<usize>,
    pub shows_trail: bool,
}

#[derive(GizmoConfigGroup, Default, Reflect)]
pub struct BoldLines;

/// This frame's lines, and the labels that the panels paint beside them.
#[derive(Resource, Default)]
pub struct Sketch {
    thin: Vec<(Segment, Color)>,
    bold: Vec<(Segment, Color)>,
    pub labels: Vec<(DVec2, String, Color)>,
}

impl Sketch {
    fn thin(&mut self, lines: impl IntoIterator<Item = Segment>, colour: Color) {
        self.thin.extend(lines.into_iter().take(MOST_LINES).map(|line| (line, colour)));
    }

    fn bold(&mut self, lines: impl IntoIterator<Item = Segment>, colour: Color) {
        self.bold.extend(lines.into_iter().take(MOST_LINES).map(|line| (line, colour)));
    }
}

pub fn configure(mut store: ResMut<GizmoConfigStore>) {
    store.config_mut::<BoldLines>().0.line.width = 6.0;
    store.config_mut::<DebugLines>().0.line.width = 2.0;
}

pub fn draw(sketch: Res<Sketch>, mut thin: Gizmos<DebugLines>, mut bold: Gizmos<BoldLines>) {
    sketch
        .thin
        .iter()
        .for_each(|(line, colour)| thin.line_2d(line.a.as_vec2(), line.b.as_vec2(), *colour));
    sketch
        .bold
        .iter()
        .for_each(|(line, colour)| bold.line_2d(line.a.as_vec2(), line.b.as_vec2(), *colour));
}

pub fn sketch(world: &mut World) {
    let (mut sketch, view) = (Sketch::default(), *world.resource::<View>());
    for part in [places, editing, paths, findings] {
        part(world, &view, &mut sketch);
    }
    let index = &world.resource::<WallMap>().index;
    sketch.bold(
        world.resource::<Highlights>().walls.iter().filter_map(|&number| index.get(number)),
        palette::LIT,
    );
    world.insert_resource(sketch);
}

fn places(world: &World, view: &View, sketch: &mut Sketch) {
    let level = stage::level(world);
    sketch.thin(
        circle(level.start, level.tuning.radius, view.pixel).step_by(2),
        palette::QUIET.with_alpha(0.6),
    );
    if let Some(goal) = level.goal {
        sketch.thin(circle(goal.centre, goal.radius, view.pixel), palette::GOAL);
        sketch.labels.push((goal.centre, "Goal".to_owned(), palette::GOAL));
    }
}

fn editing(world: &World, view: &View, sketch: &mut Sketch) {
    let editor = world.resource::<Editor>();
    let selected = selection::segments(world, &editor.selection).map(|(_, wall)| wall);
    sketch.bold(selected.filter(|wall| wall.bounds().overlaps(view.bounds())), palette::SELECTED);
    let Some(pointer) = editor.pointer else { return };
    let to = editor.target(world, pointer);
    if editor.tool != Tool::Select
        && (editor.gesture.is_some() || to.distance(pointer.at) > view.pixel)
    {
        sketch.thin(polygon(to, DVec2::X * 6.0 * view.pixel, 4), palette::SELECTED);
    }
    let Some(from) = editor.anchor() else { return };
    let (lines, span) = (editor.preview(world, to), to - from);
    if matches!(editor.gesture, Some(Gesture::Box(_))) {
        return sketch
            .thin(lines.into_iter().flat_map(|line| dashes(line, view.pixel)), palette::SELECTED);
    }
    sketch.thin(lines, palette::SELECTED);
    let size = match editor.tool {
        Tool::Wall | Tool::Chain => {
            format!("{} at {:.0}°", tidy(span.length()), span.to_angle().to_degrees() + 0.0)
        }
        Tool::Rectangle => format!("{} × {}", tidy(span.x.abs()), tidy(span.y.abs())),
        Tool::Select => format!("by {}, {}", tidy(span.x), tidy(span.y)),
        _ => format!("radius {}", tidy(span.length())),
    };
    sketch.labels.push((to + DVec2::Y * 22.0 * view.pixel, size, palette::SELECTED));
}

/// The trail, the ghosts and the best run.
fn paths(world: &World, view: &View, sketch: &mut Sketch) {
    let (history, tuning) = (world.resource::<History>(), stage::tuning(world));
    let now = history.cursor;
    let recent = history.cursor_at(history.at(now).1 - TRAIL_SECONDS)..now;
    let trail = |sketch: &mut Sketch, place: &dyn Fn(usize) -> Option<DVec2>, colour: Color| {
        for frame in recent.clone().skip(1).filter(|&frame| !history.frames[frame].restarts()) {
            let strength = (frame - recent.start) as f32 / recent.len() as f32;
            sketch.thin(
                place(frame - 1).zip(place(frame)).map(Segment::from),
                colour.with_alpha(0.7 * strength),
            );
        }
    };
    if world.resource::<Highlights>().shows_trail {
        trail(sketch, &|frame| Some(history.frames[frame].after.position), palette::SKY);
    }
    for (ghost, colour) in world.resource::<Ghosts>().each.iter().zip(palette::GHOSTS) {
        let Some(&position) = ghost.positions.get(now.saturating_sub(1)) else { continue };
        // Only where it differs, so that it does not hide the player's own trail.
        let apart = |frame: usize| {
            ghost
                .positions
                .get(frame)
                .copied()
                .filter(|&at| at.distance(history.frames[frame].after.position) > view.pixel)
        };
        trail(sketch, &apart, colour);
        sketch
            .thin(circle(position, ghost.variation.applied_to(tuning).radius, view.pixel), colour);
        if let Some(frame) = ghost
            .partings
            .iter()
            .rfind(|&&frame| frame < now)
            .and_then(|&frame| history.frames.get(frame))
        {
            sketch.thin(polygon(frame.after.position, DVec2::X * 7.0 * view.pixel, 4), colour);
            let above = if ghost.variation.uses_plain_rule { -1.0 } else { 1.0 };
            sketch.labels.push((
                frame.after.position + DVec2::Y * above * (tuning.radius + 28.0 * view.pixel),
                "paths part".to_owned(),
                colour,
            ));
        }
    }
    if let (Some(best), RaceClock::Running(ticks)) =
        (&world.resource::<Race>().best, world.resource::<LevelEntities>().clock)
        && let Some(last) = best.positions.last()
    {
        let at = |tick: usize| *best.positions.get(tick).unwrap_or(last);
        let share = if history.is_paused {
            1.0
        } else {
            world.resource::<Time<Fixed>>().overstep_fraction_f64()
        };
        let position = at(ticks.saturating_sub(2)).lerp(at(ticks.saturating_sub(1)), share);
        sketch.thin(circle(position, tuning.radius, view.pixel), palette::BEST_RUN);
    }
}

fn findings(world: &World, view: &View, sketch: &mut Sketch) {
    let (survey, sight) = (world.resource::<LevelCheck>(), view.bounds());
    let in_sight = survey.findings.iter().filter(|finding| {
        survey.is_wanted && sight.contains(collision::Bounds::around(finding.point(), 0.0))
    });
    let in_sight: Vec<_> = in_sight.take(MOST_LINES / 10).collect();
    for finding in &in_sight {
        if let Finding::TightGap { across, .. } = finding {
            sketch.bold([*across], palette::FAULT);
            let beside = (across.b - across.a).normalize_or(DVec2::X).perp();
            let label = (
                finding.point() + beside * 26.0 * view.pixel,
                tidy(across.length()),
                palette::FAULT,
            );
            sketch.labels.extend((in_sight.len() <= MOST_LABELS).then_some(label));
        }
        sketch.thin(polygon(finding.point(), DVec2::X * 13.0 * view.pixel, 16), palette::FAULT);
    }
}
