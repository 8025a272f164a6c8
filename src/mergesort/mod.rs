//! Stable sorting by merging.
