//! Google's VQSort and VQSelect, from Highway's `libhwy_contrib`.
#![allow(unsafe_code)]

use crate::INSTRUCTION_SET;
use crate::library::Library;

/// A number that VQSort takes.
pub(crate) trait Mangled {
    /// The letter for its type in a C++ symbol.
    const LETTER: char;
}

macro_rules! letters {
    ($($number:ty => $letter:literal),*) => {$(
        impl Mangled for $number {
            const LETTER: char = $letter;
        }
    )*};
}
letters!(i16 => 's', i32 => 'i', f32 => 'f', f64 => 'd');

impl Mangled for i64 {
    const LETTER: char = if cfg!(target_os = "macos") { 'x' } else { 'l' };
}

/// Highway numbers its targets from the best, and all those before AVX2 are kinds of AVX-512.
const WIDER_THAN_AVX2: i64 = (1 << 9) - 1;

pub(crate) struct Highway(Library);

impl Highway {
    /// Loads the library, and holds it to AVX2 if our kernels are.
    pub(crate) fn load() -> Option<Self> {
        let library = Library::find("VQSort", &["libhwy_contrib.so.1", "libhwy_contrib.1.dylib"])?;
        if *INSTRUCTION_SET == "avx2" {
            // SAFETY: This is `void hwy::DisableTargets(int64_t)`.
            let disable: extern "C" fn(i64) =
                unsafe { library.function(&format!("_ZN3hwy14DisableTargetsE{}", i64::LETTER)) };
            disable(WIDER_THAN_AVX2);
        }
        Some(Self(library))
    }

    pub(crate) fn sort<K: Mangled>(&self) -> impl Fn(&mut [K]) + Send + Sync + use<K> {
        let name = format!("_ZN3hwy6VQSortEP{}mNS_13SortAscendingE", K::LETTER);
        // SAFETY: The name spells out these arguments, and then an empty struct, which is not passed.
        let sort: unsafe extern "C" fn(*mut K, usize) = unsafe { self.0.function(&name) };
        // SAFETY: The pointer and the length are those of a slice.
        move |keys| unsafe { sort(keys.as_mut_ptr(), keys.len()) }
    }

    /// Puts the key of a rank in its place, and returns it.
    pub(crate) fn select(&self) -> impl Fn(&mut [i32], usize) -> i32 + Send + Sync + use<> {
        let name = "_ZN3hwy8VQSelectEPimmNS_13SortAscendingE";
        // SAFETY: The name spells out these arguments, and then an empty struct, which is not passed.
        let select: unsafe extern "C" fn(*mut i32, usize, usize) = unsafe { self.0.function(name) };
        move |keys, rank| {
            assert!(rank < keys.len());
            // SAFETY: The pointer and the length are those of a slice, which has that rank.
            unsafe { select(keys.as_mut_ptr(), keys.len(), rank) };
            keys[rank]
        }
    }
}
