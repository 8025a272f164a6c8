//! Orders of growth, more of them than `Class` can name.

use std::cmp::Ordering;
use std::fmt;

use crate::results::Class;

/// Numbers this close are equal: 1/3 + 2/3 must come out as 1.
const TOLERANCE: f64 = 1e-9;

pub(super) fn compare(a: f64, b: f64) -> Ordering {
    if (a - b).abs() <= TOLERANCE { Ordering::Equal } else { a.total_cmp(&b) }
}

/// `value` to at most three decimals; a small one keeps its first digits.
pub(super) fn number(value: f64) -> String {
    let decimals = (2.0 - value.abs().log10().floor()).clamp(3.0, 12.0) as usize;
    format!("{value:.decimals$}").trim_end_matches('0').trim_end_matches('.').into()
}

/// The powers of 2^n, n, log n and log log n in a product. Each factor is the logarithm of the one
/// before, and so outgrows all that follow.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Order(pub(super) [f64; 4]);

impl Order {
    pub(super) const ONE: Self = Self([0.0; 4]);
    pub(super) const N: Self = Self::factor(1, 1.0);
    pub(super) const LOG_N: Self = Self::factor(2, 1.0);

    /// One factor alone, to a power.
    pub(super) const fn factor(index: usize, power: f64) -> Self {
        let mut powers = [0.0; 4];
        powers[index] = power;
        Self(powers)
    }

    pub(super) fn times(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] + other.0[i]))
    }

    pub(super) fn pow(self, exponent: f64) -> Self {
        Self(self.0.map(|power| power * exponent))
    }

    pub(super) fn compare(self, other: Self) -> Ordering {
        self.0.into_iter().zip(other.0).fold(Ordering::Equal, |o, (a, b)| o.then(compare(a, b)))
    }

    pub(super) fn is(self, other: Self) -> bool {
        self.compare(other).is_eq()
    }

    pub(super) fn class(self) -> Option<Class> {
        let [doublings, power, logs, _] = self.0;
        if self.is(Self([0.0, power, logs, 0.0])) {
            Class::polynomial(power, logs)
        } else {
            Class::exponential(doublings.exp2()).filter(|_| self.is(Self::factor(0, doublings)))
        }
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [doublings, power, logs, log_logs] = self.0;
        let raised = |power: f64, plain: &str, before: &str, after: &str| match &*number(power) {
            _ if compare(power, 0.0).is_eq() => None,
            "1" => Some(plain.into()),
            "0.5" if plain == "n" => Some("sqrt n".into()),
            power => Some(format!("{before}^{power}{after}")),
        };
        let base = match doublings.exp2() {
            base if (base - 1.0).abs() < 1e-3 => base.to_string(),
            base => number(base),
        };
        let factors = [
            raised(power, "n", "n", ""),
            raised(logs, "log n", "log", " n"),
            raised(log_logs, "log log n", "(log log n)", ""),
            compare(doublings, 0.0).is_ne().then(|| format!("{base}^n")),
        ];
        let factors: Vec<String> = factors.into_iter().flatten().collect();
        if factors.is_empty() { f.write_str("1") } else { f.write_str(&factors.join(" ")) }
    }
}
