//! Where the figures go.
//!
//! Each subtree has a column to itself, its labels included, and a parent stands midway over its
//! children. So nothing overlaps, and the leaves read from left to right whatever their depths.

use super::canvas::{Font, Point};
use super::rows::stacked;
use crate::explain::scene::{Figure, Shape};

const TRIANGLE_HEIGHT: f64 = 46.0;
const LEAF_HEIGHT: f64 = 32.0;

/// Between a triangle and its rows, and between a card's edge and its rows.
pub(super) const PADDING: f64 = 5.0;

/// Between siblings: leaves stand closer together than subtrees.
const LEAF_GAP: f64 = 7.0;
const SUBTREE_GAP: f64 = 16.0;

pub(super) struct Layout {
    /// The middle of each figure, from the left edge of the tree.
    pub(super) x: Vec<f64>,
    /// The width and height of each figure's outline.
    pub(super) sizes: Vec<Point>,
    /// The top of each level, from the top of the root, and its height.
    pub(super) levels: Vec<(f64, f64)>,
    pub(super) width: f64,
}

/// The room that each line of a figure needs for all that it ever shows.
pub(super) fn line_sizes(figure: &Figure) -> impl Iterator<Item = Point> {
    figure.rows.iter().map(|line| {
        let sizes = line.iter().map(|(_, row)| row.size());
        sizes.fold((0.0, 0.0), |room: Point, size| (room.0.max(size.0), room.1.max(size.1)))
    })
}

/// The size of a figure's outline, and how much further its rows reach to the right.
pub(super) fn measure(figure: &Figure) -> (Point, f64) {
    let (width, height) = stacked(line_sizes(figure));
    match &figure.shape {
        Shape::Card => ((width.max(12.0) + 2.0 * PADDING, height.max(12.0) + 2.0 * PADDING), 0.0),
        Shape::Leaf { number, value } => {
            let below = Font::SMALL.width(&number.to_string());
            (((Font::LARGE.width(value) + 12.0).max(below).max(LEAF_HEIGHT), LEAF_HEIGHT), 0.0)
        }
        Shape::Triangle { name, .. } => {
            let beside = if figure.rows.is_empty() { 0.0 } else { PADDING + width };
            ((34.0 + 14.0 * name.len() as f64, TRIANGLE_HEIGHT), beside)
        }
    }
}

impl Layout {
    pub(super) fn of(figures: &[Figure]) -> Self {
        let mut children = vec![Vec::new(); figures.len()];
        for (at, figure) in figures.iter().enumerate() {
            figure.parent.into_iter().for_each(|parent| children[parent].push(at));
        }
        let depth = figures.iter().map(|figure| figure.depth).max().unwrap_or(0);
        let (mut widest_fan, mut heights) = (vec![0.0_f64; depth + 1], vec![0.0_f64; depth + 1]);

        // How far each figure, and then its subtree, reaches to the left and right of its middle.
        let (mut sizes, mut reaches) = (Vec::new(), Vec::new());
        for figure in figures {
            let (size, beside) = measure(figure);
            sizes.push(size);
            reaches.push((size.0 / 2.0, size.0 / 2.0 + beside));
            heights[figure.depth] = heights[figure.depth].max(size.1);
        }

        // Upwards: each figure's place relative to its parent.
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
        let (left, right) = reaches.first().copied().unwrap_or_default();
        for (at, figure) in figures.iter().enumerate() {
            x[at] += figure.parent.map_or(left, |parent| x[parent]);
        }

        // A wide fan gets more height, or its edges would lie flat on each other. Those of a game
        // tree also need room for the marks of cut-offs.
        let is_game = figures.iter().any(|figure| matches!(figure.shape, Shape::Triangle { .. }));
        let (least, slope) = if is_game { (52.0, 0.25) } else { (30.0, 0.125) };
        let levels = heights.iter().zip(widest_fan).scan(0.0, |next, (&height, fan)| {
            let top = *next;
            *next += height + (fan * slope).clamp(least, 240.0).round();
            Some((top, height))
        });
        Self { x, sizes, levels: levels.collect(), width: left + right }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::explain::scene::{Row, Scene, Tone};
    use crate::seeded::Seeded;

    fn grow(scene: &mut Scene, parent: Option<usize>, depth: usize, random: &mut Seeded) {
        let text = "9".repeat(random.below(25));
        let (shape, children) = match random.below(3) {
            0 => (Shape::Leaf { number: scene.figures.len(), value: text.clone() }, 0),
            1 => (Shape::Card, random.below(4)),
            _ => (Shape::Triangle { points_up: true, name: "AB".into() }, 1 + random.below(4)),
        };
        let figure = scene.add(parent, shape);
        for line in 0..random.below(4) {
            scene.write(figure, line, Row::Text(text.clone(), Tone::Plain));
        }
        (0..children * depth.min(1)).for_each(|_| grow(scene, Some(figure), depth - 1, random));
    }

    #[test]
    fn nothing_overlaps_and_the_leaves_keep_their_order() {
        for seed in 0..200 {
            let mut scene = Scene::default();
            grow(&mut scene, None, 5, &mut Seeded::new(seed));
            let Layout { x, sizes, levels, width } = Layout::of(&scene.figures);
            let (mut level_ends, mut leaves_end) = (vec![0.0; levels.len()], 0.0);
            for (at, figure) in scene.figures.iter().enumerate() {
                let half = sizes[at].0 / 2.0;
                let (left, right) = (x[at] - half, x[at] + half + measure(figure).1);
                assert!(left >= level_ends[figure.depth] && right <= width, "seed {seed}");
                level_ends[figure.depth] = right;
                let bottom = levels[figure.depth].0 + sizes[at].1;
                assert!(levels.get(figure.depth + 1).is_none_or(|next| bottom < next.0));
                if let Shape::Leaf { .. } = figure.shape {
                    assert!(left >= leaves_end, "seed {seed}");
                    leaves_end = right;
                }
            }
        }
    }
}
