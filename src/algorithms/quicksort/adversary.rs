//! McIlroy's adversary, which makes up the order of its items so that every pivot is a poor one.

use std::cell::{Cell, RefCell};
use std::cmp::Ordering;

const UNDECIDED: usize = usize::MAX;

pub(crate) struct Adversary {
    values: RefCell<Vec<usize>>,
    decided: Cell<usize>,
    /// The undecided item that was compared last, and so is likely to be the pivot.
    suspect: Cell<usize>,
    pub(crate) comparisons: Cell<usize>,
}

pub(crate) struct Item<'a>(&'a Adversary, usize);

impl Adversary {
    pub(crate) fn new(n: usize) -> Self {
        let values = RefCell::new(vec![UNDECIDED; n]);
        Self { values, decided: Cell::new(0), suspect: Cell::new(0), comparisons: Cell::new(0) }
    }

    pub(crate) fn items(&self) -> Vec<Item<'_>> {
        (0..self.values.borrow().len()).map(|index| Item(self, index)).collect()
    }
}

impl Item<'_> {
    pub(crate) fn value(&self) -> usize {
        self.0.values.borrow()[self.1]
    }
}

impl Ord for Item<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        let (&Self(adversary, a), b) = (self, other.1);
        adversary.comparisons.update(|count| count + 1);
        let mut values = adversary.values.borrow_mut();
        if values[a] == UNDECIDED && values[b] == UNDECIDED {
            values[if a == adversary.suspect.get() { a } else { b }] = adversary.decided.get();
            adversary.decided.update(|count| count + 1);
        }
        if let Some(open) = [a, b].into_iter().find(|&item| values[item] == UNDECIDED) {
            adversary.suspect.set(open);
        }
        values[a].cmp(&values[b])
    }
}

impl PartialOrd for Item<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Item<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Item<'_> {}
