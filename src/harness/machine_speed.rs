//! The speed probe: a fixed loop whose time shows how fast the machine is running at this moment.
//!
//! A sample's time depends on its input too, so the samples alone cannot show that.

#![allow(unsafe_code)]

use std::time::Duration;

use super::clock::Clock;

/// Results keep the loop's times, so a change to it needs a new number: only like is compared.
pub(super) const LOOP_VERSION: u32 = 2;
/// About how long the loop takes: short enough to fall between two interruptions.
pub(super) const PIECE: Duration = Duration::from_micros(10);
const STEPS: u64 = if cfg!(target_arch = "x86_64") { 2560 } else { 4096 };

/// At full speed a probe is within this factor of the best. The clock rate wanders by less, and a
/// neighbour on the same core costs more.
pub(super) const NEAR_BEST: f64 = 1.15;

/// The time of the loop on this thread, when it is not interrupted.
pub(super) fn probe(clock: &dyn Clock) -> Duration {
    piece(clock).min(piece(clock))
}

/// Runs `body`, and gives the mean of the probes before and after it. The first counts as no slower
/// than the second, because the thread that handed over the work may still have been running on the
/// other half of the core.
pub(super) fn probed<T>(clock: &dyn Clock, body: impl FnOnce() -> T) -> (T, Duration) {
    let before = probe(clock);
    let outcome = body();
    let after = probe(clock);
    (outcome, (before.min(after) + after) / 2)
}

/// Whether so few of a run's probes were near its best that no correction can count on them.
pub(super) fn quiet_moments_were_rare(mut probes: Vec<u32>) -> bool {
    probes.sort_unstable();
    let at = |share: f64| f64::from(probes[(share * probes.len() as f64) as usize]);
    probes.len() >= 500 && at(0.02) > NEAR_BEST * at(0.002)
}

#[inline(never)]
pub(super) fn piece(clock: &dyn Clock) -> Duration {
    let start = clock.now();
    chains();
    #[cfg(target_arch = "x86_64")]
    stores();
    clock.since(start)
}

/// Independent chains of arithmetic keep all of a core's units busy, so their time shows how busy
/// another thread on the same core is.
///
/// It is aligned and stays in registers, to take the same time in every build. A compiler would
/// keep the chains on the stack, where their speed depends on the layout of the build.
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

/// Stores that queue behind a slow result show whether another thread shares the core at all, since
/// that thread takes half of the queue. One that mostly waits for memory hardly slows [`chains`],
/// but it slows real code about as much as it slows this loop.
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
