//! Questions for a class, with their solutions.
//!
//! Each kind has a [`Generator`] of drafts. A class gets those drafts that differ from each other
//! and are about equally hard, and only those are then solved.

pub(crate) mod arrays;
pub(crate) mod hanoi;
pub(crate) mod question;
pub(crate) mod recurrence;
pub(crate) mod sheets;
pub(crate) mod tree;

use std::collections::HashSet;
use std::ops::RangeInclusive;

use crate::error::Error;
use crate::seeded::Seeded;
use question::{Draft, Question};

/// The drafts from which the usual difficulty is taken.
const SAMPLE: u64 = 51;

/// A class's questions differ from the usual difficulty by at most one part in this many.
const SPREAD: usize = 16;

/// After this many drafts in a row that are of no use, there is hardly another to be found.
const PATIENCE: usize = 3000;

/// The nodes in all the drawings of a sheet of solutions, which a browser must still open.
const MAX_NODES: usize = 50_000;

/// Makes a draft from random numbers, or from the draft's serial number.
pub(crate) type Generator = Box<dyn Fn(&mut Seeded, u64) -> Draft>;

/// The question of a `seed`. Its id starts with `name`.
pub(crate) fn single(name: &str, generator: &Generator, seed: u64) -> Question {
    generator(&mut Seeded::new(seed), seed).solve(format!("{name}-{seed}"))
}

/// `count` different questions of like difficulty. A larger count starts with the same ones.
pub(crate) fn class(
    name: &str,
    generator: &Generator,
    seed: u64,
    count: usize,
) -> Result<Vec<Question>, Error> {
    // The sample has a seed of its own, so that all classes are held to the same difficulty.
    let sampled = &mut Seeded::new(0);
    let mut sample =
        Vec::from_iter((0..SAMPLE).map(|serial| generator(sampled, serial).difficulty));
    sample.sort_unstable();
    let usual = sample[sample.len() / 2];

    let (random, mut seen) = (&mut Seeded::new(seed), HashSet::new());
    let mut drafts = (0..).map(|drawn| generator(random, seed.wrapping_add(drawn)));
    let mut chosen = Vec::new();
    while chosen.len() < count {
        let draft = drafts.by_ref().take(PATIENCE).find(|draft| {
            draft.difficulty.abs_diff(usual) <= usual / SPREAD && seen.insert(draft.summary.clone())
        });
        chosen.push(draft.ok_or_else(|| {
            Error::invalid(format!(
                "found only {} different questions that are about equally hard, not {count}. Ask \
                 for fewer questions, or for larger ones",
                chosen.len()
            ))
        })?);
    }
    let solve = |(draft, number): (Draft, usize)| draft.solve(format!("{name}-{seed}-{number}"));
    let mut questions = chosen.into_iter().zip(1..).map(solve).peekable();
    let most = MAX_NODES / questions.peek().map_or(1, |first| first.solution.figures.len());
    if count > most {
        return Err(Error::invalid(format!(
            "for questions this large, the limit of --count is {most}"
        )));
    }
    Ok(questions.collect())
}

/// The `value` of a flag, unless it is beyond its `limits`.
pub(crate) fn within(
    flag: &str,
    value: usize,
    limits: RangeInclusive<usize>,
) -> Result<usize, Error> {
    if limits.contains(&value) {
        return Ok(value);
    }
    let (least, most) = limits.into_inner();
    Err(Error::invalid(format!("{flag} {value} is beyond the limit of {least} to {most}")))
}
