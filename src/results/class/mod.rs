//! Growth classes.

mod parse;

use std::fmt;

pub use parse::ParseClassError;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// Exponents and bases are kept in thousandths, so a class equals what it is printed as.
const UNIT: i32 = 1000;

/// The largest exponent or base whose thousandths fit with room to spare.
const LARGEST: f64 = 1e6;

/// A growth class: a product of powers of `log log n`, `log n` and `n`, of `b^n` and of `n!`.
/// Classes are ordered by how fast they grow.
///
/// ```
/// use recurve::Class;
///
/// let karatsuba: Class = "O(n^1.585)".parse()?;
/// assert!(Class::N_LOG_N < karatsuba && karatsuba < "n²".parse()?);
/// assert_eq!("nlogn".parse::<Class>()?.to_string(), "n log n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
// The derived order is the order of growth because the fields stand by falling importance.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Class {
    factorials: i32,
    base: i32,
    power: i32,
    logs: i32,
    log_logs: i32,
}

impl Class {
    /// `1`
    pub const CONSTANT: Self = Self::whole(0, 0);
    /// `log n`
    pub const LOG_N: Self = Self::whole(0, 1);
    /// `sqrt n`
    pub const SQRT_N: Self = Self { power: UNIT / 2, ..Self::CONSTANT };
    /// `n`
    pub const N: Self = Self::whole(1, 0);
    /// `n log n`
    pub const N_LOG_N: Self = Self::whole(1, 1);
    /// `n^2`
    pub const N_SQUARED: Self = Self::whole(2, 0);
    /// `n^3`
    pub const N_CUBED: Self = Self::whole(3, 0);
    /// `2^n`
    pub const TWO_TO_THE_N: Self = Self::whole_base(2);

    /// `n^log₂3`, `n^log₂7`, and the golden ratio to the n.
    pub(crate) const KARATSUBA: Self = Self { power: 1585, ..Self::CONSTANT };
    pub(crate) const STRASSEN: Self = Self { power: 2807, ..Self::CONSTANT };
    pub(crate) const FIBONACCI: Self = Self { base: 1618, ..Self::CONSTANT };

    /// `n^power log^logs n`.
    pub(crate) const fn whole(power: i32, logs: i32) -> Self {
        Self { factorials: 0, base: UNIT, power: power * UNIT, logs: logs * UNIT, log_logs: 0 }
    }

    /// `base^n`.
    pub(crate) const fn whole_base(base: i32) -> Self {
        Self { base: base * UNIT, ..Self::CONSTANT }
    }

    /// `(n!)^f b^n n^k log^p n (log log n)^q` for `[f, b, k, p, q]`, to three decimals; `None` if
    /// that shrinks or is out of range.
    pub(crate) fn product(numbers: [f64; 5]) -> Option<Self> {
        let [factorials, base, power, logs, log_logs] = numbers.map(thousandths);
        let base = base.filter(|&base| base > 0)?;
        let class =
            Self { factorials: factorials?, base, power: power?, logs: logs?, log_logs: log_logs? };
        (class >= Self::CONSTANT).then_some(class)
    }

    /// `n^power log^logs n`, to three decimals; `None` if that shrinks or is out of range.
    pub(crate) fn polynomial(power: f64, logs: f64) -> Option<Self> {
        Self::product([0.0, 1.0, power, logs, 0.0])
    }

    /// `base^n`, to three decimals; `None` unless that grows and is in range.
    pub(crate) fn exponential(base: f64) -> Option<Self> {
        thousandths(base).filter(|&base| base > UNIT).map(|base| Self { base, ..Self::CONSTANT })
    }

    /// The k of `n^k`.
    pub(crate) fn power(self) -> f64 {
        units(self.power)
    }

    /// The p of `log^p n`.
    pub(crate) fn logs(self) -> f64 {
        units(self.logs)
    }

    /// The b of `b^n`; 1 for a class without that factor.
    pub(crate) fn base(self) -> f64 {
        units(self.base)
    }

    /// Whether it outgrows every power of n.
    pub(crate) fn is_exponential(self) -> bool {
        self.base > UNIT || self.factorials > 0
    }

    /// The natural logarithm of the class's value at `n`, which itself may overflow.
    ///
    /// `log n` is to base 2. Each factor counts as at least 1, so sizes 0 and 1 have a value too.
    pub(crate) fn ln_at(self, n: f64) -> f64 {
        let (ln_n, log_n) = (n.max(1.0).ln(), n.max(2.0).log2());
        let mut ln = n * self.base().ln() + self.power() * ln_n + self.logs() * log_n.ln();
        if self.log_logs != 0 {
            ln += units(self.log_logs) * log_n.max(2.0).log2().ln();
        }
        if self.factorials != 0 && n > 1.0 {
            // Stirling's series, which is off by less than 0.04% from n = 2 on.
            let stirling = n * ln_n - n + 0.5 * (std::f64::consts::TAU * n).ln() + 1.0 / (12.0 * n);
            ln += units(self.factorials) * stirling;
        }
        ln
    }
}

