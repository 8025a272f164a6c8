//! Sums of recursive calls and of terms such as 3·n²·log n.

use super::order::{EXPONENTIAL, FACTORIAL, LOG_LOGS, LOGS, Order, POWER, SMALLEST_SHARE, compare};

/// Products of sums multiply their lengths, so this bounds the time and memory of any input.
const MOST_TERMS: usize = 200;

const TOO_LARGE: &str = "a number here is too large, or is not a real number";
const CANCELS: &str = "terms of unknown size cancel here, so what remains is unknown";

/// The result of an operation, or the reason why there is none.
pub(super) type Reasoned<T> = Result<T, &'static str>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Term {
    pub(super) factor: f64,
    pub(super) order: Order,
    /// Whether the factor's value is known. If not, only its sign is.
    pub(super) exact: bool,
}

/// Refuses a power that is not 0, and yet so small that it would be taken for 0.
fn noticeable(power: f64) -> Reasoned<f64> {
    let is_lost = power != 0.0 && power.abs() < SMALLEST_SHARE;
    if is_lost {
        Err("this exponent is too close to 0 to be worked with exactly")
    } else {
        Ok(power)
    }
}

/// `count · T(argument)`.
#[derive(Clone, Debug)]
pub(super) struct Call {
    pub(super) count: Vec<Term>,
    pub(super) argument: Vec<Term>,
    /// The place in the text.
    pub(super) at: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Sum {
    pub(super) calls: Vec<Call>,
    /// Of distinct orders, the fastest-growing first. No factor is zero.
    pub(super) terms: Vec<Term>,
}

impl Sum {
    pub(super) fn term(factor: f64, order: Order, exact: bool) -> Self {
        let terms = if factor == 0.0 { Vec::new() } else { vec![Term { factor, order, exact }] };
        Self { calls: Vec::new(), terms }
    }

    pub(super) fn number(value: f64) -> Self {
        Self::term(value, Order::ONE, true)
    }

    /// Some positive constant.
    pub(super) fn constant() -> Self {
        Self::term(1.0, Order::ONE, false)
    }

    pub(super) fn call(argument: Self, at: usize) -> Reasoned<Self> {
        if !argument.calls.is_empty() {
            return Err("a call's size depends on another call");
        }
        if argument.terms.iter().all(|term| term.exact && term.order.is(Order::ONE)) {
            return Ok(Self::constant());
        }
        let call = Call { count: Self::number(1.0).terms, argument: argument.terms, at };
        Ok(Self { calls: vec![call], terms: Vec::new() })
    }

    pub(super) fn as_number(&self) -> Option<f64> {
        match (&self.calls[..], &self.terms[..]) {
            ([], []) => Some(0.0),
            ([], [term]) if term.exact && term.order.is(Order::ONE) => Some(term.factor),
            _ => None,
        }
    }

    pub(super) fn plus(mut self, other: Self) -> Reasoned<Self> {
        self.calls.extend(other.calls);
        other.terms.into_iter().try_fold(self, Self::with)
    }

    fn with(mut self, term: Term) -> Reasoned<Self> {
        let fits = term.factor.is_normal() && term.order.0.iter().all(|power| power.abs() < 1e6);
        if !fits {
            return Err(TOO_LARGE);
        }
        let place = self.terms.partition_point(|old| old.order.compare(term.order).is_gt());
        match self.terms.get_mut(place).filter(|old| old.order.is(term.order)) {
            None => self.terms.insert(place, term),
            Some(old) => {
                let (ratio, exact) = (term.factor / old.factor, old.exact && term.exact);
                if ratio < 0.0 && !exact && place == 0 {
                    return Err(CANCELS);
                }
                let keeps_both = (SMALLEST_SHARE..=1.0 / SMALLEST_SHARE).contains(&ratio.abs());
                (old.factor, old.exact) = (old.factor + term.factor, exact && keeps_both);
                if compare(ratio, -1.0).is_eq() {
                    // An unknown difference is kept, or a smaller term would seem to be the
                    // largest.
                    if exact { _ = self.terms.remove(place) } else { old.factor = -1.0 }
                }
            }
        }
        if self.terms.len() > MOST_TERMS { Err("this has more than 200 terms") } else { Ok(self) }
    }

