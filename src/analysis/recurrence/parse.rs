//! Evaluates one side of the equation by recursive descent.

use super::algebra::{Reasoned, Sum};
use super::error::SolveError;
use super::lex::{Kind, Token};
use super::order::Order;

/// How deeply brackets, powers and functions may nest, which bounds the stack.
const DEEPEST: usize = 32;

type Parsed = Result<Sum, SolveError>;

/// The value of `tokens`, of which there is at least one.
pub(super) fn evaluate(tokens: &[Token]) -> Parsed {
    let mut parser = Parser { tokens, next: 0, depth: 0 };
    let sum = parser.sum()?;
    if parser.peek(0).is_some() { Err(parser.unexpected("+")) } else { Ok(sum) }
}

struct Parser<'a> {
    tokens: &'a [Token],
    next: usize,
    depth: usize,
}

impl Parser<'_> {
    fn peek(&self, ahead: usize) -> Option<Kind> {
        self.tokens.get(self.next + ahead).map(|token| token.kind)
    }

    fn eat(&mut self, kind: Kind) -> bool {
        let found = self.peek(0) == Some(kind);
        self.next += usize::from(found);
        found
    }

    /// The place of the next token, or of the end.
    fn here(&self) -> usize {
        let end = || self.tokens.last().map_or(0, |last| last.at + last.text.chars().count());
        self.tokens.get(self.next).map_or_else(end, |token| token.at)
    }

    fn unexpected(&self, wanted: &str) -> SolveError {
        let reason = match self.tokens.get(self.next) {
            None => format!("the text ends where {wanted} should follow"),
            Some(Token { kind, text, .. }) => match (kind, text.replace(char::is_control, " ")) {
                (Kind::Invalid(reason), text) => format!("`{text}` {reason}"),
                (Kind::Above, text) => format!("`{text}` gives only a lower bound: write = or ≤"),
                (Kind::Comma, text) if text == "," => "a call takes one size, not several".into(),
                (Kind::Close, text) if self.depth == 0 => format!("`{text}` closes no bracket"),
                (Kind::Number(_), text) => format!("`{text}` needs a sign before it: ^, * or +"),
                (_, text) => format!("expected {wanted}, found `{text}`"),
            },
        };
        SolveError::at(self.here(), reason)
    }

    fn sum(&mut self) -> Parsed {
        self.eat(Kind::Plus);
        let mut sum = self.product()?;
        // A minus is left for the product to take as its sign.
        while self.eat(Kind::Plus) || self.peek(0) == Some(Kind::Minus) {
            let at = self.here();
            sum = placed(at, sum.plus(self.product()?))?;
        }
        Ok(sum)
    }

    fn product(&mut self) -> Parsed {
        let mut product = self.power()?;
        loop {
            let at = self.here();
            let factor = if self.eat(Kind::Over) {
                placed(at, self.power()?.pow(Sum::number(-1.0)))?
            } else if self.eat(Kind::Times) || self.peek(0).is_some_and(multiplies_unsigned) {
                self.power()?
            } else {
                return Ok(product);
            };
            product = placed(at, product.times(factor))?;
        }
    }

    fn nested(&mut self, parse: fn(&mut Self) -> Parsed) -> Parsed {
        if self.depth == DEEPEST {
            return Err(SolveError::at(
                self.here(),
                format!("this nests more than {DEEPEST} deep"),
            ));
        }
        self.depth += 1;
        let value = parse(self);
        self.depth -= 1;
        value
    }

    fn power(&mut self) -> Parsed {
        let at = self.here();
        if self.eat(Kind::Minus) {
            return placed(at, self.nested(Self::power)?.times(Sum::number(-1.0)));
        }
        let mut base = self.nested(Self::atom)?;
        if self.eat(Kind::Factorial) {
            base = placed(at, base.factorial())?;
        }
        if !self.eat(Kind::Caret) {
            return Ok(base);
        }
        match (base.as_number(), self.peek(0), self.peek(1)) {
            (_, Some(Kind::Number(1.0)), Some(Kind::Over))
            | (Some(_), Some(Kind::Number(_)), Some(Kind::Size)) => {
                let reason = "it is unclear where this exponent ends: put it in brackets";
                Err(SolveError::at(self.here(), reason))
            }
            _ => placed(at, base.pow(self.nested(Self::power)?)),
        }
    }

    fn atom(&mut self) -> Parsed {
        const WANTED: &str = "a number, n or a call";
        let at = self.here();
        let kind = self.peek(0).filter(|&k| matches!(k, Kind::Number(_)) || multiplies_unsigned(k));
        let kind = kind.ok_or_else(|| self.unexpected(WANTED))?;
        self.next += 1;
        let value = match kind {
            Kind::Number(value) | Kind::Value(value) => Sum::default().plus(Sum::number(value)),
            Kind::Size => Ok(Sum::term(1.0, Order::N, true)),
            Kind::Constant => Ok(Sum::constant()),
            Kind::Call => {
                self.eat(Kind::Subscript);
                Sum::call(self.nested(Self::atom)?, at)
            }
            Kind::Log(base) => return self.logarithm(at, base),
            Kind::Sqrt => self.nested(Self::atom)?.pow(Sum::number(0.5)),
            Kind::BigO | Kind::Theta => self.bracket()?.roughly(),
            Kind::Fraction => {
                let (above, below) = (self.bracket()?, self.bracket()?);
                below.pow(Sum::number(-1.0)).and_then(|inverse| above.times(inverse))
            }
            // Rounding a size never changes the class.
            Kind::Round => return self.bracket(),
            _ => {
                self.next -= 1;
                return self.bracket();
            }
        };
        placed(at, value)
    }

    fn bracket(&mut self) -> Parsed {
        let at = self.here();
        if !self.eat(Kind::Open) {
            return Err(self.unexpected("("));
        }
        let inside = self.sum()?;
        self.close(at, inside)
    }

    /// Expects the end of the bracket that opened `at`.
    fn close(&mut self, at: usize, inside: Sum) -> Parsed {
        match self.peek(0) {
            _ if self.eat(Kind::Close) => Ok(inside),
            None => Err(SolveError::at(at, "this bracket is never closed")),
            Some(_) => Err(self.unexpected(")")),
        }
    }

    /// What follows `log`: `log n`, `log2(n)`, `log_2 7`, `log^2 n`, `log(n, 2)`.
    fn logarithm(&mut self, at: usize, mut base: f64) -> Parsed {
        let argument_follows =
            matches!(self.peek(1), Some(Kind::Size | Kind::Open | Kind::Number(_) | Kind::Caret));
        if self.eat(Kind::Subscript)
            || matches!(self.peek(0), Some(Kind::Number(_))) && argument_follows
        {
            let number = self.nested(Self::atom)?.as_number();
            base = placed(at, number.ok_or("the base of a logarithm must be a number"))?;
        }
        let power = if self.eat(Kind::Caret) { Some(self.nested(Self::power)?) } else { None };
        let bare = self.peek(0) != Some(Kind::Open);
        let mut argument = if bare { self.nested(Self::atom)? } else { self.arguments(&mut base)? };
        if bare && self.eat(Kind::Factorial) {
            argument = placed(at, argument.factorial())?;
        }
        if bare && self.peek(0) == Some(Kind::Caret) {
            return Err(SolveError::at(
                at,
                "`log n^2` can mean two things: write log^2 n or log(n^2)",
            ));
        }
        let logarithm = argument.log(base);
        placed(at, power.into_iter().fold(logarithm, |log, power| log?.pow(power)))
    }

    /// The bracket of a logarithm. Of two arguments the number is the `base`: Mathematica has it
    /// first, and Python last.
    fn arguments(&mut self, base: &mut f64) -> Parsed {
        let at = self.here();
        self.eat(Kind::Open);
        let mut argument = self.nested(Self::sum)?;
        if self.eat(Kind::Comma) {
            let second = self.nested(Self::sum)?;
            (*base, argument) = match (argument.as_number(), second.as_number()) {
                (Some(number), None) => (number, second),
                (None, Some(number)) => (number, argument),
                _ => return placed(at, Err("it is unclear which is the base: write log_2(7)")),
            };
        }
        self.close(at, argument)
    }
}

/// Whether a factor that starts with this token may follow another without a multiplication sign. A
/// number may not, since `n2` is probably a `n²` that lost its formatting.
fn multiplies_unsigned(kind: Kind) -> bool {
    use Kind::*;
    matches!(
        kind,
        Size | Call | Constant | Value(_) | Log(_) | Sqrt | Round | Fraction | BigO | Theta | Open
    )
}

fn placed<T>(at: usize, value: Reasoned<T>) -> Result<T, SolveError> {
    value.map_err(|reason| SolveError::at(at, reason))
}
