//! Numbers as people read them.

use collision::DVec2;

/// A number to four significant digits, or to the unit if it has more.
pub fn tidy(value: f64) -> String {
    let decimals = (3.0 - value.abs().log10().floor()).clamp(0.0, 7.0) as usize;
    let text = format!("{value:.decimals$}");
    let text = if decimals > 0 { text.trim_end_matches('0').trim_end_matches('.') } else { &text };
    if text == "-0" { "0" } else { text }.to_owned()
}

/// A point as two such numbers.
pub fn pair(point: DVec2) -> String {
    format!("{}, {}", tidy(point.x), tidy(point.y))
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
    }
}
