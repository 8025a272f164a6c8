//! How much memory this process holds, and whether it could have more.

use std::fs;

/// Requests below this size are not checked. The check would cost more than the allocation, and
/// every machine has this much.
const NEGLIGIBLE_BYTES: u64 = 16 << 20;

/// Whether `bytes` more could be allocated and written without an abort, a kill or swapping.
pub(super) fn has_room_for(bytes: u64) -> bool {
    // A trial reservation detects a limit on the address space. It touches no page, so it does not
    // show whether there is real memory for it.
    let reservable = || {
        let mut reserve = Vec::<u8>::new();
        let granted = usize::try_from(bytes).is_ok_and(|b| reserve.try_reserve_exact(b).is_ok());
        std::hint::black_box(reserve);
        granted
    };
    bytes <= NEGLIGIBLE_BYTES || free().is_none_or(|free| bytes <= free) && reservable()
}

/// The bytes of this process that are in memory. Only Linux tells.
pub(super) fn resident() -> Option<u64> {
    Some(field("/proc/self/status", "VmRSS:")? << 10)
}

/// The least that the machine and each control group around this process have left.
fn free() -> Option<u64> {
    let machine = field("/proc/meminfo", "MemAvailable:")? << 10;
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let group = groups.lines().find_map(|line| line.strip_prefix("0::")).unwrap_or("/");
    let left = std::path::Path::new(group).ancestors().filter_map(|group| {
        let file = |name: &str| format!("/sys/fs/cgroup{}/memory.{name}", group.display());
        // Whatever else the control group holds is file cache, which the system frees on demand.
        Some(field(&file("max"), "")?.saturating_sub(field(&file("stat"), "anon ")?))
    });
    Some(left.fold(machine, u64::min))
}

/// The number after `label`, on the first line of a file that starts with it.
fn field(path: &str, label: &str) -> Option<u64> {
    let text = fs::read_to_string(path).ok()?;
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}
