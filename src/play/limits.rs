//! How long, how deep and in how much memory a search may go.

use std::time::{Duration, Instant};

use crate::algorithms::minimax::Limit;
use crate::suite::board_game::{Method, Variant};

/// How long before its time is up a search stops, to allow for a busy machine.
const MARGIN: Duration = Duration::from_millis(10);

/// The limit of a move that is due `time` after `start`. The margin takes at most half of it.
pub(crate) fn in_time(start: Instant, time: Duration) -> Limit {
    Limit::NONE.until(start + (time - MARGIN.min(time / 2)))
}

/// The table that a search can fill in `time`. Clearing it takes a few percent of that.
pub(crate) fn table_for(time: Duration) -> u64 {
    (time.as_secs_f64() * f64::from(32 << 20)) as u64
}

/// The most discs ahead that `variant` is asked to look without a clock. That can take hours.
pub(crate) fn reach(variant: Variant) -> u32 {
    match variant.method {
        Method::Minimax => 16,
        Method::AlphaBeta => 26,
        Method::Tuned => 36,
    }
}
