//! Units of time, as they stand in headings and cells.

/// Longest first, so that a prefix is never taken for a part of the word.
const SECONDS: [&str; 10] =
    ["sekunden", "secondes", "segundos", "seconds", "secondi", "second", "secs", "sec", "sek", "s"];

/// The seconds in one `unit`, if that is a unit of time.
pub(crate) fn seconds_in(unit: &str) -> Option<f64> {
    let unit = unit.to_lowercase();
    let unit = unit.trim_end_matches('.');
    match (SECONDS.iter().find_map(|second| unit.strip_suffix(second)), unit) {
        (Some(""), _) => Some(1.0),
        (Some("m" | "milli" | "mili"), _) => Some(1e-3),
        // `Âµ` is a µ that was once read in the wrong encoding.
        (Some("u" | "µ" | "μ" | "âµ" | "micro" | "mikro"), _) => Some(1e-6),
        (Some("n" | "nano"), _) => Some(1e-9),
        (Some("p" | "pico"), _) => Some(1e-12),
        (_, "min" | "mins" | "minute" | "minutes" | "minuten") => Some(60.0),
        (_, "h" | "hour" | "hours" | "stunden") => Some(3600.0),
        _ => None,
    }
}

/// Parts a cell such as `12 µs` or `20k` into its number and the letters after it.
pub(crate) fn split_unit(cell: &str) -> (&str, &str) {
    let number = cell.trim_end_matches(char::is_alphabetic);
    (number.trim_end(), &cell[number.len()..])
}

/// Parts a heading such as `Zeit [ms]`, `time_ns`, `timeMs` or `time in µs` into its name and the
/// seconds in its unit.
pub(crate) fn unit_of_heading(heading: &str) -> (&str, Option<f64>) {
    let is_gap = |c: char| " _-/([,.:".contains(c);
    let text = heading.trim_end_matches([')', ']', ' ', '.', ':']);
    let bracketed = heading[text.len()..].contains([')', ']']);
    // Go, Java and Google Benchmark spell the time of one call as `ns/op`.
    let text = ["/op", "/iter", "/call"].iter().find_map(|s| text.strip_suffix(s)).unwrap_or(text);
    let mut start = text.trim_end_matches(char::is_alphabetic).len();
    if seconds_in(&text[start..]).is_none() {
        start = text.rfind(|c: char| c.is_ascii_uppercase()).unwrap_or(0).max(start);
        if !text[..start].ends_with(char::is_lowercase) {
            return (heading, None);
        }
    }
    let (name, unit) = text.split_at(start);
    // `time_min` is more often a minimum than minutes, and `MB/s` is a rate.
    let doubtful = ["min", "h"].iter().any(|word| unit.eq_ignore_ascii_case(word)) && !bracketed;
    let rate = name.ends_with('/') && is_rate(name.trim_end_matches('/'));
    let possessive = name.ends_with(['\'', '’']);
    match seconds_in(unit) {
        Some(seconds) if !doubtful && !rate && !possessive => {
            let name = name.trim_end_matches(is_gap);
            (name.strip_suffix(" in").or(name.strip_suffix("_in")).unwrap_or(name), Some(seconds))
        }
        _ => (heading, None),
    }
}

/// Whether `numerator/s` counts something a second. `t/s` and `time/s` are how physicists give a unit.
fn is_rate(numerator: &str) -> bool {
    let word = numerator.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or("").to_lowercase();
    let bytes = word.len() <= 3 && word.ends_with('b');
    bytes || word.ends_with('s') || ["op", "it", "elem", "flop"].contains(&word.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headings_give_up_their_units() {
        let cases = [
            ("Zeit [ms]", "Zeit", 1e-3),
            ("time_ns", "time", 1e-9),
            ("Time in µs", "Time", 1e-6),
            ("elapsedMillis", "elapsed", 1e-3),
            ("t/s", "t", 1.0),
            ("std::sort (min)", "std::sort", 60.0),
            ("seconds", "", 1.0),
            ("ns/op", "", 1e-9),
        ];
        for (heading, name, seconds) in cases {
            assert_eq!(unit_of_heading(heading), (name, Some(seconds)));
        }
        for heading in
            ["items", "runs", "min", "time_min", "MB/s", "ops/s", "BFS", "DNS", "Kadane's", ""]
        {
            assert_eq!(unit_of_heading(heading), (heading, None));
        }
    }
}
