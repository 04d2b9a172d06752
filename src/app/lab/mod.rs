//! The intersection lab: two segments, and the straddle test worked in front of you.

pub mod presets;
pub mod working;

use bevy::prelude::*;
use collision::{DVec2, Segment};
use wallslide::gizmos::ShownVerdicts;

use self::presets::PRESETS;
use super::document::LevelOpened;
use super::editor::snapping::CATCH;
use super::editor::{Editor, Pointer, Tool};
use super::timeline::Playing;
use super::view::View;

pub const POINT_NAMES: [&str; 4] = ["a", "b", "c", "d"];

pub fn plugin(app: &mut App) {
    app.init_resource::<Lab>()
        .add_observer(close)
        .configure_sets(FixedUpdate, Playing.run_if(|lab: Res<Lab>| !lab.is_open));
}

#[derive(Resource)]
pub struct Lab {
    pub is_open: bool,
    /// a, b, c and d.
    pub points: [DVec2; 4],
    /// Which segment is the ground, if either is: 0 for `ab` and 1 for `cd`.
    pub ground: Option<usize>,
    pub is_normalised: bool,
    pub snaps: bool,
    pub view: View,
    /// The canvas that the points were last fitted in.
    fitted_in: Option<Rect>,
    drag: Option<Drag>,
}

struct Drag {
    point: usize,
    /// Where it began, until the pointer has left there.
    pressed_at: Option<DVec2>,
}

impl Default for Lab {
    fn default() -> Self {
        Self {
            is_open: false,
            points: PRESETS[0].points(),
            ground: Some(0),
            is_normalised: false,
            snaps: true,
            view: default(),
            fitted_in: None,
            drag: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LabCommand {
    /// With the pointer on a marker, it opens on that pair of segments.
    Toggle,
    NextView,
    Refit,
}

pub fn apply(
    In(command): In<LabCommand>,
    mut lab: ResMut<Lab>,
    editor: Res<Editor>,
    markers: Res<ShownVerdicts>,
) {
    match command {
        LabCommand::Toggle if lab.is_open => lab.is_open = false,
        LabCommand::Toggle => {
            lab.is_open = true;
            if let Some(mark) =
                editor.pointer.and_then(|pointer| markers.near(pointer.at, CATCH * pointer.pixel))
            {
                lab.show_pair(mark.pair);
            }
        }
        LabCommand::NextView if lab.is_open => lab.next_view(),
        LabCommand::NextView => {}
        LabCommand::Refit => lab.fitted_in = None,
    }
}

/// A click with the wall tool on a crossing or an overlap asks why. On a joint, it begins a wall.
pub fn open_clicked_fault(
    In(pointer): In<Pointer>,
    mut lab: ResMut<Lab>,
    mut editor: ResMut<Editor>,
    markers: Res<ShownVerdicts>,
) {
    let mark = markers.near(pointer.at, CATCH * pointer.pixel).filter(|mark| mark.is_fault());
    if let Some(mark) = mark.filter(|_| editor.tool == Tool::Line && editor.is_first_click(pointer))
    {
        editor.drop_gesture();
        lab.is_open = true;
        lab.show_pair(mark.pair);
    }
}

fn close(_: On<LevelOpened>, mut lab: ResMut<Lab>) {
    lab.is_open = false;
}

impl Lab {
    pub fn show_points(&mut self, points: [DVec2; 4]) {
        self.points = points;
        self.fitted_in = None;
    }

    fn show_pair(&mut self, [ab, cd]: [Segment; 2]) {
        self.show_points([ab.a, ab.b, cd.a, cd.b]);
    }

    pub fn segments(&self) -> [Segment; 2] {
        let [a, b, c, d] = self.points;
        [Segment::new(a, b), Segment::new(c, d)]
    }

    pub fn grid_step(&self) -> f64 {
        (20.0 * self.view.pixel).log2().ceil().exp2()
    }

    /// Brings the points into view, if they or the canvas are new.
    pub fn fit_if_needed(&mut self) {
        if self.fitted_in == Some(self.view.canvas) {
            return;
        }
        let [ab, cd] = self.segments();
        let mut bounds = ab.bounds().union(cd.bounds());
        if bounds.size() == DVec2::ZERO {
            bounds = bounds.grown(100.0);
        }
        self.view.fit(bounds, 150.0);
        self.fitted_in = Some(self.view.canvas);
    }

    /// Takes hold of the nearest point, if it is near enough. Of points that coincide, the last.
    pub fn press(&mut self, pointer: Pointer) {
        let distance = |point: usize| self.points[point].distance(pointer.at);
        let nearest = (0..4).rev().min_by(|&p, &q| distance(p).total_cmp(&distance(q)));
        self.drag = nearest
            .filter(|&point| distance(point) < 2.0 * CATCH * pointer.pixel)
            .map(|point| Drag { point, pressed_at: Some(pointer.at) });
    }

    /// Moves the point that is held, if one is.
    pub fn drag_to(&mut self, pointer: Pointer) {
        let Some(drag) = &mut self.drag else { return };
        // A click alone must not snap a point away from where it was typed.
        drag.pressed_at.take_if(|at| at.distance(pointer.at) > 2.0 * pointer.pixel);
        if let Drag { point, pressed_at: None } = *drag {
            self.points[point] = self.snap(point, pointer);
        }
    }

    pub fn release(&mut self, pointer: Pointer) {
        self.drag_to(pointer);
        self.drag = None;
    }

    /// Where a dragged point lands: on another point, on the other segment's line, or on the grid.
    fn snap(&self, dragged: usize, pointer: Pointer) -> DVec2 {
        let on_grid = |step: f64| (pointer.at / step).round() * step + 0.0;
        if !self.snaps {
            return on_grid(pointer.pixel.log2().floor().exp2());
        }
        let reach = CATCH * pointer.pixel;
        let mut others = (0..4).filter(|&point| point != dragged).map(|point| self.points[point]);
        if let Some(point) = others.find(|point| point.distance(pointer.at) < reach) {
            return point;
        }
        let other = self.segments()[1 - dragged / 2];
        working::onto_line(other, pointer.at, reach).unwrap_or(on_grid(self.grid_step() / 2.0))
    }

    fn next_view(&mut self) {
        self.ground = match self.ground {
            None => Some(0),
            Some(0) => Some(1),
            Some(_) => None,
        };
    }
}
