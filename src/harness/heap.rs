//! Peak heap use, for programs that install the counting allocator.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicIsize, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

static COUNTING: AtomicBool = AtomicBool::new(false);
static POOL: Tally = Tally::new();
static PROCESS: Tally = Tally::new();

thread_local!(static IS_POOL_THREAD: Cell<bool> = const { Cell::new(false) });

/// What some threads have allocated since counting began.
struct Tally {
    held: AtomicIsize,
    peak: AtomicIsize,
    allocations: AtomicU64,
}

/// What one call took from the heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct HeapUse {
    pub(super) peak_bytes: u64,
    pub(super) allocations: u64,
}

/// The system's allocator, which also lets results report each variant's memory.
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

impl Tally {
    const fn new() -> Self {
        Self {
            held: AtomicIsize::new(0),
            peak: AtomicIsize::new(0),
            allocations: AtomicU64::new(0),
        }
    }

    fn add(&self, change: isize) {
        self.peak.fetch_max(self.held.fetch_add(change, Relaxed).wrapping_add(change), Relaxed);
        self.allocations.fetch_add((change > 0).into(), Relaxed);
    }

    /// The figures so far. The tally starts again from nothing.
    fn take(&self) -> HeapUse {
        self.held.store(0, Relaxed);
        let peak_bytes = self.peak.swap(0, Relaxed).unsigned_abs() as u64;
        HeapUse { peak_bytes, allocations: self.allocations.swap(0, Relaxed) }
    }
}

#[inline]
fn book(change: isize) {
    #[cold]
    fn count(change: isize) {
        PROCESS.add(change);
        if IS_POOL_THREAD.get() {
            POOL.add(change);
        }
    }
    if COUNTING.load(Relaxed) {
        count(change);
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

/// Says that this thread runs nothing but the code that is measured.
pub(super) fn mark_pool_thread() {
    IS_POOL_THREAD.set(true);
}

/// A [`Meter`](super::benchmark::Meter) that may be used on a pool's thread.
type SharedMeter<'a> = &'a mut (dyn FnMut(&mut dyn FnMut()) + Send);

/// What a call takes from the heap. `call` makes it inside the meter that it is given.
///
/// Threads outside the pool may be the call's own, or those of another test that runs beside ours.
/// They are counted if they allocate during two calls, and not in a pause between them.
pub(super) fn of_call<E>(call: &mut dyn FnMut(SharedMeter) -> Result<(), E>) -> Result<HeapUse, E> {
    const PAUSE: Duration = Duration::from_millis(2);
    let mut counted = || {
        let mut found = [HeapUse { peak_bytes: 0, allocations: 0 }; 2];
        call(&mut |body| found = count(body)).map(|()| found)
    };
    let [pool, process] = counted()?;
    let is_disturbed =
        || matches!(count(&mut || std::thread::sleep(PAUSE)), [pool, all] if pool != all);
    if pool.allocations == process.allocations || is_disturbed() {
        return Ok(pool);
    }
    Ok(process.min(counted()?[1]))
}

/// What the pool's threads, and what all threads, take from the heap during `body`.
fn count(body: &mut dyn FnMut()) -> [HeapUse; 2] {
    struct Stop;
    impl Drop for Stop {
        fn drop(&mut self) {
            COUNTING.store(false, Relaxed);
        }
    }
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock();
    let take = || [POOL.take(), PROCESS.take()];
    take();
    COUNTING.store(true, Relaxed);
    let stop = Stop;
    body();
    drop(stop);
    take()
}

/// Whether this program has installed the [`HeapCounter`].
pub(super) fn is_counted() -> bool {
    count(&mut || drop(black_box(Box::new(0u8))))[1].allocations > 0
}
