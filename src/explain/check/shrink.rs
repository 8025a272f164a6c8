//! Making a failing input smaller: first fewer numbers, then simpler ones.

use std::collections::HashSet;

/// Proposes inputs that are smaller than the smallest that is known to fail.
pub(super) struct Shrinker {
    failing: Vec<i64>,
    simplify_values: bool,
    /// No shorter input failed, so the values have their turn before that is tried again.
    is_simplifying: bool,
    /// A run takes far longer than making the same candidates again.
    tried: HashSet<Vec<i64>>,
}

impl Shrinker {
    pub(super) fn new(failing: Vec<i64>, simplify_values: bool) -> Self {
        Self {
            tried: HashSet::from([failing.clone()]),
            failing,
            simplify_values,
            is_simplifying: false,
        }
    }

    /// Takes a candidate that failed too as the one to shrink.
    pub(super) fn accept(&mut self, candidate: Vec<i64>) {
        self.failing = candidate;
    }

    pub(super) fn next_candidate(&mut self) -> Option<Vec<i64>> {
        let input = &self.failing;
        // The ranks come early: if the program then still fails, many later candidates are equal.
        let ranks = Some(ranks(input))
            .filter(|ranks| self.simplify_values && weight(ranks) < weight(input));
        let simpler = simpler_values(input).take_while(|_| self.simplify_values);
        // The empty input is a case of its own. Many programs fail on it for another reason.
        let is_new =
            |candidate: &Vec<i64>| !candidate.is_empty() && !self.tried.contains(candidate);
        let next = match self.is_simplifying {
            true => simpler.chain(shorter(input)).find(is_new)?,
            false => ranks.into_iter().chain(shorter(input)).chain(simpler).find(is_new)?,
        };
        self.is_simplifying = next.len() == input.len() && next != self::ranks(input);
        self.tried.insert(next.clone());
        Some(next)
    }
}

/// The input without a half, then without a quarter, and so on down to single numbers. The first
/// of each length is tried before any other, which quickly finds a fault that needs a certain size.
fn shorter(input: &[i64]) -> impl Iterator<Item = Vec<i64>> {
    let whole = input.len();
    let lengths = std::iter::successors(Some(whole.div_ceil(2)), |&length| {
        (length > 1).then(|| length.div_ceil(2))
    });
    let firsts = lengths.clone().map(|length| (0, length));
    let all = lengths.flat_map(move |length| {
        (0..whole).step_by(length.max(1)).map(move |start| (start, length))
    });
    firsts
        .chain(all)
        .map(move |(start, length)| [&input[..start], &input[whole.min(start + length)..]].concat())
}

/// The input with one number, wherever it occurs, moved towards 0. Different numbers stay different,
/// or the student would suspect the duplicates.
fn simpler_values(input: &[i64]) -> impl Iterator<Item = Vec<i64>> {
    let changes = input.iter().flat_map(|&old| {
        let last_step = if old.abs() < 100 { old - old.signum() } else { old };
        [0, old.signum(), old / 1000, old / 2, last_step].map(|new| (old, new))
    });
    let changed =
        |(old, new)| input.iter().map(|&number| if number == old { new } else { number }).collect();
    changes.filter(|(_, new)| !input.contains(new)).map(changed)
}

/// The numbers 1, 2, 3… in the same order as the input's.
fn ranks(input: &[i64]) -> Vec<i64> {
    let mut distinct = input.to_vec();
    distinct.sort_unstable();
    distinct.dedup();
    input.iter().map(|number| distinct.partition_point(|other| other <= number) as i64).collect()
}

fn weight(input: &[i64]) -> u64 {
    input.iter().map(|number| number.unsigned_abs()).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::suite::inputs;

    /// The smallest failing input that is found, and the runs that it took.
    fn shrunk(fails: impl Fn(&[i64]) -> bool) -> (Vec<i64>, usize) {
        let input: Vec<i64> = inputs::keys("random", 500, 1).into_iter().map(i64::from).collect();
        assert!(fails(&input));
        let (mut shrinker, mut runs) = (Shrinker::new(input, true), 0);
        while let Some(candidate) = shrinker.next_candidate() {
            runs += 1;
            if fails(&candidate) {
                shrinker.accept(candidate);
            }
        }
        (shrinker.failing, runs)
    }

    #[test]
    fn failures_shrink_to_their_cause_in_few_runs() {
        let (unsorted, runs) = shrunk(|input| !input.is_sorted());
        assert!(unsorted == [1, 0] && runs < 30, "{unsorted:?} in {runs} runs");
        assert_eq!(shrunk(|input| input.iter().any(|&number| number < -6)).0, [-7]);
        let (mut long, _) = shrunk(|input| input.len() > 32);
        long.sort_unstable();
        assert_eq!(long, Vec::from_iter(0..33));
    }
}
