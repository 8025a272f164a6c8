//! Write a recursion once; run it sequentially, on rayon, traced for work and span, or recorded
//! call by call for a drawing.
//!
//! A recursion takes `fork: impl Fork`, makes its recursive calls through
//! [`join`](Fork::join), and may [`count`](Fork::count) the operations that it cares about.
//!
//! ```
//! use recurve::fork::{Fork, Parallel, Sequential, trace};
//!
//! fn sum(fork: impl Fork, values: &[u64]) -> u64 {
//!     if values.len() <= 1 {
//!         return values.first().copied().unwrap_or(0);
//!     }
//!     let (left, right) = values.split_at(values.len() / 2);
//!     let (a, b) = fork.join(values.len(), || sum(fork, left), || sum(fork, right));
//!     fork.count(1);
//!     a + b
//! }
//!
//! let values: Vec<u64> = (1..=1024).collect();
//! assert_eq!(sum(Sequential, &values), 524_800);
//! assert_eq!(sum(Parallel::with_grain(256), &values), 524_800);
//!
//! let (_, additions) = trace(1, |fork| sum(fork, &values));
//! assert_eq!((additions.work, additions.span), (1023, 10));
//! assert_eq!(additions.levels[..3], [1, 2, 4]);
//! ```
//!
//! Every join states the size of the problem that it splits. Up to the *grain*, a problem is too
//! small to be worth a hand-over to another thread, and both halves run where they are.

mod interface;
mod parallel;
mod recorded;
pub(crate) mod recording;
mod sequential;
mod traced;

pub use interface::Fork;
pub(crate) use interface::{Remark, Sealed};
pub use parallel::Parallel;
pub use recorded::{Recorded, record};
pub use recording::Recording;
pub use sequential::Sequential;
pub(crate) use traced::time_strands;
pub use traced::{Trace, Traced, trace};
