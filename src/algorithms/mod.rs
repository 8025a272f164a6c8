//! The algorithms, one folder a family. They know [`fork`] and [`cpu`], and nothing of timing or
//! output. The crate's root re-exports the families.

pub(crate) mod cpu;
pub mod fork;
pub mod hanoi;
pub mod max_subarray;
pub mod mergesort;
pub mod minimax;
