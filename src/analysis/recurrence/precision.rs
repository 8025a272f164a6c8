//! What keeps an answer exact although it is worked out in floats, and a class has three decimals.

use super::equation::Equation;
use super::error::SolveError;
use super::lex::{Kind, Token};
use super::order::{Order, SMALLEST_SHARE, compare, is_short_decimal};

/// Two numbers of this many digits differ by far more than the tolerance of [`compare`].
const MAX_DIGITS: usize = 7;

/// Refuses a number with too many digits to compare, unless the class is the same for any number
/// in its place, which `is_solved` tells.
pub(super) fn check_digits(
    tokens: &[Token],
    is_solved: &dyn Fn(&[Token]) -> bool,
) -> Result<(), SolveError> {
    let is_long = |token: &Token| {
        matches!(token.kind, Kind::Number(_))
            && token.text.replace('.', "").trim_matches('0').len() > MAX_DIGITS
    };
    let Some(first) = tokens.iter().find(|token| is_long(token)) else { return Ok(()) };
    let mut unknown = tokens.to_vec();
    unknown.iter_mut().filter(|token| is_long(token)).for_each(|t| t.kind = Kind::Constant);
    let reason = format!(
        "the class can depend on `{}`, which has more than {MAX_DIGITS} digits: write it as a \
         fraction, or with fewer digits",
        first.text
    );
    if is_solved(&unknown) { Ok(()) } else { Err(SolveError::at(first.at, reason)) }
}

/// Refuses a call that adds too little to the `power` of the leaves to be noticed. It would still
/// make a difference: 2T(n/2) + T(n/10^12) grows faster than n.
pub(super) fn check_shares(equation: &Equation, power: f64) -> Result<(), SolveError> {
    let mut shares = equation.branches.iter().map(|b| b.count * (-power * b.halvings).exp2());
    if shares.all(|share| share >= SMALLEST_SHARE) {
        return Ok(());
    }
    Err(SolveError::new(
        "one call is so small beside the others that its effect on the class cannot be worked out \
         exactly",
    ))
}

/// Whether three decimals can stand for each number in `order`. They can for log₂ 3 = 1.58496…,
/// as in any textbook. They cannot for a 1.2344 that was typed, nor where the rounded number
/// is a whole or a half, since n and n^1.5 are read as exact.
pub(super) fn fits_three_decimals(order: Order) -> bool {
    order.numbers().into_iter().all(|number| {
        let rounded = (number * 1000.0).round() / 1000.0;
        let is_familiar = (2.0 * rounded).fract() == 0.0;
        compare(number, rounded).is_eq() || !(is_short_decimal(number) || is_familiar)
    })
}
