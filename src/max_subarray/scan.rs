//! The portable leaf.