fn units(thousandths: i32) -> f64 {
    f64::from(thousandths) / f64::from(UNIT)
}

fn thousandths(value: f64) -> Option<i32> {
    (value.abs() <= LARGEST).then(|| (value * f64::from(UNIT)).round() as i32)
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let raised = |power: i32, plain: &str, before: &str, after: &str| match power {
            0 => None,
            UNIT => Some(plain.to_owned()),
            _ if power == UNIT / 2 && plain == "n" => Some("sqrt n".into()),
            _ => Some(format!("{before}^{}{after}", units(power))),
        };
        let factors = [
            raised(self.power, "n", "n", ""),
            raised(self.logs, "log n", "log", " n"),
            raised(self.log_logs, "log log n", "(log log n)", ""),
            (self.base != UNIT).then(|| format!("{}^n", self.base())),
            raised(self.factorials, "n!", "(n!)", ""),
        ];
        let factors: Vec<String> = factors.into_iter().flatten().collect();
        if factors.is_empty() { f.pad("1") } else { f.pad(&factors.join(" ")) }
    }
}

impl fmt::Debug for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Class {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Class {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seeded::Seeded;

    #[test]
    fn the_shortest_spellings_read_back_in_order_of_growth() {
        let spellings = "1, log log n, (log log n)^2, log n, log n log log n, log^2 n, sqrt n, \
                         sqrt n log n, n log^-1 n, n, n log log n, n log n, n log^2 n, n^1.585, \
                         n^2, n^2 log n, n^3, 1.618^n, 2^n, n 2^n, n^2 2^n, n^-1 n!, n!, 2^n n!";
        let classes: Vec<Class> = spellings.split(", ").map(|s| s.parse().unwrap()).collect();
        assert!(classes.is_sorted_by(|a, b| a < b));
        assert_eq!(classes.iter().map(Class::to_string).collect::<Vec<_>>().join(", "), spellings);
    }

    #[test]
    fn any_class_survives_json() {
        let mut random = Seeded::new(1);
        let mut number = || 1.001 + random.below(50_000) as f64 / 7001.0;
        for _ in 0..500 {
            for class in [Class::polynomial(number(), number() - 3.0), Class::exponential(number())]
            {
                let json = serde_json::to_string(&class.unwrap()).unwrap();
                assert_eq!(serde_json::from_str(&json).ok(), class, "{json}");
            }
        }
    }

    #[test]
    fn classes_are_read_as_people_type_them() {
        for (class, typed) in [
            ("n log n", "O(n log n)|nlogn|N lg N|n*log(n)|Θ(n·log₂ n)|n ln n|n log2(n)|NlgN"),
            ("n^2", "n²|O(n**2)|n*n|n^{2}|quadratic| n ^ 2.0 "),
            ("n log^2 n", "n log² n|n (log n)^2|n log n log n"),
            ("sqrt n", "√n|sqrt(n)|n^0.5|n^(1/2)"),
            ("n^1.5", "n sqrt n|n^(3/2)"),
            ("2^n", "2ⁿ|O(2**n)|2^(n)"),
            ("n", "O(n)|\\Theta(n)"),
            ("n log log n", "nloglogn|n lg lg n|O(n log(log(n)))"),
            ("n^2 2^n", "n²·2^n|2^n n^2|n^2*2^n"),
            ("1", "O(1)|n^0"),
        ] {
            for text in typed.split('|') {
                assert_eq!(text.parse().map(|c: Class| c.to_string()), Ok(class.into()), "{text}");
            }
        }
    }

    #[test]
    fn other_text_is_refused() {
        for text in "|O()|n!!|n^n|1^n|0.5^n|nan^n|n^-1|n2|log n^2|n^(1/0)|n + 1|log n!".split('|') {
            assert!(text.parse::<Class>().is_err(), "{text}");
        }
    }

    #[test]
    fn values_are_finite_from_size_zero_to_the_largest() {
        assert!((Class::N_LOG_N.ln_at(1024.0).exp() - 10_240.0).abs() < 1e-6);
        assert_eq!([0.0, 1.0].map(|n| Class::N_LOG_N.ln_at(n)), [0.0, 0.0]);
        let ten_factorial = "n!".parse::<Class>().unwrap().ln_at(10.0).exp();
        assert!((ten_factorial / 3_628_800.0 - 1.0).abs() < 1e-5);
        assert!(Class::TWO_TO_THE_N.ln_at(u64::MAX as f64).is_finite());
    }
}
