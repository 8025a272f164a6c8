//! The primitive numbers as keys: each is sorted as the signed integer of its width.
#![allow(unsafe_code)]

use super::lanes::Lane;
use crate::fork::Fork;

/// A primitive number: any integer type, `f32` or `f64`.
///
/// Floats are ordered as by [`f64::total_cmp`]: −NaN, −∞, …, −0, +0, …, +∞, NaN. The trait is
/// sealed.
pub trait Key: Copy + Send + Sync + sealed::Sealed {}

mod sealed {
    pub trait Sealed: Sized {
        #[doc(hidden)]
        fn precedes(&self, other: &Self) -> bool;

        /// Equal only for identical keys.
        #[doc(hidden)]
        fn bits(self) -> u128;

        /// Sorts `keys`, whose first `head` are in order.
        #[doc(hidden)]
        fn sort_after(fork: impl super::Fork, keys: &mut [Self], head: usize);
    }
}

#[cfg(target_pointer_width = "64")]
type Word = i64;
#[cfg(target_pointer_width = "32")]
type Word = i32;

/// `flip` takes the bits of a key to a lane of the same rank, and back again.
macro_rules! keys {
    ($precedes:expr, $flip:expr, $($key:ty => $lane:ty),*) => {$(
        impl Key for $key {}

        impl sealed::Sealed for $key {
            #[inline(always)]
            fn precedes(&self, other: &Self) -> bool {
                let precedes: fn(&Self, &Self) -> bool = $precedes;
                precedes(self, other)
            }

            #[inline(always)]
            fn bits(self) -> u128 {
                <$lane>::from_ne_bytes(self.to_ne_bytes()).cast_unsigned() as u128
            }

            fn sort_after(fork: impl Fork, keys: &mut [Self], head: usize) {
                const { assert!(size_of::<$key>() == size_of::<$lane>()) };
                const { assert!(align_of::<$key>() == align_of::<$lane>()) };
                // SAFETY: The layouts agree, and all bit patterns are values of both types.
                let lanes = unsafe { &mut *(std::ptr::from_mut(keys) as *mut [$lane]) };
                let flip = |bits: $lane| {
                    let flip: fn($lane, $lane, $lane) -> $lane = $flip;
                    flip(bits, <$lane>::MIN, <$lane>::MAX)
                };
                let flips = flip(-1) != -1;
                if flips {
                    map(fork, lanes, flip);
                }
                Lane::sort(fork, lanes, head);
                if flips {
                    map(fork, lanes, flip);
                }
            }
        }
    )*};
}

keys!(
    |a, b| a < b,
    |bits, _sign, _magnitude| bits,
    i8 => i8, i16 => i16, i32 => i32, i64 => i64, i128 => i128, isize => Word
);
keys!(
    |a, b| a < b,
    |bits, sign, _magnitude| bits ^ sign,
    u8 => i8, u16 => i16, u32 => i32, u64 => i64, u128 => i128, usize => Word
);
keys!(
    |a, b| a.total_cmp(b).is_lt(),
    |bits, _sign, magnitude| if bits < 0 { bits ^ magnitude } else { bits },
    f32 => i32, f64 => i64
);

fn map<L: Copy + Send>(fork: impl Fork, lanes: &mut [L], change: impl Fn(L) -> L + Copy + Send) {
    let n = lanes.len();
    if fork.splits(n / 8) && n > 1 {
        let (left, right) = lanes.split_at_mut(n / 2);
        fork.share(n, move || map(fork, left, change), move || map(fork, right, change));
    } else {
        lanes.iter_mut().for_each(|lane| *lane = change(*lane));
    }
}
