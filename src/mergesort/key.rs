//! The primitive numbers, as keys.

use std::cmp::Ordering;

/// A primitive number: any integer type, `f32` or `f64`. Floats are ordered by `total_cmp`.
pub trait Key: Copy + Send + Sync + Sealed {}

pub(super) use sealed::Sealed;

mod sealed {
    pub trait Sealed {
        fn order(&self, other: &Self) -> super::Ordering;
    }
}

macro_rules! keys {
    ($order:ident: $($key:ty),*) => {$(
        impl Key for $key {}
        impl Sealed for $key {
            fn order(&self, other: &Self) -> Ordering {
                self.$order(other)
            }
        }
    )*};
}
keys!(cmp: u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);
keys!(total_cmp: f32, f64);
