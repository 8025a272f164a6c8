//! The AVX-512 back end, for `i64`: eight lanes in one register, with a maximum of their own and
//! masks for carries.
//!
//! Its logic is written over the few instructions that it uses, so that a scalar model of them can
//! test it on any x86-64 CPU.

mod instructions;
mod logic;
#[cfg(test)]
mod model;

pub(super) use instructions::Hardware;
pub(super) use logic::Avx512;
