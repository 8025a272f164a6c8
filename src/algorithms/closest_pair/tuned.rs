//! The textbook's recursion with all pairs for a leaf. The points stay in order of x, and each part
//! starts from the best pair so far. Strips are then narrow on every level, and sorting each by y
//! costs less than merging all points.

use std::cmp::Ordering;

use super::pair::{Pair, Point};

pub(super) fn find(points: &mut [Point], cutoff: usize) -> Pair {
    let best = Pair::of(&points[0], &points[1]);
    if points.len() <= cutoff {
        return best.or_any_of(points);
    }
    sort_along(Axis::X, points);
    closest(points, best, cutoff, &mut Vec::new())
}

fn closest(points: &[Point], best: Pair, cutoff: usize, strip: &mut Vec<Point>) -> Pair {
    if points.len() <= cutoff {
        return best.or_any_of(points);
    }
    let (left, right) = points.split_at(points.len() / 2);
    let best = closest(left, best, cutoff, strip);
    let best = closest(right, best, cutoff, strip);

    let near_the_line = |point: &&Point| (point.x - right[0].x).abs() < best.distance;
    let before = left.iter().rev().take_while(near_the_line).count();
    if before == 0 {
        return best;
    }
    let after = right.iter().take_while(near_the_line).count();
    strip.clear();
    strip.extend_from_slice(&points[left.len() - before..left.len() + after]);
    sort_along(Axis::Y, strip);
    best.or_any_across(strip).0
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Axis {
    X,
    Y,
}

fn sort_along(axis: Axis, points: &mut [Point]) {
    let key = |point: &Point| if axis == Axis::X { point.x } else { point.y };
    // Coordinates are finite, and `total_cmp` would cost several more instructions.
    points.sort_unstable_by(|p, q| key(p).partial_cmp(&key(q)).unwrap_or(Ordering::Equal));
}
