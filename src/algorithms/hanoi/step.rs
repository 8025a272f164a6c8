//! One move, in two bytes.

use std::fmt;

use super::{MAX_DISKS, MAX_PEGS};

/// One disk going from one peg to another. It takes two bytes, and prints as `1 A C`.
///
/// The default, `1 A A`, is never legal, so [`check`](super::check) notices a gap in a buffer.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Move(u16);

impl Move {
    /// The move, legal or not. `None` unless `disk` is from 1 to 64 and both pegs are
    /// below 26.
    ///
    /// ```
    /// let step = recurve::hanoi::Move::new(3, 0, 2).unwrap();
    /// assert_eq!((step.disk(), step.from(), step.to()), (3, 0, 2));
    /// assert_eq!(step.to_string(), "3 A C");
    /// ```
    pub const fn new(disk: u32, from: u32, to: u32) -> Option<Self> {
        let exists = disk >= 1 && disk <= MAX_DISKS && from < MAX_PEGS && to < MAX_PEGS;
        if exists { Some(Self::pack(disk, from, to)) } else { None }
    }

    /// For arguments that [`new`](Self::new) would accept.
    #[inline]
    pub(super) const fn pack(disk: u32, from: u32, to: u32) -> Self {
        Self(((disk - 1) << 10 | from << 5 | to) as u16)
    }

    /// The disk that moves. The smallest is 1.
    #[inline]
    pub const fn disk(self) -> u32 {
        (self.0 as u32 >> 10) + 1
    }

    /// The peg that it leaves. The first is 0.
    #[inline]
    pub const fn from(self) -> u32 {
        self.0 as u32 >> 5 & 31
    }

    /// The peg that it lands on.
    #[inline]
    pub const fn to(self) -> u32 {
        self.0 as u32 & 31
    }
}

/// The name of a peg below [`MAX_PEGS`].
#[inline]
pub(crate) fn letter(peg: u32) -> char {
    char::from(b'A' + peg as u8)
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.disk(), letter(self.from()), letter(self.to()))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Move({self})")
    }
}
