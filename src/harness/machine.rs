//! What the machine is, and what a fork costs on it.

use std::hint::black_box;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use rayon::ThreadPoolBuilder;

use super::clock::{Clock, WallClock};
use crate::results::{ForkCost, Machine};

pub(super) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

pub(super) fn describe() -> Machine {
    let cpu = cpu_model().filter(|model| !model.is_empty());
    Machine { cpu: cpu.unwrap_or_else(|| std::env::consts::ARCH.into()), cores: cores() }
}

fn cpu_model() -> Option<String> {
    if cfg!(target_os = "macos") {
        let mut sysctl = std::process::Command::new("sysctl");
        let output = sysctl.args(["-n", "machdep.cpu.brand_string"]).output().ok()?;
        Some(String::from_utf8_lossy(&output.stdout).trim().into())
    } else if cfg!(windows) {
        std::env::var("PROCESSOR_IDENTIFIER").ok()
    } else {
        linux_model(&std::fs::read_to_string("/proc/cpuinfo").ok()?)
    }
}

/// ARM processors have no name there, or all the same one: their numbers tell them apart.
fn linux_model(cpuinfo: &str) -> Option<String> {
    let values = |key: &'static str| {
        let fields = cpuinfo.lines().filter_map(|line| line.split_once(':'));
        fields.filter(move |(name, _)| name.trim() == key).map(|(_, value)| value.trim())
    };
    let Some(implementer) = values("CPU implementer").next() else {
        return values("model name").next().map(String::from);
    };
    // Large and small cores are different parts.
    let mut parts: Vec<&str> = values("CPU part").collect();
    parts.dedup();
    Some(format!("ARM, implementer {implementer}, part {}", parts.join(" and ")))
}

/// Measured once a process, in some 20 ms.
pub(super) fn fork_cost() -> Option<ForkCost> {
    static COST: OnceLock<Option<ForkCost>> = OnceLock::new();
    *COST.get_or_init(|| {
        let clock = WallClock::new();
        let pool = |threads: usize| ThreadPoolBuilder::new().num_threads(threads).build().ok();
        let join_s = pool(1)?.install(|| typical(|| idle_join(&clock)));
        let steal_s = pool(2)?.install(|| typical(|| steal(&clock)));
        Some(ForkCost { join_s, steal_s })
    })
}

fn typical(mut measure: impl FnMut() -> Duration) -> f64 {
    let mut times: [Duration; 15] = std::array::from_fn(|_| measure());
    times.sort();
    times[times.len() / 2].as_secs_f64()
}

fn idle_join(clock: &WallClock) -> Duration {
    const JOINS: u32 = 1000;
    let start = clock.now();
    for _ in 0..JOINS {
        rayon::join(|| black_box(0), || black_box(1));
    }
    clock.since(start) / JOINS
}

/// The time from a join until a sleeping thread runs its second half.
fn steal(clock: &WallClock) -> Duration {
    std::thread::sleep(Duration::from_micros(500));
    let taken = AtomicBool::new(false);
    let start = clock.now();
    let wait = || {
        while !taken.load(Ordering::Acquire) && clock.since(start) < Duration::from_millis(1) {
            std::hint::spin_loop();
        }
    };
    let take = || {
        let delay = clock.since(start);
        taken.store(true, Ordering::Release);
        delay
    };
    rayon::join(wait, take).1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arm_processors_are_told_apart_by_their_numbers() {
        let core =
            |part| format!("model name\t: ARMv8\nCPU implementer\t: 0x41\nCPU part\t: {part}\n\n");
        let mixed = ["0xd05", "0xd05", "0xd0b"].map(core).concat();
        assert_eq!(linux_model(&mixed).unwrap(), "ARM, implementer 0x41, part 0xd05 and 0xd0b");
        assert_eq!(linux_model(&core("0xd0c")).unwrap(), "ARM, implementer 0x41, part 0xd0c");
        assert_eq!(linux_model("model\t: 1\nmodel name\t: AMD EPYC\n").unwrap(), "AMD EPYC");
    }
}
