//! The arrangements of keys that the sorts are held to.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// A pattern's name, and how to make `n` keys of it from a source of random ones.
pub(crate) type Pattern = (&'static str, fn(usize, &mut Source) -> Vec<u64>);

pub(crate) const PATTERNS: [Pattern; 10] = [
    ("random", |n, source| source.keys(n)),
    ("4 keys", |n, source| source.ranked(n, |any| any % 4)),
    ("300 keys", |n, source| source.ranked(n, |any| any % 300)),
    // Rank r comes with a chance near 1 / (r ln n).
    ("Zipf", |n, source| {
        source.ranked(n, |any| (n as f64).powf(any as f64 / 2_f64.powi(64)) as u64)
    }),
    ("95% equal", |n, source| {
        source.keys(n).into_iter().map(|any| if any % 20 == 0 { any } else { 0 }).collect()
    }),
    ("few swaps", |n, source| {
        let mut keys = source.runs(n, n);
        for _ in 0..n.ilog2() / 2 {
            keys.swap(source.next() as usize % n, source.next() as usize % n);
        }
        keys
    }),
    ("5% tail", |n, source| [source.runs(n - n / 20, n), source.keys(n / 20)].concat()),
    ("2 runs", |n, source| source.runs(n, n.div_ceil(2))),
    ("11 runs", |n, source| source.runs(n, n.div_ceil(11))),
    ("organ pipe", |n, source| {
        let mut keys = source.runs(n, n.div_ceil(2));
        keys[n.div_ceil(2)..].reverse();
        keys
    }),
];

pub(crate) struct Source(Xoshiro256PlusPlus);

impl Source {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    fn next(&mut self) -> u64 {
        self.0.next_u64()
    }

    fn keys(&mut self, n: usize) -> Vec<u64> {
        (0..n).map(|_| self.next()).collect()
    }

    /// Keys of random ranks. Their values are scattered, anew for each input.
    fn ranked(&mut self, n: usize, rank: impl Fn(u64) -> u64) -> Vec<u64> {
        let salt = self.next();
        (0..n).map(|_| Self::new(salt ^ rank(self.next())).next()).collect()
    }

    /// Random keys, each `len` of them in order.
    fn runs(&mut self, n: usize, len: usize) -> Vec<u64> {
        let mut keys = self.keys(n);
        keys.chunks_mut(len).for_each(<[u64]>::sort_unstable);
        keys
    }
}
