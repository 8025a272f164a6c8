//! Why a verdict is not sharper. `report/verdicts.rs` has the words.

use super::Class;

/// What keeps the figures from showing one class beyond doubt.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Doubt {
    /// There are fewer sizes than this.
    TooFewSizes(usize),
    /// There are fewer depths of a search than this.
    TooFewDepths(usize),
    /// Too few sizes are left of a cost that jumps at each power of two.
    Staircase,
    NoClassFits,
    /// The cost of a search does not grow with its depth.
    NoBranching,
    /// The times fall as n grows.
    Falling,
    /// The times fall between these two sizes, and grow elsewhere.
    FallsMidway(u64, u64),
    /// No time is more than a few steps of the clock.
    CoarseClock,
    /// An exponential fits, but the times have not grown enough to confirm it.
    UnprovenExponential,
    /// Some sizes cost many times more than larger ones.
    Erratic(Jump),
    /// Only the last sizes rise above a fixed cost.
    WorkBarelyShows,
    /// The times are flat, and long enough to be a program's start-up.
    MayBeStartUp,
    /// A fixed cost is most of the time at half of the sizes.
    OverheadHidesWork,
    /// The growth speeds up after a start-up.
    Steepening,
    ThreadsMayHideGrowth,
    Rise(Rise),
    /// Several classes fit, and larger sizes would tell them apart.
    SizesTooSmall,
    /// Several classes fit, and a range of sizes this many times as wide would tell them apart.
    RangeTooNarrow(u32),
    /// Several classes fit, although they differ much over these sizes.
    TooNoisy,
}

/// A size that costs far more than a larger one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Jump {
    pub(crate) slow: u64,
    pub(crate) fast: u64,
    pub(crate) factor: f64,
    /// All such slow sizes have a larger prime factor than their fast ones.
    pub(crate) follows_primes: bool,
}

/// How far the costs outgrow a class between two sizes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rise {
    pub(crate) from: u64,
    pub(crate) to: u64,
    pub(crate) class: Class,
    pub(crate) factor: f64,
    /// It is still going on at the last size.
    pub(crate) ongoing: bool,
}
