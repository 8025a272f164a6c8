//! The solver's upper levels: the transposition table, the clock, and the sharing of moves.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use super::ordering::{FASTEST_FIRST, INFINITE, LookAhead};
use crate::algorithms::minimax::board::{Square, Squares};
use crate::algorithms::minimax::game::Score;
use crate::algorithms::minimax::limit::has_passed;
use crate::algorithms::minimax::list::List;
use crate::algorithms::minimax::reversi::back_end::BackEnd;
use crate::algorithms::minimax::reversi::discs::Discs;
use crate::algorithms::minimax::reversi::endgame::{Cache, NO_SCORE, SHALLOW, Shallow};
use crate::algorithms::minimax::reversi::evaluation::DISC;
use crate::algorithms::minimax::reversi::geometry::count;
use crate::algorithms::minimax::reversi::move_list::{Child, FastestFirst, MOST_MOVES, MoveList};
use crate::algorithms::minimax::reversi::stability::stability_bound;
use crate::algorithms::minimax::siblings::{self, Best, Cancel};
use crate::algorithms::minimax::table::{Entry, Table};

/// From this many empty squares on, the moves are worth sharing out: each takes some tens of
/// microseconds.
const SHARE_FROM: i32 = 12;
/// Keeps the solver's entries apart from those of a search to a fixed depth.
const SALT: u64 = 0x5bd1_e995_5bd1_e995;

/// A bound on the score, and the move that gave it.
type Choice = (i32, Square);

/// What the threads of one search have in common.
pub(super) struct Shared<'a> {
    table: &'a Table,
    /// One for each thread, so no lock is ever waited for.
    caches: Vec<Padded>,
    deadline: Option<Instant>,
}

/// Keeps two threads' locks out of one cache line.
#[derive(Default)]
#[repr(align(128))]
struct Padded(Mutex<Cache>);

impl<'a> Shared<'a> {
    pub(super) fn new(table: &'a Table, threads: usize, deadline: Option<Instant>) -> Self {
        Self { table, caches: (0..threads).map(|_| Padded::default()).collect(), deadline }
    }

    fn is_parallel(&self) -> bool {
        self.caches.len() > 1
    }

    #[inline]
    fn cache(&self) -> &Mutex<Cache> {
        let thread = if self.is_parallel() { rayon::current_thread_index() } else { None };
        &self.caches[thread.unwrap_or(0)].0
    }
}

/// One thread's part of a search. Its methods return `None` once it is out of time or cancelled.
pub(super) struct Solver<'a, B> {
    pub(super) cpu: B,
    pub(super) shared: &'a Shared<'a>,
    pub(super) cancel: &'a Cancel<'a>,
    pub(super) nodes: u64,
}

