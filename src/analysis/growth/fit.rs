//! The evidence for one law of growth: its likelihood, averaged over the lower-order terms and the
//! fixed overhead that may go with it.

use std::f64::consts::LN_2;

use super::curve::Sample;
use super::drift::{Step, ln_likelihood};
use super::habits::Habits;
use crate::results::Class;

/// The logarithm of overhead over work at the first size is tried from here up, in these steps.
const LEAST_OVERHEAD: f64 = -1.75;
const OVERHEAD_STEP: f64 = 0.5;

/// Work that stays under this part of the time is not seen at all: the series is constant.
const LEAST_WORK_SHARE: f64 = 0.15;

/// Evidence that is this far below the best, in natural logarithms, changes no verdict.
pub(super) const MARGIN: f64 = 9.0;

pub(super) const IMPOSSIBLE: f64 = f64::NEG_INFINITY;

/// `n^power log^logs n · e^(rate·n)`. Unlike a `Class`, it may shrink and is not rounded.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Law {
    pub(super) power: f64,
    pub(super) logs: f64,
    pub(super) rate: f64,
}

/// A lower-order term: levels added to log n, or a multiple of the law at the first size that
/// fades against it as `n^-fades`.
#[derive(Clone, Copy, Debug, Default)]
struct Lesser {
    levels: f64,
    multiple: f64,
    fades: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Fit {
    pub(super) ln_evidence: f64,
    /// The part of it that comes from curves with little or no overhead.
    pub(super) ln_bare_evidence: f64,
    /// The odds against the law for the speed that it needs. They weigh on the choice of a class,
    /// but must not bend the estimate of a power.
    pub(super) ln_haste: f64,
    /// The data as the likeliest curve explains it.
    pub(super) steps: Vec<Step>,
}

pub(super) fn ln_sum(a: f64, b: f64) -> f64 {
    if a.min(b) == IMPOSSIBLE { a.max(b) } else { a.max(b) + (-(a - b).abs()).exp().ln_1p() }
}

/// Whether a fixed overhead is enough of the first size's cost to speak of.
pub(super) fn has_overhead(steps: &[Step]) -> bool {
    steps[0].work_share < 0.5
}

/// Calls `score` on `start`, then on either side of it within `0..count`, for as long as scores
/// stay within `slack` of the best.
pub(super) fn explore(start: usize, count: usize, slack: f64, mut score: impl FnMut(usize) -> f64) {
    let mut best = score(start);
    let mut goes_on = |i: usize| {
        let score = score(i);
        best = best.max(score);
        score > best - slack
    };
    (start + 1..count).all(&mut goes_on);
    (0..start).rev().all(goes_on);
}

impl Law {
    pub(super) fn of(class: Class) -> Self {
        Self { power: class.power(), logs: class.logs(), rate: class.base().ln() }
    }

    /// The lower-order terms that commonly go with this law.
    fn lower_terms(self, curve: &[Sample]) -> Vec<Lesser> {
        let (first, last) = (curve[0].n as f64, curve[curve.len() - 1].n as f64);
        if self.logs > 0.0 {
            // A base case saves a few levels, and copies or calls cost a few more. Without a power
            // of n, more levels are an overhead.
            let apt =
                |levels: &f64| first.log2() + levels >= 2.0 && (*levels < 0.0 || self.power > 0.0);
            let more = |levels: f64| Lesser { levels, ..Lesser::default() };
            [-3.0, 4.0, 12.0].into_iter().filter(apt).map(more).collect()
        } else if self.power > 1.3 {
            [0.3, 1.0, 3.0].map(|multiple| Lesser { multiple, fades: 1.0, levels: 0.0 }).to_vec()
        } else if self.power == 1.0 {
            // A scan pays for its rare events, of which a random walk has about sqrt n. That must
            // be over by the last size, or sqrt n itself would pass for linear.
            let over = |multiple: &f64| multiple * (first / last).sqrt() < 0.2;
            let events = |multiple: f64| Lesser { multiple, fades: 0.5, levels: 0.0 };
            [2.0, 6.0, 16.0].into_iter().filter(over).map(events).collect()
        } else {
            Vec::new()
        }
    }

    fn plain(self, lesser: Lesser, curve: &[Sample], habits: &Habits) -> Plain {
        let Lesser { levels, multiple, fades } = lesser;
        let first = curve[0].n as f64;
        let at = |n: f64| {
            let lesser = (n.log2().max(1.0) + levels).powf(self.logs)
                * (1.0 + multiple * (first / n).powf(fades));
            self.rate * (n - first) + self.power * n.ln() + lesser.ln()
        };
        let ln_work: Vec<f64> = curve.iter().map(|sample| at(sample.n as f64)).collect();
        let step = |(i, sample): (usize, &Sample)| {
            let before = i.saturating_sub(1);
            let by_size = (sample.n as f64 / curve[before].n as f64).ln();
            let by_work = habits.work_doublings * (ln_work[i] - ln_work[before]);
            let doublings = by_size.max(by_work) / LN_2;
            Step { residual: sample.ln_cost, scatter: sample.scatter, doublings, work_share: 1.0 }
        };
        Plain {
            work: ln_work.iter().map(|ln| (ln - ln_work[0]).min(700.0).exp()).collect(),
            steps: curve.iter().enumerate().map(step).collect(),
        }
    }

