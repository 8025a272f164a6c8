//! The speed-up that work and span allow. It knows nothing of memory bandwidth.

use crate::results::{Band, ForkCost, WorkSpan};

const MOST_CORES: usize = 256;

/// The band for 1, 2, 4… 256 cores.
pub(super) fn bands(shape: &WorkSpan, cost: ForkCost) -> Vec<Band> {
    (0..=MOST_CORES.ilog2()).filter_map(|power| band(shape, cost, 1 << power)).collect()
}

/// No schedule beats `max(work / p, span)`. A greedy one needs at most `(work − span) / p + span`
/// (Brent), to which every join adds its cost, and every level of forks a wait for another thread
/// to steal the work.
pub(crate) fn band(shape: &WorkSpan, cost: ForkCost, cores: usize) -> Option<Band> {
    let (work, span, p) = (shape.work_s, shape.span_s, cores as f64);
    let burdened_work = work + shape.forks as f64 * cost.join_s;
    let steals = if cores > 1 { shape.fork_depth as f64 * cost.steal_s } else { 0.0 };
    let slowest = (burdened_work - span) / p + span + steals;
    let quickest = span.max(work / p);
    (span > 0.0 && span <= work).then(|| Band { cores, low: work / slowest, high: work / quickest })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn free_forks_give_amdahl_below_and_the_span_law_above() {
        let shape = WorkSpan {
            work_s: 10.0,
            span_s: 1.0,
            forks: 100,
            fork_depth: 5,
            ..WorkSpan::default()
        };
        let free = bands(&shape, ForkCost::default());
        assert_eq!((free[0].low, free[0].high, free[8].cores, free[8].high), (1.0, 1.0, 256, 10.0));
        assert!((free[2].low - 1.0 / (0.1 + 0.9 / 4.0)).abs() < 1e-12);
        let costly = bands(&shape, ForkCost { join_s: 0.01, steal_s: 0.1 });
        assert!((costly[2].low - 10.0 / (10.0 / 4.0 + 1.5)).abs() < 1e-12);
    }
}
