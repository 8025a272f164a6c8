//! Questions on mergesort and on the maximum subarray.

use super::question::{Draft, Prompt, Question, listed};
use super::{Generator, within};
use crate::algorithms::fork::record;
use crate::algorithms::max_subarray::{self, Subarray};
use crate::algorithms::mergesort;
use crate::error::Error;
use crate::explain::calls::Visit;
use crate::explain::scene::{Cell, Row, Tone};
use crate::explain::{examples, families};

/// Arrays to sort. The difficulty is the number of comparisons.
pub(crate) fn sort_generator(size: Option<usize>) -> Result<Generator, Error> {
    let size = within("--size", size.unwrap_or(8), 2..=64)?;
    Ok(Box::new(move |random, _| {
        let keys = examples::keys(random, size);
        let ((), recording) = record(|fork| mergesort::textbook(fork, &mut keys.clone()));
        let (summary, comparisons) = (format!("{keys:?}"), recording.operations() as usize);
        Draft { summary, difficulty: comparisons, solve: Box::new(move || sort(keys, comparisons)) }
    }))
}

fn sort(keys: Vec<i128>, comparisons: usize) -> Question {
    let task = "Sort the array by top-down mergesort. If a part has an odd length, its left half is \
                the shorter one. Of two equal numbers, the left one is taken first. Show each split \
                and each merge. How many comparisons are made on each level, and how many in all?";
    let mut prompts = Vec::new();
    let sorted = ask_for_merges(&keys, &mut prompts);
    prompts.push(Prompt::numbers("How many comparisons are made in all?", [comparisons as i128]));
    let (input, shown) = (listed(&keys), cells(&keys));
    let solution = families::mergesort::explain(keys, &|key| key.to_string(), None).scene;
    let answer = format!("{}; {}", listed(&sorted), solution.outcome);
    Question { input, answer, prompts, ..Question::new("mergesort", task.into(), shown, solution) }
}

/// Adds a prompt for each merge, in the order in which they happen. Returns the keys sorted.
fn ask_for_merges(keys: &[i128], prompts: &mut Vec<Prompt>) -> Vec<i128> {
    if keys.len() < 2 {
        return keys.into();
    }
    let (left, right) = keys.split_at(keys.len() / 2);
    let mut merged = [ask_for_merges(left, prompts), ask_for_merges(right, prompts)].concat();
    merged.sort_unstable();
    let words = match prompts.len() {
        0 => "Which numbers does the first merge give? A left half is sorted before the right."
            .into(),
        done => format!("Which numbers does merge {} give?", done + 1),
    };
    prompts.push(Prompt::numbers(words, merged.clone()));
    merged
}

/// Arrays to search. All of one size take the same additions.
pub(crate) fn subarray_generator(size: Option<usize>) -> Result<Generator, Error> {
    let size = within("--size", size.unwrap_or(8), 2..=64)?;
    Ok(Box::new(move |random, _| {
        let values = examples::gains(random, size);
        Draft {
            summary: format!("{values:?}"),
            difficulty: size,
            solve: Box::new(move || subarray(&values)),
        }
    }))
}

fn subarray(values: &[i64]) -> Question {
    let task = "Find the range with the largest sum by divide and conquer. If a part has an odd \
                length, its left half is the shorter one. At each cut, give the best sum on the \
                left, on the right and across it. Of equal sums, take the range that starts first, \
                and then the one that ends first.";
    let (best, recording) = record(|fork| max_subarray::textbook(fork, values));
    let Subarray { sum, range } = best.expect("there are values");
    let first_cut = Visit::first(&recording, None).observed::<[Subarray<i128>; 3]>().next();
    let [left, across, right] = first_cut.expect("two values have a cut");
    let chosen = Vec::from_iter(values[range.clone()].iter().map(|&value| i128::from(value)));
    let prompts = vec![
        Prompt::numbers("What is the best sum in the left half of the array?", [left.sum]),
        Prompt::numbers("What is the best sum in its right half?", [right.sum]),
        Prompt::numbers("What is the best sum across the cut between them?", [across.sum]),
        Prompt::numbers("Which numbers are in the best range of all?", chosen),
    ];
    let solution = families::max_subarray::explain(values, &|sum| sum.to_string(), None);
    let solution = solution.expect("there are values").scene;
    Question {
        input: listed(values),
        answer: format!("sum {sum} on {range:?} ({})", listed(&values[range.clone()])),
        prompts,
        ..Question::new("maximum subarray", task.into(), cells(values), solution)
    }
}

fn cells<T: ToString>(values: &[T]) -> Row {
    Row::Cells("", values.iter().map(|value| Cell::new(value.to_string(), Tone::Plain)).collect())
}
