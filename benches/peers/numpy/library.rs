//! Loads numpy into this process, through `sorts.c`.
#![allow(unsafe_code)]

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::process::{Command, Stdio};

type SortFunction = unsafe extern "C" fn(keys: *mut c_void, n: isize, array: *mut c_void) -> c_int;
type Lookup = unsafe extern "C" fn(dtype: *const c_char) -> Option<SortFunction>;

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
dtypes!(i32 => c"int32", f32 => c"float32", i64 => c"int64", f64 => c"float64");

pub(crate) struct Numpy {
    pub(crate) version: String,
    lookup: Lookup,
}

impl Numpy {
    /// Builds the interface for the interpreter that `PYTHON` names, or for `python3`.
    pub(crate) fn load(sources: &str, library: &str) -> Result<Self, String> {
        let python = std::env::var("PYTHON").unwrap_or_else(|_| "python3".into());
        let mut build = Command::new(&python);
        let built = build.arg(format!("{sources}/build.py")).arg(library).stderr(Stdio::inherit());
        let built = built.output().map_err(|error| format!("cannot run {python}: {error}"))?;
        if !built.status.success() {
            return Err(format!("{python} needs numpy 2, a shared libpython and a C compiler"));
        }
        let path = CString::new(library).map_err(|error| error.to_string())?;
        // SAFETY: The library is the one just built, whose `numpy_sort` is a `Lookup`. numpy's own
        // modules look for libpython's symbols among the global ones.
        unsafe {
            let handle = libc::dlopen(path.as_ptr(), libc::RTLD_NOW | libc::RTLD_GLOBAL);
            let symbol =
                if handle.is_null() { handle } else { libc::dlsym(handle, c"numpy_sort".as_ptr()) };
            if symbol.is_null() {
                return Err(CStr::from_ptr(libc::dlerror()).to_string_lossy().into());
            }
            let version = String::from_utf8_lossy(&built.stdout).trim().into();
            Ok(Self { version, lookup: std::mem::transmute::<*mut c_void, Lookup>(symbol) })
        }
    }

    /// What `ndarray.sort()` runs on an array of `K`.
    pub(crate) fn sort<K: Dtype>(&self) -> impl Fn(&mut [K]) + Send + Sync + use<K> {
        // SAFETY: The name is a C string.
        let sort =
            unsafe { (self.lookup)(K::DTYPE.as_ptr()) }.expect("numpy starts, and has this dtype");
        move |keys| {
            // SAFETY: The function is the one for `K`. A sort of numbers ignores its third argument.
            let status = unsafe {
                sort(keys.as_mut_ptr().cast(), keys.len() as isize, std::ptr::null_mut())
            };
            assert_eq!(status, 0, "numpy could not sort");
        }
    }
}
