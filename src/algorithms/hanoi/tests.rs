//! Every solver against the referee and against each other, and the referee against bad moves.

use std::collections::{HashSet, VecDeque};

use rayon::ThreadPoolBuilder;

use super::store::Stores;
use super::tuned::{LEAF, solve, tuned};
use super::*;
use crate::algorithms::fork::{Parallel, Sequential, trace};
use crate::seeded::Seeded;

fn written(disks: u32, write: impl FnOnce(&mut [Move]) -> Result<(), Error>) -> Vec<Move> {
    let mut out = vec![Move::default(); (1 << disks) - 1];
    write(&mut out).unwrap();
    out
}

fn list(steps: &[(u32, u32, u32)]) -> Vec<Move> {
    steps.iter().map(|&(disk, from, to)| Move::new(disk, from, to).unwrap()).collect()
}

#[test]
fn three_disks_move_as_in_every_book() {
    let text: Vec<String> = moves(3).unwrap().map(|step| step.to_string()).collect();
    assert_eq!(text, ["1 A C", "2 A B", "1 C B", "3 A C", "1 B A", "2 B C", "1 A C"]);
}

#[test]
fn every_solver_writes_the_one_shortest_solution() {
    for disks in 0..=LEAF + 5 {
        let expected = written(disks, |out| textbook(Sequential, disks, out));
        assert_eq!(check(disks, expected.iter().copied()), Ok(()));
        let parallel = Parallel::with_grain(100);
        let mut plain = Vec::new();
        move_tower(disks, 0, 2, 1, &mut plain);
        let others = [
            plain,
            written(disks, |out| textbook(parallel, disks, out)),
            written(disks, |out| solve_into(disks, out)),
            written(disks, |out| par_solve_into(disks, out)),
            written(disks, |out| {
                solve(parallel, disks, 0, 2, Stores::Cached, out);
                Ok(())
            }),
            moves(disks).unwrap().collect(),
            FrameStewart::new(disks, 3).unwrap().moves().collect(),
        ];
        for (solver, other) in others.iter().enumerate() {
            assert!(*other == expected, "solver {solver}, {disks} disks");
        }
    }
}

#[test]
fn streaming_writes_its_buffer_and_nothing_else_at_every_alignment() {
    for disks in [0, 1, 4, 5, 6, 7, LEAF, LEAF + 2] {
        let expected: Vec<Move> = moves(disks).unwrap().collect();
        for offset in 0..32 {
            let mut padded = vec![Move::default(); expected.len() + 64];
            let out = &mut padded[offset..][..expected.len()];
            solve(Parallel::with_grain(1 << (LEAF + 1)), disks, 0, 2, Stores::Streaming, out);
            assert!(*out == expected, "{disks} disks at offset {offset}");
            let touched = padded.iter().filter(|&&step| step != Move::default()).count();
            assert_eq!(touched, expected.len());
        }
    }
}

#[test]
fn a_tower_that_outgrows_the_caches_is_solved_on_any_pool() {
    let expected = written(23, |out| solve_into(23, out));
    assert_eq!(Stores::for_buffer(expected.len()), Stores::Streaming);
    assert_eq!(check(23, expected.iter().copied()), Ok(()));
    for threads in [1, 3] {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert!(pool.install(|| written(23, |out| par_solve_into(23, out))) == expected);
    }
}

#[test]
fn the_work_doubles_on_each_level() {
    let mut out = vec![Move::default(); (1 << 14) - 1];
    let (_, counted) = trace(0, |fork| textbook(fork, 14, &mut out));
    assert_eq!(counted.levels, Vec::from_iter((0..14).map(|level| 1 << level)));
    assert_eq!(counted.span, 14);
    out.resize((1 << 22) - 1, Move::default());
    let (_, counted) = trace(0, |fork| tuned(fork, 22, &mut out));
    assert_eq!((counted.work, counted.span), (out.len() as u64, 10 + 4095));
}

#[test]
fn jumping_to_a_move_equals_replaying_up_to_it() {
    for (disks, pegs) in (0..=9).flat_map(|disks| [3, 4, 5, 8, 26].map(|pegs| (disks, pegs))) {
        let solution = FrameStewart::new(disks, pegs).unwrap();
        let mut replayed = Position::empty(pegs);
        (1..=disks).for_each(|disk| replayed.put(disk, 0));
        assert_eq!(solution.position(0).as_ref(), Ok(&replayed));
        for (number, step) in (1..).zip(solution.moves()) {
            replayed.play(step).unwrap();
            assert_eq!(solution.nth_move(number), Ok(step));
            assert_eq!(solution.position(number).as_ref(), Ok(&replayed));
            if pegs == 3 {
                assert_eq!(nth_move(disks, number), Ok(step));
                assert_eq!(position(disks, number).as_ref(), Ok(&replayed));
            }
        }
    }
}

