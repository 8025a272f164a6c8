//! What stands below an experiment's table.

use super::gaps;
use super::reading::is_adjusted;
use super::words::{Claims, listed};
use crate::analysis::{measures, waiting};
use crate::results::{Measurement, Series, Timed};
use crate::units::{self, three_digits};

/// What a reader must know to read the table rightly.
pub(super) fn of(measurement: &Measurement) -> Vec<String> {
    let mut claims = Claims::default();
    for series in &measurement.series {
        for caveat in caveats(measurement, series) {
            claims.add(caveat, measurement.label(series));
        }
    }
    let mut notes = claims.sentences(&|caveat, names| match names.len() {
        all @ 3.. if all == measurement.series.len() => format!("Every series: {caveat}."),
        _ => format!("{}: {caveat}.", listed(names)),
    });
    notes.extend(
        gaps::clauses(&measurement.gaps)
            .iter()
            .map(|gap| format!("Not everything was measured: {gap}.")),
    );
    if measurement.series.iter().any(is_adjusted) {
        notes.push(
            "The machine's speed varied during the run, and the times are corrected for that."
                .into(),
        );
    }
    notes
}

/// The warnings as sentences.
pub(super) fn warnings(measurement: &Measurement) -> Vec<String> {
    let sentence = |warning: &String| format!("Warning: {}.", warning.trim_end_matches('.'));
    measurement.warnings.iter().map(sentence).collect()
}

/// The work and span of each parallel recursion, and what each poor speed-up loses.
pub(super) fn shapes(measurement: &Measurement) -> Vec<String> {
    let note = |series: &Series| {
        let shape = series.shape.as_ref().filter(|_| series.baseline.is_some())?;
        Some(format!(
            "{}: at n = {} it makes {} {} in all (its work), and {} of them must follow one another \
             (its span). So it can keep at most {} cores busy. Parts of up to n = {} stay on one thread.",
            measurement.label(series),
            units::size(shape.n),
            units::count(shape.work as f64),
            shape.unit,
            units::count(shape.span as f64),
            three_digits(shape.work as f64 / shape.span.max(1) as f64),
            units::size(shape.grain),
        ))
    };
    let loss =
        |s: &Series| Some(format!("{}: {}.", measurement.label(s), super::speedup::shares(s)?));
    measurement.contenders().flat_map(|series| [note(series), loss(series)]).flatten().collect()
}

fn caveats(measurement: &Measurement, series: &Series) -> Vec<String> {
    let end = |series: &Series| series.points.last().map(|point| point.n);
    let with_baseline =
        measurement.baseline_of(series).is_some_and(|baseline| end(baseline) == end(series));
    let stopped = series.stopped.as_ref().filter(|_| series.failed || !with_baseline);
    let elsewhere = series.speedup.filter(|speedup| Some(speedup.n) != end(series));
    let is_comparison = measurement.is_comparison_at_one_size();
    let is_too_quick =
        !series.points.is_empty() && series.points.iter().all(|point| point.too_quick);
    let caveats = [
        measures::disagreement(series).map(|disagreement| disagreement.to_string()),
        measures::advice(series).filter(|_| !is_comparison && !is_too_quick),
        super::speedup::use_of_cores(series),
        waiting::goes_by_cpu_time(measurement, series).then(|| {
            "the machine was busy, so the times are CPU times, without the waiting for a core"
                .into()
        }),
        stopped.cloned(),
        elsewhere.map(|at| {
            format!(
                "its speed-up is for n = {}, the largest size that the sequential variant reached",
                units::size(at.n)
            )
        }),
        (series.timed == Some(Timed::ByItself))
            .then(|| "the times are those that the program reported".into()),
        series.growth.overhead_s.map(|overhead| {
            format!(
                "{} of each call does not depend on n, and is left out of the verdict",
                units::seconds(overhead)
            )
        }),
    ];
    caveats.into_iter().flatten().collect()
}
