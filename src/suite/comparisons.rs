//! Counts the comparisons of the sorts of std and rayon, by giving them a comparison that counts.

use std::cmp::Ordering;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::ThreadPoolBuilder;
use rayon::slice::ParallelSliceMut;

use crate::experiment::Experiment;

pub(super) type SortBy = fn(&mut [i32], &(dyn Fn(&i32, &i32) -> Ordering + Sync));

pub(super) const STD_STABLE: SortBy = |keys, compare| keys.sort_by(compare);
pub(super) const STD_UNSTABLE: SortBy = |keys, compare| keys.sort_unstable_by(compare);
pub(super) const RAYON_STABLE: SortBy = |keys, compare| keys.par_sort_by(compare);
pub(super) const RAYON_UNSTABLE: SortBy = |keys, compare| keys.par_sort_unstable_by(compare);

/// Gives the variant that was added last the comparisons of `sort`.
pub(super) fn counted(experiment: Experiment<Vec<i32>>, sort: SortBy) -> Experiment<Vec<i32>> {
    experiment.counts("comparisons", move |keys| comparisons(keys, sort))
}

/// rayon's sorts compare the same keys on any number of threads. On one, counting needs no lock.
fn comparisons(keys: &[i32], sort: SortBy) -> u64 {
    let count = AtomicU64::new(0);
    let compare = |a: &i32, b: &i32| {
        count.store(count.load(Relaxed) + 1, Relaxed);
        a.cmp(b)
    };
    // If no thread can be started, the count is 0, which stands for none.
    if let Ok(pool) = ThreadPoolBuilder::new().num_threads(1).build() {
        pool.install(|| sort(&mut keys.to_vec(), &compare));
    }
    count.into_inner()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::suite::inputs;

    #[test]
    fn every_sort_needs_a_little_more_than_the_lower_bound() {
        let keys = inputs::keys("random", 10_000, 1);
        let bound: f64 = (1..=keys.len()).map(|k| (k as f64).log2()).sum();
        for sort in [STD_STABLE, STD_UNSTABLE, RAYON_STABLE, RAYON_UNSTABLE] {
            let count = comparisons(&keys, sort) as f64;
            assert!((bound..1.4 * bound).contains(&count), "{count} against {bound}");
        }
    }
}
