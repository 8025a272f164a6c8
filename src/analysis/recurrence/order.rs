//! Orders of growth: classes that are not yet rounded, and may shrink.

use std::cmp::Ordering;
use std::fmt;

/// Numbers this close are equal: 1/3 + 2/3 must come out as 1.
const TOLERANCE: f64 = 1e-9;

pub(super) fn compare(a: f64, b: f64) -> Ordering {
    if (a - b).abs() <= TOLERANCE { Ordering::Equal } else { a.total_cmp(&b) }
}

/// A part that is smaller than this share of a sum could be lost within the tolerance.
pub(super) const SMALLEST_SHARE: f64 = 1e-7;

/// Whether `value` ends within seven decimals, as a number that someone typed does.
pub(super) fn is_short_decimal(value: f64) -> bool {
    (value - (value * 1e7).round() / 1e7).abs() <= 1e-13
}

/// Whether a reader would take `value` for exact, as 2, 1.5 and 0.75 are taken.
fn looks_exact(value: f64) -> bool {
    [10.0, 4.0].into_iter().any(|parts| compare(value * parts, (value * parts).round()).is_eq())
}

pub(super) fn with_decimals(value: f64, decimals: usize) -> String {
    format!("{value:.decimals$}").trim_end_matches('0').trim_end_matches('.').into()
}

/// `value` to at most three decimals; a small one keeps its first digits.
pub(super) fn rounded(value: f64) -> String {
    with_decimals(value, (2.0 - value.abs().log10().floor()).clamp(3.0, 12.0) as usize)
}

/// A number of the recurrence. It is [`rounded`], unless that would change what was typed or make
/// it look like a simpler number.
pub(super) fn number(value: f64) -> String {
    let short = rounded(value);
    let misleads = is_short_decimal(value) || short.parse().is_ok_and(looks_exact);
    if misleads && value.abs() >= 1e-4 && value.abs() < 1e6 {
        with_decimals(value, 8)
    } else {
        short
    }
}

/// The places of the factors in an [`Order`].
pub(super) const FACTORIAL: usize = 0;
pub(super) const EXPONENTIAL: usize = 1;
pub(super) const POWER: usize = 2;
pub(super) const LOGS: usize = 3;
pub(super) const LOG_LOGS: usize = 4;

/// The powers of n!, 2^n, n, log n and log log n in a product. Each factor outgrows all that
/// follow, and from 2^n on the next one is its logarithm.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Order(pub(super) [f64; 5]);

impl Order {
    pub(super) const ONE: Self = Self([0.0; 5]);
    pub(super) const N: Self = Self::factor(POWER, 1.0);
    pub(super) const LOG_N: Self = Self::factor(LOGS, 1.0);

    /// One factor alone, to a power.
    pub(super) const fn factor(index: usize, power: f64) -> Self {
        let mut powers = [0.0; 5];
        powers[index] = power;
        Self(powers)
    }

    /// Whether the factor at `index` is there.
    pub(super) fn has(self, index: usize) -> bool {
        compare(self.0[index], 0.0).is_ne()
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

    /// The numbers that it is written with: the powers, but the base b of b^n.
    pub(super) fn numbers(self) -> [f64; 5] {
        let [factorials, doublings, power, logs, log_logs] = self.0;
        [factorials, doublings.exp2(), power, logs, log_logs]
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [factorials, doublings, power, logs, log_logs] = self.0;
        let raised = |power: f64, plain: &str, before: &str, after: &str| match &*number(power) {
            _ if compare(power, 0.0).is_eq() => None,
            "1" => Some(plain.into()),
            "0.5" if plain == "n" => Some("sqrt n".into()),
            power => Some(format!("{before}^{power}{after}")),
        };
        let base = number(doublings.exp2());
        let factors = [
            raised(power, "n", "n", ""),
            raised(logs, "log n", "log", " n"),
            raised(log_logs, "log log n", "(log log n)", ""),
            compare(doublings, 0.0).is_ne().then(|| format!("{base}^n")),
            raised(factorials, "n!", "(n!)", ""),
        ];
        let factors: Vec<String> = factors.into_iter().flatten().collect();
        if factors.is_empty() { f.write_str("1") } else { f.write_str(&factors.join(" ")) }
    }
}
