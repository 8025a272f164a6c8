//! Decimals that are held exactly, as whole numbers of a power of ten.

use super::Error;
use crate::tokens::Numeral;

/// The number `units` × 10^`exponent`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Decimal {
    pub(crate) units: i128,
    pub(crate) exponent: i32,
}

impl Decimal {
    /// In its shortest form. `None` if it has more digits than fit.
    pub(super) fn of(numeral: &Numeral) -> Option<Self> {
        let (digits, power) = numeral.significance().unwrap_or((1, 0));
        let exponent = power + 1 - digits as i64;
        let size = numeral.scaled(-exponent)?;
        Some(Self {
            units: if numeral.negative { -size } else { size },
            exponent: exponent.try_into().ok()?,
        })
    }

    /// The shortest decimal that reads as the finite `value`.
    pub(super) fn shortest(value: f64) -> Self {
        let text = format!("{value:e}");
        Numeral::read(&text, '.')
            .and_then(|numeral| Self::of(&numeral))
            .expect("it has at most 17 digits")
    }
}

impl std::fmt::Display for Decimal {
    /// Without needless zeros, and with an exponent only where it is very large or small.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let all = self.units.unsigned_abs().to_string();
        let (sign, digits) = (if self.units < 0 { "-" } else { "" }, all.trim_end_matches('0'));
        // The digits before the decimal point.
        let whole = all.len() as i32 + self.exponent;
        let parted = |at: usize| match digits.split_at(at) {
            (before, "") => before.to_owned(),
            (before, after) => format!("{before}.{after}"),
        };
        match whole {
            _ if digits.is_empty() => f.write_str("0"),
            ..-6 | 39.. => write!(f, "{sign}{}e{}", parted(1), whole - 1),
            ..=0 => write!(f, "{sign}0.{}{digits}", "0".repeat(-whole as usize)),
            _ if whole as usize >= digits.len() => write!(f, "{sign}{digits:0<0$}", whole as usize),
            _ => write!(f, "{sign}{}", parted(whole as usize)),
        }
    }
}

/// All of `values` as whole numbers of one power of ten, and its exponent. `long` has the true
/// values, by rising place, of those that an `f64` could only round.
pub(crate) fn on_one_scale(
    values: &[f64],
    long: &[(usize, Decimal)],
) -> Result<(Vec<i128>, i32), Error> {
    let all = || {
        let mut long = long.iter().peekable();
        let exact = move |(at, &value)| {
            long.next_if(|long| long.0 == at)
                .map_or_else(|| Decimal::shortest(value), |long| long.1)
        };
        values.iter().enumerate().map(exact)
    };
    let finest = all().filter(|decimal| decimal.units != 0).min_by_key(|decimal| decimal.exponent);
    let finest = finest.unwrap_or(Decimal { units: 0, exponent: 0 });
    let mut scaled = Vec::new();
    scaled.try_reserve_exact(values.len())?;
    for decimal in all() {
        let shift = if decimal.units == 0 { 0 } else { decimal.exponent.abs_diff(finest.exponent) };
        let units = 10_i128.checked_pow(shift).and_then(|factor| decimal.units.checked_mul(factor));
        scaled.push(units.ok_or_else(|| {
            Error::new(format!(
                "to hold both {decimal} and {finest} exactly takes more than the limit of 38 digits"
            ))
        })?);
    }
    Ok((scaled, finest.exponent))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seeded::Seeded;

    #[test]
    fn a_decimal_prints_as_the_number_that_it_is() {
        let mut random = Seeded::new(2);
        for _ in 0..2000 {
            let (units, exponent) =
                (random.below(200_000) as i128 - 100_000, random.below(120) as i32 - 60);
            let expected: f64 = format!("{units}e{exponent}").parse().unwrap();
            assert_eq!(Decimal { units, exponent }.to_string().parse(), Ok(expected));
            assert_eq!(
                Decimal::shortest(expected).to_string(),
                Decimal { units, exponent }.to_string()
            );
        }
    }
}
