//! An estimate of the final score: a weighted sum of features.

use super::back_end::BackEnd;
use super::discs::Discs;
use super::features::{FEATURES, ONE, features};
use super::geometry::count;
use super::weights::{BIAS, STAGES, WEIGHTS};

/// The game is divided into stages of this many moves, and each has its own row of weights.
pub(super) const STAGE: usize = 6;
/// Estimates are in hundredths of a disc.
pub(super) const DISC: i32 = 100;

/// The final score that the side to move can expect, in [`DISC`]s.
#[inline(always)]
pub(super) fn estimate(cpu: impl BackEnd, discs: Discs) -> i32 {
    estimate_with(cpu, discs, &WEIGHTS[stage(discs)], 0)
}

/// The estimate without its bias towards the side to move. At the leaves of a search, that side
/// changes with each ply of depth, so the bias would make the value swing. It matters little to the
/// order of moves.
#[inline(always)]
pub(super) fn steady_estimate(cpu: impl BackEnd, discs: Discs) -> i32 {
    estimate_with(cpu, discs, &WEIGHTS[stage(discs)], BIAS[stage(discs)])
}

/// The row of weights for a position.
#[inline(always)]
pub(super) fn stage(discs: Discs) -> usize {
    (count(discs.empty()) as usize / STAGE).min(STAGES - 1)
}

#[inline(always)]
pub(super) fn estimate_with(
    cpu: impl BackEnd,
    discs: Discs,
    weights: &[i16; FEATURES],
    bias: i32,
) -> i32 {
    let (moves, replies) = (discs.moves(cpu), discs.pass().moves(cpu));
    if moves | replies == 0 {
        return discs.result() * DISC;
    }
    let (features, mut sum) = (features(cpu, discs, moves, replies), 0);
    for i in 0..FEATURES {
        sum += features[i] * i32::from(weights[i]);
    }
    // Only a finished game is worth all 64 discs.
    (sum / ONE - bias).clamp(-63 * DISC, 63 * DISC)
}
