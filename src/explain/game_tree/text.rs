//! The worked answer, as a teacher would hand it out.

use std::fmt::{self, Display, Formatter};

use super::narration::{self, NarratedStep};
use super::search::Worked;
use super::words::{number, span};
use crate::algorithms::minimax::tree::Step;
use crate::algorithms::minimax::tree::walk::Token;
use crate::explain::scene::letters;

/// Deeper nodes are indented no further, which keeps the table's size in proportion to the tree's.
const MAX_INDENT: usize = 12;

pub(crate) struct Text<'a>(pub(crate) &'a Worked);

impl Worked {
    /// `A → B → leaf 0`, as the drawing names them.
    pub(crate) fn best_path(&self) -> String {
        let name = |token| match token {
            Token::Open(place) => format!("{} → ", letters(place.number)),
            Token::Leaf(place, _) => format!("leaf {}", place.number),
            Token::Close => String::new(),
        };
        self.best_nodes().map(name).collect()
    }
}

impl Display for Text<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.0.rules_in_words())?;
        writeln!(
            f,
            "Nodes are lettered level by level. Leaves are numbered from 0, from left to right."
        )?;
        if self.0.tree.leaf().is_none() {
            writeln!(f)?;
            self.table(f)?;
        }
        writeln!(f)?;
        self.summary(f)
    }
}

impl Text<'_> {
    /// The search is run twice, to measure the columns and to print, rather than kept in memory.
    fn table(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut widths = [0; 4];
        for row in self.rows() {
            for (width, cell) in widths.iter_mut().zip(&row) {
                *width = cell.chars().count().max(*width);
            }
        }
        let [a, b, c, d] = widths;
        self.rows().try_for_each(|[node, step, alpha, beta, remark]| {
            let line = match self.0.rules.visits_all {
                true => format!("{node:a$}   {step:b$}   {remark}"),
                false => format!("{node:a$}   {step:b$}   {alpha:>c$}  {beta:>d$}   {remark}"),
            };
            writeln!(f, "{}", line.trim_end())
        })
    }

    /// Who acts, what happens, α, β, and what follows from it.
    fn rows(&self) -> impl Iterator<Item = [String; 5]> {
        let row = |narrated: NarratedStep| {
            let Step { node, depth, player, alpha, beta, .. } = narrated.step;
            let indent = "  ".repeat(depth.min(MAX_INDENT));
            let level = (depth > MAX_INDENT).then(|| format!(" (depth {depth})"));
            let node = format!("{indent}{player} {}{}", letters(node), level.unwrap_or_default());
            let (what, remark) = narrated.words(self.0);
            [node, what, number(alpha), number(beta), remark]
        };
        let heading = ["Node", "Step", "α", "β", ""].map(String::from);
        std::iter::once(heading).chain(narration::steps(self.0).map(row))
    }

    fn summary(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Worked { tree, answer, .. } = self.0;
        writeln!(f, "Value:          {}", number(answer.value))?;
        if let Some(caveat) = self.0.caveat() {
            writeln!(f, "                {caveat}")?;
        }
        writeln!(f, "Best path:      {} (child indices {:?})", self.0.best_path(), answer.path)?;
        if self.0.rules.visits_all {
            return write!(f, "Visited leaves: all {}", tree.leaf_count());
        }
        f.write_str("Pruned leaves:  ")?;
        for (index, run) in answer.pruned_leaves.chunk_by(|a, b| a + 1 == *b).enumerate() {
            let comma = if index > 0 { ", " } else { "" };
            write!(f, "{comma}{}", span(&(run[0]..run[0] + run.len())))?;
        }
        match answer.pruned_leaves.len() {
            0 => writeln!(f, "none")?,
            pruned => writeln!(f, " ({pruned} of {})", tree.leaf_count())?,
        }
        write!(f, "Pruned tree:    {}", answer.pruned_tree)
    }
}
