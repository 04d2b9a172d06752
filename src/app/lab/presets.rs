//! A pair of segments for each case of the test.

use collision::DVec2;
use collision::Verdict::{self, Apart, Crossing, Overlapping, Touching};

pub struct Preset {
    pub name: &'static str,
    points: [[f64; 2]; 4],
    /// The verdict that it is there to show.
    pub verdict: Verdict,
}

impl Preset {
    /// a, b, c and d.
    pub fn points(&self) -> [DVec2; 4] {
        self.points.map(DVec2::from)
    }
}

pub const PRESETS: [Preset; 11] = [
    Preset {
        name: "Worked example: both straddle",
        points: [[280.0, 90.6], [600.0, 38.4], [400.0, 32.0], [480.0, 102.4]],
        verdict: Crossing,
    },
    Preset {
        name: "cd straddles the line, but misses ab",
        points: [[0.0, 0.0], [192.0, 32.0], [272.0, -48.0], [304.0, 128.0]],
        verdict: Apart,
    },
    Preset {
        name: "ab straddles the line, but misses cd",
        points: [[0.0, 0.0], [320.0, 32.0], [144.0, 64.0], [176.0, 176.0]],
        verdict: Apart,
    },
    Preset {
        name: "Neither straddles",
        points: [[0.0, 0.0], [320.0, 32.0], [48.0, 112.0], [256.0, 160.0]],
        verdict: Apart,
    },
    Preset {
        name: "T-junction",
        points: [[0.0, 0.0], [320.0, 64.0], [160.0, 32.0], [128.0, 176.0]],
        verdict: Touching,
    },
    Preset {
        name: "Shared end",
        points: [[0.0, 0.0], [224.0, 32.0], [224.0, 32.0], [320.0, 160.0]],
        verdict: Touching,
    },
    Preset {
        name: "On one line, apart",
        points: [[0.0, 0.0], [128.0, 32.0], [192.0, 48.0], [320.0, 80.0]],
        verdict: Apart,
    },
    Preset {
        name: "On one line, overlapping",
        points: [[0.0, 0.0], [192.0, 48.0], [128.0, 32.0], [320.0, 80.0]],
        verdict: Overlapping,
    },
    Preset {
        name: "Zero length, on the other",
        points: [[0.0, 0.0], [320.0, 64.0], [160.0, 32.0], [160.0, 32.0]],
        verdict: Touching,
    },
    Preset {
        name: "Zero length, off the other",
        points: [[0.0, 0.0], [320.0, 64.0], [160.0, 96.0], [160.0, 96.0]],
        verdict: Apart,
    },
    Preset {
        name: "Floating point gets it wrong",
        points: [[2.6, 13.3], [313.6, 74.3], [189.2, 49.9], [149.2, 169.9]],
        verdict: Apart,
    },
];
