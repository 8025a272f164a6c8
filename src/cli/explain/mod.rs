//! `--explain`, `--svg` and `--html`.

mod options;

pub(super) use options::{Drawings, Options, Rest};

pub(super) use crate::explain::explained::{json_number, last_member};
pub(super) use crate::explain::families::max_subarray::explain as subarray;
pub(super) use crate::explain::families::mergesort::explain as sort;
