//! What is counted off the clock: operations, instructions, and work and span.

use serde::{Deserialize, Serialize};

use super::Growth;

/// The operations of one call, by size.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counts {
    /// What was counted, in the plural.
    pub unit: String,
    /// By increasing size.
    pub points: Vec<Count>,
    /// Each is the median over the calls that were timed. Another run of the same code times other
    /// calls, and may count a little more or less.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) sampled: bool,
    /// How they grow. Derived from the points.
    #[serde(default, skip_deserializing)]
    pub growth: Growth,
}

/// The operations of one call at one size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Count {
    /// The size.
    pub n: u64,
    /// Their number; a median, where it varies much with the input.
    pub operations: u64,
}

/// The executed instructions of one call, by size.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Instructions {
    /// By increasing size.
    pub points: Vec<InstructionCount>,
    /// How they grow. Derived from the points.
    #[serde(default, skip_deserializing)]
    pub growth: Growth,
}

/// The executed instructions of one call at one size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct InstructionCount {
    /// The size.
    pub n: u64,
    /// Their number, over all threads.
    pub instructions: u64,
}

/// A traced run of a recursion at one size.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct WorkSpan {
    /// The size.
    pub n: u64,
    /// What was counted, in the plural.
    pub unit: String,
    /// The size above which problems were split; n for a sequential variant, which splits none.
    pub grain: u64,
    /// Operations on each level of the recursion, from the first call down.
    pub levels: Vec<u64>,
    /// All operations.
    pub work: u64,
    /// The operations on the longest chain of parts that must wait for each other.
    pub span: u64,
    /// The joins above the grain, and how deeply they nest.
    pub(crate) forks: u64,
    pub(crate) fork_depth: u64,
    /// The work again, in seconds, from timed strands.
    pub work_s: f64,
    /// The span, likewise.
    pub span_s: f64,
}
