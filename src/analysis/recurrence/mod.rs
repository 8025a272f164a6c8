//! Solving recurrences.
//!
//! The text becomes tokens (`lex`), one clause of which is the equation (`clauses`). Its sides are
//! evaluated symbolically (`parse`, `algebra`) and checked (`equation`), and one rule weighs the
//! leaves against the work (`theorem`).

mod algebra;
mod clauses;
mod equation;
mod lex;
mod order;
mod parse;
#[cfg(test)]
mod tests;
mod theorem;

use serde::Serialize;

use crate::results::Class;

/// The most characters that are read. Median of medians in LaTeX, with its base case, takes 130.
const LONGEST: usize = 1000;

/// A solved recurrence.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Solution {
    pub(crate) class: Class,
    /// The recurrence as it was understood, without what cannot change the class.
    pub(crate) recurrence: String,
    /// The theorem, and which of its cases applies.
    pub(crate) case: String,
    pub(crate) why: String,
}

/// Why a recurrence has no answer here.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}{}", at.map(|at| format!(" (at character {})", at + 1)).unwrap_or_default())]
pub(crate) struct Refusal {
    reason: String,
    /// The characters before the fault, where it has a place.
    at: Option<usize>,
}

impl Refusal {
    fn new(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), at: None }
    }

    fn at(at: usize, reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), at: Some(at) }
    }
}

/// Solves a recurrence such as `T(n) = 2T(n/2) + n`, for base cases that take some constant time.
pub(crate) fn solve(text: &str) -> Result<Solution, Refusal> {
    if text.chars().nth(LONGEST).is_some() {
        return Err(Refusal::new(format!("a recurrence may have at most {LONGEST} characters")));
    }
    let tokens = lex::tokens(text)?;
    let (left, right) = clauses::sides(&tokens)?;
    let left = left.map(parse::evaluate).transpose()?;
    let mut solution = theorem::apply(&equation::Equation::new(left, parse::evaluate(right)?)?)?;
    if right.iter().any(|token| token.kind == lex::Kind::BigO) || clauses::is_bound(&tokens, right)
    {
        solution.why += " Where O or ≤ is not tight, this is only an upper bound.";
    }
    Ok(solution)
}
