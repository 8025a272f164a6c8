//! How nodes, values and bounds are written.

use std::ops::Range;

use crate::algorithms::minimax::tree::{Bound, Value};

/// The letters of inner node `number`, as a spreadsheet names its columns: A to Z, then AA.
pub(super) fn name(number: usize) -> String {
    let letter = char::from(b'A' + (number % 26) as u8);
    let mut name = (number / 26).checked_sub(1).map_or_else(String::new, name);
    name.push(letter);
    name
}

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_go_on_after_z() {
        assert_eq!([0, 25, 26, 27, 701, 702].map(name), ["A", "Z", "AA", "AB", "ZZ", "AAA"]);
    }
}
