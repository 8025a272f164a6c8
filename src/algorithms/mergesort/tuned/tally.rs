//! Mergesort of run-length encoded runs, for numbers with few distinct values.
//!
//! A sorted run of such numbers is a short list of (key, count), and two lists merge in the time
//! of their lengths. So T(n) = 2T(n/2) + k, where plain merges would go on copying all n keys on
//! every level. The keys are read once in the leaves, and written once at the end.

use super::Key;
use crate::fork::{Fork, Sequential};

/// The keys in a leaf: enough that sorting its distinct ones takes under a tenth of its time.
const LEAF: usize = 1 << 15;

/// The most distinct keys in a leaf, and a table for them that is at most a quarter full and
/// stays in the first-level cache.
const MOST_DISTINCT: usize = 256;
const SLOTS: usize = 4 * MOST_DISTINCT;

/// Keys that collide more than this are left to the plain merges, whose time no input can spoil.
const LONGEST_PROBE: usize = 16;

/// Below this, looking at a sample slows the sort of distinct keys by more than 5%.
const FEWEST_KEYS: usize = 1024;

type Tally<K> = Vec<(K, usize)>;

/// Whether a sample repeats itself. Of 64 draws from 256 values, 7 are expected to be repeats.
pub(super) fn looks_repetitive<K: Key>(keys: &[K]) -> bool {
    if keys.len() < FEWEST_KEYS {
        return false;
    }
    // Odd, so as not to fall in step with data whose period is a power of two.
    let stride = (keys.len() / 64 - 1) | 1;
    let mut sample: [K; 64] = std::array::from_fn(|i| keys[i * stride]);
    K::sort_after(Sequential, &mut sample, 0);
    sample.windows(2).filter(|pair| pair[0].bits() == pair[1].bits()).count() >= 3
}

/// Sorts `keys` and returns true, or leaves them alone if too many are distinct.
pub(super) fn try_sort<K: Key>(fork: impl Fork, keys: &mut [K]) -> bool {
    tally(fork, keys).map(|tally| expand(fork, &tally, 0, keys)).is_some()
}

fn tally<K: Key>(fork: impl Fork, keys: &[K]) -> Option<Tally<K>> {
    if keys.len() <= LEAF {
        return tally_leaf(keys);
    }
    let (left, right) = keys.split_at(keys.len() / 2);
    let (left, right) = fork.join(keys.len(), || tally(fork, left), || tally(fork, right));
    Some(merge(&left?, &right?))
}

/// Out of line, so that its table is not part of every frame of the recursion.
#[inline(never)]
fn tally_leaf<K: Key>(keys: &[K]) -> Option<Tally<K>> {
    // The bound by bytes keeps all the tallies together smaller than the input.
    let room = MOST_DISTINCT.min(size_of_val(keys) / (4 * size_of::<(K, usize)>()));
    // Every slot starts out with the first key. That key only ever looks at its own slot, so the
    // usual case, a hit, needs no test for an empty one.
    let first = *keys.first()?;
    let mut slots = [(first, 0_u32); SLOTS];
    let mut distinct = [first; MOST_DISTINCT];
    let mut found = 1;
    for &key in keys {
        let mut slot = home(key);
        if slots[slot].0.bits() != key.bits() {
            std::hint::cold_path();
            slot = probe(&slots, key)?;
            if slots[slot].1 == 0 {
                *distinct[..room].get_mut(found)? = key;
                found += 1;
                slots[slot].0 = key;
            }
        }
        slots[slot].1 += 1;
    }
    let distinct = &mut distinct[..found];
    K::sort_after(Sequential, distinct, 0);
    let mut tally = Vec::with_capacity(found);
    for &key in &*distinct {
        tally.push((key, slots[probe(&slots, key)?].1 as usize));
    }
    Some(tally)
}

/// Fibonacci hashing.
#[inline(always)]
fn home<K: Key>(key: K) -> usize {
    let folded = key.bits() as u64 ^ ((key.bits() >> 64) as u64).rotate_left(32);
    (folded.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOTS.ilog2())) as usize
}

/// The slot that holds `key`, or else the free one where it belongs.
#[inline]
fn probe<K: Key>(slots: &[(K, u32); SLOTS], key: K) -> Option<usize> {
    let mut nearby = (0..LONGEST_PROBE).map(|step| (home(key) + step) % SLOTS);
    nearby.find(|&slot| slots[slot].1 == 0 || slots[slot].0.bits() == key.bits())
}

fn merge<K: Key>(mut left: &[(K, usize)], mut right: &[(K, usize)]) -> Tally<K> {
    let mut merged = Vec::with_capacity(left.len() + right.len());
    while let ([a, after_a @ ..], [b, after_b @ ..]) = (left, right) {
        let next;
        (next, left, right) = if a.0.precedes(&b.0) {
            (*a, after_a, right)
        } else if b.0.precedes(&a.0) {
            (*b, left, after_b)
        } else {
            ((a.0, a.1 + b.1), after_a, after_b)
        };
        merged.push(next);
    }
    merged.extend(left.iter().chain(right));
    merged
}

/// Fills `out` with the keys that `tally` stands for, from position `skip` on.
fn expand<K: Key>(fork: impl Fork, tally: &[(K, usize)], mut skip: usize, mut out: &mut [K]) {
    let n = out.len();
    // A part walks the tally from its start, which must not outweigh its writes.
    if n > LEAF.max(8 * tally.len()) && fork.splits(n) {
        let (low, high) = out.split_at_mut(n / 2);
        fork.share(
            n,
            || expand(fork, tally, skip, low),
            || expand(fork, tally, skip + n / 2, high),
        );
        return;
    }
    for &(key, count) in tally {
        let skipped = skip.min(count);
        skip -= skipped;
        let run;
        (run, out) = out.split_at_mut(out.len().min(count - skipped));
        run.fill(key);
    }
}
