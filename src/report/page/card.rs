//! The answer of one experiment: how it grows, what makes it faster, and one plot.

use super::html;
use crate::report::escape::markup;
use crate::report::reading::featured;
use crate::report::style::Reference;
use crate::report::{findings, forecasts, notes, plot};
use crate::results::{Measurement, Series, store};

/// A card that links to the section `id`. Its sentences are those of the section.
pub(super) fn of(measurement: &Measurement, id: &str, reference: Reference) -> String {
    let featured = featured(measurement);
    let item = |sentence: String| format!("<li>{}</li>\n", html::text(&sentence));
    // What stands above the plot is short, so that a phone shows the plot without scrolling.
    let mut above: String = featured.iter().map(|series| verdict(series)).collect();
    let first =
        findings::main_speedup(measurement).into_iter().chain(findings::failures(measurement));
    above.extend(first.map(item));
    let forecasts = featured.iter().filter_map(|series| forecast(measurement, series));
    let others = forecasts.chain(findings::memory(&featured)).chain(findings::fastest(measurement));
    let mut below: String = others.chain(measurement.reading.clone()).map(item).collect();
    let warning =
        |warning: String| format!("<li class=\"warning\">{}</li>\n", html::text(&warning));
    below.extend(notes::warnings(measurement).into_iter().map(warning));
    let figure = plot::card(measurement, &featured, reference).map(|chart| {
        let svg = chart.small_picture().without_tips().svg();
        html::figure(&store::stem(measurement), &chart, &svg, None)
    });
    format!(
        "<article class=\"card\">\n<h2><a href=\"#{id}\">{}</a></h2>\n<ul>\n{above}</ul>\n{}\
         <ul>\n{below}</ul>\n</article>\n",
        markup(&measurement.title()),
        figure.unwrap_or_default()
    )
}

fn forecast(measurement: &Measurement, series: &Series) -> Option<String> {
    let n = forecasts::next_size(measurement, series).filter(|_| !series.has_failed())?;
    Some(forecasts::at(measurement, series, n))
}

fn verdict(series: &Series) -> String {
    let basis = Some(&series.verdict.basis).filter(|_| series.verdict.best.is_some());
    format!(
        "<li class=\"verdict\">{} <strong>{}</strong>{}</li>\n",
        markup(&series.variant),
        html::text(&findings::claim(series)),
        basis.map(|basis| format!(" <small>({})</small>", html::text(basis))).unwrap_or_default()
    )
}
