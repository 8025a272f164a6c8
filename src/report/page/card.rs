//! The answer of one experiment: how it grows, what makes it quicker, and one plot.

use crate::report::crossovers::{self, Pair};
use crate::report::escape::markup;
use crate::report::reading::{headline, solvers};
use crate::report::style::Reference;
use crate::report::{findings, plot};
use crate::results::{Measurement, Series};
use crate::units::{self, three_digits};

/// Up to this many variants make a clean plot together, if none of them is the headline.
const MOST_FEATURED: usize = 3;

/// A card that links to the section `id`.
pub(super) fn of(measurement: &Measurement, id: &str, reference: Reference) -> String {
    let featured = featured(measurement);
    let mut items: String = featured.iter().map(|series| verdict(series)).collect();
    let mut sentences = findings::failures(measurement);
    let lead = featured.first();
    sentences.extend(lead.and_then(|series| speedup(measurement, series)));
    sentences.extend(lead.and_then(|series| gain(measurement, series)));
    let crossover = crossovers::ranked(measurement).into_iter().next();
    let crossover = crossover.filter(|(pair, _)| *pair == Pair::WithHeadline);
    sentences
        .extend(crossover.map(|(_, crossover)| crossovers::words(measurement, crossover) + "."));
    items.extend(sentences.iter().map(|sentence| format!("<li>{}</li>\n", markup(sentence))));
    if !measurement.warnings.is_empty() {
        let count = units::plural(measurement.warnings.len() as u64, "warning");
        items += &format!("<li><a href=\"#{id}\">Mind {count}.</a></li>\n");
    }
    format!(
        "<article class=\"card\">\n<h2><a href=\"#{id}\">{}</a></h2>\n<ul>\n{items}</ul>\n{}</article>\n",
        markup(&measurement.title()),
        plot::card(measurement, &featured, reference).map(|plot| plot.svg()).unwrap_or_default()
    )
}

fn featured(measurement: &Measurement) -> Vec<&Series> {
    let solvers = solvers(measurement);
    let is_named = solvers.iter().any(|s| Some(&s.variant) == measurement.headline.as_ref());
    if is_named || solvers.len() > MOST_FEATURED {
        return Vec::from_iter(headline(measurement));
    }
    solvers
}

fn verdict(series: &Series) -> String {
    let basis = Some(&series.verdict.basis).filter(|_| series.verdict.best.is_some());
    format!(
        "<li class=\"verdict\">{} <strong>{}</strong>{}</li>\n",
        markup(&series.variant),
        markup(&findings::claim(series)),
        basis.map(|basis| format!(" <small>({})</small>", markup(basis))).unwrap_or_default()
    )
}

/// What threads buy: for `lead` or its parallel form if that ran, and else for the first that did.
fn speedup(measurement: &Measurement, lead: &Series) -> Option<String> {
    let parallel = || measurement.contenders().filter(|s| s.threads > 1 && s.speedup.is_some());
    let own = parallel().find(|series| series.baseline.as_ref() == Some(&lead.variant));
    let series = own.or_else(|| parallel().next())?;
    let speedup = series.speedup?;
    let whose = if own.is_some() { String::new() } else { format!(" of {}", series.variant) };
    let (gain, n) = (speedup.estimate.value, units::size(speedup.n));
    Some(format!("Speed-up{whose} {gain:.2}× on {} threads, at n = {n}.", series.threads))
}

/// How far `lead` is from the best, if that is clearly another variant.
fn gain(measurement: &Measurement, lead: &Series) -> Option<String> {
    let ranked = findings::ranking(measurement)?.1;
    let (best, rival) = match &ranked[..] {
        [best, second, ..] if best.variant == lead.variant => (best, *second),
        [best, ..] => (best, lead),
        [] => return None,
    };
    let (n, gain) = best.last_speedup_over(rival).filter(|_| best.timed == rival.timed)?;
    let is_said = best.baseline.as_ref() == Some(&rival.variant);
    (gain.low > 1.0 && !is_said).then(|| {
        let (n, gain) = (units::size(n), three_digits(gain.value));
        format!("{} is the fastest: {gain}× as fast as {} at n = {n}.", best.variant, rival.variant)
    })
}
