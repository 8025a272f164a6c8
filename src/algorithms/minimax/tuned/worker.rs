//! One depth of the tuned search: principal variation search over the transposition table.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use crate::algorithms::minimax::game::{self, Game, INFINITY, Score};
use crate::algorithms::minimax::limit::has_passed;
use crate::algorithms::minimax::list::List;
use crate::algorithms::minimax::siblings::{self, Best, Cancel};
use crate::algorithms::minimax::table::{Entry, Table};

/// The leaves, before pruning, of a tree that stays on one thread.
const GRAIN: usize = 1 << 16;
/// From this depth up a node looks at the clock, which takes as long as a leaf or two.
const WATCHFUL_DEPTH: u32 = 3;

/// A move, with its place among [`Game::moves`].
#[derive(Clone, Copy)]
struct Candidate<M> {
    legal: M,
    index: u32,
    priority: i32,
}

/// One thread's part of a search. Its methods return `None` once it is out of time or cancelled.
#[derive(Clone, Copy)]
pub(super) struct Worker<'a> {
    pub(super) table: &'a Table,
    pub(super) deadline: Option<Instant>,
    pub(super) parallel: bool,
    pub(super) cancel: &'a Cancel<'a>,
    pub(super) nodes: u64,
    /// Whether some value depends on the estimated score of an unfinished game.
    pub(super) guessed: bool,
}

