//! The contiguous run of numbers with the largest sum.
