//! One line of the table: a ratio against its target.

use recurve::{Estimate, Measurement};

pub(crate) struct Row {
    pub(crate) kernel: String,
    /// The variant that the kernel is held against.
    pub(crate) peer: String,
    pub(crate) target: Target,
    /// How many times quicker than its peer the kernel is.
    pub(crate) speedup: Estimate,
}

#[derive(Clone, Copy)]
pub(crate) enum Target {
    /// At least this many times as quick as the peer.
    AtLeast(f64),
    /// At most this many times the peer's time.
    TimeAtMost(f64),
    /// As quick as the peer, to within this.
    Level(f64),
    None,
}

impl Row {
    /// `ours` against `peer` at the size where `ours` does worst.
    pub(crate) fn new(
        kernel: &str,
        run: &Measurement,
        ours: &str,
        peer: &str,
        target: Target,
    ) -> Self {
        let [ours, theirs] = [ours, peer].map(|name| run.variant(name).expect("the variant ran"));
        let ratios =
            ours.points.iter().filter_map(|p| Some((p.n, ours.speedup_over(theirs, p.n)?)));
        let badness = |ratio: f64| match target {
            Target::Level(_) => (ratio - 1.0).abs(),
            _ => -ratio,
        };
        let worst = ratios.max_by(|a, b| badness(a.1.value).total_cmp(&badness(b.1.value)));
        let (n, speedup) = worst.expect("both variants reached a size");
        let kernel = match (ours.points.len(), ours.points.last()) {
            (2.., Some(last)) => {
                format!("{kernel}, worst of n = {} to {}: {n}", ours.points[0].n, last.n)
            }
            _ => kernel.into(),
        };
        Self { kernel, peer: peer.into(), target, speedup }
    }
}

pub(crate) const HEADER: &str =
    "| Kernel | Against | Measured (95%) | Target | Met |\n|---|---|--:|--:|---|";

impl std::fmt::Display for Row {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Estimate { value, low, high, .. } = self.speedup;
        let quicker = format!("{value:.2}× ({low:.2}–{high:.2})");
        let (measured, target, met) = match self.target {
            Target::AtLeast(least) => (quicker, format!("≥ {least}×"), Some(value >= least)),
            Target::TimeAtMost(most) => {
                let time =
                    format!("{:.2}× its time ({:.2}–{:.2})", 1.0 / value, 1.0 / high, 1.0 / low);
                (time, format!("≤ {most}×"), Some(1.0 / value <= most))
            }
            Target::Level(margin) => {
                (quicker, format!("1 ± {margin}"), Some((value - 1.0).abs() <= margin))
            }
            Target::None => (quicker, String::new(), None),
        };
        let met = met.map_or("", |met| if met { "yes" } else { "**no**" });
        write!(f, "| {} | {} | {measured} | {target} | {met} |", self.kernel, self.peer)
    }
}
