//! The frame round a selection, whose corners scale it and whose knob turns it.

use collision::{Bounds, DVec2};

use super::gesture::Gesture;
use super::selection::{self, Selection};
use super::snapping::CATCH;
use super::state::Pointer;
use crate::app::simulation::EditedLevel;

/// Pixels from the walls to the frame, so that a handle is never on a wall's own end.
const MARGIN: f64 = 14.0;
const KNOB_PIXELS: f64 = 24.0;

pub struct Handles {
    walls: Bounds,
    pub frame: Bounds,
    pub knob: DVec2,
}

impl Handles {
    /// One wall has none, since its ends are its handles.
    pub fn of(level: &EditedLevel, ids: &Selection, pixel: f64) -> Option<Self> {
        let walls = selection::bounds(level, ids).filter(|walls| {
            (ids.count() > 1 || !ids.solids.is_empty()) && walls.min != walls.max
        })?;
        let frame = walls.grown(MARGIN * pixel);
        Some(Self {
            walls,
            frame,
            knob: DVec2::new(frame.centre().x, frame.max.y + KNOB_PIXELS * pixel),
        })
    }

    pub fn corners(&self) -> [DVec2; 4] {
        corners(self.frame)
    }

    pub(super) fn gesture_at(&self, pointer: Pointer) -> Option<Gesture> {
        let is_caught = |handle: &DVec2| handle.distance(pointer.at) < CATCH * pointer.pixel;
        if is_caught(&self.knob) {
            return Some(Gesture::Turn(self.walls.centre()));
        }
        let caught = self.corners().iter().position(is_caught)?;
        let corners = corners(self.walls);
        Some(Gesture::Scale { corner: corners[caught], anchor: corners[(caught + 2) % 4] })
    }
}

/// In order round the box.
fn corners(Bounds { min, max }: Bounds) -> [DVec2; 4] {
    [min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)]
}
