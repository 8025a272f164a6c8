//! Loads a peer's shared library at run time, so that nothing needs it in order to build.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Lists the folders to search before the system's own, as `PATH` does.
const FOLDERS: &str = "PEER_LIBRARIES";

static ALL_WERE_FOUND: AtomicBool = AtomicBool::new(true);

/// Warns that a `peer` cannot be measured.
pub(crate) fn leave_out(peer: &str, reason: &str) {
    eprintln!("warning: {peer} is left out: {reason}.");
    ALL_WERE_FOUND.store(false, Relaxed);
}

pub(crate) fn all_were_found() -> bool {
    ALL_WERE_FOUND.load(Relaxed)
}

/// A library that stays loaded until the process ends.
pub(crate) struct Library(*mut c_void);

impl Library {
    /// Loads the first of `files` that can be found, such as `["libgmp.so.10", "libgmp.dylib"]`.
    /// If there is none, it warns that the `peer` is left out.
    pub(crate) fn find(peer: &str, files: &[&str]) -> Option<Self> {
        let listed = std::env::var_os(FOLDERS).unwrap_or_default();
        let folders = std::env::split_paths(&listed).chain([PathBuf::new()]);
        let mut problem = String::new();
        for path in folders.flat_map(|folder| files.iter().map(move |file| folder.join(file))) {
            match system::open(&path.to_string_lossy()) {
                Ok(handle) => return Some(Self(handle)),
                // Why a file that is there did not load says more than that another is missing.
                Err(error) if problem.is_empty() || path.exists() => problem = error,
                Err(_) => (),
            }
        }
        leave_out(peer, &format!("{problem}. Add its folder to {FOLDERS}"));
        None
    }

    /// The function with this symbol `name`. It panics if the library has none.
    ///
    /// # Safety
    ///
    /// `F` is the function's type, an `extern "C" fn`.
    pub(crate) unsafe fn function<F: Copy>(&self, name: &str) -> F {
        const { assert!(size_of::<F>() == size_of::<*mut c_void>()) };
        let address = system::symbol(self.0, name);
        assert!(!address.is_null(), "the library has no function {name}");
        // SAFETY: As the caller promises.
        unsafe { std::mem::transmute_copy(&address) }
    }
}

#[cfg(unix)]
mod system {
    use std::ffi::{CStr, CString, c_void};

    pub(super) fn open(path: &str) -> Result<*mut c_void, String> {
        let path = CString::new(path).map_err(|error| error.to_string())?;
        // SAFETY: The path is a C string, and after a failure `dlerror` returns one. The symbols are
        // global because numpy's modules look for libpython's there.
        unsafe {
            let handle = libc::dlopen(path.as_ptr(), libc::RTLD_NOW | libc::RTLD_GLOBAL);
            if handle.is_null() {
                return Err(CStr::from_ptr(libc::dlerror()).to_string_lossy().into());
            }
            Ok(handle)
        }
    }

    pub(super) fn symbol(handle: *mut c_void, name: &str) -> *mut c_void {
        let name = CString::new(name).expect("a symbol has no zero byte");
        // SAFETY: The handle came from `open`, and the name is a C string.
        unsafe { libc::dlsym(handle, name.as_ptr()) }
    }
}

#[cfg(not(unix))]
mod system {
    use std::ffi::c_void;

    pub(super) fn open(_path: &str) -> Result<*mut c_void, String> {
        Err("libraries are loaded only on Unix".into())
    }

    pub(super) fn symbol(_handle: *mut c_void, _name: &str) -> *mut c_void {
        std::ptr::null_mut()
    }
}
