//! What a parallel series gains over its baseline, and where the rest of its threads' time goes.
//!
//! On p threads a call has p times its wall time to spend, and the baseline shows how much of that
//! is useful work. The rest is lost to extra work, to idle cores, or to the machine, whose cores
//! slow each other down.

use super::crossover::break_even;
use super::ratio::ratio;
use crate::results::{Cause, Loss, Measurement, Point, Series, Speedup};

/// Waking a thread takes tens of microseconds, which is much of a call that is shorter than this.
const SHORT_CALL_S: f64 = 2e-4;
/// Idle threads do no harm. If threads make the same code this much slower, they hinder each other.
const HINDERED: f64 = 1.15;
/// Threads that use this part of their cores hardly ever sleep.
const ALWAYS_BUSY: f64 = 0.93;

pub(super) fn of(measurement: &Measurement, series: &Series) -> Option<Speedup> {
    let baseline = measurement.baseline_of(series)?;
    let (n, estimate) = series.last_speedup_over(baseline)?;
    let threads = series.threads as f64;
    let ceiling = series.copies.as_ref().and_then(|copies| {
        // Copies cannot help each other, so more than one for each thread is noise.
        Some(ratio(baseline.at(copies.n)?, copies)?.value.min(1.0) * threads)
    });
    let pays_from = break_even(measurement, series, baseline).map(|[n, ..]| n);
    let speedup = Speedup { n, estimate, ceiling, pays_from, loss: None };
    // On a busy machine the cause is known, and the run has a warning that names it.
    let is_busy = measurement.waiting_share.is_some_and(|share| share >= Measurement::BUSY);
    let is_poor = series.threads > 1 && estimate.value < Speedup::GOOD_EFFICIENCY * threads;
    let cores = measurement.machine.as_ref().map_or(series.threads, |machine| machine.cores);
    let loss = loss(series, baseline, speedup, cores.min(series.threads) as f64);
    Some(Speedup { loss: loss.filter(|_| is_poor && !is_busy && baseline.threads == 1), ..speedup })
}

/// All times here are in units of the baseline's.
fn loss(series: &Series, baseline: &Series, speedup: Speedup, cores: f64) -> Option<Loss> {
    let (own, base) = (series.at(speedup.n)?, baseline.at(speedup.n)?);
    let (threads, time) = (series.threads as f64, 1.0 / speedup.estimate.value);
    let available = threads * time;
    let usage = busy_cores(own, base).map(|busy| (busy / cores).clamp(0.0, 1.0));
    let work = work(series, baseline, speedup.n);
    let busy = available * usage.or(work.map(|_| 1.0))?;

    let known_work = work.unwrap_or(1.0);
    let crowding = threads / speedup.ceiling.unwrap_or(cores) - 1.0;
    let machine = (known_work * crowding).min(busy - known_work).max(0.0);
    // A thread that spins while it waits uses CPU time too. So CPU time stands for work only where
    // the code could not be timed on one thread.
    let extra_work = (work.unwrap_or(busy - machine) - 1.0).max(0.0);
    let idle = (available - 1.0 - extra_work - machine).max(0.0);

    let is_hindered = time > HINDERED * known_work;
    let cause = if machine >= extra_work.max(idle) {
        if cores < threads { Cause::TooFewCores } else { Cause::Machine }
    } else if extra_work >= idle && work.is_some() {
        Cause::ExtraWork
    } else if own.time().value < SHORT_CALL_S {
        Cause::ShortCall
    } else if is_hindered && (work.is_some() || usage < Some(ALWAYS_BUSY)) {
        Cause::Contention
    } else if extra_work >= idle {
        Cause::ExtraCpuTime
    } else {
        Cause::IdleCores
    };
    let [extra_work, idle, machine] = [extra_work, idle, machine].map(|lost| lost / available);
    available.is_finite().then_some(Loss { cause, extra_work, idle, machine })
}

/// How many cores a call keeps busy on average. The CPU time of a program that times itself also
/// covers its start-up, which is taken to be the baseline's.
fn busy_cores(own: &Point, base: &Point) -> Option<f64> {
    Some((own.cpu_s? - (base.cpu_s? - base.median_s)) / own.median_s)
        .filter(|busy| busy.is_finite())
}

