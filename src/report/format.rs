//! The kinds of file that a user may ask for.

/// A kind of file that is drawn from results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The plots, which are always written with the `plots` feature.
    Svg,
    /// The plots at 300 dots an inch. It needs the `plots` feature.
    Png,
    /// The samples, and the table by size.
    Csv,
    /// The findings and the tables as Markdown.
    Md,
}

impl Format {
    pub(crate) const ALL: [Self; 4] = [Self::Svg, Self::Png, Self::Csv, Self::Md];

    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Svg => "svg",
            Self::Png => "png",
            Self::Csv => "csv",
            Self::Md => "md",
        }
    }
}
