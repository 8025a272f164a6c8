//! Crossovers in words and as a table. Nine variants may have a dozen, so sentences are for a few.

use super::reading::headline;
use super::table::{Column, Table};
use crate::results::{Crossover, Measurement, Series};
use crate::units;

/// How many get a sentence below a table, or an entry in a legend.
pub(super) const MOST_NAMED: usize = 3;

/// How the two variants of a crossover are related. The kinds that interest a reader most come
/// first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pair {
    /// The experiment's headline and another algorithm, on as many threads.
    WithHeadline,
    /// Two other algorithms on as many threads.
    Alternatives,
    /// A parallel variant and its sequential baseline.
    WithBaseline,
    /// Different algorithms on different threads.
    Unlike,
}

/// All crossovers, by their kind of pair and then by size.
pub(super) fn ranked(measurement: &Measurement) -> Vec<(Pair, &Crossover)> {
    let headline = headline(measurement).map(|series| &series.variant);
    let is_baseline = |a: &Series, b: &Series| a.baseline.as_ref() == Some(&b.variant);
    let pair = |crossover: &Crossover| {
        let a = measurement.variant(&crossover.winner)?;
        let b = measurement.variant(&crossover.loser)?;
        Some(match a.threads == b.threads {
            _ if is_baseline(a, b) || is_baseline(b, a) => Pair::WithBaseline,
            true if [Some(&a.variant), Some(&b.variant)].contains(&headline) => Pair::WithHeadline,
            true => Pair::Alternatives,
            false => Pair::Unlike,
        })
    };
    let mut ranked = Vec::new();
    for kind in [Pair::WithHeadline, Pair::Alternatives, Pair::WithBaseline, Pair::Unlike] {
        let of_kind = measurement.crossovers.iter().filter(|c| pair(c) == Some(kind));
        ranked.extend(of_kind.map(|crossover| (kind, crossover)));
    }
    ranked
}

/// `karatsuba is faster than schoolbook above about 48 limbs`.
pub(super) fn words(measurement: &Measurement, crossover: &Crossover) -> String {
    let Crossover { winner, loser, n, .. } = crossover;
    let size = |n: u64| match measurement.unit.as_str() {
        "" => format!("n = {}", units::size(n)),
        unit => format!("{} {}", units::size(n), if n == 1 { units::singular(unit) } else { unit }),
    };
    let undoes =
        |later: &&Crossover| later.n > *n && (&later.winner, &later.loser) == (loser, winner);
    match measurement.crossovers.iter().find(undoes) {
        Some(end) => {
            format!("{winner} is faster than {loser} from about {} to {}", size(*n), size(end.n))
        }
        None => format!("{winner} is faster than {loser} above about {}", size(*n)),
    }
}

/// How many of the `ranked` crossovers get a sentence. Among many variants, some parallel one is
/// bound to overtake some unrelated sequential one, which is of little interest.
pub(super) fn named(measurement: &Measurement, ranked: &[(Pair, &Crossover)]) -> usize {
    let are_few = measurement.contenders().count() <= MOST_NAMED;
    ranked.iter().take(MOST_NAMED).filter(|(pair, _)| are_few || *pair != Pair::Unlike).count()
}

/// A sentence for each of the first few, and one that counts the rest.
pub(super) fn notes(measurement: &Measurement) -> Vec<String> {
    let ranked = ranked(measurement);
    let (named, rest) = ranked.split_at(named(measurement, &ranked));
    let mut notes: Vec<String> = named.iter().map(|(_, c)| words(measurement, c) + ".").collect();
    if !rest.is_empty() {
        let sizes =
            units::plural(rest.len() as u64, if named.is_empty() { "size" } else { "more size" });
        notes.push(format!(
            "The page and --wide list {sizes} at which one variant overtakes another."
        ));
    }
    notes
}

/// All of them, if there are any.
pub(super) fn table(measurement: &Measurement) -> Option<Table> {
    let ranked = ranked(measurement);
    let column = |title: &str, numeric: bool, cell: fn(&Crossover) -> String| {
        Column::new(title, numeric, ranked.iter().map(|(_, crossover)| cell(crossover)).collect())
    };
    let columns = vec![
        column("variant", false, |crossover| crossover.winner.clone()),
        column("is faster than", false, |crossover| crossover.loser.clone()),
        column("above about n", true, |crossover| units::size(crossover.n)),
        column("somewhere from", true, interval),
    ];
    (!ranked.is_empty()).then_some(Table { columns, notes: Vec::new() })
}

fn interval(crossover: &Crossover) -> String {
    format!("{} to {}", units::size(crossover.low), units::size(crossover.high))
}
