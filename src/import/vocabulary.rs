//! What people call their columns and parameters.

use crate::import::text::unit_of_heading;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// n. Of several, the lowest rank is meant.
    Size(usize),
    /// A time that names no variant. Of several, the lowest rank is meant.
    Time(usize),
    /// One of several times of the same thing: `run 1`, `run 2`.
    Repeat,
    Threads,
    Variant,
    Experiment,
    Unit,
    /// Tells samples apart, or remarks on them.
    Bookkeeping,
    /// A figure beside the time, or derived from it.
    Statistic,
    Unknown,
}

const SIZES: [&str; 3] = [
    "n",
    "size sizes length len elements elems items größe groesse grösse eingabegröße problemgröße \
     elemente länge taille tamaño tamano tamanho dimensione disks discs",
    "count anzahl num number input rows lines nodes vertices depth range",
];
const TIMES: [&str; 4] = [
    "median",
    "time times t zeit laufzeit dauer duration elapsed runtime real wall walltime latency temps \
     durée tiempo tempo",
    "mean average avg mittelwert durchschnitt",
    "total cpu user",
];
const REPEATS: &str = "run trial rep repeat repetition try sample lauf versuch messung essai";
const THREADS: &str = "threads thread nthreads cores workers jobs procs processes cpus kerne";
const VARIANTS: &str = "variant variante algorithm algorithmus algorithme algoritmo algo alg name \
    method methode verfahren implementation impl function benchmark series command program label";
const BOOKKEEPING: &str = "round batch run runs trial trials rep reps repeat repetition repetitions \
    iteration iterations iter iters sample samples seed id index nr no lauf versuch date datum \
    timestamp note notes comment comments remark remarks";
const STATISTICS: &str = "stddev stdev sd deviation variance err error ci cv comparisons swaps \
    speedup ratio memory mem rss throughput checksum result per";
/// These are statistics only beside a time: on their own, `std` and `max` may be what was timed.
const SPREADS: &str = "std dev min max minimum maximum low high sys system";
const FORMULAS: &str = "n c t log ln lg nlogn logn sqrt time";

pub(super) fn role(heading: &str) -> Role {
    let (name, unit) = unit_of_heading(heading);
    // A course calls the time t(n).
    let function = name.strip_suffix("(n)").or(name.strip_suffix("(N)")).map(str::trim);
    let name = function.filter(|f| has(TIMES[1], &f.to_lowercase())).unwrap_or(name);
    let words = words(name);
    let any = |list: &str| words.iter().any(|word| has(list, word));
    let all = |list: &str| !words.is_empty() && words.iter().all(|word| has(list, word));
    let numbered = name.ends_with(|c: char| c.is_ascii_digit());
    let is_time = |word: &String| TIMES.iter().chain(&["execution exec of"]).any(|l| has(l, word));
    let size_rank = || match SIZES.iter().position(|list| all(list)) {
        None if any(SIZES[1]) => Some(SIZES.len()),
        None if any(SIZES[0]) => Some(SIZES.len() + 1),
        rank => rank,
    };
    match () {
        () if numbered && all(REPEATS) => Role::Repeat,
        () if any(STATISTICS) && !(unit.is_some() && any("per") && !any("element item n")) => {
            Role::Statistic
        }
        () if all(FORMULAS) && any("n nlogn logn") && name.chars().count() > 1 => Role::Statistic,
        () if name.is_empty() && unit.is_some() => Role::Time(1),
        () if !words.is_empty() && !numbered && words.iter().all(is_time) => {
            Role::Time(TIMES.iter().position(|list| any(list)).unwrap_or(1))
        }
        () if unit.is_some() => Role::Unknown,
        () if any(THREADS) && !numbered && !name.starts_with(|c: char| c.is_ascii_digit()) => {
            let counted = words.iter().all(|w| has(THREADS, w) || has("n num number of count", w));
            if counted { Role::Threads } else { Role::Unknown }
        }
        () if all(BOOKKEEPING) => Role::Bookkeeping,
        () if all(VARIANTS) => Role::Variant,
        () if all("experiment") => Role::Experiment,
        () if any("unit units einheit") => Role::Unit,
        () if any(TIMES[1]) => Role::Unknown,
        () => size_rank().map_or(Role::Unknown, Role::Size),
    }
}

/// Whether `heading` has a unit of time or a word for it, as `heapsort [ms]` and `sort_time` do.
pub(super) fn speaks_of_time(heading: &str) -> bool {
    unit_of_heading(heading).1.is_some() || words(heading).iter().any(|word| has(TIMES[1], word))
}

/// Whether `heading` is one such as `min` or `std dev [ms]`.
pub(super) fn is_spread(heading: &str) -> bool {
    let words = words(unit_of_heading(heading).0);
    words.iter().any(|word| has(SPREADS, word))
        && words.iter().all(|word| has(SPREADS, word) || has(TIMES[1], word))
}

/// The words of `name` in lower case, parted where `camelCase` parts them too.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in name.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(c);
    }
    let words = spaced.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

fn has(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headings_have_the_roles_that_their_writers_meant() {
        let cases = [
            (Role::Size(0), &["n", "N"][..]),
            (Role::Size(3), &["Input size", "arraySize", "number of elements"]),
            (
                Role::Time(1),
                &["seconds", "Zeit [ms]", "real_time", "t(n)", "T(n) [ms]", "Execution time (µs)"],
            ),
            (Role::Repeat, &["run 1", "Trial2 (ms)"]),
            (Role::Threads, &["threads", "num_threads"]),
            (Role::Statistic, &["n log n", "n^2", "t(n)/n", "stddev_ms", "ns per element"]),
            (Role::Unknown, &["mergesort", "2 threads", "std_sort [ms]", "sort time", "t1", ""]),
        ];
        for (expected, headings) in cases {
            headings.iter().for_each(|heading| assert_eq!(role(heading), expected, "{heading}"));
        }
    }
}
