//! One line of a table: how many times as fast as a peer a kernel is.

use recurve::{Estimate, Measurement};

pub(crate) struct Row {
    pub(crate) kernel: String,
    /// What the kernel is compared with.
    pub(crate) peer: String,
    /// The ratio at each size, from the smallest.
    speedups: Vec<(u64, Estimate)>,
}

impl Row {
    /// The variant `ours` against the variant `peer`, with one figure for each size of the run.
    pub(crate) fn new(kernel: &str, run: &Measurement, ours: &str, peer: &str) -> Self {
        Self::against_quickest(kernel, run, ours, &[peer])
    }

    /// The variant `ours` against whichever of `peers` is the quickest at each size.
    pub(crate) fn against_quickest(
        kernel: &str,
        run: &Measurement,
        ours: &str,
        peers: &[&str],
    ) -> Self {
        let variant = |name| run.variant(name).expect("the variant ran");
        let at = |n: u64| {
            let ratios = peers.iter().map(|peer| variant(ours).speedup_over(variant(peer), n));
            let ratios = ratios.map(|ratio| ratio.expect("every variant reached every size"));
            (n, ratios.min_by(|a, b| a.value.total_cmp(&b.value)).expect("there is a peer"))
        };
        let speedups = variant(ours).points.iter().map(|point| at(point.n)).collect();
        Self { kernel: kernel.into(), peer: peers.join(" or "), speedups }
    }

    /// Keeps only the size at which the kernel does worst.
    pub(crate) fn worst(mut self) -> Self {
        self.speedups.sort_by(|a, b| a.1.value.total_cmp(&b.1.value));
        self.speedups.truncate(1);
        self
    }

    /// Adds the figures of a row for larger sizes.
    pub(crate) fn followed_by(mut self, larger: Self) -> Self {
        self.speedups.extend(larger.speedups);
        self
    }

    /// The figures as the manual has them.
    pub(crate) fn cell(&self) -> String {
        Vec::from_iter(self.speedups.iter().map(|(_, ratio)| figure(ratio.value))).join(", ")
    }
}

/// A ratio in Markdown: bold if it is a loss.
pub(crate) fn figure(ratio: f64) -> String {
    let figure = format!("{ratio:.2}");
    if figure.starts_with("0.") { format!("**{figure}**") } else { figure }
}

pub(crate) const HEADER: &str = "| Work | Peer | Times as fast (95% interval) |\n|---|---|---|";

impl std::fmt::Display for Row {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let figure = |(n, Estimate { value, low, high, .. }): &(u64, Estimate)| {
            format!("{value:.2} ({low:.2}–{high:.2}) at n = {n}")
        };
        let figures = Vec::from_iter(self.speedups.iter().map(figure)).join("; ");
        write!(f, "| {} | {} | {figures} |", self.kernel, self.peer)
    }
}
