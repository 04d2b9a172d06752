//! The path of a body's last move, kept for drawing it and for the zones that it crossed.

use bevy::prelude::*;
use collision::{Course, DVec2, Leg, Slide};

/// How many chords stand for an arc. Over a quarter turn, they cut in by 0.0012 radius.
const CHORDS_AN_ARC: u32 = 16;

#[derive(Component, Reflect, Clone, Default)]
#[reflect(Component, Default)]
pub struct LastMove {
    /// Where the path began, after any push out of an overlap.
    #[reflect(ignore)]
    start: DVec2,
    #[reflect(ignore)]
    end: DVec2,
    /// Empty for one straight line, which most moves are, so that they touch no other memory.
    #[reflect(ignore)]
    legs: Vec<Leg>,
    #[reflect(ignore)]
    easing: Easing,
}

#[derive(Clone, Default)]
struct Easing {
    /// The fixed step that made the move, if one did.
    step: Option<u64>,
    /// The push by moving walls and out of an overlap, which fades in.
    pushed_out: DVec2,
    /// How far the game has moved the body since, which fades in too.
    correction: DVec2,
    /// The axes that the game has teleported along since.
    stopped: BVec2,
}

impl LastMove {
    #[inline]
    pub fn record(&mut self, slide: &Slide, carried: DVec2, step: Option<u64>) {
        self.start = slide.start + slide.pushed_out;
        self.end = slide.position;
        self.easing = Easing { step, pushed_out: slide.pushed_out + carried, ..default() };
        self.legs.clear();
        match slide.path() {
            [only] if !is_arc(only) => {}
            legs => self.legs.extend_from_slice(legs),
        }
    }

    pub fn correct(&mut self, shift: DVec2) {
        self.easing.correction += shift;
    }

    pub fn stop_easing(&mut self, axes: BVec2) {
        self.easing.stopped |= axes;
    }

    /// Where to draw a body that is now at `position`, this `share` of the way through a fixed step.
    pub fn eased(&self, position: DVec2, step: u64, share: f64) -> DVec2 {
        let easing = &self.easing;
        if easing.step != Some(step) {
            return position;
        }
        let off_path = easing.correction * share - easing.pushed_out * (1.0 - share);
        DVec2::select(easing.stopped, position, self.point_at(share) + off_path)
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

    /// The path as points to join with straight lines, from before any push to its end.
    pub fn points(&self) -> impl Iterator<Item = DVec2> + Clone {
        let along_legs = self.legs.iter().flat_map(|leg| {
            let chords = if is_arc(leg) { CHORDS_AN_ARC } else { 1 };
            (0..chords).map(move |chord| leg.point_at(f64::from(chord) / f64::from(chords)))
        });
        let before_push = self.start - self.easing.pushed_out;
        [before_push, self.start].into_iter().chain(along_legs).chain([self.end])
    }
}

fn is_arc(leg: &Leg) -> bool {
    matches!(leg.course, Course::Round { .. })
}
