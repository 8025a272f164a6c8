//! Solving recurrences.
//!
//! ```
//! use recurve::{Class, recurrence};
//!
//! let mergesort = recurrence::solve("T(n) = 2T(n/2) + cn")?;
//! assert_eq!(mergesort.class, Class::N_LOG_N);
//! assert_eq!(mergesort.case, "master theorem, case 2: the levels add up");
//!
//! assert_eq!(recurrence::solve("sqrt(n) T(sqrt n) + n")?.class.to_string(), "n log log n");
//! assert!(recurrence::solve("T(n) = T(n) + 1").is_err());
//! # Ok::<(), recurrence::SolveError>(())
//! ```

// The text becomes tokens (`lex`), one clause of which is the equation (`clauses`). Its sides are
// evaluated symbolically (`parse`, `algebra`) and checked (`equation`), and one rule weighs the
// leaves against the work (`theorem`), for each value of a constant in the sizes (`symbol`).

mod algebra;
#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the tree adds them up"))]
mod base_cases;
mod clauses;
mod equation;
mod error;
#[cfg(feature = "cli")]
mod levels;
mod lex;
mod order;
mod parse;
mod precision;
mod symbol;
#[cfg(test)]
mod tests;
mod theorem;

pub use error::SolveError;
#[cfg(feature = "cli")]
pub(crate) use levels::{Amount, Approximation, Problem, RecursionTree};
pub use theorem::Solution;

use crate::results::Class;

/// The most characters that are read. Median of medians in LaTeX, with its base case, takes 130.
const LONGEST: usize = 1000;

/// Solves a recurrence such as `T(n) = 2T(n/2) + n`, for base cases that take some constant time.
///
/// Calls may divide n, subtract from it or take a root of it. The text may be typed, pasted or
/// LaTeX, and `T(n) =` may be left out.
///
/// # Errors
///
/// If the text cannot be read or is ambiguous, or if no theorem here covers the recurrence.
pub fn solve(text: &str) -> Result<Solution, SolveError> {
    if text.chars().nth(LONGEST).is_some() {
        return Err(SolveError::new(format!("a recurrence may have at most {LONGEST} characters")));
    }
    let tokens = lex::tokens(text)?;
    let clauses::Parts { left, right, others } = clauses::parts(&tokens)?;
    let left = left.map(parse::evaluate).transpose()?;
    let read = |right: &[lex::Token]| equation::Equation::new(&left, &parse::evaluate(right)?);
    precision::check_digits(right, &|right| read(right).and_then(theorem::apply).is_ok())?;
    let mut solution = match read(right) {
        Ok(equation) => theorem::apply(equation)?,
        Err(error) => symbol::solve_for_any_value(right, &read).ok_or(error)?,
    };
    if right.iter().any(|token| token.kind == lex::Kind::BigO) || clauses::is_bound(&tokens, right)
    {
        solution.why +=
            " The recurrence has O or ≤, so this is an upper bound: T(n) may grow more slowly.";
        solution.is_bound = true;
    }
    solution.base_cases = base_cases::BaseCases::read(&others);
    if solution.base_cases.may_cancel(solution.equation.work.is_some())
        && Class::product(solution.leaves.numbers()) == Some(solution.class)
    {
        return Err(SolveError::new(
            "with these base cases the costs can add up to nothing, so no theorem here gives the \
             class: give positive ones",
        ));
    }
    solution.rounds_work = clauses::rounds_work(right);
    Ok(solution)
}
