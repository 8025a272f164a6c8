//! Recognises the primitive integers among all types, so that a function for any `T: Ord` can hand
//! them to the vector back ends. Stable Rust has no specialisation that would do this.
#![allow(unsafe_code)]

use std::any::TypeId;
use std::marker::PhantomData;

use super::back_end::Signed;

/// Calls `function::<T, L>(…)`, where `L` is the signed integer that is as wide as `T`. The result
/// is `None` if no vector holds such an integer. Only the call for that width is compiled.
macro_rules! by_width {
    ($function:ident::<$t:ty>($($argument:expr),*)) => {
        if const { size_of::<$t>() == 1 } {
            $function::<$t, i8>($($argument),*)
        } else if const { size_of::<$t>() == 2 } {
            $function::<$t, i16>($($argument),*)
        } else if const { size_of::<$t>() == 4 } {
            $function::<$t, i32>($($argument),*)
        } else if const { size_of::<$t>() == 8 } {
            $function::<$t, i64>($($argument),*)
        } else {
            None
        }
    };
}
pub(crate) use by_width;

/// Proof that `T` is a primitive integer with the layout of `L`.
pub(crate) struct Integer<T, L> {
    pub(crate) is_unsigned: bool,
    types: PhantomData<fn(T) -> L>,
}

impl<T, L: Signed> Integer<T, L> {
    /// The optimiser works the answer out, so asking costs nothing.
    #[inline(always)]
    pub(crate) fn recognise() -> Option<Self> {
        macro_rules! is_one_of {
            ($($integer:ty),*) => { $(type_id::<T>() == TypeId::of::<$integer>())||* };
        }
        let is_unsigned = is_one_of!(u8, u16, u32, u64, usize);
        let is_integer = is_unsigned || is_one_of!(i8, i16, i32, i64, isize);
        let has_layout = size_of::<T>() == size_of::<L>() && align_of::<T>() == align_of::<L>();
        (is_integer && has_layout).then_some(Self { is_unsigned, types: PhantomData })
    }

    /// The signed integers with the same bits.
    #[inline(always)]
    pub(crate) fn all_bits<'a>(&self, items: &'a mut [T]) -> &'a mut [L] {
        // SAFETY: The layouts agree, and all bit patterns are values of both types.
        unsafe { &mut *(std::ptr::from_mut(items) as *mut [L]) }
    }

    #[inline(always)]
    pub(crate) fn bits(&self, item: &T) -> L {
        // SAFETY: The layouts agree, and all bit patterns are values of both types.
        unsafe { std::mem::transmute_copy(item) }
    }
}

/// [`TypeId::of`] for a type that need not be `'static`. Types that differ only in their lifetimes
/// get the same answer, which does no harm when the answer is compared with an integer's.
#[inline(always)]
fn type_id<T>() -> TypeId {
    trait Identified {
        fn id(&self) -> TypeId
        where
            Self: 'static;
    }
    impl<T> Identified for PhantomData<T> {
        #[inline(always)]
        fn id(&self) -> TypeId
        where
            Self: 'static,
        {
            TypeId::of::<T>()
        }
    }
    let marker: &dyn Identified = &PhantomData::<T>;
    // SAFETY: Only a lifetime changes. The marker holds no data that could be used after its end.
    unsafe { std::mem::transmute::<&dyn Identified, &(dyn Identified + 'static)>(marker) }.id()
}
