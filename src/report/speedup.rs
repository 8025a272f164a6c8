//! Why a parallel series is not faster, in words.

use crate::results::{Cause, Loss, Series, Timed};
use crate::units;

/// The largest cause and what to try, if the speed-up of `series` is poor.
pub(super) fn cause(series: &Series) -> Option<String> {
    let speedup = series.speedup?;
    let Loss { cause, extra_work, idle, .. } = speedup.loss?;
    let threads = series.threads as f64;
    let work = 1.0 + extra_work * threads / speedup.estimate.value;
    let idle = 100.0 * idle;
    Some(match cause {
        Cause::ExtraWork => format!(
            "The largest loss is extra work: it does {work:.1} times the work of the sequential \
             code, so try a larger grain, with fewer and larger tasks."
        ),
        Cause::ExtraCpuTime => format!(
            "The largest loss is extra work: it uses {work:.1} times the CPU time of one thread, \
             so try fewer and larger tasks, and check that no thread spins while it waits."
        ),
        Cause::Contention => "The largest loss is that the threads wait for each other, as on a \
             lock or a shared counter, so try giving each task a result of its own and combining \
             them at the end."
            .into(),
        Cause::IdleCores => format!(
            "The largest loss is idle cores: they have no work for {idle:.0}% of the time, so look \
             for a serial step, a long-held lock or an uneven split."
        ),
        Cause::ShortCall => format!(
            "The largest loss is idle cores: a call of {} is too short to wake them in time, so \
             use threads only for larger inputs.",
            units::seconds(series.at(speedup.n)?.time().value)
        ),
        Cause::Machine => format!(
            "The largest loss is the machine's own limit: even independent copies gain only {:.2}×, \
             since the cores share memory and caches, so try touching less memory.",
            speedup.ceiling?
        ),
        Cause::TooFewCores => "The largest loss is the machine's own limit: it has fewer cores \
             than there are threads, so use fewer threads."
            .into(),
    })
}

/// How the threads' time divides up, for those who ask for every detail.
pub(super) fn shares(series: &Series) -> Option<String> {
    let Loss { extra_work, idle, machine, .. } = series.speedup?.loss?;
    let [extra_work, idle, machine] = [extra_work, idle, machine].map(|share| 100.0 * share);
    Some(format!(
        "of its threads' time, {extra_work:.0}% goes to extra work, {idle:.0}% to idle or waiting \
         cores, and {machine:.0}% to the machine's own limit"
    ))
}

/// What the CPU time says about a series that the columns do not.
pub(super) fn use_of_cores(series: &Series) -> Option<String> {
    let last = series.points.last().filter(|_| series.baseline.is_none())?;
    let (cpu, wall) = (last.cpu_s?, last.time().value);
    let is_closure = series.timed.is_none() && !last.cpu_samples_s.is_empty();
    if is_closure && series.threads > 1 {
        Some("it uses several threads; to see its speed-up, name its sequential form with `parallel_of`".into())
    } else if series.timed == Some(Timed::WholeProcess) && cpu > 1.3 * last.median_s {
        Some(format!("it keeps {:.1} cores busy at the largest size", cpu / last.median_s))
    } else {
        (cpu < 0.5 * wall).then(|| {
            format!(
                "at the largest size it uses the CPU for only {}, and waits for the rest of the time",
                units::seconds(cpu)
            )
        })
    }
}
