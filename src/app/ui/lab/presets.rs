//! A pair of segments for each case of the test.

use collision::Verdict::{self, Apart, Crossing, Overlapping, Touching};

/// A name, the points a, b, c and d, and the verdict that it is there to show.
pub const PRESETS: [(&str, [[f64; 2]; 4], Verdict); 11] = [
    (
        "Worked example: both straddle",
        [[280.0, 90.6], [600.0, 38.4], [400.0, 32.0], [480.0, 102.4]],
        Crossing,
    ),
    (
        "cd straddles the line, but misses ab",
        [[0.0, 0.0], [192.0, 32.0], [272.0, -48.0], [304.0, 128.0]],
        Apart,
    ),
    (
        "ab straddles the line, but misses cd",
        [[0.0, 0.0], [320.0, 32.0], [144.0, 64.0], [176.0, 176.0]],
        Apart,
    ),
    ("Neither straddles", [[0.0, 0.0], [320.0, 32.0], [48.0, 112.0], [256.0, 160.0]], Apart),
    ("T-junction", [[0.0, 0.0], [320.0, 64.0], [160.0, 32.0], [128.0, 176.0]], Touching),
    ("Shared end", [[0.0, 0.0], [224.0, 32.0], [224.0, 32.0], [320.0, 160.0]], Touching),
    ("On one line, apart", [[0.0, 0.0], [128.0, 32.0], [192.0, 48.0], [320.0, 80.0]], Apart),
    (
        "On one line, overlapping",
        [[0.0, 0.0], [192.0, 48.0], [128.0, 32.0], [320.0, 80.0]],
        Overlapping,
    ),
    (
        "Zero length, on the other",
        [[0.0, 0.0], [320.0, 64.0], [160.0, 32.0], [160.0, 32.0]],
        Touching,
    ),
    (
        "Zero length, off the other",
        [[0.0, 0.0], [320.0, 64.0], [160.0, 96.0], [160.0, 96.0]],
        Apart,
    ),
    (
        "Floating point gets it wrong",
        [[2.6, 13.3], [313.6, 74.3], [189.2, 49.9], [149.2, 169.9]],
        Apart,
    ),
];
