//! The tuned game searches against the `minimax` crate's, at equal depth and table size.

use std::marker::PhantomData;

use minimax::{
    IterativeOptions, IterativeSearch, ParallelOptions, ParallelSearch, Strategy, Winner,
};
use recurve::Experiment;
use recurve::minimax::reversi::{Move, Position};
use recurve::minimax::{Game, Limit, Score, Square, Table, TicTacToe, par_tuned, tuned};

use crate::row::Row;
use crate::{measure, random};

const TABLE: usize = 16 << 20;

/// The crate's options were the quickest of its deepening steps, MTD(f), aspiration windows,
/// countermoves, history, replacement rules and serial cut-offs. Where two sets came close, both
/// run, and the quicker one counts.
pub(crate) fn rows() -> Vec<Row> {
    let plain = IterativeOptions::new().with_table_byte_size(TABLE).with_double_step_increment();
    let countermoves = plain.with_countermoves();
    let history = countermoves.with_countermove_history();

    let empty = Experiment::new("tictactoe", |_, _| TicTacToe::FOUR_BY_FOUR);
    let midgame = Experiment::new("reversi", |_, seed| after_random_moves(20, seed));
    let mut rows = duel("4×4 tic-tac-toe", empty, 16, [countermoves, history], (history, 6));
    let options = [plain.with_mtdf(), countermoves.with_aspiration_window(2)];
    rows.extend(duel("Reversi, depth 9", midgame, 9, options, (countermoves, 4)));
    rows
}

fn after_random_moves(plies: usize, seed: u64) -> Position {
    random(plies, seed, |bits| bits as usize).into_iter().fold(Position::START, |position, pick| {
        let chosen = position.moves().nth(pick % position.moves().count().max(1));
        chosen.map_or(position, |chosen| position.play(chosen))
    })
}

/// Tables and thread pools are made off the clock, and the harness compares the values.
fn duel<G: Game<Move: Numbered> + Copy + 'static>(
    work: &str,
    experiment: Experiment<G>,
    depth: u8,
    iterative: [IterativeOptions; 2],
    (parallel, serial_depth): (IterativeOptions, u8),
) -> Vec<Row> {
    const ITERATIVE: [&str; 2] = ["iterative-a", "iterative-b"];
    let limit = Limit::depth(depth.into());
    let with_table = |position: &G| (*position, Table::new(TABLE));
    let mut experiment = experiment
        .sizes([depth.into()])
        .input_bytes(|_| TABLE)
        .prepares("tuned", with_table, move |(at, table)| tuned(at, limit, table).value)
        .prepares("tuned-par", with_table, move |(at, table)| par_tuned(at, limit, table).value)
        .parallel_of("tuned");
    for (name, options) in ITERATIVE.into_iter().zip(iterative) {
        let prepare = move |&position: &G| {
            let mut search = IterativeSearch::new(SameScore(PhantomData), options);
            search.set_max_depth(depth);
            (Adapted { position, turned: false }, search)
        };
        experiment = experiment.prepares(name, prepare, |(state, search)| {
            search.choose_move(state);
            Score::from(search.root_value())
        });
    }
    let prepare = move |&position: &G| {
        let pool =
            ParallelOptions::new().with_num_threads(2).with_serial_cutoff_depth(serial_depth);
        let mut search = ParallelSearch::new(SameScore(PhantomData), parallel, pool);
        search.set_max_depth(depth);
        (Adapted { position, turned: false }, search)
    };
    let experiment = experiment.prepares("parallel", prepare, |(state, search)| {
        search.choose_move(state);
        Score::from(search.root_value())
    });

    let run = measure(experiment, 15);
    let mut rows = vec![
        Row::against_quickest(&format!("`tuned`, {work}"), &run, "tuned", &ITERATIVE),
        Row::new(&format!("`par_tuned`, {work}"), &run, "tuned-par", "parallel"),
    ];
    rows.iter_mut().for_each(|row| row.peer = "the minimax crate".into());
    rows
}

/// One of our games under the crate's traits, so that rules, evaluation and keys are the same code.
///
/// The crate knows only won, lost and drawn endings. To give it scored ones, a finished game goes
/// on with one empty move a ply until the search's depth is used up.
#[derive(Clone, Copy)]
struct Adapted<G> {
    position: G,
    /// An odd number of empty moves was made.
    turned: bool,
}

/// The move's number in the crate's history tables.
trait Numbered: Copy + Eq {
    fn number(self) -> u16;
}

impl Numbered for Square {
    fn number(self) -> u16 {
        (8 * self.row() + self.column()) as u16
    }
}

impl Numbered for Move {
    fn number(self) -> u16 {
        if let Move::Place(square) = self { square.number() } else { 64 }
    }
}

impl<G: Game<Move: Numbered> + Copy> minimax::Game for Adapted<G> {
    type S = Self;
    type M = Option<G::Move>;

    fn generate_moves(state: &Self, moves: &mut Vec<Self::M>) -> Option<Winner> {
        moves.extend(state.position.moves().map(Some));
        if moves.is_empty() {
            moves.push(None);
        }
        None
    }

    fn apply(state: &mut Self, chosen: Self::M) -> Option<Self> {
        Some(match chosen {
            Some(legal) => Self { position: state.position.play(legal), turned: false },
            None => Self { turned: !state.turned, ..*state },
        })
    }

    fn get_winner(_: &Self) -> Option<Winner> {
        None
    }

    /// The crate takes its index from the low bits and its check from the high ones.
    fn zobrist_hash(state: &Self) -> u64 {
        let key = state.position.key().expect("both games have keys");
        let mixed = (key ^ u64::from(state.turned) << 63).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mixed ^ mixed >> 32).wrapping_mul(0xd1b5_4a32_d192_ed03).rotate_left(32)
    }

    fn table_index(chosen: Self::M) -> u16 {
        chosen.map_or(64, Numbered::number)
    }

    fn max_table_index() -> u16 {
        64
    }
}

#[derive(Clone)]
struct SameScore<G>(PhantomData<G>);

impl<G: Game<Move: Numbered> + Copy> minimax::Evaluator for SameScore<G> {
    type G = Adapted<G>;

    fn evaluate(&self, state: &Adapted<G>) -> i16 {
        let score = state.position.score() as i16;
        if state.turned { -score } else { score }
    }
}
