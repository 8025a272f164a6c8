//! One narrator for each family of algorithms. It runs the textbook recursion under
//! [`record`](crate::fork::record), and describes the calls that were recorded.

mod array;
pub(crate) mod board_game;
pub(crate) mod closest_pair;
mod decimals;
pub(crate) mod fft;
pub(crate) mod hanoi;
pub(crate) mod karatsuba;
pub(crate) mod max_subarray;
pub(crate) mod mergesort;
mod plane;
pub(crate) mod quicksort;
pub(crate) mod selection;
pub(crate) mod strassen;
