//! Requests that cannot be met, and moves that break the rules.

use std::fmt;

use super::step::letter;
use super::{MAX_DISKS, MAX_PEGS, Move};

/// Why a request was refused, or a list of moves is no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// More than 64 disks.
    Disks(u32),
    /// Fewer pegs than three, or more than 26.
    Pegs(u32),
    /// A buffer is not exactly as long as the solution.
    #[non_exhaustive]
    Buffer {
        /// The length of the buffer.
        length: usize,
        /// The length of the solution.
        moves: u64,
    },
    /// The solution has no move with this number.
    #[non_exhaustive]
    NoSuchMove {
        /// The number that was asked for.
        number: u64,
        /// The length of the solution.
        moves: u64,
    },
    /// The first move that breaks a rule.
    #[non_exhaustive]
    Illegal {
        /// Its place in the list, from 1.
        number: u64,
        /// The move.
        step: Move,
        /// The rule.
        fault: Fault,
    },
    /// Every move is legal, but the tower does not end up on the last peg.
    #[non_exhaustive]
    Unfinished {
        /// The length of the list.
        moves: u64,
    },
}

/// The rule that a move breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// It names a peg that the puzzle does not have.
    NoSuchPeg,
    /// It ends on the peg where it starts.
    SamePeg,
    /// Its disk is not the top one of the peg that it leaves.
    NotOnTop,
    /// It puts its disk on a smaller one.
    OntoSmaller,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Disks(disks) => write!(f, "{disks} disks are too many: the limit is {MAX_DISKS}"),
            Self::Pegs(pegs) => write!(f, "there must be 3 to {MAX_PEGS} pegs, not {pegs}"),
            Self::Buffer { length, moves } => {
                write!(f, "the buffer's length is {length}, but the solution's is {moves}")
            }
            Self::NoSuchMove { number, moves: 0 } => {
                write!(f, "there is no move {number}: without disks there are no moves")
            }
            Self::NoSuchMove { number, moves } => {
                write!(f, "there is no move {number}: the moves count from 1 to {moves}")
            }
            Self::Illegal { number, step, fault } => {
                write!(f, "move {number} ({step}) is illegal: ")?;
                let (disk, from, to) = (step.disk(), letter(step.from()), letter(step.to()));
                match fault {
                    Fault::NoSuchPeg => write!(f, "there is no peg {}", from.max(to)),
                    Fault::SamePeg => write!(f, "the disk stays on peg {from}"),
                    Fault::NotOnTop => write!(f, "disk {disk} is not on top of peg {from}"),
                    Fault::OntoSmaller => write!(f, "peg {to} holds a disk smaller than {disk}"),
                }
            }
            Self::Unfinished { moves } => {
                write!(f, "the list ends after move {moves}, before the tower is on the last peg")
            }
        }
    }
}

impl std::error::Error for Error {}
