//! What an experiment shows, in sentences made from its data.

use crate::analysis::witnesses;
use crate::results::{Class, Measurement, Series};
use crate::units::{self, three_digits};

/// More names than this in one sentence are counted, not listed.
const MOST_NAMES: usize = 12;

pub(super) fn of(measurement: &Measurement) -> Vec<String> {
    let mut findings = growth(measurement);
    findings.extend(fastest(measurement));
    findings.extend(parallelism(measurement));
    findings.extend(limit(measurement));
    findings
}

/// The series that solve the problem; of a variant's, the one with the most threads.
fn contenders(measurement: &Measurement) -> impl Iterator<Item = &Series> {
    measurement.series.iter().filter(|series| {
        let widest = measurement.variant(&series.variant).map(|widest| widest.threads);
        !series.limit && !series.points.is_empty() && widest == Some(series.threads)
    })
}

fn listed(names: &[&str]) -> String {
    match names {
        [] => String::new(),
        [only] => (*only).into(),
        _ if names.len() > MOST_NAMES => format!("{} and {} others", names[0], names.len() - 1),
        [others @ .., last] => format!("{} and {last}", others.join(", ")),
    }
}

fn growth(measurement: &Measurement) -> Vec<String> {
    let mut groups: Vec<(String, Vec<&str>)> = Vec::new();
    for series in contenders(measurement) {
        let claim = match series.expected {
            _ if series.growth.plausible.is_empty() => String::new(),
            Some(theory) if !witnesses::allows(&series.growth, theory) => {
                format!("{} on the clock, though theory says {theory}", series.growth.classes())
            }
            _ if series.growth.best == Some(Class::CONSTANT) => series.growth.to_string(),
            _ => series.growth.classes(),
        };
        match groups.iter_mut().find(|(known, _)| *known == claim) {
            Some((_, names)) => names.push(&series.variant),
            None => groups.push((claim, vec![&series.variant])),
        }
    }
    let sentence = |(claim, names): &(String, Vec<&str>)| match (claim.as_str(), names.len()) {
        ("", _) => format!("The data cannot tell the growth of {}.", listed(names)),
        ("1", _) => format!("The time of {} does not grow with n.", listed(names)),
        _ if let Some(doubt) = claim.strip_prefix("1: ") => {
            format!("The time of {} is flat, but {doubt}.", listed(names))
        }
        (_, 1) => format!("{} grows as {claim}.", listed(names)),
        _ => format!("{} grow as {claim}.", listed(names)),
    };
    groups.iter().map(sentence).collect()
}

/// The contenders at the largest size that two of them reached, quickest first.
fn ranking(measurement: &Measurement) -> Option<(u64, Vec<&Series>)> {
    let mut ends: Vec<u64> =
        contenders(measurement).filter_map(|s| Some(s.points.last()?.n)).collect();
    ends.sort_unstable();
    let n = *ends.iter().rev().nth(1).or(ends.last())?;
    let mut ranked: Vec<(f64, &Series)> = contenders(measurement)
        .filter_map(|series| Some((series.at(n)?.median_s, series)))
        .collect();
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    Some((n, ranked.into_iter().map(|(_, series)| series).collect()))
}

fn fastest(measurement: &Measurement) -> Option<String> {
    let (n, ranked) = ranking(measurement)?;
    // A program's own time leaves out what another's wall time has in it.
    ranked.windows(2).all(|pair| pair[0].timed == pair[1].timed).then_some(())?;
    let [first, second, rest @ ..] = &ranked[..] else { return None };
    let (at, time) = (units::size(n), units::seconds(first.at(n)?.median_s));
    let lead = first.speedup_over(second, n)?;
    let times = |other: &Series| {
        Some(format!(
            "{}× as fast as {}",
            three_digits(first.speedup_over(other, n)?.value),
            other.variant
        ))
    };
    let slowest = rest.last().and_then(|last| times(last));
    let slowest = slowest.map(|gap| format!(", and {gap}")).unwrap_or_default();
    Some(match lead.low > 1.0 {
        true => format!(
            "At n = {at}, {} is the fastest, in {time}: {}{slowest}.",
            first.variant,
            times(second)?
        ),
        false => format!(
            "At n = {at}, {} ({time}) is too close to {} to call{slowest}.",
            first.variant, second.variant
        ),
    })
}

fn parallelism(measurement: &Measurement) -> impl Iterator<Item = String> {
    contenders(measurement).filter(|series| series.threads > 1).filter_map(|series| {
        let (speedup, twin) = (series.speedup?, measurement.baseline_of(series)?);
        let start = match speedup.pays_from {
            Some(n) if n == series.points[0].n => "pays at every size measured".into(),
            Some(n) => format!("pays from n = {}", units::size(n)),
            None => "does not clearly pay at these sizes".into(),
        };
        let ceiling = speedup.ceiling.map(|c| format!(", where independent copies gain {c:.2}×"));
        Some(format!(
            "On {} threads {} {start}: at n = {} it is {:.2}× as fast as {}{}.",
            series.threads,
            series.variant,
            units::size(speedup.n),
            speedup.estimate.value,
            measurement.label(twin),
            ceiling.unwrap_or_default()
        ))
    })
}

/// The limit is taken on one thread, so it is held against the quickest variant on one thread.
fn limit(measurement: &Measurement) -> Option<String> {
    let limit = measurement.series.iter().find(|series| series.limit)?;
    let best = ranking(measurement)?.1.into_iter().find(|series| series.threads == 1)?;
    let (n, distance) = limit.last_speedup_over(best)?;
    let (n, name, limit) = (units::size(n), &best.variant, &limit.variant);
    Some(match distance.value > 1.05 {
        true => format!(
            "At n = {n}, {name} takes {}× the time of {limit}, which only touches the same bytes: \
             that is the physical limit for one thread.",
            three_digits(distance.value)
        ),
        false => format!(
            "At n = {n}, {name} is at the physical limit for one thread: it is no slower than \
             {limit}, which only touches the same bytes."
        ),
    })
}
