//! How values and bounds are written.

use std::ops::Range;

use crate::algorithms::minimax::tree::{Bound, Value};

pub(super) fn number(value: Value) -> String {
    match value {
        Value::INFINITY => "+∞".into(),
        _ if value.is_finite() => value.to_string(),
        _ => "-∞".into(),
    }
}

/// How a node's minimax value compares with what it returned.
pub(super) fn relation(bound: Bound) -> char {
    match bound {
        Bound::Exact => '=',
        Bound::AtMost => '≤',
        Bound::AtLeast => '≥',
        Bound::Unknown => '?',
    }
}

/// Each number of a short run, or the ends of a long one.
pub(super) fn span(leaves: &Range<usize>) -> String {
    if leaves.len() > 6 {
        return format!("{} to {}", leaves.start, leaves.end - 1);
    }
    leaves.clone().map(|leaf| leaf.to_string()).collect::<Vec<_>>().join(", ")
}
