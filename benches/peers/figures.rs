//! Writes the tables of docs/figures.md.
//!
//! A table follows the comment `<!-- peers: NAME -->`. It has one column of figures for each machine
//! and instruction set. A run fills in its own column, and leaves the others as they are.

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/figures.md");

/// The work, the peer and the figures of one row.
pub(crate) type Line = [String; 3];

/// Puts `lines` in the `column` of the table `name`. If they are the `whole` table, rows that are no
/// longer measured are dropped.
pub(crate) fn write(name: &str, column: &str, lines: &[Line], whole: bool) -> std::io::Result<()> {
    let page = std::fs::read_to_string(PAGE)?;
    let marker = format!("<!-- peers: {name} -->\n");
    let Some((before, rest)) = page.split_once(&marker) else {
        return Err(std::io::Error::other(format!("{PAGE} lacks the line {}", marker.trim())));
    };
    let old = rest.split_inclusive('\n').take_while(|line| line.starts_with('|'));
    let (old, after) = rest.split_at(old.map(str::len).sum());
    let mut table = Table::parse(old);
    table.fill(column, lines, whole);
    std::fs::write(PAGE, format!("{before}{marker}{}{after}", table.markdown()))
}

struct Table {
    header: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl Table {
    fn parse(markdown: &str) -> Self {
        let cells = |line: &str| {
            Vec::from_iter(line.trim_matches('|').split('|').map(|cell| cell.trim().to_owned()))
        };
        let mut lines = markdown.lines().map(cells);
        let header = lines.next().unwrap_or_else(|| vec!["Work".into(), "Peer".into()]);
        Self { header, rows: lines.skip(1).collect() }
    }

    fn fill(&mut self, column: &str, lines: &[Line], whole: bool) {
        let column = self.header.iter().position(|name| name == column).unwrap_or_else(|| {
            self.header.push(column.into());
            self.header.len() - 1
        });
        for line in lines {
            if !self.rows.iter().any(|row| row[..2] == line[..2]) {
                self.rows.push(line[..2].to_vec());
            }
        }
        let place = |row: &[String]| lines.iter().position(|line| row[..2] == line[..2]);
        for row in &mut self.rows {
            row.resize(self.header.len(), String::new());
            if let Some(place) = place(row) {
                row[column].clone_from(&lines[place][2]);
            }
        }
        if whole {
            self.rows.retain(|row| place(row).is_some());
            self.rows.sort_by_key(|row| place(row));
        }
    }

    fn markdown(&self) -> String {
        let line = |cells: &Vec<String>| format!("| {} |\n", cells.join(" | "));
        let rule = format!("|---|---|{}\n", "--:|".repeat(self.header.len() - 2));
        line(&self.header) + &rule + &String::from_iter(self.rows.iter().map(line))
    }
}
