//! Leaves, which are exact decimals, as the whole-number scores that a search works with.

use super::value::Value;
use crate::algorithms::minimax::Score;

/// How leaves become scores. Minimax only compares, so any map that keeps their order will do.
pub(super) enum Scale {
    /// Every leaf is a score as it stands.
    Whole,
    /// A leaf's score is its position in this sorted list.
    Ranks(Vec<Value>),
}

impl Scale {
    pub(super) fn of(leaves: impl Iterator<Item = Value> + Clone) -> Self {
        if leaves.clone().all(|leaf| leaf.to_i64().is_some_and(|score| score != Score::MIN)) {
            return Self::Whole;
        }
        let mut ranks: Vec<Value> = leaves.collect();
        ranks.sort_unstable();
        ranks.dedup();
        Self::Ranks(ranks)
    }

    pub(super) fn score(&self, leaf: Value) -> Score {
        match self {
            Self::Whole => leaf.to_i64().expect("every leaf is whole"),
            Self::Ranks(ranks) => ranks.partition_point(|&other| other < leaf) as Score,
        }
    }

    pub(super) fn value(&self, score: Score) -> Option<Value> {
        match self {
            Self::Whole => Some(score.into()),
            Self::Ranks(ranks) => ranks.get(usize::try_from(score).ok()?).copied(),
        }
    }
}
