//! What people call their columns and parameters.

use std::cell::RefCell;
use std::collections::HashMap;

use super::statistic::RUNS;
use crate::import::text::{per_time, seconds_in, unit_of_heading};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::import) enum Role {
    /// n. Of several, the lowest rank is meant.
    Size(usize),
    /// It has a unit of time, or a word for time.
    Time,
    /// A rate: an amount per second.
    Rate,
    /// Operations, or anything else that is counted.
    Count,
    Threads,
    Variant,
    /// The heading of a part of a log.
    Section,
    /// A setting, or a second dimension of the input.
    Parameter,
    Experiment,
    Unit,
    /// Tells samples apart, or remarks on them.
    Bookkeeping,
    /// A figure or a judgement that was worked out from others.
    Derived,
    Unknown,
}

const SIZES: [&str; 3] = [
    "n",
    "size sizes length len elements elems items größe groesse grösse eingabegröße problemgröße \
     elemente länge taille tamaño tamano tamanho elementos dimensione rozmiar размер disks discs",
    "count anzahl num number input inputs entrada rows lines nodes vertices points keys digits \
     depth range dimension dim",
];
const TIMES: &str = "time times timing t took taken zeit laufzeit dauer duration elapsed runtime \
    real wall walltime latency temps durée tiempo tempo czas время";
/// These stand beside a word for time, and name nothing.
const FILLERS: &str = "execution exec running run clock of in for is was by de per call op value";
const THREADS: &str = "threads thread nthreads cores workers jobs procs processes cpus kerne";
const VARIANTS: &str = "variant variante algorithm algorithms algorithmus algorithme algoritmo \
    algo alg name method methode verfahren implementation impl function benchmark series command \
    program label routine";
const PARAMETERS: &str = "k m p cutoff threshold edges cols columns width height block blocksize \
    tile base capacity density timeout limit budget";
const BOOKKEEPING: &str = "round rounds batch runs trials reps repeats repetitions iterations iter \
    iters loops samples tests test seed id index idx nr no date datum timestamp note notes comment \
    comments remark remarks unnamed";
const DERIVED: &str = "stddev stdev sd deviation variance ci cv speedup ratio factor relative \
    difference diff delta improvement percent percentage pct rank winner faster checksum result \
    expected predicted theoretical theory estimated slope exponent gen per";
const RATES: &str = "rate speed throughput durchsatz bandwidth";
const RATE_UNITS: &str = "hz khz mhz qps rps tps fps iops mips mflops gflops tflops kbps mbps gbps";
/// The plural names what is counted. The rest only show that something is.
const COUNTS: [&str; 2] = [
    "comparisons compares swaps exchanges moves steps operations ops calls iterations \
     instructions cycles allocations allocs accesses assignments multiplications additions probes \
     collisions visits states leaves permutations solutions recursions evaluations inversions \
     misses flops bytes vergleiche vertauschungen schritte züge comparaciones comparações \
     comparacoes trocas intercambios",
    "comps cmps visited expanded explored memory mem rss allocated kb mb gb kib mib gib",
];
const LOGARITHMS: &str = "log ln lg nlogn logn sqrt";

pub(in crate::import) fn role(heading: &str) -> Role {
    // A log repeats the same few labels on every line.
    const REMEMBERED: usize = 4096;
    thread_local!(static KNOWN: RefCell<HashMap<String, Role>> = RefCell::default());
    KNOWN.with_borrow(|known| known.get(heading).copied()).unwrap_or_else(|| {
        let role = role_of_words(heading);
        KNOWN.with_borrow_mut(|known| {
            if known.len() == REMEMBERED {
                known.clear();
            }
            known.insert(heading.into(), role);
        });
        role
    })
}

