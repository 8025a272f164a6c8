//! Three pegs without recursion: the binary digits of k say what move k is.

use std::iter::FusedIterator;

use super::{Error, MAX_DISKS, Move, Position};

/// The length of the shortest solution, 2^`disks` − 1.
///
/// # Errors
///
/// If there are too many disks.
///
/// ```
/// assert_eq!(recurve::hanoi::move_count(64), Ok(u64::MAX));
/// ```
#[inline]
pub fn move_count(disks: u32) -> Result<u64, Error> {
    match disks {
        0 => Ok(0),
        1..=MAX_DISKS => Ok(u64::MAX >> (u64::BITS - disks)),
        _ => Err(Error::Disks(disks)),
    }
}

/// Move `number` of the solution, counted from 1, in constant time.
///
/// # Errors
///
/// If there are too many disks, or there is no such move.
///
/// ```
/// assert_eq!(recurve::hanoi::nth_move(64, u64::MAX)?.to_string(), "1 B C");
/// # Ok::<(), recurve::hanoi::Error>(())
/// ```
pub fn nth_move(disks: u32, number: u64) -> Result<Move, Error> {
    let moves = move_count(disks)?;
    if number == 0 || number > moves {
        return Err(Error::NoSuchMove { number, moves });
    }
    Ok(decode(disks, number))
}

/// Where the disks are after `number` moves, in one step a disk. After 0 they are at the start.
///
/// # Errors
///
/// If there are too many disks, or the solution is shorter.
///
/// ```
/// let halfway = recurve::hanoi::position(3, 4)?;
/// assert_eq!(halfway.to_string(), "A:\nB: 2 1\nC: 3");
/// # Ok::<(), recurve::hanoi::Error>(())
/// ```
pub fn position(disks: u32, number: u64) -> Result<Position, Error> {
    let moves = move_count(disks)?;
    if number > moves {
        return Err(Error::NoSuchMove { number, moves });
    }
    let mut position = Position::empty(3);
    let (mut from, mut to, mut spare) = (0, 2, 1);
    for disk in (1..=disks).rev() {
        // A disk moves halfway through its tower's moves, which is when its bit turns to 1.
        if number >> (disk - 1) & 1 == 0 {
            position.put(disk, from);
            (to, spare) = (spare, to);
        } else {
            position.put(disk, to);
            (from, spare) = (spare, from);
        }
    }
    Ok(position)
}

/// Every move of the solution, in constant memory. [`nth`](Iterator::nth) takes constant time.
///
/// # Errors
///
/// If there are too many disks.
///
/// ```
/// let first = recurve::hanoi::moves(64)?.next().unwrap();
/// assert_eq!(first.to_string(), "1 A B");
/// # Ok::<(), recurve::hanoi::Error>(())
/// ```
#[inline]
pub fn moves(disks: u32) -> Result<Moves, Error> {
    Ok(Moves { disks, made: 0, total: move_count(disks)? })
}

/// The iterator that [`moves`] returns.
#[derive(Clone, Debug)]
pub struct Moves {
    disks: u32,
    made: u64,
    total: u64,
}

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        (self.made < self.total).then(|| {
            self.made += 1;
            decode(self.disks, self.made)
        })
    }

    fn nth(&mut self, skip: usize) -> Option<Move> {
        self.made = self.made.saturating_add(skip as u64).min(self.total);
        self.next()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = usize::try_from(self.total - self.made).ok();
        (left.unwrap_or(usize::MAX), left)
    }
}

impl FusedIterator for Moves {}

/// Disk d moves when `number` is an odd multiple of 2^(d−1), and always the same way round: A, C,
/// B like the largest disk, or A, B, C like the next. Nothing here exceeds `number`.
#[inline]
const fn decode(disks: u32, number: u64) -> Move {
    const ROUNDS: [[u32; 4]; 2] = [[0, 2, 1, 0], [0, 1, 2, 0]];
    let disk = number.trailing_zeros() + 1;
    let earlier_moves = number >> (disk - 1) >> 1;
    let round = &ROUNDS[(disks ^ disk) as usize & 1];
    let at = (earlier_moves % 3) as usize;
    Move::pack(disk, round[at], round[at + 1])
}
