//! One narrator for each family of algorithms. It runs the textbook recursion under
//! [`record`](crate::fork::record), and describes the calls that were recorded.

mod array;
pub(crate) mod hanoi;
pub(crate) mod max_subarray;
pub(crate) mod mergesort;
