//! Times one cell of the grid. An experiment would take a second where this takes a twentieth: it has
//! one size, and needs no verdict.

use std::time::{Duration, Instant};

/// Rounds go on for this long, and there are at least this many.
const DURATION: Duration = Duration::from_millis(40);
const FEWEST_ROUNDS: usize = 3;

pub(crate) type Sort<T> = fn(&mut [T]);

/// How many times as fast as the best of the others the first of `sorts` is, on `inputs` of `n` items
/// each: the median over rounds in which they take turns. Checks that all give the same result.
pub(crate) fn race<T: Clone + PartialEq>(inputs: &[T], n: usize, sorts: &[Sort<T>]) -> f64 {
    let mut seconds = vec![Vec::new(); sorts.len()];
    let (mut items, mut expected) = (Vec::new(), Vec::new());
    let start = Instant::now();
    for round in (0..).take_while(|&round| round < FEWEST_ROUNDS || start.elapsed() < DURATION) {
        for turn in (0..sorts.len()).map(|turn| (turn + round) % sorts.len()) {
            items.clear();
            items.extend_from_slice(inputs);
            let clock = Instant::now();
            items.chunks_mut(n).for_each(sorts[turn]);
            seconds[turn].push(clock.elapsed().as_secs_f64());
            match (round, turn) {
                (0, 0) => std::mem::swap(&mut items, &mut expected),
                (0, _) => assert!(items == expected, "the sorts disagree on {n} items"),
                _ => (),
            }
        }
    }
    seconds[1..]
        .iter()
        .map(|theirs| median_ratio(theirs, &seconds[0]))
        .fold(f64::INFINITY, f64::min)
}

fn median_ratio(theirs: &[f64], ours: &[f64]) -> f64 {
    let mut ratios = Vec::from_iter(theirs.iter().zip(ours).map(|(theirs, ours)| theirs / ours));
    ratios.sort_by(f64::total_cmp);
    ratios[(ratios.len() - 1) / 2]
}