/// The work of the parallel code: its time on one thread, or its operations if they show more.
/// A parallel search, for one, visits extra nodes only when it has several threads.
fn work(series: &Series, baseline: &Series, n: u64) -> Option<f64> {
    let alone = series.on_one_thread.as_ref().filter(|alone| alone.n == n)?;
    let operations = |series: &Series| {
        let count = series.counts.as_ref()?.points.iter().find(|count| count.n == n)?;
        Some(count.operations.max(1) as f64)
    };
    let counted = operations(series).zip(operations(baseline)).map(|(own, base)| own / base);
    Some(ratio(alone, baseline.at(n)?)?.value.max(counted.unwrap_or(0.0)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::derive;

    /// A baseline of 10 ms, and on two threads the given milliseconds: of wall time, of CPU time,
    /// of the same code on one thread, and of two copies of the baseline.
    fn measured(wall: f64, cpu: f64, alone: Option<f64>, copies: f64) -> Measurement {
        let point = |wall: f64, cpu: f64| Point {
            n: 1000,
            samples_s: vec![wall / 1e3; 7],
            cpu_samples_s: vec![cpu / 1e3; 7],
            rounds: (1..=7).collect(),
            ..Point::default()
        };
        let series = |variant: &str, threads, point| Series {
            variant: variant.into(),
            threads,
            points: vec![point],
            ..Series::default()
        };
        let parallel = Series {
            baseline: Some("a".into()),
            copies: Some(point(copies, copies)),
            on_one_thread: alone.map(|alone| point(alone, alone)),
            ..series("b", 2, point(wall, cpu))
        };
        let series = vec![series("a", 1, point(10.0, 10.0)), parallel];
        Measurement { series, ..Measurement::default() }
    }

    fn loss_of(mut measurement: Measurement) -> Option<Loss> {
        derive(&mut measurement);
        measurement.series[1].speedup.unwrap().loss
    }

    #[test]
    fn each_kind_of_poor_scaling_gets_its_cause() {
        use Cause::*;
        for (case, wall, cpu, alone, copies, cause) in [
            ("a grain of 1", 52.0, 104.0, Some(100.0), 10.3, ExtraWork),
            ("a mutex", 15.6, 27.0, Some(11.0), 10.3, Contention),
            ("90% serial", 9.5, 10.1, Some(10.0), 10.3, IdleCores),
            ("90% serial, and the idle thread spins", 9.6, 19.0, Some(10.1), 10.3, IdleCores),
            ("a scan of memory", 8.4, 16.7, Some(10.0), 16.5, Machine),
            ("a serial scan of memory", 9.6, 10.5, Some(10.0), 16.5, IdleCores),
            ("a program with a grain of 1", 52.0, 103.0, None, 10.3, ExtraCpuTime),
            ("a program with a mutex", 15.6, 25.0, None, 10.3, Contention),
            ("a mostly serial program", 9.5, 10.1, None, 10.3, IdleCores),
            ("a program that scans memory", 8.4, 16.7, None, 16.5, Machine),
        ] {
            let loss = loss_of(measured(wall, cpu, alone, copies)).unwrap();
            assert_eq!(loss.cause, cause, "{case}");
            let useful = 10.0 / (2.0 * wall);
            assert!(
                (useful + loss.extra_work + loss.idle + loss.machine - 1.0).abs() < 1e-9,
                "{case}"
            );
        }
    }

    #[test]
    fn no_cause_is_named_for_a_good_speedup_or_without_evidence() {
        assert_eq!(loss_of(measured(5.3, 10.5, None, 10.3)), None);
        let poor = || measured(9.5, 10.1, None, 10.3);
        assert_eq!(loss_of(Measurement { waiting_share: Some(0.5), ..poor() }), None);
        let mut without_cpu_time = poor();
        without_cpu_time.series[1].points[0].cpu_samples_s.clear();
        assert_eq!(loss_of(without_cpu_time), None);
    }
}
