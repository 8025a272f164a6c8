//! The ratio of new to old peak memory. It has a limit of its own, and no interval. A difference
//! within the noise of a series is ignored, and any other is taken as real.

use serde::Serialize;

use super::gate::Gate;
use super::matching::Match;
use crate::results::Series;

/// The peak memory of both sides at the size where it rose most. If it rose nowhere, the size is
/// the largest.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MemoryChange {
    /// The size.
    pub n: u64,
    /// The bytes of the old side.
    pub old_bytes: u64,
    /// The bytes of the new side.
    pub new_bytes: u64,
    /// New over old; 1 if they differ by no more than unchanged code does.
    pub ratio: f64,
    /// The bytes by which unchanged code may differ.
    #[serde(skip)]
    pub(crate) noise: u64,
}

impl MemoryChange {
    pub(super) fn of(Match { old, new, .. }: Match) -> Option<Self> {
        let (before, after) = (old.memory.as_ref()?, new.memory.as_ref()?);
        let noise = old.memory_noise().max(new.memory_noise());
        let changes = after.points.iter().filter_map(|peak| {
            let (old_bytes, new_bytes) = (before.at(peak.n)?.bytes, peak.bytes);
            let ratio = match old_bytes.abs_diff(new_bytes) > noise {
                true => new_bytes as f64 / old_bytes.max(1) as f64,
                false => 1.0,
            };
            Some(Self { n: peak.n, old_bytes, new_bytes, ratio, noise })
        });
        let worst = changes.max_by(|a, b| a.ratio.max(1.0).total_cmp(&b.ratio.max(1.0)));
        worst.filter(|_| before.resident == after.resident)
    }

    pub(crate) fn is_over(&self, percent: f64) -> bool {
        100.0 * (self.ratio - 1.0) > percent + 1e-9
    }
}

/// The sizes that both sides have reached, and at which either lacks its memory.
pub(super) fn unmeasured(Match { old, new, .. }: Match) -> Vec<u64> {
    let has = |series: &Series, n: u64| series.memory.as_ref().and_then(|m| m.at(n)).is_some();
    let shared = new.points.iter().map(|point| point.n).filter(|&n| old.at(n).is_some());
    shared.filter(|&n| !has(old, n) || !has(new, n)).collect()
}

impl super::Change {
    /// The outcome of holding this series' memory to a limit.
    pub(crate) fn memory_gate(&self, percent: f64) -> Gate {
        match self.memory {
            Some(memory) if memory.is_over(percent) => Gate::Failed,
            Some(_) if self.without_memory.is_empty() && !percent.is_nan() => Gate::Passed,
            _ => Gate::Undecided,
        }
    }
}