impl Worker<'_> {
    /// The value if it lies between `alpha` and `beta`; otherwise a bound on the same side.
    #[inline(always)]
    fn value<G: Game>(
        &mut self,
        position: &G,
        depth: u32,
        window: (Score, Score),
    ) -> Option<Score> {
        self.nodes += 1;
        let left = position.plies_left();
        if depth.min(left) == 0 {
            self.guessed |= left > 0;
            return Some(game::score(position));
        }
        self.inner_value(position, depth.min(left), window)
    }

    fn inner_value<G: Game>(
        &mut self,
        position: &G,
        depth: u32,
        (alpha, beta): (Score, Score),
    ) -> Option<Score> {
        let (lower, upper) = game::bounds(position);
        if upper <= alpha {
            return Some(upper);
        }
        if lower >= beta || lower == upper {
            return Some(lower);
        }
        let (alpha, beta) = (alpha.max(lower), beta.min(upper));
        if depth == position.plies_left()
            && let Some((value, nodes)) = position.finish(alpha, beta)
        {
            self.nodes += nodes;
            return Some(value.max(-INFINITY));
        }
        if depth == 1 {
            self.guessed |= position.plies_left() > 1;
            return Some(self.last_ply(position, beta));
        }
        if depth >= WATCHFUL_DEPTH && (self.cancel.is_raised() || has_passed(self.deadline)) {
            return None;
        }
        self.remembered(position, depth, (alpha, beta))
    }

    /// One ply above the leaves, the table and sorting cost more than they save.
    #[inline]
    fn last_ply<G: Game>(&mut self, position: &G, beta: Score) -> Score {
        let mut best = None;
        for legal in position.moves() {
            self.nodes += 1;
            best = best.max(Some(-game::score(&position.play(legal))));
            if best >= Some(beta) {
                break;
            }
        }
        best.unwrap_or_else(|| game::score(position))
    }

    /// Answers from the table. Failing that, it searches and stores the result.
    #[inline]
    fn remembered<G: Game>(
        &mut self,
        position: &G,
        depth: u32,
        (alpha, beta): (Score, Score),
    ) -> Option<Score> {
        let slot = position.key().zip(u8::try_from(depth).ok());
        let mut first = None;
        if let Some((key, depth)) = slot
            && let Some(known) = self.table.get(key)
        {
            let applies = known.depth == depth || known.solved && known.depth < depth;
            if applies && (known.lower >= beta || known.upper <= alpha.max(known.lower)) {
                self.guessed |= !known.solved;
                return Some(if known.lower >= beta { known.lower } else { known.upper });
            }
            first = (known.best != Entry::NO_MOVE).then_some(known.best.into());
        }
        let guessed_before = std::mem::take(&mut self.guessed);
        let best = self.choose(position, depth, (alpha, beta), first)?;
        if let Some((key, depth)) = slot {
            let index = u8::try_from(best.index).unwrap_or(Entry::NO_MOVE);
            let entry = Entry::new(best.value, (alpha, beta), depth, index);
            self.table.put(key, Entry { solved: !self.guessed, ..entry });
        }
        self.guessed |= guessed_before;
        Some(best.value)
    }

    /// The best move, by its place among [`Game::moves`]. The one at `first` is tried before the
    /// others are even sorted, since it often makes them needless.
    #[inline]
    pub(super) fn choose<G: Game>(
        &mut self,
        position: &G,
        depth: u32,
        (alpha, beta): (Score, Score),
        first: Option<usize>,
    ) -> Option<Best> {
        let candidate = |(legal, index)| Candidate { legal, index, priority: 0 };
        let mut moves: List<_> = position.moves().zip(0..).map(candidate).collect();
        let moves = &mut moves[..];
        if moves.is_empty() {
            return Some(Best { value: game::score(position), index: 0 });
        }
        let first = first.filter(|&index| index < moves.len());
        match first {
            Some(index) => moves[..=index].rotate_right(1),
            None => self.sort(position, depth, moves),
        }
        let eldest = position.play(moves[0].legal);
        let mut best = Best { value: -self.value(&eldest, depth - 1, (-beta, -alpha))?, index: 0 };
        if best.value < beta {
            if first.is_some() {
                self.sort(position, depth, &mut moves[1..]);
            }
            if self.parallel && moves.len().saturating_pow(depth) > GRAIN {
                best = self.share(position, depth, (alpha, beta), moves, best)?;
            } else {
                for (index, younger) in moves.iter().enumerate().skip(1) {
                    let child = position.play(younger.legal);
                    let guessed_before = std::mem::take(&mut self.guessed);
                    let value = self.challenge(&child, depth - 1, (alpha.max(best.value), beta))?;
                    if value > best.value {
                        best = Best { value, index };
                    }
                    // A cut-off depends on this move alone.
                    if value >= beta {
                        break;
                    }
                    self.guessed |= guessed_before;
                }
            }
        }
        Some(Best { index: moves[best.index].index as usize, ..best })
    }

    /// Puts the most promising moves first, while their children's entries are being fetched.
    #[inline]
    fn sort<G: Game>(&self, position: &G, depth: u32, moves: &mut [Candidate<G::Move>]) {
        if moves.len() < 2 {
            return;
        }
        for candidate in &mut *moves {
            if depth > 2
                && let Some(key) = position.play(candidate.legal).key()
            {
                self.table.prefetch(key);
            }
            candidate.priority = position.priority(candidate.legal, depth);
        }
        moves.sort_by_key(|candidate| Reverse(candidate.priority));
    }

    /// The value of the move to `child`, searched in full only if it beats `alpha`.
    #[inline(always)]
    fn challenge<G: Game>(
        &mut self,
        child: &G,
        depth: u32,
        (alpha, beta): (Score, Score),
    ) -> Option<Score> {
        let value = -self.value(child, depth, (-alpha - 1, -alpha))?;
        if value <= alpha || value >= beta || depth == 0 {
            return Some(value);
        }
        Some(-self.value(child, depth, (-beta, -alpha))?)
    }

    /// Searches all moves but the first on the pool.
    #[inline(never)]
    fn share<G: Game>(
        &mut self,
        position: &G,
        depth: u32,
        (alpha, beta): (Score, Score),
        moves: &[Candidate<G::Move>],
        eldest: Best,
    ) -> Option<Best> {
        let (nodes, guessed) = (AtomicU64::new(0), AtomicBool::new(false));
        let proven = AtomicI64::new(Score::MIN);
        let try_move = |index: usize, alpha: Score, cancel: &Cancel<'_>| {
            let mut helper = Worker { cancel, nodes: 0, guessed: false, ..*self };
            let child = position.play(moves[index].legal);
            let value = helper.challenge(&child, depth - 1, (alpha, beta));
            nodes.fetch_add(helper.nodes, Relaxed);
            guessed.fetch_or(helper.guessed, Relaxed);
            proven.fetch_max(value.filter(|_| !helper.guessed).unwrap_or(Score::MIN), Relaxed);
            value
        };
        let best = siblings::search(1..moves.len(), eldest, (alpha, beta), self.cancel, &try_move);
        self.nodes += nodes.into_inner();
        let proven_cut_off = best?.value >= beta && best?.value == proven.into_inner();
        self.guessed = !proven_cut_off && (self.guessed || guessed.into_inner());
        best
    }
}
