//! Keeps different benchmarks of one name out of each other's series.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::import::collector::Collector;
use crate::import::series::Label;
use crate::import::text::{enumerate, quote};

/// A benchmark's series and size.
pub(super) struct Placed {
    pub(super) label: Label,
    pub(super) n: u64,
    /// The variant's name with every field in it but n and the threads.
    pub(super) full_name: String,
    pub(super) context: [String; 2],
}

/// Lengthens the variants' names just enough that no two benchmarks have the same series and size.
pub(super) fn tell_apart(all: &mut [Placed], collector: &mut Collector) {
    let repeats = repeats_of_place(all, true);
    let crowded = all.iter().zip(repeats).filter(|&(_, earlier)| earlier > 0);
    let crowded: HashSet<String> = crowded.map(|(one, _)| one.label.variant.clone()).collect();
    for one in all.iter_mut().filter(|one| !one.full_name.is_empty()) {
        if crowded.contains(&one.label.variant) {
            one.label.variant.clone_from(&one.full_name);
        }
    }

    let mut contexts = HashMap::<String, [HashSet<String>; 2]>::new();
    for one in &*all {
        let seen = contexts.entry(one.label.variant.clone()).or_default();
        seen.iter_mut().zip(&one.context).for_each(|(seen, aspect)| seen.extend([aspect.clone()]));
    }
    for one in &mut *all {
        for (aspect, seen) in one.context.iter().zip(&contexts[&one.label.variant]) {
            if seen.len() > 1 && !aspect.is_empty() {
                one.label.variant += &format!(" ({aspect})");
            }
        }
    }

    let (repeats, mut names) = (repeats_of_place(all, false), BTreeSet::new());
    for (one, earlier) in all.iter_mut().zip(repeats).filter(|&(_, earlier)| earlier > 0) {
        names.insert(quote(&one.label.variant));
        one.label.variant += &format!(" #{}", earlier + 1);
    }
    if !names.is_empty() {
        let names = enumerate(names.into_iter().collect());
        collector
            .warn(&format!("several benchmarks are called {names}: they are numbered in order"));
    }
}

/// For each benchmark, how many before it have its series and size, and if asked its context.
fn repeats_of_place(all: &[Placed], by_context: bool) -> Vec<usize> {
    let mut counts = HashMap::new();
    let earlier = all.iter().map(|one| {
        let count =
            counts.entry((&one.label, one.n, by_context.then_some(&one.context))).or_insert(0);
        *count += 1;
        *count - 1
    });
    earlier.collect()
}
