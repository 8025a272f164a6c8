//! Peak heap use, for programs that install the counting allocator.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicIsize, Ordering::Relaxed};

static COUNTING: AtomicBool = AtomicBool::new(false);
static HELD: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);

/// The system's allocator, which also lets results report each variant's peak heap.
///
/// The library installs no allocator. A program that wants the figure does:
///
/// ```
/// #[global_allocator]
/// static HEAP: recurve::HeapCounter = recurve::HeapCounter::new();
/// ```
///
/// It counts only during a pass that is off the clock; at other times it reads one flag.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct HeapCounter;

impl HeapCounter {
    /// The allocator.
    pub const fn new() -> Self {
        Self
    }
}

#[inline]
fn book(change: isize) {
    if COUNTING.load(Relaxed) {
        PEAK.fetch_max(HELD.fetch_add(change, Relaxed).wrapping_add(change), Relaxed);
    }
}

// SAFETY: every method hands its arguments to `System` unchanged, and returns its result.
unsafe impl GlobalAlloc for HeapCounter {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        book(layout.size() as isize);
        // SAFETY: the caller keeps `GlobalAlloc`'s contract.
        unsafe { System.alloc(layout) }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        book(layout.size() as isize);
        // SAFETY: the caller keeps `GlobalAlloc`'s contract.
        unsafe { System.alloc_zeroed(layout) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        book(size as isize - layout.size() as isize);
        // SAFETY: the caller keeps `GlobalAlloc`'s contract, and `block` came from `System`.
        unsafe { System.realloc(block, layout, size) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        book(-(layout.size() as isize));
        // SAFETY: the caller keeps `GlobalAlloc`'s contract, and `block` came from `System`.
        unsafe { System.dealloc(block, layout) }
    }
}

/// The most bytes that the process held during `body`, beyond what it held before.
pub(super) fn peak(body: &mut dyn FnMut()) -> u64 {
    struct Stop;
    impl Drop for Stop {
        fn drop(&mut self) {
            COUNTING.store(false, Relaxed);
        }
    }
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock();
    HELD.store(0, Relaxed);
    PEAK.store(0, Relaxed);
    COUNTING.store(true, Relaxed);
    let _stop = Stop;
    body();
    PEAK.load(Relaxed).unsigned_abs() as u64
}

pub(super) fn is_counted() -> bool {
    peak(&mut || drop(black_box(Box::new(0u8)))) > 0
}
