//! Small inputs, made from a seed, for someone who has none at hand.

use crate::algorithms::max_subarray::kadane;
use crate::algorithms::minimax::Game;
use crate::algorithms::minimax::tree::Tree;
use crate::seeded::Seeded;

/// Numbers from 1 to 99 that are not sorted yet, unless there is only one.
pub(crate) fn keys(random: &mut Seeded, size: usize) -> Vec<i128> {
    loop {
        let keys = Vec::from_iter((0..size).map(|_| 1 + random.below(99) as i128));
        if !keys.is_sorted() || size < 2 {
            return keys;
        }
    }
}

/// Numbers from −9 to 9. Their best range is neither all of them nor one of several, since those
/// can be seen without working.
pub(crate) fn gains(random: &mut Seeded, size: usize) -> Vec<i64> {
    loop {
        let values = Vec::from_iter((0..size).map(|_| random.below(19) as i64 - 9));
        let length = kadane(&values).map_or(0, |best| best.range.len());
        if size < 2 || (2.min(size - 1)..size).contains(&length) {
            return values;
        }
    }
}

/// A complete tree. Its leaves come from a range so small that some are equal, which is where the
/// two cut-off rules differ.
pub(crate) fn tree(random: &mut Seeded, depth: usize, branching: usize) -> Tree {
    fn nested_lists(random: &mut Seeded, depth: usize, branching: usize) -> String {
        if depth == 0 {
            return random.below(20).to_string();
        }
        let children = (0..branching).map(|_| nested_lists(random, depth - 1, branching));
        format!("[{}]", Vec::from_iter(children).join(","))
    }
    nested_lists(random, depth, branching).parse().expect("nested lists are a tree")
}

/// `count` whole numbers from 0 to 9, or if `signed` from −4 to 5.
pub(crate) fn digits(random: &mut Seeded, count: usize, signed: bool) -> Vec<f64> {
    (0..count).map(|_| random.below(10) as f64 - if signed { 4.0 } else { 0.0 }).collect()
}

/// A number of so many `digits`.
pub(crate) fn factor(random: &mut Seeded, digits: usize) -> String {
    (0..digits)
        .map(|place| if place == 0 { 1 + random.below(9) } else { random.below(10) }.to_string())
        .collect()
}

/// Points with whole coordinates, from left to right. No two share an x or a y.
pub(crate) fn points(random: &mut Seeded, count: usize) -> Vec<[f64; 2]> {
    let mut heights = Vec::from_iter(0..count);
    random.shuffle(&mut heights);
    let point =
        |(at, height)| [3 * at + random.below(3), 2 * height + random.below(2)].map(|c| c as f64);
    heights.into_iter().enumerate().map(point).collect()
}

/// The position after so many random `moves` from `start`, in a game that is not over by then.
pub(crate) fn position<G: Game + Clone>(random: &mut Seeded, start: &G, moves: usize) -> G {
    loop {
        let reached = (0..moves).try_fold(start.clone(), |position, _| {
            let legal = Vec::from_iter(position.moves());
            (!legal.is_empty()).then(|| position.play(legal[random.below(legal.len())]))
        });
        if let Some(position) = reached.filter(|position| position.moves().next().is_some()) {
            return position;
        }
    }
}
