//! The simplest game: a binary tree whose leaves are given.

use super::game::{Game, Score};

/// A position in a game whose moves keep the left half of the leaves (move 0) or the right half
/// (move 1), until one is left. The first player wants it large, the second small.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BinaryTree<'a> {
    /// Never empty.
    leaves: &'a [i32],
    maximising: bool,
}

impl<'a> BinaryTree<'a> {
    /// The root above `leaves`, unless there are none. Of an odd number, the left half gets more.
    pub(crate) fn new(leaves: &'a [i32]) -> Option<Self> {
        (!leaves.is_empty()).then_some(Self { leaves, maximising: true })
    }

    /// Arranges `leaves` so that the left move is always best. Of 2^d leaves, alpha-beta then
    /// visits 2^⌈d/2⌉ + 2^⌊d/2⌋ − 1.
    pub(crate) fn best_order(leaves: &mut [i32]) {
        leaves.sort_unstable_by(|a, b| b.cmp(a));
        alternate(leaves);
    }

    /// Arranges `leaves` so that the right move is always best. If they all differ, alpha-beta
    /// then visits every one.
    pub(crate) fn worst_order(leaves: &mut [i32]) {
        leaves.sort_unstable();
        alternate(leaves);
    }
}

/// Reverses the order of sorted leaves on each level, because the players take turns to want the
/// largest and the smallest.
fn alternate(sorted: &mut [i32]) {
    if sorted.len() > 2 {
        let (left, right) = sorted.split_at_mut(sorted.len().div_ceil(2));
        for half in [left, right] {
            half.reverse();
            alternate(half);
        }
    }
}

impl Game for BinaryTree<'_> {
    type Move = u8;

    #[inline]
    fn moves(&self) -> impl Iterator<Item = u8> {
        0..if self.leaves.len() > 1 { 2 } else { 0 }
    }

    #[inline]
    fn play(&self, half: u8) -> Self {
        let (left, right) = self.leaves.split_at(self.leaves.len().div_ceil(2));
        Self { leaves: if half == 0 { left } else { right }, maximising: !self.maximising }
    }

    /// Above the leaves, the leftmost one stands in as the estimate.
    #[inline]
    fn score(&self) -> Score {
        let leaf = Score::from(self.leaves[0]);
        if self.maximising { leaf } else { -leaf }
    }

    #[inline]
    fn plies_left(&self) -> u32 {
        usize::BITS - (self.leaves.len() - 1).leading_zeros()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::algorithms::fork::Sequential;
    use crate::algorithms::minimax::{alpha_beta, minimax, par_alpha_beta};
    use crate::seeded::Seeded;

    fn by_definition(leaves: &[i32], maximising: bool) -> i32 {
        if let [leaf] = leaves {
            return *leaf;
        }
        let (left, right) = leaves.split_at(leaves.len().div_ceil(2));
        let (a, b) = (by_definition(left, !maximising), by_definition(right, !maximising));
        if maximising { a.max(b) } else { a.min(b) }
    }

    #[test]
    fn best_order_leaves_the_minimal_tree_and_worst_order_the_whole() {
        for depth in 0..=17u32 {
            let mut leaves: Vec<i32> = (0..1 << depth).collect();
            BinaryTree::best_order(&mut leaves);
            let tree = BinaryTree::new(&leaves).unwrap();
            let minimal = (1 << depth.div_ceil(2)) + (1 << (depth / 2)) - 1;
            assert_eq!(alpha_beta(&tree, depth).leaves, minimal);
            assert_eq!(par_alpha_beta(&tree, depth).leaves, minimal);
            BinaryTree::worst_order(&mut leaves);
            assert_eq!(alpha_beta(&BinaryTree::new(&leaves).unwrap(), depth).leaves, 1 << depth);
        }
    }

    #[test]
    fn any_number_of_extreme_leaves_has_the_value_of_the_definition() {
        let mut random = Seeded::new(1);
        for len in (1..100).chain([40_000, 65_536, 100_001]) {
            let values = [i32::MIN, -1, 0, 1, i32::MAX];
            let leaves: Vec<i32> = (0..len).map(|_| values[random.below(5)]).collect();
            let tree = BinaryTree::new(&leaves).unwrap();
            let all = minimax(Sequential, &tree, u32::MAX);
            assert_eq!(all.value, Score::from(by_definition(&leaves, true)));
            assert_eq!((all.leaves, all.nodes), (len, 2 * len - 1));
            for pruned in [alpha_beta(&tree, u32::MAX), par_alpha_beta(&tree, u32::MAX)] {
                assert_eq!((pruned.value, pruned.best), (all.value, all.best));
            }
        }
        assert_eq!(BinaryTree::new(&[]), None);
    }
}
