//! The maximum subarray in linear time. Four sums tell a part's neighbours all that they need to
//! know about it, so nothing is scanned twice.
//!
//! Work: T(n) = 2T(n/2) + 1, which is Θ(n). Span: Θ(log n).

use std::ops::Add;

use super::{Element, Subarray};
use crate::algorithms::fork::Fork;

/// Combines the total, best prefix, best suffix and best range of both halves. Counts additions.
///
/// ```
/// use recurve::fork::trace;
/// use recurve::max_subarray::linear;
///
/// let (best, additions) = trace(1, |fork| linear(fork, &[1i32; 1024]));
/// assert_eq!(best.unwrap().sum, 1024);
/// assert_eq!((additions.work, additions.span), (4 * 1023, 4 * 10));
/// ```
pub fn linear<T: Element>(fork: impl Fork, values: &[T]) -> Option<Subarray<T::Sum>> {
    if values.is_empty() {
        return None;
    }
    let (sum, first, last) = summarise(fork, values, 0).best;
    Some(Subarray { sum, range: first..last + 1 })
}

/// `values` is not empty, and begins at index `start` of the whole input.
fn summarise<T: Element>(fork: impl Fork, values: &[T], start: usize) -> Summary<T::Sum, usize> {
    if let [only] = values {
        return Summary::single(only.widen(), start);
    }
    let (left, right) = values.split_at(values.len() / 2);
    let cut = start + left.len();
    let (left, right) = fork.join(
        values.len(),
        move || summarise(fork, left, start),
        move || summarise(fork, right, cut),
    );
    fork.count(4);
    left.then(right)
}

/// The sums `S` of a part that is not empty, with the places `P` where their ranges end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Summary<S, P> {
    pub(super) total: S,
    /// The best range that starts with the part, and its last element.
    pub(super) prefix: (S, P),
    /// The best range that ends with the part, and its first element.
    pub(super) suffix: (S, P),
    /// The best range of all, and its first and last elements.
    pub(super) best: (S, P, P),
}

impl<S: Copy + PartialOrd + Add<Output = S>, P: Copy> Summary<S, P> {
    #[inline]
    pub(super) fn single(sum: S, place: P) -> Self {
        Self { total: sum, prefix: (sum, place), suffix: (sum, place), best: (sum, place, place) }
    }

    /// The summary of this part followed by `right`. Associative.
    ///
    /// Of all the best ranges, the one that starts first also ends first. So ties go to the left,
    /// then across, and places are never compared.
    #[inline]
    pub(super) fn then(self, right: Self) -> Self {
        let prefix = (self.total + right.prefix.0, right.prefix.1);
        let suffix = (self.suffix.0 + right.total, self.suffix.1);
        let across = (self.suffix.0 + right.prefix.0, self.suffix.1, right.prefix.1);
        let best = if across.0 > self.best.0 { across } else { self.best };
        Self {
            total: self.total + right.total,
            prefix: if prefix.0 > self.prefix.0 { prefix } else { self.prefix },
            suffix: if suffix.0 >= right.suffix.0 { suffix } else { right.suffix },
            best: if right.best.0 > best.0 { right.best } else { best },
        }
    }
}
