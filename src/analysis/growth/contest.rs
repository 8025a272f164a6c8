//! All classes against each other: the usual ones, a free power and a free base.

use super::curve::Sample;
use super::drift::Step;
use super::fit::{Fit, IMPOSSIBLE, Law, MARGIN, explore, has_overhead, ln_sum};
use super::habits::Habits;
use crate::analysis::stats::median;
use crate::results::{Class, Estimate};

/// The usual classes, and how often each is expected. Those with an extra logarithm are hard to
/// tell from a cache, so they need good evidence.
pub(super) const USUAL: [(Class, f64); 13] = [
    (Class::CONSTANT, 0.6),
    (Class::LOG_N, 0.6),
    (Class::whole(0, 2), 0.01),
    (Class::SQRT_N, 0.2),
    (Class::N, 1.25),
    (Class::N_LOG_N, 1.0),
    (Class::whole(1, 2), 0.02),
    (Class::N_SQUARED, 1.0),
    (Class::whole(2, 1), 0.03),
    (Class::N_CUBED, 0.5),
    (Class::whole(4, 0), 0.05),
    (Class::TWO_TO_THE_N, 1.0),
    (Class::whole_base(3), 0.2),
];

pub(super) fn is_common(class: Class) -> bool {
    USUAL.iter().any(|&(usual, prior)| usual == class && prior >= 0.2)
}

/// Nobody measures a polynomial only up to such a size, or an exponential much beyond it.
const SMALL_SIZE: u64 = 50;
const SMALL_SIZE_ODDS: f64 = 10.0;

/// A law whose residuals travel this much further than the best law's has no chance.
const DETOUR: f64 = 4.0;

/// A class in the contest.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) class: Class,
    pub(super) free: bool,
    /// The logarithm of prior times evidence.
    pub(super) score: f64,
    pub(super) steps: Vec<Step>,
}

/// A class with a number to fit.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Family {
    /// `n^x`
    Power,
    /// `e^(x·n)`
    Rate,
}

/// The fits of a family, on an even grid.
pub(super) struct Scan {
    family: Family,
    step: f64,
    fits: Vec<(f64, Fit)>,
}

pub(super) struct Contest {
    /// Best first.
    pub(super) entries: Vec<Entry>,
    pub(super) powers: Scan,
    pub(super) rates: Scan,
}

impl Contest {
    /// `curve` has at least three sizes.
    pub(super) fn new(curve: &[Sample], habits: &Habits) -> Self {
        // The likeliest go first, so that the others can be given up early.
        let mut usual =
            USUAL.map(|(class, prior)| (Law::of(class).travel(curve, habits), class, prior));
        usual.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut entries, mut most) = (Vec::new(), IMPOSSIBLE);
        for &(_, class, prior) in usual.iter().filter(|(travel, ..)| *travel <= usual[0].0 + DETOUR)
        {
            let floor = most - MARGIN - prior.ln();
            if let Some(fit) = Law::of(class).weigh(curve, habits, floor) {
                let score = prior.ln() + fit.ln_evidence - fit.ln_haste;
                most = most.max(score);
                entries.push(Entry { class, free: false, score, steps: fit.steps });
            }
        }
        let [powers, rates] = [Family::Power, Family::Rate].map(|f| f.scan(curve, habits, most));
        entries.extend([&powers, &rates].into_iter().filter_map(Scan::entry));
        if curve[curve.len() - 1].n <= SMALL_SIZE {
            let exponential = entries.iter_mut().filter(|entry| entry.class.is_exponential());
            exponential.for_each(|entry| entry.score += SMALL_SIZE_ODDS.ln());
        }
        entries.sort_by(|a, b| b.score.total_cmp(&a.score));
        Self { entries, powers, rates }
    }
}

impl Family {
    fn law(self, x: f64) -> Law {
        match self {
            Self::Power => Law { power: x, ..Law::default() },
            Self::Rate => Law { rate: x, ..Law::default() },
        }
    }

