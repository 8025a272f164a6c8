//! One number, with a decimal point or a decimal comma.

use std::borrow::Cow;

use super::{plain, quote};

/// The character between a number's whole part and its fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Mark {
    /// 1,234.5
    #[value(alias = ".")]
    Point,
    /// 1.234,5
    #[value(alias = ",")]
    Comma,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Number {
    /// Written without an exponent, and with no fraction but zeros.
    Whole(i128),
    Real(f64),
    /// Written with more digits than an `f64` holds.
    Rounded(f64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    NoNumber,
    OutOfRange,
}

impl Number {
    /// Reads `text`, whose thousands may be set off by the other mark, a space, `'` or `_`.
    pub(super) fn parse(text: &str, mark: Mark) -> Result<Self, Fault> {
        if let Some(number) = Self::short(text.as_bytes(), mark) {
            return Ok(number);
        }
        let text: Cow<str> = if text.is_ascii() { text.into() } else { ascii(text) };
        let (decimal, thousands) = if mark == Mark::Point { ('.', ',') } else { (',', '.') };
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(&text);
        let sign = &text[..text.len() - unsigned.len()];
        let (whole, rest) = split_while(unsigned, |byte| {
            byte.is_ascii_digit() || [thousands as u8, b' ', b'\'', b'_'].contains(&byte)
        });
        let (fraction, exponent) = match rest.strip_prefix(decimal) {
            Some(rest) => split_while(rest, |byte| byte.is_ascii_digit()),
            None => ("", rest),
        };
        let is_exponent = exponent.is_empty() || exponent.starts_with(['e', 'E']);
        if !is_exponent || whole.len() + fraction.len() == 0 {
            return Err(Fault::NoNumber);
        }
        // Nobody sets off thousands before an exponent, so `1.024e3` has one reading.
        let whole =
            ungroup(whole).filter(|digits| exponent.is_empty() || digits.len() == whole.len());
        let whole = whole.ok_or(Fault::NoNumber)?;

        if exponent.is_empty() && fraction.bytes().all(|digit| digit == b'0') {
            let value = if whole.is_empty() { Ok(0) } else { whole.parse::<i128>() };
            let value = value.map_err(|_| Fault::OutOfRange)?;
            return Ok(Self::Whole(if sign == "-" { -value } else { value }));
        }
        let value: f64 = match (&whole, mark) {
            (Cow::Borrowed(_), Mark::Point) => text.parse(),
            _ => format!("{sign}{whole}.{fraction}{exponent}").parse(),
        }
        .map_err(|_| Fault::NoNumber)?;
        let digits = significant_digits(&whole, fraction);
        match value {
            _ if value.is_infinite() || (value == 0.0 && digits > 0) => Err(Fault::OutOfRange),
            // Seventeen digits are how programs print an f64, but from 10^15 it has no room for
            // a fraction.
            _ if digits > 17 || (digits > 15 && whole.len() > 15) => Ok(Self::Rounded(value)),
            _ => Ok(Self::Real(value)),
        }
    }

    /// The usual case, quickly: up to 15 digits and a decimal mark. Both the digits and their power
    /// of ten are exact in an `f64`, so that one division rounds correctly.
    fn short(text: &[u8], mark: Mark) -> Option<Self> {
        let (sign, digits) = text.strip_prefix(b"-").map_or((1, text), |digits| (-1, digits));
        if !(1..=15).contains(&digits.len()) || !digits[0].is_ascii_digit() {
            return None;
        }
        let decimal = if mark == Mark::Point { b'.' } else { b',' };
        let (mut value, mut scale, mut whole) = (0i64, 1i64, None);
        for &byte in digits {
            match byte {
                b'0'..=b'9' => {
                    value = value * 10 + i64::from(byte - b'0');
                    scale *= if whole.is_some() { 10 } else { 1 };
                }
                _ if byte == decimal && whole.is_none() => whole = Some(value),
                _ => return None,
            }
        }
        Some(match whole.unwrap_or(value) {
            whole if whole * scale == value => Self::Whole((sign * whole).into()),
            _ => Self::Real((sign * value) as f64 / scale as f64),
        })
    }

    pub(crate) fn to_f64(self) -> f64 {
        match self {
            Self::Whole(value) => value as f64,
            Self::Real(value) | Self::Rounded(value) => value,
        }
    }
}

impl Fault {
    pub(super) fn explain(self, text: &str) -> String {
        match self {
            Self::NoNumber => format!("{} is not a number", quote(text)),
            Self::OutOfRange => format!(
                "{} is out of range: the limits are 38 digits for an integer, and 1e-323 to 1e308 \
                 for a decimal",
                quote(text)
            ),
        }
    }
}

/// Whether `text` is how a person or a program says that there is no value.
pub(crate) fn is_missing(text: &str) -> bool {
    const WORDS: [&str; 16] = [
        "", "?", "na", "n/a", "n.a.", "nan", "inf", "infinity", "∞", "null", "none", "nil",
        "timeout", "dnf", "oom", "#n/a",
    ];
    let word = text.trim_start_matches(|c| matches!(plain(c), '-' | '+'));
    let spreadsheet_error = word.starts_with('#') && word.ends_with(['!', '?']);
    spreadsheet_error || WORDS.iter().any(|known| known.eq_ignore_ascii_case(word))
}

fn ascii(text: &str) -> Cow<'static, str> {
    text.chars().map(plain).collect()
}

