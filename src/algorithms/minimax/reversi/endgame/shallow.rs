//! From five empty squares to nine: moves are ranked by the replies that they leave.

use super::cache::{Cache, Slot};
use super::last_flip::last_score;
use super::last_four::{ByParity, NO_SCORE, four, three, two};
use crate::algorithms::minimax::board::{Square, Squares};
use crate::algorithms::minimax::reversi::back_end::BackEnd;
use crate::algorithms::minimax::reversi::discs::Discs;
use crate::algorithms::minimax::reversi::move_list::{Child, FastestFirst, MoveList};
use crate::algorithms::minimax::reversi::stability::stability_bound;

/// The most empty squares that are searched here, without the shared table.
pub(crate) const SHALLOW: i32 = 9;
/// From this many on, the cache and the ranking of moves save more than they cost.
const CACHED: i32 = 6;

/// A search on one thread, too brief to watch the clock for.
pub(crate) struct Shallow<'a, B> {
    pub(crate) cpu: B,
    pub(crate) cache: &'a mut Cache,
    /// Every position that a move or a pass led to, down to those with one empty square.
    pub(crate) nodes: u64,
}

impl<B: BackEnd> Shallow<'_, B> {
    /// Tests a position with `empties` empty squares, at most [`SHALLOW`].
    #[inline(always)]
    pub(crate) fn test(&mut self, discs: Discs, bar: i32, empties: i32) -> i32 {
        let cpu = self.cpu;
        match empties {
            5.. => self.with_moves(discs, discs.moves(cpu), bar, empties),
            4 => cpu.enter(
                #[inline(always)]
                move || four(cpu, discs, bar, &mut self.nodes),
            ),
            _ => cpu.enter(
                #[inline(always)]
                move || match empties {
                    3 => three(cpu, discs, bar, &mut self.nodes),
                    2 => two(cpu, discs, bar, &mut self.nodes),
                    1 => last_score(discs.own, Square::first(discs.empty()), bar),
                    _ => discs.difference(),
                },
            ),
        }
    }

    /// The same from five empty squares on, given the position's moves.
    #[inline(always)]
    fn with_moves(&mut self, discs: Discs, moves: u64, bar: i32, empties: i32) -> i32 {
        let cpu = self.cpu;
        if empties >= CACHED {
            return cpu.enter(
                #[inline(always)]
                move || self.cached(discs, moves, bar, empties),
            );
        }
        cpu.enter(
            #[inline(always)]
            move || match stability_bound(cpu, discs, bar) {
                Some(bound) => bound,
                None => self.search(discs, moves, bar, 5),
            },
        )
    }

    /// Answers from the cache or from the stable discs. Failing that, it searches and stores the
    /// result.
    #[inline(always)]
    fn cached(&mut self, discs: Discs, moves: u64, bar: i32, empties: i32) -> i32 {
        let mut known = Slot { discs, lower: -64, upper: 64 };
        if let Some(slot) = self.cache.slot(discs).filter(|slot| slot.discs == discs) {
            known = *slot;
            if i32::from(known.lower) > bar {
                return known.lower.into();
            }
            if i32::from(known.upper) < bar {
                return known.upper.into();
            }
        }
        if let Some(bound) = stability_bound(self.cpu, discs, bar) {
            return bound;
        }
        let bound = self.search(discs, moves, bar, empties);
        *(if bound > bar { &mut known.lower } else { &mut known.upper }) = bound as i8;
        if let Some(slot) = self.cache.slot(discs) {
            *slot = known;
        }
        bound
    }

    #[inline(always)]
    fn search(&mut self, discs: Discs, moves: u64, bar: i32, empties: i32) -> i32 {
        let cpu = self.cpu;
        if moves == 0 {
            let replies = discs.pass().moves(cpu);
            if replies == 0 {
                return discs.result();
            }
            self.nodes += 1;
            return -self.with_moves(discs.pass(), replies, -bar, empties);
        }
        let mut best = NO_SCORE;
        if empties < CACHED || moves.is_power_of_two() {
            for square in ByParity::new(moves, discs.empty()) {
                self.nodes += 1;
                best = best.max(-self.test(discs.play(cpu, square), -bar, empties - 1));
                if best > bar {
                    break;
                }
            }
            return best;
        }
        let (mut list, rank) =
            (MoveList::<{ SHALLOW as usize }>::new(discs), FastestFirst::new(discs));
        for square in Squares(moves) {
            let child = Child::new(cpu, discs, square);
            list.push(child, rank.of(child));
        }
        while best < bar
            && let Some(child) = list.next()
        {
            self.nodes += 1;
            best = best.max(-self.with_moves(child.discs, child.moves, -bar, empties - 1));
        }
        best
    }
}
