//! Leaf values: decimal numbers that are never rounded.

use std::fmt::{self, Debug, Display};
use std::ops::Neg;
use std::str::FromStr;

use super::error::ParseError;
use crate::tokens::{Numeral, ascii, quote};

/// The significant digits that an `i128` always holds.
const DIGITS: usize = 38;

/// The largest power of ten either way: beyond anything that a program prints from an `f64`.
const MAX_EXPONENT: i32 = 999;

/// An exact decimal number of up to 38 significant digits, or an infinity.
///
/// ```
/// use recurve::minimax::tree::Value;
///
/// assert_eq!("3.0".parse(), Ok(Value::from(3)));
/// assert_eq!("−2.50".parse::<Value>()?.to_string(), "-2.5");
/// assert!("9007199254740993".parse::<Value>()? > "9007199254740992".parse()?);
/// assert_eq!("-inf".parse(), Ok(-Value::INFINITY));
/// # Ok::<(), recurve::minimax::tree::ParseError>(())
/// ```
// Both fields carry the sign, so their derived order is the order of the numbers. Aligned for its
// `i128`, a value would take 32 bytes instead of 20.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(Rust, packed(4))]
pub struct Value {
    /// The first digit's power of ten, shifted so that it is positive. Zero for zero.
    magnitude: i32,
    /// Filled up with zeros to [`DIGITS`] digits.
    digits: i128,
}

impl Value {
    /// Above every number. Its negation is below every number.
    pub const INFINITY: Self = Self { magnitude: i32::MAX, digits: 0 };

    const ZERO: Self = Self { magnitude: 0, digits: 0 };

    /// Whether this is a number rather than an infinity.
    pub fn is_finite(self) -> bool {
        self.magnitude.abs() != i32::MAX
    }

    /// The nearest `f64`.
    #[cfg(test)]
    pub(super) fn to_f64(self) -> f64 {
        self.to_string().parse().expect("a value prints as a float does")
    }

    /// The same number as an `i64`, if it is whole and in range.
    pub(crate) fn to_i64(self) -> Option<i64> {
        if self == Self::ZERO {
            return Some(0);
        }
        let exponent = u32::try_from(self.exponent()).ok()?;
        let one = 10_i128.pow((DIGITS as u32 - 1).checked_sub(exponent)?);
        (self.digits % one == 0).then(|| (self.digits / one).try_into().ok())?
    }

    /// The number whose `count` `digits` start at the power `exponent` of ten.
    fn positive(digits: i128, count: usize, exponent: i32) -> Self {
        let digits = digits * 10_i128.pow((DIGITS - count) as u32);
        Self { magnitude: exponent + MAX_EXPONENT + 1, digits }
    }

    fn exponent(self) -> i32 {
        self.magnitude.abs() - MAX_EXPONENT - 1
    }

    fn unsigned(text: &str) -> Result<Self, String> {
        if ["inf", "infinity", "∞"].iter().any(|word| text.eq_ignore_ascii_case(word)) {
            return Ok(Self::INFINITY);
        }
        let numeral = Numeral::read(text, '.')
            .filter(|numeral| !numeral.is_grouped() && !text.starts_with(['+', '-']))
            .ok_or("is not a number such as 3, -0.5, 1e6 or inf")?;
        let Some((count, exponent)) = numeral.significance() else { return Ok(Self::ZERO) };
        if exponent.abs() > MAX_EXPONENT.into() {
            return Err(format!("has a power of ten beyond the limit of ±{MAX_EXPONENT}"));
        }
        match numeral.scaled(count as i64 - 1 - exponent) {
            Some(digits) if count <= DIGITS => Ok(Self::positive(digits, count, exponent as i32)),
            _ => Err(format!("has more than the limit of {DIGITS} significant digits")),
        }
    }
}

