//! Where the nodes go.
//!
//! Each subtree has a column to itself, its labels included, and a parent stands midway over its
//! children. So nothing overlaps, and the leaves read from left to right whatever their depths.

use super::scene::{Figure, Shape};

pub(super) const INNER_HEIGHT: f64 = 46.0;
pub(super) const LEAF_HEIGHT: f64 = 32.0;

/// Font sizes.
pub(super) const LARGE: f64 = 17.0;
pub(super) const SMALL: f64 = 13.0;

/// Between a triangle and its notes.
pub(super) const NOTE_GAP: f64 = 5.0;

/// Between siblings: leaves stand closer together than subtrees.
const LEAF_GAP: f64 = 7.0;
const SUBTREE_GAP: f64 = 16.0;

pub(super) struct Layout {
    /// The middle of each figure, from the left edge of the tree.
    pub(super) x: Vec<f64>,
    /// The top of each level, from the top of the root.
    pub(super) y: Vec<f64>,
    pub(super) width: f64,
}

/// Room for `text` in DejaVu Sans, the widest of the usual sans-serif fonts.
pub(super) fn text_width(text: &str, size: f64) -> f64 {
    let ems = text.chars().map(|c| match c {
        ' ' | '.' | ',' | ':' | 'f' | 'i' | 'l' | 'r' | 't' => 0.38,
        '0'..='9' | 'a'..='z' | 'α' | 'β' => 0.66,
        '…' => 1.0,
        _ => 0.84,
    });
    (size * ems.sum::<f64>()).ceil()
}

/// Half the width of a box or a triangle.
pub(super) fn half_width(shape: &Shape) -> f64 {
    match shape {
        Shape::Leaf { number, value } => {
            let below = text_width(&number.to_string(), SMALL);
            (text_width(value, LARGE) + 12.0).max(below).max(LEAF_HEIGHT) / 2.0
        }
        Shape::Inner { name, .. } => 17.0 + 7.0 * name.len() as f64,
    }
}

/// How far a figure reaches to the left and to the right of its middle.
fn reach(shape: &Shape) -> (f64, f64) {
    let half = half_width(shape);
    let Shape::Inner { notes: Some([value, alpha, beta]), .. } = shape else { return (half, half) };
    let window = text_width(alpha, SMALL).max(text_width(beta, SMALL));
    // The value is bold, which is a tenth wider.
    (half, half + NOTE_GAP + window.max((1.1 * text_width(value, LARGE)).ceil()))
}

impl Layout {
    pub(super) fn of(figures: &[Figure]) -> Self {
        let mut children = vec![Vec::new(); figures.len()];
        for (at, figure) in figures.iter().enumerate() {
            figure.parent.into_iter().for_each(|parent| children[parent].push(at));
        }
        let levels = 1 + figures.iter().map(|figure| figure.depth).max().unwrap_or(0);
        let mut widest_fan = vec![0.0_f64; levels];

        // Upwards: each subtree's reach, and each node's place relative to its parent.
        let mut reaches: Vec<_> = figures.iter().map(|figure| reach(&figure.shape)).collect();
        let mut x = vec![0.0; figures.len()];
        for (at, family) in children.iter().enumerate().rev() {
            let (Some(&first), Some(&last)) = (family.first(), family.last()) else { continue };
            for &[left, right] in family.array_windows() {
                let leaves = children[left].is_empty() && children[right].is_empty();
                let gap = if leaves { LEAF_GAP } else { SUBTREE_GAP };
                x[right] = x[left] + reaches[left].1 + gap + reaches[right].0;
            }
            let half = x[last] / 2.0;
            family.iter().for_each(|&child| x[child] -= half);
            let (left, right) = reaches[at];
            reaches[at] = (left.max(half + reaches[first].0), right.max(half + reaches[last].1));
            let fan = &mut widest_fan[figures[at].depth];
            *fan = fan.max(half);
        }
        for (at, figure) in figures.iter().enumerate() {
            x[at] += figure.parent.map_or(reaches[0].0, |parent| x[parent]);
        }

        // A wide fan gets more height, or its edges would lie flat on each other.
        let y = widest_fan.iter().scan(0.0, |next, fan| {
            let top = *next;
            *next += INNER_HEIGHT + (fan / 4.0).clamp(52.0, 240.0).round();
            Some(top)
        });
        Self { x, y: y.collect(), width: reaches[0].0 + reaches[0].1 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::tree::worked::{Worked, scene};
    use crate::minimax::tree::Rules;

    #[test]
    fn nothing_overlaps_and_the_leaves_keep_their_order() {
        let text =
            "[[[[5,-123456.789],[7,4,5]],[[3]]],1e30,[[[6],[9,8,7,6,5,4]],2,[[7]]],[[[[5]]]],0]";
        let figures = scene::figures(&Worked::new(text.parse().unwrap(), Rules::default()));
        let layout = Layout::of(&figures);
        let (mut level_ends, mut leaves_end) = (vec![0.0; layout.y.len()], 0.0);
        for (figure, x) in figures.iter().zip(&layout.x) {
            let (left, right) = reach(&figure.shape);
            assert!(x - left >= level_ends[figure.depth] && x + right <= layout.width);
            level_ends[figure.depth] = x + right;
            if let Shape::Leaf { .. } = figure.shape {
                assert!(x - left >= leaves_end);
                leaves_end = x + right;
            }
        }
    }
}
