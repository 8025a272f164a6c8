//! Counts that a timed call gives away for nothing, such as the nodes of a search. They describe
//! the very calls that were timed, at every size.

use std::any::Any;

use super::closures::Answer;

/// An answer with the operations that it took. Only the answer is checked.
#[cfg_attr(
    not(any(feature = "cli", feature = "criterion")),
    allow(dead_code, reason = "the catalogue makes them")
)]
pub(crate) struct Tallied {
    pub(crate) answer: i64,
    pub(crate) tally: Tally,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tally {
    pub(crate) unit: &'static str,
    pub(crate) operations: u64,
}

impl PartialEq for Tallied {
    fn eq(&self, other: &Self) -> bool {
        self.answer == other.answer
    }
}

/// The mean tally of a batch, if its answers have one.
pub(super) fn mean(answers: &[Option<Box<dyn Answer>>]) -> Option<Tally> {
    let (mut unit, mut total) = (None, 0);
    for answer in answers {
        let Tallied { tally, .. } = (answer.as_deref()? as &dyn Any).downcast_ref()?;
        (unit, total) = (Some(tally.unit), total + tally.operations);
    }
    Some(Tally { unit: unit?, operations: total / answers.len() as u64 })
}
