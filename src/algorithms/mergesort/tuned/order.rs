//! Finds the order of items without moving them, and moves items into a given order.
#![allow(unsafe_code)]

use super::back_end::Signed;
use super::integers::{Integer, by_width};
use super::items;
use super::kernel::copy_bits;
use super::key::Key;
use super::numbers;
use super::scratch::with_scratch;

/// The places of `keys` in their stable order.
#[inline]
pub(super) fn of_numbers<K: Key>(keys: &[K]) -> Vec<usize> {
    if const { size_of::<K>() <= 8 } {
        of_ranks(&Vec::from_iter(keys.iter().map(|key| key.rank() as i64)))
    } else {
        of_any(keys.iter().map(|key| key.rank()))
    }
}

/// The places of `items` in the stable order of their keys. `key` is called once for each.
#[inline]
pub(super) fn by_key<'a, T, K: Ord>(items: &'a [T], key: impl FnMut(&'a T) -> K) -> Vec<usize> {
    let mut keys = items.iter().map(key);
    by_width!(integer_ranks::<K>(&mut keys)).map_or_else(|| of_any(keys), |ranks| of_ranks(&ranks))
}

/// Signed integers in the same order as `keys`, if those are integers. If not, it takes none.
#[inline]
fn integer_ranks<K, L: Signed>(keys: impl Iterator<Item = K>) -> Option<Vec<i64>> {
    let integer = Integer::<K, L>::recognise()?;
    let flip = if integer.is_unsigned { L::MIN } else { L::ZERO };
    Some(keys.map(|key| (integer.bits(&key) ^ flip).low_bits().cast_signed()).collect())
}

fn of_any<K: Ord>(keys: impl Iterator<Item = K>) -> Vec<usize> {
    let mut pairs = Vec::from_iter(keys.zip(0..));
    items::sort(&mut pairs, |a, b| a.0 < b.0);
    pairs.into_iter().map(|(_, place)| place).collect()
}

#[inline]
fn of_ranks(ranks: &[i64]) -> Vec<usize> {
    let mut places = Vec::from_iter(0..ranks.len() as i64);
    sort_places(&mut places, ranks);
    places.into_iter().map(|place| place as usize).collect()
}

/// Sorts places in `ranks` as plain numbers, each with its rank packed into the bits above it. If
/// the ranks need more bits than are left, their lowest are dropped, and the ties that this makes
/// are sorted again. Those ranks lie closer together, so after a round or two they fit.
#[inline]
fn sort_places(places: &mut [i64], ranks: &[i64]) {
    let place_bits = usize::BITS - ranks.len().leading_zeros();
    let rank = |place: i64| ranks[place as usize];
    let (least, most) = places.iter().fold((i64::MAX, i64::MIN), |(least, most), &place| {
        (least.min(rank(place)), most.max(rank(place)))
    });
    let rank_bits = u64::BITS - most.abs_diff(least).leading_zeros();
    let dropped = (rank_bits + place_bits).saturating_sub(i64::BITS - 1);
    for place in &mut *places {
        *place |= (rank(*place).abs_diff(least) >> dropped << place_bits).cast_signed();
    }
    numbers::sort(places);
    let unpack = |packed: &mut i64| *packed &= !(-1 << place_bits);
    if dropped == 0 {
        return places.iter_mut().for_each(unpack);
    }
    for ties in places.chunk_by_mut(|a, b| a >> place_bits == b >> place_bits) {
        ties.iter_mut().for_each(unpack);
        if ties.len() > 1 {
            sort_places(ties, ranks);
        }
    }
}

/// Sorts `items` stably by their keys, with one call of `key` for each.
pub(super) fn sort_by_cached_key<T, K: Ord>(items: &mut [T], key: impl FnMut(&T) -> K) {
    if items.len() < 2 || size_of::<T>() == 0 {
        return;
    }
    let order = by_key(items, key);
    with_scratch(items.len(), |sorted| {
        for (&place, slot) in order.iter().zip(&mut *sorted) {
            copy_bits(&items[place..=place], std::slice::from_mut(slot));
        }
        // SAFETY: A sort loses no place whatever its comparisons answer, so `sorted` holds each
        // item once. Nothing has looked at an item since it was copied.
        unsafe { items.as_mut_ptr().copy_from_nonoverlapping(sorted.as_ptr().cast(), items.len()) }
    });
}
