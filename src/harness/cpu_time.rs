//! How much CPU time the threads of a pool have used.

#![allow(unsafe_code)]

use std::time::Duration;

use rayon::ThreadPool;

/// CPU time since some fixed moment, user and system together.
#[derive(Clone, Copy)]
pub(crate) struct CpuTime {
    pub(super) this_thread: Duration,
    pub(super) all_threads: Duration,
}

#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has such clocks"))]
pub(crate) struct CpuClocks {
    /// The clock of each thread of the pool, where the system has such clocks.
    threads: Vec<ClockId>,
    /// The process's clock also covers threads that the measured code starts itself. It is read
    /// only in experiments that run from `main`: tests share their process with other tests.
    whole_process: bool,
}

#[cfg(unix)]
type ClockId = libc::clockid_t;
#[cfg(not(unix))]
type ClockId = ();

impl CpuClocks {
    pub(super) fn of(pool: &ThreadPool) -> Self {
        Self {
            threads: pool.broadcast(|_| clock_of_this_thread()).into_iter().flatten().collect(),
            whole_process: std::thread::current().name() == Some("main"),
        }
    }

    #[cfg(unix)]
    pub(super) fn now(&self) -> Option<CpuTime> {
        // Linux adds a running thread's time to the process's only every few milliseconds, or when
        // that thread's own clock is read. So those clocks are read in either case.
        let pool: Duration = self.threads.iter().map(|&id| read(id)).sum::<Option<_>>()?;
        let all_threads = match self.whole_process {
            true => read(libc::CLOCK_PROCESS_CPUTIME_ID)?,
            false if self.threads.is_empty() => return None,
            false => pool,
        };
        Some(CpuTime { this_thread: read(libc::CLOCK_THREAD_CPUTIME_ID)?, all_threads })
    }

    #[cfg(not(unix))]
    pub(super) fn now(&self) -> Option<CpuTime> {
        None
    }
}

#[cfg(unix)]
fn read(clock: ClockId) -> Option<Duration> {
    // SAFETY: zero is a valid `timespec`, and the call writes only to that.
    let (status, time) = unsafe {
        let mut time: libc::timespec = std::mem::zeroed();
        (libc::clock_gettime(clock, &raw mut time), time)
    };
    (status == 0).then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

#[cfg(target_os = "linux")]
fn clock_of_this_thread() -> Option<ClockId> {
    let mut clock = 0;
    // SAFETY: the thread is this one, so it exists, and the call writes only to `clock`.
    let status = unsafe { libc::pthread_getcpuclockid(libc::pthread_self(), &raw mut clock) };
    (status == 0).then_some(clock)
}

#[cfg(not(target_os = "linux"))]
fn clock_of_this_thread() -> Option<ClockId> {
    None
}
