//! Answers of any type. Each is compared with the first answer that was given for its input.

use std::any::Any;

use super::benchmark::Operations;

pub(crate) trait Answer: Any + Send {
    /// `None` if the two have different types.
    fn equals(&self, other: &dyn Any) -> Option<bool>;
}

impl<A: PartialEq + Send + 'static> Answer for A {
    fn equals(&self, other: &dyn Any) -> Option<bool> {
        other.downcast_ref().map(|other: &A| self == other)
    }
}

type Oracle = Box<dyn Fn(&dyn Any) -> Box<dyn Answer>>;
/// Judges an answer by something else: its input, or the reference. `None` for other types.
type Test = Box<dyn Fn(&dyn Any, &dyn Any) -> Option<bool>>;

/// How an experiment's answers are checked.
#[derive(Default)]
pub(crate) struct Checks {
    pub(crate) oracle: Option<Oracle>,
    /// Takes the place of all comparing, given the input and the answer.
    pub(crate) verifier: Option<Test>,
    /// Takes the place of `==`, given the reference and the answer.
    pub(crate) agreement: Option<Test>,
}

/// The answers for one input that later ones are compared with: the oracle's, or the first of each
/// type, with the variant that gave it.
pub(super) type References = Vec<(Box<dyn Answer>, Option<String>)>;

impl Checks {
    /// Says what is wrong with a variant's answer, if anything is.
    pub(super) fn objection(
        &self,
        input: &dyn Any,
        references: &mut References,
        variant: &str,
        answer: Box<dyn Answer>,
    ) -> Option<String> {
        if let Some(verify) = &self.verifier {
            return match verify(input, &*answer) {
                Some(true) => None,
                Some(false) => Some("gave a wrong answer".into()),
                None => Some("gave an answer of another type than `verify` takes".into()),
            };
        }
        if let (Some(oracle), true) = (&self.oracle, references.is_empty()) {
            references.push((oracle(input), None));
        }
        let agrees = |known: &dyn Answer| {
            let chosen = self.agreement.as_ref().and_then(|agree| agree(known, &*answer));
            chosen.or_else(|| known.equals(&*answer))
        };
        match references.iter().find_map(|(known, from)| Some((agrees(&**known)?, from))) {
            Some((true, _)) => None,
            Some((false, None)) => Some("gave a wrong answer".into()),
            Some((false, Some(other))) => Some(format!("and {other} gave different answers")),
            None if self.oracle.is_some() => {
                Some("gave an answer of another type than the oracle's".into())
            }
            None => {
                references.push((answer, Some(variant.into())));
                None
            }
        }
    }
}

/// An answer with the operations that it took, which a search counts anyway. They describe the
/// very calls that were timed, at every size. Only the answer is checked.
#[cfg_attr(
    not(any(feature = "cli", feature = "criterion")),
    allow(dead_code, reason = "the catalogue makes them")
)]
pub(crate) struct Counted {
    pub(crate) answer: i64,
    pub(crate) operations: Operations,
}

impl PartialEq for Counted {
    fn eq(&self, other: &Self) -> bool {
        self.answer == other.answer
    }
}

/// The mean operations of a batch, if its answers are [`Counted`].
pub(super) fn mean_operations(answers: &[Option<Box<dyn Answer>>]) -> Option<Operations> {
    let (mut unit, mut total) = (None, 0);
    for answer in answers {
        let Counted { operations, .. } = (answer.as_deref()? as &dyn Any).downcast_ref()?;
        (unit, total) = (Some(operations.unit), total + operations.count);
    }
    Some(Operations { unit: unit?, count: total / answers.len() as u64 })
}
