//! Sizes, counts and costs: exact fractions for as long as 128 bits hold them, and then floats.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Mul};

/// A float is taken for a fraction if it is this close to it, relatively: a few dozen roundings.
const ROUNDING: f64 = 1e-14;

/// From here on, too many floats are that close to a fraction by chance.
const LARGEST_RECOGNISED: f64 = 1e9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Amount {
    /// A numerator over a positive denominator, in lowest terms.
    Exact(i128, i128),
    Rounded(f64),
}

impl Amount {
    pub(crate) const ONE: Self = Self::Exact(1, 1);

    /// The whole number or simple fraction that `value` is but for rounding, or else `value`.
    pub(super) fn of(value: f64) -> Self {
        if value.fract() == 0.0 && value.abs() <= 2f64.powi(53) {
            return Self::Exact(value as i128, 1);
        }
        let over = |denominator: i32| {
            let scaled = value * f64::from(denominator);
            let is_whole = (scaled - scaled.round()).abs() <= ROUNDING * scaled.abs();
            (is_whole && scaled.abs() < LARGEST_RECOGNISED)
                .then(|| Self::reduced(scaled.round() as i128, denominator.into()))
        };
        (1..=1000).find_map(over).unwrap_or(Self::Rounded(value))
    }

    fn reduced(numerator: i128, denominator: i128) -> Self {
        let (mut a, mut b) = (denominator, numerator.rem_euclid(denominator));
        while b != 0 {
            (a, b) = (b, a % b);
        }
        Self::Exact(numerator / a, denominator / a)
    }

    pub(crate) fn value(self) -> f64 {
        match self {
            Self::Exact(numerator, denominator) => numerator as f64 / denominator as f64,
            Self::Rounded(value) => value,
        }
    }

    pub(crate) fn whole(self) -> Option<i128> {
        if let Self::Exact(whole, 1) = self { Some(whole) } else { None }
    }

    pub(super) fn pow(self, exponent: f64) -> Self {
        let exact = || {
            let (Self::Exact(above, below), whole) = (self, Self::of(exponent).whole()?) else {
                return None;
            };
            let times = u32::try_from(whole.abs()).ok()?;
            let (above, below) = (above.checked_pow(times)?, below.checked_pow(times)?);
            let (above, below) = if whole < 0 { (below, above) } else { (above, below) };
            (below > 0).then_some(Self::Exact(above, below))
        };
        exact().unwrap_or_else(|| match self.value().powf(exponent) {
            // A root may be whole. A large float always looks whole, and so proves nothing.
            power if power.abs() < LARGEST_RECOGNISED && power != 0.0 => Self::of(power),
            power => Self::Rounded(power),
        })
    }

    /// Whether it prints with all of its digits.
    pub(crate) fn prints_exactly(self) -> bool {
        self.whole().is_some()
            || matches!(self, Self::Exact(_, below) if 1000 % below == 0 && self.value().abs() < 1e12)
    }
}

impl From<u64> for Amount {
    fn from(whole: u64) -> Self {
        Self::Exact(whole.into(), 1)
    }
}

impl Add for Amount {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let exact = || {
            let (Self::Exact(a, b), Self::Exact(c, d)) = (self, other) else { return None };
            let numerator = a.checked_mul(d)?.checked_add(c.checked_mul(b)?)?;
            Some(Self::reduced(numerator, b.checked_mul(d)?))
        };
        exact().unwrap_or(Self::Rounded(self.value() + other.value()))
    }
}

impl Mul for Amount {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let exact = || {
            let (Self::Exact(a, b), Self::Exact(c, d)) = (self, other) else { return None };
            Some(Self::reduced(a.checked_mul(c)?, b.checked_mul(d)?))
        };
        exact().unwrap_or(Self::Rounded(self.value() * other.value()))
    }
}

impl Sum for Amount {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self::from(0), Add::add)
    }
}

/// An exact whole number has all of its digits. Any other has about three decimals, or an exponent.
impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.whole(), self.value()) {
            (Some(whole), _) => write!(f, "{whole}"),
            (None, value) if value.abs() >= 1e12 => write!(f, "{value:.3e}"),
            (None, value) => f.write_str(&crate::analysis::recurrence::order::rounded(value)),
        }
    }
}
