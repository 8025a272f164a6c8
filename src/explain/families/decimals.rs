//! Floats as text, without the digits that only rounding errors fill.

/// `value`, rounded at the place where `scale` has its last of so many significant `digits`.
pub(super) fn significant(value: f64, scale: f64, digits: i32) -> String {
    let magnitude = if scale > 0.0 { scale.log10().floor() as i32 } else { 0 };
    if !(-9..18).contains(&magnitude) {
        // In two steps, because 10^magnitude alone may be too small for a float.
        let [first, second] =
            [magnitude / 2, magnitude - magnitude / 2].map(|part| 10f64.powi(part));
        let mantissa = significant(value / first / second, 1.0, digits);
        return if mantissa == "0" { mantissa } else { format!("{mantissa}e{magnitude}") };
    }
    let decimals = (digits - 1 - magnitude).max(0) as usize;
    let text = format!("{value:.decimals$}");
    match if decimals > 0 { text.trim_end_matches('0').trim_end_matches('.') } else { &text } {
        "-0" => "0".into(),
        text => text.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_errors_vanish_and_whole_numbers_stay_whole() {
        let cases =
            [(0.1 + 0.2, 1.0), (-1e-16, 8.0), (2.41421, 36.0), (1234500.0, 2e6), (2.5e-30, 3e-30)];
        let texts = cases.map(|(value, scale)| significant(value, scale, 4));
        assert_eq!(texts, ["0.3", "0", "2.41", "1234500", "2.5e-30"]);
        assert_eq!(significant(2.5e-320, 2.5e-320, 3), "2.5e-320");
    }
}
