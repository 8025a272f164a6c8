//! What people call their columns and parameters.

use crate::import::text::{per_time, seconds_in, unit_of_heading};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// n. Of several, the lowest rank is meant.
    Size(usize),
    /// A time that names no variant. Of several, the lowest rank is meant.
    Time(usize),
    /// One of several times of the same thing: `run 1`, `run 2`.
    Repeat,
    /// Something a second.
    Rate,
    /// Operations, or anything else that is no time.
    Count,
    Threads,
    Variant,
    Experiment,
    Unit,
    /// How a run ended, in a word.
    Status,
    ExitCode,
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
    method methode verfahren implementation impl function benchmark series command program label \
    routine";
const BOOKKEEPING: &str = "round batch run runs trial trials rep reps repeat repetition \
    repetitions iteration iterations iter iters sample samples seed id index nr no lauf versuch \
    date datum timestamp note notes comment comments remark remarks";
const STATISTICS: &str = "stddev stdev sd deviation variance err error ci cv speedup ratio \
    checksum result per";
const RATES: &str = "rate speed throughput durchsatz bandwidth hz khz mhz qps rps tps fps iops \
    mips mflops gflops tflops kbps mbps gbps";
/// The plural names what is counted. The rest only show that something is.
const COUNTS: [&str; 2] = [
    "comparisons compares swaps exchanges moves steps operations ops calls iterations \
     instructions cycles allocations allocs accesses assignments multiplications additions probes \
     collisions visits states leaves permutations solutions recursions evaluations inversions \
     misses flops bytes vergleiche vertauschungen schritte züge",
    "comps cmps visited expanded explored memory mem rss kb mb gb kib mib gib",
];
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
    let is_time = |word: &String| {
        TIMES.iter().chain(&["execution exec of"]).any(|list| has(list, word))
            || (unit.is_some() && is_unit(word))
    };
    let size_rank = || match SIZES.iter().position(|list| all(list)) {
        None if any(SIZES[1]) => Some(SIZES.len()),
        None if any(SIZES[0]) => Some(SIZES.len() + 1),
        rank => rank,
    };
    // `ms per call` is a time, and `ns per element` is derived from one.
    let is_statistic = any(STATISTICS) && !(unit.is_some() && any("per") && !any("element item n"));
    match () {
        () if numbered && all(REPEATS) => Role::Repeat,
        () if is_rate(heading) && !any("stddev stdev sd err error up") => Role::Rate,
        () if is_statistic || ["/elem", "/item", "/byte"].iter().any(|per| name.contains(per)) => {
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
        () if all("status outcome") => Role::Status,
        () if all("exit exitcode return returncode code status")
            && any("exit exitcode return returncode") =>
        {
            Role::ExitCode
        }
        () if any(TIMES[1]) => Role::Unknown,
        () if !any(SIZES[1]) && COUNTS.iter().any(|list| any(list)) => Role::Count,
        () if words.len() > 1 && size_rank().is_none() && has("count", &words[words.len() - 1]) => {
            Role::Count
        }
        () => size_rank().map_or(Role::Unknown, Role::Size),
    }
}

/// Whether `heading` has a unit of time or a word for it, as `heapsort [ms]` and `sort_time` do.
pub(super) fn speaks_of_time(heading: &str) -> bool {
    unit_of_heading(heading).1.is_some() || words(heading).iter().any(|word| has(TIMES[1], word))
}

pub(super) fn is_rate(heading: &str) -> bool {
    let words = words(heading);
    per_time(heading).is_some()
        || (words.iter().any(|word| has(RATES, word)) && !speaks_of_time(heading))
}

/// What the figures under `heading` count, if they do.
pub(super) fn counted(heading: &str) -> Option<String> {
    let words = words(heading);
    let plural = words.iter().find(|word| has(COUNTS[0], word) || has("nodes", word));
    match (plural, role(heading)) {
        (Some(plural), Role::Count | Role::Size(2) | Role::Bookkeeping) => Some(plural.clone()),
        (None, Role::Count | Role::Size(2)) if words.ends_with(&["count".into()]) => {
            Some("operations".into())
        }
        (None, Role::Count | Role::Size(2)) => Some(heading.into()),
        _ => None,
    }
}

fn is_unit(word: &str) -> bool {
    seconds_in(word).is_some_and(|seconds| seconds <= 1.0)
}

/// Whether `heading` is one such as `min` or `std dev [ms]`.
pub(super) fn is_spread(heading: &str) -> bool {
    let words = words(unit_of_heading(heading).0);
    words.iter().any(|word| has(SPREADS, word))
        && words.iter().all(|word| has(SPREADS, word) || has(TIMES[1], word) || is_unit(word))
}

/// The words of `name` in lower case, parted where `camelCase` parts them too.
pub(super) fn words(name: &str) -> Vec<String> {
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

pub(super) fn has(list: &str, word: &str) -> bool {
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
            (Role::Time(0), &["time_us_median"]),
            (Role::Rate, &["calls_per_second", "ops/s", "Throughput (MB/s)", "merge ops/ms"]),
            (Role::Count, &["Moves", "nodes visited", "n_comparisons", "op_count", "memory [KB]"]),
            (Role::Threads, &["threads", "num_threads"]),
            (
                Role::Statistic,
                &["n log n", "n^2", "t(n)/n", "stddev_ms", "ns per element", "ns/element"],
            ),
            (Role::Unknown, &["mergesort", "2 threads", "std_sort [ms]", "sort time", "t1", ""]),
        ];
        for (expected, headings) in cases {
            headings.iter().for_each(|heading| assert_eq!(role(heading), expected, "{heading}"));
        }
    }
}
