//! The worked answer, as a teacher would hand it out.

use std::fmt::{self, Display, Formatter};
use std::ops::Range;

use super::{Worked, name, number, relation};
use crate::minimax::tree::walk::Token;
use crate::minimax::tree::{Bound, Event, Player, Step};

/// Deeper nodes are indented no further, which keeps the table's size in proportion to the tree's.
const MAX_INDENT: usize = 12;

/// Who acts, what happens, α, β, and what follows from it.
type Row = [String; 5];

pub(crate) struct Text<'a>(pub(crate) &'a Worked);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.0.rules_in_words())?;
        writeln!(
            f,
            "Nodes are lettered level by level; leaves are numbered from 0, left to right."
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
            let gap = if remark.is_empty() { "" } else { "   " };
            writeln!(f, "{node:a$}   {step:b$}   {alpha:>c$}  {beta:>d$}{gap}{remark}")
        })
    }

    fn rows(&self) -> impl Iterator<Item = Row> {
        let heading = ["Node", "Step", "α", "β", ""].map(String::from);
        let mut steps = self.0.tree.steps(self.0.rules).peekable();
        // The latest window of each node from the root down.
        let mut windows = Vec::new();
        let rows = std::iter::from_fn(move || {
            // What a node returns is told once, where its parent hears of it.
            let step = steps.find(|s| s.depth == 0 || !matches!(s.event, Event::Return { .. }))?;
            let window = (step.alpha, step.beta);
            let moved = windows.get(step.depth) != Some(&window);
            windows.truncate(step.depth);
            windows.push(window);
            let is_last = steps.peek().is_some_and(|s| matches!(s.event, Event::Return { .. }));
            Some(self.row(&step, moved, is_last))
        });
        std::iter::once(heading).chain(rows)
    }

    fn row(&self, step: &Step, moved: bool, is_last: bool) -> Row {
        let (alpha, beta, condition) = (number(step.alpha), number(step.beta), self.0.condition());
        let effect = || {
            let change = match step.player {
                _ if !moved => return String::new(),
                Player::Max => format!("α rises to {alpha}"),
                Player::Min => format!("β falls to {beta}"),
            };
            if is_last && self.0.rules.cutoff.fires(step.alpha, step.beta) {
                format!("{change}; {condition}, but no child is left to cut")
            } else {
                change
            }
        };
        let (what, remark) = match step.event {
            Event::Enter => ("start".into(), String::new()),
            Event::Leaf { leaf, value } => (format!("leaf {leaf} = {}", number(value)), effect()),
            Event::Child { child, value, bound: Bound::Unknown } => {
                (format!("{} returns {}", name(child), number(value)), effect())
            }
            Event::Child { child, value, bound } => {
                (format!("{} {} {}", name(child), relation(bound), number(value)), effect())
            }
            Event::Cut { ref leaves } => {
                let noun = if leaves.len() == 1 { "leaf" } else { "leaves" };
                ("cut off".into(), format!("{condition}: skip {noun} {}", span(leaves)))
            }
            Event::Return { value, .. } => {
                let clamped = self.0.answer.value;
                let remark = (clamped != value).then(|| format!("clamped to {}", number(clamped)));
                (format!("return {}", number(value)), remark.unwrap_or_default())
            }
        };
        let indent = "  ".repeat(step.depth.min(MAX_INDENT));
        let level = (step.depth > MAX_INDENT).then(|| format!(" (depth {})", step.depth));
        let node =
            format!("{indent}{} {}{}", step.player, name(step.node), level.unwrap_or_default());
        [node, what, alpha, beta, remark]
    }

    fn summary(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Worked { tree, answer, .. } = self.0;
        writeln!(f, "Value:          {}", number(answer.value))?;
        if let Some(caveat) = self.0.caveat() {
            writeln!(f, "                {caveat}")?;
        }
        f.write_str("Best path:      ")?;
        self.0.best_nodes().try_for_each(|token| match token {
            Token::Open(place) => write!(f, "{} → ", name(place.number)),
            Token::Leaf(place, _) => {
                writeln!(f, "leaf {} (child indices {:?})", place.number, answer.path)
            }
            Token::Close => Ok(()),
        })?;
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

/// Each number of a short run, or the ends of a long one.
fn span(leaves: &Range<usize>) -> String {
    if leaves.len() > 6 {
        return format!("{} to {}", leaves.start, leaves.end - 1);
    }
    leaves.clone().map(|leaf| leaf.to_string()).collect::<Vec<_>>().join(", ")
}
