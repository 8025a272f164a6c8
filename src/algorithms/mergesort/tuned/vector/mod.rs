//! The kernel for plain numbers: sorting networks in vector registers.
//!
//! A network does not keep ties in order, which nobody can tell from numbers.
//!
//! To add a back end, implement [`Vector`] in a file beside `neon.rs`, list it in `back_end.rs`,
//! and add it to `tests.rs`. A new architecture also needs its name in the `cfg`s. Implementing
//! `partition::Split` as well speeds up large sorts, quicksort and selection.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
pub(super) mod avx2;
#[cfg(target_arch = "x86_64")]
pub(super) mod avx512;
mod columns;
#[cfg(target_arch = "x86_64")]
pub(super) mod double;
mod interface;
pub(super) mod leaf;
pub(super) mod merge;
#[cfg(all(test, target_arch = "x86_64"))]
pub(super) mod model;
#[cfg(target_arch = "aarch64")]
pub(super) mod neon;
mod network;
#[cfg(target_arch = "x86_64")]
mod partition;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(super) use interface::Vector;
