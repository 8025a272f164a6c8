//! Exact scores of endgames.
//!
//! The score is found by a series of tests, as in the `endgame` module, that starts at an
//! estimate and walks towards it (MTD(f)). The table carries each test's work over to the next.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use super::discs::{Discs, count};
use super::endgame::{self, Endgame, NO_SCORE, stability_bound};
use super::evaluation::DISC;
use super::kernel::{Kernel, with_kernel};
use super::ordering::{Agenda, INFINITE, MOVES};
use super::position::{Move, Position};
use crate::minimax::board::{Square, Squares};
use crate::minimax::game::{Game, Score};
use crate::minimax::limit::{Analysis, has_passed};
use crate::minimax::list::List;
use crate::minimax::siblings::{self, Best, Cancel};
use crate::minimax::table::{Entry, Table};

/// Up to this many empty squares, a short agenda will do, and a search is too brief to watch the
/// clock for.
const FEW: usize = 10;
/// From this many empty squares on, a look at every child's entry saves more than it costs.
const REFUTE_FROM: i32 = 10;
/// From this many on, the moves are worth sharing out: each takes some tens of microseconds.
const SHARE_FROM: i32 = 12;
/// Keeps the solver's entries apart from those of a search to a fixed depth.
const SALT: u64 = 0x5bd1_e995_5bd1_e995;

/// The final score under best play, and a move that reaches it. The depth of the result is the
/// number of empty squares. Each one more at least doubles the time.
///
/// ```
/// use recurve::minimax::reversi::{Position, solve};
/// use recurve::minimax::{Game, Table, alpha_beta};
///
/// let mut position = Position::START;
/// while position.empties() > 10 {
///     let first = position.moves().next().unwrap();
///     position = position.play(first);
/// }
/// let analysis = solve(&position, &mut Table::new(1 << 20));
/// assert_eq!(analysis.value, alpha_beta(&position, u32::MAX).value);
/// ```
pub fn solve(position: &Position, table: &mut Table) -> Analysis<Move> {
    solve_until(position, table, None, false).expect("there is no deadline")
}

/// [`solve`] on the current rayon pool. The score is the same; of equally good moves, it may
/// choose another.
///
/// ```
/// use recurve::minimax::Table;
/// use recurve::minimax::reversi::{Position, par_solve};
///
/// let wiped_out: Position = "e6 f4 e3 f6 g5 d6 e7 f5 c5".parse()?;
/// assert_eq!(par_solve(&wiped_out, &mut Table::new(1 << 20)).value, -64);
/// # Ok::<(), recurve::minimax::ParseError>(())
/// ```
pub fn par_solve(position: &Position, table: &mut Table) -> Analysis<Move> {
    rayon::scope(|_| solve_until(position, table, None, true)).expect("there is no deadline")
}

/// The solution, or the nodes that were spent in vain until `deadline`.
pub(super) fn solve_until(
    position: &Position,
    table: &mut Table,
    deadline: Option<Instant>,
    parallel: bool,
) -> Result<Analysis<Move>, u64> {
    match position.moves().next() {
        None => return Ok(Analysis::of_root(position)),
        Some(Move::Pass) => {
            let reply = solve_until(&position.play(Move::Pass), table, deadline, parallel)?;
            let (value, nodes) = (-reply.value, reply.nodes + 1);
            return Ok(Analysis { value, best: Some(Move::Pass), nodes, ..reply });
        }
        Some(Move::Place(_)) => {}
    }
    let (table, cancel) = (table.begin_search(), &Cancel::default());
    let parallel = parallel && rayon::current_num_threads() > 1;
    let (found, nodes) = with_kernel!(|kernel| {
        let endgame = Endgame { kernel, nodes: 1 };
        let mut solver = Solver { endgame, table, deadline, parallel, cancel };
        (solver.score(position.discs), solver.endgame.nodes)
    });
    let (value, square) = found.ok_or(nodes)?;
    let (best, depth) = (Some(Move::Place(square)), position.empties());
    Ok(Analysis { value: value.into(), best, depth, solved: true, nodes })
}

/// One thread's part of a search. Its methods return `None` once it is out of time or cancelled.
struct Solver<'a, K> {
    endgame: Endgame<K>,
    table: &'a Table,
    deadline: Option<Instant>,
    parallel: bool,
    cancel: &'a Cancel<'a>,
}

