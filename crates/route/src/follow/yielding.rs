//! Leaving room for the moves of other bodies.

use collision::DVec2;

/// Rounds of projection, which settle all but the tightest spots.
const PASSES: usize = 4;

/// A move may take this share of its length more than it is allowed, before others are tried.
const TOLERATED: f64 = 0.05;

/// How much worse it is to be in another's way than to lose ground.
const COURTESY: f64 = 8.0;

/// The cosine and sine of a twelfth of a turn.
const TWELFTH: DVec2 = DVec2::new(0.866_025_403_784_438_6, 0.5);

/// How far a body may go towards another. Below zero, it must draw back.
#[derive(Clone, Copy)]
pub struct Allowance {
    /// A unit vector.
    pub towards: DVec2,
    pub most: f64,
}

impl Allowance {
    fn excess(self, by: DVec2) -> f64 {
        (self.towards.dot(by) - self.most).max(0.0)
    }
}

/// The move most like `wanted` that keeps to the allowances, which come in order of importance, and what the
/// walls will make of it. `slid` tells that for any move.
pub fn yielded(
    wanted: DVec2,
    allowances: impl Iterator<Item = Allowance> + Clone,
    slid: impl Fn(DVec2) -> DVec2,
) -> (DVec2, DVec2) {
    let speed = wanted.length();
    let mut by = wanted;
    for _ in 0..PASSES {
        let before = by;
        for allowance in allowances.clone() {
            by -= allowance.towards * allowance.excess(by);
        }
        if by == before {
            break;
        }
    }
    let by = by.clamp_length_max(speed);
    let mut best = (by, slid(by));
    if allowances.clone().all(|allowance| allowance.excess(best.1) <= TOLERATED * speed) {
        return best;
    }

    // A wall has turned it back into another's way, or it is pressed from two sides.
    let cost = |moved: DVec2| {
        let excesses = allowances
            .clone()
            .map(|allowance| allowance.excess(moved))
            .filter(|&excess| excess > 0.0);
        let weighed: f64 = excesses.zip(1..).map(|(excess, rank)| excess / f64::from(rank)).sum();
        COURTESY * weighed - moved.dot(wanted) / speed
    };
    let mut least = cost(best.1);
    let turned = std::iter::successors(Some(wanted), |&by| Some(TWELFTH.rotate(by)));
    for by in turned.take(12).chain([DVec2::ZERO]) {
        let moved = slid(by);
        if cost(moved) < least {
            least = cost(moved);
            best = (by, moved);
        }
    }
    best
}
