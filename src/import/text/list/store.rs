//! Numbers in the narrowest type that holds them all exactly.

use std::collections::TryReserveError;

use crate::import::text::decimal::{Decimal, on_one_scale};
use crate::import::text::{Error, Number};

/// This many numbers take at least 4 GB.
const MAX_NUMBERS: usize = 1_000_000_000;

/// Up to here an `f64` holds every integer.
const MAX_EXACT: u128 = 1 << 53;

/// Memory that stays free for buffers and messages, whose allocation would abort if it failed.
const HEADROOM: usize = 16 << 20;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Numbers {
    I32(Vec<i32>),
    I64(Vec<i64>),
    I128(Vec<i128>),
    /// Each stands for the shortest decimal that reads as it.
    F64(Vec<f64>),
    /// Decimals too long for that, as whole numbers of 10 to this power.
    Scaled(Vec<i128>, i32),
}

/// Evaluates `$body` with `$values` bound to the vector, whatever its type.
macro_rules! with_values {
    ($numbers:expr, $values:ident => $body:expr) => {
        match $numbers {
            Numbers::I32($values) => $body,
            Numbers::I64($values) => $body,
            Numbers::I128($values) | Numbers::Scaled($values, _) => $body,
            Numbers::F64($values) => $body,
        }
    };
}

impl Numbers {
    pub(crate) fn len(&self) -> usize {
        with_values!(self, values => values.len())
    }

    /// Takes on the type of `other`, if that is the wider one.
    fn widen_to(&mut self, other: &Self) -> Result<(), TryReserveError> {
        *self = match (&*self, other) {
            (Self::I32(values), Self::I64(_)) => Self::I64(convert(values, i64::from)?),
            (Self::I32(values), Self::I128(_)) => Self::I128(convert(values, i128::from)?),
            (Self::I64(values), Self::I128(_)) => Self::I128(convert(values, i128::from)?),
            (Self::I32(values), Self::F64(_)) => Self::F64(convert(values, f64::from)?),
            (Self::I64(values), Self::F64(_)) => Self::F64(convert(values, |v| v as f64)?),
            (Self::I128(values), Self::F64(_)) => Self::F64(convert(values, |v| v as f64)?),
            _ => return Ok(()),
        };
        Ok(())
    }
}

/// Collects numbers, and remembers the first lines whose numbers may not be held exactly.
#[derive(Debug)]
pub(super) struct Store {
    numbers: Numbers,
    /// An integer that an `f64` may not hold.
    first_huge: Option<u64>,
    first_decimal: Option<u64>,
    /// The places and true values of the decimals that an `f64` rounds.
    long: Vec<(usize, Decimal)>,
}

