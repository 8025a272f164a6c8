use super::*;
use crate::algorithms::fork::{Parallel, Sequential, trace};
use crate::seeded::Seeded;

fn distance(p: [f64; 2], q: [f64; 2]) -> f64 {
    (p[0] - q[0]).hypot(p[1] - q[1])
}

fn assert_every_variant_is_right(points: &[[f64; 2]]) {
    let pairs = (0..points.len()).flat_map(|i| (0..i).map(move |j| distance(points[i], points[j])));
    let least = pairs.fold(f64::INFINITY, f64::min);
    for found in [
        textbook(Sequential, points),
        textbook(Parallel::with_grain(50), points),
        tuned(points, 0),
        par_tuned(points, CUTOFF),
        Ok(tuned::find(Parallel::with_grain(3), &mut numbered(points).unwrap(), 1)),
        tuned(points, CUTOFF),
        tuned(points, usize::MAX),
    ] {
        let Pair { indices: (i, j), distance: found } = found.unwrap();
        assert!(i < j);
        assert_eq!((found, distance(points[i], points[j])), (least, least), "{points:?}");
    }
}

#[test]
fn every_variant_finds_the_least_distance_on_planes_lines_and_grids() {
    let mut random = Seeded::new(1);
    for n in (2..50).chain([200]) {
        for (width, height) in [(1 << 30, 1 << 30), (1, 1 << 30), (1 << 30, 1), (3, 9000), (40, 40)]
        {
            let point = |_| [random.below(width) as f64, random.below(height) as f64 - 20.0];
            assert_every_variant_is_right(&Vec::from_iter((0..n).map(point)));
        }
    }
}

#[test]
fn distances_whose_squares_are_out_of_range_are_told_apart() {
    let points = [[0.0, 0.0], [9.0, 1.0], [-7.0, 3.0], [8.0, 2.0], [-0.0, -9.0]];
    for scale in [1e-320, 1e-200, 1e200, 1.9e307] {
        let points = points.map(|point| point.map(|coordinate| coordinate * scale));
        assert_every_variant_is_right(&points);
        assert_eq!(tuned(&points, 1).unwrap().indices, (1, 3));
    }
    assert_every_variant_is_right(&[[f64::MAX, 0.0], [f64::MIN, 0.0]]);
}

#[test]
fn repeated_and_collinear_points_take_no_more_than_n_log_n() {
    let n = 1024;
    for point in [|_| [1.0, 1.0], |i| [0.0, i], |i| [i, i], |i: f64| [i % 32.0, (i / 32.0).floor()]]
    {
        let points = Vec::from_iter((0..n).map(|i| point(f64::from(i * 389 % n))));
        let work = trace(GRAIN, |fork| textbook(fork, &points)).1.work;
        assert!((9 * 1024..4 * 10 * 1024).contains(&work), "{work}");
    }
}

#[test]
fn too_few_points_and_coordinates_that_are_not_finite_are_refused() {
    let reason = |points: &[[f64; 2]]| tuned(points, CUTOFF).unwrap_err().to_string();
    assert_eq!(reason(&[[0.0, 0.0]]), "a pair needs two points, not 1");
    assert_eq!(
        reason(&[[0.0; 2], [2.0, f64::NAN]]),
        "the point at index 1 is not finite: (2, NaN)"
    );
    assert!(textbook(Sequential, &[[0.0; 2], [f64::INFINITY, 0.0]]).is_err());
}
