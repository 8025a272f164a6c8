//! A decimal number as it is written, before it becomes a value of any type.

/// The parts of a number such as `-1,234.50` or `6e23`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Numeral<'a> {
    #[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only lists read it"))]
    pub(crate) negative: bool,
    /// With its thousands marks, if it has any.
    pub(crate) whole: &'a str,
    pub(crate) fraction: &'a str,
    pub(crate) exponent: Option<i64>,
}

impl<'a> Numeral<'a> {
    /// Takes apart all of the ASCII `text`, whose decimal mark is `point`, a `.` or a `,`.
    /// Thousands may be set off by the other of the two, a space, `'` or `_`.
    #[inline]
    pub(crate) fn read(text: &'a str, point: char) -> Option<Self> {
        let (negative, unsigned) = split_sign(text);
        let is_mark = |c: char| c != point && matches!(c, '.' | ',' | ' ' | '\'' | '_');
        let (whole, rest) = split_while(unsigned, |c| c.is_ascii_digit() || is_mark(c));
        let (fraction, rest) = match rest.strip_prefix(point) {
            Some(rest) => split_while(rest, |c| c.is_ascii_digit()),
            None => ("", rest),
        };
        let exponent = match rest {
            "" => None,
            _ => Some(read_exponent(rest.strip_prefix(['e', 'E'])?)?),
        };
        let this = Self { negative, whole, fraction, exponent };
        // Nobody sets off thousands before an exponent, so `1.024e3` has one reading.
        let marks_fit = !this.is_grouped() || (exponent.is_none() && has_groups_of_three(whole));
        (marks_fit && whole.len() + fraction.len() > 0).then_some(this)
    }

    #[inline]
    pub(crate) fn is_grouped(&self) -> bool {
        !is_digits(self.whole)
    }

    fn digits(&self) -> impl DoubleEndedIterator<Item = u8> {
        self.whole.bytes().chain(self.fraction.bytes()).filter(u8::is_ascii_digit)
    }

    /// How many digits there are from the first that is not 0 to the last, and the power of ten of
    /// the first. `None` for zero.
    #[inline]
    pub(crate) fn significance(&self) -> Option<(usize, i64)> {
        let leading = self.digits().position(|digit| digit != b'0')?;
        let trailing = self.digits().rev().position(|digit| digit != b'0')?;
        let whole = self.whole.bytes().filter(u8::is_ascii_digit).count();
        let power = whole as i64 - leading as i64 - 1;
        Some((whole + self.fraction.len() - leading - trailing, power + self.exponent.unwrap_or(0)))
    }

    /// The size of the number times 10^`shift`, if that is whole and fits.
    pub(crate) fn scaled(&self, shift: i64) -> Option<i128> {
        let Some((count, power)) = self.significance() else { return Some(0) };
        let zeros = u32::try_from(power + shift + 1 - count as i64).ok()?;
        let mut digits = self.digits().skip_while(|&digit| digit == b'0').take(count);
        let append = |sum: i128, digit: u8| sum.checked_mul(10)?.checked_add((digit - b'0').into());
        digits.try_fold(0, append)?.checked_mul(10_i128.checked_pow(zeros)?)
    }
}

fn split_sign(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['+', '-']).unwrap_or(text))
}

fn split_while(text: &str, goes_on: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.bytes().position(|byte| !goes_on(byte.into())).unwrap_or(text.len()))
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A huge exponent is cut to one that is still beyond every limit.
fn read_exponent(text: &str) -> Option<i64> {
    let (negative, digits) = split_sign(text);
    let size = i64::from(digits.parse().unwrap_or(u32::MAX));
    (!digits.is_empty() && is_digits(digits)).then_some(if negative { -size } else { size })
}

/// Whether the thousands marks of `whole` are of one kind and in their places.
fn has_groups_of_three(whole: &str) -> bool {
    let (first, rest) = split_while(whole, |c| c.is_ascii_digit());
    let is_group = |group: &str| group.len() == 3 && is_digits(group);
    (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && rest[1..].split(&rest[..1]).all(is_group)
}