impl FromStr for Value {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        // Most leaves are small and whole.
        if let Ok(whole) = text.parse::<i64>() {
            return Ok(whole.into());
        }
        let signed = ascii(text);
        let value = Self::unsigned(signed.strip_prefix(['+', '-']).unwrap_or(&signed))
            .map_err(|why| ParseError::new(format_args!("{} {why}", quote(text))))?;
        Ok(if signed.starts_with('-') { -value } else { value })
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        let size = number.unsigned_abs();
        size.checked_ilog10().map_or(Self::ZERO, |exponent| {
            let value = Self::positive(size.into(), exponent as usize + 1, exponent as i32);
            if number < 0 { -value } else { value }
        })
    }
}

impl Neg for Value {
    type Output = Self;

    fn neg(self) -> Self {
        Self { magnitude: -self.magnitude, digits: -self.digits }
    }
}

/// Without needless zeros, and with an exponent only for the huge and the tiny: `3`, `-0.25`,
/// `1e100`, `inf`.
impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const WHOLE: i32 = DIGITS as i32;
        let padded = self.digits.unsigned_abs().to_string();
        let digits = padded.trim_end_matches('0');
        let with_point = |at: usize| match digits.get(at..) {
            None | Some("") => padded[..at].to_owned(),
            Some(fraction) => format!("{}.{fraction}", &digits[..at]),
        };
        let unsigned = match self.exponent() {
            _ if *self == Self::ZERO => "0".to_owned(),
            _ if !self.is_finite() => "inf".to_owned(),
            exponent @ 0..WHOLE => with_point(exponent as usize + 1),
            exponent @ -9..0 => format!("0.{}{digits}", "0".repeat((-exponent - 1) as usize)),
            exponent => format!("{}e{exponent}", with_point(1)),
        };
        f.pad_integral(self.magnitude >= 0, "", &unsigned)
    }
}

impl Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seeded::Seeded;

    fn value(text: &str) -> Value {
        text.parse().unwrap()
    }

    #[test]
    fn values_print_as_they_were_meant() {
        let typed = "3.0 +3. 007 -0.0 .50 −1200 1.5E3 25e-3 1e100 -1.25e−20 +∞ -Infinity 0e99999";
        let meant = "3 3 7 0 0.5 -1200 1500 0.025 1e100 -1.25e-20 inf -inf 0";
        let printed: Vec<_> = typed.split(' ').map(|text| value(text).to_string()).collect();
        assert_eq!(printed.join(" "), meant);
        for exact in ["9".repeat(38), format!("-0.{}", "1".repeat(38)), u64::MAX.to_string()] {
            assert_eq!(value(&exact).to_string(), exact);
        }
    }

    #[test]
    fn what_is_no_number_or_would_be_rounded_is_refused() {
        for text in ["", "-", ".", "e5", "1e", "--1", "1.2.3", "NaN", "0x10", "1/2", "1_000", "3-"]
        {
            let error = text.parse::<Value>().unwrap_err().to_string();
            assert!(error.contains("not a number"), "{text}: {error}");
        }
        for text in [&"1".repeat(39), "1e1000", "1e-1000", "1e99999999999999999999"] {
            assert!(text.parse::<Value>().unwrap_err().to_string().contains("limit"), "{text}");
        }
    }

    #[test]
    fn order_and_conversions_agree_with_the_primitive_numbers() {
        let mut random = Seeded::new(1);
        for _ in 0..5000 {
            let [a, b] = [(); 2].map(|()| f64::from_bits(random.next_u64()));
            if a.is_finite() && b.is_finite() {
                let [x, y] = [a, b].map(|float| value(&format!("{float:e}")));
                assert_eq!((Some(x.cmp(&y)), x.to_f64()), (a.partial_cmp(&b), a));
            }
            let [a, b] = [(); 2].map(|()| random.next_u64() as i64 >> random.below(64));
            let [x, y] = [a, b].map(Value::from);
            assert_eq!((x.cmp(&y), x.to_i64()), (a.cmp(&b), Some(a)));
            assert_eq!((x.to_string(), x), (a.to_string(), value(&format!("{a}.0"))));
        }
        assert_eq!(Value::from(i64::MIN).to_i64(), Some(i64::MIN));
        for text in ["0.5", "1.5", "9223372036854775808", "1e40", "inf"] {
            assert_eq!(value(text).to_i64(), None, "{text}");
        }
    }
}
