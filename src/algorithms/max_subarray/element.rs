//! The numbers that can be searched, and what they are added up in.

use std::fmt::{Debug, Display};
use std::ops::Add;

use super::vector::Vectorised;

/// A signed integer or a float, with the wider type that its sums are kept in. Sealed.
///
/// | Element | Sum |
/// |---|---|
/// | `i8`, `i16`, `i32` | `i64`, which holds the sum of any 2³² of them |
/// | `i64` | `i128` |
/// | `f32`, `f64` | `f64` |
///
/// # Floats
///
/// Each function adds in an order of its own, so their sums can differ by rounding, and so can
/// their choice between ranges whose sums are that close. A sum is only ever made by adding the
/// elements of its range: a huge number elsewhere costs it no precision.
///
/// NaN counts as −∞. It is a gap that the best range does not cross, and the sum is never NaN.
/// If there is a +∞, the sum is +∞ and the range is one of those that contain one.
///
/// ```
/// let best = recurve::max_subarray::find(&[2.0, f64::NAN, 1.5, 1.5]).unwrap();
/// assert_eq!((best.sum, best.range), (3.0, 2..4));
/// ```
pub trait Element: Copy + Send + Sync + Vectorised<<Self as Element>::Sum> {
    /// The type of a sum.
    type Sum: Copy
        + Send
        + Sync
        + Debug
        + Display
        + Default
        + PartialOrd
        + Add<Output = Self::Sum>
        + 'static;

    /// The sum of this element alone.
    fn widen(self) -> Self::Sum;
}

macro_rules! integers {
    ($($element:ty => $sum:ty),*) => {$(
        impl Element for $element {
            type Sum = $sum;

            #[inline(always)]
            fn widen(self) -> $sum {
                self.into()
            }
        }
    )*};
}

macro_rules! floats {
    ($($element:ty),*) => {$(
        impl Element for $element {
            type Sum = f64;

            #[inline(always)]
            fn widen(self) -> f64 {
                if self > Self::NEG_INFINITY { self.into() } else { f64::NEG_INFINITY }
            }
        }
    )*};
}

integers!(i8 => i64, i16 => i64, i32 => i64, i64 => i128);
floats!(f32, f64);

/// A 128-bit element, for a caller that has made sure that no sum overflows.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Wide(pub(crate) i128);

impl Vectorised<i128> for Wide {}

impl Element for Wide {
    type Sum = i128;

    fn widen(self) -> i128 {
        self.0
    }
}
