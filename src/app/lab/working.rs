//! The lab's numbers and words, apart from how they are shown.

use collision::{DVec2, Intersection, Segment, Straddle, straddle};

use wallslide::inspector::numbers::{thousands, tidy};

/// One half of the test: the ends of one segment, over the other as the ground.
pub struct Standing {
    /// Cross products or, normalised, heights.
    pub values: [f64; 2],
    pub meaning: String,
}

impl Standing {
    pub fn product(&self) -> f64 {
        self.values[0] * self.values[1] + 0.0
    }
}

/// `ground` is 0 for `ab` and 1 for `cd`.
pub fn standing(
    test: &Straddle,
    pair: [Segment; 2],
    ground: usize,
    is_normalised: bool,
) -> Standing {
    let (crosses, [first, second], base) =
        [(test.over_ab, ["c", "d"], "ab"), (test.over_cd, ["a", "b"], "cd")][ground];
    let length = pair[ground].length();
    let side = |cross: f64| {
        if cross > 0.0 {
            "in the air"
        } else if cross < 0.0 {
            "underground"
        } else {
            "on the ground"
        }
    };
    let [p, q] = crosses.map(side);
    let meaning = if length == 0.0 {
        format!(
            "Zero: {base} has no length, so it has no sides. Only a point on the other segment can touch it."
        )
    } else if crosses == [0.0; 2] {
        format!(
            "Zero: {first} and {second} are both on the ground, so it comes down to where they are along it."
        )
    } else if crosses.contains(&0.0) {
        format!(
            "Zero: {first} is {p} and {second} is {q}. They touch if that end is between the ends of {base}."
        )
    } else if p == q {
        format!(
            "Positive: {first} and {second} are both {p}, so {first}{second} cannot cross {base}."
        )
    } else {
        format!(
            "Negative: {first} is {p} and {second} is {q}, so {first}{second} straddles the line through {base}."
        )
    };
    Standing {
        values: crosses
            .map(|cross| if is_normalised && length > 0.0 { cross / length } else { cross }),
        meaning,
    }
}

pub fn conclusion(intersection: Intersection) -> String {
    let place = |point: DVec2| format!("({}, {})", number(point.x), number(point.y));
    match intersection {
        Intersection::Apart => "Apart: no point is shared.".to_owned(),
        Intersection::Crossing(point) => {
            format!("Crossing at {}: each straddles the other.", place(point))
        }
        Intersection::Touching(point) => format!("Touching at {}.", place(point)),
        Intersection::Overlapping(shared) => {
            format!("Overlapping from {} to {}.", place(shared.a), place(shared.b))
        }
    }
}

/// The test as it is usually written: its four rounded cross products, and whether it says "crossing".
pub fn plain_test([ab, cd]: [Segment; 2]) -> ([[f64; 2]; 2], bool) {
    let over = |ground: Segment, other: Segment| {
        [other.a, other.b].map(|end| (ground.b - ground.a).perp_dot(end - ground.a))
    };
    let crosses = [over(ab, cd), over(cd, ab)];
    (crosses, crosses.iter().all(|[p, q]| p * q < 0.0))
}

/// A number whose sign always shows, however small it is, with its thousands grouped.
pub fn number(value: f64) -> String {
    if value != 0.0 && !(1e-3..1e15).contains(&value.abs()) {
        return format!("{value:.2e}");
    }
    if value.abs() < 1e4 {
        return tidy(value);
    }
    let sign = if value < 0.0 { "-" } else { "" };
    let digits = format!("{:.0}", value.abs());
    format!("{sign}{}", thousands(digits))
}

/// A point near `point` that is exactly on the line through `line`. Between ends such as 90.6 there may be no such `f64`.
pub fn onto_line(line: Segment, point: DVec2, within: f64) -> Option<DVec2> {
    let span = line.b - line.a;
    let share = (point - line.a).dot(span) / span.length_squared();
    let is_exact = |place: DVec2| {
        straddle(line, Segment::new(place, place)).is_ok_and(|test| test.over_ab[0] == 0.0)
    };
    // Shares with few binary digits are the likeliest to leave nothing to round.
    let shares = [32.0, 128.0, 1024.0].into_iter().flat_map(|steps: f64| {
        // The nearest first: 0, -1, 1, -2 and so on.
        let offsets = (0..17).map(|n| if n % 2 == 0 { n / 2 } else { -1 - n / 2 });
        offsets.map(move |offset| ((share * steps).round() + f64::from(offset)) / steps)
    });
    shares
        .map(|share| line.a + span * share)
        .find(|&place| place.distance(point) < within && is_exact(place))
}

#[cfg(test)]
mod tests {
    use collision::Verdict;

    use super::super::presets::PRESETS;
    use super::*;

    fn preset(number: usize) -> ([Segment; 2], Straddle) {
        let [a, b, c, d] = PRESETS[number].points();
        let pair = [Segment::new(a, b), Segment::new(c, d)];
        (pair, straddle(pair[0], pair[1]).unwrap())
    }

    #[test]
    fn the_worked_example_shows_its_products_and_heights() {
        let (pair, test) = preset(0);
        assert_eq!(
            [0, 1].map(|ground| number(standing(&test, pair, ground, false).product())),
            ["-177,529,408", "-178,229,248"]
        );
        let normalised = standing(&test, pair, 0, true);
        assert_eq!(normalised.values.map(number), ["-38.52", "43.85"]);
        assert_eq!(
            normalised.meaning,
            "Negative: c is underground and d is in the air, so cd straddles the line through ab."
        );
    }

    #[test]
    fn the_presets_show_their_verdicts_and_every_pattern_of_signs() {
        for (number, shown) in PRESETS.iter().enumerate() {
            let (_, test) = preset(number);
            assert_eq!(test.intersection.verdict(), shown.verdict, "{}", shown.name);
        }
        let signs = |(pair, test)| {
            [0, 1].map(|ground| standing(&test, pair, ground, false).product() < 0.0)
        };
        assert_eq!(
            [0, 1, 2, 3].map(preset).map(signs),
            [[true, true], [true, false], [false, true], [false, false]]
        );
    }

    #[test]
    fn plain_floating_point_gets_the_last_preset_wrong() {
        let (pair, test) = preset(PRESETS.len() - 1);
        let (crosses, says_crossing) = plain_test(pair);
        assert!(says_crossing && crosses[0][0] < 0.0 && test.over_ab[0] > 0.0);
        assert!(number(crosses[0][0]).starts_with('-'));
    }

    #[test]
    fn snapping_to_a_slanted_line_touches_it_exactly() {
        let line = Segment::new([90.0, 50.0], [310.0, 177.0]);
        for share in 1..40 {
            let pointer = line.a.lerp(line.b, f64::from(share) / 40.0) + 1.0;
            let point = onto_line(line, pointer, 4.5).unwrap();
            assert_eq!(
                collision::verdict(line, Segment::new(point, [0.0, 999.0])),
                Ok(Verdict::Touching)
            );
        }
        assert_eq!(onto_line(line, DVec2::new(400.0, 0.0), 4.5), None);
    }
}
