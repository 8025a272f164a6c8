//! More pegs: park the top disks using every peg, move the rest without the peg that they are
//! parked on, and bring them back. A table says how many to park.

use std::iter::{self, FusedIterator};

use super::{Error, MAX_DISKS, MAX_PEGS, Move, Position, rules};

/// The Frame–Stewart solution for three or more pegs.
///
/// It is proven to be the shortest for three and four pegs, and is the shortest known for more.
/// With three pegs it makes the same moves as [`moves`](super::moves).
///
/// ```
/// use recurve::hanoi::FrameStewart;
///
/// let solution = FrameStewart::new(10, 4)?;
/// assert_eq!(solution.move_count(), 49);
/// assert_eq!(solution.nth_move(25)?.to_string(), "10 A D");
/// solution.check(solution.moves())?;
/// # Ok::<(), recurve::hanoi::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct FrameStewart {
    disks: u32,
    pegs: u32,
    /// Indexed by the number of spare pegs less one, and then by the number of disks.
    plans: Vec<Vec<Plan>>,
}

#[derive(Clone, Copy, Debug)]
struct Plan {
    moves: u64,
    parked: u32,
}

/// A task: move `height` disks of consecutive sizes, from `top` down.
#[derive(Clone, Copy)]
pub(crate) struct Tower {
    pub(crate) top: u32,
    pub(crate) height: u32,
    pub(crate) from: u32,
    pub(crate) to: u32,
    /// A bit for each other peg that holds no smaller disk. Only a single disk can do with none.
    spares: u32,
}

impl FrameStewart {
    /// Plans how to move `disks` from the first of `pegs` to the last.
    ///
    /// # Errors
    ///
    /// If there are more than 64 disks, or not 3 to 26 pegs.
    pub fn new(disks: u32, pegs: u32) -> Result<Self, Error> {
        if disks > MAX_DISKS {
            return Err(Error::Disks(disks));
        }
        if !(3..=MAX_PEGS).contains(&pegs) {
            return Err(Error::Pegs(pegs));
        }
        let mut plans: Vec<Vec<Plan>> = Vec::new();
        for _ in 3..=pegs {
            let mut row = vec![Plan { moves: 0, parked: 0 }];
            for height in 1..=disks {
                let parking = |parked: u32, rest: u64| Plan {
                    moves: (2 * row[parked as usize].moves).saturating_add(rest),
                    parked,
                };
                // With three pegs, parking all but the largest disk is the only way.
                let mut best = parking(height - 1, 1);
                if let Some(fewer_pegs) = plans.last() {
                    for parked in 1..height {
                        let plan = parking(parked, fewer_pegs[(height - parked) as usize].moves);
                        best = if plan.moves < best.moves { plan } else { best };
                    }
                }
                row.push(best);
            }
            plans.push(row);
        }
        Ok(Self { disks, pegs, plans })
    }

    /// The length of the solution.
    pub fn move_count(&self) -> u64 {
        self.plan(self.whole()).moves
    }

    /// Every move, in memory that grows with the disks and not with the moves.
    pub fn moves(&self) -> impl FusedIterator<Item = Move> + Clone + '_ {
        let mut tasks = Vec::from_iter((self.disks > 0).then(|| self.whole()));
        iter::from_fn(move || {
            let mut tower = tasks.pop()?;
            while tower.height > 1 {
                let [park, rest, fetch] = self.split(tower);
                tasks.extend([fetch, rest]);
                tower = park;
            }
            Some(Move::pack(tower.top, tower.from, tower.to))
        })
        .fuse()
    }

    /// Move `number`, counted from 1, without making the earlier ones.
    ///
    /// # Errors
    ///
    /// If there is no such move.
    pub fn nth_move(&self, number: u64) -> Result<Move, Error> {
        let moves = self.move_count();
        if number == 0 || number > moves {
            return Err(Error::NoSuchMove { number, moves });
        }
        Ok(self.descend(number, |_| ()))
    }

    /// Where the disks are after `number` moves, without making them.
    ///
    /// # Errors
    ///
    /// If the solution is shorter.
    pub fn position(&self, number: u64) -> Result<Position, Error> {
        let moves = self.move_count();
        if number > moves {
            return Err(Error::NoSuchMove { number, moves });
        }
        let mut peg_of = vec![0; self.disks as usize];
        if number > 0 {
            let last = self.descend(number, |done| {
                peg_of[done.top as usize - 1..][..done.height as usize].fill(done.to);
            });
            peg_of[last.disk() as usize - 1] = last.to();
        }
        let mut position = Position::empty(self.pegs);
        (1..).zip(peg_of).for_each(|(disk, peg)| position.put(disk, peg));
        Ok(position)
    }

    /// Like [`check`](super::check), with this puzzle's disks and pegs.
    ///
    /// # Errors
    ///
    /// Names the first illegal move, or says that the tower did not arrive.
    pub fn check(&self, moves: impl IntoIterator<Item = Move>) -> Result<(), Error> {
        rules::replay(self.disks, self.pegs, moves)
    }

    /// Makes the solution's calls through `fork`, each of which observes its [`Tower`]. Counts
    /// moves.
    pub(crate) fn recurse(&self, fork: impl crate::algorithms::fork::Fork) {
        fn solve(fork: impl crate::algorithms::fork::Fork, solution: &FrameStewart, tower: Tower) {
            fork.observe(|| tower);
            if tower.height < 2 {
                return fork.count(tower.height.into());
            }
            for task in solution.split(tower) {
                fork.descend(|| solve(fork, solution, task));
            }
        }
        solve(fork, self, self.whole());
    }

    fn whole(&self) -> Tower {
        let to = self.pegs - 1;
        Tower { top: 1, height: self.disks, from: 0, to, spares: (1 << to) - 2 }
    }

    fn plan(&self, tower: Tower) -> Plan {
        match tower.spares.count_ones() as usize {
            0 => Plan { moves: 1, parked: 0 },
            spares => self.plans[spares - 1][tower.height as usize],
        }
    }

    /// The three tasks, none of them empty, that move a tower of two or more disks.
    fn split(&self, tower: Tower) -> [Tower; 3] {
        let Tower { top, height, from, to, spares } = tower;
        let parked = self.plan(tower).parked;
        let lot = spares.trailing_zeros();
        let others = spares ^ 1 << lot;
        [
            Tower { top, height: parked, from, to: lot, spares: others | 1 << to },
            Tower { top: top + parked, height: height - parked, from, to, spares: others },
            Tower { top, height: parked, from: lot, to, spares: others | 1 << from },
        ]
    }

    /// Finds move `number`, which exists, and reports the whole tasks before it in their order.
    fn descend(&self, mut number: u64, mut done: impl FnMut(Tower)) -> Move {
        let mut tower = self.whole();
        while tower.height > 1 {
            for task in self.split(tower) {
                tower = task;
                let moves = self.plan(task).moves;
                if number <= moves {
                    break;
                }
                number -= moves;
                done(task);
            }
        }
        Move::pack(tower.top, tower.from, tower.to)
    }
}
