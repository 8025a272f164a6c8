//! The textbook's recursion with a base case that tries all pairs. The points stay in order of x,
//! and each part starts from the best pair so far. Strips are then narrow on every level, and
//! sorting each by y costs less than merging all points.

use std::cmp::Ordering;

use super::pair::{Pair, Point};
use crate::algorithms::fork::{Fork, Parallel};

pub(super) fn find(fork: Parallel, points: &mut [Point], cutoff: usize) -> Pair {
    let best = Pair::of(&points[0], &points[1]);
    if points.len() <= cutoff {
        return best.or_any_of(points);
    }
    // Points along a vertical line would all be in every strip. Mirrored, they have the same
    // distances, and the strips cut across them.
    if spread(Axis::Y, points) > 2.0 * spread(Axis::X, points) {
        points.iter_mut().for_each(|point| (point.x, point.y) = (point.y, point.x));
    }
    sort_and_search(fork, points, best, cutoff)
}

/// Leaves the points in order of x. Above the grain, it first splits them at a vertical line, so
/// that each side can be sorted as well as searched on a thread of its own.
fn sort_and_search(fork: Parallel, points: &mut [Point], best: Pair, cutoff: usize) -> Pair {
    let n = points.len();
    if n <= cutoff || !fork.splits(n) {
        sort_along(Axis::X, points);
        return search(points, best, cutoff, &mut Vec::new());
    }
    let middle = part_near_the_middle(points);
    let (left, right) = points.split_at_mut(middle);
    let (left, right) = fork.join(
        n,
        || sort_and_search(fork, left, best, cutoff),
        || sort_and_search(fork, right, best, cutoff),
    );
    search_strip(points, middle, left.min(right), &mut Vec::new())
}

fn search(points: &[Point], best: Pair, cutoff: usize, strip: &mut Vec<Point>) -> Pair {
    if points.len() <= cutoff {
        return best.or_any_of(points);
    }
    let (left, right) = points.split_at(points.len() / 2);
    let best = search(left, best, cutoff, strip);
    let best = search(right, best, cutoff, strip);
    search_strip(points, left.len(), best, strip)
}

/// The closest of `best` and the pairs with one point before `middle` and one from it on.
#[inline]
fn search_strip(points: &[Point], middle: usize, best: Pair, strip: &mut Vec<Point>) -> Pair {
    let (left, right) = points.split_at(middle);
    let near_the_line = |point: &&Point| (point.x - right[0].x).abs() < best.distance;
    let before = left.iter().rev().take_while(near_the_line).count();
    if before == 0 {
        return best;
    }
    let after = right.iter().take_while(near_the_line).count();
    strip.clear();
    strip.extend_from_slice(&points[middle - before..middle + after]);
    sort_along(Axis::Y, strip);
    best.or_any_across(strip).0
}

/// Brings the points left of some vertical line to the front, and returns their number. Each side
/// gets at least a quarter of the points, and at least one.
fn part_near_the_middle(points: &mut [Point]) -> usize {
    let n = points.len();
    let mut sample = Vec::from_iter(sample(points).copied());
    sort_along(Axis::X, &mut sample);
    let line = sample[sample.len() / 2].x;
    let mut middle = 0;
    for next in 0..n {
        let is_left = points[next].x < line;
        points.swap(middle, next);
        middle += usize::from(is_left);
    }
    if middle.min(n - middle) > n / 4 {
        return middle;
    }
    // Many points lie on the line, or the sample was unlucky.
    sort_along(Axis::X, points);
    n / 2
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Axis {
    X,
    Y,
}

impl Axis {
    fn of(self, point: &Point) -> f64 {
        if self == Self::X { point.x } else { point.y }
    }
}

/// About 4√n of the points. Their median is near enough to the middle, and quick to find.
fn sample(points: &[Point]) -> impl Iterator<Item = &Point> + Clone {
    points.iter().step_by(points.len().isqrt().div_ceil(4))
}

/// How far a sample of the points reaches along an axis.
fn spread(axis: Axis, points: &[Point]) -> f64 {
    let sample = sample(points).map(|point| axis.of(point));
    sample.clone().fold(f64::MIN, f64::max) - sample.fold(f64::MAX, f64::min)
}

fn sort_along(axis: Axis, points: &mut [Point]) {
    // Coordinates are finite, and `total_cmp` would cost several more instructions.
    points.sort_unstable_by(|p, q| axis.of(p).partial_cmp(&axis.of(q)).unwrap_or(Ordering::Equal));
}
