//! The seam between the schedule and the thing that is measured.

use std::time::Duration;

use super::clock::Clock;
use super::plan::{Lane, Variant};
use super::tally::Tally;
use crate::Error;
use crate::fork::Trace;
use crate::results::Timed;
use crate::seeded::Seeded;

/// The inputs of one size in one round. Every variant sees the same ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Draw {
    pub(crate) seed: u64,
    pub(crate) n: u64,
    pub(crate) round: u32,
}

impl Draw {
    /// The seed for the generator, for call number `call` of a batch.
    pub(crate) fn input_seed(self, call: usize) -> u64 {
        let stir = |state: u64, word: u64| Seeded::new(state ^ word).next_u64();
        [self.seed, self.n, self.round.into(), call as u64].into_iter().fold(0, stir)
    }

    pub(super) fn blame(self, variant: &str, call: usize, reason: String) -> Error {
        let (n, seed, input_seed) = (self.n, self.seed, self.input_seed(call));
        Error::Variant { variant: variant.into(), n, seed, input_seed, reason }
    }
}

/// The time of one batch of calls.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sample {
    pub(super) time: Duration,
    /// How quickly the machine ran just before and after; see [`paced`](super::steadiness::paced).
    pub(super) pace: Duration,
    pub(super) tally: Option<Tally>,
    pub(super) timed: Option<Timed>,
}

/// Why a sample was not taken.
#[derive(Debug)]
pub(crate) enum Fault {
    /// Nothing of this run can be trusted: a wrong answer, say.
    Fatal(Error),
    /// This lane cannot go on at this size or above. The others can.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only programs fail alone"))]
    Lane(Error),
    /// No lane can go on, but what was measured stands.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only programs are interrupted"))]
    Halt(Error),
}

pub(crate) trait Subject {
    /// The bytes of one input, which cap a batch; `None` if calls are never batched.
    fn input_bytes(&self, n: u64) -> Option<u64>;

    /// Whether a call that takes far too long can be ended, so that trying a size is no risk.
    fn can_be_ended(&self) -> bool {
        false
    }

    /// Makes the inputs for `calls` calls, in place of another draw's. Returns how many were new.
    fn stage(&mut self, draw: Draw, calls: usize) -> Result<usize, Fault>;

    /// Times `calls` calls on fresh copies of the staged inputs, and checks the answers.
    fn sample(&mut self, lane: Lane, calls: usize, clock: &dyn Clock) -> Result<Sample, Fault>;

    /// What the subject offers beyond times.
    fn insight(&mut self) -> Option<&mut dyn Insight> {
        None
    }
}

/// Looks into calls on the staged inputs. Only code in this process allows that.
pub(crate) trait Insight {
    /// The time until `lane.threads` independent copies of a batch have all ended.
    fn side_by_side(
        &mut self,
        lane: Lane,
        calls: usize,
        clock: &dyn Clock,
    ) -> Result<Sample, Fault>;

    /// A key that variants share if their counts come from the same code; `None` without counts.
    fn counter(&self, variant: &Variant) -> Option<usize>;

    /// The exact operations of one call; only `work`, unless the variant is a recursion.
    fn count(&mut self, variant: &Variant) -> Result<Trace, Fault>;

    /// A recursion's grain, and its work and span in nanoseconds.
    fn strands(&mut self, variant: &Variant, clock: &dyn Clock) -> Option<(usize, Trace)>;

    /// The peak heap of one call, in a program that counts its allocations.
    fn peak_heap(&mut self, lane: Lane) -> Result<u64, Fault>;
}
