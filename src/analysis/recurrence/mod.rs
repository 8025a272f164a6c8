//! Solving recurrences.
