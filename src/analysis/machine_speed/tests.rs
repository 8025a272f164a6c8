use super::*;
use crate::analysis::derive;
use crate::seeded::Seeded;

/// Ten sizes of `seconds(n, slowdown)` with 2% of noise. The machine is twice as slow for the
/// percentage of samples that `disturbed` gives for n.
fn measured(disturbed: fn(u64) -> usize, seconds: fn(f64, f64) -> f64) -> Vec<Point> {
    let mut random = Seeded::new(1);
    let point = |n: u64| {
        let mut point = Point { n, ..Point::default() };
        for _ in 0..21 {
            let slowdown = if random.below(100) < disturbed(n) { 2.0 } else { 1.0 };
            let noise = 1.0 + random.below(200) as f64 / 1e4;
            point.samples_s.push(seconds(n as f64, slowdown) * noise);
            point.speed_probes_ns.push((1e4 * slowdown) as u32 + random.below(200) as u32);
        }
        point
    };
    let series =
        Series { points: (0..10).map(|k| 1 << k).map(point).collect(), ..Series::default() };
    let mut measurement = Measurement { series: vec![series], ..Measurement::default() };
    derive(&mut measurement);
    measurement.series.remove(0).points
}

fn is_untouched(point: &Point) -> bool {
    let time = point.time();
    point.adjusted_s.is_some()
        && point.times() == point.samples_s
        && (time.low, time.value, time.high) == (point.low_s, point.median_s, point.high_s)
}

#[test]
fn a_neighbour_is_divided_out_even_at_sizes_that_never_ran_without_it() {
    let points = measured(|n| if n > 100 { 100 } else { 60 }, |n, slow| n * slow.powf(0.7));
    for point in &points {
        let time = point.time();
        assert!((time.value / point.n as f64 - 1.01).abs() < 0.02, "{point:?}");
        assert!(time.low < time.value && time.value < time.high && time.high < 1.05 * time.low);
    }
    assert!(points[9].median_s > 1.6 * 512.0);
}

#[test]
fn nothing_is_corrected_on_a_quiet_machine_or_for_a_sleeper() {
    assert!(measured(|_| 0, |n, slow| n * slow).iter().all(is_untouched));
    assert!(measured(|_| 4, |n, slow| n * slow).iter().all(is_untouched));
    assert!(measured(|_| 60, |n, _| n).iter().all(is_untouched));
}

#[test]
fn a_sleep_is_left_alone_where_the_start_up_before_it_is_corrected() {
    let points = measured(|_| 60, |n, slow| if n < 100.0 { slow } else { n + slow });
    assert!(points[..7].iter().all(|point| point.time().value < 1.05));
    assert!(points[7..].iter().all(is_untouched));
}

#[test]
fn probes_that_do_not_match_the_samples_are_ignored() {
    for speed_probes_ns in [vec![], vec![0, 0], vec![5]] {
        let points = vec![Point { speed_probes_ns, samples_s: vec![1.0, 2.0], ..Point::default() }];
        let series = vec![Series { points, ..Series::default() }];
        let mut measurement = Measurement { series, ..Measurement::default() };
        derive(&mut measurement);
        assert_eq!(measurement.series[0].points[0].adjusted_s, None);
    }
}

#[test]
fn a_probe_that_slows_only_the_loop_is_not_divided_out() {
    // The speed probe runs at three speeds, and only the slowest of them slows the code.
    let point = |n: u64| {
        let state = |i: u64| if n == 5 && i > 2 { 1 } else { i as usize % 3 };
        let samples_s = (0..21).map(|i| n as f64 * [1.0, 1.0, 1.5][state(i)]).collect();
        let speed_probes_ns = (0..21).map(|i| [9500, 11_500, 13_500][state(i)]).collect();
        Point { n, samples_s, speed_probes_ns, ..Point::default() }
    };
    let series = vec![Series { points: (1..10).map(point).collect(), ..Series::default() }];
    let mut measurement = Measurement { series, ..Measurement::default() };
    derive(&mut measurement);
    for point in &measurement.series[0].points {
        assert!((point.time().value / point.n as f64 - 1.0).abs() < 0.02, "{point:?}");
    }
}

#[test]
fn a_parallel_series_is_corrected_as_its_baseline_is() {
    // Either core is at half speed in two rounds of three, and the speed probe sees only the first.
    let series = |variant: &str, threads: usize| {
        let point = |n: u64| {
            let slow = |state: u32| if state == 0 { 1.0 } else { 2.0 };
            let cores = |round: u32| [slow(round % 3), slow(round / 3 % 3)];
            let speed = |round| cores(round)[..threads].iter().map(|slow| 1.0 / slow).sum::<f64>();
            let samples_s = (0..18).map(|round| n as f64 / speed(round)).collect();
            let speed_probes_ns = (0..18).map(|round| (1e4 * cores(round)[0]) as u32).collect();
            Point { n, samples_s, speed_probes_ns, rounds: (0..18).collect(), ..Point::default() }
        };
        let (points, baseline) = ((1..9).map(point).collect(), (threads > 1).then(|| "a".into()));
        Series { variant: variant.into(), threads, baseline, points, ..Series::default() }
    };
    let series = vec![series("a", 1), series("b", 2)];
    let mut measurement = Measurement { series, ..Measurement::default() };
    derive(&mut measurement);
    let parallel = &measurement.series[1];
    assert!((parallel.speedup.as_ref().unwrap().estimate.value - 2.0).abs() < 0.02, "{parallel:?}");
    assert!((parallel.points[7].time().value - 4.0).abs() < 0.04, "{parallel:?}");
}