fn role_of_words(heading: &str) -> Role {
    let (name, unit) = unit_of_heading(heading);
    let words = words(name);
    let any = |list: &str| words.iter().any(|word| has(list, word));
    let all = |lists: &[&str]| words.iter().all(|word| lists.iter().any(|list| has(list, word)));
    let is_only = |list: &str| any(list) && all(&[list, "n num number of count"]);
    let numbered = name.contains(|c: char| c.is_ascii_digit());
    let size_rank = match SIZES.iter().position(|list| any(list) && all(&[list])) {
        None if any(SIZES[1]) => Some(SIZES.len()),
        None if any(SIZES[0]) || (any(SIZES[2]) && is_only(SIZES[2])) => Some(SIZES.len() + 1),
        rank => rank,
    };
    // `ms per call` is a time, and `ns per element` is derived from one.
    let is_per_call = any("per") && any("call op operation run iteration query search lookup");
    let is_derived = (any(DERIVED) && !is_per_call && !is_only("result"))
        || ["/elem", "/item", "/byte", "%"].iter().any(|sign| name.contains(sign));
    let is_formula =
        name.contains(['^', '²', '³', '*', '·']) || name.contains("/n") || name == "n2";
    match () {
        () if is_rate(heading) && !any("stddev stdev sd err error up") => Role::Rate,
        () if is_derived => Role::Derived,
        () if any(LOGARITHMS) && all(&[LOGARITHMS, TIMES, SIZES[1], "n c array input"]) => {
            Role::Derived
        }
        () if is_formula && any("n") && all(&[TIMES, "n c"]) => Role::Derived,
        () if any("timeout limit budget") && is_only("timeout limit budget time") => {
            Role::Parameter
        }
        () if any("complexity stamp start end") && unit.is_none() && !any("n") => Role::Bookkeeping,
        () if unit.is_some() => Role::Time,
        () if any("unit units einheit") => Role::Unit,
        () if is_timed(heading) => Role::Time,
        () if is_only(THREADS) && !numbered => Role::Threads,
        () if any(THREADS) || (numbered && any(RUNS)) => Role::Unknown,
        () if is_only(BOOKKEEPING) || is_only(RUNS) || name == "#" => Role::Bookkeeping,
        () if any(VARIANTS) && all(&[VARIANTS, "sort sorting test type"]) => Role::Variant,
        () if is_only("experiment") => Role::Experiment,
        () if any(PARAMETERS) && all(&[PARAMETERS, "size value num number of"]) => Role::Parameter,
        () if !any(SIZES[1]) && COUNTS.iter().any(|list| any(list)) => Role::Count,
        () if words.len() > 1 && size_rank.is_none() && words.ends_with(&["count".into()]) => {
            Role::Count
        }
        () => size_rank.map_or(Role::Unknown, Role::Size),
    }
}

/// Whether `heading` has a unit of time or a word for it, as `heapsort [ms]` and `sort_time` do.
pub(in crate::import) fn is_timed(heading: &str) -> bool {
    unit_of_heading(heading).1.is_some() || words(heading).iter().any(|word| has(TIMES, word))
}

/// Whether `word` says only that something is a time. It may be a unit if the heading `has_unit`.
pub(super) fn is_time_word(word: &str, has_unit: bool) -> bool {
    let word = word.to_lowercase();
    has(TIMES, &word)
        || has(FILLERS, &word)
        || (has_unit && seconds_in(&word).is_some_and(|seconds| seconds <= 1.0))
}

pub(super) fn is_rate(heading: &str) -> bool {
    per_time(heading).is_some()
        || words(&heading.to_lowercase()).iter().chain(&words(heading)).any(|word| {
            has(RATES, word) && !is_timed(heading)
                || has(RATE_UNITS, word) && unit_of_heading(heading).1.is_none()
        })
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

/// The words of `name` in lower case, without its numbers.
pub(in crate::import) fn words(name: &str) -> Vec<String> {
    let words = spaced_words(name).into_iter().filter(|word| word.starts_with(char::is_alphabetic));
    words.map(str::to_lowercase).collect()
}

/// The words and numbers of `name`, also split at the capitals of `camelCase`. The signs that tell
/// `C`, `C++` and `C#` apart count as words.
pub(super) fn spaced_words(name: &str) -> Vec<&str> {
    let kind = |c: char| [c.is_alphabetic(), c.is_numeric(), "+#".contains(c)];
    let (mut words, mut start, mut last) = (Vec::new(), 0, ' ');
    for (at, c) in name.char_indices().chain([(name.len(), ' ')]) {
        if kind(c) != kind(last) || (c.is_uppercase() && last.is_lowercase()) {
            words.extend(kind(last).contains(&true).then_some(&name[start..at]));
            start = at;
        }
        last = c;
    }
    words
}

/// Whether `word` is one of the words in `list`.
pub(in crate::import) fn has(list: &str, word: &str) -> bool {
    let is_gap =
        |at: Option<usize>| at.and_then(|at| list.as_bytes().get(at)).is_none_or(|&b| b == b' ');
    let is_whole =
        |(at, _): (usize, &str)| is_gap(at.checked_sub(1)) && is_gap(Some(at + word.len()));
    !word.is_empty()
        && !word.contains(' ')
        && list.contains(word)
        && list.match_indices(word).any(is_whole)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headings_have_the_roles_that_their_writers_meant() {
        let cases = [
            (Role::Size(0), &["n", "N"][..]),
            (Role::Size(3), &["Input size", "arraySize", "number of elements"]),
            (Role::Time, &["seconds", "Zeit [ms]", "real_time", "t(n)", "std_sort [ms]", "t1"]),
            (Role::Rate, &["calls_per_second", "ops/s", "Throughput (MB/s)", "merge ops/ms"]),
            (Role::Count, &["Moves", "nodes visited", "n_comparisons", "op_count", "memory [KB]"]),
            (Role::Threads, &["threads", "num_threads"]),
            (Role::Parameter, &["k", "block size", "timeout_s"]),
            (Role::Derived, &["n log n", "n^2", "t(n)/n", "log2(Size)", "ns per element", "err%"]),
            (Role::Unknown, &["mergesort", "2 threads", "run 1", ""]),
        ];
        for (expected, headings) in cases {
            headings.iter().for_each(|heading| assert_eq!(role(heading), expected, "{heading}"));
        }
    }
}
