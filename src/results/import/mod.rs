//! Timings from other tools.