#[test]
fn sixty_four_disks_do_not_overflow() {
    let solution = FrameStewart::new(64, 3).unwrap();
    assert_eq!(solution.move_count(), u64::MAX);
    let mut random = Seeded::new(1);
    let edges = [1, (1 << 63) - 1, 1 << 63, (1 << 63) + 1, u64::MAX - 1, u64::MAX];
    for number in edges.into_iter().chain((0..640).map(|i| (random.next_u64() | 1) << (i % 64))) {
        let step = nth_move(64, number).unwrap();
        let mut replayed = position(64, number - 1).unwrap();
        replayed.play(step).unwrap();
        assert_eq!(position(64, number).as_ref(), Ok(&replayed));
        assert_eq!(
            (solution.nth_move(number), solution.position(number)),
            (Ok(step), Ok(replayed))
        );
    }
    assert_eq!(position(64, u64::MAX).unwrap().disks_on(2).len(), 64);
}

#[cfg(target_pointer_width = "64")]
#[test]
fn the_iterator_skips_to_its_end_and_stays_there() {
    let mut all = moves(64).unwrap();
    assert_eq!(all.nth(usize::MAX - 2), nth_move(64, u64::MAX - 1).ok());
    assert_eq!(all.size_hint(), (1, Some(1)));
    assert_eq!([all.next(), all.next(), all.nth(usize::MAX)], [Move::new(1, 1, 2), None, None]);
}

#[test]
fn more_pegs_take_the_known_numbers_of_moves() {
    let count = |disks, pegs| FrameStewart::new(disks, pegs).unwrap().move_count();
    let counts = |pegs| Vec::from_iter((1..=10).map(|disks| count(disks, pegs)));
    assert_eq!(counts(4), [1, 3, 5, 9, 13, 17, 25, 33, 41, 49]);
    assert_eq!(counts(5), [1, 3, 5, 7, 11, 15, 19, 23, 27, 31]);
    assert_eq!(count(64, 4), 18_433);
    for (disks, pegs) in (0..=64).flat_map(|disks| (4..=26).map(move |pegs| (disks, pegs))) {
        let solution = FrameStewart::new(disks, pegs).unwrap();
        assert_eq!(solution.check(solution.moves()), Ok(()));
        assert_eq!(solution.moves().count() as u64, solution.move_count());
    }
}

#[test]
fn a_search_of_all_positions_finds_nothing_shorter() {
    for (disks, pegs) in [(5, 3), (6, 4), (5, 5)] {
        let solution = FrameStewart::new(disks, pegs).unwrap();
        let mut queue = VecDeque::from([(solution.position(0).unwrap(), 0)]);
        let mut seen = HashSet::new();
        let shortest = loop {
            let (here, length) = queue.pop_front().unwrap();
            if here.disks_on(pegs - 1).len() == disks as usize {
                break length;
            }
            for code in 0..disks * pegs * pegs {
                let step = Move::new(code % disks + 1, code / disks % pegs, code / disks / pegs);
                let mut next = here.clone();
                if next.play(step.unwrap()).is_ok() && seen.insert(next.clone()) {
                    queue.push_back((next, length + 1));
                }
            }
        };
        assert_eq!(solution.move_count(), shortest);
    }
}

#[test]
fn the_referee_names_the_first_illegal_move() {
    let cases = [
        ((2, 0, 1), "move 2 (2 A B) is illegal: peg B holds a disk smaller than 2"),
        ((3, 0, 2), "move 2 (3 A C) is illegal: disk 3 is not on top of peg A"),
        ((1, 2, 0), "move 2 (1 C A) is illegal: disk 1 is not on top of peg C"),
        ((64, 0, 2), "move 2 (64 A C) is illegal: disk 64 is not on top of peg A"),
        ((1, 1, 1), "move 2 (1 B B) is illegal: the disk stays on peg B"),
        ((1, 1, 3), "move 2 (1 B D) is illegal: there is no peg D"),
    ];
    for (second, message) in cases {
        let error = check(3, list(&[(1, 0, 1), second, (9, 0, 0)])).unwrap_err();
        assert_eq!(error.to_string(), message);
    }
    assert_eq!(check(3, moves(3).unwrap().take(6)), Err(Error::Unfinished { moves: 6 }));
    assert_eq!(check(1, list(&[(1, 0, 1)])), Err(Error::Unfinished { moves: 1 }));
    assert_eq!(check(1, list(&[(1, 0, 1), (1, 1, 2)])), Ok(()));
}

#[test]
fn bad_arguments_are_errors() {
    let mut out = [Move::default(); 6];
    assert_eq!(solve_into(3, &mut out), Err(Error::Buffer { length: 6, moves: 7 }));
    assert_eq!(par_solve_into(64, &mut out), Err(Error::Buffer { length: 6, moves: u64::MAX }));
    assert_eq!(textbook(Sequential, 65, &mut out), Err(Error::Disks(65)));
    assert_eq!(check(u32::MAX, []), Err(Error::Disks(u32::MAX)));
    assert_eq!(FrameStewart::new(65, 4).err(), Some(Error::Disks(65)));
    let solution = FrameStewart::new(3, 3).unwrap();
    for number in [0, 8] {
        let error = Err(Error::NoSuchMove { number, moves: 7 });
        assert_eq!((nth_move(3, number), solution.nth_move(number)), (error.clone(), error));
    }
    assert!(position(3, 8).is_err() && solution.position(8).is_err());
    for pegs in [0, 2, 27] {
        assert_eq!(FrameStewart::new(3, pegs).err(), Some(Error::Pegs(pegs)));
    }
    assert_eq!([Move::new(0, 0, 1), Move::new(65, 0, 1), Move::new(1, 0, 26)], [None; 3]);
}