impl Store {
    pub(super) fn new() -> Self {
        let numbers = Numbers::I32(Vec::new());
        Self { numbers, first_huge: None, first_decimal: None, long: Vec::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.numbers.len()
    }

    #[inline]
    pub(super) fn push_integer(&mut self, value: i64, line: u64) -> Result<(), Error> {
        match (&mut self.numbers, i32::try_from(value)) {
            (Numbers::I32(values), Ok(value)) => extend(values, &[value]),
            _ => self.push(Number::Whole(value.into()), line),
        }
    }

    pub(super) fn push(&mut self, number: Number, line: u64) -> Result<(), Error> {
        let Number::Whole(value) = number else {
            self.first_decimal.get_or_insert(line);
            if let Number::Rounded(_, exact) = number {
                let too_long = || Error::at(line, "a decimal has more than the limit of 38 digits");
                extend(&mut self.long, &[(self.numbers.len(), exact.ok_or_else(too_long)?)])?;
            }
            return self.push_real(number.to_f64());
        };
        if value.unsigned_abs() > MAX_EXACT {
            self.first_huge.get_or_insert(line);
        }
        let wider = match (&mut self.numbers, i32::try_from(value), i64::try_from(value)) {
            (Numbers::I32(values), Ok(value), _) => return extend(values, &[value]),
            (Numbers::I64(values), _, Ok(value)) => return extend(values, &[value]),
            (Numbers::I128(values), ..) => return extend(values, &[value]),
            (Numbers::F64(values), ..) => return extend(values, &[value as f64]),
            (.., Ok(_)) => Numbers::I64(Vec::new()),
            _ => Numbers::I128(Vec::new()),
        };
        self.numbers.widen_to(&wider)?;
        self.push(number, line)
    }

    fn push_real(&mut self, value: f64) -> Result<(), Error> {
        if let Numbers::F64(values) = &mut self.numbers {
            return extend(values, &[value]);
        }
        self.numbers.widen_to(&Numbers::F64(Vec::new()))?;
        self.push_real(value)
    }

    pub(super) fn append(&mut self, mut later: Self) -> Result<(), Error> {
        self.first_huge = self.first_huge.or(later.first_huge);
        self.first_decimal = self.first_decimal.or(later.first_decimal);
        later.long.iter_mut().for_each(|(place, _)| *place += self.numbers.len());
        extend(&mut self.long, &later.long)?;
        self.numbers.widen_to(&later.numbers)?;
        later.numbers.widen_to(&self.numbers)?;
        match (&mut self.numbers, &later.numbers) {
            (Numbers::I32(values), Numbers::I32(more)) => extend(values, more),
            (Numbers::I64(values), Numbers::I64(more)) => extend(values, more),
            (Numbers::I128(values), Numbers::I128(more)) => extend(values, more),
            (Numbers::F64(values), Numbers::F64(more)) => extend(values, more),
            _ => unreachable!("each side was widened to the other"),
        }
    }

    pub(super) fn finish(mut self) -> Result<Numbers, Error> {
        if let (Some(huge), Some(decimal)) = (self.first_huge, self.first_decimal) {
            let why = format!(
                "an integer beyond 2^53 would be rounded, because line {decimal} has a decimal, \
                 which makes all numbers floating-point"
            );
            return Err(Error::at(huge, why));
        }
        if let (Numbers::F64(values), [_, ..]) = (&self.numbers, &self.long[..]) {
            let (units, exponent) = on_one_scale(values, &self.long)?;
            return Ok(Numbers::Scaled(units, exponent));
        }
        with_values!(&mut self.numbers, values => values.shrink_to_fit());
        Ok(self.numbers)
    }
}

/// Checks that `bytes` can be allocated, ahead of code that would abort if they could not.
pub(crate) fn ensure_room(bytes: usize) -> Result<(), TryReserveError> {
    let mut probe = Vec::<u8>::new();
    probe.try_reserve_exact(bytes.saturating_add(HEADROOM))?;
    // An allocation that nothing uses is optimised away, and then always succeeds.
    std::hint::black_box(&mut probe);
    Ok(())
}

/// `values`, converted one by one, or an error if there is no memory for that.
pub(crate) fn convert<A: Copy, B>(
    values: &[A],
    convert: impl Fn(A) -> B,
) -> Result<Vec<B>, TryReserveError> {
    let mut converted = Vec::new();
    converted.try_reserve_exact(values.len())?;
    converted.extend(values.iter().map(|&value| convert(value)));
    Ok(converted)
}

#[inline]
fn extend<T: Copy>(values: &mut Vec<T>, more: &[T]) -> Result<(), Error> {
    if values.capacity() - values.len() < more.len() {
        grow(values, more.len())?;
    }
    values.extend_from_slice(more);
    Ok(())
}

/// Grows by a quarter: doubling would fail under a memory cap that the job fits into.
#[cold]
fn grow<T>(values: &mut Vec<T>, more: usize) -> Result<(), Error> {
    let Some(left) = MAX_NUMBERS.checked_sub(values.len()).filter(|&left| left >= more) else {
        return Err(Error::new(format!("more than the limit of {MAX_NUMBERS} numbers")));
    };
    values.try_reserve_exact((values.len() / 4).max(1 << 15).clamp(more, left))?;
    if size_of_val(&values[..]) > HEADROOM {
        ensure_room(0)?;
    }
    Ok(())
}