fn split_while(text: &str, ascii: impl Fn(u8) -> bool) -> (&str, &str) {
    text.split_at(text.bytes().position(|byte| !ascii(byte)).unwrap_or(text.len()))
}

/// The digits of a whole part, if its thousands marks are of one kind and in their places.
fn ungroup(whole: &str) -> Option<Cow<'_, str>> {
    let Some(at) = whole.bytes().position(|byte| !byte.is_ascii_digit()) else {
        return Some(whole.into());
    };
    let mark = char::from(whole.as_bytes()[at]);
    let is_group = |group: &str| group.len() == 3 && group.bytes().all(|b| b.is_ascii_digit());
    let leads = (1..=3).contains(&at) && !whole.starts_with('0');
    (leads && whole[at + 1..].split(mark).all(is_group)).then(|| whole.replace(mark, "").into())
}

fn significant_digits(whole: &str, fraction: &str) -> usize {
    match (whole.trim_start_matches('0'), fraction.trim_end_matches('0')) {
        ("", fraction) => fraction.trim_start_matches('0').len(),
        (whole, "") => whole.trim_end_matches('0').len(),
        (whole, fraction) => whole.len() + fraction.len(),
    }
}

#[cfg(test)]
mod tests {
    use super::Number::{Real, Rounded, Whole};
    use super::*;
    use crate::seeded::Seeded;

    #[test]
    fn marks_signs_and_exponents() {
        let cases = [
            ("−1,234,567", Whole(-1_234_567)),
            ("1\u{202f}234.5", Real(1234.5)),
            ("+1'000", Whole(1000)),
            ("9007199254740993.0", Whole(9_007_199_254_740_993)),
            ("9007199254740993.5", Rounded(9_007_199_254_740_994.0)),
            ("1700000000.123456789", Rounded(1_700_000_000.123_456_7)),
            (".5", Real(0.5)),
            ("5.", Whole(5)),
            ("１.５E-3", Real(0.0015)),
        ];
        for (text, number) in cases {
            assert_eq!(Number::parse(text, Mark::Point), Ok(number), "{text}");
            let swapped = text.replace(',', "#").replace('.', ",").replace('#', ".");
            assert_eq!(Number::parse(&swapped, Mark::Comma), Ok(number), "{swapped}");
        }
    }

    #[test]
    fn near_misses_are_refused() {
        let texts = ["", "-", ".", "e5", "1e", "1e+", "--1", "5-", "1-2", "1.2.3", "0x10", "nan"];
        let groups =
            ["1,23", "1,2345", "0,123", "1234,567", ",123", "1,234 567", "1.234,5", "1,234e3"];
        for text in texts.iter().chain(&groups) {
            assert_eq!(Number::parse(text, Mark::Point), Err(Fault::NoNumber), "{text}");
        }
        for text in ["1e309", "1e-400", &"9".repeat(39)] {
            assert_eq!(Number::parse(text, Mark::Point), Err(Fault::OutOfRange), "{text}");
        }
    }

    #[test]
    fn agrees_with_std_where_there_are_no_thousands_marks() {
        let mut random = Seeded::new(1);
        for _ in 0..50_000 {
            let length = random.below(9);
            let text: String =
                (0..length).map(|_| b"00159.-+eE"[random.below(10)] as char).collect();
            match (Number::parse(&text, Mark::Point), text.parse::<f64>()) {
                (Ok(number), Ok(value)) => assert_eq!(number.to_f64(), value, "{text}"),
                (Err(Fault::OutOfRange), Ok(value)) => assert!(!value.is_normal(), "{text}"),
                (Err(Fault::NoNumber), Err(_)) => {}
                readings => panic!("{text}: {readings:?}"),
            }
        }
    }
}
