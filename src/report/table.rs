//! A table, before it is set as text, Markdown or HTML.

/// Marks a cell that has no figure.
const NONE: &str = "–";

pub(super) struct Table {
    pub(super) columns: Vec<Column>,
    /// Sentences for below the table.
    pub(super) notes: Vec<String>,
}

pub(super) struct Column {
    pub(super) title: String,
    /// It is set flush right.
    pub(super) numeric: bool,
    pub(super) cells: Vec<String>,
}

impl Column {
    pub(super) fn new(title: &str, numeric: bool, cells: Vec<String>) -> Self {
        Self { title: title.into(), numeric, cells }
    }

    /// A column with gaps; none at all if it has nothing but gaps.
    pub(super) fn sparse(title: &str, numeric: bool, cells: Vec<Option<String>>) -> Option<Self> {
        cells.iter().any(Option::is_some).then(|| {
            let cells = cells.into_iter().map(|cell| cell.unwrap_or_else(|| NONE.into()));
            Self::new(title, numeric, cells.collect())
        })
    }
}

impl Table {
    pub(super) fn rows(&self) -> usize {
        self.columns.first().map_or(0, |column| column.cells.len())
    }
}
