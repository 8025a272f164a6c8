//! What a comparison says about memory.

use crate::analysis::compare::{Change, Comparison, Gate, MemoryChange};
use crate::report::gaps;
use crate::units::{bytes, size};

/// Without a limit, memory gets a note once it has risen by this many percent.
const NOTEWORTHY: f64 = 25.0;

/// `1.25×`. A ratio to nothing would mean nothing.
pub(super) fn cell(change: &Change) -> Option<String> {
    Some(match change.memory? {
        MemoryChange { old_bytes: 0, new_bytes, ratio, .. } if ratio > 1.0 => {
            format!("+{}", bytes(new_bytes))
        }
        MemoryChange { ratio, .. } => format!("{ratio:.2}×"),
    })
}

/// A line for each series that keeps the gate on memory from passing.
pub(super) fn causes(comparison: &Comparison) -> Vec<String> {
    let cause = |change: &Change| match change.memory_gate(comparison.memory_over?) {
        Gate::Passed => None,
        Gate::Failed => rise(change),
        Gate::Undecided => {
            let sizes = change.memory.map_or(&[][..], |_| &change.without_memory);
            Some(format!("{}: on one side or both, {}", change.title, gaps::no_memory(sizes)))
        }
    };
    comparison.series.iter().filter_map(cause).collect()
}

/// What a pass may say of memory. The noise of a small program is more than its limit allows.
pub(super) fn passed(comparison: &Comparison, percent: f64) -> String {
    let all = comparison.series.iter().filter_map(|change| change.memory);
    let unsure = all.filter(|m| 100.0 * m.noise as f64 > percent * m.old_bytes as f64);
    let noise = unsure.map(|memory| memory.noise).max();
    let aside = noise.map(|noise| format!(", apart from noise of up to {}", bytes(noise)));
    format!("memory did not rise by more than {percent}%{}", aside.unwrap_or_default())
}

/// A sentence for each large rise that no limit applies to.
pub(super) fn notes(comparison: &Comparison) -> Vec<String> {
    let is_noteworthy = |change: &&Change| {
        comparison.memory_over.is_none() && change.memory.is_some_and(|m| m.is_over(NOTEWORTHY))
    };
    let rises = comparison.series.iter().filter(is_noteworthy).filter_map(rise);
    rises.map(|rise| format!("{rise}. To fail on that, add --memory-over.")).collect()
}

fn rise(change: &Change) -> Option<String> {
    let MemoryChange { n, old_bytes, new_bytes, .. } = change.memory?;
    let [old, new] = [old_bytes, new_bytes].map(bytes);
    Some(format!("{}: its memory rose from {old} to {new} at n = {}", change.title, size(n)))
}