    pub(super) fn times(self, other: Self) -> Reasoned<Self> {
        let (this, other) = if other.calls.is_empty() { (self, other) } else { (other, self) };
        if !other.calls.is_empty() {
            return Err("calls are multiplied: they can only be added");
        }
        let mut product = Self::default();
        for call in this.calls.into_iter().filter(|_| !other.terms.is_empty()) {
            let count = Self { calls: Vec::new(), terms: call.count }.times(other.clone())?.terms;
            product.calls.push(Call { count, ..call });
        }
        for a in &this.terms {
            for b in &other.terms {
                let (factor, order) = (a.factor * b.factor, a.order.times(b.order));
                product = product.with(Term { factor, order, exact: a.exact && b.exact })?;
            }
        }
        Ok(product)
    }

    /// The term that stands for the whole sum. It is exact only if it is the whole sum.
    fn leading(&self) -> Reasoned<Term> {
        if !self.calls.is_empty() {
            return Err("calls can only be added, and multiplied by numbers");
        }
        let first = *self.terms.first().ok_or("this divides by zero, or takes its logarithm")?;
        Ok(Term { exact: first.exact && self.terms.len() == 1, ..first })
    }

    /// Θ of this sum.
    pub(super) fn roughly(self) -> Reasoned<Self> {
        let Term { factor, order, .. } = self.leading()?;
        Ok(Self::term(factor.signum(), order, false))
    }

    pub(super) fn pow(self, exponent: Self) -> Reasoned<Self> {
        let Some(power) = exponent.as_number() else { return self.exponential(&exponent) };
        let power = noticeable(power)?;
        if self.calls.is_empty() && [2.0, 3.0, 4.0].contains(&power) {
            return (1..power as usize).try_fold(self.clone(), |all, _| all.times(self.clone()));
        }
        let Term { factor, order, exact } = self.leading()?;
        Self::default().with(Term { factor: factor.powf(power), order: order.pow(power), exact })
    }

    /// A number to the power of x·n + y·log n + z.
    fn exponential(self, exponent: &Self) -> Reasoned<Self> {
        if !exponent.calls.is_empty() || exponent.terms.iter().any(|term| !term.exact) {
            return Err(
                "the exponent is unknown or has too many digits, and the class depends on it: write a number",
            );
        }
        let base = self.as_number().filter(|&base| base > 0.0);
        let bits = base.ok_or("only a positive number can be raised to a power of n")?.log2();
        let mut result = Term { factor: 1.0, order: Order::ONE, exact: true };
        for term in &exponent.terms {
            let power = noticeable(bits * term.factor)?;
            match term.order {
                order if order.is(Order::N) => result.order.0[EXPONENTIAL] = power,
                order if order.is(Order::LOG_N) => result.order.0[POWER] = power,
                order if order.is(Order::ONE) => result.factor = power.exp2(),
                _ => return Err("this power is neither n^k log^p n nor b^n"),
            }
        }
        Self::default().with(result)
    }

    /// (n + s)! is Θ(n^s n!).
    pub(super) fn factorial(self) -> Reasoned<Self> {
        match linear(&self.terms) {
            Some((1.0, shift)) if self.calls.is_empty() => {
                let order = Order::factor(FACTORIAL, 1.0).times(Order::factor(POWER, shift));
                Self::default().with(Term { factor: 1.0, order, exact: shift == 0.0 })
            }
            _ => Err("only n, with or without a number added, can have a factorial"),
        }
    }

    pub(super) fn log(self, base: f64) -> Reasoned<Self> {
        let Term { factor, order, exact } = self.leading()?;
        if order.has(LOG_LOGS) {
            return Err("logarithms may be nested only twice");
        }
        if factor < 0.0 || base <= 1.0 {
            return Err("a logarithm needs a positive argument and a base above 1");
        }
        if order.has(FACTORIAL) {
            return Ok(Self::term(order.0[FACTORIAL], Order::N.times(Order::LOG_N), false));
        }
        let constant = if exact { Self::number(factor.log2()) } else { Self::constant() };
        let part = |i: usize| Self::term(order.0[i], Order::factor(i + 1, 1.0), true);
        let bits = (EXPONENTIAL..=LOGS).map(part).try_fold(constant, Self::plus)?;
        bits.times(Self::number(1.0 / base.log2()))
    }
}

/// The (s, d) of s·n + d.
pub(super) fn linear(terms: &[Term]) -> Option<(f64, f64)> {
    let is = |term: &Term, order| term.exact && term.order.is(order);
    match terms {
        [scale] if is(scale, Order::N) => Some((scale.factor, 0.0)),
        [scale, shift] if is(scale, Order::N) && is(shift, Order::ONE) => {
            Some((scale.factor, shift.factor))
        }
        _ => None,
    }
}