impl<K: Kernel> Solver<'_, K> {
    /// The exact score of a position that has a disc to place, and the square for it.
    #[inline(always)]
    fn score(&mut self, discs: Discs) -> Option<(i32, Square)> {
        let (moves, empties) = (discs.moves(self.endgame.kernel), count(discs.empty()));
        let depth = ((empties - 8) / 2).clamp(0, 8);
        let mut guess = self.endgame.foresee(discs, depth, -INFINITE, INFINITE) / DISC;
        let (mut lower, mut upper, mut best) = (-64, 64, None);
        while lower < upper {
            let bar = (guess | 1).clamp(lower + 1, upper - 1);
            let (bound, square) = self.choose::<MOVES>(discs, moves, best, bar, empties)?;
            if bound > bar {
                (lower, guess, best) = (bound, bound + 1, Some(square));
            } else {
                (upper, guess) = (bound, bound - 1);
            }
        }
        // If no test was passed, every move loses all 64 discs.
        Some((lower, best.unwrap_or(Square::first(moves))))
    }

    /// Tests the position that a move or a pass has led to.
    #[inline(always)]
    fn test(&mut self, discs: Discs, bar: i32, empties: i32) -> Option<i32> {
        self.endgame.nodes += 1;
        let kernel = self.endgame.kernel;
        if empties <= endgame::EMPTIES {
            Some(self.endgame.test(discs, bar, empties))
        } else if empties <= FEW as i32 {
            kernel.enter(
                #[inline(always)]
                move || self.remembered::<FEW>(discs, bar, empties),
            )
        } else if self.cancel.is_raised() || has_passed(self.deadline) {
            None
        } else {
            kernel.enter(
                #[inline(always)]
                move || self.remembered::<MOVES>(discs, bar, empties),
            )
        }
    }

    /// Answers from stable discs or the table, or searches and tells the table.
    #[inline(always)]
    fn remembered<const N: usize>(&mut self, discs: Discs, bar: i32, empties: i32) -> Option<i32> {
        let (kernel, key) = (self.endgame.kernel, discs.key() ^ SALT);
        if let Some(bound) = stability_bound(discs, bar) {
            return Some(bound);
        }
        let moves = discs.moves(kernel);
        if moves == 0 {
            if discs.pass().moves(kernel) == 0 {
                return Some(discs.result());
            }
            return Some(-self.test(discs.pass(), -bar, empties)?);
        }
        let mut first = None;
        if let Some(known) = self.table.get(key) {
            if known.lower > bar.into() {
                return Some(known.lower as i32);
            }
            if known.upper < bar.into() {
                return Some(known.upper as i32);
            }
            first = Squares(moves).find(|square| square.0 == known.best);
        }
        let (bound, square) = match self.known_refutation(discs, moves, bar, empties) {
            Some(found) => found,
            None => self.choose::<N>(discs, moves, first, bar, empties)?,
        };
        let window = (Score::from(bar), Score::from(bar));
        self.table.put(key, Entry::new(bound.into(), window, empties as u8, square.0));
        Some(bound)
    }

    /// A move that passes the test by what is known of its child, without a search (enhanced
    /// transposition and stability cut-offs). It also fetches the children's entries in time.
    #[inline(always)]
    fn known_refutation(
        &self,
        discs: Discs,
        moves: u64,
        bar: i32,
        empties: i32,
    ) -> Option<(i32, Square)> {
        let kernel = self.endgame.kernel;
        if empties - 1 <= endgame::EMPTIES {
            return None;
        }
        for square in Squares(moves) {
            self.table.prefetch(discs.play(kernel, square).key() ^ SALT);
        }
        if empties < REFUTE_FROM {
            return None;
        }
        for square in Squares(moves) {
            let child = discs.play(kernel, square);
            if let Some(bound) = stability_bound(child, -bar) {
                return Some((-bound, square));
            }
            if let Some(known) = self.table.get(child.key() ^ SALT)
                && -known.upper > bar.into()
            {
                return Some((-known.upper as i32, square));
            }
        }
        None
    }

    /// Tries `first`, and then the other moves by rank, until one passes the test.
    #[inline(always)]
    fn choose<const N: usize>(
        &mut self,
        discs: Discs,
        mut moves: u64,
        first: Option<Square>,
        bar: i32,
        empties: i32,
    ) -> Option<(i32, Square)> {
        let mut best = (NO_SCORE, Square::first(moves));
        if let Some(square) = first {
            let child = discs.play(self.endgame.kernel, square);
            best = (-self.test(child, -bar, empties - 1)?, square);
            if best.0 > bar {
                return Some(best);
            }
            moves ^= square.bit();
        }
        let mut agenda = Agenda::<N>::new();
        self.endgame.rank(&mut agenda, discs, moves, bar, empties);
        loop {
            if best.0 != NO_SCORE && self.parallel && empties >= SHARE_FROM {
                return self.share(&agenda.collect::<List<_>>(), best, bar, empties);
            }
            let Some((square, child)) = agenda.next() else { return Some(best) };
            let bound = -self.test(child, -bar, empties - 1)?;
            if bound > best.0 {
                best = (bound, square);
                if bound > bar {
                    return Some(best);
                }
            }
        }
    }

    /// Tries the `younger` moves on the pool, after the eldest has failed.
    #[inline(never)]
    fn share(
        &mut self,
        younger: &[(Square, Discs)],
        eldest: (i32, Square),
        bar: i32,
        empties: i32,
    ) -> Option<(i32, Square)> {
        let nodes = AtomicU64::new(0);
        let try_move = |index: usize, _: Score, cancel: &Cancel<'_>| {
            let endgame = Endgame { kernel: self.endgame.kernel, nodes: 0 };
            let mut helper = Solver { endgame, cancel, ..*self };
            let bound = helper.test(younger[index].1, -bar, empties - 1);
            nodes.fetch_add(helper.endgame.nodes, Relaxed);
            Some(-Score::from(bound?))
        };
        let window = (Score::from(bar), Score::from(bar));
        let best = siblings::search(0..younger.len(), Best::NONE, window, self.cancel, try_move);
        self.endgame.nodes += nodes.into_inner();
        let Best { value, index } = best?;
        Some(if value > eldest.0.into() { (value as i32, younger[index].0) } else { eldest })
    }
}
