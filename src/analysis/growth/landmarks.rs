//! What a reader should know beside the class: cliffs, overhead, and the range that the class fits.

use super::candidate::{Candidate, Step};
use crate::analysis::stats::median;
use crate::results::Cost;

/// A cliff makes an operation 40% slower. Smaller steps come and go with the machine's other work.
const CLIFF: f64 = 0.336;

/// A size joins the fitted range once the work is this much of its time.
const VISIBLE_SHARE: f64 = 0.75;

/// The fixed cost of a call, in the unit of the curve, if it hides the small sizes.
pub(super) fn overhead(costs: &[Cost], best: &Candidate) -> Option<f64> {
    let steps = &best.steps;
    let hidden = costs.iter().zip(steps).take_while(|(_, step)| step.work_share < VISIBLE_SHARE);
    let fixed = hidden.map(|(cost, step)| cost.ln_value.exp() * (1.0 - step.work_share));
    median(fixed).filter(|_| best.has_overhead())
}

/// The lasting change of level on the way to size `i`, if it is steep and large.
fn break_at(steps: &[Step], i: usize) -> Option<f64> {
    let bounds = |part: &[Step]| {
        let levels = part.iter().map(|step| step.residual);
        (levels.clone().fold(f64::MAX, f64::min), levels.fold(f64::MIN, f64::max))
    };
    let (before, after) = (&steps[i.saturating_sub(2)..i], &steps[i..steps.len().min(i + 3)]);
    let ((low, high), (new_low, new_high)) = (bounds(before), bounds(after));
    // With only one size on a side, the change may be an outlier, so it must be larger to count.
    let least = if before.len().min(after.len()) < 2 { 1.5 * CLIFF } else { CLIFF };
    if new_low - high >= least {
        Some(new_low - high)
    } else {
        (low - new_high >= least).then_some(new_high - low)
    }
}

/// The first size after each cliff, which is a jump in the time per element. A jump that goes on
/// over several sizes counts once.
pub(super) fn cliffs(costs: &[Cost], steps: &[Step]) -> Vec<u64> {
    let rises = |i: usize| i > 0 && break_at(steps, i).is_some_and(|change| change > 0.0);
    (1..steps.len()).filter(|&i| rises(i) && !rises(i - 1)).map(|i| costs[i].n).collect()
}

/// The ends of the longest run of sizes with no break and little overhead; of equals, the last.
pub(super) fn fitted_range(costs: &[Cost], best: &Candidate) -> Option<(u64, u64)> {
    let steps = &best.steps;
    let shows = |i: &usize| !best.has_overhead() || steps[*i].work_share >= VISIBLE_SHARE;
    let visible: Vec<usize> = (0..steps.len()).filter(shows).collect();
    let runs = visible.chunk_by(|_, &i| break_at(steps, i).is_none());
    let run = runs.filter(|run| run.len() > 1).max_by_key(|run| run.len())?;
    Some((costs[run[0]].n, costs[run[run.len() - 1]].n))
}
