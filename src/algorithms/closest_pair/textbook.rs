//! The closest pair as it is taught: solve both sides of a vertical line, then look for a closer
//! pair across it. Such a pair lies in a narrow strip, where each point has few near neighbours.
//!
//! Work: T(n) = 2T(n/2) + n = Θ(n log n). Span: Θ(n), because the merge and the strip are serial.

use super::pair::{Pair, Point};
use crate::algorithms::fork::Fork;
use crate::algorithms::mergesort;

pub(super) fn find(fork: impl Fork, points: &mut [Point]) -> Pair {
    mergesort::textbook_by(fork, points, |p, q| p.x.total_cmp(&q.x));
    closest(fork, points)
}

/// Takes two or more points in order of x, and leaves them in order of y.
pub(crate) fn closest(fork: impl Fork, points: &mut [Point]) -> Pair {
    let n = points.len();
    if n <= 3 {
        (1..n).for_each(|end| merge_by_y(fork, &mut points[..=end], end));
        fork.count((n * (n - 1) / 2) as u64);
        let best = Pair::of(&points[0], &points[1]).or_any_of(points);
        fork.show(&best);
        return best;
    }
    let line = points[n / 2].x;
    let (left, right) = points.split_at_mut(n / 2);
    let (left, right) = fork.join(n, move || closest(fork, left), move || closest(fork, right));
    let best = left.min(right);

    merge_by_y(fork, points, n / 2);
    let near_the_line = |point: &Point| (point.x - line).abs() < best.distance;
    let strip: Vec<Point> = points.iter().copied().filter(near_the_line).collect();
    let (best, tried) = best.or_any_across(&strip);
    fork.count(tried);
    fork.show(&strip);
    fork.show(&best);
    best
}

/// Merges the points before `middle` with those from it on.
fn merge_by_y(fork: impl Fork, points: &mut [Point], middle: usize) {
    let left = points[..middle].to_vec();
    let (mut i, mut j) = (0, middle);
    while i < middle && j < points.len() {
        if points[j].y < left[i].y {
            points[i + j - middle] = points[j];
            j += 1;
        } else {
            points[i + j - middle] = left[i];
            i += 1;
        }
    }
    fork.count((i + j - middle) as u64);
    points[i + j - middle..j].copy_from_slice(&left[i..]);
}
