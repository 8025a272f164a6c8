//! `--explain`, `--svg` and `--html`: each family's recursion, told as a scene.

mod array;
mod explained;
mod hanoi;
mod options;
mod recurrence;
mod sort;
mod subarray;

pub(super) use explained::{json_number, last_member};
pub(super) use hanoi::hanoi;
pub(super) use options::{Drawings, Options, Rest};
pub(super) use recurrence::recurrence;
pub(super) use sort::sort;
pub(super) use subarray::subarray;
