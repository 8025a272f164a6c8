//! Finds a core whose neighbour is idle.
//!
//! Times can be corrected to the undisturbed speed only if some samples ran at it. On a shared host
//! that may be one in a hundred. But each core has neighbours of its own, and a virtual core that
//! has slept may wake beside others. So a thread that moves on until its pace is good soon finds a
//! lull, which tends to outlast a sample.

use std::time::Duration;

use super::pace::NEAR_BEST;

/// These take some 2 ms. On a shared Zen 3 they raised the undisturbed samples from 49% to 82%, and
/// four times as many to 85%. Waiting as long in one place gave 64%.
const MOST_MOVES: usize = 16;

#[derive(Clone, Copy, Default)]
pub(super) struct Lulls {
    best: Option<Duration>,
}

impl Lulls {
    /// Moves this thread until `pace` is near the best so far. The first search only learns that.
    pub(super) fn seek(&mut self, mut pace: impl FnMut() -> Duration, move_on: impl Fn() -> bool) {
        let known = self.best.is_some();
        for _ in 0..MOST_MOVES {
            let pace = pace();
            let best = *self.best.insert(self.best.map_or(pace, |best| best.min(pace)));
            if known && pace <= best.mul_f64(NEAR_BEST) || !move_on() {
                return;
            }
        }
    }
}

/// Moves this thread to the next core that it may use, and leaves it as free as it was.
#[cfg(target_os = "linux")]
pub(super) fn to_next_core() -> bool {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};
    let Ok(allowed) = sched_getaffinity(None) else { return false };
    let here = sched_getcpu();
    let mut others = (1..CpuSet::MAX_CPU).map(|step| (here + step) % CpuSet::MAX_CPU);
    others.find(|&core| allowed.is_set(core)).is_some_and(|core| {
        let mut next = CpuSet::new();
        next.set(core);
        sched_setaffinity(None, &next).and_then(|()| sched_setaffinity(None, &allowed)).is_ok()
    })
}

#[cfg(not(target_os = "linux"))]
pub(super) fn to_next_core() -> bool {
    false
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    /// The core on which a search ends, and its moves, given each core's pace.
    fn sought(lulls: &mut Lulls, paces: &[u64], can_move: bool) -> (usize, usize) {
        let moves = Cell::new(0);
        let pace = || Duration::from_micros(paces[moves.get() % paces.len()]);
        lulls.seek(pace, || can_move.then(|| moves.set(moves.get() + 1)).is_some());
        (moves.get() % paces.len(), moves.get())
    }

    #[test]
    fn a_search_learns_the_best_pace_then_stops_near_it_or_gives_up() {
        let lulls = &mut Lulls::default();
        assert_eq!(sought(lulls, &[150, 100, 140], true).1, MOST_MOVES);
        assert_eq!(sought(lulls, &[150, 120, 104, 100], true), (2, 2));
        assert_eq!(sought(lulls, &[100, 150], true), (0, 0));
        assert_eq!(sought(lulls, &[150, 140], true).1, MOST_MOVES);
        assert_eq!(sought(lulls, &[150, 100], false), (0, 0));
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_move_leaves_the_thread_the_cores_that_it_had() {
        let allowed = || rustix::thread::sched_getaffinity(None).unwrap();
        let before = allowed();
        assert_eq!(to_next_core(), before.count() > 1);
        assert_eq!(allowed(), before);
    }
}
