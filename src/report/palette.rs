//! Which series share a colour.

use crate::results::{Measurement, Series};

/// The place in the palette of each of `measurement`'s first `count` series. A variant without a
/// fixed one takes its baseline's if it is that baseline's first parallel form, and else the first
/// free one.
pub(super) fn places(measurement: &Measurement, count: usize) -> Vec<usize> {
    let all = &measurement.series[..count.min(measurement.series.len())];
    let fixed: Vec<usize> =
        all.iter().filter_map(|series| series.colour.map(usize::from)).collect();
    let leader = |series: &Series| {
        let first_form = all.iter().find(|other| other.baseline == series.baseline);
        let is_first = first_form.is_some_and(|first| first.variant == series.variant);
        let baseline = series.baseline.as_ref().filter(|_| is_first && series.colour.is_none());
        let named = |name: &String| all.iter().position(|other| other.variant == *name);
        baseline.and_then(named).or_else(|| named(&series.variant)).unwrap_or(0)
    };
    let mut free = (0..).filter(|place| !fixed.contains(place));
    let mut given: Vec<Option<usize>> = all.iter().map(|s| s.colour.map(usize::from)).collect();
    let place = |series: &Series| {
        *given[leader(series)].get_or_insert_with(|| free.next().unwrap_or_default())
    };
    all.iter().map(place).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn baselines_and_threads_share_a_place_and_fixed_places_stay_free() {
        let series = [
            ("a", None, None),
            ("a-wide", Some("a"), None),
            ("a-wide", Some("a"), None),
            ("other", Some("a"), None),
            ("fixed", None, Some(0)),
            ("orphan", Some("gone"), None),
        ];
        let series = series.map(|(variant, baseline, colour)| Series {
            variant: variant.into(),
            baseline: baseline.map(Into::into),
            colour,
            ..Series::default()
        });
        let measurement = Measurement { series: series.into(), ..Measurement::default() };
        assert_eq!(places(&measurement, 24), [1, 1, 1, 2, 0, 3]);
    }
}
