//! Loads numpy's sorts into this process, through `sorts.c`.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_int, c_void};
use std::process::Command;

use crate::INSTRUCTION_SET;
use crate::library::{self, Library};

type SortFunction = unsafe extern "C" fn(keys: *mut c_void, n: isize, array: *mut c_void) -> c_int;
type Lookup = unsafe extern "C" fn(dtype: *const c_char) -> Option<SortFunction>;

const BUILD_SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peers/numpy/build.py");
const INTERFACE: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/numpy-sorts.so");

/// A number that is laid out as numpy's `DTYPE`.
pub(crate) trait Dtype {
    const DTYPE: &CStr;
}

macro_rules! dtypes {
    ($($number:ty => $dtype:literal),*) => {$(
        impl Dtype for $number {
            const DTYPE: &CStr = $dtype;
        }
    )*};
}
dtypes!(i16 => c"int16", i32 => c"int32", f32 => c"float32", i64 => c"int64", f64 => c"float64");

pub(crate) struct Numpy(Lookup);

impl Numpy {
    /// Builds the interface for the interpreter that `PYTHON` names, or for `python3`, and holds numpy
    /// to AVX2 if our kernels are.
    pub(crate) fn load() -> Option<Self> {
        let python = std::env::var("PYTHON").unwrap_or_else(|_| "python3".into());
        let built = Command::new(&python).args([BUILD_SCRIPT, INTERFACE]).status();
        if !built.is_ok_and(|status| status.success()) {
            let needs = format!("{python} needs numpy 2.4, a shared libpython and a C compiler");
            library::leave_out("numpy", &format!("{needs}. PYTHON names the interpreter"));
            return None;
        }
        if *INSTRUCTION_SET == "avx2" {
            // SAFETY: No experiment is running, so no other thread reads the environment.
            unsafe {
                std::env::set_var("NPY_DISABLE_CPU_FEATURES", "X86_V4 AVX512_ICL AVX512_SPR")
            };
        }
        let library = Library::find("numpy", &[INTERFACE])?;
        // SAFETY: The library is the one just built, whose `numpy_sort` is a `Lookup`.
        Some(Self(unsafe { library.function("numpy_sort") }))
    }

    /// What `ndarray.sort()` runs on an array of `K`.
    pub(crate) fn sort<K: Dtype>(&self) -> impl Fn(&mut [K]) + Send + Sync + use<K> {
        // SAFETY: The name is a C string.
        let sort = unsafe { self.0(K::DTYPE.as_ptr()) }.expect("numpy starts, and has this dtype");
        move |keys| {
            // SAFETY: The function is the one for `K`. A sort of numbers ignores its third argument.
            let status = unsafe {
                sort(keys.as_mut_ptr().cast(), keys.len() as isize, std::ptr::null_mut())
            };
            assert_eq!(status, 0, "numpy could not sort");
        }
    }
}
