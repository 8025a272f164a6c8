//! A position's moves as a slice, without an allocation in every node.

use std::ops::{Deref, DerefMut};

/// Every position of tic-tac-toe fits, and most of Reversi.
const INLINE: usize = 16;

pub(super) enum List<T> {
    Inline([T; INLINE], usize),
    Heap(Vec<T>),
}

impl<T: Copy> FromIterator<T> for List<T> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut items = items.into_iter();
        let Some(first) = items.next() else { return Self::Heap(Vec::new()) };
        let (mut inline, mut len) = ([first; INLINE], 1);
        while let Some(item) = items.next() {
            if len == INLINE {
                return Self::Heap(inline.into_iter().chain([item]).chain(items).collect());
            }
            inline[len] = item;
            len += 1;
        }
        Self::Inline(inline, len)
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match self {
            Self::Inline(items, len) => &items[..*len],
            Self::Heap(items) => items,
        }
    }
}

impl<T> DerefMut for List<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Inline(items, len) => &mut items[..*len],
            Self::Heap(items) => items,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_every_item_on_both_sides_of_the_inline_capacity() {
        for len in 0..3 * INLINE {
            assert_eq!(*(0..len).collect::<List<_>>(), *(0..len).collect::<Vec<_>>());
        }
    }
}
