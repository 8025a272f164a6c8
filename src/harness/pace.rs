//! Times the same loop throughout a run. Samples scatter with their inputs too, so they
//! cannot tell how busy the machine is; this loop can.

#![allow(unsafe_code)]

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use super::clock::Clock;
use super::machine;

/// Results keep the loop's times, so a change to it needs a new number: only like is compared.
pub(super) const LOOP_VERSION: u32 = 2;
/// A piece takes some 10 µs, short enough to fall between two interruptions.
const STEPS: u64 = 1 << 12;
/// A check takes a few milliseconds: longer than a scheduler favours a new thread.
const PIECES: usize = 256;
const EVERY: Duration = Duration::from_millis(200);
/// Quiet shared machines stay below this; a competitor for one of the cores goes well past it.
const NOISY: f64 = 0.5;

pub(super) struct Steadiness {
    threads: usize,
    due: Duration,
    /// The seconds of each check, on all threads.
    checks: Vec<f64>,
}

impl Steadiness {
    pub(super) fn new(threads: usize) -> Self {
        let threads = threads.min(machine::cores());
        Self { threads, due: Duration::ZERO, checks: Vec::new() }
    }

    pub(super) fn check(&mut self, clock: &dyn Clock) {
        let start = clock.now();
        if start < self.due {
            return;
        }
        let pieces = || (0..PIECES).map(|_| piece(clock)).min();
        std::thread::scope(|scope| {
            for _ in 1..self.threads {
                // A thread that cannot start only makes the check milder.
                let _ = std::thread::Builder::new().spawn_scoped(scope, pieces);
            }
            pieces();
        });
        self.checks.push(clock.since(start).as_secs_f64());
        self.due = start + EVERY;
    }

    /// Whether the checks took much longer on average than the quickest of them.
    pub(super) fn was_noisy(&self) -> bool {
        let best = self.checks.iter().copied().fold(f64::INFINITY, f64::min);
        let mean = self.checks.iter().sum::<f64>() / self.checks.len() as f64;
        self.checks.len() >= 4 && mean > best * (1.0 + NOISY)
    }
}

/// Runs `body`, and gives the machine's pace around it: the time of a piece, before and after.
pub(super) fn paced<T>(clock: &dyn Clock, body: impl FnOnce() -> T) -> (T, Duration) {
    let pace = || piece(clock).min(piece(clock));
    let before = pace();
    let outcome = body();
    (outcome, (before + pace()) / 2)
}

/// The best pace that this process has seen the machine keep, given one more run's, in nanoseconds.
/// A short run may never meet it. It is a first percentile, which one freak reading cannot move.
pub(super) fn undisturbed(mut paces: Vec<u64>) -> Option<u32> {
    static BEST: AtomicU32 = AtomicU32::new(u32::MAX);
    paces.sort_unstable();
    let own = u32::try_from(*paces.get(paces.len() / 100)?).ok().filter(|&pace| pace > 0)?;
    Some(BEST.fetch_min(own, Relaxed).min(own))
}

#[inline(never)]
fn piece(clock: &dyn Clock) -> Duration {
    let start = clock.now();
    chains();
    clock.since(start)
}

/// Independent chains keep all of a core's units busy, so a neighbour on the same core shows.
///
/// It is aligned and stays in registers, to take the same time in every build. Compiled, the loop
/// keeps its chains on the stack, and differed by 25% between two builds on a Zen 3.
#[cfg(target_arch = "x86_64")]
fn chains() {
    // SAFETY: it touches only the registers that it names, and the flags.
    unsafe {
        std::arch::asm!(
            ".p2align 6",
            "2:",
            ".irp chain, r8, r9, r10, r11, rsi, rdi, rdx, rax",
            "rol \\chain, 7", "xor \\chain, rcx", "add \\chain, 3",
            ".endr",
            "sub rcx, 1", "jnz 2b",
            inout("rcx") STEPS => _,
            out("r8") _, out("r9") _, out("r10") _, out("r11") _,
            out("rsi") _, out("rdi") _, out("rdx") _, out("rax") _,
            options(nomem, nostack),
        );
    }
}

#[cfg(not(target_arch = "x86_64"))]
fn chains() {
    use std::hint::black_box;
    let mut chains = black_box([1u64, 2, 3, 4, 5, 6]);
    for step in 0..STEPS {
        let step = black_box(step);
        for (place, chain) in chains.iter_mut().enumerate() {
            *chain = (chain.rotate_left(place as u32 + 7) ^ step).wrapping_add(place as u64);
        }
    }
    black_box(chains);
}
