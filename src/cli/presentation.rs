//! The flags that choose tables and files, which `run`, `time`, `fit` and `report` share.

use crate::report::{Format, Layout};

#[derive(clap::Args)]
pub(super) struct Formats {
    /// More files to write: PNG plots, the samples and the table by size as CSV, Markdown
    #[arg(long = "format", value_name = "FORMAT", value_delimiter = ',', default_value = "svg")]
    pub(super) list: Vec<Format>,
}

/// Which tables a command prints.
#[derive(clap::Args)]
pub(super) struct Tables {
    /// Also print a table with a row for each n [default for one or two series]
    #[arg(long)]
    by_size: bool,
    /// Print every column, note and crossover, even beyond 100 characters a line
    #[arg(long)]
    wide: bool,
}

impl Tables {
    pub(super) fn layout(&self) -> Layout {
        Layout { by_size: self.by_size, wide: self.wide, ..Layout::default() }
    }
}

impl clap::ValueEnum for Format {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<clap::builder::PossibleValue> {
        Some(self.extension().into())
    }
}
