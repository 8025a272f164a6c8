//! Positions, and a referee that knows the rules and nothing of any solution.

use std::fmt;

use super::step::letter;
use super::{Error, Fault, MAX_DISKS, MAX_PEGS, Move, move_count};

/// Which disks are on which peg. It prints as a line a peg, from the bottom up: `B: 2 1`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Position {
    /// Bit d − 1 stands for disk d, so the lowest set bit is the top of a peg.
    stacks: [u64; MAX_PEGS as usize],
    pegs: u32,
}

impl Position {
    /// The number of pegs.
    pub fn pegs(&self) -> u32 {
        self.pegs
    }

    /// The disks on `peg`, from the bottom up. A peg that does not exist has none.
    ///
    /// ```
    /// let position = recurve::hanoi::position(3, 1)?;
    /// assert_eq!(position.disks_on(0), [3, 2]);
    /// # Ok::<(), recurve::hanoi::Error>(())
    /// ```
    pub fn disks_on(&self, peg: u32) -> Vec<u32> {
        let stack = self.stacks.get(peg as usize).unwrap_or(&0);
        (1..=MAX_DISKS).rev().filter(|disk| stack >> (disk - 1) & 1 == 1).collect()
    }

    pub(super) fn empty(pegs: u32) -> Self {
        Self { stacks: [0; MAX_PEGS as usize], pegs }
    }

    pub(super) fn put(&mut self, disk: u32, peg: u32) {
        self.stacks[peg as usize] |= 1 << (disk - 1);
    }

    #[inline]
    pub(super) fn play(&mut self, step: Move) -> Result<(), Fault> {
        let (from, to) = (step.from() as usize, step.to() as usize);
        let stacks = &mut self.stacks[..self.pegs as usize];
        if from >= stacks.len() || to >= stacks.len() {
            return Err(Fault::NoSuchPeg);
        }
        if from == to {
            return Err(Fault::SamePeg);
        }
        let disk = 1 << (step.disk() - 1);
        let smaller = disk - 1;
        if stacks[from] & (disk | smaller) != disk {
            return Err(Fault::NotOnTop);
        }
        if stacks[to] & smaller != 0 {
            return Err(Fault::OntoSmaller);
        }
        stacks[from] ^= disk;
        stacks[to] ^= disk;
        Ok(())
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for peg in 0..self.pegs {
            write!(f, "{}{}:", if peg == 0 { "" } else { "\n" }, letter(peg))?;
            self.disks_on(peg).iter().try_for_each(|disk| write!(f, " {disk}"))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries((0..self.pegs).map(|peg| (letter(peg), self.disks_on(peg)))).finish()
    }
}

/// Replays `moves` on three pegs. Any legal way to the last peg passes, however long.
///
/// # Errors
///
/// Names the first illegal move, or says that the tower did not arrive, or is too tall.
///
/// ```
/// use recurve::hanoi::{self, Move};
///
/// hanoi::check(10, hanoi::moves(10)?)?;
///
/// let hasty = [Move::new(1, 0, 2).unwrap(), Move::new(2, 0, 2).unwrap()];
/// let error = hanoi::check(2, hasty).unwrap_err();
/// assert_eq!(error.to_string(), "move 2 (2 A C) is illegal: peg C holds a disk smaller than 2");
/// # Ok::<(), hanoi::Error>(())
/// ```
pub fn check(disks: u32, moves: impl IntoIterator<Item = Move>) -> Result<(), Error> {
    replay(disks, 3, moves)
}

#[inline]
pub(super) fn replay(
    disks: u32,
    pegs: u32,
    moves: impl IntoIterator<Item = Move>,
) -> Result<(), Error> {
    // 2ⁿ − 1 is also the n lowest bits.
    let tower = move_count(disks)?;
    let mut position = Position::empty(pegs);
    position.stacks[0] = tower;
    let mut number = 0;
    for step in moves {
        number += 1;
        position.play(step).map_err(|fault| Error::Illegal { number, step, fault })?;
    }
    let arrived = position.stacks[pegs as usize - 1] == tower;
    if arrived { Ok(()) } else { Err(Error::Unfinished { moves: number }) }
}
