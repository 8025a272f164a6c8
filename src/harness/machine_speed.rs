//! Times the same loop throughout a run. Samples scatter with their inputs too, so they
//! cannot tell how busy the machine is; this loop can.

#![allow(unsafe_code)]

use std::time::Duration;

use super::clock::Clock;
use super::machine;

/// Results keep the loop's times, so a change to it needs a new number: only like is compared.
pub(super) const LOOP_VERSION: u32 = 2;
/// A piece takes some 10 µs, short enough to fall between two interruptions.
const STEPS: u64 = if cfg!(target_arch = "x86_64") { 2560 } else { 4096 };
/// A check takes a few milliseconds: longer than a scheduler favours a new thread.
const PIECES: usize = 256;
const EVERY: Duration = Duration::from_millis(200);
/// Quiet shared machines stay below this; a competitor for one of the cores goes well past it.
const NOISY: f64 = 0.5;

/// Undisturbed speed probes lie this close to the best: the clock rate wanders, and a neighbour costs more.
pub(super) const NEAR_BEST: f64 = 1.15;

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

/// The machine's speed on this thread: the time of a piece that was not interrupted.
pub(super) fn probe(clock: &dyn Clock) -> Duration {
    piece(clock).min(piece(clock))
}

/// Runs `body`, and gives the mean of the speed probes before and after it. The first counts as no slower
/// than the second: the thread that handed over the work may still be winding down on the other
/// half of the core. On a Zen 3 that made up to half of the undisturbed samples look disturbed.
pub(super) fn probed<T>(clock: &dyn Clock, body: impl FnOnce() -> T) -> (T, Duration) {
    let before = probe(clock);
    let outcome = body();
    let after = probe(clock);
    (outcome, (before.min(after) + after) / 2)
}

/// Whether so few of a run's speed probes were near its best that no correction can count on them.
pub(super) fn quiet_moments_were_rare(mut probes: Vec<u32>) -> bool {
    probes.sort_unstable();
    let at = |share: f64| f64::from(probes[(share * probes.len() as f64) as usize]);
    probes.len() >= 500 && at(0.02) > NEAR_BEST * at(0.002)
}

#[inline(never)]
fn piece(clock: &dyn Clock) -> Duration {
    let start = clock.now();
    chains();
    #[cfg(target_arch = "x86_64")]
    stores();
    clock.since(start)
}

/// Independent chains keep all of a core's units busy, so they show how busy a neighbour on the
/// same core is.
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

/// Stores that queue behind a slow result show that a neighbour is there at all, since it takes half
/// of the queue. On a Zen 3, one that mostly waits for memory slows [`chains`] by as little as 5%,
/// real code by 50%, and this loop by 70%.
#[cfg(target_arch = "x86_64")]
fn stores() {
    let mut slot = 0u64;
    // SAFETY: it writes only to `slot`, the registers that it names, and the flags.
    unsafe {
        std::arch::asm!(
            ".p2align 6",
            "2:",
            "mov eax, ecx",
            ".rept 12", "imul rax, rax", ".endr",
            ".rept 30", "mov [rdi], rcx", ".endr",
            "sub rcx, 1", "jnz 2b",
            inout("rcx") STEPS / 4 => _, in("rdi") &raw mut slot, out("rax") _,
            options(nostack),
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quiet_moments_are_rare_only_where_most_samples_are_disturbed() {
        let rare = |quiet_moments: u32, usual: u32| {
            quiet_moments_were_rare(
                (0..1000).map(|i| if i < quiet_moments { 8500 } else { usual + i }).collect(),
            )
        };
        assert_eq!([rare(10, 11_000), rare(100, 11_000), rare(10, 8600)], [true, false, false]);
    }
}