impl<B: BackEnd> Solver<'_, B> {
    /// The exact score of a position that has a disc to place, and the square for it.
    #[inline(always)]
    pub(super) fn score(&mut self, discs: Discs) -> Option<Choice> {
        let (moves, empties) = (discs.moves(self.cpu), count(discs.empty()));
        let mut look_ahead = LookAhead { cpu: self.cpu, nodes: 0 };
        // A good guess saves up to a fifth of the nodes. At 20 empty squares, two plies more cost
        // more than they save.
        let depth = ((empties - 6) / 2).clamp(0, 10);
        let mut guess = look_ahead.value(discs, depth, -INFINITE, INFINITE) / DISC;
        self.nodes += look_ahead.nodes;
        let (mut lower, mut upper, mut best) = (-64, 64, None);
        while lower < upper {
            let bar = (guess | 1).clamp(lower + 1, upper - 1);
            let (bound, square) = self.choose(discs, moves, best, bar, empties, true)?;
            if bound > bar {
                (lower, guess, best) = (bound, bound + 1, Some(square));
            } else {
                (upper, guess) = (bound, bound - 1);
            }
        }
        // If no test was passed, every move loses all 64 discs.
        Some((lower, best.unwrap_or(Square::first(moves))))
    }

    /// Tests the position that a move or a pass has led to. `expect_cut` says whether it passes if
    /// the moves above it were in the best order.
    #[inline(always)]
    fn test(&mut self, discs: Discs, bar: i32, empties: i32, expect_cut: bool) -> Option<i32> {
        self.nodes += 1;
        self.cpu.enter(
            #[inline(always)]
            move || {
                if empties <= SHALLOW {
                    Some(self.shallow(discs, bar, empties))
                } else if self.cancel.is_raised() || has_passed(self.shared.deadline) {
                    None
                } else {
                    self.remembered(discs, bar, empties, expect_cut)
                }
            },
        )
    }

    #[inline(always)]
    fn shallow(&mut self, discs: Discs, bar: i32, empties: i32) -> i32 {
        let cache = &mut *self.shared.cache().lock().unwrap_or_else(PoisonError::into_inner);
        // A smaller search is over before its cache would be cleared.
        if empties == SHALLOW {
            cache.allocate();
        }
        let mut search = Shallow { cpu: self.cpu, cache, nodes: 0 };
        let bound = search.test(discs, bar, empties);
        self.nodes += search.nodes;
        bound
    }

    /// Answers from the stable discs or from the table. Failing that, it searches and stores the
    /// result.
    #[inline(always)]
    fn remembered(
        &mut self,
        discs: Discs,
        bar: i32,
        empties: i32,
        expect_cut: bool,
    ) -> Option<i32> {
        if let Some(bound) = stability_bound(self.cpu, discs, bar) {
            return Some(bound);
        }
        let moves = discs.moves(self.cpu);
        if moves == 0 {
            if discs.pass().moves(self.cpu) == 0 {
                return Some(discs.result());
            }
            return Some(-self.test(discs.pass(), -bar, empties, !expect_cut)?);
        }
        let (table, mut first) = (self.shared.table, None);
        if let Some(known) = table.get(key(discs)) {
            if known.lower > bar.into() {
                return Some(known.lower as i32);
            }
            if known.upper < bar.into() {
                return Some(known.upper as i32);
            }
            first = Squares(moves).find(|square| square.0 == known.best);
        }
        let (bound, square) = self.choose(discs, moves, first, bar, empties, expect_cut)?;
        let window = (Score::from(bar), Score::from(bar));
        table.put(key(discs), Entry::new(bound.into(), window, empties as u8, square.0));
        Some(bound)
    }

    /// Tries `first`, and then the other moves by rank, until one passes the test.
    #[inline(always)]
    fn choose(
        &mut self,
        discs: Discs,
        moves: u64,
        first: Option<Square>,
        bar: i32,
        empties: i32,
        expect_cut: bool,
    ) -> Option<Choice> {
        let (cpu, rank) = (self.cpu, FastestFirst::new(discs));
        let mut list = MoveList::new(discs);
        for square in Squares(moves & !first.map_or(0, Square::bit)) {
            let child = Child::new(cpu, discs, square);
            if empties - 1 > SHALLOW {
                self.shared.table.prefetch(key(child.discs));
            }
            list.push(child, FASTEST_FIRST * rank.of(child));
        }
        if let Some(known) = self.known_refutation(&list, bar, empties) {
            return Some(known);
        }
        let mut best = (NO_SCORE, Square::first(moves));
        if let Some(square) = first {
            best = (-self.test(discs.play(cpu, square), -bar, empties - 1, !expect_cut)?, square);
        }
        if best.0 < bar {
            let mut look_ahead = LookAhead { cpu, nodes: 0 };
            look_ahead.rank(&mut list, discs, bar, empties, expect_cut);
            self.nodes += look_ahead.nodes;
        }
        while best.0 < bar {
            if best.0 != NO_SCORE && empties >= SHARE_FROM && self.shared.is_parallel() {
                return self.share(&list.collect::<List<_>>(), best, bar, empties);
            }
            let Some(Child { square, discs: child, .. }) = list.next() else { break };
            let bound = -self.test(child, -bar, empties - 1, !expect_cut || best.0 != NO_SCORE)?;
            if bound > best.0 {
                best = (bound, square);
            }
        }
        Some(best)
    }

    /// A move that passes the test by what is known of its child, without a search (enhanced
    /// transposition and stability cut-offs).
    #[inline(always)]
    fn known_refutation(
        &self,
        list: &MoveList<MOST_MOVES>,
        bar: i32,
        empties: i32,
    ) -> Option<Choice> {
        for place in 0..list.len() {
            let Child { square, discs: child, .. } = list.get(place);
            if let Some(bound) = stability_bound(self.cpu, child, -bar) {
                return Some((-bound, square));
            }
            if empties - 1 > SHALLOW
                && let Some(known) = self.shared.table.get(key(child))
                && -known.upper > bar.into()
            {
                return Some((-known.upper as i32, square));
            }
        }
        None
    }

    /// Tries the `younger` moves (all but the first) on the pool, after the first has failed the
    /// test.
    #[inline(never)]
    fn share(
        &mut self,
        younger: &[Child],
        eldest: Choice,
        bar: i32,
        empties: i32,
    ) -> Option<Choice> {
        let nodes = AtomicU64::new(0);
        let try_move = |index: usize, _: Score, cancel: &Cancel<'_>| {
            let mut helper = Solver { cancel, nodes: 0, ..*self };
            let bound = helper.test(younger[index].discs, -bar, empties - 1, true);
            nodes.fetch_add(helper.nodes, Relaxed);
            Some(-Score::from(bound?))
        };
        let window = (Score::from(bar), Score::from(bar));
        let best = siblings::search(0..younger.len(), Best::NONE, window, self.cancel, &try_move);
        self.nodes += nodes.into_inner();
        let Best { value, index } = best?;
        Some(if value > eldest.0.into() { (value as i32, younger[index].square) } else { eldest })
    }
}

#[inline(always)]
fn key(discs: Discs) -> u64 {
    discs.key() ^ SALT
}
