//! Reasons to doubt a run's figures, each with its remedy.

use super::run::Run;
use super::track::Cell;
use super::{batch, machine, machine_speed};
use crate::algorithms::cpu::Isa;
use crate::results::Timed;
use crate::units;

pub(super) fn of(run: &Run) -> Vec<String> {
    let mut warnings = Vec::new();
    if cfg!(debug_assertions) && !run.benchmark.can_be_ended() {
        warnings.push("this is a debug build, whose times mislead: build with --release".into());
    }
    if run.steadiness.was_noisy() {
        warnings.push(
            "the machine was noisy: close other programs, or raise the budget for more samples"
                .into(),
        );
    }
    let cells = run.tracks.iter().flat_map(|track| &track.cells);
    if machine_speed::quiet_moments_were_rare(
        cells.flat_map(|cell| cell.point.speed_probes_ns.clone()).collect(),
    ) {
        warnings.push(format!(
            "the machine was hardly ever undisturbed during {}, so its times may all be too high: \
             measure again, or raise the budget",
            run.plan.name
        ));
    }
    if run.spent() > 1.25 * run.budget() + 0.5 {
        warnings.push(format!(
            "the run took {}, well over its budget: start with a smaller size, or raise the budget",
            units::seconds(run.spent())
        ));
    }
    if run.plan.instructions && Isa::in_use() == Isa::Avx512 {
        warnings.push(
            "valgrind has no AVX-512, so code that chooses its instructions at run time is counted \
             with AVX2"
                .into(),
        );
    }
    let timed = |how: Timed| {
        run.tracks
            .iter()
            .any(|track| track.cells.iter().any(|cell| cell.warm_up.timed == Some(how)))
    };
    if timed(Timed::ByItself) && timed(Timed::WholeProcess) {
        warnings.push(
            "some commands report their own time and others are timed with their start-up, so only \
             their growth can be compared: let all of them report, or none"
                .into(),
        );
    }
    let cores = machine::cores();
    let parallel = run.tracks.iter().filter(|track| track.planned.variant.parallel);
    match parallel.map(|track| track.planned.threads).max() {
        Some(threads) if threads > cores => warnings.push(format!(
            "{threads} threads took turns on {}, so their speed-up cannot exceed {cores}: \
                 use no more threads than cores",
            units::plural(cores as u64, "core")
        )),
        Some(_) if cores == 1 => warnings.push(
            "with one core the parallel variants show only their overhead: use a machine with \
                 more"
                .into(),
        ),
        _ => {}
    }
    let shortest = (run.clock.resolution() * batch::MIN_TICKS).as_secs_f64();
    let too_short = |cell: &&Cell| {
        let times = &cell.point.samples_s;
        let short = times.iter().filter(|&&time| time * (cell.calls as f64) < shortest);
        cell.calls > 0 && 2 * short.count() > times.len()
    };
    for track in &run.tracks {
        if let Some(cell) = track.cells.iter().find(too_short) {
            let remedy = match cell.warm_up.timed {
                Some(_) => "for the program's clock: use larger sizes, or a finer clock",
                None => "for the clock, even in the largest batch: let one call do more work",
            };
            warnings.push(format!(
                "at n = {}, {} is too quick {remedy}",
                units::size(cell.point.n),
                track.series.variant
            ));
        }
    }
    warnings
}
