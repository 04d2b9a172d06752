//! The frame's lines and labels over the level, gathered and then drawn together.

use bevy::prelude::*;
use collision::{DVec2, Segment};
use wallslide::gizmos::DebugLines;

/// More of anything than this could not be told apart, and would slow the frame.
pub const MOST_LINES: usize = 20_000;

pub fn plugin(app: &mut App) {
    app.init_resource::<Sketch>().init_gizmo_group::<BoldLines>().add_systems(Startup, set_widths);
}

#[derive(GizmoConfigGroup, Default, Reflect)]
pub struct BoldLines;

#[derive(Resource, Default)]
pub struct Sketch {
    thin: Vec<(Segment, Color)>,
    bold: Vec<(Segment, Color)>,
    /// The panels paint these, since gizmos have no proper text.
    pub labels: Vec<Label>,
    /// Each of these is left out if it would cover another label.
    pub lesser_labels: Vec<Label>,
}

pub struct Label {
    pub centre: DVec2,
    pub text: String,
    pub colour: Color,
}

impl Sketch {
    pub(super) fn thin(&mut self, lines: impl IntoIterator<Item = Segment>, colour: Color) {
        self.thin.extend(lines.into_iter().take(MOST_LINES).map(|line| (line, colour)));
    }

    pub(super) fn bold(&mut self, lines: impl IntoIterator<Item = Segment>, colour: Color) {
        self.bold.extend(lines.into_iter().take(MOST_LINES).map(|line| (line, colour)));
    }

    pub(super) fn label(&mut self, centre: DVec2, text: impl Into<String>, colour: Color) {
        self.labels.push(Label { centre, text: text.into(), colour });
    }

    pub(super) fn label_if_clear(&mut self, centre: DVec2, text: String, colour: Color) {
        self.lesser_labels.push(Label { centre, text, colour });
    }
}

fn set_widths(mut store: ResMut<GizmoConfigStore>) {
    let (bold, _) = store.config_mut::<BoldLines>();
    bold.line.width = 6.0;
    let (thin, _) = store.config_mut::<DebugLines>();
    thin.line.width = 2.0;
}

pub fn clear(mut sketch: ResMut<Sketch>) {
    *sketch = default();
}

pub fn draw(sketch: Res<Sketch>, mut thin: Gizmos<DebugLines>, mut bold: Gizmos<BoldLines>) {
    for &(line, colour) in &sketch.thin {
        thin.line_2d(line.a.as_vec2(), line.b.as_vec2(), colour);
    }
    for &(line, colour) in &sketch.bold {
        bold.line_2d(line.a.as_vec2(), line.b.as_vec2(), colour);
    }
}
