//! One thread's memory of shallow positions.
//!
//! Such a position comes up again soon or never, and a look into the shared table takes about as
//! long as searching it. So these are kept apart, in few enough bytes to stay near the processor.

use crate::algorithms::minimax::reversi::discs::Discs;

/// More slots would save nodes, but lose as much time in waiting for memory.
const SLOT_BITS: u32 = 12;

/// Bounds on a position's score. It holds the discs themselves, so it is never mistaken.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub(super) discs: Discs,
    pub(super) lower: i8,
    pub(super) upper: i8,
}

/// A direct-mapped table. The default has no room, and remembers nothing.
#[derive(Default)]
pub(crate) struct Cache(Vec<Slot>);

impl Cache {
    /// Makes room, unless there is some already.
    #[inline]
    pub(crate) fn allocate(&mut self) {
        if self.0.is_empty() {
            let unused = Slot { discs: Discs { own: 0, other: 0 }, lower: -64, upper: 64 };
            self.0 = vec![unused; 1 << SLOT_BITS];
        }
    }

    /// The one slot that `discs` can be in.
    #[inline(always)]
    pub(super) fn slot(&mut self, discs: Discs) -> Option<&mut Slot> {
        self.0.get_mut((discs.key() >> (64 - SLOT_BITS)) as usize)
    }
}
