//! A body's last move, kept for what it crossed and for its drawing.

use bevy::prelude::*;
use collision::hits::Trajectory;
use collision::motion::ColliderId;
use collision::{Course, DVec2, Layers, Leg, Slide};

/// How many chords stand for an arc. Over a quarter turn, they cut in by 0.0012 radius.
const CHORDS_PER_ARC: u32 = 16;

/// Pushes come before a body's own move, and are taken to last this share of the tick.
const PUSH_TIME: f64 = 1e-6;

#[derive(Component, Reflect, Clone, Default)]
#[reflect(Component, Default)]
pub struct LastMove {
    #[reflect(ignore)]
    pub path: Path,
    /// Whether the move was past the limits, so that the warning is given once.
    #[reflect(ignore)]
    pub is_refused: bool,
    /// What the move ended outside of, if it did.
    #[reflect(ignore)]
    pub outside_of: Option<KnownGround>,
}

/// The fixed solids that block a body: how often they had changed, and the layers that it ignored.
pub type KnownGround = (u64, Layers);

#[derive(Clone, Default)]
pub struct Path {
    /// How far the body was pushed before its own move began, by moving walls and out of an overlap.
    pushed: DVec2,
    start: DVec2,
    end: DVec2,
    /// Empty for one straight line, which most moves are.
    legs: Vec<Leg<ColliderId>>,
    /// The fixed step that made the move, if one did.
    step: Option<u64>,
    /// A fixed step, and the small teleports made in it. They are drawn as part of that step's move.
    correction: (u64, DVec2),
    /// The axes that the body has been teleported along since the move.
    teleported: BVec2,
}

impl Path {
    #[inline]
    pub fn record(&mut self, slide: &Slide<ColliderId>, carried: DVec2, step: Option<u64>) {
        // A second move in one step, as in a rollback, replaces the first along with its corrections.
        if step == self.step {
            self.correction = default();
        }
        self.pushed = slide.pushed_out + carried;
        self.start = slide.start + slide.pushed_out;
        self.end = slide.position;
        self.step = step;
        self.teleported = BVec2::FALSE;
        self.legs.clear();
        match slide.path() {
            [only] if !is_arc(only) => {}
            legs => self.legs.extend_from_slice(legs),
        }
    }

    #[inline]
    pub fn end(&self) -> DVec2 {
        self.end
    }

    pub fn add_correction(&mut self, shift: DVec2, step: u64) {
        self.correction = (step, self.correction_in(step) + shift);
    }

    pub fn note_teleport(&mut self, axes: BVec2) {
        self.teleported |= axes;
    }

    /// From the body's position to where it is drawn, this `share` of the way through a fixed step.
    #[inline]
    pub fn interpolation_offset(&self, step: u64, share: f64) -> DVec2 {
        if self.step != Some(step) {
            return DVec2::ZERO;
        }
        let off_path = (self.pushed + self.correction_in(step)) * (1.0 - share);
        DVec2::select(self.teleported, DVec2::ZERO, self.point_at(share) - self.end - off_path)
    }

    /// The path as straight lines, from before any push to its end.
    #[inline]
    pub fn trajectory(&self) -> Trajectory {
        if self.legs.is_empty() && self.pushed == DVec2::ZERO {
            return Trajectory::straight(self.start, self.end);
        }
        let total: f64 = self.legs.iter().map(|leg| leg.spent).sum();
        let mut turns = vec![(PUSH_TIME, self.start)];
        let mut spent = 0.0;
        for leg in &self.legs {
            let chords = if is_arc(leg) { CHORDS_PER_ARC } else { 1 };
            for share in (1..=chords).map(|chord| f64::from(chord) / f64::from(chords)) {
                let time = PUSH_TIME + (1.0 - PUSH_TIME) * (spent + share * leg.spent) / total;
                turns.push((time, leg.point_at(share)));
            }
            spent += leg.spent;
        }
        Trajectory::through(self.start - self.pushed, turns, self.end)
    }

    /// The same for a body that is now at `position`. One that has been teleported since has stood there.
    #[inline]
    pub fn trajectory_to(&self, position: DVec2) -> Trajectory {
        if self.end == position { self.trajectory() } else { position.into() }
    }

    #[inline]
    fn correction_in(&self, step: u64) -> DVec2 {
        if self.correction.0 == step { self.correction.1 } else { DVec2::ZERO }
    }

    /// A leg's share of the time is its share of the wanted distance, so a slide is drawn slower.
    #[inline]
    fn point_at(&self, share: f64) -> DVec2 {
        if self.legs.is_empty() {
            return self.start.lerp(self.end, share);
        }
        let mut left = share * self.legs.iter().map(|leg| leg.spent).sum::<f64>();
        for leg in &self.legs {
            if left < leg.spent {
                return leg.point_at(left / leg.spent);
            }
            left -= leg.spent;
        }
        self.end
    }
}

fn is_arc(leg: &Leg<ColliderId>) -> bool {
    matches!(leg.course, Course::Round { .. })
}