    /// Evenly spaced values around the slope of the larger sizes, and their spacing. That slope is
    /// one of them: for exact data, the one.
    fn grid(self, curve: &[Sample]) -> (Vec<f64>, f64) {
        let x = |sample: &Sample| match self {
            Self::Power => (sample.n as f64).ln(),
            Self::Rate => sample.n as f64,
        };
        let slope = |a: &Sample, b: &Sample| (b.ln_cost - a.ln_cost) / (x(b) - x(a));
        let upper = &curve[(curve.len() / 2).min(curve.len() - 3)..];
        let centre = median(upper.windows(3).map(|three| slope(&three[0], &three[2])));
        let kink =
            |s: &[Sample]| (slope(&s[0], &s[1]) - slope(&s[0], &s[2])) * (x(&s[1]) - x(&s[0]));
        let roughness = median(curve.windows(3).map(|three| kink(three).abs())).unwrap_or(0.0);
        // Over the whole range, neighbours part by 10%, or by as much as the noise can hide.
        let step = (0.1 + 2.5 * roughness) / (x(&curve[curve.len() - 1]) - x(&curve[0]));
        let (centre, (step, limits)) = (
            centre.unwrap_or(0.0),
            match self {
                Self::Power => (step.clamp(0.012, 0.15), -1.0..=8.0),
                Self::Rate => (step.min(0.1), 0.002..=5.0),
            },
        );
        let values = (-30..=40).map(|i| centre + step * f64::from(i));
        (values.filter(|x| limits.contains(x)).collect(), step)
    }

    /// The fits that matter, if any come near `rival`, the best score so far.
    fn scan(self, curve: &[Sample], habits: &Habits, rival: f64) -> Scan {
        let (values, step) = self.grid(curve);
        // A power describes even a class that it fits badly, such as log n.
        let floor = if self == Self::Power { IMPOSSIBLE } else { rival - 2.0 * MARGIN };
        // The quick measure can be fooled by noise, so every few values are weighed as well.
        let travel = |i: usize| (self.law(values[i]).travel(curve, habits), i);
        let quick = (0..values.len()).step_by(2).map(travel).min_by(|a, b| a.0.total_cmp(&b.0));
        let (mut start, mut most, mut fits) = (None, floor, Vec::new());
        for i in quick.map(|(_, i)| i).into_iter().chain((0..values.len()).step_by(6)) {
            let fit = self.law(values[i]).weigh(curve, habits, most);
            if let Some(fit) = fit.filter(|fit| fit.ln_evidence > most) {
                (start, most) = (Some(i), fit.ln_evidence);
            }
        }
        if let Some(start) = start {
            explore(start, values.len(), 5.0, |i| {
                let fit = self.law(values[i]).weigh(curve, habits, most - MARGIN);
                let evidence = fit.as_ref().map_or(IMPOSSIBLE, |fit| fit.ln_evidence);
                most = most.max(evidence);
                fits.extend(fit.map(|fit| (values[i], fit)));
                evidence
            });
        }
        fits.sort_by(|a, b| a.0.total_cmp(&b.0));
        Scan { family: self, step, fits }
    }

    /// How often a free class is expected, for each unit of `x`.
    fn density(self, x: f64) -> f64 {
        match self {
            // Few algorithms have such a power, and many have a cache or a logarithm that mimics it.
            Self::Power if x < 0.3 => 1e-4 * f64::from(x > 0.1),
            Self::Power if x > 3.0 || !(0.35..0.9).contains(&x.fract()) => 0.01,
            Self::Power if !(1.0..1.7).contains(&x) => 0.15,
            Self::Power => 0.4,
            Self::Rate => (x / 0.2).min(1.0),
        }
    }
}

impl Scan {
    /// The family as one class, at its likeliest value.
    fn entry(&self) -> Option<Entry> {
        let weight = |x: f64, fit: &Fit| {
            (self.family.density(x) * self.step).ln() + fit.ln_evidence - fit.ln_haste
        };
        let weights = self.fits.iter().map(|(x, fit)| (weight(*x, fit), fit));
        let score = weights.clone().map(|(weight, _)| weight).fold(IMPOSSIBLE, ln_sum);
        let steps = weights.max_by(|a, b| a.0.total_cmp(&b.0))?.1.steps.clone();
        let x = self.estimate(&steps)?.value;
        let class = match self.family {
            Family::Power => Class::polynomial(x, 0.0),
            Family::Rate => Class::exponential(x.exp()),
        };
        Some(Entry { class: class.filter(|_| score.is_finite())?, free: true, score, steps })
    }

    /// The power or rate, with no value favoured. It allows for an overhead only if the shape that
    /// it is to describe has one: otherwise any power at all could hide behind a flat series.
    pub(super) fn estimate(&self, shape: &[Step]) -> Option<Estimate> {
        let evidence =
            |fit: &Fit| if has_overhead(shape) { fit.ln_evidence } else { fit.ln_bare_evidence };
        let total = self.fits.iter().map(|(_, fit)| evidence(fit)).fold(IMPOSSIBLE, ln_sum);
        let quantile = |mut below: f64| {
            self.fits.iter().find_map(|(x, fit)| {
                let mass = (evidence(fit) - total).exp();
                below -= mass;
                (below <= 0.0).then(|| x + self.step * (0.5 + below / mass))
            })
        };
        Some(Estimate { value: quantile(0.5)?, low: quantile(0.025)?, high: quantile(0.975)? })
    }
}
