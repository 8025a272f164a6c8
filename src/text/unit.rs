//! Units of time, as they stand in headers and cells.

/// The seconds in one `unit`, if that is a unit of time.
pub(crate) fn seconds_in(unit: &str) -> Option<f64> {
    let unit = unit.to_lowercase();
    let unit = unit.trim_end_matches('.');
    let prefix =
        ["seconds", "second", "sekunden", "secondes", "segundos", "secs", "sec", "sek", "s"]
            .iter()
            .find_map(|second| unit.strip_suffix(second));
    match (prefix, unit) {
        (Some(""), _) => Some(1.0),
        (Some("m" | "milli" | "mili"), _) => Some(1e-3),
        (Some("u" | "µ" | "μ" | "micro" | "mikro"), _) => Some(1e-6),
        (Some("n" | "nano"), _) => Some(1e-9),
        (Some("p" | "pico"), _) => Some(1e-12),
        (_, "min" | "mins" | "minute" | "minutes" | "minuten") => Some(60.0),
        (_, "h" | "hour" | "hours" | "stunden") => Some(3600.0),
        _ => None,
    }
}