    /// A quick measure of misfit: how far the residuals travel at the best overhead.
    pub(super) fn travel(self, curve: &[Sample], habits: &Habits) -> f64 {
        let plain = self.plain(Lesser::default(), curve, habits);
        plain.travel(0.0).min(plain.best_overhead().map_or(f64::MAX, |(_, travel)| travel))
    }

    /// The odds against this law because its operations would be faster than a processor's.
    fn ln_haste(self, last: &Sample, work_share: f64, habits: &Habits) -> f64 {
        let n = last.n as f64;
        // Nested loops visit a triangle or a tetrahedron, not the whole square or cube.
        let ln_operations = self.power * n.ln() + self.logs * n.log2().max(1.0).ln()
            - (self.power - 1.0).max(0.0) * 3.0_f64.ln();
        let excess = habits.fastest.ln() + ln_operations - last.ln_cost - work_share.ln();
        // n may count bits, so there is a limit to what this can say.
        habits.too_fast * excess.clamp(0.0, 10.0)
    }

    /// The evidence for this law; `None` if no curve of it reaches `floor`.
    pub(super) fn weigh(self, curve: &[Sample], habits: &Habits, floor: f64) -> Option<Fit> {
        let (mut ln_evidence, mut ln_bare_evidence) = (IMPOSSIBLE, IMPOSSIBLE);
        let (mut most, mut likeliest) = (IMPOSSIBLE, Vec::new());
        let mut add = |steps: Vec<Step>, ln_prior: f64| {
            let floor = floor.max(most - 0.6 * MARGIN) - ln_prior;
            let evidence = ln_prior + ln_fitness(&steps, habits, floor);
            ln_evidence = ln_sum(ln_evidence, evidence);
            if !has_overhead(&steps) {
                ln_bare_evidence = ln_sum(ln_bare_evidence, evidence);
            }
            if evidence > most {
                (most, likeliest) = (evidence, steps);
            }
            evidence
        };
        let lower = self.lower_terms(curve);
        let alone = -(habits.lower_order * lower.len() as f64).ln_1p();
        let lower = lower.into_iter().map(|term| (term, alone + habits.lower_order.ln()));
        let odds =
            if habits.may_be_start_up(&curve[0]) { habits.start_up } else { habits.overhead };
        for (term, ln_prior) in [(Lesser::default(), alone)].into_iter().chain(lower) {
            let plain = self.plain(term, curve, habits);
            add(plain.steps(0.0), ln_prior);
            let Some((start, _)) = plain.best_overhead() else { continue };
            explore(start, plain.overheads(), 3.0, |i| {
                let steps = plain.steps(overhead(i));
                let seen = steps[steps.len() - 1].work_share.powf(habits.hidden);
                add(steps, ln_prior + (odds * OVERHEAD_STEP * seen).ln())
            });
        }
        let ln_haste = self.ln_haste(&curve[curve.len() - 1], likeliest.last()?.work_share, habits);
        Some(Fit { ln_evidence, ln_bare_evidence, ln_haste, steps: likeliest })
    }
}

/// The log-likelihood over all climates, scaled by the trust in it; −∞ if it is below `floor`.
fn ln_fitness(steps: &[Step], habits: &Habits, floor: f64) -> f64 {
    let floor = floor / habits.trust;
    let all = habits.climates.iter().fold(IMPOSSIBLE, |sum, climate| {
        let (ln_weight, floor) = (climate.weight.ln(), floor.max(sum - 3.0));
        ln_sum(sum, ln_weight + ln_likelihood(steps, habits, climate, floor - ln_weight))
    });
    habits.trust * all
}

/// The `i`th overhead that is tried, as a multiple of the work at the first size.
fn overhead(i: usize) -> f64 {
    (LEAST_OVERHEAD + OVERHEAD_STEP * i as f64).exp()
}

/// A curve before any overhead is added.
struct Plain {
    /// The work at each size, where that at the first is 1.
    work: Vec<f64>,
    steps: Vec<Step>,
}

impl Plain {
    fn steps(&self, overhead: f64) -> Vec<Step> {
        let with = |(step, work): (&Step, &f64)| Step {
            residual: step.residual - (work + overhead).ln(),
            work_share: work / (work + overhead),
            ..*step
        };
        self.steps.iter().zip(&self.work).map(with).collect()
    }

    /// How far the residuals go up and down in all. Caches make the way up the more common one.
    fn travel(&self, overhead: f64) -> f64 {
        let leg = |(steps, work): (&[Step], &[f64])| {
            let rise = steps[1].residual - steps[0].residual;
            let change = rise - ((work[1] + overhead) / (work[0] + overhead)).ln();
            (0.5 * change).max(-change)
        };
        self.steps.windows(2).zip(self.work.windows(2)).map(leg).sum()
    }

    /// How many overheads leave some of the work to be seen.
    fn overheads(&self) -> usize {
        let last = self.work[self.work.len() - 1];
        let largest = (last * (1.0 / LEAST_WORK_SHARE - 1.0)).ln();
        if last > 1.0 {
            (((largest - LEAST_OVERHEAD) / OVERHEAD_STEP) as usize).min(120)
        } else {
            0
        }
    }

    /// The overhead at which the residuals travel least, and that distance.
    fn best_overhead(&self) -> Option<(usize, f64)> {
        let mut best = (0, f64::MAX);
        for i in 0..self.overheads() {
            match self.travel(overhead(i)) {
                travel if travel < best.1 => best = (i, travel),
                travel if travel > best.1 + 0.3 => break,
                _ => {}
            }
        }
        (best.1 < f64::MAX).then_some(best)
    }
}
