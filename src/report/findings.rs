//! What an experiment shows, in sentences made from its data.

use super::crossovers::{self, MOST_NAMED, Pair};
use super::reading::{leading, solvers};
use super::words::{Claims, listed};
use crate::analysis::measures;
use crate::results::{Class, Measurement, Quantity, Series};
use crate::units::{self, three_digits};

pub(super) fn of(measurement: &Measurement) -> Vec<String> {
    let mut findings = growth(&solvers(measurement));
    findings.extend(failures(measurement));
    findings.extend(fastest(measurement));
    findings.extend(rivalries(measurement));
    findings.extend(measurement.contenders().filter_map(|series| parallelism(measurement, series)));
    findings.extend(limit(measurement));
    findings
}

fn growth(all: &[&Series]) -> Vec<String> {
    let mut claims = Claims::default();
    all.iter().for_each(|series| claims.add(claim(series), series.variant.clone()));
    claims.sentences(&|claim, names| {
        let claim = if names.len() == 1 { claim.into() } else { plural(claim) };
        format!("{} {claim}.", listed(names))
    })
}

/// What the verdict says of a series, to follow its name.
pub(super) fn claim(series: &Series) -> String {
    let (verdict, classes) = (&series.verdict, series.verdict.classes());
    let measured = Quantity::ALL.map(|quantity| series.by_size(quantity).map(|all| all.growth));
    let heard = || measured.iter().flatten().filter(|growth| growth.best.is_some());
    let theory = series.expected.filter(|&theory| !heard().any(|g| measures::allows(g, theory)));
    match (&verdict.plausible[..], theory, &series.growth.advice) {
        ([], ..) => "has a growth that the data cannot tell".into(),
        (_, Some(theory), _) => format!("grows as {classes}, though theory says {theory}"),
        ([Class::CONSTANT], _, Some(doubt)) => format!("looks flat, but {doubt}"),
        ([Class::CONSTANT], ..) => "does not grow with n".into(),
        _ => format!("grows as {classes}"),
    }
}

fn plural(claim: &str) -> String {
    match claim.split_once(' ').unwrap_or_default() {
        ("has", rest) => format!("have {rest}"),
        ("does", rest) => format!("do {rest}"),
        (verb, rest) => format!("{} {rest}", verb.trim_end_matches('s')),
    }
}

pub(super) fn failures(measurement: &Measurement) -> Vec<String> {
    let mut claims = Claims::default();
    for series in &measurement.series {
        let claim = match (series.failed, leading(series).is_some()) {
            (true, true) => "failed before the largest size",
            (true, false) => "failed, and reached no size",
            (false, false) => "reached no size",
            (false, true) => continue,
        };
        claims.add(claim.into(), measurement.label(series));
    }
    claims.sentences(&|claim, names| format!("{} {claim}.", listed(names)))
}

/// Where one algorithm overtakes another. Where threads start to pay has a sentence of its own.
fn rivalries(measurement: &Measurement) -> Vec<String> {
    let ranked = crossovers::ranked(measurement).into_iter();
    let rivals = ranked.filter(|(pair, _)| matches!(pair, Pair::WithHeadline | Pair::Rivals));
    rivals.take(MOST_NAMED).map(|(_, c)| crossovers::words(measurement, c) + ".").collect()
}

/// The contenders at the largest size that two of them reached, quickest first.
pub(super) fn ranking(measurement: &Measurement) -> Option<(u64, Vec<&Series>)> {
    let ends = measurement.contenders().filter_map(|series| Some(series.points.last()?.n));
    let mut ends: Vec<u64> = ends.collect();
    ends.sort_unstable();
    let n = *ends.iter().rev().nth(1).or(ends.last())?;
    let time = |series: &Series| series.at(n).map(|point| point.time().value);
    let mut ranked: Vec<&Series> = Vec::new();
    for series in measurement.contenders().filter(|series| time(series).is_some()) {
        ranked.insert(ranked.partition_point(|other| time(other) <= time(series)), series);
    }
    Some((n, ranked))
}

fn fastest(measurement: &Measurement) -> Option<String> {
    let (n, ranked) = ranking(measurement)?;
    // A program's own time leaves out what another's wall time has in it.
    ranked.windows(2).all(|pair| pair[0].timed == pair[1].timed).then_some(())?;
    let [first, second, rest @ ..] = &ranked[..] else { return None };
    let (at, time) = (units::size(n), units::seconds(first.at(n)?.time().value));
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

fn parallelism(measurement: &Measurement, series: &Series) -> Option<String> {
    let speedup = series.speedup.filter(|_| series.threads > 1)?;
    let baseline = measurement.baseline_of(series)?;
    let start = match speedup.pays_from {
        Some(n) if n == series.points.first()?.n => "pays at every size measured".into(),
        Some(n) => format!("clearly pays from n = {}", units::size(n)),
        None => "does not clearly pay at these sizes".into(),
    };
    let ceiling = speedup.ceiling.map(|c| format!(", where independent copies gain {c:.2}×"));
    Some(format!(
        "On {} threads {} {start}: at n = {} it is {:.2}× as fast as {}{}.",
        series.threads,
        series.variant,
        units::size(speedup.n),
        speedup.estimate.value,
        measurement.label(baseline),
        ceiling.unwrap_or_default()
    ))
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
