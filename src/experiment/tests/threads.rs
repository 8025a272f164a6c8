//! What is measured of code that runs on several threads.

use std::time::Duration;

use super::{Costly, Fake, costly, derived};

/// On the fake clock the times of all threads add up, as they do on a single core.
#[test]
fn copies_that_take_turns_gain_nothing_and_a_poor_speedup_is_timed_on_one_thread() {
    let clock = Fake::default();
    let takes =
        |milliseconds: u64| move |input: &Costly| input.clock.pass(milliseconds * 1_000_000);
    let experiment = costly(&clock).sizes([1]).threads([2]).budget(Duration::from_secs(2));
    let experiment = experiment.reads("plain", takes(4));
    let experiment = experiment.reads("good", takes(2)).parallel_of("plain");
    let experiment = experiment.reads("poor", takes(40)).parallel_of("plain");
    let [_, good, poor] = &derived(&clock, experiment).series[..] else { panic!() };
    assert_eq!(good.speedup.unwrap().ceiling, Some(1.0));
    assert!(good.on_one_thread.is_none() && good.speedup.unwrap().loss.is_none());
    assert_eq!(poor.on_one_thread.as_ref().unwrap().median_s, 0.04);
}

/// CPU time does not depend on how busy the machine is.
#[cfg(target_os = "linux")]
#[test]
fn rayon_code_that_is_not_marked_is_shown_with_its_threads() {
    let work = || (0..4_000_000u64).fold(0, |sum, i| std::hint::black_box(sum ^ i));
    let results = crate::experiment::Experiment::new("test", |n, _| n)
        .sizes([1])
        .budget(Duration::from_millis(300))
        .reads("alone", move |_| work())
        .reads("rayon", move |_| rayon::broadcast(|_| work())[0])
        .run()
        .unwrap();
    let found = &results.experiments[0];
    let cores = found.machine.as_ref().unwrap().cores;
    assert_eq!([0, 1].map(|place| found.series[place].threads), [1, cores]);
    assert!(found.series.iter().all(|series| series.points[0].cpu_s > Some(0.0)));
    let text = results.to_string();
    assert_eq!(text.contains("parallel_of"), cores > 1, "{text}");
    assert!(text.contains("÷ fastest") && !text.contains("can't tell"), "{text}");
}
