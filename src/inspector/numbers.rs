//! Numbers as people read them.

use collision::{DVec2, Segment, Shape};

/// A number to four significant digits, or to the unit if it has more.
pub fn tidy(value: f64) -> String {
    let decimals = (3.0 - value.abs().log10().floor()).clamp(0.0, 7.0) as usize;
    let text = format!("{value:.decimals$}");
    let text = if decimals > 0 { text.trim_end_matches('0').trim_end_matches('.') } else { &text };
    if text == "-0" { "0" } else { text }.to_owned()
}

/// Two numbers as [`tidy`] gives them or, if they differ by more than rounding and that would not show, with
/// more digits.
pub fn tidy_apart(one: f64, other: f64) -> [String; 2] {
    let short = [one, other].map(tidy);
    if short[0] != short[1] || (one - other).abs() <= 5e-7 * other.abs() {
        return short;
    }
    [one, other].map(|value| (value as f32).to_string())
}

/// A positive number, rounded down to four significant digits. One that is short of them only by rounding is rounded up.
pub fn tidy_down(value: f64) -> f64 {
    let scale = 10f64.powi(3 - value.log10().floor().min(3.0) as i32);
    (value * scale + 1e-6).floor() / scale
}

/// A whole number with no sign, with its digits in threes.
pub fn thousands(whole: impl ToString) -> String {
    let digits: Vec<char> = whole.to_string().chars().collect();
    let groups: Vec<String> = digits.rchunks(3).rev().map(String::from_iter).collect();
    groups.join(",")
}

/// A point as two such numbers.
pub fn pair(point: DVec2) -> String {
    format!("{}, {}", tidy(point.x), tidy(point.y))
}

/// A body's size: "30 wide" for a circle, and "14 by 10" for a box.
pub fn size_of(shape: Shape) -> String {
    let size = shape.size();
    if shape.is_circle() {
        format!("{} wide", tidy(size.x))
    } else {
        format!("{} by {}", tidy(size.x), tidy(size.y))
    }
}

/// The length of the line across a gap, and what it must be for a body to pass, as [`tidy_apart`] gives them.
pub fn gap_and_need(across: Segment, shape: Shape) -> [String; 2] {
    let direction = (across.b - across.a).normalize_or(DVec2::X);
    tidy_apart(across.length(), 2.0 / shape.scale_to_reach(direction))
}

/// Such as "1 wall" or "2 walls".
pub fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_short() {
        assert_eq!(
            [29.9999999, 1200.4, 0.00123456, -1e-12, 0.0, 1e6].map(tidy),
            ["30", "1200", "0.001235", "0", "0", "1000000"]
        );
        assert_eq!([999, 1000, 12_003_040].map(thousands), ["999", "1,000", "12,003,040"]);
        assert_eq!(tidy_apart(29.999, 30.0), ["29.999", "30"]);
        assert_eq!(tidy_apart(29.9999999999, 30.0), ["30", "30"]);
    }
}
