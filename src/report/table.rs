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
    /// A sentence that explains the title; empty if it needs none.
    pub(super) meaning: &'static str,
}

impl Column {
    pub(super) fn new(title: &str, numeric: bool, cells: Vec<String>) -> Self {
        Self { title: title.into(), numeric, cells, meaning: "" }
    }

    pub(super) fn meaning(self, meaning: &'static str) -> Self {
        Self { meaning, ..self }
    }

    /// A column in which figures may be missing; `None` if all of them are.
    pub(super) fn sparse(title: &str, numeric: bool, cells: Vec<Option<String>>) -> Option<Self> {
        cells.iter().any(Option::is_some).then(|| {
            let cells = cells.into_iter().map(|cell| cell.unwrap_or_else(|| NONE.into()));
            Self::new(title, numeric, cells.collect())
        })
    }
}

impl Table {
    /// The titles that need explaining, each with its sentence.
    pub(super) fn meanings(&self) -> Vec<(&str, &str)> {
        let explained = self.columns.iter().filter(|column| !column.meaning.is_empty());
        explained.map(|column| (column.title.as_str(), column.meaning)).collect()
    }

    /// The same as lines of text: `time: The time of one call…`.
    pub(super) fn explanations(&self) -> Vec<String> {
        self.meanings().iter().map(|(title, meaning)| format!("{title}: {meaning}")).collect()
    }

    /// The table without those sentences, where it follows another with the same columns.
    #[cfg(feature = "plots")]
    pub(super) fn unexplained(mut self) -> Self {
        self.columns.iter_mut().for_each(|column| column.meaning = "");
        self
    }

    pub(super) fn rows(&self) -> usize {
        self.columns.first().map_or(0, |column| column.cells.len())
    }
}
