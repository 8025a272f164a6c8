//! What the user says where a guess would be unsafe.

use crate::import::text::Mark;

/// How to read timings. Everything that is not given is recognised from the file.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(about = None, long_about = None)]
#[group(id = "import")]
pub(crate) struct Options {
    /// The column, parameter or benchmark argument that holds n: its name, or its number from 1
    #[arg(long, value_name = "COLUMN")]
    pub(crate) size_column: Option<String>,
    /// The column of times; repeat the flag for a table with a column a variant
    #[arg(long, value_name = "COLUMN")]
    pub(crate) time_column: Vec<String>,
    /// The column or hyperfine parameter that names the variant
    #[arg(long, value_name = "COLUMN")]
    pub(crate) variant_column: Option<String>,
    /// The unit of times that state none: ns, us, ms, s, min or h
    #[arg(long, value_parser = parse_unit)]
    pub(crate) unit: Option<f64>,
    /// The decimal mark, for a table in which 1,234 or 1.234 could be read both ways
    #[arg(long, value_name = "MARK")]
    pub(crate) decimal_mark: Option<Mark>,
}

fn parse_unit(text: &str) -> Result<f64, &'static str> {
    crate::import::text::seconds_in(text).ok_or("expected ns, us, ms, s, min or h")
}
