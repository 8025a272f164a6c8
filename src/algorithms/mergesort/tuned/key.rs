//! The primitive numbers as keys: each is sorted as the signed integer of its width.
#![allow(unsafe_code)]

use super::back_end::{Signed, shortest_run};
use super::kernel::CACHED_BYTES;
use crate::algorithms::fork::{Fork, Parallel};

/// A primitive number: any integer type, `f32` or `f64`.
///
/// Floats are ordered as by [`f64::total_cmp`]: −NaN, −∞, …, −0, +0, …, +∞, NaN. The trait is
/// sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a primitive number, and this function takes only those",
    label = "expected integers, `f32` or `f64`",
    note = "to sort other items, use `sort_by(&mut items, Ord::cmp)`, `sort_by_key` or `par_sort_by`",
    note = "to find their order, use `argsort_by_key`"
)]
pub trait Key: Copy + Send + Sync + sealed::Sealed {}

mod sealed {
    pub trait Sealed: Sized {
        #[doc(hidden)]
        fn precedes(&self, other: &Self) -> bool;

        /// Equal only for identical keys.
        #[doc(hidden)]
        fn bits(self) -> u128;

        /// A signed integer, no wider than the key, that has the same place in the order.
        #[doc(hidden)]
        fn rank(self) -> i128;

        /// Sorts `keys`, whose first `head` and last `tail` are each in order.
        #[doc(hidden)]
        fn merge_sort(fork: super::Parallel, keys: &mut [Self], head: usize, tail: usize);
    }
}

#[cfg(target_pointer_width = "64")]
type Word = i64;
#[cfg(target_pointer_width = "32")]
type Word = i32;

/// `rank` maps the bits of a key to an integer of the same rank.
/// `sort` sorts the integers that have the same bits, in the order of the keys.
macro_rules! keys {
    ($precedes:expr, $rank:path, $sort:path, $($key:ty => $signed:ty),*) => {$(
        impl Key for $key {}

        impl sealed::Sealed for $key {
            #[inline(always)]
            fn precedes(&self, other: &Self) -> bool {
                let precedes: fn(&Self, &Self) -> bool = $precedes;
                precedes(self, other)
            }

            #[inline(always)]
            fn bits(self) -> u128 {
                <$signed>::from_ne_bytes(self.to_ne_bytes()).cast_unsigned() as u128
            }

            #[inline(always)]
            fn rank(self) -> i128 {
                $rank(<$signed>::from_ne_bytes(self.to_ne_bytes())) as i128
            }

            // Inline, so that only the types that a program sorts are compiled.
            #[inline]
            fn merge_sort(fork: Parallel, keys: &mut [Self], head: usize, tail: usize) {
                const { assert!(size_of::<$key>() == size_of::<$signed>()) };
                const { assert!(align_of::<$key>() == align_of::<$signed>()) };
                // SAFETY: The layouts agree, and all bit patterns are values of both types.
                let integers = unsafe { &mut *(std::ptr::from_mut(keys) as *mut [$signed]) };
                $sort(fork, integers, head, tail);
            }
        }
    )*};
}

keys!(
    |a, b| a < b,
    std::convert::identity,
    Signed::sort,
    i8 => i8, i16 => i16, i32 => i32, i64 => i64, i128 => i128, isize => Word
);
keys!(
    |a, b| a < b,
    flip_unsigned,
    sort_unsigned,
    u8 => i8, u16 => i16, u32 => i32, u64 => i64, u128 => i128, usize => Word
);
keys!(|a, b| a.total_cmp(b).is_lt(), flip_float, sort_floats, f32 => i32);
keys!(|a, b| a.total_cmp(b).is_lt(), flip_float, sort_doubles, f64 => i64);

/// With its top bit flipped, an unsigned number is the signed one of the same rank.
#[inline(always)]
fn flip_unsigned<L: Signed>(bits: L) -> L {
    bits ^ L::MIN
}

/// With the magnitude of a negative float inverted, its bits are the signed integer of the same
/// rank.
#[inline(always)]
fn flip_float<L: Signed>(bits: L) -> L {
    if bits < L::ZERO { bits ^ !L::MIN } else { bits }
}

/// Outside the cache, sorting the bits as signed and rotating the result is quicker than two flips.
fn sort_unsigned<L: Signed>(fork: Parallel, bits: &mut [L], head: usize, tail: usize) {
    let n = bits.len();
    if size_of_val(bits) <= CACHED_BYTES || fork.splits(n) || head.max(tail) >= n / 64 {
        return sort_flipped(fork, bits, head, tail, flip_unsigned);
    }
    L::sort(fork, bits, 0, 0);
    bits.rotate_left(bits.partition_point(|&bits| bits < L::ZERO));
}

#[inline]
fn sort_doubles(fork: Parallel, bits: &mut [i64], head: usize, tail: usize) {
    #[cfg(target_arch = "x86_64")]
    {
        use super::back_end::BackEnd;
        use super::vector::avx2::Four;
        use super::vector::double::Double;
        use crate::algorithms::cpu::Isa;
        if Isa::in_use() == Isa::Avx2
            && let Some(back_end) = BackEnd::on::<Four<Double>>()
            && let Some(doubles) = Double::all(fork, bits)
        {
            return back_end.sort(fork, doubles, head, tail);
        }
    }
    sort_floats(fork, bits, head, tail);
}

/// A float is a sign and a magnitude. As integers, the negative ones still come first, but
/// mirrored. So one reversal of the negative ones sets the result right, in place of two passes
/// over all keys. Only long runs are worth those passes, since the mirror would break each in two.
fn sort_floats<L: Signed>(fork: Parallel, bits: &mut [L], head: usize, tail: usize) {
    if head.max(tail) >= shortest_run::<L>().max(bits.len() / 16) {
        return sort_flipped(fork, bits, head, tail, flip_float);
    }
    L::sort(fork, bits, 0, 0);
    let negatives = bits.partition_point(|&bits| bits < L::ZERO);
    let (front, back) = bits[..negatives].split_at_mut(negatives.div_ceil(2));
    swap_mirrored(fork, &mut front[..back.len()], back);
}

/// `flip` takes the bits of a key to the signed integer of the same rank, and back again.
#[inline(always)]
fn sort_flipped<L: Signed>(
    fork: Parallel,
    bits: &mut [L],
    head: usize,
    tail: usize,
    flip: impl Fn(L) -> L + Copy + Send,
) {
    map(fork, bits, flip);
    L::sort(fork, bits, head, tail);
    map(fork, bits, flip);
}

fn map<L: Signed>(fork: Parallel, bits: &mut [L], change: impl Fn(L) -> L + Copy + Send) {
    let n = bits.len();
    if !fork.splits(n / 8) {
        return bits.iter_mut().for_each(|bits| *bits = change(*bits));
    }
    let (left, right) = bits.split_at_mut(n / 2);
    fork.share(n, move || map(fork, left, change), move || map(fork, right, change));
}

fn swap_mirrored<L: Signed>(fork: Parallel, front: &mut [L], back: &mut [L]) {
    let n = front.len();
    if !fork.splits(n / 8) {
        return front.iter_mut().zip(back.iter_mut().rev()).for_each(|(a, b)| std::mem::swap(a, b));
    }
    let (front, back) = (front.split_at_mut(n / 2), back.split_at_mut(n - n / 2));
    fork.share(n, || swap_mirrored(fork, front.0, back.1), || swap_mirrored(fork, front.1, back.0));
}
