//! The fork that hands large problems to rayon.

use super::interface::{Fork, Sealed};

/// Runs the parts of every problem above the grain on the current rayon pool.
#[derive(Clone, Copy, Debug)]
pub struct Parallel {
    grain: usize,
}

impl Parallel {
    /// Keeps problems of up to `grain` on one thread. Some tens of microseconds of work make a
    /// good grain: waking a thread costs several.
    pub const fn with_grain(grain: usize) -> Self {
        Self { grain }
    }
}

impl Sealed for Parallel {}

impl Fork for Parallel {
    #[inline(always)]
    fn share<A: Send, B: Send>(
        self,
        size: usize,
        a: impl FnOnce() -> A + Send,
        b: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        if self.splits(size) { on_rayon(Some(a), Some(b)) } else { (a(), b()) }
    }

    #[inline(always)]
    fn splits(self, size: usize) -> bool {
        size > self.grain
    }

    #[inline(always)]
    fn goes_sequential(self, size: usize) -> bool {
        !self.splits(size)
    }
}

/// Out of line, so that the many calls below the grain do not need its stack frame. The parts
/// come as copies, which lets the caller keep its own in registers.
#[cold]
#[inline(never)]
fn on_rayon<A: Send, B: Send>(
    mut a: Option<impl FnOnce() -> A + Send>,
    mut b: Option<impl FnOnce() -> B + Send>,
) -> (A, B) {
    let (mut first, mut second) = (None, None);
    join(&mut || first = a.take().map(|a| a()), &mut || second = b.take().map(|b| b()));
    first.zip(second).expect("rayon runs both parts")
}

/// Not generic, so that rayon's scheduler is compiled once and not for each join of each
/// recursion. Above the grain, two indirect calls cost nothing that can be measured.
#[inline(never)]
fn join(a: &mut (dyn FnMut() + Send), b: &mut (dyn FnMut() + Send)) {
    rayon::join(a, b);
}
